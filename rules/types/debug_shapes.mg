# Debug types as shapes, for C, C++, Rust and Fortran.
#
# The members of a union and the variants of an enum meet, and the pointers that pass through a union learn
# nothing from each other. void *, char * and *const u8 say nothing of their target. Rust's Vec, boxed
# slices and slice parameters, Fortran's x(n) and C's variable-length arrays are proven arrays.

Package types!

# The types that some variable leads to.
used(Type) :- declares(_, Type, _, _, _).
used(Type) :- used(Owner), source.member(Owner, _, _, _, Type).
used(Type) :- used(Owner), source.base(Owner, _, _, Type).
used(Type) :- used(Owner), source.variant(Owner, _, _, Type).
used(Type) :- used(Array), source.element(Array, Type).
used(Type) :- used(Pointer), source.pointee(Pointer, Type).
used(Type) :- used(Owner), buffer(Owner, _, Type).

debug_size(Type, Bytes) :- used(Type), source.size(Type, Bytes), Bytes > 0, Bytes < fn:huge(), !source.opaque(Type).

shape_size(Type, Bytes) :- debug_size(Type, Bytes).

# Scalars.

encoded(Type, Encoding, Bytes) :- debug_size(Type, Bytes), source.encoding(Type, Encoding).

debug_integer(Type, Bytes) :- debug_size(Type, Bytes), integer_type(Type).

integer_type(Type) :- source.encoding(Type, Encoding), :list:member(Encoding, [
  "DW_ATE_signed", "DW_ATE_unsigned", "DW_ATE_signed_char", "DW_ATE_unsigned_char", "DW_ATE_boolean", "DW_ATE_UTF",
  "DW_ATE_signed_fixed", "DW_ATE_unsigned_fixed", "DW_ATE_ASCII", "DW_ATE_UCS"]).

scalar(Type, Bytes, "Integer", fn:if(fn:source.name(Type, "usize"), /guess, /proven)) :- debug_integer(Type, Bytes).

byte(Type) :- encoded(Type, Encoding, 1), :string:ends_with(Encoding, "_char"), source.kind(Type, "scalar").
byte(Type) :- debug_integer(Type, 1), source.name(Type, Name), :list:member(Name, ["u8", "byte"]).

scalar(Type, Size, Format, /proven) :- encoded(Type, "DW_ATE_float", Bytes), debug_float(Type, Bytes, Format, Size).

part(Type, [Offset, Size, /scalar, Format], /proven, /alone) :-
  encoded(Type, "DW_ATE_complex_float", Bytes), Half = fn:div(Bytes, 2), debug_float(Type, Half, Format, Size),
  :list:member(Offset, [0, Half]).

Decl debug_float(Type, Bytes, Format, Size) descr [deferred(), mode("+", "+", "-", "-")].
debug_float(Type, 2, fn:if(fn:string:contains(Name, "bf"), "Float@bf16", "Float@half"), 2) :- source.name(Type, Name).
debug_float(_, 4, "Float@float", 4).
debug_float(_, 8, "Float@double", 8).
debug_float(Type, Bytes, Format, Size) :- Bytes > 8, source.name(Type, "long double"), long_double(Format, Size).
debug_float(Type, 16, "Float@fp128", 16) :- source.name(Type, Name), :list:member(Name, ["f128", "__float128", "_Float128"]).

# Its format depends on the target and on flags, so the module's own types tell.
long_double(Format, Size) :- extended(Format, Size).
long_double("Float@fp128", 16) :-
  float_format(_, "Float@fp128"), !extended(_, _), target_triple(_, Triple), !:string:matches(Triple, "^(x86|i.86)").

extended(Format, Size) :- float_format(Type, Format), :list:member(Format, ["Float@fp80", "Float@ppc128"]), type_size(Type, Size).

# Pointers. One to bytes or to void says nothing of its target. One to a scalar may be an array.

scalar(Pointer, Bytes, "Pointer", /proven) :- debug_size(Pointer, Bytes), source.kind(Pointer, "pointer").

target(Pointer, Target) :- used(Pointer), source.pointee(Pointer, Target), debug_size(Target, _), !byte(Target).

points_to(Pointer, 0, Target) :- target(Pointer, Target).
points_to_array(Pointer, 0, Target, /guess) :- target(Pointer, Target), scalar(Target, _, _, _).

# Structs, unions and enums with data.

member(Owner, Member, fn:div(Bit, 8), Type, Sharing) :-
  debug_size(Owner, _), source.member(Owner, Member, Bit, Bits, Type), Bits > 0, !source.bit_field(Member),
  member_sharing(Owner, Sharing).

member_sharing(Owner, /alone) :- used(Owner), source.kind(Owner, "struct").
member_sharing(Owner, /shared) :- used(Owner), source.kind(Owner, "union").

contains(Owner, Offset, Type, Sharing) :- member(Owner, Member, Offset, Type, Sharing), !meaning(Member, _, _).
contains(Class, fn:div(Bit, 8), Base, /alone) :- debug_size(Class, _), source.base(Class, _, Bit, Base).
contains(Enum, fn:div(Bit, 8), Fields, /shared) :- debug_size(Enum, _), source.variant(Enum, _, Bit, Fields).

part(Owner, [First, fn:minus(fn:div(fn:plus(Bit, Bits, 7), 8), First), /scalar, "Integer"], /proven, Sharing) :-
  debug_size(Owner, _), source.member(Owner, Member, Bit, Bits, _), source.bit_field(Member), Bits > 0, First = fn:div(Bit, 8),
  member_sharing(Owner, Sharing).

# A discriminant in a niche is a field of one variant, whose type stands.
part(Enum, [fn:div(Bit, 8), fn:div(Bits, 8), /scalar, "Integer"], /proven, /shared) :-
  debug_size(Enum, _), source.discriminant(Enum, Bit, Bits, _), Bits >= 8, !niche(Enum).

niche(Enum) :- source.variant(Enum, Variant, _, _), !source.variant_value(Variant, _).

# In a union, a pointer to nothing in particular disagrees with one to something.
part(Owner, fn:pointer_at(Offset, [0, 1, /scalar, "Varies"]), /proven, /shared) :-
  member(Owner, _, Offset, Pointer, /shared), source.kind(Pointer, "pointer"), !target(Pointer, _).

# Arrays. A Fortran descriptor starts with the address of the elements.

repeats(Array, Bytes, Element, Stride) :-
  debug_size(Array, Bytes), source.length(Array, _), source.element(Array, Element), debug_size(Element, Stride).

part(Array, [0, fn:word(), /scalar, "Pointer"], /proven, /alone) :- used(Array), source.descriptor(Array).
points_to_array(Array, 0, Element, /guess) :- used(Array), source.descriptor(Array), source.element(Array, Element).
shape_size(Array, fn:word()) :- used(Array), source.descriptor(Array), !debug_size(Array, _).

# Members that mean more, or less, than their types say.

Decl meaning(Member, Type, Grade) bound [/metadata, /string, /grade].
part(Owner, [Offset, fn:word(), /scalar, Type], Grade, fn:if(fn:eq(Grade, /proven), Sharing, /alone)) :-
  meaning(Member, Type, Grade), member(Owner, Member, Offset, _, Sharing).

Decl named_member(Owner, Name, Member, Offset, Type) descr [deferred()].
named_member(Owner, Name, Member, Offset, Type) :- member(Owner, Member, Offset, Type, _), source.name(Member, Name).

# A Rust slice points to an array. Its length and a Vec's are numbers, though a usize may be an address.
slice(Slice, Member, Offset, Pointer) :-
  named_member(Slice, "data_ptr", Member, Offset, Pointer), source.kind(Pointer, "pointer"),
  named_member(Slice, "length", _, _, Length), source.name(Length, "usize").

meaning(Member, "Pointer", /proven) :- slice(_, Member, _, _).
points_to(Slice, Offset, Element) :- slice(Slice, _, Offset, Pointer), target(Pointer, Element), !sequence(Slice, _).
points_to_array(Slice, Offset, Element, fn:if(fn:string:matches(Name, "^(alloc::boxed::)?Box<"), /proven, /guess)) :-
  slice(Slice, _, Offset, _), sequence(Slice, Element), source.name(Slice, Name).

# As opposed to a pointer to one struct that ends in an array.
sequence(Slice, Element) :-
  slice(Slice, _, _, Pointer), source.pointee(Pointer, Element), source.name(Slice, Name),
  :string:matches(Name, "^(&(mut )?|\\*(const|mut) |(alloc::boxed::)?Box<)(\\[|str\\b)").

meaning(Member, "Integer", /proven) :- :list:member(Name, ["length", "len", "cap", "capacity"]), named_member(_, Name, Member, _, Type), usize(Type).

usize(Type) :-
  used(Type), source.name(Type, Name), :list:member(Name, ["usize", "UsizeNoHighBit", "Cap"]), word(Word), debug_size(Type, Word).

# The table of a trait object is described as an array of usize, but holds functions too.
meaning(Member, "Pointer", /proven) :- named_member(_, "vtable", Member, _, Table), source.name(Table, Name), :string:starts_with(Name, "&[usize;").

# A bucket of Rust's HashMap points to the end of its element.
meaning(Member, "Pointer", /proven) :- named_member(Bucket, "ptr", Member, _, _), source.name(Bucket, Name), :string:starts_with(Name, "Bucket<").

# An integer that is meant for addresses.
meaning(Member, "Integer", /guess) :- member(_, Member, _, _, _), for_addresses(Member).

for_addresses(Typedef) :-
  :list:member(Name, ["intptr_t", "uintptr_t"]), md_string(Typedef, "name", Name), md_keyword(Typedef, "tag", "DW_TAG_typedef").
for_addresses(Node) :- for_addresses(Type), md_ref(Node, "baseType", Type), !source.kind(Node, _).
for_addresses(Variable) :- for_addresses(Type), md_ref(Variable, "type", Type).

Decl container(Name, Member)
  descr [doc("A generic type whose name starts with Name keeps an array of its first type parameter behind the pointer that a member of this name starts with or holds. Rust's RawVec is one, whose own pointer is to bytes."),
         example("types.container(Name, Member)"), open()]
  bound [/string, /string].
container("RawVec<", "ptr").

buffer(Owner, Member, Element) :-
  source.template_parameter(Owner, 0, _, Element), source.name(Owner, Name), container(Start, Member),
  :string:starts_with(Name, Start).

points_to_array(Owner, Offset, Element, /proven) :- buffer(Owner, Name, Element), named_member(Owner, Name, _, Offset, _).
points_to_array(Owner, fn:plus(At, Offset), Element, /proven) :-
  buffer(Owner, Name, Element), member(Owner, _, At, Inner, _), named_member(Inner, Name, _, Offset, _).
