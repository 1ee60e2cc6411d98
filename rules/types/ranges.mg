# Integers whose values are known: constants, what folds to one, and the counters of loops.
# They say which elements an index selects and how much a copy moves.

Package types!

# A load from a stack slot that one store fills and nothing else can reach is the stored value.
Decl reloads(Load, Value) descr [private()] bound [/value, /value].
reloads(Load, Value) :-
  only_store(Slot, Store), store(Store, Value, _), load(Load, Slot), typed(Load, Type), typed(Value, Type).

Decl only_store(Slot, Store) descr [private()] bound [/value, /value].
only_store(Slot, Store) :- stores_to(Slot, Store, Store), !exposed(Slot).

Decl stores_to(Slot, First, Last) descr [private()] bound [/value, /value, /value].
stores_to(Slot, First, Last) :-
  op(Slot, "alloca"), store(Store, _, Slot) |> do fn:group_by(Slot), let First = fn:min(Store), let Last = fn:max(Store).

Decl exposed(Slot) descr [private()] bound [/value].
exposed(Slot) :- op(Slot, "alloca"), store(_, Slot, _).
exposed(Slot) :-
  op(Slot, "alloca"), operand(User, _, Slot), op(User, Opcode), Opcode != "load", Opcode != "store", !marks_lifetime(User).

Decl marks_lifetime(Call) descr [private()] bound [/inst].
marks_lifetime(Call) :- :list:member(Name, ["llvm.lifetime.start", "llvm.lifetime.end"]), named_call(Call, Name).

Decl modest(Number) descr [private(), deferred(), mode("+")] bound [/number].
modest(Number) :- Number > -1000000000, Number < 1000000000.

# A binary operation with one constant operand, and the side, 0 or 1, on which the constant stands.
Decl with_constant(Value, Opcode, Other, Side, Constant) descr [private()] bound [/value, /string, /value, /number, /number].
with_constant(Value, Opcode, Left, 1, Constant) :- binary(Value, Opcode, Left, Right, _), number(Right, Constant).
with_constant(Value, Opcode, Right, 0, Constant) :- binary(Value, Opcode, Left, Right, _), number(Left, Constant).

Decl binary(Value, Opcode, Left, Right, Bytes) descr [private()] bound [/value, /string, /value, /value, /number].
binary(Value, Opcode, Left, Right, Bytes) :-
  :list:member(Opcode, ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"]),
  op(Value, Opcode), operand(Value, 0, Left), operand(Value, 1, Right), size(Value, Bytes), size(Left, _), size(Right, _).

Decl offset_by(Value, Other, Constant) descr [private()] bound [/value, /value, /number].
offset_by(Value, Other, Constant) :- with_constant(Value, "add", Other, _, Constant), modest(Constant).
offset_by(Value, Other, fn:minus(0, Constant)) :- with_constant(Value, "sub", Other, 1, Constant), modest(Constant).

# Value = Other * Factor + Term.
Decl affine(Value, Other, Factor, Term) descr [private()] bound [/value, /value, /number, /number].
affine(Value, Other, 1, Term) :- offset_by(Value, Other, Term).
affine(Value, Other, 1, Term) :- with_constant(Value, "or", Other, _, Term), flag(Value, "disjoint"), modest(Term).
affine(Value, Other, -1, Term) :- with_constant(Value, "sub", Other, 0, Term), modest(Term).
affine(Value, Other, Factor, 0) :- with_constant(Value, "mul", Other, _, Factor), modest(Factor).
affine(Value, Other, fn:shift:left(1, Bits), 0) :- with_constant(Value, "shl", Other, 1, Bits), Bits >= 0, Bits < 30.
affine(Value, Other, 1, 0) :-
  :list:member(Opcode, ["sext", "freeze"]), op(Value, Opcode), operand(Value, 0, Other), integral(Other, Bytes), Bytes > 1.
affine(Load, Value, 1, 0) :- reloads(Load, Value), integral(Value, _).

# Conversions and divisions keep, or simply divide, a value that is small and not negative.
Decl divided(Value, Other, Divisor) descr [private()] bound [/value, /value, /number].
divided(Value, Other, 1) :- op(Value, "zext"), operand(Value, 0, Other), integral(Other, _).
divided(Value, Other, 1) :- op(Value, "trunc"), operand(Value, 0, Other), integral(Other, _), size(Value, Bytes), Bytes >= 4.
divided(Value, Other, Divisor) :-
  :list:member(Opcode, ["sdiv", "udiv"]), with_constant(Value, Opcode, Other, 1, Divisor), Divisor > 0.
divided(Value, Other, fn:shift:left(1, Bits)) :-
  :list:member(Opcode, ["ashr", "lshr"]), with_constant(Value, Opcode, Other, 1, Bits), Bits >= 0, Bits < 30.

Decl fixed(Value, Number) descr [private()] bound [/value, /number].
fixed(Constant, Number) :- int_value(Constant, Number), modest(Number).
fixed(Size, Bytes) :-
  op(Size, "ptrtoint"), operand(Size, 0, Gep), operand(Gep, 0, Null), constant(Null, "null"), layout.gep_offset(Gep, Bytes),
  modest(Bytes).
fixed(Value, Number) :-
  fixed(Other, Known), affine(Value, Other, Factor, Term), Number = fn:plus(fn:mult(Known, Factor), Term), modest(Number).
fixed(Value, fn:div(Known, Divisor)) :- fixed(Other, Known), divided(Value, Other, Divisor), Known >= 0.

# A phi that a loop advances by a constant.
Decl counter(Phi, Start, Step, Next, Latch) descr [private()] bound [/value, /number, /number, /value, /block].
counter(Phi, Start, Step, Next, Latch) :-
  offset_by(Next, Phi, Step), Step != 0, phi_incoming(Phi, _, Next, Latch), phi_incoming(Phi, _, Initial, _),
  fixed(Initial, Start).

# The loop's test, and how many more values the counter takes than the test lets pass.
Decl tested(Phi, Test, Extra) descr [private()] bound [/value, /value, /number].
tested(Phi, Test, 0) :- counter(Phi, _, _, Next, Latch), branches_on(Latch, Test, Next).
tested(Phi, Test, 1) :- counter(Phi, _, _, _, Latch), branches_on(Latch, Test, Phi).
tested(Phi, Test, 0) :- counter(Phi, _, _, _, Latch), home(Phi, Header), Header != Latch, branches_on(Header, Test, Phi).

Decl branches_on(Block, Test, Value) descr [private(), deferred(), mode("+", "-", "+")] bound [/block, /value, /value].
branches_on(Block, Test, Value) :- terminator(Block, Branch), operand(Branch, 0, Test), op(Test, "icmp"), operand(Test, 0, Value).

# Whether a test lets the limit itself pass, for a counter that goes up (1) or down (-1).
Decl includes_limit(Predicate, Direction, Included) descr [private()] bound [/string, /number, /number].
includes_limit(Predicate, Direction, 0) :- :list:member(Predicate, ["eq", "ne"]), :list:member(Direction, [1, -1]).
includes_limit(Predicate, Direction, fn:div(fn:minus(1, Direction), 2)) :-
  :list:member(Predicate, ["slt", "ult", "sge", "uge"]), :list:member(Direction, [1, -1]).
includes_limit(Predicate, Direction, fn:div(fn:plus(1, Direction), 2)) :-
  :list:member(Predicate, ["sle", "ule", "sgt", "ugt"]), :list:member(Direction, [1, -1]).

Decl trips(Phi, Count) descr [private()] bound [/value, /number].
trips(Phi, Count) :-
  counter(Phi, Start, Step, _, _), tested(Phi, Test, Extra), operand(Test, 1, Bound), limit(Bound, Limit),
  property(Test, "predicate", Predicate), Pace = fn:abs(Step), Direction = fn:div(Step, Pace),
  includes_limit(Predicate, Direction, Included), Distance = fn:plus(fn:mult(fn:minus(Limit, Start), Direction), Included),
  Distance > 0, Count = fn:plus(fn:div(fn:align_up(Distance, Pace), Pace), Extra).

Decl limit(Bound, Number) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
limit(Bound, Number) :- fixed(Bound, Number).
limit(Bound, 1000000000) :- int_value(Bound, Number), Number >= 1000000000.

# Some of the values that an integer takes: Count of them, from First in steps of Step.
Decl takes(Value, First, Step, Count) descr [private()] bound [/value, /number, /number, /number].
takes(Phi, Start, Step, Count) :- counter(Phi, Start, Step, _, _), trips(Phi, Count).
takes(Merge, Number, 0, 1) :- small_choices(Merge, Numbers), fn:list:len(Numbers) <= 16, :list:member(Number, Numbers).
takes(Value, First, Step, Count) :-
  takes(Other, Start, Pace, Count), affine(Value, Other, Factor, Term),
  First = fn:plus(fn:mult(Start, Factor), Term), modest(First), Step = fn:mult(Pace, Factor), modest(Step).
takes(Value, fn:div(First, Divisor), fn:div(Step, Divisor), Count) :-
  takes(Other, First, Step, Count), divided(Value, Other, Divisor), First >= 0, fn:mod(Step, Divisor) = 0.

Decl small_choices(Merge, Numbers) descr [private()] bound [/value, /list].
small_choices(Merge, Numbers) :-
  choice(Merge, Input, _), fixed(Input, Number), Number > -20, Number < 100, !trips(Merge, _)
  |> do fn:group_by(Merge), let Numbers = fn:collect_distinct(Number).
