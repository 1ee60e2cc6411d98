# The events as the search meets them, and what each state can still lead to.

Package protocol!

Decl occurs(Protocol, Inst, Pointer, Event, Outcome) bound [/any, /inst, /any, /any, /name].
occurs(Protocol, Inst, Pointer, Event, /always) :- event(Protocol, Inst, Pointer, Event).
occurs(Protocol, Call, Pointer, Event, Outcome) :- event_if(Protocol, Call, Pointer, Event, Outcome).

# A holder is a name followed by [/at, Offset]: the object lies so many bytes after it.
Decl holder(Protocol, Pointer, Holder) descr [deferred(), mode("+", "+", "-")].
holder(Protocol, Pointer, fn:list:concat(Name, [/at, fn:if(fn:option(Protocol, /whole), /any, Offset)])) :-
  place(Pointer, Name, Offset), !rooted(Name, /literal).
holder(Protocol, Number, [/global, Constant, /at, 0]) :- place(Number, [/literal, Constant], _), !option(Protocol, /whole).
holder(_, Subject, [/global, Subject, /at, 0]) :- !place(Subject, _, _).

Decl meets(Inst, Protocol, Holder, Event, Outcome) bound [/inst, /any, /list, /any, /name].
meets(Inst, Protocol, Holder, Event, Outcome) :-
  occurs(Protocol, Inst, Pointer, Event, Outcome), !written_alike(Protocol, Inst, Pointer, _), holder(Protocol, Pointer, Holder).
meets(Inst, Protocol, [/global, Spelling, /at, 0], Event, Outcome) :-
  written_alike(Protocol, Inst, Pointer, Spelling), occurs(Protocol, Inst, Pointer, Event, Outcome).

# The facts that come with an event that happens, and with one that does not.
Decl happens(Inst, Outcome, Happens, Facts) bound [/inst, /name, /name, /list].
happens(Inst, /always, /yes, fn:if(fn:has_result(Inst), [[/value, Inst, /is, fn:anything()]], [])) :- occurs(_, Inst, _, _, /always).
happens(Call, Outcome, Happens, Facts) :-
  event_if(_, Call, _, _, Outcome), means(Outcome, Happens, Claim), fact([/value, Call], Claim, Fact)
  |> do fn:group_by(Call, Outcome, Happens), let Facts = fn:collect_distinct(Fact).

# The result of an event that always happens tells nothing of it. To say so keeps a wrapper's result from being /doubtful.
has_result(Call) :- call_target(Call, _), opaque(Call), operand(_, _, Call).

means(/zero, /yes, fn:zero()).
means(/nonzero, /yes, fn:nonzero()).
means(/negative, /yes, fn:negative()).
means(/nonnegative, /yes, fn:nonnegative()).
means(Outcome, /no, Denial) :- means(Outcome, /yes, Claim), denial(Claim, Denial).

# States

state(Protocol, /start) :- occurs(Protocol, _, _, _, _).
state(Protocol, State) :- step(Protocol, _, _, State).
state(Protocol, State) :- assume(Protocol, _, _, _, State).

# An event on its own result meets only a new object.
kind_of_event(Protocol, Event) :- occurs(Protocol, Inst, Pointer, Event, _), !made_by(Inst, Pointer).

Decl made_by(Inst, Pointer) descr [deferred(), mode("+", "+")].
made_by(Inst, Inst) :- !inst(Inst, _, "load").

forbids(Protocol, State, Event) :- state(Protocol, State), kind_of_event(Protocol, Event), !step(Protocol, State, Event, _).

# After such an event the state is the same whatever it was, so the search can take the object up there.
resets(Protocol, Event) :- step(Protocol, /start, Event, To), To != /start, !has_other_end(Protocol, Event, To).

Decl has_other_end(Protocol, Event, To) descr [deferred(), mode("+", "+", "+")].
has_other_end(Protocol, Event, To) :- step(Protocol, _, Event, Other), Other != To.

follows_reset(Protocol, State) :- resets(Protocol, Event), step(Protocol, /start, Event, State).
follows_reset(Protocol, To) :- follows_reset(Protocol, From), step(Protocol, From, _, To), To != /start .

# For any other event, it has to follow the object from its beginning.
needs_history(Protocol, Event) :- forbids(Protocol, /start, Event).
needs_history(Protocol, Event) :- step(Protocol, /start, Event, To), To != /start, !resets(Protocol, Event).

# A state from which a step leads on, unless the search would take the object up anew there.
continues(Protocol, From, To) :- step(Protocol, From, _, To), From != /start .
continues(Protocol, /start, To) :- step(Protocol, /start, _, To), needs_history(Protocol, _).

fallible(Protocol, State) :- forbids(Protocol, State, _).
fallible(Protocol, From) :- fallible(Protocol, To), continues(Protocol, From, To).

beyond_repair(Protocol, State) :- state(Protocol, State), !step(Protocol, State, _, _).

owing(Protocol, State) :- must_leave(Protocol, State).
owing(Protocol, From) :- owing(Protocol, To), continues(Protocol, From, To).

# What an object needs to be worth following: a /holder, a holder or a /result to become, or /nothing.
Decl worth_following(Protocol, State, Custody, Need) bound [/any, /any, /custody, /name].
worth_following(Protocol, State, Custody, fn:if(fn:option(Protocol, /null), /result, /nothing)) :- outlives_holders(Protocol, State, Custody).
worth_following(Protocol, State, Custody, /holder) :- fallible(Protocol, State), may_be_in(Protocol, Custody), !outlives_holders(Protocol, State, Custody).
worth_following(Protocol, State, Custody, /holder) :- owing(Protocol, State), answerable(Custody), !outlives_holders(Protocol, State, Custody).

outlives_holders(Protocol, State, Custody) :- must_leave(Protocol, State), answerable(Custody).
outlives_holders(Protocol, State, /owned) :- option(Protocol, /null), fallible(Protocol, State).

may_be_in(Protocol, Custody) :- state(Protocol, _), answerable(Custody).
may_be_in(Protocol, /shared) :- state(Protocol, _), !option(Protocol, /exclusive).

answerable(/owned).
answerable(/borrowed).
