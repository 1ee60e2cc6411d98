# Calls that never return, though nothing marks them so. After `if (n > 9) die();`, n is at most 9.

Package guard!

Decl never_returns(Function)
  descr [doc("A row of library.never_returns, or a function whose body cannot get to a return without calling one."),
         example("guard.never_returns(Function), function(Function, _)")]
  bound [/function].
never_returns(Function) :- library.never_returns(Function).
never_returns(Function) :- final_body(Function), !returns_from(Function, _).
never_returns(Function) :- dead_end(Block), block(Block, Function), final_body(Function), exits(Function, [Exit]), cfg.dominates(Block, Exit).

dead_end(Block) :- never_returns(Function), call(Call, Function), inst(Call, Block, "call").

final_body(Function) :- function(Function, _), !linkage.replaceable(Function), !attribute(Function, "function", "naked", _).

returns_from(Function, Block) :- inst(_, Block, "ret"), cfg.reachable(Block), block(Block, Function).
exits(Function, Blocks) :- returns_from(Function, Block) |> do fn:group_by(Function), let Blocks = fn:collect(Block).

Decl comes_before(From, To, Block)
  descr [doc("Every way to a block takes an edge, but not every way to its immediate dominator. So what the edge shows holds in all that the block dominates."),
         example("guard.comes_before(From, To, Block)")]
  bound [/block, /block, /block].
comes_before(From, Block, Block) :- sole_way(From, Block).
comes_before(From, To, Block) :- detour(Block, To), sole_way(From, To).

# The blocks on the one way that is left, where the others are dead ends.
detour(Block, From) :- sole_way(From, Block), !cfg.idom(Block, From).
detour(Block, Dominator) :- detour(Block, Later), cfg.idom(Later, Dominator), !cfg.idom(Block, Dominator).
