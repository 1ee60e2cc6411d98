# Findings with paths, for the protocols that ask for them. They count where a rule file says `Use protocol!`.

Package protocol!

Decl report(Protocol, Rule)
  descr [doc("Report a protocol's results as findings of a check with this name. The file must say `Use protocol!`."),
         example("protocol.report(Protocol, Rule)"), open()]
  bound [/any, /string].

finding.unoptimised(Rule) :- report(_, Rule).
finding.follows("objects") :- report(Protocol, _), occurs(Protocol, _, _, _, _).

finding(Rule, Inst, fn:string:concat(Action, " is not allowed in the state ", Name)) :-
  report(Protocol, Rule), misuse(Protocol, Inst, State, Event), quoted(Event, Action), quoted(State, Name).
finding(Rule, Origin, fn:string:concat("on some path, this is left in the state ", Name)) :-
  report(Protocol, Rule), left(Protocol, Origin, _, State), quoted(State, Name).
finding(Rule, Inst, "the check cannot follow an object from here, since too many names hold it") :- report(Protocol, Rule), gave_up(Protocol, Inst).
finding(Rule, Function, "the check cannot trace objects back to their beginning here, since they have too many names") :-
  report(Protocol, Rule), all_untraced(Protocol, Functions), :list:at(Functions, 0, Function).
finding.related(Rule, First, Other, Other, "nor here") :-
  report(Protocol, Rule), all_untraced(Protocol, Functions), :list:at(Functions, 0, First), :list:at(Functions, Index, Other), Index > 0,
  Index <= fn:most_shown().

Decl most_shown(Functions) descr [constant(4)].

all_untraced(Protocol, Functions) :- untraced(Protocol, Function) |> do fn:group_by(Protocol), let Functions = fn:collect(Function).

finding.step(Rule, Inst, Order, Place, Message) :- report(Protocol, Rule), path(Protocol, Inst, Order, Place, Message).
finding.step(Rule, Origin, Order, Place, Message) :-
  report(Protocol, Rule), left_path(Protocol, Origin, Order, Place, Message), !misuse(Protocol, Origin, _, _).

Decl quoted(Subject, Text) descr [deferred(), mode("+", "-")].
quoted(Subject, fn:string:concat("'", Word, "'")) :- :string:captures(fn:string:concat(Subject), "(?s)^/?(.*)$", [Word]).
