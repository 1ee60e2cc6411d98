# What changed between two builds for code that was compiled against the older: layouts and signatures.
#
#     irdl check -p abi --against old/ new/
#
# Types are matched by name and symbols by symbol. Debug info gives the source's view, in which
# typedefs and qualifiers make no difference; without it the IR's types are compared.

Package abi!
Use builds!

finding.description("abi-layout", "A type's size, or the place or type of one of its members, has changed.").
finding.description("abi-enum", "A constant of an enum has another value, or is gone.").
finding.description("abi-signature", "An exported function or variable has another type.").
finding.description("abi-removed", "An exported function or variable is no longer defined.").

Decl age(Entity, Age) descr [private(), deferred(), mode("+", "-")] bound [/entity, /name].
age(Entity, /new) :- module_of(Entity, Module), builds.new(Module).
age(Entity, /old) :- module_of(Entity, Module), builds.old(Module).

# A bare type in words that mean the same in both builds.
Decl canonical(Type, Text) descr [private()] bound [/metadata, /string].
canonical(Type, Name) :- :list:member(Kind, ["struct", "union", "enum"]), source.kind(Type, Kind), source.title(Type, Name).
canonical(Type, Name) :- source.kind(Type, "scalar"), source.name(Type, Name).
canonical(Type, "scalar") :- source.kind(Type, "scalar"), !source.name(Type, _).
canonical(Type, Kind) :- :list:member(Kind, ["function", "member_pointer", "string", "other"]), source.kind(Type, Kind).
canonical(Pointer, "void *") :- source.kind(Pointer, "pointer"), !source.pointee(Pointer, _).
canonical(Pointer, fn:string:concat(Text, " *")) :- source.pointee(Pointer, Type), canonical(Type, Text).
canonical(Array, fn:string:concat(Text, "[", Length, "]")) :- source.element(Array, Type), source.length(Array, Length), canonical(Type, Text).
canonical(Array, fn:string:concat(Text, "[]")) :- source.element(Array, Type), !source.length(Array, _), canonical(Type, Text).

# The same for a type of the IR, whose spelling may name its module.
Decl lowered(Type, Text) descr [private()] bound [/type, /string].
lowered(Type, fn:string:concat("i", Bits)) :- type_kind(Type, "integer"), type_bits(Type, Bits).
lowered(Type, fn:string:concat("f", Bits)) :- type_kind(Type, "float"), type_bits(Type, Bits).
lowered(Type, fn:string:concat(Bytes, "-byte ", Kind)) :-
  :list:member(Kind, ["struct", "array", "vector"]), type_kind(Type, Kind), layout.size(Type, Bytes).
lowered(Type, Kind) :- type_kind(Type, Kind), !layout.size(Type, _).
lowered(Type, Kind) :- type_kind(Type, Kind), !:list:member(Kind, ["integer", "float", "struct", "array", "vector"]).
