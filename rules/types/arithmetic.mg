# Operations on whole integers and pointers.

Package types!

# If one value is of a type, another is.
Decl implies(From, Type, To, NewType, Grade) descr [private(), deferred()] bound [/value, /string, /value, /string, /number].

Decl implication(From, Size, Type, To, NewSize, NewType, Grade)
  descr [private()] bound [/value, /number, /string, /value, /number, /string, /number].
implication(From, Size, Type, To, NewSize, NewType, Grade) :-
  implies(From, Type, To, NewType, Grade), !sealed(To), size(From, Size), size(To, NewSize), may_be(From, Type),
  may_be(To, NewType).

Decl may_be(Value, Type) descr [private(), deferred(), mode("+", "+")] bound [/value, /string].
may_be(Value, "Integer") :- !certain(Value).
may_be(Value, "Pointer") :- wide_enough(Value, _).

# If two values are of these types, a third is.
Decl imply(Left, LeftType, Right, RightType, To, Type, Grade)
  descr [private(), deferred()] bound [/value, /string, /value, /string, /value, /string, /number].

Decl joint(Left, LeftSize, LeftType, Right, RightSize, RightType, To, Size, Type, Grade)
  descr [private()] bound [/any, /number, /any, /any, /number, /any, /any, /number, /string, /number].
joint(Left, LeftSize, LeftType, Right, RightSize, RightType, To, Size, Type, Grade) :-
  imply(Left, LeftType, Right, RightType, To, Type, Grade), !sealed(To), may_be(Left, LeftType), may_be(Right, RightType),
  size(Left, LeftSize), size(Right, RightSize), size(To, Size).

# Two values are both Integers or both Pointers, or neither.
Decl alike(Inst, Other) descr [private()] bound [/value, /value].
implies(Other, Type, Inst, Type, 0) :- alike(Inst, Other), !sealed(Inst), :list:member(Type, ["Integer", "Pointer"]).
implies(Inst, Type, Other, Type, Grade) :-
  alike(Inst, Other), !sealed(Other), :list:member(Type, ["Integer", "Pointer"]), guard(Inst, Other, Grade).

alike(Gep, Base) :- gep(Gep, Base), shifted(Gep, _, _), !certain(Gep).
alike(Value, Other) :- offset_by(Value, Other, Constant), Constant >= -4096, Constant <= 4096.

imply(Base, Type, Index, "Integer", Gep, Type, 0) :-
  indexed(Gep, Base, _, Index, _), !sealed(Gep), :list:member(Type, ["Integer", "Pointer"]).
imply(Gep, "Pointer", Index, "Integer", Base, "Pointer", 1) :- indexed(Gep, Base, _, Index, _).
imply(Gep, "Pointer", Base, "Pointer", Index, "Integer", 2) :- indexed(Gep, Base, _, Index, _), !in_bounds(Gep).
takes_bytes(Gep, 0, Index, 0, Size) :-
  indexed(Gep, Null, 0, Index, 1), constant(Null, "null"), size(Gep, Size), size(Index, Size).

# Downwards. A large constant may be the bits of a float that is being packed beside a number.

Decl variable_pair(Value, Opcode, Left, Right) descr [private()] bound [/value, /string, /value, /value].
variable_pair(Value, Opcode, Left, Right) :- binary(Value, Opcode, Left, Right, _), !literal(Left), !literal(Right).

Decl variable_operand(Value, Opcode, Other, Constant) descr [private()] bound [/value, /string, /value, /value].
variable_operand(Value, Opcode, Left, Right) :- binary(Value, Opcode, Left, Right, _), literal(Right).
variable_operand(Value, Opcode, Right, Left) :- binary(Value, Opcode, Left, Right, _), literal(Left).

imply(Left, "Integer", Right, "Integer", Value, "Integer", 0) :- variable_pair(Value, _, Left, Right).
implies(Other, "Integer", Value, "Integer", 0) :- variable_operand(Value, Opcode, Other, Constant), !may_pack(Opcode, Constant).
implies(Other, "Integer", Value, "Integer", 2) :- variable_operand(Value, Opcode, Other, Constant), may_pack(Opcode, Constant).

Decl may_pack(Opcode, Constant) descr [private(), deferred(), mode("+", "+")] bound [/string, /value].
may_pack(Opcode, Constant) :- :list:member(Opcode, ["or", "xor", "add"]), number(Constant, Value), !modest(Value).

assume(Value, "Integer", 0) :- with_constant(Value, "and", _, _, Mask), Mask >= 0, Mask <= 16.
assume(Value, "Integer", 0) :- with_constant(Value, "urem", _, 1, Divisor), Divisor > 0, Divisor <= 4096.

Decl term_of(Value, Operand) descr [private()] bound [/value, /value].
term_of(Value, Operand) :-
  :list:member(Opcode, ["add", "mul"]), op(Value, Opcode), operand(Value, _, Operand), size(Operand, _), !literal(Operand),
  !alike(Value, _).

implies(Operand, "Pointer", Value, "Pointer", 2) :- term_of(Value, Operand).
imply(Left, "Pointer", Right, "Integer", Value, "Pointer", 0) :-
  variable_pair(Value, Opcode, Left, Right), :list:member(Opcode, ["add", "sub"]).
imply(Left, "Integer", Right, "Pointer", Value, "Pointer", 2) :- variable_pair(Value, "add", Left, Right).
imply(Left, "Pointer", Right, "Pointer", Value, "Integer", 0) :- variable_pair(Value, "sub", Left, Right).

# Aligning or tagging an address leaves it one, most likely of the same things.
Decl masks(Value, Other) descr [private()] bound [/value, /value].
masks(Value, Other) :- with_constant(Value, "and", Other, _, Mask), Mask < 0, Mask >= -4096.
masks(Call, Other) :- named_call(Call, "llvm.ptrmask"), argument(Call, 0, Other).

implies(Other, "Pointer", Value, "Pointer", 0) :- masks(Value, Other).
move(Other, 0, Size, Value, 0, 2, 2) :- masks(Value, Other), size(Value, Size).
implies(Value, Type, Other, Type, 2) :- masks(Value, Other), :list:member(Type, ["Integer", "Pointer"]).
strides([Value], Base, Delta, 1) :-
  variable_pair(Value, Opcode, Left, _), :list:member(Opcode, ["add", "sub"]), place(Left, Base, Delta, Root), pointer(Root, _),
  Delta = 0.

# Changing a float's sign or setting its exponent leaves it a float.
Decl float_bits(Opcode, LaneBits, Constant) descr [private()] bound [/string, /number, /number].
float_bits("xor", Bits, Sign) :- sign_bit(Bits, Sign).
float_bits("or", Bits, Sign) :- sign_bit(Bits, Sign).
float_bits("and", Bits, fn:bit:not(Sign)) :- sign_bit(Bits, Sign).
float_bits("or", 32, 1065353216).
float_bits("or", 32, 1056964608).
float_bits("or", 64, 4607182418800017408).
float_bits("or", 64, 4602678819172646912).
float_bits("xor", 64, -9223372034707292160).

Decl sign_bit(Bits, Sign) descr [private()] bound [/number, /number].
sign_bit(Bits, fn:shift:left(-1, fn:minus(Bits, 1))) :- :list:member(Bits, [16, 32, 64]).

slices(Value, 0, Other, 0, Size) :-
  float_bits(Opcode, Bits, Constant), with_constant(Value, Opcode, Other, _, Constant), typed(Value, Type), lane_type(Type, Lane),
  type_bits(Lane, Bits), size(Value, Size), Opcode != "and".
move(Other, 0, Size, Value, 0, 2, 2) :-
  float_bits("and", Bits, Constant), with_constant(Value, "and", Other, _, Constant), typed(Value, Type), lane_type(Type, Lane),
  type_bits(Lane, Bits), size(Value, Size).

# Conversions. Widening half of a word may pack a number beside the float 0.0, and a widened
# flag often selects bits.

implies(Other, "Integer", Value, "Integer", Grade) :- resized(Value, Other), widening(Value, Grade).
implies(Other, "Pointer", Value, "Pointer", 2) :- resized(Value, Other).
implies(Value, "Integer", Other, "Integer", 2) :- op(Value, "zext"), resized(Value, Other).

Decl widening(Value, Grade) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
widening(Value, 0) :- !may_be_bits(Value).
widening(Value, 2) :- may_be_bits(Value).

Decl may_be_bits(Value) descr [private()] bound [/value].
may_be_bits(Value) :- op(Value, "zext"), !flag(Value, "nneg"), size(Value, 8), resized(Value, Other), size(Other, 4).
may_be_bits(Value) :- resized(Value, Flag), typed(Flag, Type), type_bits(Type, 1).

# Upwards. Two addresses can add up to a number once one is negated, so these are guesses.

implies(Value, "Integer", Operand, "Integer", 2) :-
  term_of(Value, Operand).
imply(Value, "Integer", One, Type, Other, Type, 2) :-
  either_way(Value, "sub", One, Other), :list:member(Type, ["Integer", "Pointer"]).
imply(Value, "Pointer", Left, "Pointer", Right, "Integer", 2) :- variable_pair(Value, "sub", Left, Right).
imply(Value, "Pointer", Right, "Integer", Left, "Pointer", 2) :- variable_pair(Value, "sub", Left, Right).
imply(Value, "Pointer", One, "Integer", Other, "Pointer", 2) :- either_way(Value, "add", One, Other).

Decl either_way(Value, Opcode, One, Other) descr [private(), deferred()] bound [/value, /string, /value, /value].
either_way(Value, Opcode, Left, Right) :- variable_pair(Value, Opcode, Left, Right).
either_way(Value, Opcode, Right, Left) :- variable_pair(Value, Opcode, Left, Right).

implies(One, Type, Other, Type, 2) :-
  op(Test, "icmp"), operand(Test, Index, One), operand(Test, fn:minus(1, Index), Other), size(One, _), size(Other, _),
  !neutral(One), :list:member(Type, ["Integer", "Pointer"]).

# A signed or unsigned minimum is what both of its operands are.
implies(Operand, "Integer", Call, "Integer", 2) :- choice(Call, Operand, Call), call(Call, _), !neutral(Operand).

implies(Value, "Integer", Inst, "Integer", 3) :-
  atomic(Inst, Operation, _, Value), :list:member(Operation, ["add", "sub", "and", "or", "xor", "nand"]).
implies(Inst, "Integer", Value, "Integer", 2) :-
  atomic(Inst, Operation, _, Value), :list:member(Operation, ["add", "sub", "and", "or", "xor", "nand"]).
