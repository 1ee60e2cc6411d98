# Integers whose values are known: constants, what folds to one, and the counters of loops.
# They say which elements an index selects and how much a copy moves.

Package types!

# A load of a local variable that one store fills is the stored value.
reloads(Load, Value) :- ssa.sole_value(Load, Value), home(Load, _).

# Numbers below this can be multiplied without overflow.
Decl modest_limit(Number) descr [constant(1000000000)].

Decl modest(Number) descr [deferred(), mode("+")].
modest(Number) :- modest_limit(Limit), Number > fn:minus(Limit), Number < Limit.

# A binary operation with one constant operand, and the side on which the constant stands.
with_constant(Value, Opcode, Left, /right, Constant) :- binary(Value, Opcode, Left, Right, _), number(Right, Constant).
with_constant(Value, Opcode, Right, /left, Constant) :- binary(Value, Opcode, Left, Right, _), number(Left, Constant).

binary(Value, Opcode, Left, Right, Bytes) :-
  :list:member(Opcode, ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"]),
  op(Value, Opcode), operand(Value, 0, Left), operand(Value, 1, Right), size(Value, Bytes), size(Left, _), size(Right, _).

offset_by(Value, Other, Constant) :- with_constant(Value, "add", Other, _, Constant), modest(Constant).
offset_by(Value, Other, fn:minus(0, Constant)) :- with_constant(Value, "sub", Other, /right, Constant), modest(Constant).

# Value = Other * Factor + Term.
affine(Value, Other, 1, Term) :- offset_by(Value, Other, Term).
affine(Value, Other, 1, Term) :- with_constant(Value, "or", Other, _, Term), flag(Value, "disjoint"), modest(Term).
affine(Value, Other, -1, Term) :- with_constant(Value, "sub", Other, /left, Term), modest(Term).
affine(Value, Other, Factor, 0) :- with_constant(Value, "mul", Other, _, Factor), modest(Factor).
affine(Value, Other, fn:shift:left(1, Bits), 0) :- with_constant(Value, "shl", Other, /right, Bits), Bits >= 0, Bits < 30.
affine(Value, Other, 1, 0) :-
  :list:member(Opcode, ["sext", "freeze"]), op(Value, Opcode), operand(Value, 0, Other), integral(Other, Bytes), Bytes > 1.
affine(Load, Value, 1, 0) :- reloads(Load, Value), integral(Value, _).

# Conversions and divisions keep, or simply divide, a value that is small and not negative.
divided(Value, Other, 1) :- op(Value, "zext"), operand(Value, 0, Other), integral(Other, _).
divided(Value, Other, 1) :- op(Value, "trunc"), operand(Value, 0, Other), integral(Other, _), size(Value, Bytes), Bytes >= 4.
divided(Value, Other, Divisor) :-
  :list:member(Opcode, ["sdiv", "udiv"]), with_constant(Value, Opcode, Other, /right, Divisor), Divisor > 0.
divided(Value, Other, fn:shift:left(1, Bits)) :-
  :list:member(Opcode, ["ashr", "lshr"]), with_constant(Value, Opcode, Other, /right, Bits), Bits >= 0, Bits < 30.

fixed(Constant, Number) :- int_value(Constant, Number), modest(Number).
fixed(Size, Bytes) :-
  op(Size, "ptrtoint"), operand(Size, 0, Gep), operand(Gep, 0, Null), constant(Null, "null"), layout.gep_offset(Gep, Bytes),
  modest(Bytes).
fixed(Value, Number) :-
  fixed(Other, Known), affine(Value, Other, Factor, Term), Number = fn:plus(fn:mult(Known, Factor), Term), modest(Number).
fixed(Value, fn:div(Known, Divisor)) :- fixed(Other, Known), divided(Value, Other, Divisor), Known >= 0.

# A phi that a loop advances by a constant.
counter(Phi, Start, Step, Next, Latch) :-
  offset_by(Next, Phi, Step), Step != 0, phi_incoming(Phi, _, Next, Latch), phi_incoming(Phi, _, Initial, _),
  fixed(Initial, Start).

# The loop's test, and how many more values the counter takes than the test lets pass.
tested(Phi, Test, 0) :- counter(Phi, _, _, Next, Latch), branches_on(Latch, Test, Next).
tested(Phi, Test, 1) :- counter(Phi, _, _, _, Latch), branches_on(Latch, Test, Phi).
tested(Phi, Test, 0) :- counter(Phi, _, _, _, Latch), home(Phi, Header), Header != Latch, branches_on(Header, Test, Phi).

Decl branches_on(Block, Test, Value) descr [deferred(), mode("+", "-", "+")].
branches_on(Block, Test, Value) :- terminator(Block, Branch), operand(Branch, 0, Test), op(Test, "icmp"), operand(Test, 0, Value).

# A test that lets the limit itself pass, for a counter that goes in this direction.
includes_limit(Predicate, 1) :- :list:member(Predicate, ["sle", "ule", "sgt", "ugt"]).
includes_limit(Predicate, -1) :- :list:member(Predicate, ["slt", "ult", "sge", "uge"]).

trips(Phi, fn:plus(fn:div(fn:align_up(Distance, Pace), Pace), Extra)) :-
  counter(Phi, Start, Step, _, _), tested(Phi, Test, Extra), operand(Test, 1, Bound), limit(Bound, Limit),
  property(Test, "predicate", Predicate), Pace = fn:abs(Step), Direction = fn:div(Step, Pace),
  Gap = fn:mult(fn:minus(Limit, Start), Direction), Distance = fn:if(fn:includes_limit(Predicate, Direction), fn:plus(Gap, 1), Gap), Distance > 0.

Decl limit(Bound, Number) descr [deferred(), mode("+", "-")].
limit(Bound, Number) :- fixed(Bound, Number).
limit(Bound, Limit) :- int_value(Bound, Number), modest_limit(Limit), Number >= Limit.

# Some of the values that an integer takes: Count of them, from First in steps of Step.
takes(Phi, Start, Step, Count) :- counter(Phi, Start, Step, _, _), trips(Phi, Count).
takes(Merge, Number, 0, 1) :- small_choices(Merge, Numbers), fn:list:len(Numbers) <= 16, :list:member(Number, Numbers).
takes(Value, First, Step, Count) :-
  takes(Other, Start, Pace, Count), affine(Value, Other, Factor, Term),
  First = fn:plus(fn:mult(Start, Factor), Term), modest(First), Step = fn:mult(Pace, Factor), modest(Step).
takes(Value, fn:div(First, Divisor), fn:div(Step, Divisor), Count) :-
  takes(Other, First, Step, Count), divided(Value, Other, Divisor), First >= 0, fn:mod(Step, Divisor) = 0.

small_choices(Merge, Numbers) :-
  choice(Merge, Input, _), fixed(Input, Number), Number > -20, Number < 100, !trips(Merge, _)
  |> do fn:group_by(Merge), let Numbers = fn:collect_distinct(Number).
