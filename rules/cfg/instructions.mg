# Control flow between instructions.

Package cfg!

Decl first_inst(Block, Inst)
  descr [doc("The instruction that a block starts with, which may be a phi."),
         example(`entry_block("@main", Entry), cfg.first_inst(Entry, Inst)`)]
  bound [/block, /inst].
first_inst(Block, Inst) :- inst_index(Inst, 0), inst(Inst, Block, _).

Decl next(Inst, Next)
  descr [doc("An instruction that may run right after another, in its block or at the start of a successor."),
         example("call(Call, _), cfg.next(Call, Next)")]
  bound [/inst, /inst].
next(Inst, Next) :- next_inst(Inst, Next).
next(Inst, Next) :- terminator(Block, Inst), block_edge(Block, Successor), first_inst(Successor, Next).

Decl function_of(Inst, Function)
  descr [doc("The function that holds an instruction."),
         example(`inst(Inst, _, "ret"), cfg.function_of(Inst, Function)`),
         deferred()]
  bound [/inst, /function].
function_of(Inst, Function) :- inst(Inst, Block, _), block(Block, Function).

Decl earlier_in_block(Earlier, Later)
  descr [doc("Two instructions of one block, in their order."),
         example(`inst(Store, _, "store"), inst(Load, _, "load"), cfg.earlier_in_block(Store, Load)`),
         deferred()]
  bound [/inst, /inst].
earlier_in_block(Earlier, Later) :- inst(Earlier, Block, _), inst(Later, Block, _), :precedes(Earlier, Later).

Decl inst_post_dominates(Later, Earlier)
  descr [doc("Every path from an instruction to an exit passes another. Nothing post-dominates itself. The test takes constant time."),
         example(`call(Call, _), inst(Return, _, "ret"), cfg.inst_post_dominates(Return, Call)`),
         deferred()]
  bound [/inst, /inst].
inst_post_dominates(Later, Earlier) :- earlier_in_block(Earlier, Later).
inst_post_dominates(Later, Earlier) :-
  inst(Later, PostDominator, _), inst(Earlier, Block, _), PostDominator != Block, post_dominates(PostDominator, Block).

# A path leaves the blocks that its start dominates only through that block's frontier. So a block
# reaches just what it dominates and what its iterated frontier does, and only joins need a closure.

onward(Join, Join) :- frontier(_, Join).
onward(Join, Further) :- onward(Join, Middle), frontier(Middle, Further).

Decl leads_to(From, To)
  descr [doc("A path of one or more edges leads from a reachable block to another. This is cfg.reaches as a test, which stores no row for each pair of blocks."),
         example("block_edge(From, To), cfg.leads_to(To, From)"),
         deferred()]
  bound [/block, /block].
leads_to(From, To) :- strictly_dominates(From, To).
leads_to(From, To) :- frontier(From, Join), onward(Join, Further), dominates(Further, To).

Decl inst_reaches(Earlier, Later)
  descr [doc("A path leads from a reachable instruction to another. One in a cycle reaches itself. It is a test, never stored."),
         example(`inst(Store, _, "store"), operand(Store, 1, Address), inst(Load, _, "load"), operand(Load, 0, Address), cfg.inst_reaches(Store, Load)`),
         deferred()]
  bound [/inst, /inst].
inst_reaches(Earlier, Later) :- earlier_in_block(Earlier, Later), inst(Earlier, Block, _), reachable(Block).
inst_reaches(Earlier, Later) :- inst(Earlier, From, _), inst(Later, To, _), leads_to(From, To).
