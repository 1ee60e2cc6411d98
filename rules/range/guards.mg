# What tests show of their operands.
#
# A place is an edge [From, To], or an arm [Select, Truth]. A value that is tested there gets the
# node [Value, Place, 0], which keeps only the numbers that pass. Several tests make a chain, in which
# the node of each rank narrows that of the next. A use reads the node of the nearest test that dominates it.

Package range!

compared(Value, [From, To], Predicate, Other) :- guard.compares_on_edge(From, To, Value, Predicate, Other), bits(Value, _).
compared(Value, [From, To], "sge", Case) :- shared_cases(Value, From, To, fn:pair(_, Case), _).
compared(Value, [From, To], "sle", Case) :- shared_cases(Value, From, To, _, fn:pair(_, Case)).
compared(Left, Arm, Predicate, Right) :- chosen_if(Arm, Left, Predicate, Right), !constant(Left, _).
compared(Right, Arm, Mirrored, Left) :- chosen_if(Arm, Left, Predicate, Right), !constant(Right, _), guard.predicate(Predicate, _, Mirrored).

shared_cases(Value, From, To, Least, Most) :-
  switch_case(Switch, Case, To), !successor(Switch, 0, To), inst(Switch, From, _), ssa.input(Switch, 0, Value), bits(Value, Bits), Bits > 1,
  !constant(Value, _), !guard.compares_on_edge(From, To, Value, "eq", _), int_value(Case, Number), Any = fn:pair(Number, Case)
  |> do fn:group_by(Value, From, To), let Least = fn:min(Any), let Most = fn:max(Any).

chosen_if([Select, Truth], Left, fn:if(fn:eq(Truth, 1), Predicate, Negated), Right) :-
  arm(Select, Truth, _), ssa.input(Select, 0, Compare), inst(Compare, _, "icmp"), property(Compare, "predicate", Predicate),
  guard.predicate(Predicate, Negated, _), ssa.input(Compare, 0, Left), ssa.input(Compare, 1, Right), bits(Left, _).

# A test of an extension of x, or of x plus a constant, is one of x too. Two such steps are undone.

Decl made_from(Value, Source) descr [deferred(), mode("+", "-")].
made_from(Value, Source) :- extends(Value, Source).
made_from(Value, Source) :- shifts(Value, Source, _).

extends(Wide, Narrow) :- :list:member(Opcode, ["zext", "sext"]), inst(Wide, _, Opcode), ssa.input(Wide, 0, Narrow), varies(Narrow, Bits), Bits > 1.

shifts(Sum, Source, Number) :-
  inst(Sum, _, "add"), :list:member(Index, [0, 1]), ssa.input(Sum, Index, Source), varies(Source, _),
  ssa.input(Sum, fn:minus(1, Index), Other), constant.integer(Other, Number).
shifts(Difference, Source, fn:wrap:minus(0, Number)) :-
  inst(Difference, _, "sub"), ssa.input(Difference, 0, Source), varies(Source, _), ssa.input(Difference, 1, Other), constant.integer(Other, Number).

undone(Value, Place, Source) :- compared(Value, Place, _, _), made_from(Value, Source).
undone(Middle, Place, Source) :- compared(Value, Place, _, _), made_from(Value, Middle), made_from(Middle, Source).

conversion([/undone, Wide, Place], "trunc", From, To, [Wide, Place, 0]) :-
  undone(Wide, Place, Narrow), extends(Wide, Narrow), bits(Wide, From), bits(Narrow, To).
operation([/undone, Sum, Place], "sub", Bits, [Sum, Place, 0], [/number, Signed]) :-
  undone(Sum, Place, Source), shifts(Sum, Source, Number), bits(Sum, Bits), Signed = fn:bit:signed(Number, Bits).
given([/number, Number], Half, Number, Number) :- operation(_, _, _, _, [/number, Number]), half(Number, Half).

# A test of x is also one of a sum that was made of it just before, as in `while (x--)`.

redone(Sum, Place, Value) :-
  compared(Value, Place, _, _), shifts(Sum, Value, _), before(Place, Block), inst(Sum, Block, _), !compared(Sum, Place, _, _), !undone(_, Place, Sum).
operation([/redone, Sum, Place], "add", Bits, [Value, Place, 0], [/number, Signed]) :-
  redone(Sum, Place, Value), shifts(Sum, Value, Number), bits(Sum, Bits), Signed = fn:bit:signed(Number, Bits).

# The chain of a value's tests

tested(Value, Place) :- compared(Value, Place, _, _).
tested(Value, Place) :- undone(_, Place, Value).
tested(Sum, Place) :- redone(Sum, Place, _).

test(Value, Place, Predicate, Node) :- compared(Value, Place, Predicate, Other), before(Place, Block), version(Block, Other, Node).
test(Value, Place, "eq", [/undone, Result, Place]) :- undone(Result, Place, Value).
test(Sum, Place, "eq", [/redone, Sum, Place]) :- redone(Sum, Place, _).

# "ne" can only trim an end, so it comes after the others, and with the least number first.
chain(Value, Place, Tests) :-
  test(Value, Place, Predicate, Node),
  Test = [fn:if(fn:eq(Predicate, "ne"), /late, /soon), fn:if(fn:int_value(Node, Number), fn:bit:not(Number), 0), Predicate, Node]
  |> do fn:group_by(Value, Place), let Tests = fn:collect(Test).

operation([Value, Place, Rank], Predicate, Bits, Source, Node) :-
  chain(Value, Place, Tests), :list:at(Tests, Rank, [_, _, Predicate, Node]), bits(Value, Bits), before(Place, Block), version(Block, Value, Untested),
  Next = fn:plus(Rank, 1), Source = fn:if(fn:lt(Next, fn:list:len(Tests)), [Value, Place, Next], Untested).

Decl before(Place, Block) descr [deferred(), mode("+", "-")].
before([From, _], From) :- block(From, _).
before([Select, _], Block) :- inst(Select, Block, _).

# Which node a use reads

Decl version(Block, Value, Node) descr [deferred(), mode("+", "+", "-")].
version(Block, Value, fn:if(fn:nearest_test(Block, Origin, Place), [Origin, Place, 0], Origin)) :-
  Origin = fn:if(fn:ssa.copy(Value, Copied), Copied, Value).

Decl version_on(Place, Origin, Node) descr [deferred(), mode("+", "+", "-")].
version_on(Place, Origin, [Origin, Place, 0]) :- tested(Origin, Place).
version_on(Place, Origin, Node) :- !tested(Origin, Place), before(Place, Block), version(Block, Origin, Node).

Decl nearest_test(Block, Value, Place) descr [deferred(), mode("+", "+", "-")].
nearest_test(Block, Value, Place) :- cfg.subtree(Block, Number, _, _), innermost(Value, /tested, Number, First), enters(Value, First, _, Place).

enters(Value, First, Last, [From, Block]) :- tested(Value, [From, Block]), guard.sole_way(From, Block), cfg.subtree(Block, First, Last, _).
enters(Value, First, Last, [Block]) :- tested_on_all_ways(Value, Block), cfg.subtree(Block, First, Last, _).

# After `n == 3 || n == 4`, each way into the block has a test of its own. The place [Block] merges them.
tested_on_all_ways(Value, Block) :- tested_ways(Value, Block, Count), Count > 1, ways(Block, Count).
input([Value, [Block], 0], [Value, [From, Block], 0]) :- tested_on_all_ways(Value, Block), way(From, Block).

way(From, Block) :- block_edge(From, Block), cfg.reachable(From), !cfg.back_edge(From, Block).
ways(Block, Count) :- way(_, Block) |> do fn:group_by(Block), let Count = fn:count().
tested_ways(Value, Block, Count) :-
  tested(Value, [From, Block]), way(From, Block), !retreats(From, Block) |> do fn:group_by(Value, Block), let Count = fn:count().

guarded(Value, /tested, First, fn:plus(Last, 1)) :- enters(Value, First, Last, _).
Decl innermost(Value, Subject, Number, First) descr [instance("nesting.innermost", {/interval: "guarded"})].
