# The links between pointers that a call makes, and those that a function is called with.
#
# A getter returns a pointer that it finds behind an argument, and a setter stores one there. Where that
# takes two slots, the pointer in the first is called [/via, Call, Base, Slot].

Package flow!

# The result of a function is the pointer that a route leads to from a base, plus a shift.
yields(Function, Base, [], Shift) :-
  returns_from(Function, _, Return), ssa.input(Return, 0, Pointer), leads_to_memory(Pointer), located(Pointer, Base, Shift).
yields(Function, Origin, [], fn:strided:plus(Shift, More)) :- yields(Function, Copy, [], Shift), same(Copy, Origin, More, _).
yields(Function, Origin, Moved, Shift) :- yields(Function, Copy, Route, Shift), Route != [], same(Copy, Origin, More, _), moved(Route, More, Moved).
yields(Function, Outer, [Slot], fn:strided:plus(Shift, fn:negation(More))) :- yields(Function, Inner, [], Shift), link(/load, Inner, Outer, Slot, More, _).
yields(Function, Outer, [Slot, Next], Shift) :-
  yields(Function, Inner, [First], Shift), link(/load, Inner, Outer, Slot, More, _), moved([First], fn:negation(More), [Next]).

Decl negation(Offsets, Negated) descr [deferred(), mode("+", "-")].
negation([Low, High, Stride], [fn:minus(0, High), fn:minus(0, Low), Stride]).

# A function stores a pointer, plus a shift, at the end of a route from a base. Only pointers that its caller may know count.
keeps(Function, Pointer, Outer, [Slot], Shift) :-
  link(/store, Pointer, Outer, Slot, Shift, Inst), known_outside(Pointer, Function), cfg.function_of(Inst, Function).
keeps(Function, Pointer, Origin, Moved, Shift) :- keeps(Function, Pointer, Copy, Route, Shift), same(Copy, Origin, More, _), moved(Route, More, Moved).
keeps(Function, Pointer, Outer, [Slot, Next], Shift) :-
  keeps(Function, Pointer, Inner, [First], Shift), link(_, Inner, Outer, Slot, More, Inst), cfg.function_of(Inst, Function),
  moved([First], fn:negation(More), [Next]).

known_outside(Param, Function) :- param(Param, Function, _).
known_outside(Base, Function) :- yields(Function, Base, [], [0, 0, 0]).

# What the caller calls a base of its callee: that base is Known plus Offsets.
known_as(Call, Callee, Param, Known, Offsets) :- passes_pointer(Call, Callee, Param, Known, Offsets).
known_as(Call, Callee, Global, Global, [0, 0, 0]) :- yields(Callee, Global, _, _), is_variable(Global), plain_call(Call, Callee).
known_as(Call, Callee, Global, Global, [0, 0, 0]) :- keeps(Callee, _, Global, _, _), is_variable(Global), plain_call(Call, Callee).
known_as(Call, Callee, Base, Call, [0, 0, 0]) :- yields(Callee, Base, [], [0, 0, 0]), inst(Base, _, _), plain_call(Call, Callee).

passes_pointer(Call, Callee, Param, Known, Offsets) :-
  plain_call(Call, Callee), param(Param, Callee, Index), !pointer.by_value(Param, _), ssa.input(Call, Index, Pointer), pointer.is_pointer(Pointer),
  located(Pointer, Known, Offsets), !is_literal(Known).

result_at(Call, Known, Route, Shift) :-
  yields(Callee, Base, Inner, Shift), Inner != [], known_as(Call, Callee, Base, Known, Offsets), Known != Call, moved(Inner, Offsets, Route).

same(Call, Known, Shift, Call) :-
  yields(Callee, Base, [], Inner), known_as(Call, Callee, Base, Known, Offsets), Known != Call, !derived(Call, _, _),
  as_often(Known, Call, fn:strided:plus(Inner, Offsets), Shift).

kept_at(Call, Pointer, Known, Route, fn:strided:plus(Shift, More)) :-
  keeps(Callee, Kept, Base, Inner, Shift), Kept != Base, known_as(Call, Callee, Base, Known, Offsets), known_as(Call, Callee, Kept, Pointer, More),
  moved(Inner, Offsets, Route).

made_by_call(/load, Call, Known, Route, fn:negation(Shift), Call) :- result_at(Call, Known, Route, Shift).
made_by_call(/store, Pointer, Known, Route, Shift, Call) :- kept_at(Call, Pointer, Known, Route, Shift).

link(Kind, Inner, Outer, Slot, Shift, Call) :- made_by_call(Kind, Inner, Outer, [Slot], Shift, Call).
link(/load, [/via, Call, Outer, First], Outer, First, [0, 0, 0], Call) :- made_by_call(_, _, Outer, [First, _], _, Call).
link(Kind, Inner, [/via, Call, Outer, First], Second, Shift, Call) :- made_by_call(Kind, Inner, Outer, [First, Second], Shift, Call).

# A function may also leave one pointer of its own in two places that its caller knows. The caller calls it [/via, Call, Pointer, []].

holds_own(Function, Pointer, Outer, Slot, Shift) :-
  direct_link(/store, Pointer, Outer, Slot, Shift, Store), inst(Pointer, _, _), outlives_call(Outer), cfg.function_of(Store, Function).
holds_own(Function, Pointer, Outer, Moved, Shift) :-
  direct_link(/store, Pointer, Choice, Slot, Shift, Store), inst(Pointer, _, _), copy_of(Choice, Option), located(Option, Outer, Offsets), outlives_call(Outer),
  moved([Slot], Offsets, [Moved]), cfg.function_of(Store, Function).
holds_own(Function, Load, Outer, Slot, Shift) :-
  direct_link(/store, Load, _, _, _, _), direct_link(/load, Load, Outer, Slot, Shift, _), outlives_call(Outer), cfg.function_of(Load, Function),
  !set_after(Load, Outer, Slot).

Decl set_after(Load, Outer, Slot) descr [deferred(), mode("+", "+", "+")].
set_after(Load, Outer, Slot) :- direct_link(/store, _, Outer, Slot, _, Store), precedes(Load, Store).

shares(Function, Pointer, Outer, Slot, Shift) :-
  holds_own(Function, Pointer, Outer, Slot, Shift), holds_own(Function, Pointer, Other, OtherSlot, _), [Outer, Slot] != [Other, OtherSlot].

made_by_call(/store, [/via, Call, Pointer, []], Known, Route, Shift, Call) :-
  shares(Callee, Pointer, Param, Slot, Shift), passes_pointer(Call, Callee, Param, Known, Offsets), moved([Slot], Offsets, Route).
made_by_call(/store, [/via, Call, Pointer, []], Global, [Slot], Shift, Call) :-
  shares(Callee, Pointer, Global, Slot, Shift), is_variable(Global), shares(Callee, Pointer, Param, _, _), param(Param, _, _), plain_call(Call, Callee).

link(/store, Pointer, Global, Slot, Shift, /always) :-
  shares(Function, Pointer, Global, Slot, Shift), is_variable(Global), shares(Function, Pointer, Other, OtherSlot, _), is_variable(Other),
  [Global, Slot] != [Other, OtherSlot].

# The links that a function is called with
#
# If one call passes a pointer twice, or together with the memory that holds it, the function reads through one port what it
# writes through the other. Its callers do not hear of that: this one knows, and it is not true of the others.

leads(_, [/write, Param, Path, _, Inst], Held) :- twins(Param, Other), held(Other, Path, [], Inst, Held).
leads(_, [/write, Param, Path, _, Inst], Held) :-
  given_link(Param, Port, Slot, Shift), seen_from(Path, Shift, Seen), !too_deep(fn:list:cons(Slot, Seen)), held(Port, fn:list:cons(Slot, Seen), [], Inst, Held).
leads(_, [/write, Port, Path, Trail, Inst], Held) :-
  fn:list:len(Trail) > 1, :match_cons(Path, Span, Rest), cfg.function_of(Inst, Function), given_to(Function, Port, Param, Slot, Shift), share_slot(Span, Slot),
  inward(Rest, Shift, Moved), held(Param, Moved, [], Inst, Held).

twins(Param, Other) :- passes_pointer(Call, Function, Param, Base, [At, At, 0]), passes_pointer(Call, Function, Other, Base, [At, At, 0]), Param != Other.

given_link(Param, Port, Seen, fn:strided:plus(Shift, fn:negation(Offsets))) :-
  passes_pointer(Call, Function, Param, Inner, Offsets), link(_, Inner, Outer, Slot, Shift, Link), precedes(Link, Call), !replaced(Link, Outer, Slot, Call),
  port_for(Call, Function, Outer, Port, More), Port != Param, moved([Slot], fn:negation(More), [Seen]).

given_to(Function, Port, Param, Slot, Shift) :- given_link(Param, Port, Slot, Shift), param(Param, Function, _).

Decl port_for(Call, Function, Base, Port, Offsets) descr [deferred(), mode("+", "+", "+", "-", "-")].
port_for(Call, Function, Base, Param, Offsets) :- passes_pointer(Call, Function, Param, Base, Offsets).
port_for(_, _, Global, Global, [0, 0, 0]) :- is_variable(Global).
