# Control flow within each function: which blocks can run, and which must run first.
#
# A block dominates another if every path from the function's entry to the second passes
# through the first. Blocks that no path reaches take no part. The dominator tree is numbered
# depth first, so that a subtree is an interval and a dominance test is two comparisons.
#
# LLVM's dominates differs in one way: it says that every block dominates an unreachable one.

Package cfg [private_by_default()]!

entry(Block) :- entry_block(_, Block).

Decl reachable(Block)
  descr [doc("A block that some path from its function's entry reaches."),
         example("block(Block, _), !cfg.reachable(Block)")]
  bound [/block].
reachable(Block) :- entry(Block).
reachable(Block) :- idom(Block, _).

Decl reaches(From, To)
  descr [doc("A path of one or more edges leads from one block to another. Quadratic unless a goal fixes one of them."),
         example(`entry_block("@main", Entry), cfg.reaches(Entry, Block)`)]
  bound [/block, /block].
reaches(From, To) :- block_edge(From, To).
reaches(From, To) :- reaches(From, Middle), block_edge(Middle, To).

Decl idom(Block, Dominator)
  descr [doc("The immediate dominator of a block. The entry and unreachable blocks have none."),
         example("cfg.idom(Block, Dominator)"),
         graph("dominators", "entry", "block_edge")]
  bound [/block, /block].

child(Dominator, Block) :- idom(Block, Dominator).

Decl subtree(Block, First, Last, Postorder)
  descr [doc("The dominator tree, numbered depth first: a block has the number First, and dominates those from First to Last."),
         example("cfg.subtree(Block, First, Last, _)"),
         graph("depth_first", "entry", "child")]
  bound [/block, /number, /number, /number].

Decl tree(Block, Entry, First, Last, Postorder)
  descr [doc("As cfg.subtree, but each function's numbers start from 0 at its Entry. So a question about one function reads no other."),
         example("cfg.tree(Block, Entry, First, Last, _)"),
         graph("forest", "entry", "child")]
  bound [/block, /block, /number, /number, /number].

Decl dominates(Dominator, Block)
  descr [doc("Every path from the entry to a reachable Block passes through Dominator. A block dominates itself. The test takes constant time."),
         example("block_edge(Latch, Header), cfg.dominates(Header, Latch)"),
         deferred()]
  bound [/block, /block].
dominates(Dominator, Block) :- tree(Dominator, Entry, First, Last, _), tree(Block, Entry, Number, _, _), First <= Number, Number <= Last.

Decl strictly_dominates(Dominator, Block)
  descr [doc("Dominator dominates Block and is another block."),
         example("block_edge(From, To), cfg.strictly_dominates(From, To)"),
         deferred()]
  bound [/block, /block].
strictly_dominates(Dominator, Block) :- dominates(Dominator, Block), Dominator != Block.

Decl frontier(Block, Join)
  descr [doc("The dominance frontier: Block dominates a predecessor of Join, but not strictly Join itself."),
         example("cfg.frontier(Block, Join)")]
  bound [/block, /block].
frontier(Block, Join) :- block_edge(Block, Join), reachable(Block), !idom(Join, Block).
frontier(Block, Join) :- frontier(Child, Join), idom(Child, Block), !idom(Join, Block).

Decl inst_dominates(Earlier, Later)
  descr [doc("Every path to a reachable instruction or debug record first passes another. Nothing dominates itself. The test takes constant time."),
         example(`inst(Store, _, "store"), operand(Store, 1, Address), inst(Load, _, "load"), operand(Load, 0, Address), cfg.inst_dominates(Store, Load)`),
         deferred()]
  bound [fn:Union(/inst, /record), fn:Union(/inst, /record)].
inst_dominates(Earlier, Later) :-
  block_item(Earlier, Block, Before), block_item(Later, Block, After), Before < After, reachable(Block).
inst_dominates(Earlier, Later) :-
  block_item(Earlier, Dominator, _), block_item(Later, Block, _), strictly_dominates(Dominator, Block).

# The result of an invoke exists only beyond its normal edge. That edge dominates what its
# target does, unless another edge enters the target from a block that the target does not dominate.

bypassed(Invoke) :-
  inst(Invoke, Block, "invoke"), successor(Invoke, 0, Normal), block_edge(Other, Normal),
  Other != Block, reachable(Other), !dominates(Normal, Other).

Decl available(Inst, At)
  descr [doc("The result of an instruction may be used just before another instruction or debug record. This is inst_dominates, except that an invoke has no result where it unwinds."),
         example(`inst(Inst, _, "alloca"), inst(At, _, "ret"), cfg.available(Inst, At)`),
         deferred()]
  bound [/inst, fn:Union(/inst, /record)].
available(Inst, At) :- inst(Inst, _, Opcode), Opcode != "invoke", inst_dominates(Inst, At).
available(Inst, At) :-
  inst(Inst, _, "invoke"), !bypassed(Inst), successor(Inst, 0, Normal),
  block_item(At, Block, _), dominates(Normal, Block), inst_dominates(Inst, At).
