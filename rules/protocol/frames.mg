# How an object goes into a callee and comes back, and how it comes out of the function that took it up.

Package protocol!

Decl enters(Call, Object, Callee, Handed) descr [deferred(), mode("+", "+", "-", "-")].
enters(Call, [Protocol, State, _, Holders], Callee, Handed) :-
  followed(Call, Callee), !has_event(Call, Protocol),
  Wanted = fn:if(fn:must_leave(Protocol, State), fn:all_wanted_owned(Callee), fn:all_wanted(Callee)),
  crossing(Protocol, fn:set:rebase(fn:set:rebase(Holders, fn:all_passed(Call)), Wanted), Handed), Handed != [].

Decl resumes(Frame, Call, Object, Facts, Entered, Left, Found, Next, After, Known)
  descr [deferred(), mode("+", "+", "+", "+", "+", "+", "+", "-", "-", "-")].
resumes(Frame, Call, Object, Facts, Entered, Left, Found, Next, After, Known) :-
  Object = [Protocol, _, _, Holders], Entered = [_, _, _, Handed], Left = [_, State, Custody, Kept],
  transition(Call, _, Next, _), !may_be_altered(Call, Protocol, Holders),
  # The callee answers for the places in memory that it was told of.
  Others = fn:set:difference(Holders, fn:set:rebase(fn:of_memory(Handed), fn:all_passed_back(Call))),
  brought_back(Call, Kept, Others, NewHolders), keeps_custody(Call, Protocol, Custody, Others, NewHolders, NewCustody),
  After = [Protocol, State, NewCustody, NewHolders], of_interest(Frame, After),
  reported(Call, Left, Found, fn:if(fn:eq(Left, Entered), /same, /changed), Facts, Known).

Decl may_be_altered(Call, Protocol, Holders) descr [deferred(), mode("+", "+", "+")].
may_be_altered(Call, Protocol, Holders) :- option(Protocol, /exclusive), alters(Call, Name), fn:set:prune(Holders, [Name]) != Holders.

# The caller's own names count unless the call may have overwritten them, as it may the place that an argument came from.
Decl brought_back(Call, Kept, Others, Holders) descr [deferred(), mode("+", "+", "+", "-")].
brought_back(Call, Kept, Others, fn:set:prune(fn:short_enough(Names), fn:all_foreign(Call))) :-
  all_passed_back(Call, Back), Own = fn:set:union(Others, fn:set:rebase(fn:of_roots(Kept), Back)),
  settled(Call, fn:set:prune(Own, fn:all_ended(Call)), Standing), Names = fn:set:union(Standing, fn:set:rebase(fn:of_memory(Kept), Back)).

# The caller's facts after a call, given those that the callee found.
Decl reported(Call, Left, Found, Change, Facts, Known) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
reported(Call, [_, _, _, Kept], Found, Change, Facts, fn:set:union(Standing, fn:set:union(InMemory, Doubt))) :-
  all_passed_back(Call, Back), Before = fn:set:union(Facts, fn:all_shown(Call)),
  Standing = fn:set:prune(fn:set:union(Before, fn:set:rebase(fn:of_roots(Found), Back)), fn:all_ended(Call)),
  InMemory = fn:set:rebase(fn:of_memory(fn:within_one_load(Found)), Back),
  Doubt = fn:if(fn:result_may_tell(Call, Change, Kept, Found), [[/value, Call, /is, /doubtful]], []).

# If a callee did something to the object and nothing is known of its result, that result may tell what it did.
Decl result_may_tell(Call, Change, Kept, Found) descr [deferred(), mode("+", "+", "+", "+")].
result_may_tell(Call, /changed, Kept, Found) :- has_status(Call), fn:set:rebase(fn:set:union(Kept, Found), [[[/result, 0], []]]) = [].

has_status(Call) :- followed(Call, _), mentions(_, Call).

# Out to every caller

Decl goes_out(Frame) descr [deferred(), mode("+")].
goes_out([/back, _, _]).
goes_out([/from, _]).
goes_out([/first, _]).

Decl comes_out(Call, Function, Left, Found, Next, After, Known) descr [deferred(), mode("+", "+", "+", "+", "-", "-", "-")].
comes_out(Call, Function, Left, Found, Next, After, Known) :-
  Left = [Protocol, State, Custody, All], crossing(Protocol, All, Kept),
  !occurs(Protocol, Call, _, _, _), !stays_within(Function, Protocol, Custody, Kept), !into_tangle(Call, Protocol, State),
  # This caller can have sent the callee that way.
  event_context(Call, Facts, Aliases), transition(Call, _, Next, _),
  !conflicts(Call, Function, Facts, Found), !far_fetched(Protocol, Call, Found),
  # It has a name for the object, and answers for it.
  caller_names(Call, Custody, Kept, Aliases, Holders), Holders != [], !left_to_caller(Call, Protocol, Custody, Holders),
  After = [Protocol, State, fn:if(fn:dangles(Left), /shared, Custody), Holders],
  reported(Call, Left, Found, /changed, Facts, Known).

# An object that was there before the call also has the names that the caller had for it, but none in memory that the call freed.
Decl caller_names(Call, Custody, Kept, Aliases, Holders) descr [deferred(), mode("+", "+", "+", "+", "-")].
caller_names(Call, /owned, Kept, _, Holders) :- brought_back(Call, Kept, [], Holders).
caller_names(Call, Custody, Kept, Aliases, fn:set:prune(Holders, fn:all_destroyed(Call))) :-
  Custody != /owned, with_aliases(fn:set:rebase(Kept, fn:all_passed_back(Call)), Aliases, Earlier), brought_back(Call, Kept, Earlier, Holders).

# The way through the callee needs something of its arguments that the caller knows to be false.
Decl conflicts(Call, Callee, Facts, Found) descr [deferred(), mode("+", "+", "+", "+")].
conflicts(Call, Callee, Facts, Found) :-
  Told = fn:set:union(fn:set:rebase(Facts, fn:all_passed(Call)), fn:all_given(Call)), :list:member(Fact, Found), subject(Fact, Name),
  refutes(Told, Name, fn:last_item(Fact)), steady(Callee, Name).

# Ways out are kept apart if they differ in their result, or in a mode that the caller was itself given.
Decl verdict(Call, Facts, Verdict) descr [deferred(), mode("+", "+", "-")].
verdict(Call, Facts, fn:set:rebase(Facts, fn:all_telling(Call))).
