# With roots, a call is reported once, with a shortest path from the nearest root. A path of
# certain calls is shorter than any that has a guess in it.

Package forbidden!

reached(Root) :- role(Root, /root).
reached(Callee) :- reached(Caller), step(_, Caller, Callee).

Decl length_of_guess(Length) descr [constant(1000000)].

hop(Call, Caller, Callee, 1) :- rooted(), step(Call, Caller, Callee).
hop(Place, From, To, fn:length_of_guess()) :- rooted(), guess(Place, From, To).
hop(Place, From, To, fn:length_of_guess()) :- follow(Place, From, To).

Decl distance(Node, Length) descr [fundep([Node], [Length]), merge([Length], "min")].
distance(Root, 0) :- role(Root, /root).
distance(To, fn:plus(Before, Length)) :- distance(From, Before), hop(_, From, To, Length).

first_hop(Node, Hop) :-
  hop(Place, From, Node, Length), distance(From, Before), distance(Node, fn:plus(Before, Length)), Any = fn:pair(Place, From)
  |> do fn:group_by(Node), let Hop = fn:min(Any).

entered_by(Node, Place, From) :- first_hop(Node, fn:pair(Place, From)).

origin(Root, Root) :- role(Root, /root).
origin(Node, Root) :- origin(From, Root), entered_by(Node, _, From).

# Groups are left out of what is shown: the call that led into one is the place.
group(Node) :- follow(_, _, Node), !global(Node, "function", _).

Decl shown(Place, From, Call, Caller) descr [deferred(), mode("+", "+", "-", "-")].
shown(Call, Caller, Call, Caller) :- !group(Caller).
shown(_, Group, Call, Caller) :- group(Group), entered_by(Group, Call, Caller).

# A call to report, and the end of its message.
Decl report(Rule, Call, Caller, What) bound [/string, /entity, /any, /string].
report("forbidden-call", Call, Caller, fn:string:concat("reaches '", Name, "', which it must not call")) :-
  reached(Caller), violation(Call, Caller, Callee), title(Callee, Name).
report("forbidden-possible", Call, Caller, fn:string:concat("may reach '", Name, "', which it must not call")) :-
  possible(Call, Caller, Callee), title(Callee, Name).
report("forbidden-unknown", Call, Caller, "reaches a call through a pointer that comes from outside the modules") :- unresolved(Call, Caller), leaves(Call).
report("forbidden-unresolved", Call, Caller, "reaches an indirect call with no known target") :- unresolved(Call, Caller), !leaves(Call), !followed(Call).
report(fn:if(fn:standard(Callee), "forbidden-unresolved", "forbidden-unknown"), Call, Caller, fn:string:concat("reaches '", Name, "', whose body was not given")) :-
  missing_body(Callee), entered_by(Callee, Call, Caller), names.symbol(Callee, Name).

finding.related("forbidden-unknown", Call, [1, 0], Call, Cure) :-
  report("forbidden-unknown", Call, _, _),
  Cure = fn:if(fn:leaves(Call), "state its targets as calls.indirect_target", "add its module with --whole-program, or accept it with -D forbidden.trusted=NAME").

unresolved(Call, Caller) :- rooted(), calls.unresolved(Call, _), caller(Call, Caller), reached(Caller), !closed(Caller).

leaves(Call) :- unresolved(Call, _), call_target(Call, Pointer), calls.from_outside(Pointer).
leaves(Call) :- unresolved(Call, _), finds_symbols(), alloc.calls_symbol(Call).

finds_symbols() :- rooted(), library.provides(_, "dlsym").

# What these do by themselves is not the project's call.
standard(Function) :- missing_body(Function), library.provides(Function, Name), library.listed(Name, _).
standard(Function) :- missing_body(Function), project.runtime(Function).

followed(Call) :- in_doubt(), calls.indirect(Call), !calls.unknown_pointer(Call).

possible(Call, Caller, Forbidden) :- distance(Caller, _), !reached(Caller), violation(Call, Caller, Forbidden).
possible(Call, Caller, Forbidden) :- guessed_into(Call, Caller, Callee), descent(Callee, Forbidden), role(Forbidden, /callee).

# A guess that leads straight to a forbidden function, or into a library that calls one.
guessed_into(Call, Caller, Callee) :-
  rooted(), depth(Callee, _), hop(Place, From, Callee, Length), Length > 1, distance(From, _), shown(Place, From, Call, Caller).

finding.wants_body(Function) :- missing_body(Function).
# Another module may hold the definition that links, or the body behind a pointer.
finding.wants_body(Global) :- rooted(), linkage.replaceable(Global), calls.denotes(Global, Function), may_run(Function).
finding.wants_body(Function) :- rooted(), declaration(Function, _), calls.address_taken(Function), may_run(Function).
finding.wants_body(Call) :-
  rooted(), through_pointer(Call, Pointer), !fixed_target(Pointer), caller(Call, Caller), distance(Caller, _), !closed(Caller).

through_pointer(Call, Pointer) :- calls.unresolved(Call, _), call_target(Call, Pointer).
through_pointer(Call, Pointer) :- library.calls(Receiver, Index), !closed(Receiver), calls.target(Call, Receiver), call_arg(Call, Index, Pointer).

Decl fixed_target(Pointer) descr [deferred(), mode("+")].
fixed_target(Pointer) :- calls.denotes(Pointer, _).
fixed_target(Address) :- constant(Address, _).

may_run(Function) :- distance(Function, _), !closed(Function).
may_run(Function) :- meets_pointer(), calls.address_taken(Function), !closed(Function).

missing_body(Function) :- reached(Function), declaration(Function, _), !closed(Function), !library.intrinsic(Function).

finding(Rule, Call, fn:string:concat("'", Name, "' ", What)) :- report(Rule, Call, Caller, What), origin(Caller, Root), title(Root, Name).

called_from(Node, Call, Caller) :- entered_by(Node, Place, From), !group(Node), shown(Place, From, Call, Caller).

# The last hundred steps of a path.
path(Last, Last, 0) :- report(_, _, Last, _).
path(Last, Caller, fn:plus(Steps, 1)) :- path(Last, Node, Steps), Steps < 99, called_from(Node, _, Caller).

finding.related(Rule, Reported, [0, Length], Call, fn:string:concat("'", From, "' ", Verb, " '", To, "'")) :-
  report(Rule, Reported, Last, _), path(Last, Node, _), called_from(Node, Call, Caller), distance(Node, Length),
  Verb = fn:if(fn:target(Call, Node), "calls", "may call"), title(Caller, From), title(Node, To).
