# A layout is a set of traits. A program may have several types of one name, so a new type has
# changed if no old one of its name has the same set.

Package abi!

Decl record(Type, Name) descr [private()] bound [/entity, /string].
record(Type, Name) :-
  :list:member(Kind, ["struct", "union", "enum"]), source.kind(Type, Kind), !source.opaque(Type),
  source.title(Type, Name), !:string:starts_with(Name, "(anonymous)").
record(Type, fn:string:concat("%", Name)) :- undescribed(), type_kind(Type, "struct"), entity_name(Type, Name), layout.size(Type, _).

# Some module has no debug info.
Decl undescribed() descr [private()].
undescribed() :- module(Module, _), !named_metadata(Module, "llvm.dbg.cu", _, _).

Decl trait(Type, Subject, Text) descr [private()] bound [/entity, /string, /string].
trait(Type, "the size", fn:string:concat(Bytes)) :- record(Type, _), source.size(Type, Bytes).
trait(Type, Subject, fn:string:concat(Text, " at offset ", fn:div(Offset, 8))) :-
  source.member(Type, Member, Offset, _, Declared), !source.bit_field(Member), subject(Member, Subject), canonical(Declared, Text).
trait(Type, Subject, fn:string:concat(Bits, " bits at bit ", Offset)) :-
  source.member(Type, Member, Offset, Bits, _), source.bit_field(Member), subject(Member, Subject).
trait(Type, fn:string:concat("base '", Name, "'"), fn:string:concat("at offset ", fn:div(Offset, 8))) :-
  source.base(Type, _, Offset, Base), canonical(Base, Name).
trait(Type, fn:string:concat("base '", Name, "'"), "virtual") :- source.virtual_base(Type, Base), canonical(Base, Name).
trait(Type, "the size", fn:string:concat(Bytes)) :- record(Type, _), layout.size(Type, Bytes).
trait(Type, fn:string:concat("field ", Index), fn:string:concat(Text, " at offset ", Offset)) :-
  record(Type, _), layout.field_offset(Type, Index, Offset), type_field(Type, Index, Field), lowered(Field, Text).

Decl subject(Member, Subject) descr [private(), deferred(), mode("+", "-")] bound [/metadata, /string].
subject(Member, fn:string:concat("'", Name, "'")) :- source.name(Member, Name).
subject(Member, "an anonymous member") :- !source.name(Member, _).

Decl shape(Age, Name, Type, Traits) descr [private()] bound [/name, /string, /entity, /list].
shape(Age, Name, Type, Traits) :-
  record(Type, Name), age(Type, Age), trait(Type, Subject, Text), Trait = [Subject, Text]
  |> do fn:group_by(Age, Name, Type), let Traits = fn:collect(Trait).

Decl changed(Name, Type, Old) descr [private()] bound [/string, /entity, /entity].
changed(Name, Type, Old) :-
  shape(/new, Name, Type, Traits), !shape(/old, Name, _, Traits), shape(/old, Name, Any, _)
  |> do fn:group_by(Name, Type), let Old = fn:min(Any).

finding("abi-layout", Type, fn:string:concat("the layout of '", Name, "' has changed")) :- changed(Name, Type, _).

Decl difference(Type, Subject, Text) descr [private()] bound [/entity, /string, /string].
difference(Type, Subject, fn:string:concat(" was ", Before, ", and is ", After)) :-
  changed(_, Type, Old), trait(Type, Subject, After), trait(Old, Subject, Before), !trait(Old, Subject, After), !trait(Type, Subject, Before).
difference(Type, Subject, fn:string:concat(" is new: ", After)) :- changed(_, Type, Old), trait(Type, Subject, After), !trait(Old, Subject, _).
difference(Type, Subject, " is gone") :- changed(_, Type, Old), trait(Old, Subject, _), !trait(Type, Subject, _).

# A baseline that accepts one change of a type must not accept the next.
finding.excess("abi-layout", Type, Count) :- difference(Type, _, _) |> do fn:group_by(Type), let Count = fn:count().

Decl member(Type, Subject, Member) descr [private()] bound [/entity, /string, /metadata].
member(Type, Subject, Member) :- changed(_, Type, _), source.member(Type, Member, _, _, _), subject(Member, Subject).

finding.related("abi-layout", Type, Member, Member, fn:string:concat(Subject, Text)) :- difference(Type, Subject, Text), member(Type, Subject, Member).
finding.related("abi-layout", Type, 0, Type, fn:string:concat(Subject, Text)) :- difference(Type, Subject, Text), !member(Type, Subject, _).

# A new constant breaks nothing.

Decl enumerator(Age, Name, Enum, Constant, Value) descr [private()] bound [/name, /string, /metadata, /string, /number].
enumerator(Age, Name, Enum, Constant, Value) :- source.enumerator(Enum, Constant, Value), record(Enum, Name), age(Enum, Age).

finding("abi-enum", Enum, fn:string:concat("'", Constant, "' of '", Name, "' was ", Before, ", and is ", After)) :-
  enumerator(/new, Name, Enum, Constant, After), enumerator(/old, Name, _, Constant, Before), !enumerator(/old, Name, _, Constant, After).
finding("abi-enum", Enum, fn:string:concat("'", Constant, "' of '", Name, "' is gone")) :-
  enumerator(/old, Name, _, Constant, _), !enumerator(/new, Name, _, Constant, _), enumerator(/new, Name, Enum, _, _).
