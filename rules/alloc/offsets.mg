# How far an instruction moves an address. A set of offsets is a strided interval
# [Low, High, Stride]: [8, 8, 0] is one offset, and [8, 40, 16] is 8, 24 and 40.

Package alloc!

# The strided functions take a bound this far out for no bound.
Decl endless(Bytes) descr [constant(fn:shift:left(1, 40))].

Decl anywhere(Offsets) descr [constant(fn:strided:multiples(1, fn:minus(0, fn:endless()), fn:endless()))].
Decl onward(Offsets) descr [constant(fn:strided:multiples(1, 0, fn:endless()))].

# Memory is told apart down to the size of a pointer.
word(Least) :-
  data_layout_pointer(_, 0, Bits, _, _, _), Bytes = fn:div(fn:plus(Bits, 7), 8) |> do fn:group_by(), let Least = fn:min(Bytes).

# getelementptr: the constant part, plus the multiples of each stride.

gep_shift(Gep, Offsets) :- gep_sum(Gep, Position, Offsets), !operand(Gep, Position, _).
gep_shift(Gep, fn:strided:multiples(1, Bytes, Bytes)) :- layout.gep_offset(Gep, Bytes).
gep_shift(Gep, fn:anywhere()) :- opcode(Gep, "getelementptr"), !layout.gep_constant_part(Gep, _).

Decl gep_sum(Gep, Position, Offsets) bound [/value, /number, /list].
gep_sum(Gep, 1, fn:strided:multiples(1, Bytes, Bytes)) :- layout.gep_stride(Gep, _, _, _), layout.gep_constant_part(Gep, Bytes).
gep_sum(Gep, fn:plus(Position, 1), Sum) :-
  gep_sum(Gep, Position, Sum), operand(Gep, Position, _), !layout.gep_stride(Gep, Position, _, _).
gep_sum(Gep, fn:plus(Position, 1), fn:strided:plus(Sum, Term)) :-
  gep_sum(Gep, Position, Sum), layout.gep_stride(Gep, Position, Index, Stride), first_index(Gep, Position, First), last_index(Gep, Position, Last),
  Factor = fn:if(fn:and(fn:lt(Stride, fn:largest_factor()), fn:factor_of(Index, Known)), Known, 1),
  Term = fn:strided:multiples(fn:mult(Stride, Factor), fn:div(First, Factor), fn:div(Last, Factor)).

# A pointer is an anchor plus a constant: the last step, if that is constant.
Decl anchored(Pointer, Anchor, Bytes) descr [deferred(), mode("+", "-", "-")].
anchored(Pointer, Pointer, 0) :- !layout.gep_offset(Pointer, _).
anchored(Gep, Source, Bytes) :- layout.gep_offset(Gep, Bytes), is_near(Bytes), operand(Gep, 0, Source).

# The optimiser often scales an index itself, and then steps by bytes. A power of two divides a product even if that wraps.

Decl largest_factor(Factor) descr [constant(4096)].

Decl factor_of(Index, Factor) descr [fundep([Index], [Factor]), merge([Factor], "max")] bound [/value, /number].
factor_of(Index, Factor) :- layout.gep_stride(_, _, Index, _), scaled(Index, Factor).
factor_of(Wide, Factor) :-
  layout.gep_stride(_, _, Wide, _), opcode(Wide, Opcode), :list:member(Opcode, ["zext", "sext"]), operand(Wide, 0, Narrow), scaled(Narrow, Factor).

Decl scaled(Value, Factor) descr [deferred(), mode("+", "-")].
scaled(Value, Factor) :-
  opcode(Value, Opcode), :list:member(Opcode, ["and", "mul"]), operand(Value, 1, Constant), int_value(Constant, Number), lowest_bit(Number, Factor).
scaled(Value, fn:shift:left(1, Bits)) :- opcode(Value, "shl"), operand(Value, 1, Count), int_value(Count, Bits), Bits > 0, Bits <= 12.

Decl lowest_bit(Number, Bit) descr [deferred(), mode("+", "-")].
lowest_bit(Number, Bit) :- Bounded = fn:bit:or(Number, fn:largest_factor()), Bit = fn:bit:and(Bounded, fn:wrap:minus(0, Bounded)).

Decl first_index(Gep, Position, First) descr [fundep([Gep, Position], [First]), merge([First], "max")] bound [/value, /number, /number].
first_index(Gep, Position, fn:minus(0, fn:endless())) :- layout.gep_stride(Gep, Position, _, _).
first_index(Gep, Position, 0) :- layout.gep_stride(Gep, Position, _, _), flag(Gep, "nuw").
first_index(Gep, Position, 0) :- layout.gep_stride(Gep, Position, Index, _), opcode(Index, "zext").
first_index(Gep, Position, 0) :- masked_index(Gep, Position, _).
first_index(Gep, Position, 0) :- subscript(Gep, Position, _, _).

Decl last_index(Gep, Position, Last) descr [fundep([Gep, Position], [Last]), merge([Last], "min")] bound [/value, /number, /number].
last_index(Gep, Position, fn:endless()) :- layout.gep_stride(Gep, Position, _, _).
last_index(Gep, Position, Mask) :- masked_index(Gep, Position, Mask).
last_index(Gep, Position, Length) :- inner_subscript(Gep, Position, Length).
last_index(Gep, Position, fn:minus(Length, 1)) :- inner_subscript(Gep, Position, Length), !may_be_end(Gep).

masked_index(Gep, Position, Mask) :- layout.gep_stride(Gep, Position, Index, _), masked(Index, Mask).
masked_index(Gep, Position, Mask) :-
  layout.gep_stride(Gep, Position, Index, _), opcode(Index, "zext"), operand(Index, 0, Narrow), masked(Narrow, Mask).

Decl masked(Value, Mask) descr [deferred(), mode("+", "-")].
masked(Value, Mask) :- opcode(Value, "and"), operand(Value, 1, Constant), int_value(Constant, Mask), Mask >= 0.

# A subscript of an array that is a struct's field stays in that array, as the source languages
# demand. The last field may be a flexible array, whatever its length. With typed pointers,
# the optimiser also spells casts and arithmetic on a whole struct as subscripts.

subscript(Gep, Position, Struct, Field) :-
  trusted_index(Gep, Position), layout.gep_field(Gep, fn:minus(Position, 1), Struct, Field).
subscript(Gep, 2, Struct, Field) :-
  trusted_index(Gep, 2), operand(Gep, 1, Zero), int_value(Zero, 0), operand(Gep, 0, Base),
  layout.gep_field(Base, Last, Struct, Field), !operand(Base, fn:plus(Last, 1), _),
  type_field(Struct, Field, Array), type_operand(Gep, Array).

trusted_index(Gep, Position) :-
  layout.gep_stride(Gep, Position, _, _), flag(Gep, "inbounds"), value_type(Gep, Type), !type_element(Type, _).
trusted_index(Gep, Position) :-
  layout.gep_stride(Gep, Position, _, _), flag(Gep, "inbounds"), inst(Gep, Block, _), block(Block, Function),
  attribute(Function, "function", "optnone", _).

inner_subscript(Gep, Position, Length) :-
  subscript(Gep, Position, Struct, Field), type_field(Struct, Field, Array), type_length(Array, Length), Length > 1,
  type_field(Struct, fn:plus(Field, 1), Next), !padding_like(Struct, fn:plus(Field, 1), Next).

# Clang ends a struct with its padding, as a field of bytes.
Decl padding_like(Struct, Index, Type) descr [deferred(), mode("+", "+", "+")].
padding_like(Struct, Index, Type) :- type_length(Struct, fn:plus(Index, 1)), layout.align(Type, 1).

# A pointer that is only accessed, or whose fields are, cannot be one past the array's end.
may_be_end(Gep) :- inner_subscript(Gep, _, _), operand(User, Index, Gep), !address_operand(User, Index), !selects_field(User).

Decl selects_field(Gep) descr [deferred(), mode("+")].
selects_field(Gep) :- layout.gep_field(Gep, 2, _, _), operand(Gep, 1, Zero), int_value(Zero, 0).

Decl address_operand(User, Index) descr [deferred(), mode("+", "+")].
address_operand(User, 0) :- opcode(User, "load").
address_operand(User, 1) :- opcode(User, "store").

# Integer arithmetic with a constant: a displacement, a tag in the low bits, or an alignment.

integer_shift(Value, fn:strided:multiples(1, Number, Number)) :- with_constant(Value, "add", Number).
integer_shift(Value, fn:strided:multiples(-1, Number, Number)) :- with_constant(Value, "sub", Number).
integer_shift(Value, fn:strided:multiples(1, 0, Tag)) :- with_constant(Value, "or", Tag), Tag >= 0.
integer_shift(Value, fn:strided:multiples(-1, 0, fn:bit:not(Mask))) :- with_constant(Value, "and", Mask), Mask < 0.

with_constant(Value, Opcode, Number) :-
  :list:member(Opcode, ["add", "sub", "or", "and"]), opcode(Value, Opcode), operand(Value, 1, Constant),
  int_value(Constant, Number).

# Whether runs of bytes can overlap, if they start at these offsets.
Decl may_share_byte(Starts, Bytes, OtherStarts, OtherBytes) descr [deferred(), mode("+", "+", "+", "+")].
may_share_byte([Low, High, Stride], Bytes, [OtherLow, OtherHigh, OtherStride], OtherBytes) :-
  Low < fn:plus(OtherHigh, OtherBytes), OtherLow < fn:plus(High, Bytes), meet_modulo(fn:gcd(Stride, OtherStride), fn:minus(OtherLow, Low), Bytes, OtherBytes).

Decl meet_modulo(Period, Distance, Bytes, OtherBytes) descr [deferred(), mode("+", "+", "+", "+")].
meet_modulo(Period, Distance, Bytes, OtherBytes) :-
  Divisor = fn:greatest(Period, 1), fn:mod(fn:plus(fn:mod(fn:plus(Distance, OtherBytes, -1), Divisor), Divisor), Divisor) < fn:plus(Bytes, OtherBytes, -1).
