# The aliases that an earlier call has made, however deep in a structure.
#
# summaries.mg knows the short ones beforehand. For the rest, a write goes into the call as if it were made when that
# returns, finds its other names there by the rules of aliases.mg, and comes out as [/exit, Function, [/alias, Port], Path, Trail].

Package flow!

descent(Flow, Node, Call, [/write, Port, Moved, Trail, Return]) :-
  reached(Flow, Node), Node = [/write, Base, Path, Trail, Inst], built_by(Base, Call, Port, Shift, Return), Call != Inst,
  still_holds(Call, Base, Path, Inst), moved(Path, Shift, Moved).

# A base of the caller is a port of the callee, minus a shift.
built_by(Base, Call, Param, fn:negation(Offsets), Return) :-
  builds(Callee), passes_pointer(Call, Callee, Param, Base, Offsets), returns_from(Callee, _, Return).
built_by(Call, Call, Base, Offsets, Return) :- builds(Callee), plain_call(Call, Callee), returned_base(Return, Base, Offsets), returns_from(Callee, _, Return).

returned_base(Return, Base, Offsets) :- result_of(_, Return, Pointer), leads_to_memory(Pointer), located(Pointer, Base, Offsets), !is_literal(Base).

last_use(Base, fn:endless()) :- returned_base(_, Base, _).

# A function that stores a pointer which its caller may know, or has a callee do so.
builds(Function) :- link(/store, Pointer, _, _, _, Store), given(Pointer), cfg.function_of(Store, Function).
builds(Function) :- copies_struct(Call, From, _, _, _, _), given(From), cfg.function_of(Call, Function).
builds(Caller) :- builds(Callee), passes_pointer(Call, Callee, _, Pointer, _), given(Pointer), cfg.function_of(Call, Caller).

holds_pointer(Base) :- builds(Callee), passes_pointer(_, Callee, _, Base, _).

given(Param) :- param(Param, _, _).
given(Pointer) :- given(Origin), comes_from(Pointer, Origin).

Decl still_holds(Call, Base, Path, Inst) descr [deferred(), mode("+", "+", "+", "+")].
still_holds(Call, Base, Path, Inst) :- precedes(Call, Inst), :match_cons(Path, Span, Rest), !leads_astray(Call, Base, Span, Rest, Inst).

Decl leads_astray(Call, Base, Span, Rest, Inst) descr [deferred(), mode("+", "+", "+", "+", "+")].
leads_astray(Call, Base, Slot, Rest, Inst) :- !itself(Rest), replaced(Call, Base, Slot, Inst).

leads(_, [/write, Param, Path, Trail, Return], [/exit, Function, [/alias, Param], Path, Trail]) :- inst(Return, _, "ret"), param(Param, Function, _).
leads(_, [/write, Base, Path, Trail, Return], [/exit, Function, [/alias, /result], Seen, Trail]) :-
  returned_base(Return, Base, Offsets), cfg.function_of(Return, Function), seen_from(Path, Offsets, Seen).

edge(Flow, Node, [/write, Base, Moved, Trail, Inst]) :-
  descent(Flow, Node, Call, Entry), Node = [/write, _, _, _, Inst], ends_in(Flow, Entry, [[/exit, _, [/alias, Port], Path, Trail], _]),
  alias_at(Call, Port, Base, Offsets), moved(Path, Offsets, Moved), still_holds(Call, Base, Moved, Inst).

Decl alias_at(Call, Port, Base, Offsets) descr [deferred(), mode("+", "+", "-", "-")].
alias_at(Call, /result, Call, [0, 0, 0]).
alias_at(Call, Param, Base, Offsets) :- passes_pointer(Call, _, Param, Base, Offsets).

# A function may write through a pointer, and then replace it where it found it, as one does with the tail of a queue. The trail
# then starts with /former: the data is not at the path any more, but the caller may have other names for what was.
leads(_, [/write, Param, Path, Trail, Inst], [/exit, Function, Param, Path, fn:list:cons(/former, Deeper)]) :-
  :match_cons(Trail, First, Deeper), :match_cons(Deeper, /back, _), outlives_call(Param), cfg.function_of(Inst, Function), !inst(Inst, _, "ret"),
  lets_go(First, Function, Param, Path).

Decl lets_go(Direction, Function, Param, Path) descr [deferred(), mode("+", "+", "+", "+")].
lets_go(/former, _, _, _).
lets_go(/back, Function, Param, Path) :-
  :match_cons(Path, Slot, _), ending([Function, Param, []], /all, Offset, Size, _), Size != /text, covers(Offset, Size, Slot).

Decl is_former(Trail) descr [deferred(), mode("+")].
is_former(Trail) :- :match_cons(Trail, /former, _).
