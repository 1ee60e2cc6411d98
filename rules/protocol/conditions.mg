# Whether the facts refute a step, also where a condition such as `a || b` can hold in several ways.
#
# A way is a list of tests [Name, Claim] that all pass. The name [/either, Ways] is true if one of its ways does. Each edge
# that such a condition takes shows this fact, so it remains where the edges meet.

Package protocol!

Decl refuted(Step, Facts) descr [deferred(), mode("+", "+")].
refuted(Step, Facts) :- tests(Step, Name, Claim), refutes(Facts, Name, Claim).
refuted(Step, Facts) :- retests(Step, Shown), exhausted(fn:set:union(Facts, Shown)).
refuted(Step, Facts) :- halves(Step, One, Other), closed(Facts, One), closed(Facts, Other).
refuted(Step, Facts) :- tests(Step, Name, [/among, Numbers]), !some_case(Facts, Name, Numbers).

Decl some_case(Facts, Name, Numbers) descr [deferred(), mode("+", "+", "+")].
some_case(Facts, Name, Numbers) :- :list:member(Number, Numbers), !closed(Facts, [[Name, [/within, Number, Number]]]).

retests([From, To], Shown) :- retest([From, To], _), all_shown([From, To], Shown).

Decl exhausted(Facts) descr [deferred(), mode("+")].
exhausted(Facts) :- :list:member([Ways, _, _], fn:set:rebase(Facts, [[[/either], []]])), !some_open(Facts, Ways).

Decl some_open(Facts, Ways) descr [deferred(), mode("+", "+")].
some_open(Facts, Ways) :- :list:member(Way, Ways), !closed(Facts, Way).

Decl closed(Facts, Way) descr [deferred(), mode("+", "+")].
closed(Facts, Way) :- :list:member([Name, Claim], Way), known(Facts, Name, Known), contradicts(Known, Claim).

# The ways into a block. They are of use only for names that the function tests again.

Decl most_ways(Count) descr [constant(4)].

Decl either(Block, Ways) bound [/block, /list].
either(Block, Ways) :- ways_into(Block, Ways), Ways != [_], fn:list:len(Ways) <= fn:most_ways().

ways_into(To, Ways) :- way([_, To], Way) |> do fn:group_by(To), let Ways = fn:collect_distinct(Way).

Decl way(Edge, Way) bound [/list, /list].
way(Edge, Way) :- compound_way(Edge, Way).
way(Edge, Way) :- short_circuit(Edge), !compound_way(Edge, _), retested(Edge, Way).

compound_way(Edge, Way) :- halves(Edge, One, Other), has_rival(Edge, One), has_rival(Edge, Other), :list:member(Way, [One, Other]).
compound_way(Edge, [[Name, [/within, Number, Number]]]) :- retest(Edge, [Name, [/among, Numbers]]), :list:member(Number, Numbers).

retest([From, To], [Name, Claim]) :- tests([From, To], Name, Claim), block(From, Function), repeated(Function, Name).

retested(Edge, Tests) :- short_circuit(Edge), retest(Edge, Test) |> do fn:group_by(Edge), let Tests = fn:collect_distinct(Test).

# In `a || b`, the second test is a block of its own, and both can go to one place.
Decl chained(First, Second, Target) bound [/block, /block, /block].
chained(First, Second, Target) :-
  guard.sole_way(First, Second), inst(_, First, "br"), inst(_, Second, "br"), block_edge(First, Target), block_edge(Second, Target).

short_circuit([From, Target]) :- chained(First, Second, Target), :list:member(From, [First, Second]).

# What the first test showed is needed until the last.
Decl awaited(Block, Root) bound [/block, /any].
awaited(Second, Root) :- chained(First, Second, _), retest([First, Second], [Name, _]), root(Name, [/value, Root]).
awaited(Second, Root) :- chained(First, Second, _), awaited(First, Root).

# An optimiser makes one branch of both tests. Where an `and` is false or an `or` is true, one half has passed.

half_tests([From, To], Half, [Name, Claim]) :-
  :list:member([Opcode, Truth], [["and", 0], ["or", 1]]), guard.on_edge(From, To, Both, Truth), inst(Both, _, Opcode), !nested(From, Both),
  :range(0, 2, Half), ssa.input(Both, Half, Condition), amounts_to(Condition, Truth, Name, Claim).

Decl nested(Block, Condition) descr [deferred(), mode("+", "+")].
nested(Block, Condition) :- terminator(Block, Branch), !ssa.input(Branch, 0, Condition).

half(Edge, Half, Way) :- half_tests(Edge, Half, Test) |> do fn:group_by(Edge, Half), let Way = fn:collect_distinct(Test).

halves(Edge, One, Other) :- half(Edge, 0, One), half(Edge, 1, Other).

Decl has_rival(Edge, Way) descr [deferred(), mode("+", "+")].
has_rival([From, _], Way) :- :list:member([Name, _], Way), block(From, Function), repeated(Function, Name).
