# The conditions that hold at a place, because of the branches that lead there.
#
# A condition holds in the blocks that its edge dominates. Only the first of them has a row, and
# the rest is a dominance test. Conditions are taken apart through not, and, or, the integers that
# stand for a boolean, and phis. Values are seen through unoptimised locals, as in pack ssa.
#
# So are switch, __builtin_expect and the tag of Rust's Option. A test of a char against a number holds for
# each extension of it too, if a signed char can hold the number. on_edge and compares_on_edge serve
# analyses that follow paths.

Package guard [private_by_default()]!

Decl holds(Block, Condition, Truth)
  descr [doc("Whenever a block runs, a value of type i1 is 1 or is 0."),
         example(`inst(Condition, _, "icmp"), guard.holds(Block, Condition, 1)`),
         deferred(), mode("-", "+", "-")]
  bound [/block, /value, /number].
holds(Block, Condition, Truth) :- ssa.value(Condition, Origin), holds_from(First, Origin, Truth), cfg.dominates(First, Block).

Decl compares(Block, Left, Predicate, Right)
  descr [doc("Whenever a block runs, two values satisfy a predicate of icmp. A comparison counts both ways round, negated where it failed, and so do the cases of a switch. Right is an origin, as ssa.value gives it, or a number that may have another width than Left."),
         example(`inst(Divide, Block, "sdiv"), operand(Divide, 1, Divisor), guard.compares(Block, Divisor, "ne", Right)`),
         deferred(), mode("-", "+", "-", "-")]
  bound [/block, /value, /string, /value].
compares(Block, Left, Predicate, Right) :- ssa.value(Left, Origin), compares_from(First, Origin, Predicate, Right), cfg.dominates(First, Block).
compares(Block, Left, Predicate, Null) :-
  ssa.value(Left, Cast), retyped(Cast, Origin), compares_from(First, Origin, Predicate, Null), constant(Null, "null"), cfg.dominates(First, Block).
compares(Block, Left, Predicate, Bound) :-
  ssa.value(Left, Wide), extends(Wide, Opcode, Narrow), compares_from(First, Narrow, Predicate, Bound),
  survives(Opcode, Narrow, Predicate, Bound, Predicate), cfg.dominates(First, Block).

# Where a condition starts to hold

Decl holds_from(Block, Condition, Truth)
  descr [doc("A condition holds in a block and in all that it dominates. These are the stored rows behind guard.holds."),
         example("guard.holds_from(Block, Condition, Truth)")]
  bound [/block, /value, /number].
holds_from(Block, Condition, Truth) :- comes_before(From, To, Block), on_edge(From, To, Condition, Truth).

Decl compares_from(Block, Left, Predicate, Right)
  descr [doc("A comparison holds in a block and in all that it dominates. These are the stored rows behind guard.compares."),
         example("guard.compares_from(Block, Left, Predicate, Right)")]
  bound [/block, /value, /string, /value].
compares_from(Block, Left, Predicate, Right) :- comes_before(From, To, Block), compares_on_edge(From, To, Left, Predicate, Right).

way_in(From, Block) :- block_edge(From, Block), cfg.reachable(From), !cfg.dominates(Block, From), !dead_end(From).

ways_in(Block, Count) :- way_in(_, Block) |> do fn:group_by(Block), let Count = fn:count().

Decl sole_way(From, Block)
  descr [doc("The one edge by which a block is entered, apart from those that come back round a loop or follow a call that never returns. What it shows holds in all that the block dominates."),
         example("guard.sole_way(From, Block)")]
  bound [/block, /block].
sole_way(From, Block) :- ways_in(Block, 1), way_in(From, Block).

# Edges

Decl on_edge(From, To, Condition, Truth)
  descr [doc("What taking an edge shows of a value of type i1."),
         example("guard.on_edge(From, To, Condition, Truth)")]
  bound [/block, /block, /value, /number].
on_edge(From, To, Condition, Truth) :- selects(From, To, Condition, Truth), boolean(Condition).
on_edge(From, To, Condition, Truth) :-
  inst(Switch, From, "switch"), ssa.input(Switch, 0, Value), encodes(Value, Condition, Other, Number), opposite(Other, Truth),
  block_edge(From, To), !constant.branches_to(Switch, Number, To).
on_edge(From, To, Part, PartTruth) :- on_edge(From, To, Condition, Truth), implies(Condition, Truth, Part, PartTruth).

Decl compares_on_edge(From, To, Left, Predicate, Right)
  descr [doc("What taking an edge shows of two integers or pointers, both ways round. Left is no constant."),
         example("guard.compares_on_edge(From, To, Left, Predicate, Right)"),
         words([Predicate], "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")]
  bound [/block, /block, /value, /string, /value].
compares_on_edge(From, To, Left, Predicate, Right) :- tested(From, To, Left, Predicate, Right), !constant(Left, _).
compares_on_edge(From, To, Right, Mirrored, Left) :- tested(From, To, Left, Predicate, Right), predicate(Predicate, _, Mirrored), !constant(Right, _).
compares_on_edge(From, To, Narrow, Kept, Bound) :-
  compares_on_edge(From, To, Wide, Predicate, Bound), extends(Wide, Opcode, Narrow), survives(Opcode, Narrow, Predicate, Bound, Kept).

tested(From, To, Left, Predicate, Right) :- on_edge(From, To, Compare, 1), comparison(Compare, Left, Predicate, Right).
tested(From, To, Left, Negated, Right) :-
  on_edge(From, To, Compare, 0), comparison(Compare, Left, Predicate, Right), predicate(Predicate, Negated, _).
tested(From, To, Value, "eq", Case) :- switch_case(Switch, Case, To), labels(Switch, To, 1), inst(Switch, From, _), ssa.input(Switch, 0, Value).
tested(From, Default, Value, "ne", Case) :-
  switch_case(Switch, Case, Other), successor(Switch, 0, Default), Other != Default, inst(Switch, From, _), ssa.input(Switch, 0, Value).
tested(From, To, Origin, Predicate, Null) :- tested(From, To, Cast, Predicate, Null), retyped(Cast, Origin), constant(Null, "null").

# With typed pointers, a pointer is null exactly if its bitcast is.
retyped(Cast, Origin) :- inst(Cast, _, "bitcast"), ssa.input(Cast, 0, Origin).

# C extends a char or a short anew for each use. A comparison with a number that the narrow type
# can hold says the same of both, except that a zero-extended value has no sign.

extends(Wide, Opcode, Narrow) :-
  :list:member(Opcode, ["zext", "sext"]), inst(Wide, _, Opcode), ssa.input(Wide, 0, Narrow), !boolean(Narrow), !constant(Narrow, _).

Decl survives(Opcode, Narrow, Predicate, Bound, Kept) descr [deferred(), mode("+", "+", "+", "+", "-")].
survives("sext", Narrow, Predicate, Bound, Predicate) :- can_hold(Narrow, Bound, _).
survives("zext", Narrow, Predicate, Bound, fn:string:replace(Predicate, "s", "u", 1)) :- can_hold(Narrow, Bound, Number), Number >= 0.

Decl can_hold(Value, Bound, Number) descr [deferred(), mode("+", "+", "-")].
can_hold(Value, Bound, Number) :- int_value(Bound, Number), value_type(Value, Type), type_bits(Type, Bits), fn:bit:signed(Number, fn:least(Bits, 64)) = Number.

selects(From, To, Condition, Number) :- constant.case(Branch, Number, To), labels(Branch, To, 1), inst(Branch, From, _), ssa.input(Branch, 0, Condition).

labels(Branch, Target, Count) :- successor(Branch, _, Target) |> do fn:group_by(Branch, Target), let Count = fn:count().

Decl comparison(Compare, Left, Predicate, Right)
  descr [doc("An icmp, with the origins of its operands."),
         example(`inst(Compare, _, "icmp"), guard.comparison(Compare, Left, Predicate, Right)`),
         deferred(), mode("+", "-", "-", "-")]
  bound [/value, /value, /string, /value].
comparison(Compare, Left, Predicate, Right) :-
  inst(Compare, _, "icmp"), property(Compare, "predicate", Predicate), ssa.input(Compare, 0, Left), ssa.input(Compare, 1, Right).

Decl predicate(Predicate, Negated, Mirrored)
  descr [doc("A predicate of icmp, the one that holds where it fails, and the one that holds with the operands swapped."),
         example(`guard.predicate("slt", Negated, Mirrored)`)]
  bound [/string, /string, /string].
predicate("eq", "ne", "eq").
predicate("ne", "eq", "ne").
predicate("slt", "sge", "sgt").
predicate("sle", "sgt", "sge").
predicate("sgt", "sle", "slt").
predicate("sge", "slt", "sle").
predicate("ult", "uge", "ugt").
predicate("ule", "ugt", "uge").
predicate("ugt", "ule", "ult").
predicate("uge", "ult", "ule").
