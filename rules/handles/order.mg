# The order of the writes to a local.
#
# A local is cut into zones of one size. The search for what wrote a byte passes only the writes of
# its zone, and those of the zone /wide, which may reach any. So a large array costs no more than
# many small locals.

Package handles!

Decl zone_bytes(Bytes) descr [constant(64)].

exit(Function, Return) :- inst(Return, Block, "ret"), block(Block, Function).

Decl narrow(Start, Size) descr [deferred(), mode("+", "+")].
narrow(Start, Size) :- between(0, Start, fn:shift:left(1, 32)), Size != /unknown, Size > 0, Size <= fn:zone_bytes().

writes(Base, /wide, Inst) :- effect(Inst, Base, Start, Size, _), local(Base), !narrow(Start, Size).
writes(Base, fn:div(Byte, fn:zone_bytes()), Inst) :-
  effect(Inst, Base, Start, Size, _), local(Base), narrow(Start, Size), :list:member(Byte, [Start, fn:plus(Start, Size, -1)]).

zone_writes(Base, Zone, Block, Insts) :-
  writes(Base, Zone, Inst), inst(Inst, Block, _) |> do fn:group_by(Base, Zone, Block), let Insts = fn:collect(Inst).

# The last write of a zone before Limit, which is an instruction of the block or /end, as a list of one or none.
Decl last_in_zone(Base, Zone, Block, Limit, Found) descr [deferred(), mode("+", "+", "+", "+", "-")] bound [/any, /any, /block, /any, /list].
last_in_zone(Base, Zone, Block, Limit, Found) :-
  zone_writes(Base, Zone, Block, Insts), Count = fn:if(fn:eq(Limit, /end), fn:list:len(Insts), fn:list:rank(Insts, Limit)),
  Found = fn:list:slice(Insts, fn:greatest(fn:minus(Count, 1), 0), Count).
last_in_zone(Base, Zone, Block, _, []) :- !zone_writes(Base, Zone, Block, _).

# The node that a byte is, going back from Limit within its block.
Decl back_from(Base, Offset, Block, Limit, Node) descr [deferred(), mode("+", "+", "+", "+", "-")] bound [/any, /number, /block, /any, /list].
back_from(Base, Offset, Block, Limit, Node) :-
  last_in_zone(Base, fn:div(Offset, fn:zone_bytes()), Block, Limit, Near), last_in_zone(Base, /wide, Block, Limit, Wide),
  latest(fn:set:union(Near, Wide), Base, Offset, Block, Node).

Decl latest(Writes, Base, Offset, Block, Node) descr [deferred(), mode("+", "+", "+", "+", "-")] bound [/list, /any, /number, /block, /list].
latest([], Base, Offset, Block, [/entering, Base, Offset, Block]).
latest(Writes, Base, Offset, _, [/after, Base, Offset, Last]) :- :list:at(Writes, Index, Last), Index = fn:minus(fn:list:len(Writes), 1).

# From block to block. As in building SSA form, a zone is marked in the blocks that write it and in
# those where their values meet. Into any other block comes what the nearest marked dominator leaves,
# so a local costs its writes, not the blocks that it lives through.

comes_from(Node, Earlier) :-
  byte_at(Node, /entering, Base, Offset, _), only_writer(Base, Block), back_from(Base, Offset, Block, /end, Earlier).
comes_from(Node, Earlier) :-
  byte_at(Node, /entering, Base, Offset, Block), !only_writer(Base, _), merges(Base, Offset, Block), block_edge(From, Block),
  back_from(Base, Offset, From, /end, Earlier).
comes_from(Node, Earlier) :-
  enters_plainly(Node, Base, Offset, Parent), nearest_marked(Base, Offset, Parent, Marked), back_from(Base, Offset, Marked, /end, Earlier).
comes_from(Node, [/entering, Base, Offset, Entry]) :-
  enters_plainly(Node, Base, Offset, Parent), !nearest_marked(Base, Offset, Parent, _), block(Parent, Function), entry_block(Function, Entry).

enters_plainly(Node, Base, Offset, Parent) :-
  byte_at(Node, /entering, Base, Offset, Block), !only_writer(Base, _), !merges(Base, Offset, Block), cfg.idom(Block, Parent).

Decl merges(Base, Offset, Block) descr [deferred(), mode("+", "+", "+")] bound [/any, /number, /any].
merges(Base, Offset, Block) :- zone_of(Base, Offset, Zone), meeting(Base, Zone, Block).
merges(_, _, Block) :- !cfg.reachable(Block).

Decl zone_of(Base, Offset, Zone) descr [deferred(), mode("+", "+", "-")] bound [/any, /number, /any].
zone_of(Base, Offset, fn:if(fn:writes(Base, Zone, _), Zone, /wide)) :- Zone = fn:div(Offset, fn:zone_bytes()).

marked(Base, Zone, Block) :- zone_writes(Base, Zone, Block, _), !only_writer(Base, _).
marked(Base, Zone, Block) :- written_zone(Base, Zone), zone_writes(Base, /wide, Block, _).
marked(Base, Zone, Block) :- meeting(Base, Zone, Block).

written_zone(Base, Zone) :- writes(Base, Zone, _), !only_writer(Base, _).

meeting(Base, Zone, Join) :- marked(Base, Zone, Block), cfg.frontier(Block, Join).

dominated(Base, Zone, First, fn:plus(Last, 1)) :- marked(Base, Zone, Block), cfg.subtree(Block, First, Last, _).

Decl innermost(Base, Zone, Number, First) descr [instance("nesting.innermost", {/interval: "dominated"})].

Decl nearest_marked(Base, Offset, Block, Marked) descr [deferred(), mode("+", "+", "+", "-")].
nearest_marked(Base, Offset, Block, Marked) :-
  zone_of(Base, Offset, Zone), cfg.subtree(Block, Number, _, _), innermost(Base, Zone, Number, First), cfg.subtree(Marked, First, _, _).

# A slot that one block alone writes needs none of that.
written_in(Slot, First, Last) :-
  zone_writes(Slot, _, Block, _), inst(Slot, _, "alloca") |> do fn:group_by(Slot), let First = fn:min(Block), let Last = fn:max(Block).

only_writer(Slot, Block) :- written_in(Slot, Block, Block).
