# For an event that depends on an object's history, go back through moves, callers and results to each name that the object may first have had.

Package protocol!

Decl concerns(Function, Protocol, Holder) bound [/function, /any, /list].
concerns(Function, Protocol, Holder) :- meets(Inst, Protocol, Holder, _, _), rooted(Holder, /global), cfg.function_of(Inst, Function).
concerns(Function, Protocol, Holder) :- earlier(Function, Protocol, Holder).

Decl earlier(Function, Protocol, Holder) bound [/function, /any, /list].
earlier(Function, Protocol, Holder) :- at_event(Function, Protocol, Holder).
earlier(Other, Protocol, Source) :- earlier(Function, Protocol, Holder), comes_from(Function, Protocol, Holder, Other, Source).

at_event(Function, Protocol, Holder) :-
  meets(Inst, Protocol, Holder, Event, _), needs_history(Protocol, Event), !sweeps(Protocol, Inst), cfg.function_of(Inst, Function).

Decl comes_from(Function, Protocol, Holder, Other, Source) descr [deferred(), mode("+", "+", "+", "-", "-")].
comes_from(Function, _, Holder, Function, Source) :- all_undone(Function, Moves), moved(Holder, Moves, Source).
comes_from(Callee, Protocol, Holder, Caller, Source) :-
  !rooted(Holder, /result), followed(Call, Callee), !has_event(Call, Protocol),
  all_passed_back(Call, Moves), moved(Holder, Moves, Source), !foreign(Call, Source), cfg.function_of(Call, Caller).
comes_from(_, _, Holder, Callee, Source) :- root(Holder, [/value, Call]), followed(Call, Callee), moved(Holder, [[[/value, Call], [/result, 0]]], Source).

# In a large program every structure leads to the one that holds a lock. An object in /start is not followed where a function has too many names for it.

Decl most_earlier_names(Count) descr [constant(32)].

tangled(Function, Protocol) :- earlier_names(Function, Protocol, Count), Count > fn:most_earlier_names().

earlier_names(Function, Protocol, Count) :- earlier(Function, Protocol, _) |> do fn:group_by(Function, Protocol), let Count = fn:count().

Decl into_tangle(Call, Protocol, State) descr [deferred(), mode("+", "+", "+")].
into_tangle(Call, Protocol, /start) :- cfg.function_of(Call, Caller), tangled(Caller, Protocol).

Decl traced(Function, Protocol, Holder) bound [/function, /any, /list].
traced(Function, Protocol, Holder) :- at_event(Function, Protocol, Holder), !tangled(Function, Protocol).
traced(Other, Protocol, Source) :- traced(Function, Protocol, Holder), comes_from(Function, Protocol, Holder, Other, Source), !tangled(Other, Protocol).

Decl untraced(Protocol, Function)
  descr [doc("An object may have more than 32 names in this function, so the search did not go back to where it began. An event that is not allowed in /start may be missed."),
         example("protocol.untraced(Protocol, Function)")]
  bound [/any, /function].
untraced(Protocol, Function) :- at_event(Function, Protocol, _), tangled(Function, Protocol).
untraced(Protocol, Other) :- traced(Function, Protocol, Holder), comes_from(Function, Protocol, Holder, Other, _), tangled(Other, Protocol).

Decl moved(Holder, Moves, Source) descr [deferred(), mode("+", "+", "-")].
moved(Holder, Moves, Source) :-
  :list:member(Source, fn:short_enough(fn:set:rebase([Holder], Moves))), !rooted(Source, /literal).

undoes(Function, [Target, Source]) :- moves(Step, [Source, Target]), step_of(Step, Function).

Decl all_undone(Function, Moves) descr [instance("list_of", {/item: "undoes"})].

has_event(Inst, Protocol) :- meets(Inst, Protocol, Holder, _, _), !makes(Inst, Holder).

Decl first_seen(Protocol, Holder, Point) bound [/any, /list, /any].
first_seen(Protocol, Holder, Point) :-
  traced(Function, Protocol, Holder), outermost(Function), rooted(Holder, Kind), :list:member(Kind, [/param, /global]), beginning(Function, Point).
first_seen(Protocol, Holder, Point) :- traced(Function, Protocol, Holder), Holder = [/stack, _, /at, _], beginning(Function, Point).
first_seen(Protocol, Holder, Call) :- traced(_, Protocol, Holder), root(Holder, [/value, Call]), call_target(Call, _), !followed(Call, _).

# No known call from outside its own recursion leads here.
Decl outermost(Function) bound [/function].
outermost(Function) :- function(Function, _), !called_from_outside(Function).

called_from_outside(Function) :- invokes(Caller, Callee), cycle(Callee, Leader), !cycle(Caller, Leader), cycle(Function, Leader).
