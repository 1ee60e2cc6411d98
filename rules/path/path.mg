# Paths for findings: a shortest way through a graph, and the branches between its steps.
#
# The first two are templates. Their rows are meant for finding.step.

Package path [private_by_default()]!

# A shortest way

Decl origin(Key, Node) descr [parameter()].
Decl edge(Key, From, To) descr [parameter()].
Decl goal(Key, Goal, Node) descr [parameter()].

Decl shortest(Key, Goal, Index, Node)
  descr [doc("The nodes of a shortest way from an origin to the nearest node of a goal, numbered from 0. Each Key has a graph of its own, given by origin(Key, Node), edge(Key, From, To) and goal(Key, Goal, Node)."),
         example("finding.step(Rule, Entity, Order, Place, Message)")].
shortest(Key, Goal, Index, Node) :- nearest(Key, Goal, fn:pair(Index, Node)).
shortest(Key, Goal, fn:minus(Index, 1), From) :- shortest(Key, Goal, Index, Node), previous(Key, Node, From).

Decl distance(Key, Node, Edges) descr [fundep([Key, Node], [Edges]), merge([Edges], "min")].
distance(Key, Node, 0) :- origin(Key, Node).
distance(Key, To, fn:plus(Edges, 1)) :- distance(Key, From, Edges), edge(Key, From, To).

nearest(Key, Goal, End) :-
  goal(Key, Goal, Node), distance(Key, Node, Edges), Any = fn:pair(Edges, Node) |> do fn:group_by(Key, Goal), let End = fn:min(Any).

on_way(Key, Node, Edges) :- nearest(Key, _, fn:pair(Edges, Node)).
on_way(Key, From, Edges) :- before(Key, _, From, Edges).

before(Key, Node, From, Fewer) :- on_way(Key, Node, Edges), edge(Key, From, Node), Fewer = fn:minus(Edges, 1), distance(Key, From, Fewer).

previous(Key, Node, From) :- before(Key, Node, Any, _) |> do fn:group_by(Key, Node), let From = fn:min(Any).

# Branches

Decl visit(Key, Order, Place, Message) descr [parameter()].

Decl with_branches(Key, Order, Place, Message)
  descr [doc("The rows of visit(Key, Order, Place, Message), and before each the branches of its function that must be taken to get there, but not to get to an earlier one."),
         example("finding.step(Rule, Entity, Order, Place, Message)")].
with_branches(Key, [Order, 1, 0], Place, Message) :- visit(Key, Order, Place, Message).
with_branches(Key, [Order, 0, Depth], Branch, Message) :-
  first_behind(Key, Block, Order), entered_by(Block, From), branch(From, Block, Branch, Message), !within_line(Branch, Block), cfg.subtree(Block, Depth, _, _).

# The parts of a condition with && or || are not worth a step each.
Decl within_line(Branch, Block) descr [deferred(), mode("+", "+")].
within_line(Branch, Block) :-
  source_position(Branch, _, Line, _), first_line(Block, fn:pair(_, Line)), terminator(Block, Next), source_position(Next, _, Line, _), successor(Next, 1, _).

behind(Key, Order, Block) :- visit(Key, Order, Inst, _), inst(Inst, Block, _).
behind(Key, Order, Dominator) :- behind(Key, Order, Block), cfg.idom(Block, Dominator).

first_behind(Key, Block, First) :- behind(Key, Order, Block) |> do fn:group_by(Key, Block), let First = fn:min(Order).

Decl entered_by(Block, From) descr [deferred(), mode("+", "-")].
entered_by(Block, From) :- cfg.idom(Block, From), block_edge(From, Block), !side_entry(Block, From).

Decl side_entry(Block, From) descr [deferred(), mode("+", "+")].
side_entry(Block, From) :- block_edge(Other, Block), Other != From, cfg.reachable(Other), !cfg.dominates(Block, Other).

Decl branch(From, To, Branch, Message)
  descr [doc("The instruction that chooses an edge between two blocks, and the words for it in a path. An edge that is no choice has no row, nor has the normal edge of an invoke."),
         example("block_edge(From, To), path.branch(From, To, Branch, Message)"),
         deferred(), mode("+", "+", "-", "-")]
  bound [/block, /block, /inst, /string].
branch(From, To, Branch, fn:string:concat("the branch to ", Where, " is taken")) :-
  terminator(From, Branch), !inst(Branch, _, "invoke"), block_edge(From, To), block_edge(From, Other), Other != To, where(To, Where).
branch(From, To, Invoke, "the call throws") :- terminator(From, Invoke), inst(Invoke, _, "invoke"), successor(Invoke, 1, To).

# The branch says where it leads, not whether its condition holds: compilers negate conditions freely.
Decl where(Block, Where) descr [deferred(), mode("+", "-")].
where(Block, fn:string:concat("line ", Line)) :- first_line(Block, fn:pair(_, Line)).
where(Block, fn:string:concat("%", Name)) :- !first_line(Block, _), entity_name(Block, Name).

Decl first_line(Block, First) descr [demand([Block])].
first_line(Block, First) :-
  inst(Inst, Block, _), source_position(Inst, _, Line, _), Line > 0, Any = fn:pair(Inst, Line)
  |> do fn:group_by(Block), let First = fn:min(Any).
