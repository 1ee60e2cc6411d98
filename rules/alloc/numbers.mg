# Lengths, counts and characters are computed from addresses all the time, or loaded from beside them.
# To follow them through memory would mix up all fields. It takes two such numbers to make an address
# again, so they are followed only in a program that does make a pointer of two numbers, one from memory.

Package alloc!

plain_number(Value) :- !joins_numbers(), partial(Value).
plain_number(Copy) :- plain_number(Value), copy_of(Value, _, Copy).

# A value that cannot be an address by itself.
partial(Result) :- computing(Opcode), inst(Result, _, Opcode), has_narrow_lanes(Result).
partial(Call) :- arithmetic(Function), direct(Call, Function), has_narrow_lanes(Call).
partial(Part) :- inst(Part, _, "trunc"), has_narrow_lanes(Part), value_type(Part, Type), layout.lane(Type, Lane), type_bits(Lane, Bits), Bits < 32.
partial(Difference) :- inst(Difference, _, "sub"), operand(Difference, 1, Address), opcode(Address, "ptrtoint").
partial(Load) :- inst(Load, _, "load"), has_narrow_lanes(Load), has_own_type(Load).

Decl narrow(Value) descr [deferred(), mode("+")].
narrow(Value) :- value_type(Value, Type), narrow_type(Type).

Decl has_narrow_lanes(Value) descr [deferred(), mode("+")].
has_narrow_lanes(Value) :- value_type(Value, Type), layout.lane(Type, Lane), narrow_type(Lane).

narrow_type(Type) :- layout.store_size(Type, Bytes), word(Word), Bytes < Word, !has_pointer(Type).

# The numbers that go into an inttoptr without passing through memory are always followed.
becomes_pointer(Number) :- inst(Cast, _, "inttoptr"), operand(Cast, 0, Number).
becomes_pointer(From) :- becomes_pointer(To), flow(From, To, _), !pointer.is_pointer(From), !inert(From).

joined(Operand) :- becomes_pointer(Result), computing(Opcode), inst(Result, _, Opcode), !has_constant_operand(Result), operand(Result, _, Operand).
joined(From) :- joined(To), flow(From, To, _), becomes_pointer(From).

Decl has_constant_operand(Inst) descr [deferred(), mode("+")].
has_constant_operand(Inst) :- operand(Inst, _, Operand), inert(Operand).

joins_numbers() :- joined(Node), load(Node, _, _, _).

# Or in one that puts two of them side by side in a union or by memcpy, or that stores the upper half of an address.

joins_numbers() :- untyped_half(Anchor, Offset), word(Word), fn:mod(Offset, Word) = 0, untyped_half(Anchor, fn:plus(Offset, fn:div(Word, 2))).
joins_numbers() :-
  inst(Address, _, "ptrtoint"), operand(Shifted, 0, Address), inst(Shifted, _, "lshr"), operand(Shifted, 1, Bits), word(Word),
  int_value(Bits, fn:mult(Word, 4)),
  operand(Half, 0, Shifted), inst(Half, _, "trunc"), operand(Store, 0, Half), inst(Store, _, "store").

untyped_half(Anchor, Offset) :-
  partial(Load), inst(Load, _, "load"), operand(Store, 0, Load), inst(Store, _, "store"), !has_own_type(Store), word(Word),
  spans(Store, _, Pointer, fn:div(Word, 2)), anchored(Pointer, Anchor, Offset).
