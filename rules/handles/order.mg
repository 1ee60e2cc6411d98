# The order of the writes to a local.
#
# A local is cut into zones of 64 bytes. The search for what wrote a byte passes only the writes of
# its zone, and those of the zone /wide, which may reach any. So a large array costs no more than
# many small locals.

Package handles!

Decl exit(Function, Return) descr [private()] bound [/function, /inst].
exit(Function, Return) :- inst(Return, Block, "ret"), block(Block, Function).

Decl narrow(Start, Size) descr [private(), deferred(), mode("+", "+")] bound [/number, /number].
narrow(Start, Size) :- between(0, Start, 4294967296), between(1, Size, 65).

Decl writes(Base, Zone, Inst) descr [private()] bound [/value, /any, /inst].
writes(Base, /wide, Inst) :- effect(Inst, Base, Start, Size, _), local(Base), !narrow(Start, Size).
writes(Base, fn:div(Start, 64), Inst) :- effect(Inst, Base, Start, Size, _), local(Base), narrow(Start, Size).
writes(Base, fn:div(fn:wrap:plus(Start, fn:minus(Size, 1)), 64), Inst) :- effect(Inst, Base, Start, Size, _), local(Base), narrow(Start, Size).

Decl zone_writes(Base, Zone, Block, Insts) descr [private()] bound [/value, /any, /block, /list].
zone_writes(Base, Zone, Block, Insts) :-
  writes(Base, Zone, Inst), inst(Inst, Block, _) |> do fn:group_by(Base, Zone, Block), let Insts = fn:collect(Inst).

# The last write of a zone before Limit, which is an instruction of the block or /end, as a list of one or none.
Decl last_in_zone(Base, Zone, Block, Limit, Found) descr [private(), deferred(), mode("+", "+", "+", "+", "-")] bound [/any, /any, /block, /any, /list].
last_in_zone(Base, Zone, Block, Limit, Found) :-
  zone_writes(Base, Zone, Block, Insts), count_before(Insts, Limit, Count), Found = fn:list:slice(Insts, fn:greatest(fn:minus(Count, 1), 0), Count).
last_in_zone(Base, Zone, Block, _, []) :- !zone_writes(Base, Zone, Block, _).

Decl count_before(Insts, Limit, Count) descr [private(), deferred(), mode("+", "+", "-")] bound [/list, /any, /number].
count_before(Insts, /end, fn:list:len(Insts)).
count_before(Insts, Limit, fn:list:rank(Insts, Limit)) :- Limit != /end .

# The node that a byte is, going back from Limit within its block.
Decl back_from(Base, Offset, Block, Limit, Node) descr [private(), deferred(), mode("+", "+", "+", "+", "-")] bound [/any, /number, /block, /any, /list].
back_from(Base, Offset, Block, Limit, Node) :-
  last_in_zone(Base, fn:div(Offset, 64), Block, Limit, Near), last_in_zone(Base, /wide, Block, Limit, Wide),
  latest(fn:set:union(Near, Wide), Base, Offset, Block, Node).

Decl latest(Writes, Base, Offset, Block, Node) descr [private(), deferred(), mode("+", "+", "+", "+", "-")] bound [/list, /any, /number, /block, /list].
latest([], Base, Offset, Block, [/entering, Base, Offset, Block]).
latest(Writes, Base, Offset, _, [/after, Base, Offset, Last]) :- :list:at(Writes, Index, Last), Index = fn:minus(fn:list:len(Writes), 1).

# A local that one block alone writes needs no walk through the others.
Decl written_in(Slot, First, Last) descr [private()] bound [/value, /block, /block].
written_in(Slot, First, Last) :-
  zone_writes(Slot, _, Block, _), inst(Slot, _, "alloca") |> do fn:group_by(Slot), let First = fn:min(Block), let Last = fn:max(Block).

Decl only_writer(Slot, Block) descr [private()] bound [/value, /block].
only_writer(Slot, Block) :- written_in(Slot, Block, Block).
