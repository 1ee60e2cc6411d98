# The claims that a branch, a switch or a select tests on each way that it can go.

Package protocol!

Decl tests(Step, Name, Claim) bound [/list, /list, /list].
tests([From, To], Name, Claim) :- guard.compares_on_edge(From, To, Left, Predicate, Right), comparison(Left, Predicate, Right, Name, Claim).
tests([From, To], Name, Claim) :- guard.on_edge(From, To, Condition, Truth), truth(Truth, Claim), place(Condition, Name, 0).
tests([From, To], Name, [/among, Numbers]) :-
  cases(Switch, To, Numbers), Numbers != [_], !successor(Switch, 0, To), inst(Switch, From, _),
  operand(Switch, 0, Value), place(Value, Name, 0).
tests([From, To], [/compared, [One, [Predicate], Other]], Claim) :-
  guard.on_edge(From, To, Compare, Truth), inst(Compare, _, "fcmp"), property(Compare, "predicate", Predicate), truth(Truth, Claim),
  operand(Compare, 0, Left), place(Left, One, 0), operand(Compare, 1, Right), place(Right, Other, 0).
tests([Inst, Truth], Name, Claim) :- forks(Inst, Condition), truth(Truth, _), amounts_to(Condition, Truth, Name, Claim).
tests(Step, [/value, Other], Denial) :- tests(Step, [/value, Flag], Claim), opposite_flags(Flag, Other), denial(Claim, Denial).

# An optimiser turns the counter of a loop with two laps into a flag for each.
Decl opposite_flags(Flag, Other) bound [/inst, /inst].
opposite_flags(Flag, Other) :- first_lap_flag(Flag, Header, Truth), first_lap_flag(Other, Header, fn:minus(1, Truth)).

first_lap_flag(Phi, Header, Truth) :-
  cfg.sole_latch(Header, Latch), inst(Phi, Header, "phi"), inputs(Phi, 2), value_type(Phi, Type), type_bits(Type, 1),
  ssa.incoming(Phi, Entry, First), Entry != Latch, constant.natural(First, Truth),
  ssa.incoming(Phi, Latch, Later), constant.natural(Later, fn:minus(1, Truth)).

Decl amounts_to(Condition, Truth, Name, Claim) descr [deferred(), mode("+", "+", "-", "-")].
amounts_to(Condition, Truth, Name, Claim) :- truth(Truth, Claim), place(Condition, Name, 0).
amounts_to(Compare, Truth, Name, Claim) :-
  inst(Compare, _, "icmp"), property(Compare, "predicate", Predicate), operand(Compare, 0, Left), operand(Compare, 1, Right),
  comparison(Left, Predicate, Right, Name, Holds), truth(Truth, Way), agreeing(Way, Holds, Claim).

cases(Switch, To, Numbers) :- switch_case(Switch, Case, To), int_value(Case, Number) |> do fn:group_by(Switch, To), let Numbers = fn:collect_distinct(Number).

# A select goes two ways as a branch does, and so does a comparison whose result is handed on.
Decl forks(Inst, Condition) bound [/inst, /value].
forks(Select, Condition) :- selects(Select, _, _), ssa.input(Select, 0, Condition).
forks(Compare, Compare) :- carries(_, Value, _), place(Value, [/value, Compare], 0), inst(Compare, _, "icmp").

truth(0, fn:zero()).
truth(1, fn:nonzero()).

selects(Select, Truth, Value) :- inst(Select, _, "select"), !restates(Select, _), truth(Truth, _), operand(Select, fn:minus(2, Truth), Value).

Decl comparison(Left, Predicate, Right, Name, Claim) descr [deferred(), mode("+", "+", "+", "-", "-")].
comparison(Left, Predicate, Right, Name, Claim) :- number(Right, Number), place(Left, Name, 0), compared(Predicate, Number, Claim).
comparison(Left, Predicate, Right, Name, Claim) :-
  number(Right, 0), masks(Left, Value, Mask), place(Value, Name, 0), :match_entry(["ne": [/some_of, Mask], "eq": [/none_of, Mask]], Predicate, Claim).
comparison(Left, Predicate, Right, [/compared, [One, Plain, Other]], Claim) :-
  !number(Left, _), !number(Right, _), plain(Predicate, Plain, Claim), place(Left, One, 0), place(Right, Other, 0).

Decl number(Value, Number) descr [deferred(), mode("+", "-")].
number(Value, Number) :- constant.integer(Value, Number).
number(Null, 0) :- constant(Null, "null").
number(Pointer, Number) :- sentinel(Pointer, Number).

sentinel(Value, Number) :-
  constant(Cast, "expression"), opcode(Cast, "inttoptr"), operand(Cast, 0, Literal), int_value(Literal, Number), place(Value, [/literal, Cast], 0).

masks(And, Value, Mask) :- inst(And, _, "and"), operand(And, 0, Value), operand(And, 1, Constant), int_value(Constant, Mask).

Decl compared(Predicate, Number, Claim) descr [deferred(), mode("+", "+", "-")].
compared(Predicate, Number, Claim) :- plain(Predicate, Plain, Truth), interval(Plain, Number, Holds), agreeing(Truth, Holds, Claim).

Decl interval(Predicate, Number, Claim) descr [deferred(), mode("+", "+", "-")].
interval("eq", Number, [/within, Number, Number]).
interval("sle", Number, [/within, fn:least_number(), Number]).
interval("sge", Number, [/within, Number, fn:greatest_number()]).
interval("ule", Number, [/within, 0, Number]) :- Number >= 0.
interval("uge", Number, [/outside, 0, fn:minus(Number, 1)]) :- Number > 0.

# Each predicate is one of five, or its negation.
plain(Predicate, Predicate, fn:nonzero()) :- predicate(Predicate, _, _).
plain(Negated, Predicate, fn:zero()) :- predicate(Predicate, Negated, _).

predicate("eq", "ne", "eq").
predicate("sle", "sgt", "sge").
predicate("sge", "slt", "sle").
predicate("ule", "ugt", "uge").
predicate("uge", "ult", "ule").

# A counter that starts at a constant has passed it when its loop comes round.
Decl counted(Phi, Latch, Claim) bound [/any, /block, /list].
counted(Phi, Latch, fn:at_least(fn:wrap:plus(Start, Stride))) :-
  inputs(Phi, 2), ssa.incoming(Phi, _, First), int_value(First, Start), ssa.incoming(Phi, Latch, Sum),
  inst(Sum, _, "add"), ssa.input(Sum, 0, Phi), operand(Sum, 1, Constant), int_value(Constant, Stride), Stride > 0.

inputs(Phi, Count) :- ssa.incoming(Phi, _, _) |> do fn:group_by(Phi), let Count = fn:count().
