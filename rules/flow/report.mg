# Findings for a flow, and for the places where its search gave up. The pack uses itself, so
# that whoever reads its results hears of those.

Package flow!

Decl report(Flow, Rule, Message)
  descr [doc("Makes each sink that a flow reaches a finding of the check Rule, with its path."),
         example("flow.report(Flow, Rule, Message)"), open()]
  bound [/name, /string, /string].

finding(Rule, Inst, Message) :- report(Flow, Rule, Message), nearest(Flow, _, Inst).
finding.step(Rule, Inst, Order, Place, Message) :- report(Flow, Rule, _), path(Flow, Inst, Order, Place, Message).

finding.unoptimised(Rule) :- report(_, Rule, _).
finding.unoptimised("flow-limit").

finding.description("flow-limit", "A search for a flow of data met a bound, so it may have missed findings.").

finding("flow-limit", Place, fn:string:concat("flow ", Flow, " was not followed further from here: ", Reason)) :-
  first_loss(Flow, Limit, Place), reason(Limit, Reason).
finding.related("flow-limit", First, Place, Place, "nor from here") :-
  first_loss(Flow, Limit, First), losses(Flow, Limit, Places), :list:at(Places, Index, Place), Index > 0, Index < fn:most_shown().

reason(/depth, "the data lies behind too many pointers (see flow.max_depth)").
reason(/work, "the search has taken too long (see flow.max_work)").
reason(/places, "the data may be in too many places (see flow.max_places)").

Decl most_shown(Places) descr [constant(4)].

# A search that meets one of these bounds has usually met those before it, and one finding is enough.
Decl limit(Limit) descr [enum(/depth, /places, /work)].

gravest(Flow, Last) :- losses(Flow, Limit, _), limit(Limit) |> do fn:group_by(Flow), let Last = fn:max(Limit).

first_loss(Flow, Limit, Place) :- gravest(Flow, Limit), losses(Flow, Limit, Places), :list:at(Places, 0, Place).

losses(Flow, Limit, Places) :- gave_up(Flow, Place, Limit) |> do fn:group_by(Flow, Limit), let Places = fn:collect(Place).
