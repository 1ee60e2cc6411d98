# Findings for a flow. The pack uses itself, so that a rule which states flow.report needs no more.

Package flow!

Decl report(Flow, Rule, Message)
  descr [doc("Makes each sink that a flow reaches a finding of the check Rule, with its path."),
         example("flow.report(Flow, Rule, Message)"), open()]
  bound [/any, /string, /string].

finding(Rule, Inst, Message) :- report(Flow, Rule, Message), nearest(Flow, _, Inst).
finding.step(Rule, Inst, Order, Place, Message) :- report(Flow, Rule, _), path(Flow, Inst, Order, Place, Message).

finding.unoptimised(Rule) :- report(_, Rule, _).

finding.follows("data") :- source(_, _).
finding.follows("data") :- source_memory(_, _, _).
