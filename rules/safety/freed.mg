# Memory that is used or freed after it has been freed.

Package safety!

finding.description("use-after-free", "Memory is read or written after it was freed.").
finding.description("double-free", "Memory is freed twice.").

protocol.option(/freed, /whole).
protocol.step(/freed, /start, /use, /start).
protocol.step(/freed, /start, /free, /freed).

protocol.event(/freed, Call, Pointer, /free) :- frees(Call, Pointer), !counted(Call).
protocol.event_if(/freed, Call, Pointer, /free, /nonzero) :- resizes(Call, Pointer).
protocol.event(/freed, Inst, Pointer, /use) :- accesses(Inst, _, Pointer), !frees(Inst, Pointer), !resizes(Inst, Pointer).

# A free that waits for a count of references to run out says nothing of the other pointers.
counted(Free) :- lowered(Count), frees(Free, _), inst(Free, Block, _), guard.compares(Block, Count, _, _).

lowered(Count) :- inst(Count, _, "atomicrmw").
lowered(Count) :- lowers(Count, _).
lowered(Load) :- lowers(_, Place), loaded_from(Load, Place).

lowers(Difference, Place) :-
  :list:member([Opcode, Step], [["add", -1], ["sub", 1]]), inst(Difference, _, Opcode), operand(Difference, 1, One), int_value(One, Step),
  operand(Difference, 0, Load), loaded_from(Load, Place).

loaded_from(Load, [Base, Offset]) :- accesses(Load, "read", Pointer), pointer.offset(Pointer, Base, Offset).

finding("use-after-free", Inst, "this memory was freed") :- protocol.misuse(/freed, Inst, _, /use).
finding("double-free", Inst, "this memory was already freed") :- protocol.misuse(/freed, Inst, _, /free).

protocol.wording(/freed, /free, "it is freed").
protocol.wording(/freed, /use, "it is used").
finding.step(Rule, Inst, Order, Place, Message) :-
  :list:member(Rule, ["use-after-free", "double-free"]), finding(Rule, Inst, _), protocol.path(/freed, Inst, Order, Place, Message).
