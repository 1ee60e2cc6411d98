# A forbidden call inside a library's template or generic function is blamed on the project's
# call of that function, since that is the line that can be changed.

Package forbidden!

library(Function) :- function(Function, _), project.foreign(Function), !role(Function, /root).
library(Function) :- wholly_runtime(Function).

# The project's closures are inlined into functions of the runtime, too.
wholly_runtime(Function) :- project.runtime(Function), function(Function, _), !role(Function, /root), !hosts_other_code(Function).

hosts_other_code(Function) :-
  project.runtime(Function), block(Block, Function), inst(Inst, Block, _), dbg_location(Inst, Location), in_other_code(Location).

in_other_code(Location) :- copy_at(Location, Subprogram, _), !project.runtime(Subprogram).
in_other_code(Location) :- in_other_code(Site), inlined_at(Location, Site).

# One that the project does not call has nobody else to blame. What the runtime does by itself is not reported.
used(Function) :- wholly_runtime(Function).
used(Callee) :- library(Callee), step(_, Caller, Callee), !library(Caller).
used(Callee) :- used(Caller), step(_, Caller, Callee), library(Callee).

# How many calls within libraries lead to a forbidden function.
Decl depth(Function, Calls) descr [fundep([Function], [Calls]), merge([Calls], "min")].
depth(Function, 0) :- role(Function, /callee).
depth(Caller, fn:plus(Calls, 1)) :- depth(Callee, Calls), step(_, Caller, Callee), used(Caller).

closer(Caller, Call, Callee) :- depth(Callee, Calls), step(Call, Caller, Callee), depth(Caller, fn:plus(Calls, 1)).

first_closer(Caller, Call) :- closer(Caller, Any, _) |> do fn:group_by(Caller), let Call = fn:min(Any).

descent(Start, Start) :- blamed(_, _, Start).
descent(Start, Start) :- guessed_into(_, _, Start).
descent(Start, Callee) :- descent(Start, Caller), first_closer(Caller, Call), closer(Caller, Call, Callee).

blamed(Call, Caller, Callee) :- depth(Callee, _), step(Call, Caller, Callee), !used(Caller).

violation(Call, Caller, Forbidden) :- blamed(Call, Caller, Callee), descent(Callee, Forbidden), role(Forbidden, /callee).

finding.related("forbidden-call", Blamed, [1, fn:minus(0, Calls)], Call, fn:string:concat("'", From, "' calls '", To, "'")) :-
  blamed(Blamed, _, Start), descent(Start, Caller), first_closer(Caller, Call), closer(Caller, Call, Callee),
  depth(Caller, Calls), title(Caller, From), title(Callee, To).
