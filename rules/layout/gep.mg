# What a getelementptr, instruction or constant, adds to its base:
#
#     the constant part + the sum of each variable index times its stride
#
# Operand 0 is the base. The index at position 1 steps over whole objects of the source type,
# and each later one selects within the type reached so far. The sum wraps at the pointer's
# index width. A getelementptr that steps over a scalable type has no offset and no strides.

Package layout!

gep(Gep) :- opcode(Gep, "getelementptr").

# A constant index. In a vector of indices, all lanes must agree. Indices are signed, so true is -1.
known(Index, fn:bit:signed(Value, fn:least(Bits, 64))) :-
  int_value(Index, Value), value_type(Index, Type), type_bits(Type, Bits).
known(Index, 0) :- constant(Index, "zeroinitializer").
known(Index, Value) :- holds(Index, Element), !uneven(Index), known(Element, Value).

holds(Vector, Element) :- constant(Vector, "splat"), operand(Vector, 0, Element).
holds(Vector, Element) :- constant(Vector, "aggregate"), value_type(Vector, Type), type_kind(Type, "vector"), operand(Vector, _, Element).

uneven(Vector) :- holds(Vector, Element), !operand(Vector, 0, Element).

# The type that the indices up to a position lead to.
reached(Gep, 1, Type) :- gep(Gep), type_operand(Gep, Type).
reached(Gep, Position, Element) :- selects(Gep, Position, Sequence, _), type_element(Sequence, Element).
reached(Gep, Position, Field) :- gep_field(Gep, Position, Struct, Index), type_field(Struct, Index, Field).

selects(Gep, Position, Within, Index) :-
  reached(Gep, Previous, Within), Position = fn:plus(Previous, 1), operand(Gep, Position, Index).

Decl gep_field(Gep, Position, Struct, Index)
  descr [doc("The operand of a getelementptr at Position selects a field of a struct."),
         example("layout.gep_field(Gep, _, Struct, Index)")]
  bound [/value, /number, /type, /number].
gep_field(Gep, Position, Struct, Index) :-
  selects(Gep, Position, Struct, Operand), type_kind(Struct, "struct"), known(Operand, Index).

Decl gep_result_type(Gep, Type)
  descr [doc("The type that the result of a getelementptr points to."),
         example("layout.gep_result_type(Gep, Type)")]
  bound [/value, /type].
gep_result_type(Gep, Type) :- reached(Gep, Last, Type), !selects(Gep, fn:plus(Last, 1), _, _).

# The elements of a vector lie closer than those of an array: they have no padding.
step(Gep, 1, Index, Stride) :-
  gep(Gep), type_operand(Gep, Type), operand(Gep, 1, Index), size(Type, Stride).
step(Gep, Position, Index, Stride) :-
  selects(Gep, Position, Array, Index), type_kind(Array, "array"),
  type_element(Array, Element), size(Element, Stride).
step(Gep, Position, Index, Stride) :-
  selects(Gep, Position, Vector, Index), type_kind(Vector, "vector"),
  type_element(Vector, Element), shape(Element, Stride, _, _).

# What one index adds to the constant part.
term(Gep, Position, fn:wrap:mult(Value, Stride)) :- step(Gep, Position, Index, Stride), known(Index, Value).
term(Gep, Position, 0) :- step(Gep, Position, Index, _), !known(Index, _).
term(Gep, Position, 0) :- gep(Gep), operand(Gep, Position, Index), Position > 0, known(Index, 0).
term(Gep, Position, Offset) :- gep_field(Gep, Position, Struct, Index), field_offset(Struct, Index, Offset).

# The sum of the terms before a position.
sum(Gep, 1, 0) :- gep(Gep).
sum(Gep, fn:plus(Position, 1), fn:wrap:plus(Sum, Term)) :-
  sum(Gep, Position, Sum), term(Gep, Position, Term).

index_width(Type, Bits) :- lane(Type, Pointer), pointer(Pointer, _, _, _, Bits).

Decl gep_constant_part(Gep, Bytes)
  descr [doc("What a getelementptr adds to its base when every variable index is 0."),
         example("layout.gep_stride(Gep, _, Index, Stride), layout.gep_constant_part(Gep, Bytes)")]
  bound [/value, /number].
gep_constant_part(Gep, fn:bit:signed(Sum, fn:least(Bits, 64))) :-
  sum(Gep, End, Sum), !operand(Gep, End, _), value_type(Gep, Type), index_width(Type, Bits).

Decl gep_stride(Gep, Position, Index, Bytes)
  descr [doc("A variable index of a getelementptr, its position among the operands, and the bytes that it is multiplied by."),
         example("layout.gep_stride(Gep, _, Index, Bytes)")]
  bound [/value, /number, /value, /number].
gep_stride(Gep, Position, Index, Stride) :-
  step(Gep, Position, Index, Stride), !known(Index, _), gep_constant_part(Gep, _).

Decl gep_offset(Gep, Bytes)
  descr [doc("What a getelementptr adds to its base, if all its indices are constant."),
         example("layout.gep_offset(Gep, Bytes), operand(Gep, 0, Base)")]
  bound [/value, /number].
gep_offset(Gep, Bytes) :- gep_constant_part(Gep, Bytes), !gep_stride(Gep, _, _, _).
