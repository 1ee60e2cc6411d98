# Recursion, which leaves stack use without a bound.

Package stack!

# It is reported once for each group of functions, with the shortest cycle through its leader.

inner(Leader, Call, Caller, Callee) :- calls.site(Call, Caller, Callee), calls.component(Caller, Leader), calls.component(Callee, Leader).

Decl back(Function, Calls) descr [fundep([Function], [Calls]), merge([Calls], "min")] bound [/function, /number].
back(Caller, 1) :- inner(Leader, _, Caller, Leader).
back(Caller, fn:plus(Calls, 1)) :- back(Callee, Calls), inner(_, _, Caller, Callee).

nearer(Caller, Call, Leader) :- inner(Leader, Call, Caller, Leader).
nearer(Caller, Call, Callee) :- inner(Leader, Call, Caller, Callee), Callee != Leader, back(Callee, Calls), back(Caller, fn:plus(Calls, 1)).

next(Caller, Call) :- nearer(Caller, Any, _) |> do fn:group_by(Caller), let Call = fn:min(Any).

cycle(Leader, Call, Leader, Callee) :- inner(Leader, _, _, _), next(Leader, Call), nearer(Leader, Call, Callee).
cycle(Leader, Call, Caller, Callee) :- cycle(Leader, _, _, Caller), next(Caller, Call), nearer(Caller, Call, Callee).

finding("stack-recursion", Call, fn:string:concat("'", Name, "' is recursive")) :- cycle(Leader, Call, Leader, _), names.symbol(Leader, Name).

finding.related("stack-recursion", First, fn:minus(0, Calls), Call, fn:string:concat("'", From, "' calls '", To, "'")) :-
  cycle(Leader, First, Leader, _), cycle(Leader, Call, Caller, Callee), Caller != Leader, back(Caller, Calls),
  names.symbol(Caller, From), names.symbol(Callee, To).

# A cycle that only a pointer or the machine code closes matters where it leaves a budget unproven.

hidden_cycle(Leader, "' may call itself through a pointer") :- budgeted(Leader), through_pointer(Leader).
hidden_cycle(Leader, "' is recursive") :-
  budgeted(Caller), link(Caller, Callee), component(Caller, Leader), component(Callee, Leader),
  !through_pointer(Leader), !through_object(Leader), !recursive_in_ir(Leader).

through_pointer(Leader) :- component(Node, Leader), Node != Leader, !routine(Node), !lies_in_object(Node).

# Most code that is given an object, such as a mutex in it, calls none of the functions that the object holds.
through_object(Leader) :- lies_in_object(Group), component(Group, Leader), routine(Leader).

lies_in_object([/callback, [/inside, Object]]) :- called_back([/callback, [/inside, Object]], _).
lies_in_object([/callback, /hooked]) :- called_back([/callback, /hooked], _).

finding("stack-assumed", Place, fn:string:concat("code outside is taken not to call '", Name, "' again through an object that it is given")) :-
  budgeted(Leader), through_object(Leader), !through_pointer(Leader), place(Leader, Place), title(Leader, Name).

recursive_in_ir(Leader) :- calls.recursive(Function), original(Routine, Function), component(Routine, Leader).

finding("stack-recursion", Place, fn:string:concat("'", Name, Kind)) :- hidden_cycle(Leader, Kind), place(Leader, Place), title(Leader, Name).

finding.related("stack-recursion", Place, 0, Call, "this call may lead back to it; state its targets as calls.indirect_target") :-
  hidden_cycle(Leader, _), place(Leader, Place), closing_call(Leader, Call).

closing_call(Leader, Call) :-
  pointer_call(Routine, Any), component(Routine, Leader), calls.group(Any, Group), component(Group, Leader)
  |> do fn:group_by(Leader), let Call = fn:min(Any).
