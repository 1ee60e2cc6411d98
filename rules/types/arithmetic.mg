# Operations on whole integers and pointers. The bytes change, so nothing moves; but the sum of two
# Integers is an Integer, and that of a Pointer and an Integer is a Pointer.

Package types!

# If one value is of a type, another is.
Decl implies(From, Type, To, NewType, Grade) bound [/value, /string, /value, /string, /grade].

link(Claim, [To, [0, NewSize, /scalar, NewType]], Grade, /single) :-
  claim(Claim, From, [0, Size, /scalar, Type]), implies(From, Type, To, NewType, Grade), size(From, Size), !sealed(To), size_as(To, NewType, NewSize).

Decl size_as(Value, Type, Size) descr [deferred(), mode("+", "+", "-")].
size_as(Value, "Integer", Size) :- size(Value, Size).
size_as(Value, "Pointer", Size) :- wide_enough(Value, Size).

# If two values are of some types, a third is. Each is given as [Value, Type].
Decl both_imply(Left, Right, Result, Grade) descr [deferred()] bound [/list, /list, /list, /grade].

joint(fn:all_of(Left), fn:all_of(Right), fn:all_of(Result), Grade) :- both_imply(Left, Right, Result, Grade), Result = [Value, _], !sealed(Value).

joint_link(Left, Right, Next, Grade) :- joint(Left, Right, Next, Grade).

Decl all_of(Typed, Claim) descr [deferred(), mode("+", "-")].
all_of([Value, Type], [Value, [0, fn:size(Value), /scalar, Type]]).

# Two values are both Integers or both Pointers, or neither.
implies(Other, Type, Inst, Type, /proven) :- alike(Inst, Other), !sealed(Inst), :list:member(Type, ["Integer", "Pointer"]).
implies(Inst, Type, Other, Type, Grade) :-
  alike(Inst, Other), !sealed(Other), :list:member(Type, ["Integer", "Pointer"]), guard(Inst, Other, Grade).

alike(Gep, Base) :- gep(Gep, Base), shifted(Gep, _, _), !certain(Gep).
alike(Value, Other) :- offset_by(Value, Other, Constant), Constant >= -4096, Constant <= 4096.

both_imply([Base, Type], [Index, "Integer"], [Gep, Type], /proven) :-
  indexed(Gep, Base, _, Index, _), !sealed(Gep), :list:member(Type, ["Integer", "Pointer"]).
both_imply([Gep, "Pointer"], [Index, "Integer"], [Base, "Pointer"], /conditional) :- indexed(Gep, Base, _, Index, _).
both_imply([Gep, "Pointer"], [Base, "Pointer"], [Index, "Integer"], /guess) :- indexed(Gep, Base, _, Index, _), !in_bounds(Gep).
takes_bytes(Gep, 0, Index, 0, Size) :-
  indexed(Gep, Null, 0, Index, 1), constant(Null, "null"), size(Gep, Size), size(Index, Size).

# From operands to results. A large constant may be the bits of a float that is being packed beside a number.

variable_pair(Value, Opcode, Left, Right) :- binary(Value, Opcode, Left, Right, _), !literal(Left), !literal(Right).

variable_operand(Value, Opcode, Left, Right) :- binary(Value, Opcode, Left, Right, _), literal(Right).
variable_operand(Value, Opcode, Right, Left) :- binary(Value, Opcode, Left, Right, _), literal(Left).

both_imply([Left, "Integer"], [Right, "Integer"], [Value, "Integer"], /proven) :- variable_pair(Value, _, Left, Right).
implies(Other, "Integer", Value, "Integer", fn:if(fn:may_pack(Opcode, Constant), /guess, /proven)) :- variable_operand(Value, Opcode, Other, Constant).

Decl may_pack(Opcode, Constant) descr [deferred(), mode("+", "+")].
may_pack(Opcode, Constant) :- :list:member(Opcode, ["or", "xor", "add"]), number(Constant, Value), !modest(Value).

assume(Value, "Integer", /proven) :- with_constant(Value, "and", _, _, Mask), Mask >= 0, Mask <= 16.
assume(Value, "Integer", /proven) :- with_constant(Value, "urem", _, /right, Divisor), Divisor > 0, Divisor <= 4096.

term_of(Value, Operand) :-
  :list:member(Opcode, ["add", "mul"]), op(Value, Opcode), operand(Value, _, Operand), size(Operand, _), !literal(Operand),
  !alike(Value, _).

implies(Operand, "Pointer", Value, "Pointer", /guess) :- term_of(Value, Operand).
both_imply([Left, "Pointer"], [Right, "Integer"], [Value, "Pointer"], /proven) :-
  variable_pair(Value, Opcode, Left, Right), :list:member(Opcode, ["add", "sub"]).
both_imply([Left, "Integer"], [Right, "Pointer"], [Value, "Pointer"], /guess) :- variable_pair(Value, "add", Left, Right).
both_imply([Left, "Pointer"], [Right, "Pointer"], [Value, "Integer"], /proven) :- variable_pair(Value, "sub", Left, Right).

# Aligning or tagging an address leaves it one, most likely of the same things.
masks(Value, Other) :- with_constant(Value, "and", Other, _, Mask), Mask < 0, Mask >= -4096.
masks(Call, Other) :- named_call(Call, "llvm.ptrmask"), argument(Call, 0, Other).

implies(Other, "Pointer", Value, "Pointer", /proven) :- masks(Value, Other).
move(Other, Value, [0, Size, 0], /guess) :- masks(Value, Other), size(Value, Size).
implies(Value, Type, Other, Type, /guess) :- masks(Value, Other), :list:member(Type, ["Integer", "Pointer"]).
strides([Value], Base, 0, 1) :- variable_pair(Value, Opcode, Left, _), :list:member(Opcode, ["add", "sub"]), place(Left, Base, 0, Root), pointer(Root, _).

# Changing a float's sign or setting its exponent leaves it a float. Clearing the sign bit is as common on numbers.
slices(Value, 0, Other, 0, Size) :- float_trick(Value, Opcode, Other, Size), Opcode != "and".
move(Other, Value, [0, Size, 0], /guess) :- float_trick(Value, "and", Other, Size).

float_trick(Value, Opcode, Other, Size) :-
  float_bits(Opcode, Bits, Constant), with_constant(Value, Opcode, Other, _, Constant), typed(Value, Type), layout.lane(Type, Lane),
  type_bits(Lane, Bits), size(Value, Size).

float_bits(Opcode, Bits, Sign) :- sign_bit(Bits, Sign), :list:member(Opcode, ["xor", "or"]).
float_bits("and", Bits, fn:bit:not(Sign)) :- sign_bit(Bits, Sign).

# 1.0 and 0.5 as floats and as doubles, and the signs of two floats.
float_bits(Opcode, Bits, fn:string:to_number(Constant)) :- :list:member([Opcode, Bits, Constant], [
  ["or", 32, "0x3f800000"], ["or", 32, "0x3f000000"], ["or", 64, "0x3ff0000000000000"], ["or", 64, "0x3fe0000000000000"],
  ["xor", 64, "-0x7fffffff80000000"]]).

sign_bit(Bits, fn:shift:left(-1, fn:minus(Bits, 1))) :- :list:member(Bits, [16, 32, 64]).

# Conversions. Widening half of a word may pack a number beside the float 0.0, and a widened
# flag often selects bits.

implies(Other, "Integer", Value, "Integer", fn:if(fn:may_be_bits(Value), /guess, /proven)) :- resized(Value, Other).
implies(Other, "Pointer", Value, "Pointer", /guess) :- resized(Value, Other).
implies(Value, "Integer", Other, "Integer", /guess) :- op(Value, "zext"), resized(Value, Other).

may_be_bits(Value) :- op(Value, "zext"), !flag(Value, "nneg"), size(Value, 8), resized(Value, Other), size(Other, 4).
may_be_bits(Value) :- resized(Value, Flag), typed(Flag, Type), type_bits(Type, 1).

# From results to operands. Two addresses can add up to a number once one is negated, so these are guesses.

implies(Value, "Integer", Operand, "Integer", /guess) :- term_of(Value, Operand).
both_imply([Value, "Integer"], [One, Type], [Other, Type], /guess) :-
  either_way(Value, "sub", One, Other), :list:member(Type, ["Integer", "Pointer"]).
both_imply([Value, "Pointer"], [Left, "Pointer"], [Right, "Integer"], /guess) :- variable_pair(Value, "sub", Left, Right).
both_imply([Value, "Pointer"], [Right, "Integer"], [Left, "Pointer"], /guess) :- variable_pair(Value, "sub", Left, Right).
both_imply([Value, "Pointer"], [One, "Integer"], [Other, "Pointer"], /guess) :- either_way(Value, "add", One, Other).

Decl either_way(Value, Opcode, One, Other) descr [deferred()].
either_way(Value, Opcode, Left, Right) :- variable_pair(Value, Opcode, Left, Right).
either_way(Value, Opcode, Right, Left) :- variable_pair(Value, Opcode, Left, Right).

implies(One, Type, Other, Type, /guess) :-
  op(Test, "icmp"), operand(Test, Index, One), operand(Test, fn:minus(1, Index), Other), size(One, _), size(Other, _),
  !neutral(One), :list:member(Type, ["Integer", "Pointer"]).

# A signed or unsigned minimum is what both of its operands are.
implies(Operand, "Integer", Call, "Integer", /guess) :- choice(Call, Operand, Call), call(Call, _), !neutral(Operand).

implies(Value, "Integer", Inst, "Integer", /hint) :- atomic_sum(Inst, Value).
implies(Inst, "Integer", Value, "Integer", /guess) :- atomic_sum(Inst, Value).

atomic_sum(Inst, Value) :-
  op(Inst, "atomicrmw"), property(Inst, "operation", Operation), :list:member(Operation, ["add", "sub", "and", "or", "xor", "nand"]), operand(Inst, 1, Value).
