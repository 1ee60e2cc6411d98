# A layout is a set of traits: its size, and the place of each member, base, variant and virtual function.

Package abi!

Decl trait(Type, Subject, Place) bound [/entity, /string, /string].
trait(Type, "the size", fn:string:concat(Bytes)) :- composite(Type), source.size(Type, Bytes).
trait(Type, Subject, Place) :- part(Type, Subject, _, Place, _).

Decl trait_type(Type, Subject, Inner) descr [deferred()] bound [/metadata, /string, /metadata].
trait_type(Type, Subject, Inner) :- part(Type, Subject, _, _, Inner).

part(Type, Subject, Member, Place, Inner) :- source.member(Type, Member, Offset, _, Inner), subject(Member, Subject), place(Member, Offset, Place).
part(Class, fn:string:concat("base '", Name, "'"), Class, fn:string:concat("at offset ", fn:div(Offset, 8)), Base) :-
  source.base(Class, _, Offset, Base), canonical(Base, Name).
part(Class, fn:string:concat("base '", Name, "'"), Class, fn:string:concat("virtual, with its offset at ", Entry, " in the table"), Base) :-
  source.virtual_base(Class, Base), canonical(Base, Name), element(Class, Node), md_keyword(Node, "flags", "DIFlagVirtual"),
  md_ref(Node, "baseType", Named), source.bare(Named, Base), dbg.number_field(Node, "offset", Entry).
part(Class, fn:string:concat("virtual '", Name, "'"), Method, Place, Signature) :-
  element(Class, Method), slot(Method, Name, Place), md_ref(Method, "type", Signature).
part(Enum, fn:string:concat("variant '", Name, "'"), Enum, Place, Inner) :-
  source.variant(Enum, Variant, _, Inner), source.name(Variant, Name),
  Place = fn:if(fn:source.variant_value(Variant, Value), fn:string:concat("number ", Value), "any other number").
part(Enum, "the discriminant", Enum, fn:string:concat("at offset ", fn:div(Offset, 8)), Inner) :- source.discriminant(Enum, Offset, _, Inner).

Decl element(Class, Node) descr [deferred()] bound [/metadata, /metadata].
element(Class, Node) :- source.kind(Class, "struct"), md_ref(Class, "elements", List), md_operand(List, _, Node).

# An anonymous member goes by the first name within it.
Decl subject(Member, Subject) descr [deferred(), mode("+", "-")] bound [/metadata, /string].
subject(Member, fn:string:concat("'", Name, "'")) :- source.name(Member, Name).
subject(Member, fn:string:concat("the anonymous member around '", Name, "'")) :- first_within(Member, First), source.name(First, Name).

first_within(Anonymous, First) :- within(_, Anonymous, Member, _, _), source.name(Member, _) |> do fn:group_by(Anonymous), let First = fn:min(Member).

# A member that lies, however deep, in an anonymous member of a type.
Decl within(Type, Anonymous, Member, Offset, Inner) bound [/metadata, /metadata, /metadata, /number, /metadata].
within(Type, Anonymous, Member, fn:plus(Start, Offset), Inner) :-
  source.member(Type, Anonymous, Start, _, Holder), !source.name(Anonymous, _), source.member(Holder, Member, Offset, _, Inner).
within(Type, Anonymous, Member, fn:plus(Start, Offset), Inner) :-
  within(Type, Anonymous, Middle, Start, Holder), !source.name(Middle, _), source.member(Holder, Member, Offset, _, Inner), Start < fn:source.endless_bits().

Decl place(Member, Offset, Text) descr [deferred(), mode("+", "+", "-")] bound [/metadata, /number, /string].
place(Member, Offset, fn:string:concat("at offset ", fn:div(Offset, 8))) :- !source.bit_field(Member).
place(Member, Offset, fn:string:concat("in ", Bits, " bits at bit ", Offset)) :- source.bit_field(Member), source.member(_, Member, _, Bits, _).

# Debug info has no true slot for a destructor. If it moves, so do others.
slot(Method, Name, "in the vtable") :- md_number(Method, "virtualIndex", _), source.name(Method, Name), :string:starts_with(Name, "~").
slot(Method, fn:demangle(Symbol), fn:string:concat("in slot ", Index)) :-
  md_number(Method, "virtualIndex", Index), source.name(Method, Name), !:string:starts_with(Name, "~"), md_string(Method, "linkageName", Symbol).

# A trait as a message tells it.
Decl state(Type, Subject, Text) descr [deferred(), mode("+", "+", "-")] bound [/entity, /string, /string].
state(Type, Subject, fn:string:concat(Spelling, " ", Place)) :-
  data_member(Subject), part(Type, Subject, _, Place, Inner), canonical(Inner, Spelling).
state(Type, Subject, Place) :- !data_member(Subject), trait(Type, Subject, Place).

Decl data_member(Subject) descr [deferred(), mode("+")] bound [/string].
data_member(Subject) :- :string:matches(Subject, "^('|the anonymous)").

# Without debug info, the named structs of the IR stand in.

bare_struct(Age, fn:string:concat("%", Name), Struct) :-
  blind(), type_kind(Struct, "struct"), entity_name(Struct, Name), layout.size(Struct, _), age(Struct, Age).

trait(Struct, "the size", fn:string:concat(Bytes)) :- bare_struct(_, _, Struct), layout.size(Struct, Bytes).
trait(Struct, fn:string:concat("field ", Index), fn:string:concat(Text, " at offset ", Offset)) :-
  bare_struct(_, _, Struct), layout.field_offset(Struct, Index, Offset), type_field(Struct, Index, Field), lowered(Field, Text).

shape(Age, Name, Struct, Traits) :-
  bare_struct(Age, Name, Struct), trait(Struct, Subject, Text), Trait = [Subject, Text]
  |> do fn:group_by(Age, Name, Struct), let Traits = fn:collect(Trait).

# Modules may differ in what they call by one name, so a struct has changed if no old one of its name has its shape.
reshaped(Old, New) :-
  shape(/new, Name, New, Traits), !shape(/old, Name, _, Traits), shape(/old, Name, Any, _) |> do fn:group_by(New), let Old = fn:min(Any).
