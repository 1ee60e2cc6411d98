# The search: a tabulation in the manner of IFDS, whose rows are merged as in ESP.
#
# An object is [Protocol, State, Custody, Holders]. A frame is one activation of a function:
#
#     [/from, Inst], [/first, Point]       the object was taken up at an event, or where it is first seen
#     [/edge, From, To], [/null, Inst]     it was taken up on an edge or as a literal, and is not followed out of the function
#     [/back, Call, Verdict]                     it came out of that call, where it had been taken up
#     [/in, Function, Object, Facts]       a caller handed it in. All callers that hand in the same share this frame.

Package protocol!

Decl most_holders(Count) descr [constant(8)].

Decl reached(Frame, Point, Object, Facts) descr [fundep([Frame, Point, Object], [Facts]), merge([Facts], "intersection"), demand([])].
reached(Frame, Point, Object, Facts) :- start(Frame, Point, Object, Facts).
reached(Frame, Next, After, Known) :- reached(Frame, Point, Object, Facts), advances(Frame, Point, Object, Facts, _, Next, After, Known).
reached(Inner, Point, Object, Facts) :- descends(_, _, _, Inner), Inner = [/in, Function, Object, Facts], beginning(Function, Point).
reached(Frame, Next, After, Known) :-
  descends(Frame, Call, Object, Inner), Inner = [/in, Callee, Entered, _], reached(Inner, Callee, Left, Found), reached(Frame, Call, Object, Facts),
  resumes(Frame, Call, Object, Facts, Entered, Left, Found, Next, After, Known).
reached([/back, Call, Verdict], Next, After, Known) :-
  reached(Frame, Function, Left, Found), followed(Call, Function), goes_out(Frame), comes_out(Call, Function, Left, Found, Next, After, Known), verdict(Call, Found, Verdict).

# One step within a function

Decl advances(Frame, Point, Object, Facts, Step, Next, After, Known) descr [deferred(), mode("+", "+", "+", "+", "-", "-", "-", "-")].
advances(Frame, Point, Object, Facts, Step, Next, After, fn:set:union(Carried, Set)) :-
  Object = [Protocol, State, Custody, All], !crowded(All), stays_behind(Point, Object, Holders),
  transition(Point, Step, Next, Shown, Ended, Moves, Set), !unwinds(Step), !barred(Frame, Step, Object, Facts),
  reacts(Point, Protocol, State, Holders, NewState, Outcome), renamed(fn:set:union(fn:set:union(Facts, Outcome), Shown), Ended, Moves, Carried),
  renamed(Holders, Ended, Moves, Renamed), all_discarded(Step, Discarded), Moved = fn:if(fn:eq(Custody, /owned), fn:set:prune(Renamed, Discarded), Renamed),
  settled(Step, Protocol, Moved, Remaining), keeps_custody(Step, Protocol, Custody, Holders, Remaining, NewCustody),
  returning_null(Frame, Step, Protocol, fn:set:union(Carried, Set), Remaining, NewHolders),
  After = [Protocol, NewState, NewCustody, NewHolders], of_interest(Frame, After).

# The search goes into a call with the object. If the callee only finds it in memory and cannot redeem it, it also goes on with the other names.
Decl stays_behind(Point, Object, Holders) descr [deferred(), mode("+", "+", "-")].
stays_behind(Point, Object, Holders) :- !enters(Point, Object, _, _), Object = [_, _, _, Holders].
stays_behind(Call, Object, fn:set:no_longer(Holders, 4)) :-
  Object = [Protocol, State, _, Holders], beyond_repair(Protocol, State), enters(Call, Object, _, Handed), fn:set:no_longer(Handed, 4) = [].

Decl crowded(Holders) descr [deferred(), mode("+")].
crowded(Holders) :- fn:list:len(Holders) > fn:most_holders().

Decl reacts(Point, Protocol, State, Holders, NewState, Facts) descr [deferred(), mode("+", "+", "+", "+", "-", "-")].
reacts(Point, Protocol, State, Holders, State, []) :- !befalls(Point, Protocol, Holders, _, _).
reacts(Point, Protocol, State, Holders, NewState, Facts) :-
  befalls(Point, Protocol, Holders, Event, Outcome), step(Protocol, State, Event, NewState), happens(Point, Outcome, /yes, Facts).
reacts(Point, Protocol, State, Holders, State, Facts) :-
  befalls(Point, Protocol, Holders, Event, Outcome), step(Protocol, State, Event, _), happens(Point, Outcome, /no, Facts).

Decl befalls(Point, Protocol, Holders, Event, Outcome) descr [deferred(), mode("+", "+", "+", "-", "-")].
befalls(Point, Protocol, Holders, Event, Outcome) :- meets(Point, Protocol, Holder, Event, Outcome), :list:member(Holder, Holders).

# Unknown code may overwrite a pointer in memory. An object that is a global stays where it is, and a call with an event does nothing else.
Decl settled(Step, Protocol, Holders, Remaining) descr [deferred(), mode("+", "+", "+", "-")].
settled(Step, Protocol, Holders, fn:if(fn:explained(Step, Protocol), Holders, fn:set:union(fn:set:prune(Holders, Unsettled), fn:set:no_longer(Holders, 4)))) :-
  all_unsettled(Step, Unsettled).

explained(Call, Protocol) :- has_event(Call, Protocol), call_target(Call, _), !modelled_call(Call, _).

# An object is /shared once code or names that the search does not follow may have it. It then owes nothing.
Decl keeps_custody(Step, Protocol, Custody, Holders, Remaining, NewCustody) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
keeps_custody(_, _, /shared, _, _, /shared).
keeps_custody(Step, Protocol, /owned, Holders, _, fn:if(fn:or(fn:eq(fn:set:prune(Holders, Shared), Holders), fn:explained(Step, Protocol)), /owned, /shared)) :-
  all_shared(Step, Shared).
keeps_custody(Step, _, /borrowed, Holders, Remaining, fn:if(fn:and(fn:ne(Holders, []), fn:eq(Remaining, []), fn:blurs(Step)), /shared, /borrowed)).

blurs(Call) :- call_target(Call, _).
blurs([Latch, Header]) :- cfg.back_edge(Latch, Header).

# A function that returns null after a failure hands that failure on.
Decl returning_null(Frame, Step, Protocol, Facts, Holders, NewHolders) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
returning_null(Frame, Step, Protocol, Facts, Holders, fn:if(fn:returns_null(Frame, Step, Protocol, Facts), fn:set:union(Holders, [[/result, 0, /at, /any]]), Holders)).

Decl returns_null(Frame, Step, Protocol, Facts) descr [deferred(), mode("+", "+", "+", "+")].
returns_null(Frame, Return, Protocol, Facts) :-
  returns_pointer(Return), option(Protocol, /null), Frame != [/in, _, _, _], :list:member([/result, 0, /is, fn:zero()], Facts).

returns_pointer(Return) :- inst(Return, _, "ret"), operand(Return, 0, Value), pointer.is_pointer(Value).

Decl of_interest(Frame, Object) descr [deferred(), mode("+", "+")].
of_interest(Frame, [Protocol, State, Custody, Holders]) :-
  worth_following(Protocol, State, Custody, Need), !out_of_reach(Frame, Protocol, Holders), suffices(Need, Frame, Holders).

Decl suffices(Need, Frame, Holders) descr [deferred(), mode("+", "+", "+")].
suffices(/nothing, _, _).
suffices(/result, Frame, []) :- may_return_pointer(Frame).
suffices(Need, _, Holders) :- Need != /nothing, Holders != [].

Decl out_of_reach(Frame, Protocol, Holders) descr [deferred(), mode("+", "+", "+")].
out_of_reach(Frame, Protocol, Holders) :-
  option(Protocol, /exclusive), :list:member(Holder, Holders), fn:list:len(Holder) > 4, rooted(Holder, Kind), Kind != /stack, [Kind, Frame] != [/param, [/in, _, _, _]].

Decl may_return_pointer(Frame) descr [deferred(), mode("+")].
may_return_pointer(Frame) :- Frame != [/in, _, _, _], cfg.function_of(fn:list:get(Frame, 1), Function), pointer_result(Function).

pointer_result(Function) :- returns_pointer(Return), cfg.function_of(Return, Function).

worth_following(Protocol, State, Custody, fn:if(fn:option(Protocol, /null), /result, /nothing)) :- outlives_holders(Protocol, State, Custody).
worth_following(Protocol, State, Custody, /holder) :- fallible(Protocol, State), custody(Protocol, Custody), !outlives_holders(Protocol, State, Custody).
worth_following(Protocol, State, Custody, /holder) :- owing(Protocol, State), :list:member(Custody, [/owned, /borrowed]), !outlives_holders(Protocol, State, Custody).

outlives_holders(Protocol, State, Custody) :- must_leave(Protocol, State), :list:member(Custody, [/owned, /borrowed]).
outlives_holders(Protocol, State, /owned) :- option(Protocol, /null), fallible(Protocol, State).

custody(Protocol, Custody) :- state(Protocol, _), :list:member(Custody, [/owned, /borrowed]).
custody(Protocol, /shared) :- state(Protocol, _), !option(Protocol, /exclusive).

# Branches that are not taken

Decl barred(Frame, Step, Object, Facts) descr [deferred(), mode("+", "+", "+", "+")].
barred(_, Step, Object, Facts) :- impossible(Step, Object, Facts).
barred(Frame, Step, Object, Facts) :- Object = [Protocol, _, _, _], no_guessing(Protocol, Frame), rival(Step, Other), !impossible(Other, Object, Facts).
# A field that an allocating call may set, such as an error flag, is taken to tell how the call went.
barred([/back, Call, _], Step, [_, _, Custody, _], _) :- Custody != /borrowed, tests_field(Step, Field), followed(Call, Callee), modifies(Callee, Field).

Decl no_guessing(Protocol, Frame) descr [deferred(), mode("+", "+")].
no_guessing(Protocol, _) :- option(Protocol, /certain).
no_guessing(Protocol, [/in, Function, _, _]) :- option(Protocol, /wary), large(Function).
no_guessing(Protocol, [/in, _, [_, _, _, Holders], _]) :- option(Protocol, /wary), fn:set:no_longer(Holders, 4) = [].

Decl impossible(Step, Object, Facts) descr [deferred(), mode("+", "+", "+")].
impossible(Step, _, Facts) :- refuted(Step, Facts).
impossible(Step, [Protocol, _, _, Holders], _) :-
  null_test(Step, Holder, Null), :list:member(Holder, Holders), Null != fn:if(fn:option(Protocol, /null), /yes, /no).

impossible(Step, [_, _, /owned, Holders], _) :- finds_elsewhere(Step, Holder), :list:member(Holder, Holders).

# A new object is not the buffer within a struct or on the stack that a pointer to it is compared with.
finds_elsewhere([From, To], fn:list:concat(Name, [/at, /any])) :-
  guard.compares_on_edge(From, To, Left, "eq", Right), place(Left, Name, 0), place(Right, Other, Offset), Other != Name, inline_buffer(Other, Offset).

Decl inline_buffer(Name, Offset) descr [deferred(), mode("+", "+")].
inline_buffer([Kind, _], 0) :- :list:member(Kind, [/stack, /global]).
inline_buffer(_, Offset) :- is_number(Offset), Offset != 0.

# Another way that a branch could go, unless that ends the program.
Decl rival(Step, Other) descr [deferred(), mode("+", "-")].
rival([From, To], [From, Other]) :- constant.taken(From, Other), Other != To, !unwinds([From, Other]), !dead_end(Other).

dead_end(Block) :- terminator(Block, Last), inst(Last, _, "unreachable").

null_test([From, To], fn:list:concat(Name, [/at, Offset]), Null) :-
  guard.compares_on_edge(From, To, Left, Predicate, Right), constant(Right, "null"), :match_entry(["eq": /yes, "ne": /no], Predicate, Null),
  place(Left, Name, 0), :list:member(Offset, [0, /any]).

tests_field([From, To], Field) :- guard.compares_on_edge(From, To, Load, _, _), !pointer.is_pointer(Load), field(Load, Field), Field != [_, /any].

# Calls

Decl enters(Call, Object, Callee, Handed) descr [deferred(), mode("+", "+", "-", "-")].
enters(Call, [Protocol, State, _, Holders], Callee, Handed) :-
  followed(Call, Callee), !has_event(Call, Protocol), all_passed(Call, Passed),
  Wanted = fn:if(fn:must_leave(Protocol, State), fn:all_wanted_owned(Callee), fn:all_wanted(Callee)),
  crossing(Protocol, fn:set:rebase(fn:set:rebase(Holders, Passed), Wanted), Handed), Handed != [].

# Recursive structures have too many names for all that lies deep within them.
Decl crossing(Protocol, Holders, Near) descr [deferred(), mode("+", "+", "-")].
crossing(Protocol, Holders, fn:set:no_longer(Holders, fn:if(fn:option(Protocol, /whole), 6, fn:longest()))).

Decl descends(Frame, Call, Object, Inner) descr [demand([])].
descends(Frame, Call, Object, [/in, Callee, [Protocol, State, Custody, Handed], Told]) :-
  reached(Frame, Call, Object, Facts), Object = [Protocol, State, Custody, Holders], !crowded(Holders), enters(Call, Object, Callee, Handed),
  !surrendered(Frame, Object, Callee, Handed), told(Call, Callee, Facts, Told).

# Where only a debt is at stake, a callee is trusted with what it finds in memory, unless it frees that memory, and with what it hands on to be kept.
Decl surrendered(Frame, Object, Callee, Handed) descr [deferred(), mode("+", "+", "+", "+")].
surrendered(Frame, [Protocol, State, /owned, _], Callee, Handed) :- !fallible(Protocol, State), :list:member(Holder, Handed), trusted(Frame, Callee, Holder).

surrendered(_, [Protocol, _, _, _], Callee, Handed) :- too_involved(Protocol, Callee, Handed).

# A large function keeps the invariants of its data in ways that the facts do not capture.
Decl too_involved(Protocol, Function, Holders) descr [deferred(), mode("+", "+", "+")].
too_involved(Protocol, Function, Holders) :- option(Protocol, /whole), large(Function), fn:set:no_longer(Holders, 4) = [], !in_variable(Holders).

Decl in_variable(Holders) descr [deferred(), mode("+")].
in_variable(Holders) :- :list:member([/stack, Alloca, /to, 0, /at, _], Holders), ssa.variable_type(Alloca, Type), type_kind(Type, "pointer").

large(Function) :- stops(Function, Count), Count > 100.

stops(Function, Count) :- stop(Inst), cfg.function_of(Inst, Function) |> do fn:group_by(Function), let Count = fn:count().

Decl trusted(Frame, Callee, Holder) descr [deferred(), mode("+", "+", "+")].
trusted([/in, _, _, _], Callee, Holder) :- fn:list:len(Holder) > 4, root(Holder, [_, Index]), !frees_argument(Callee, Index).
trusted([/in, _, _, _], Callee, [/param, Index, /at, _]) :- takes_argument(Callee, Index).

Decl resumes(Frame, Call, Object, Facts, Entered, Left, Found, Next, After, Known)
  descr [deferred(), mode("+", "+", "+", "+", "+", "+", "+", "-", "-", "-")].
resumes(Frame, Call, Object, Facts, Entered, Left, Found, Next, After, Known) :-
  Object = [Protocol, _, _, Holders], Entered = [_, _, _, Handed], Left = [_, State, Custody, Kept],
  transition(Call, _, Next, _, Ended, _, _), all_passed_back(Call, Back),
  Others = fn:set:difference(Holders, fn:set:rebase(fn:set:difference(Handed, fn:set:no_longer(Handed, 4)), Back)),
  settled(Call, Protocol, fn:set:prune(Others, Ended), Staying), brought_back(Call, Kept, Staying, NewHolders),
  keeps_custody(Call, Protocol, Custody, Others, NewHolders, NewCustody),
  After = [Protocol, State, NewCustody, NewHolders], of_interest(Frame, After), !may_be_altered(Call, Protocol, Holders),
  reported(Call, Left, Found, fn:if(fn:eq(Left, Entered), /same, /changed), Facts, Known).

Decl may_be_altered(Call, Protocol, Holders) descr [deferred(), mode("+", "+", "+")].
may_be_altered(Call, Protocol, Holders) :- option(Protocol, /exclusive), alters(Call, Name), fn:set:prune(Holders, [Name]) != Holders.

# A name in memory that was an argument may have been overwritten, so the callee's parameter does not bring it back.
Decl brought_back(Call, Kept, Staying, Holders) descr [deferred(), mode("+", "+", "+", "-")].
brought_back(Call, Kept, Staying, fn:set:no_longer(fn:set:union(Staying, fn:set:union(Direct, InMemory)), fn:longest())) :-
  all_passed_back(Call, Back), all_ended(Call, Ended), Plain = fn:set:no_longer(Kept, 4),
  settled(Call, /none, fn:set:prune(fn:set:rebase(Plain, Back), Ended), Direct), InMemory = fn:set:rebase(fn:set:difference(Kept, Plain), Back).

# If a callee did something to the object and nothing is known of its result, that result may tell what it did.
Decl reported(Call, Left, Found, Change, Facts, Known) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
reported(Call, [_, _, _, Kept], Found, Change, Facts, fn:set:union(fn:set:prune(Facts, Ended), fn:set:union(Learned, Doubt))) :-
  all_passed_back(Call, Back), all_ended(Call, Ended), Near = fn:set:no_longer(Found, 6), Plain = fn:set:no_longer(Found, 4),
  Learned = fn:set:union(fn:set:prune(fn:set:rebase(Plain, Back), Ended), fn:set:rebase(fn:set:difference(Near, Plain), Back)),
  Result = fn:set:rebase(fn:set:union(Kept, Found), [[[/result, 0], []]]),
  Doubt = fn:if(fn:and(fn:eq(Change, /changed), fn:eq(Result, []), fn:has_status(Call)), [[/value, Call, /is, /doubtful]], []).

has_status(Call) :- followed(Call, _), mentions(_, Call).

# Out to every caller of the function in which the object was taken up

Decl comes_out(Call, Function, Left, Found, Next, After, Known) descr [deferred(), mode("+", "+", "+", "+", "-", "-", "-")].
comes_out(Call, Function, Left, Found, Next, After, Known) :-
  Left = [Protocol, State, Custody, All], crossing(Protocol, All, Kept), !occurs(Protocol, Call, _, _, _), !too_involved(Protocol, Function, Kept), !option(Protocol, /certain), !stays(Custody, Kept),
  event_context(Call, Facts, Aliases), transition(Call, _, Next, _, Ended, _, _), agrees(Call, Function, Facts, Found), !far_fetched(Protocol, Call, Found),
  all_passed_back(Call, Back), Older = fn:if(fn:eq(Custody, /owned), [], Kept), with_aliases(fn:set:rebase(Older, Back), Aliases, Earlier),
  settled(Call, Protocol, fn:set:prune(Earlier, Ended), Staying), brought_back(Call, Kept, Staying, Returned),
  all_destroyed(Call, Destroyed), Holders = fn:if(fn:eq(Custody, /owned), Returned, fn:set:prune(Returned, Destroyed)), Holders != [], !handed_up(Custody, Holders),
  cfg.function_of(Call, Caller), !too_involved(Protocol, Caller, Holders),
  After = [Protocol, State, fn:if(fn:dangles(Left), /shared, Custody), Holders], reported(Call, Left, Found, /changed, Facts, Known).

# Ways out are kept apart if they differ in their result, or in a mode that the caller was itself given.
Decl verdict(Call, Facts, Verdict) descr [deferred(), mode("+", "+", "-")].
verdict(Call, Facts, fn:set:rebase(Facts, Moves)) :- all_telling(Call, Moves).

Decl goes_out(Frame) descr [deferred(), mode("+")].
goes_out([/back, _, _]).
goes_out([/from, _]).
goes_out([/first, _]).

Decl agrees(Call, Callee, Facts, Found) descr [deferred(), mode("+", "+", "+", "+")].
agrees(Call, Callee, Facts, Found) :-
  all_passed(Call, Passed), all_given(Call, Given), !conflict(Callee, fn:set:union(fn:set:rebase(Facts, Passed), Given), Found).

# A way through the callee that needs a flag set in its argument, or one particular number, such as a size of 0, that the caller computes and never tests.
Decl far_fetched(Protocol, Call, Found) descr [deferred(), mode("+", "+", "+")].
far_fetched(Protocol, Call, Found) :- option(Protocol, /whole), computed_argument(Call, Index), known(Found, [/param, Index], Claim), particular(Claim).
far_fetched(Protocol, _, Found) :- option(Protocol, /whole), :list:member([/param, _, /to, _, /is, [/some_of, _]], Found).

Decl particular(Claim) descr [deferred(), mode("+")].
particular([/within, Number, Number]).
particular([/among, _]).

computed_argument(Call, Index) :-
  followed(Call, _), call_arg(Call, Index, Value), !pointer.is_pointer(Value), !evident(Value, _), place(Value, Name, _), Name != [/param, _],
  cfg.function_of(Call, Caller), !tested_in(Caller, Name).

Decl conflict(Callee, Told, Found) descr [deferred(), mode("+", "+", "+")].
conflict(Callee, Told, Found) :-
  :list:member(Fact, Found), pointer_of(Fact, Name), refutes(Told, Name, fn:list:get(Fact, fn:minus(fn:list:len(Fact), 1))), steady(Callee, Name).

# What a callee leaves behind in memory is followed in its caller. Further up, the program's own invariants decide what is used.
Decl dangles(Object) descr [deferred(), mode("+")].
dangles([Protocol, State, /borrowed, Holders]) :- fn:set:no_longer(Holders, 4) = [], !owing(Protocol, State).

Decl stays(Custody, Holders) descr [deferred(), mode("+", "+")].
stays(/shared, Holders) :- fn:set:no_longer(Holders, 4) = [].

# What a callee made and put in a global, or in a field of anything but the caller's locals, belongs to that from here on.
Decl handed_up(Custody, Holders) descr [deferred(), mode("+", "+")].
handed_up(Custody, Holders) :-
  Custody = /owned, :list:member(Holder, Holders), rooted(Holder, Kind), :list:member(Kind, [/param, /global]), Holder != [/param, _, /to, 0, /at, _].
handed_up(/owned, Holders) :- fn:set:no_longer(Holders, 4) = [], fn:set:prune(Holders, [[/value]]) = [].
