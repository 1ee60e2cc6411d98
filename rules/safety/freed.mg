# Memory that is used or freed after it has been freed.

Package safety!

finding.description("use-after-free", "Memory is read or written after it was freed.").
finding.description("double-free", "Memory is freed twice.").

protocol.option(/freed, /whole).
protocol.step(/freed, /start, /use, /start).
protocol.step(/freed, /start, /free, /freed).

protocol.event(/freed, Call, Pointer, /free) :- frees(Call, Pointer), !counted(Call, Pointer).
protocol.event_if(/freed, Call, Pointer, /free, /nonzero) :- resizes(Call, Pointer).
protocol.event(/freed, Call, Pointer, /use) :- counted(Call, Pointer).
protocol.event(/freed, Inst, Pointer, /use) :- accesses(Inst, _, Pointer), !frees(Inst, Pointer), !resizes(Inst, Pointer).

# A function that lowers and tests a count in an object frees it for its last user, and the caller need not be that.
counted(Call, Pointer) :- disposes(Call, Origin), call_arg(Call, _, Pointer), ssa.value(Pointer, Origin), pointer.base(Pointer, Base), has_count(Base).

has_count(Base) :- lowers(Result, Base, _), compared(Result).
has_count(Base) :- lowers(_, Base, Offset), accesses(Load, "read", Pointer), pointer.offset(Pointer, Base, Offset), compared(Load).

lowers(Update, Base, Offset) :- inst(Update, _, "atomicrmw"), operand(Update, 0, Pointer), pointer.offset(Pointer, Base, Offset).
lowers(Difference, Base, Offset) :-
  :list:member([Opcode, Step], [["add", -1], ["sub", 1]]), inst(Difference, _, Opcode), operand(Difference, 1, One), int_value(One, Step),
  memory.stores(_, Difference, Pointer, _), pointer.offset(Pointer, Base, Offset).

compared(Value) :- guard.compares_on_edge(_, _, Value, _, Bound), int_value(Bound, Number), Number >= 0, Number <= 2.

finding("use-after-free", Inst, "this memory was freed") :- protocol.misuse(/freed, Inst, _, /use), !protocol.misuse(/freed, Inst, _, /free).
finding("double-free", Inst, "this memory was already freed") :- protocol.misuse(/freed, Inst, _, /free).

protocol.wording(/freed, /free, "it is freed").
protocol.wording(/freed, /use, "it is used").
finding.step(Rule, Inst, Order, Place, Message) :-
  :list:member(Rule, ["use-after-free", "double-free"]), finding(Rule, Inst, _), protocol.path(/freed, Inst, Order, Place, Message).
