# The nearest definition that dominates a place, without a row for each definition and block.
#
# Number the code along the dominator tree, and what a definition dominates is an interval. Such
# intervals nest. If Depth of them are open at a position, the last to start at that depth is the innermost.
#
# These are templates. Each Subject within a Group has intervals of its own, no two with one Start.
#
# This finds the nearest block that dominates another and holds a call:
#
#     dominated(Function, /call, First, fn:plus(Last, 1)) :-
#       call(Call, _), inst(Call, Block, _), block(Block, Function), cfg.subtree(Block, First, Last, _).
#     Decl innermost(Function, Subject, Number, First) descr [instance("nesting.innermost", {/interval: "dominated"})].
#     after_call(Block, Nearest) :-
#       block(Block, Function), cfg.subtree(Block, Number, _, _), innermost(Function, /call, Number, First), cfg.subtree(Nearest, First, _, _).

Package nesting [private_by_default()]!

Decl interval(Group, Subject, Start, Until) descr [parameter()].

Decl innermost(Group, Subject, Position, Start)
  descr [doc("The start of the innermost interval that holds a position, in logarithmic time. Intervals must nest, and end before Until. dbg.holds is built on an instance."),
         example(`inst(At, _, "ret"), dbg.holds(At, Variable, _, _, Record)`),
         deferred(), mode("+", "+", "+", "-")].
innermost(Group, Subject, Position, Start) :- open_at(Group, Subject, Position, Depth), last_at_depth(Group, Subject, Depth, Position, Start).

Decl enclosing(Group, Subject, Inner, Outer)
  descr [doc("The start of an interval, and that of the next one around it. dbg.dominating is built on an instance."),
         example(`inst(At, _, "ret"), dbg.dominating(At, Variable, _, _, Record)`),
         deferred()].
enclosing(Group, Subject, Inner, Outer) :- depth(Group, Subject, Inner, Depth), last_at_depth(Group, Subject, fn:minus(Depth, 1), Inner, Outer).

Decl cuts(Group, Subject, Positions)
  descr [doc("The sorted positions at which the innermost interval changes. dbg.range is built on an instance."),
         example(`dbg.range("@main", Record, From, To)`)].
cuts(Group, Subject, fn:set:union(Starts, Ends)) :- limits(Group, Subject, Starts, Ends).

limits(Group, Subject, Starts, Ends) :-
  interval(Group, Subject, Start, Until) |> do fn:group_by(Group, Subject), let Starts = fn:collect(Start), let Ends = fn:collect(Until).

Decl open_at(Group, Subject, Position, Depth) descr [deferred(), mode("+", "+", "+", "-")].
open_at(Group, Subject, Position, Depth) :-
  limits(Group, Subject, Starts, Ends), Next = fn:plus(Position, 1), Depth = fn:minus(fn:list:rank(Starts, Next), fn:list:rank(Ends, Next)).

depth(Group, Subject, Start, Depth) :- interval(Group, Subject, Start, _), open_at(Group, Subject, Start, Depth).

level(Group, Subject, Depth, Starts) :- depth(Group, Subject, Start, Depth) |> do fn:group_by(Group, Subject, Depth), let Starts = fn:collect(Start).

Decl last_at_depth(Group, Subject, Depth, Position, Start) descr [deferred(), mode("+", "+", "+", "+", "-")].
last_at_depth(Group, Subject, Depth, Position, Start) :- level(Group, Subject, Depth, Starts), sorted.last_up_to(Starts, Position, Start).
