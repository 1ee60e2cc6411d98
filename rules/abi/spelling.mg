# Types in words that mean the same in both builds.

Package abi!

canonical(Type, Name) :- composite(Type), source.title(Type, Name).
canonical(Type, fn:if(fn:source.name(Type, Name), Name, "scalar")) :- source.kind(Type, "scalar").
canonical(Type, Kind) :- :list:member(Kind, ["function", "member_pointer", "string", "other"]), source.kind(Type, Kind).
canonical(Pointer, "void *") :- source.kind(Pointer, "pointer"), !source.pointee(Pointer, _).
canonical(Pointer, fn:string:concat(Text, " *")) :- source.pointee(Pointer, Type), canonical(Type, Text).
canonical(Array, fn:string:concat(Text, "[", fn:if(fn:source.length(Array, Length), Length, ""), "]")) :- source.element(Array, Type), canonical(Type, Text).

composite(Type) :- :list:member(Kind, ["struct", "union", "enum"]), source.kind(Type, Kind).

# The same for a type of the IR, whose spelling may name its module.
lowered(Type, fn:string:concat("i", Bits)) :- type_kind(Type, "integer"), type_bits(Type, Bits).
lowered(Type, fn:string:concat("f", Bits)) :- type_kind(Type, "float"), type_bits(Type, Bits).
lowered(Type, fn:string:concat(Bytes, "-byte ", Kind)) :-
  :list:member(Kind, ["struct", "array", "vector"]), type_kind(Type, Kind), layout.size(Type, Bytes).
lowered(Type, Kind) :- type_kind(Type, Kind), !layout.size(Type, _).
lowered(Type, Kind) :- type_kind(Type, Kind), !:list:member(Kind, ["integer", "float", "struct", "array", "vector"]).

# All that tells a type from another, apart from the types that it is built on.
outline(Type, fn:string:concat(Kind, " ", Name)) :- record(Type, Kind), source.qualified_name(Type, Name).
outline(Type, fn:string:concat("the anonymous ", Kind, " ", Name)) :- record(Type, Kind), typedef_name(Type, Name).
outline(Type, fn:string:concat("an anonymous ", Kind)) :- record(Type, Kind), !source.qualified_name(Type, _), !typedef_name(Type, _).
outline(Type, "an enum") :- source.kind(Type, "enum").
outline(Type, fn:string:concat(Name, " (", Bits, " bits", Reading, ")")) :-
  source.kind(Type, "scalar"), canonical(Type, Name), source.bits(Type, Bits),
  Reading = fn:if(fn:source.encoding(Type, Encoding), fn:string:replace(Encoding, "DW_ATE_", ", ", 1), "").
outline(Type, fn:if(fn:md_keyword(Type, "tag", "DW_TAG_pointer_type"), "a pointer", "a reference")) :- source.kind(Type, "pointer").
outline(Type, "a pointer to a member") :- source.kind(Type, "member_pointer").
outline(Type, Kind) :- :list:member(Kind, ["string", "other"]), source.kind(Type, Kind).
outline(Array, fn:string:concat("an array ", Text)) :- extents(Array, Text, _).
outline(Type, fn:string:concat("a function of ", fn:greatest(fn:minus(Length, 1), 0), " parameters", Convention)) :-
  source.kind(Type, "function"), md_ref(Type, "types", List), md_length(List, Length),
  Convention = fn:if(fn:md_keyword(Type, "cc", Word), fn:string:concat(" (", Word, ")"), "").

Decl record(Type, Kind) descr [deferred()] bound [/metadata, /string].
record(Type, Kind) :- :list:member(Kind, ["struct", "union"]), source.kind(Type, Kind).

typedef_name(Type, Name) :-
  md_keyword(Typedef, "tag", "DW_TAG_typedef"), source.bare(Typedef, Type), !source.name(Type, _),
  source.qualified_name(Typedef, Name), source.title(Type, Name).

# The dimensions of an array down to what is no array, however typedefs divide them.
extents(Array, Text, Leaf) :- own_extents(Array, Text), source.element(Array, Leaf), !source.kind(Leaf, "array").
extents(Array, fn:string:concat(Outer, Inner), Leaf) :-
  own_extents(Array, Outer), source.element(Array, Row), extents(Row, Inner, Leaf), fn:string:len(Inner) < 4096.

own_extents(Array, Text) :-
  extent(Array, Index, Part) |> do fn:group_by(Array), let Parts = fn:collect(Index, Part), let Text = fn:string:join(fn:list:seconds(Parts), "").

extent(Array, Index, fn:string:concat("[", fn:if(fn:eq(Count, 0), "", Count), "]")) :- source.dimension(Array, Index, Count).
extent(Array, -1, "[]") :- source.kind(Array, "array"), !source.length(Array, _).
extent(Array, -2, "(vector)") :- source.kind(Array, "array"), md_keyword(Array, "flags", "DIFlagVector").
