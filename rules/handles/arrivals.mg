# Forward along the paths of trace.mg: which sources reach each node. Two are enough. The nearest
# are taken, as [Steps, Global], because they arrive first and so each node is settled once.

Package handles!

Decl nearest(Node, Source) descr [fundep([Node], [Source]), merge([Source], "min")] bound [/any, /list].
nearest(Node, [0, Global]) :- comes_from(Node, Global), source(_, Global).
nearest(Node, Further) :- comes_from(Node, Earlier), nearest(Earlier, Source), one_step_on(Source, Further).

Decl one_step_on(Source, Further) descr [deferred(), mode("+", "-")] bound [/list, /list].
one_step_on(Source, [fn:plus(fn:list:get(Source, 0), 1), fn:list:get(Source, 1)]).

one(Node, fn:list:get(Source, 1)) :- nearest(Node, Source).

Decl another(Node, Source) descr [fundep([Node], [Source]), merge([Source], "min")] bound [/any, /list].
another(Node, [0, Other]) :- comes_from(Node, Earlier), one(Node, Global), one(Earlier, Other), Other != Global.
another(Node, Further) :-
  comes_from(Node, Earlier), another(Earlier, Source), one(Earlier, Global), one(Node, Global), one_step_on(Source, Further).

# First and Last are the same if only one source reaches the node.
globals(Node, Global, Global) :- one(Node, Global), !another(Node, _).
globals(Node, fn:list:get(Both, 0), fn:list:get(Both, 1)) :-
  one(Node, Global), another(Node, Source), Both = fn:set:of([Global, fn:list:get(Source, 1)]).

stray(Node, Origin) :- reason(Origin, _), comes_from(Node, Origin).
stray(Node, Origin) :- comes_from(Node, Earlier), stray(Earlier, Origin).
