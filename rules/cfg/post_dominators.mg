# Post-dominators: dominators of the reversed graph, rooted at the function's exits.
#
# As in LLVM, every block takes part, reachable or not, and an infinite loop is given one block
# that counts as an exit.
#
# It is the block that LLVM picks, except in some functions where code that cannot reach an exit has several
# ways into such loops, or stands after them. Either choice is arbitrary.

Package cfg!

Decl exit(Block)
  descr [doc("A block without successors, such as one that returns, resumes or ends in unreachable."),
         example("cfg.exit(Block), terminator(Block, Inst), inst(Inst, _, Opcode)")]
  bound [/block].
exit(Block) :- block(Block, _), !block_edge(Block, _).

escapes(First) :- block_edge(From, To), component(From, First), !component(To, First).

Decl infinite_loop(Block, First)
  descr [doc("A block of a cycle that no edge leaves, and the first of that cycle's blocks in the text."),
         example("cfg.infinite_loop(Block, First)")]
  bound [/block, /block].
infinite_loop(Block, First) :- in_cycle(Block), component(Block, First), !escapes(First).

# LLVM's exit for an infinite loop is the last block of a depth-first walk, from the first block
# in the text that has no way out. That walk enters the loop from an earlier block if it can, and
# otherwise starts at the loop's first. Where several such edges compete, the choice here may
# differ from LLVM's; either is arbitrary.

leads_out(Block) :- exit(Block).
leads_out(Block) :- block_edge(Block, Next), leads_out(Next).

entered_at(First, Entry) :-
  infinite_loop(Block, First), block_edge(Earlier, Block), :precedes(Earlier, First), !leads_out(Earlier)
  |> do fn:group_by(First), let Entry = fn:min(Block).

# The walk prefers successors that are late in the text, so it goes over keys that sort that way.
key(Block, fn:pair(Rank, Block)) :- rank(Block, Rank).

rank(Block, fn:minus(0, Line)) :- infinite_loop(Block, _), ir_line(Block, Line).

walk_start(Key) :- infinite_loop(Entry, First), entered_at(First, Entry), key(Entry, Key).
walk_start(Key) :- infinite_loop(_, First), !entered_at(First, _), key(First, Key).

walk_edge(From, To) :- key(Block, From), block_edge(Block, Next), key(Next, To).

Decl walk(Key, Start, Number, Last, Postorder) descr [graph("forest", "walk_start", "walk_edge")].

end(Block) :- exit(Block).
end(Block) :- walk(Key, Start, Last, _, _), walk(Start, Start, _, Last, _), key(Block, Key).

reversed(To, From) :- block_edge(From, To).

Decl ipdom(Block, PostDominator)
  descr [doc("The immediate post-dominator of a block. A block has none if it is an exit, or if no one block lies on all its ways out."),
         example("cfg.ipdom(Block, PostDominator)"),
         graph("dominators", "end", "reversed")]
  bound [/block, /block].

post_root(Block) :- block(Block, _), !ipdom(Block, _).

post_child(PostDominator, Block) :- ipdom(Block, PostDominator).

Decl post_tree(Block, Root, First, Last, Postorder) descr [graph("forest", "post_root", "post_child")] bound [/block, /block, /number, /number, /number].

Decl post_dominates(PostDominator, Block)
  descr [doc("Every path from Block to an exit passes through PostDominator. A block post-dominates itself. The test takes constant time."),
         example("entry_block(_, Entry), cfg.post_dominates(AlwaysRuns, Entry)"),
         deferred()]
  bound [/block, /block].
post_dominates(PostDominator, Block) :-
  post_tree(PostDominator, Root, First, Last, _), post_tree(Block, Root, Number, _, _), First <= Number, Number <= Last.

Decl controls(Branch, Block)
  descr [doc("Control dependence: Block post-dominates a successor of Branch, but not strictly Branch itself."),
         example("cfg.controls(Branch, Block)")]
  bound [/block, /block].
controls(Branch, Block) :- block_edge(Branch, Block), !ipdom(Branch, Block).
controls(Branch, Block) :- controls(Branch, Child), ipdom(Child, Block), !ipdom(Branch, Block).
