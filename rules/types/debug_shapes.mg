# Debug types as shapes, for C, C++, Rust and Fortran.

Package types!

# The types that some variable leads to.
Decl used(Type) descr [private()] bound [/metadata].
used(Type) :- described(_, _, Type, _, _, _, _).
used(Type) :- used(Owner), source.member(Owner, _, _, _, Type).
used(Type) :- used(Owner), source.base(Owner, _, _, Type).
used(Type) :- used(Owner), source.variant(Owner, _, _, Type).
used(Type) :- used(Array), source.element(Array, Type).
used(Type) :- used(Pointer), source.pointee(Pointer, Type).
used(Type) :- used(Owner), buffer(Owner, _, Type).

Decl debug_size(Type, Bytes) descr [private()] bound [/metadata, /number].
debug_size(Type, Bytes) :- used(Type), source.size(Type, Bytes), Bytes > 0, huge(Limit), Bytes < Limit, !source.opaque(Type).

shape_size(Type, Bytes) :- debug_size(Type, Bytes).

# Scalars.

Decl encoded(Type, Encoding, Bytes) descr [private()] bound [/metadata, /string, /number].
encoded(Type, Encoding, Bytes) :- debug_size(Type, Bytes), source.encoding(Type, Encoding).

Decl debug_integer(Type, Bytes) descr [private()] bound [/metadata, /number].
debug_integer(Type, Bytes) :- debug_size(Type, Bytes), integer_type(Type).

Decl integer_type(Type) descr [private()] bound [/metadata].
integer_type(Type) :- source.encoding(Type, Encoding), :list:member(Encoding, [
  "DW_ATE_signed", "DW_ATE_unsigned", "DW_ATE_signed_char", "DW_ATE_unsigned_char", "DW_ATE_boolean", "DW_ATE_UTF",
  "DW_ATE_signed_fixed", "DW_ATE_unsigned_fixed", "DW_ATE_ASCII", "DW_ATE_UCS"]).

scalar(Type, Bytes, "Integer", 0) :- debug_integer(Type, Bytes), !source.name(Type, "usize").
scalar(Type, Bytes, "Integer", 2) :- debug_integer(Type, Bytes), source.name(Type, "usize").

byte(Type) :- encoded(Type, Encoding, 1), :string:ends_with(Encoding, "_char"), source.kind(Type, "scalar").
byte(Type) :- debug_integer(Type, 1), source.name(Type, Name), :list:member(Name, ["u8", "byte"]).

scalar(Type, Size, Format, 0) :- encoded(Type, "DW_ATE_float", Bytes), debug_float(Type, Bytes, Format, Size).

claim(Type, Offset, Size, [/scalar], Format, 0, 0) :-
  encoded(Type, "DW_ATE_complex_float", Bytes), Half = fn:div(Bytes, 2), debug_float(Type, Half, Format, Size),
  :list:member(Offset, [0, Half]).

Decl debug_float(Type, Bytes, Format, Size)
  descr [private(), deferred(), mode("+", "+", "-", "-")] bound [/metadata, /number, /string, /number].
debug_float(Type, 2, "Float@bf16", 2) :- source.name(Type, Name), :string:contains(Name, "bf").
debug_float(Type, 2, "Float@half", 2) :- source.name(Type, Name), !:string:contains(Name, "bf").
debug_float(Type, 4, "Float@float", 4) :- used(Type).
debug_float(Type, 8, "Float@double", 8) :- used(Type).
debug_float(Type, Bytes, Format, Size) :- Bytes > 8, source.name(Type, "long double"), long_double(Format, Size).
debug_float(Type, 16, "Float@fp128", 16) :- source.name(Type, Name), :list:member(Name, ["f128", "__float128", "_Float128"]).

# Its format depends on the target and on flags, so the module's own types tell.
Decl long_double(Format, Size) descr [private()] bound [/string, /number].
long_double(Format, Size) :- extended(Format, Size).
long_double("Float@fp128", 16) :-
  float_format(_, "Float@fp128"), !extended(_, _), target_triple(_, Triple), !:string:matches(Triple, "^(x86|i.86)").

Decl extended(Format, Size) descr [private()] bound [/string, /number].
extended(Format, Size) :- float_format(Type, Format), :list:member(Format, ["Float@fp80", "Float@ppc128"]), type_size(Type, Size).

# Pointers. One to bytes or to void says nothing of its target. One to a scalar may be an array.

scalar(Pointer, Bytes, "Pointer", 0) :- debug_size(Pointer, Bytes), source.kind(Pointer, "pointer").

Decl target(Pointer, Target) descr [private()] bound [/metadata, /metadata].
target(Pointer, Target) :- used(Pointer), source.pointee(Pointer, Target), debug_size(Target, _), !byte(Target).

points_to(Pointer, 0, Target, 2) :- target(Pointer, Target), scalar(Target, _, _, _).
points_to(Pointer, 0, Target, 3) :- target(Pointer, Target), !scalar(Target, _, _, _).

# Structs, unions and enums with data.

Decl member(Owner, Member, Offset, Type, Shared) descr [private()] bound [/metadata, /metadata, /number, /metadata, /number].
member(Owner, Member, fn:div(Bit, 8), Type, Shared) :-
  debug_size(Owner, _), source.member(Owner, Member, Bit, Bits, Type), Bits > 0, !source.bit_field(Member),
  sharing(Owner, Shared).

Decl sharing(Owner, Shared) descr [private()] bound [/metadata, /number].
sharing(Owner, 0) :- used(Owner), source.kind(Owner, "struct").
sharing(Owner, 1) :- used(Owner), source.kind(Owner, "union").

contains(Owner, Offset, Type, Shared) :- member(Owner, Member, Offset, Type, Shared), !special(Member).
contains(Class, fn:div(Bit, 8), Base, 0) :- debug_size(Class, _), source.base(Class, _, Bit, Base).
contains(Enum, fn:div(Bit, 8), Fields, 1) :- debug_size(Enum, _), source.variant(Enum, _, Bit, Fields).

claim(Owner, First, fn:minus(fn:div(fn:plus(Bit, Bits, 7), 8), First), [/scalar], "Integer", 0, Shared) :-
  debug_size(Owner, _), source.member(Owner, Member, Bit, Bits, _), source.bit_field(Member), Bits > 0, First = fn:div(Bit, 8),
  sharing(Owner, Shared).

# A discriminant in a niche is a field of one variant, whose type stands.
claim(Enum, fn:div(Bit, 8), fn:div(Bits, 8), [/scalar], "Integer", 0, 1) :-
  debug_size(Enum, _), source.discriminant(Enum, Bit, Bits, _), Bits >= 8, !niche(Enum).

Decl niche(Enum) descr [private()] bound [/metadata].
niche(Enum) :- source.variant(Enum, Variant, _, _), !source.variant_value(Variant, _).

# In a union, a pointer to nothing in particular disagrees with one to something.
claim(Owner, Offset, Word, [/pointee, 0, 1, [/scalar], 1], "Varies", 0, 1) :-
  member(Owner, _, Offset, Pointer, 1), source.kind(Pointer, "pointer"), !target(Pointer, _), word(Word).

# Arrays. A Fortran descriptor starts with the address of the elements.

repeats(Array, 0, Bytes, Element, Stride) :-
  debug_size(Array, Bytes), source.length(Array, _), source.element(Array, Element), debug_size(Element, Stride).

claim(Array, 0, Word, [/scalar], "Pointer", 0, 0) :- used(Array), source.descriptor(Array), word(Word).
points_to(Array, 0, Element, 2) :- used(Array), source.descriptor(Array), source.element(Array, Element).
shape_size(Array, Word) :- used(Array), source.descriptor(Array), !debug_size(Array, _), word(Word).

# Members that mean more, or less, than their types say.

Decl special(Member) descr [private()] bound [/metadata].
special(Member) :- meaning(Member, _, _, _).

Decl meaning(Member, Owner, Offset, Type) descr [private()] bound [/metadata, /metadata, /number, /string].

claim(Owner, Offset, Word, [/scalar], Type, 0, Shared) :-
  meaning(_, Owner, Offset, Type), Type != "", word(Word), sharing(Owner, Shared).

Decl named_member(Owner, Name, Member, Offset, Type)
  descr [private(), deferred()] bound [/metadata, /string, /metadata, /number, /metadata].
named_member(Owner, Name, Member, Offset, Type) :- member(Owner, Member, Offset, Type, _), source.name(Member, Name).

# A Rust slice points to an array. Its length and a Vec's are numbers, though a usize may be an address.
Decl slice(Slice, Member, Offset, Pointer) descr [private()] bound [/metadata, /metadata, /number, /metadata].
slice(Slice, Member, Offset, Pointer) :-
  named_member(Slice, "data_ptr", Member, Offset, Pointer), source.kind(Pointer, "pointer"),
  named_member(Slice, "length", _, _, Length), source.name(Length, "usize").

meaning(Member, Slice, Offset, "Pointer") :- slice(Slice, Member, Offset, _).
points_to(Slice, Offset, Element, 2) :- slice(Slice, _, Offset, _), sequence(Slice, Element).
points_to(Box, Offset, Element, 0) :-
  slice(Box, _, Offset, _), sequence(Box, Element), source.name(Box, Name), :string:matches(Name, "^(alloc::boxed::)?Box<").
points_to(Slice, Offset, Element, 3) :- slice(Slice, _, Offset, Pointer), target(Pointer, Element), !sequence(Slice, _).

# As opposed to a pointer to one struct that ends in an array.
Decl sequence(Slice, Element) descr [private()] bound [/metadata, /metadata].
sequence(Slice, Element) :-
  slice(Slice, _, _, Pointer), source.pointee(Pointer, Element), source.name(Slice, Name),
  :string:matches(Name, "^(&(mut )?|\\*(const|mut) |(alloc::boxed::)?Box<)(\\[|str\\b)").

meaning(Member, Owner, Offset, "Integer") :-
  :list:member(Name, ["length", "len", "cap", "capacity"]), named_member(Owner, Name, Member, Offset, Type), usize(Type).

Decl usize(Type) descr [private()] bound [/metadata].
usize(Type) :-
  used(Type), source.name(Type, Name), :list:member(Name, ["usize", "UsizeNoHighBit", "Cap"]), word(Word), debug_size(Type, Word).

# The table of a trait object is described as an array of usize, but holds functions too.
meaning(Member, Object, Offset, "Pointer") :-
  named_member(Object, "vtable", Member, Offset, Table), source.name(Table, Name), :string:starts_with(Name, "&[usize;").

# A bucket of Rust's HashMap points to the end of its element.
meaning(Member, Bucket, Offset, "Pointer") :-
  named_member(Bucket, "ptr", Member, Offset, _), source.name(Bucket, Name), :string:starts_with(Name, "Bucket<").

# An integer that is meant for addresses.
meaning(Member, Owner, Offset, "") :- member(Owner, Member, Offset, _, _), for_addresses(Member).
claim(Owner, Offset, Word, [/scalar], "Integer", 2, 0) :- meaning(_, Owner, Offset, ""), word(Word).

Decl for_addresses(Node) descr [private()] bound [/metadata].
for_addresses(Typedef) :-
  :list:member(Name, ["intptr_t", "uintptr_t"]), md_string(Typedef, "name", Name), md_keyword(Typedef, "tag", "DW_TAG_typedef").
for_addresses(Node) :- for_addresses(Type), md_ref(Node, "baseType", Type), !source.kind(Node, _).
for_addresses(Variable) :- for_addresses(Type), md_ref(Variable, "type", Type).

Decl container(Name, Member)
  descr [doc("A generic type whose name starts with Name keeps an array of its first type parameter behind the pointer that a member of this name starts with or holds. Rust's RawVec is one, whose own pointer is to bytes."),
         example("types.container(Name, Member)"), open()]
  bound [/string, /string].
container("RawVec<", "ptr").

Decl buffer(Owner, Name, Element) descr [private()] bound [/metadata, /string, /metadata].
buffer(Owner, Member, Element) :-
  source.template_parameter(Owner, 0, _, Element), source.name(Owner, Name), container(Start, Member),
  :string:starts_with(Name, Start).

points_to(Owner, Offset, Element, 0) :- buffer(Owner, Name, Element), named_member(Owner, Name, _, Offset, _).
points_to(Owner, fn:plus(At, Offset), Element, 0) :-
  buffer(Owner, Name, Element), member(Owner, _, At, Inner, _), named_member(Inner, Name, _, Offset, _).
