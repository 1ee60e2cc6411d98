# Natural loops.
#
# A back edge leads from a latch to a header that dominates it. The header's loop is the header
# and every block that reaches one of its latches without passing it. A loop is named by its
# header; two loops are disjoint, or one holds the other. A cycle with several entries is no
# natural loop, and shows only in in_cycle.

Package cfg!

Decl back_edge(Latch, Header)
  descr [doc("An edge to a block that dominates its source."),
         example("cfg.back_edge(Latch, Header)")]
  bound [/block, /block].
back_edge(Latch, Header) :- block_edge(Latch, Header), dominates(Header, Latch).

Decl loop(Header)
  descr [doc("A natural loop, named by its header."),
         example("cfg.loop(Header), block(Header, Function)")]
  bound [/block].
loop(Header) :- back_edge(_, Header).

# Each header walks backwards from its latches, and claims the blocks that it meets. Of the
# claims on a block, the innermost loop's has the greatest number in the dominator tree. Only
# that one walks on; the others jump to the winner's header, so that no loop is walked twice.

claim(Latch, Header) :- back_edge(Latch, Header), Latch != Header.
claim(Previous, Header) :-
  best_claim(Block, Number), subtree(Header, Number, _, _),
  block_edge(Previous, Block), Previous != Header, reachable(Previous), !back_edge(Previous, Block).
claim(Winner, Header) :-
  claim(Block, Header), subtree(Header, Number, _, _),
  best_claim(Block, Best), Number < Best, subtree(Winner, Best, _, _).

Decl best_claim(Block, Number) descr [fundep([Block], [Number]), merge([Number], "max")] bound [/block, /number].
best_claim(Block, Number) :- claim(Block, Header), subtree(Header, Number, _, _).

Decl innermost_loop(Block, Header)
  descr [doc("The smallest loop that holds a block. For a header, that is its own."),
         example(`call(Inst, _), inst(Inst, Block, _), cfg.innermost_loop(Block, Header)`)]
  bound [/block, /block].
innermost_loop(Header, Header) :- loop(Header).
innermost_loop(Block, Header) :- best_claim(Block, Number), !loop(Block), subtree(Header, Number, _, _).

Decl loop_parent(Header, Parent)
  descr [doc("The smallest other loop that holds a loop."),
         example("cfg.loop(Outermost), !cfg.loop_parent(Outermost, _)")]
  bound [/block, /block].
loop_parent(Header, Parent) :- loop(Header), best_claim(Header, Number), subtree(Parent, Number, _, _).

Decl in_loop(Block, Header)
  descr [doc("A loop holds a block, directly or in a nested loop."),
         example("cfg.in_loop(Block, Header)")]
  bound [/block, /block].
in_loop(Block, Header) :- innermost_loop(Block, Header).
in_loop(Block, Parent) :- in_loop(Block, Header), loop_parent(Header, Parent).

nesting(Header, 1) :- loop(Header), !loop_parent(Header, _).
nesting(Header, fn:plus(Depth, 1)) :- loop_parent(Header, Parent), nesting(Parent, Depth).

Decl loop_depth(Block, Depth)
  descr [doc("How many loops hold a block, from 1. A block outside all loops has no row."),
         example("cfg.loop_depth(Block, Depth), Depth >= 2")]
  bound [/block, /number].
loop_depth(Block, Depth) :- innermost_loop(Block, Header), nesting(Header, Depth).

Decl loop_exit(Header, From, To)
  descr [doc("An edge that leaves a loop."),
         example("cfg.loop_exit(Header, From, To)")]
  bound [/block, /block, /block].
loop_exit(Header, From, To) :- in_loop(From, Header), block_edge(From, To), !in_loop(To, Header).

Decl sole_latch(Loop, Latch)
  descr [doc("A loop with one back edge, and the block that it comes from."),
         example("cfg.sole_latch(Header, Latch)")]
  bound [/block, /block].
sole_latch(Header, Latch) :- latches(Header, [Latch]).

latches(Header, Latches) :- back_edge(Latch, Header) |> do fn:group_by(Header), let Latches = fn:collect(Latch).

Decl on_every_lap(Block, Header)
  descr [doc("Every way round a loop passes through a block. It is a test, never stored."),
         example("cfg.innermost_loop(Block, Header), cfg.on_every_lap(Block, Header)"),
         deferred(), mode("+", "+")]
  bound [/block, /block].
on_every_lap(Block, Header) :- loop(Header), dominates(Header, Block), !goes_round(Header, Block).

Decl goes_round(Header, Block) descr [deferred(), mode("+", "+")].
goes_round(Header, Block) :- back_edge(Latch, Header), !dominates(Block, Latch).

# The first block, in the text, of a block's strong component.
Decl component(Block, First) descr [graph("components", "block_edge")] bound [/block, /block].

Decl in_cycle(Block)
  descr [doc("A block that can reach itself, in a natural loop or not."),
         example("cfg.in_cycle(Block), !cfg.innermost_loop(Block, _)")]
  bound [/block].
in_cycle(Block) :- block_edge(Block, Next), component(Block, First), component(Next, First).
