# With roots, a call is reported once, with a shortest path from the nearest root.

Package forbidden!

Decl distance(Function, Calls) descr [private(), fundep([Function], [Calls]), merge([Calls], "min")] bound [/function, /number].
distance(Root, 0) :- role(Root, /root).
distance(Callee, fn:plus(Calls, 1)) :- distance(Caller, Calls), step(_, Caller, Callee).

Decl entered_by(Function, Call) descr [private()] bound [/function, /inst].
entered_by(Function, Call) :-
  step(Any, Caller, Function), distance(Caller, Calls), distance(Function, fn:plus(Calls, 1))
  |> do fn:group_by(Function), let Call = fn:min(Any).

Decl origin(Function, Root) descr [private()] bound [/function, /function].
origin(Root, Root) :- role(Root, /root).
origin(Function, Root) :- origin(Caller, Root), step(Call, Caller, Function), entered_by(Function, Call).

# A call to report, and the end of its message.
Decl reached(Rule, Call, Caller, What) descr [private()] bound [/string, /inst, /function, /string].
reached("forbidden-call", Call, Caller, fn:string:concat("'", Name, "', which it must not call")) :-
  distance(Caller, _), violation(Call, Caller, Callee), names.symbol(Callee, Name).
reached("forbidden-unresolved", Call, Caller, "an indirect call with no known target") :-
  distance(Caller, _), calls.unresolved(Call, Caller), !role(Caller, /trusted), !role(Caller, /callee).
reached("forbidden-unresolved", Call, Caller, fn:string:concat("'", Name, "', whose body was not given")) :-
  entered_by(Callee, Call), step(Call, Caller, Callee), !role(Callee, /callee), !role(Callee, /trusted),
  declaration(Callee, Symbol), !:string:starts_with(Symbol, "llvm."), names.symbol(Callee, Name).

finding(Rule, Call, fn:string:concat("'", Name, "' reaches ", What)) :-
  reached(Rule, Call, Caller, What), origin(Caller, Root), names.symbol(Root, Name).

# The last hundred steps of a path.
Decl path(Last, Function) descr [private()] bound [/function, /function].
path(Last, Last) :- reached(_, _, Last, _).
path(Last, Caller) :-
  path(Last, Function), entered_by(Function, Call), step(Call, Caller, Function),
  distance(Last, Length), distance(Caller, Calls), Calls > fn:minus(Length, 100).

finding.related(Rule, Reported, [0, Calls], Call, fn:string:concat("'", From, "' calls '", To, "'")) :-
  reached(Rule, Reported, Last, _), path(Last, Function), entered_by(Function, Call), step(Call, Caller, Function),
  distance(Function, Calls), names.symbol(Caller, From), names.symbol(Function, To).
