# What the search finds.

Package protocol!

Decl violation(Protocol, Inst, State, Event)
  descr [doc("An event for which the object's state has no step."),
         example("protocol.violation(Protocol, Inst, State, Event)")]
  bound [/any, /inst, /any, /any].
violation(Protocol, Inst, State, Event) :- offends(_, Inst, [Protocol, State, _, _], Event).

Decl offends(Frame, Inst, Object, Event) bound [/frame, /inst, /list, /any].
offends(Frame, Inst, Object, Event) :-
  reached(Frame, Inst, Object, _), Object = [Protocol, State, _, Holders], befalls(Inst, Protocol, Holders, Event, _), forbids(Protocol, State, Event).

Decl misuse(Protocol, Inst, State, Event)
  descr [doc("A row of protocol.violation at the place to mend it: if the object was handed down to the event, that is the outermost call which did so. With the option /whole, only the first that follows from one event counts."),
         example("protocol.misuse(Protocol, Inst, State, Event)")]
  bound [/any, /inst, /any, /any].
misuse(Protocol, Inst, State, Event) :- blamed(_, Inst, [Protocol, _, _, _], State, Event), !option(Protocol, /whole).
misuse(Protocol, First, State, Event) :- first_blamed(_, Protocol, State, Event, First).

first_blamed(Frame, Protocol, State, Event, First) :-
  blamed(Frame, Inst, [Protocol, _, _, _], State, Event), option(Protocol, /whole) |> do fn:group_by(Frame, Protocol, State, Event), let First = fn:min(Inst).

# The function to blame is the innermost one in which the object got into its state, or else the one that took it up.
Decl blamed(Frame, Inst, Object, State, Event) bound [/frame, /inst, /list, /any, /any].
blamed(Frame, Inst, Object, State, Event) :- offends(Frame, Inst, Object, Event), Object = [_, State, _, _], !came_in(Frame, State).
blamed(Frame, Call, Object, State, Event) :- passed_on(Inner, State, Event), descends(Frame, Call, Object, Inner), !came_in(Frame, State).

passed_on(Frame, State, Event) :- offends(Frame, _, [_, State, _, _], Event), came_in(Frame, State).
passed_on(Frame, State, Event) :- passed_on(Inner, State, Event), descends(Frame, _, _, Inner), came_in(Frame, State).

Decl came_in(Frame, State) descr [deferred(), mode("+", "+")].
came_in([/in, _, [_, State, _, _], _], State).

Decl left(Protocol, Origin, Return, State)
  descr [doc("A function returns with an object in a state that it must leave, and no caller can see to it. Origin is the function's event or call from which the object came."),
         example("protocol.left(Protocol, Origin, Return, State)")]
  bound [/any, /inst, /inst, /any].
left(Protocol, Origin, Return, State) :- abandons(Frame, Return, Object), Object = [Protocol, State, _, _], origin(Frame, Return, Object, Origin).

Decl abandons(Frame, Return, Object) bound [/frame, /inst, /list].
abandons(Frame, Return, Object) :-
  must_leave(Protocol, State), reached(Frame, Return, Object, Facts), inst(Return, _, "ret"), Frame != [/in, _, _, _], Object = [Protocol, State, _, _],
  advances(Frame, Return, Object, Facts, _, Function, [_, State, Custody, Holders], _), lost(Function, Custody, Holders).

Decl lost(Function, Custody, Holders) descr [deferred(), mode("+", "+", "+")].
lost(_, Custody, []) :- Custody != /shared .
lost(Function, /borrowed, Holders) :- outermost(Function), fn:set:prune(Holders, [[/result]]) = Holders.

Decl origin(Frame, Return, Object, Inst) descr [deferred(), mode("+", "+", "+", "-")].
origin([/from, Inst], _, _, Inst).
origin([/back, Call, _], _, _, Call).
origin([/edge, From, _], _, _, Branch) :- terminator(From, Branch).
origin([/first, _], Return, [Protocol, State, _, _], Return) :- !follows_reset(Protocol, State).

Decl in_state(Protocol, Inst, Pointer, State)
  descr [doc("Just before a store, a call or a block's last instruction, an object that the function itself has taken up or got from a callee may be in a state."),
         example("protocol.event(Protocol, Inst, Pointer, _), protocol.in_state(Protocol, Inst, Pointer, State)"), deferred(), mode("+", "+", "+", "-")]
  bound [/any, /inst, /value, /any].
in_state(Protocol, Inst, Pointer, State) :- holder(Protocol, Pointer, Holder), held(Protocol, Inst, Holder, State).

held(Protocol, Inst, Holder, State) :-
  reached(Frame, Point, [Protocol, State, _, Holders], _), Frame != [/in, _, _, _], instruction_at(Point, Inst), :list:member(Holder, Holders).

Decl instruction_at(Point, Inst) descr [deferred(), mode("+", "-")].
instruction_at(Inst, Inst) :- inst(Inst, _, _).
instruction_at(Block, Last) :- terminator(Block, Last).

Decl gave_up(Protocol, Inst)
  descr [doc("The search stopped following an object here, because more than 8 names held it."),
         example("protocol.gave_up(Protocol, Inst)")]
  bound [/any, /inst].
gave_up(Protocol, Inst) :- reached(_, Point, [Protocol, _, _, Holders], _), crowded(Holders), instruction_at(Point, Inst).
