# The search: a tabulation in the manner of IFDS, whose rows are merged as in ESP.
#
# An object is [Protocol, State, Custody, Holders]. It is /owned if the code in sight made it, /borrowed if it
# was there before, and /shared once code or names that the search does not follow may have it. Then it owes nothing.
#
# A frame is one activation of a function:
#
#     [/from, Inst], [/first, Point]      the object was taken up at an event, or where it is first seen
#     [/edge, From, To], [/null, Inst]    it was taken up on an edge or as a literal, and is not followed out of the function
#     [/back, Call, Verdict]              it came out of that call, where it had been taken up
#     [/in, Function, Object, Facts]      a caller handed it in. All callers that hand in the same share this frame.

Package protocol!

Decl custody(Custody) descr [enum(/owned, /borrowed, /shared)].

Decl frame(Frame)
  descr [union([/from, /inst], [/first, /any], [/edge, /block, /block], [/null, /inst], [/back, /inst, /list], [/in, /function, /list, /list])].

# Some path brings an object to a point, and the facts hold on all that do.
Decl reached(Frame, Point, Object, Facts)
  descr [fundep([Frame, Point, Object], [Facts]), merge([Facts], "intersection")]
  bound [/frame, /any, /list, /list].
reached(Frame, Point, Object, Facts) :- start(Frame, Point, Object, Facts).
reached(Frame, Next, After, Known) :- reached(Frame, Point, Object, Facts), advances(Frame, Point, Object, Facts, _, Next, After, Known).
reached(Inner, Point, Object, Facts) :- descends(_, _, _, Inner), Inner = [/in, Function, Object, Facts], beginning(Function, Point).
reached(Frame, Next, After, Known) :-
  descends(Frame, Call, Object, Inner), Inner = [/in, Callee, Entered, _], reached(Inner, Callee, Left, Found),
  reached(Frame, Call, Object, Facts), resumes(Frame, Call, Object, Facts, Entered, Left, Found, Next, After, Known).
reached([/back, Call, Verdict], Next, After, Known) :-
  reached(Frame, Function, Left, Found), goes_out(Frame), followed(Call, Function),
  comes_out(Call, Function, Left, Found, Next, After, Known), verdict(Call, Found, Verdict).

Decl descends(Frame, Call, Object, Inner) bound [/frame, /inst, /list, /frame].
descends(Frame, Call, Object, [/in, Callee, [Protocol, State, Custody, Handed], Told]) :-
  reached(Frame, Call, Object, Facts), Object = [Protocol, State, Custody, Holders], !crowded(Holders),
  enters(Call, Object, Callee, Handed), !surrendered(Frame, Object, Callee, Handed), told(Call, Callee, Facts, Told).

Decl most_holders(Count) descr [constant(8)].

Decl crowded(Holders) descr [deferred(), mode("+")].
crowded(Holders) :- fn:list:len(Holders) > fn:most_holders().

# One step within a function

Decl advances(Frame, Point, Object, Facts, Step, Next, After, Known) descr [deferred(), mode("+", "+", "+", "+", "-", "-", "-", "-")].
advances(Frame, Point, Object, Facts, Step, Next, After, Known) :-
  Object = [Protocol, State, Custody, All], !crowded(All), stays_behind(Point, Object, Holders),
  # The step can be taken.
  transition(Point, Step, Next, Effect), !unwinds(Step), !barred(Frame, Step, Object, Facts),
  # An event may change the state, and tell something of its call's result.
  reacts(Point, Protocol, State, Holders, NewState, Outcome),
  Known = fn:manageable(fn:facts_after(Effect, fn:set:union(Facts, Outcome))),
  # The object gains and loses names, and other code may get at it.
  surviving(Step, Protocol, Custody, fn:holders_after(Effect, Holders), Remaining),
  keeps_custody(Step, Protocol, Custody, Holders, Remaining, NewCustody),
  returning_null(Frame, Step, Protocol, Known, Remaining, NewHolders),
  After = [Protocol, NewState, NewCustody, NewHolders], of_interest(Frame, After).

# The search goes into a call with the object. If the callee only finds it in memory and cannot redeem it, it also goes on with the other names.
Decl stays_behind(Point, Object, Holders) descr [deferred(), mode("+", "+", "-")].
stays_behind(Point, Object, Holders) :- !enters(Point, Object, _, _), Object = [_, _, _, Holders].
stays_behind(Call, Object, fn:of_roots(Holders)) :-
  Object = [Protocol, State, _, Holders], beyond_repair(Protocol, State), enters(Call, Object, _, Handed), only_in_memory(Handed).

Decl reacts(Point, Protocol, State, Holders, NewState, Facts) descr [deferred(), mode("+", "+", "+", "+", "-", "-")].
reacts(Point, Protocol, State, Holders, State, []) :- !befalls(Point, Protocol, Holders, _, _).
reacts(Point, Protocol, State, Holders, NewState, Facts) :-
  befalls(Point, Protocol, Holders, Event, Outcome), step(Protocol, State, Event, NewState), happens(Point, Outcome, /yes, Facts).
reacts(Point, Protocol, State, Holders, State, Facts) :-
  befalls(Point, Protocol, Holders, Event, Outcome), step(Protocol, State, Event, _), happens(Point, Outcome, /no, Facts).

Decl befalls(Point, Protocol, Holders, Event, Outcome) descr [deferred(), mode("+", "+", "+", "-", "-")].
befalls(Point, Protocol, Holders, Event, Outcome) :- meets(Point, Protocol, Holder, Event, Outcome), :list:member(Holder, Holders).

Decl surviving(Step, Protocol, Custody, Holders, Remaining) descr [deferred(), mode("+", "+", "+", "+", "-")].
surviving(Step, Protocol, Custody, Holders, fn:if(fn:explained(Step, Protocol), Kept, fn:settled(Step, Kept))) :-
  Kept = fn:if(fn:eq(Custody, /owned), fn:set:prune(Holders, fn:all_discarded(Step)), Holders).

# Unknown code may overwrite a pointer in memory, but an object that is a global stays where it is.
Decl settled(Step, Holders, Remaining) descr [deferred(), mode("+", "+", "-")].
settled(Step, Holders, fn:set:union(fn:set:prune(Holders, fn:all_unsettled(Step)), fn:of_roots(Holders))).

# A call with an event does nothing else.
explained(Call, Protocol) :- has_event(Call, Protocol), call_target(Call, _), !modelled_call(Call, _).

Decl keeps_custody(Step, Protocol, Custody, Holders, Remaining, NewCustody) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
keeps_custody(_, _, /shared, _, _, /shared).
keeps_custody(Step, Protocol, /owned, Holders, _, fn:if(fn:gives_away(Step, Protocol, Holders), /shared, /owned)).
keeps_custody(Step, _, /borrowed, Holders, Remaining, fn:if(fn:loses_track(Step, Holders, Remaining), /shared, /borrowed)).

Decl gives_away(Step, Protocol, Holders) descr [deferred(), mode("+", "+", "+")].
gives_away(Step, Protocol, Holders) :- fn:set:prune(Holders, fn:all_shared(Step)) != Holders, !explained(Step, Protocol).

Decl loses_track(Step, Holders, Remaining) descr [deferred(), mode("+", "+", "+")].
loses_track(Step, Holders, []) :- Holders != [], blurs(Step).

# The names that end at such a step may well go on to hold what they did.
blurs(Call) :- call_target(Call, _).
blurs([Latch, Header]) :- cfg.back_edge(Latch, Header).

# A function that returns null after a failure hands that failure on.
Decl returning_null(Frame, Step, Protocol, Facts, Holders, NewHolders) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
returning_null(Frame, Step, Protocol, Facts, Holders, NewHolders) :-
  NewHolders = fn:if(fn:returns_null(Frame, Step, Protocol, Facts), fn:set:union(Holders, [[/result, 0, /at, /any]]), Holders).

Decl returns_null(Frame, Step, Protocol, Facts) descr [deferred(), mode("+", "+", "+", "+")].
returns_null(Frame, Return, Protocol, Facts) :-
  returns_pointer(Return), option(Protocol, /null), Frame != [/in, _, _, _], :list:member([/result, 0, /is, fn:zero()], Facts).

returns_pointer(Return) :- inst(Return, _, "ret"), operand(Return, 0, Value), pointer.is_pointer(Value).

# An object is dropped when no result can come of it.

Decl of_interest(Frame, Object) descr [deferred(), mode("+", "+")].
of_interest(Frame, [Protocol, State, Custody, Holders]) :-
  worth_following(Protocol, State, Custody, Need), !out_of_reach(Frame, Protocol, Holders), suffices(Need, Frame, Holders).

Decl suffices(Need, Frame, Holders) descr [deferred(), mode("+", "+", "+")].
suffices(/nothing, _, _).
suffices(/result, Frame, []) :- Frame != [/in, _, _, _], cfg.function_of(fn:list:get(Frame, 1), Function), pointer_result(Function).
suffices(Need, _, Holders) :- Need != /nothing, Holders != [].

pointer_result(Function) :- returns_pointer(Return), cfg.function_of(Return, Function).

Decl out_of_reach(Frame, Protocol, Holders) descr [deferred(), mode("+", "+", "+")].
out_of_reach(Frame, Protocol, Holders) :-
  option(Protocol, /exclusive), :list:member(Holder, fn:of_memory(Holders)), rooted(Holder, Kind), !private_root(Frame, Kind).

# Memory behind a parameter is private if the caller's was.
Decl private_root(Frame, Kind) descr [deferred(), mode("+", "+")].
private_root(_, /stack).
private_root([/in, _, _, _], /param).
