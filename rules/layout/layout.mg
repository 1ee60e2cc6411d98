# Sizes, alignments and field offsets of IR types, in bytes, as LLVM's DataLayout computes them.
#
# A store writes a type's store size; its size adds the padding that keeps the next element of
# an array aligned. Unsized types (void, functions, opaque structs and what holds one) have no
# rows. A scalable type has alignments, but its size is known only as a multiple of vscale.
#
# Modules share a type only if their data layouts are equal, so each type has one answer.
#
# In LLVM's terms, size is getTypeAllocSize, store_size getTypeStoreSize, align getABITypeAlign,
# preferred_align getPrefTypeAlign, gep_offset accumulateConstantOffset, and gep_constant_part with
# gep_stride collectOffset. A type of 2^62 bytes or more has no rows.

Package layout [private_by_default()]!

# Each kind of type has its rules for this, and the public relations read it.
Decl shape(Type, StoreSize, Align, Preferred) bound [/type, /number, /number, /number].

Decl size(Type, Bytes)
  descr [doc("The bytes that an alloca, a global or an array element of a type takes, padding included. Unsized and scalable types have no row."),
         example(`inst(Slot, _, "alloca"), type_operand(Slot, Type), layout.size(Type, Bytes)`)]
  bound [/type, /number].
size(Type, fn:align_up(StoreSize, Align)) :- shape(Type, StoreSize, Align, _), !scalable(Type).

Decl store_size(Type, Bytes)
  descr [doc("The most bytes that a store of a type writes: 10 for x86_fp80, whose size is 12 or 16."),
         example(`inst(Load, _, "load"), value_type(Load, Type), layout.store_size(Type, Bytes)`)]
  bound [/type, /number].
store_size(Type, Bytes) :- shape(Type, Bytes, _, _), !scalable(Type).

Decl align(Type, Bytes)
  descr [doc("The ABI alignment of a type."),
         example("layout.align(Type, Bytes)")]
  bound [/type, /number].
align(Type, Bytes) :- shape(Type, _, Bytes, _).

Decl preferred_align(Type, Bytes)
  descr [doc("The alignment that the target prefers for a type."),
         example("layout.preferred_align(Type, Preferred), layout.align(Type, Abi), Preferred > Abi")]
  bound [/type, /number].
preferred_align(Type, Bytes) :- shape(Type, _, _, Bytes).

Decl field_offset(Type, Index, Bytes)
  descr [doc("Where a field of a struct starts. Fields count from 0."),
         example("layout.field_offset(Struct, Index, Bytes), type_field(Struct, Index, Field)")]
  bound [/type, /number, /number].
field_offset(Struct, Index, Offset) :- placed(Struct, Index, Offset, _, _), size(Struct, _).

Decl scalable(Type)
  descr [doc("A scalable vector, or a type that holds one."),
         example("layout.scalable(Type)")]
  bound [/type].
scalable(Vector) :- type_kind(Vector, "vector"), flag(Vector, "scalable").
scalable(Array) :- type_kind(Array, "array"), type_element(Array, Element), scalable(Element).
scalable(Struct) :- type_kind(Struct, "struct"), type_field(Struct, _, Field), scalable(Field).

Decl scalable_size(Type, Bytes)
  descr [doc("The size of a scalable type, to be multiplied by vscale."),
         example("layout.scalable_size(Type, Bytes)")]
  bound [/type, /number].
scalable_size(Type, fn:align_up(StoreSize, Align)) :- scalable(Type), shape(Type, StoreSize, Align, _).

Decl scalable_field_offset(Type, Index, Bytes)
  descr [doc("Where a field of a scalable struct starts, to be multiplied by vscale."),
         example("layout.scalable_field_offset(Struct, Index, Bytes)")]
  bound [/type, /number, /number].
scalable_field_offset(Struct, Index, Offset) :- scalable_size(Struct, _), placed(Struct, Index, Offset, _, _).

# Arrays and structs. One of 2^62 bytes or more counts as unsized, so that no sum overflows;
# LLVM's own arithmetic wraps from 2^61 bytes on.

Decl too_large(Bytes) descr [constant(fn:shift:left(1, 62))].

shape(Array, fn:mult(Length, Size), Align, Preferred) :-
  type_kind(Array, "array"), type_length(Array, Length), type_element(Array, Element),
  shape(Element, StoreSize, Align, Preferred), Size = fn:align_up(StoreSize, Align),
  Length >= 0, Length <= fn:div(fn:minus(fn:too_large(), 1), fn:greatest(Size, 1)).

# The most alignment that a struct grants: to its fields, and to itself.
grants(Struct, fn:if(fn:flag(Struct, "packed"), 1, fn:too_large())) :- type_kind(Struct, "struct").

# Fields are placed one after another. Those before Index end at End, and Strictest is the
# greatest of their alignments.

Decl before(Struct, Index, End, Strictest) bound [/type, /number, /number, /number].
before(Struct, 0, 0, 1) :- type_kind(Struct, "struct").
before(Struct, fn:plus(Index, 1), fn:plus(Offset, Size), Strictest) :-
  placed(Struct, Index, Offset, Size, Strictest), Size < fn:minus(fn:too_large(), Offset).

Decl placed(Struct, Index, Offset, Size, Strictest) bound [/type, /number, /number, /number, /number].
placed(Struct, Index, fn:align_up(End, Granted), fn:align_up(StoreSize, Align), fn:greatest(Strictest, Granted)) :-
  before(Struct, Index, End, Strictest), type_field(Struct, Index, Field), shape(Field, StoreSize, Align, _),
  grants(Struct, Most), Granted = fn:least(Align, Most).

# A struct that holds a scalable type has a size only if all its fields are one scalable vector type.
mixed(Struct) :- scalable(Struct), type_kind(Struct, "struct"), type_field(Struct, _, Field), !type_field(Struct, 0, Field).
mixed(Struct) :- scalable(Struct), type_kind(Struct, "struct"), type_field(Struct, 0, First), !type_kind(First, "vector").

shape(Struct, fn:align_up(End, Strictest), Align, fn:greatest(Strictest, Preferred)) :-
  before(Struct, Length, End, Strictest), type_length(Struct, Length), !mixed(Struct),
  governs(Module, Struct), specified(Module, "aggregate", _, Least, Preferred),
  grants(Struct, Most), Align = fn:least(fn:greatest(Strictest, Least), Most).
