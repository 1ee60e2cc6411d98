# Memory that is used or freed after it has been freed: the state /freed has no step.

Package safety!

finding.description("use-after-free", "Memory is read or written after it was freed.").
finding.description("double-free", "Memory is freed twice.").

protocol.option(/freed, /whole).
protocol.step(/freed, /start, /use, /start).
protocol.step(/freed, /start, /free, /freed).

protocol.event(/freed, Call, Pointer, /free) :- frees(Call, Pointer), !drops_reference(Call, Pointer).
protocol.event_if(/freed, Call, Pointer, /free, /nonzero) :- resizes(Call, Pointer).
protocol.event(/freed, Call, Pointer, /use) :- drops_reference(Call, Pointer).
protocol.event(/freed, Inst, Pointer, /use) :- accesses(Inst, _, Pointer), !frees(Inst, Pointer), !resizes(Inst, Pointer).

finding("use-after-free", Inst, "this memory was freed") :- protocol.misuse(/freed, Inst, _, /use), !protocol.misuse(/freed, Inst, _, /free).
finding("double-free", Inst, "this memory was already freed") :- protocol.misuse(/freed, Inst, _, /free).

protocol.wording(/freed, /free, "it is freed").
protocol.wording(/freed, /use, "it is used").
finding.step(Rule, Inst, Order, Place, Message) :-
  :list:member(Rule, ["use-after-free", "double-free"]), finding(Rule, Inst, _), protocol.path(/freed, Inst, Order, Place, Message).
