# Single steps of folding, for any analysis that has numbers for an instruction's operands.
#
# Numbers are as in int_value: signed, except that true is 1.

Package constant!

Decl folds(Inst, Left, Right, Result)
  descr [doc("What an icmp, a binary integer instruction or a call such as llvm.umax yields if its operands are these numbers. A division by zero or a shift by the width or more has no row."),
         example(`inst(Inst, _, "add"), constant.folds(Inst, 2, 3, Result)`),
         deferred(), mode("+", "+", "+", "-")]
  bound [/inst, /number, /number, /number].
folds(Inst, Left, Right, Result) :-
  operator(Inst, Operator), width(Inst, Bits),
  computed(Operator, Bits, fn:bit:signed(Left, Bits), fn:bit:signed(Right, Bits), Exact), wrapped(Exact, Bits, Result).
folds(Compare, Left, Right, Truth) :-
  inst(Compare, _, "icmp"), property(Compare, "predicate", Predicate), operand(Compare, 0, Operand), width(Operand, Bits),
  compares(Predicate, fn:bit:signed(Left, Bits), fn:bit:signed(Right, Bits), Truth).

Decl converts(Inst, Operand, Result)
  descr [doc("What a trunc, zext or sext yields if its operand is this number."),
         example(`inst(Inst, _, "zext"), constant.converts(Inst, -1, Result)`),
         deferred(), mode("+", "+", "-")]
  bound [/inst, /number, /number].
converts(Inst, Operand, Result) :-
  inst(Inst, _, Opcode), operand(Inst, 0, Source), width(Source, From), width(Inst, To), converted(Opcode, From, To, Operand, Result).

Decl step(Inst, Operand)
  descr [doc("An integer instruction that depends on one operand alone: a cast, a freeze, a call such as llvm.expect, or an operation with a literal."),
         example("param(Operand, _, _), constant.step(Inst, Operand), constant.maps(Inst, Operand, 0, Result)"),
         deferred(), mode("-", "+")]
  bound [/inst, /value].
step(Inst, Operand) :- operand(Inst, 0, Operand), inst(Inst, _, Opcode), :list:member(Opcode, ["trunc", "zext", "sext", "freeze"]), width(Inst, _).
step(Call, Operand) :- library.returned(Call, Operand), width(Call, _).
step(Inst, Operand) :- operand(Inst, Index, Operand), operator(Inst, _), operand(Inst, fn:minus(1, Index), Other), int_value(Other, _).

Decl maps(Inst, Operand, Number, Result)
  descr [doc("What a row of constant.step yields if its operand is this number."),
         example("param(Operand, _, _), constant.step(Inst, Operand), constant.maps(Inst, Operand, 0, Result)"),
         deferred(), mode("+", "+", "+", "-")]
  bound [/inst, /value, /number, /number].
maps(Cast, _, Number, Result) :- converts(Cast, Number, Result).
maps(Freeze, _, Number, Number) :- inst(Freeze, _, "freeze").
maps(Call, Operand, Number, Number) :- library.returned(Call, Operand).
maps(Inst, Left, Number, Result) :- operand(Inst, 0, Left), operand(Inst, 1, Right), int_value(Right, Other), folds(Inst, Number, Other, Result).
maps(Inst, Right, Number, Result) :- operand(Inst, 1, Right), operand(Inst, 0, Left), int_value(Left, Other), folds(Inst, Other, Number, Result).

Decl compares(Predicate, Left, Right, Truth)
  descr [doc("Whether two signed numbers of one width satisfy a predicate of icmp: 1 or 0."),
         example(`constant.compares("ult", 1, -1, Truth)`),
         deferred(), mode("+", "+", "+", "-")]
  bound [/string, /number, /number, /number].
compares(Predicate, Left, Right, fn:if(fn:satisfies(Predicate, Left, Right), 1, 0)).

Decl branches_to(Branch, Number, Target)
  descr [doc("Where a conditional br or a switch goes if its condition is this number."),
         example(`inst(Switch, _, "switch"), constant.branches_to(Switch, 0, Target)`),
         deferred(), mode("+", "+", "-")]
  bound [/inst, /number, /block].
branches_to(Branch, Number, Target) :- case(Branch, Number, Target).
branches_to(Switch, Number, Default) :- inst(Switch, _, "switch"), !case(Switch, Number, _), successor(Switch, 0, Default).

Decl case(Branch, Number, Target)
  descr [doc("A value of the condition for which a br or switch names a target. The default of a switch has no row."),
         example("constant.case(Branch, Number, Target)")]
  bound [/inst, /number, /block].
case(Branch, 1, Then) :- inst(Branch, _, "br"), operand(Branch, 0, _), successor(Branch, 0, Then).
case(Branch, 0, Else) :- inst(Branch, _, "br"), successor(Branch, 1, Else).
case(Switch, Number, Target) :- switch_case(Switch, Constant, Target), int_value(Constant, Number).

Decl width(Value, Bits) descr [deferred(), mode("+", "-")].
width(Value, Bits) :- value_type(Value, Type), small_integer(Type, Bits).

small_integer(Type, Bits) :- type_kind(Type, "integer"), type_bits(Type, Bits), Bits <= 64.

Decl wrapped(Exact, Bits, Number) descr [deferred(), mode("+", "+", "-")].
wrapped(Exact, Bits, fn:if(fn:eq(Bits, 1), fn:bit:and(Exact, 1), fn:bit:signed(Exact, Bits))).

# The low bits alone. With 64 of them, the result may still be negative.
Decl unsigned(Number, Bits, Unsigned) descr [deferred(), mode("+", "+", "-")].
unsigned(Number, Bits, fn:bit:and(Number, fn:shift:right_unsigned(-1, fn:minus(64, Bits)))).

Decl converted(Opcode, From, To, Operand, Result) descr [deferred(), mode("+", "+", "+", "+", "-")].
converted("trunc", _, To, Operand, Result) :- wrapped(Operand, To, Result).
converted("zext", From, _, Operand, Result) :- unsigned(Operand, From, Result).
converted("sext", From, _, Operand, fn:bit:signed(Operand, From)).

Decl operator(Inst, Operator) descr [deferred()].
operator(Inst, Opcode) :- binary_opcode(Opcode), inst(Inst, _, Opcode).
operator(Call, Name) :- extremum(Function, Name), call(Call, Function).

binary_opcode(Opcode) :-
  :list:member(Opcode, ["icmp", "add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "sdiv", "srem", "udiv", "urem"]).

extremum(Function, Name) :- declaration(Function, Symbol), :string:captures(Symbol, "^llvm[.]([su]m(?:in|ax))[.]i[0-9]", [Name]).

# An operand that is the result, whatever the other is.
Decl absorbs(Opcode, Bits, Number) descr [deferred(), mode("+", "+", "-")].
absorbs("and", _, 0).
absorbs("mul", _, 0).
absorbs("or", Bits, Ones) :- wrapped(-1, Bits, Ones).

Decl computed(Opcode, Bits, A, B, Exact) descr [deferred(), mode("+", "+", "+", "+", "-")].
computed("add", _, A, B, fn:wrap:plus(A, B)).
computed("sub", _, A, B, fn:wrap:minus(A, B)).
computed("mul", _, A, B, fn:wrap:mult(A, B)).
computed("and", _, A, B, fn:bit:and(A, B)).
computed("or", _, A, B, fn:bit:or(A, B)).
computed("xor", _, A, B, fn:bit:xor(A, B)).
computed("shl", Bits, A, B, fn:wrap:mult(A, Power)) :- B >= 0, B < Bits, power_of_two(B, Power).
computed("ashr", Bits, A, B, fn:shift:right(A, B)) :- B >= 0, B < Bits.
computed("lshr", Bits, A, B, fn:shift:right_unsigned(Unsigned, B)) :- B >= 0, B < Bits, unsigned(A, Bits, Unsigned).
computed("sdiv", Bits, A, B, fn:div(A, B)) :- divisible(Bits, A, B).
computed("srem", Bits, A, B, fn:mod(A, B)) :- divisible(Bits, A, B).
computed("udiv", Bits, A, B, Quotient) :- unsigned_quotient(Bits, A, B, Quotient).
computed("urem", Bits, A, B, fn:wrap:minus(A, fn:wrap:mult(Quotient, B))) :- unsigned_quotient(Bits, A, B, Quotient).
computed("smin", _, A, B, fn:least(A, B)).
computed("smax", _, A, B, fn:greatest(A, B)).
computed("umin", _, A, B, fn:if(fn:below(A, B), A, B)).
computed("umax", _, A, B, fn:if(fn:below(A, B), B, A)).

Decl power_of_two(Exponent, Power) descr [deferred(), mode("+", "-")].
power_of_two(Exponent, fn:wrap:minus(0, fn:shift:left(-1, Exponent))).

# The least number divided by -1 overflows.
Decl divisible(Bits, A, B) descr [deferred(), mode("+", "+", "+")].
divisible(_, _, B) :- B != 0, B != -1.
divisible(Bits, A, -1) :- A != fn:shift:left(-1, fn:minus(Bits, 1)).

# Half of the dividend has no sign bit. Twice its quotient is the answer, or one short of it.
Decl unsigned_quotient(Bits, A, B, Quotient) descr [deferred(), mode("+", "+", "+", "-")].
unsigned_quotient(_, A, B, Quotient) :- B < 0, compares("uge", A, B, Quotient).
unsigned_quotient(Bits, A, B, fn:wrap:plus(Estimate, Short)) :-
  B > 0, unsigned(A, Bits, Dividend), Estimate = fn:wrap:mult(fn:div(fn:shift:right_unsigned(Dividend, 1), B), 2),
  compares("uge", fn:wrap:minus(Dividend, fn:wrap:mult(Estimate, B)), B, Short).

Decl satisfies(Predicate, A, B) descr [deferred(), mode("+", "+", "+")].
satisfies("eq", A, A).
satisfies("ne", A, B) :- A != B.
satisfies("slt", A, B) :- A < B.
satisfies("sle", A, B) :- A <= B.
satisfies("sgt", A, B) :- A > B.
satisfies("sge", A, B) :- A >= B.
satisfies("ult", A, B) :- below(A, B).
satisfies("ule", A, B) :- !below(B, A).
satisfies("ugt", A, B) :- below(B, A).
satisfies("uge", A, B) :- !below(A, B).

# With the top bit flipped, signed numbers are in the order of unsigned ones.
Decl below(A, B) descr [deferred(), mode("+", "+")].
below(A, B) :- Top = fn:shift:left(-1, 63), fn:bit:xor(A, Top) < fn:bit:xor(B, Top).
