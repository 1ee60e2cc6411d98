# A forbidden call inside a library's template or generic function is blamed on the project's
# call of that function, since that is the line that can be changed.

Package forbidden!

Decl library(Function) descr [private()] bound [/function].
library(Function) :- function(Function, _), project.foreign(Function), !role(Function, /root).

# One that the project does not call has nobody else to blame.
Decl used(Function) descr [private()] bound [/function].
used(Callee) :- library(Callee), step(_, Caller, Callee), !library(Caller).
used(Callee) :- used(Caller), step(_, Caller, Callee), library(Callee).

# How many calls within libraries lead to a forbidden function.
Decl depth(Function, Calls) descr [private(), fundep([Function], [Calls]), merge([Calls], "min")] bound [/function, /number].
depth(Function, 0) :- role(Function, /callee).
depth(Caller, fn:plus(Calls, 1)) :- depth(Callee, Calls), step(_, Caller, Callee), used(Caller).

Decl closer(Caller, Call, Callee) descr [private()] bound [/function, /inst, /function].
closer(Caller, Call, Callee) :- depth(Callee, Calls), step(Call, Caller, Callee), depth(Caller, fn:plus(Calls, 1)).

Decl first_closer(Caller, Call) descr [private()] bound [/function, /inst].
first_closer(Caller, Call) :- closer(Caller, Any, _) |> do fn:group_by(Caller), let Call = fn:min(Any).

Decl descent(Start, Function) descr [private()] bound [/function, /function].
descent(Start, Start) :- blamed(_, _, Start).
descent(Start, Callee) :- descent(Start, Caller), first_closer(Caller, Call), closer(Caller, Call, Callee).

Decl blamed(Call, Caller, Callee) descr [private()] bound [/inst, /function, /function].
blamed(Call, Caller, Callee) :- depth(Callee, _), step(Call, Caller, Callee), !used(Caller).

Decl violation(Call, Caller, Forbidden) descr [private()] bound [/inst, /function, /function].
violation(Call, Caller, Forbidden) :- blamed(Call, Caller, Callee), descent(Callee, Forbidden), role(Forbidden, /callee).

finding.related("forbidden-call", Blamed, [1, fn:minus(0, Calls)], Call, fn:string:concat("'", From, "' calls '", To, "'")) :-
  blamed(Blamed, _, Start), descent(Start, Caller), first_closer(Caller, Call), closer(Caller, Call, Callee),
  depth(Caller, Calls), names.symbol(Caller, From), names.symbol(Callee, To).
