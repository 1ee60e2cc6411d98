# What a branch or a constant tells of a value.
#
# A fact is a name followed by [/is, Claim]. A comparison of two variables has a name of its own,
# [/compared, [Left, Predicate, Right]], which is 0 or not.

Package protocol!

Decl least_number(Number) descr [constant(fn:shift:left(-1, 63))].
Decl greatest_number(Number) descr [constant(9223372036854775807)].
Decl zero(Claim) descr [constant([/within, 0, 0])].
Decl nonzero(Claim) descr [constant([/outside, 0, 0])].

# A claim is [/within, Low, High], [/outside, Low, High], [/among, Numbers], [/some_of, Mask], [/none_of, Mask],
# or /doubtful, which passes no test.

Decl contradicts(Known, Tested) descr [deferred(), mode("+", "+")].
contradicts(/doubtful, _).
contradicts([/within, _, High], [/within, Low, _]) :- High < Low.
contradicts([/within, Low, _], [/within, _, High]) :- High < Low.
contradicts([/within, Low, High], [/outside, From, To]) :- From <= Low, High <= To.
contradicts([/outside, From, To], [/within, Low, High]) :- From <= Low, High <= To.
contradicts([/within, Number, Number], [/some_of, Mask]) :- fn:bit:and(Number, Mask) = 0.
contradicts([/within, Number, Number], [/none_of, Mask]) :- fn:bit:and(Number, Mask) != 0.
contradicts([/within, Low, High], [/among, Numbers]) :- !any_within(Numbers, Low, High).
contradicts([/among, Numbers], [/within, Low, High]) :- !any_within(Numbers, Low, High).
contradicts([/among, Numbers], [/among, Others]) :- fn:set:intersection(Numbers, Others) = [].
contradicts([/some_of, _], [/within, 0, 0]).
contradicts([/some_of, Bits], [/none_of, Mask]) :- fn:bit:and(Bits, Mask) = Bits.
contradicts([/none_of, Mask], [/some_of, Bits]) :- fn:bit:and(Bits, Mask) = Bits.

Decl any_within(Numbers, Low, High) descr [deferred(), mode("+", "+", "+")].
any_within(Numbers, Low, High) :- :list:member(Number, Numbers), Low <= Number, Number <= High.

Decl particular(Claim) descr [deferred(), mode("+")].
particular([/within, Number, Number]).
particular([/among, _]).

Decl denial(Claim, Denial) descr [deferred(), mode("+", "-")].
denial([/within, Low, High], [/outside, Low, High]).
denial([/outside, Low, High], [/within, Low, High]).
denial([/some_of, Mask], [/none_of, Mask]).
denial([/none_of, Mask], [/some_of, Mask]).

# Where paths meet, only the facts that both have remain. So a claim comes with the weaker ones that two error codes share.
Decl fact(Name, Claim, Fact) descr [deferred(), mode("+", "+", "-")].
fact(Name, Claim, fn:list:concat(Name, [/is, Claim])).
fact(Name, Claim, fn:list:concat(Name, [/is, Weaker])) :- weaker(Weaker, Opposite), contradicts(Claim, Opposite).

weaker(fn:nonzero(), fn:zero()).
weaker([/within, 0, fn:greatest_number()], [/within, fn:least_number(), -1]).
weaker([/within, fn:least_number(), -1], [/within, 0, fn:greatest_number()]).

Decl known(Facts, Name, Claim) descr [deferred(), mode("+", "+", "-")].
known(Facts, Name, Claim) :- :list:member([Claim], fn:set:rebase(Facts, [[fn:list:append(Name, /is), []]])).

Decl refutes(Facts, Name, Claim) descr [deferred(), mode("+", "+", "+")].
refutes(Facts, Name, Claim) :- known(Facts, Name, Known), contradicts(Known, Claim).
refutes(Facts, [/compared, [Left, Predicate, Right]], Claim) :-
  known(Facts, Left, [/within, Number, Number]), known(Facts, Right, Known), predicate(Predicate, _, Mirrored), compared(Mirrored, Number, Holds),
  agreeing(Claim, Holds, Tested), contradicts(Known, Tested).

Decl anything(Claim) descr [constant([/within, fn:least_number(), fn:greatest_number()])].

Decl agreeing(Truth, Claim, Result) descr [deferred(), mode("+", "+", "-")].
agreeing([/outside, 0, 0], Claim, Claim).
agreeing([/within, 0, 0], Claim, Denial) :- denial(Claim, Denial).

# Constants. Names see through extensions, so a narrow number with its top bit set is known only by its low bits.

Decl evident(Value, Claim) descr [demand([])].
evident(Value, fn:if(fn:and(fn:lt(Number, 0), fn:lt(Bits, 32)), fn:nonzero(), [/within, Number, Number])) :-
  constant.integer(Value, Number), value_type(Value, Type), type_bits(Type, Bits).
evident(Value, [/none_of, fn:bit:not(Number)]) :- constant.integer(Value, Number), Number < 0, value_type(Value, Type), type_bits(Type, Bits), Bits < 32.
evident(Value, [/within, Number, Number]) :- sentinel(Value, Number).
evident(Value, fn:zero()) :- constant(Null, "null"), place(Value, [/literal, Null], 0).
evident(Value, fn:nonzero()) :- attribute(Call, "return", "nonnull", _), place(Value, [/value, Call], _).
evident(Value, fn:nonzero()) :- place(Value, [/stack, _], _).
evident(Value, fn:nonzero()) :- place(Value, _, Offset), is_number(Offset), Offset != 0, handed_on(Value).
evident(Value, fn:nonzero()) :- place(Value, [/global, Global], _), !property(Global, "linkage", "extern_weak").

handed_on(Value) :- carries(_, Value, _).
handed_on(Value) :- call_arg(_, _, Value).

# Tests

Decl tests(Step, Name, Claim) descr [demand([])].
tests([From, To], Name, Claim) :- guard.compares_on_edge(From, To, Left, Predicate, Right), comparison(Left, Predicate, Right, Name, Claim).
tests([From, To], Name, Claim) :- guard.on_edge(From, To, Condition, Truth), truth(Truth, Claim), place(Condition, Name, 0).
tests([From, To], Name, [/among, Numbers]) :-
  cases(Switch, To, Numbers), Numbers != [_], !successor(Switch, 0, To), inst(Switch, From, _), operand(Switch, 0, Value), place(Value, Name, 0).
tests([From, To], [/compared, [One, [Predicate], Other]], Claim) :-
  guard.on_edge(From, To, Compare, Truth), inst(Compare, _, "fcmp"), property(Compare, "predicate", Predicate), truth(Truth, Claim),
  operand(Compare, 0, Left), place(Left, One, 0), operand(Compare, 1, Right), place(Right, Other, 0).
tests([Inst, Truth], Name, Claim) :- forks(Inst, Condition), truth(Truth, _), amounts_to(Condition, Truth, Name, Claim).

Decl amounts_to(Condition, Truth, Name, Claim) descr [deferred(), mode("+", "+", "-", "-")].
amounts_to(Condition, Truth, Name, Claim) :- truth(Truth, Claim), place(Condition, Name, 0).
amounts_to(Compare, Truth, Name, Claim) :-
  inst(Compare, _, "icmp"), property(Compare, "predicate", Predicate), operand(Compare, 0, Left), operand(Compare, 1, Right),
  comparison(Left, Predicate, Right, Name, Holds), truth(Truth, Way), agreeing(Way, Holds, Claim).

cases(Switch, To, Numbers) :- switch_case(Switch, Case, To), int_value(Case, Number) |> do fn:group_by(Switch, To), let Numbers = fn:collect_distinct(Number).

# A select goes two ways as a branch does, and so does a comparison whose result is handed on.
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
counted(Phi, Latch, [/within, fn:wrap:plus(Start, Stride), fn:greatest_number()]) :-
  inputs(Phi, 2), ssa.incoming(Phi, _, First), int_value(First, Start), ssa.incoming(Phi, Latch, Sum),
  inst(Sum, _, "add"), ssa.input(Sum, 0, Phi), operand(Sum, 1, Constant), int_value(Constant, Stride), Stride > 0.

inputs(Phi, Count) :- ssa.incoming(Phi, _, _) |> do fn:group_by(Phi), let Count = fn:count().
