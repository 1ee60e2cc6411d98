# Forward along the paths of trace.mg: which sources reach each node. Two are enough. The nearest
# are taken, as [Steps, Global], because they arrive first and so each node is settled once.

Package handles!

Decl nearest(Node, Source) descr [fundep([Node], [Source]), merge([Source], "min")] bound [/any, /list].
nearest(Node, [0, Global]) :- comes_from(Node, Global), source(_, Global).
nearest(Node, [fn:plus(Steps, 1), Global]) :- comes_from(Node, Earlier), nearest(Earlier, [Steps, Global]).

one(Node, Global) :- nearest(Node, [_, Global]).

Decl another(Node, Source) descr [fundep([Node], [Source]), merge([Source], "min")] bound [/any, /list].
another(Node, [0, Other]) :- comes_from(Node, Earlier), one(Node, Global), one(Earlier, Other), Other != Global.
another(Node, [fn:plus(Steps, 1), Other]) :- comes_from(Node, Earlier), another(Earlier, [Steps, Other]), one(Earlier, Global), one(Node, Global).

# First and Last are the same if only one source reaches the node.
globals(Node, Global, Global) :- one(Node, Global), !another(Node, _).
globals(Node, First, Last) :- one(Node, Global), another(Node, [_, Other]), [First, Last] = fn:set:of([Global, Other]).

stray(Node, Origin) :- reason(Origin, _), comes_from(Node, Origin).
stray(Node, Origin) :- comes_from(Node, Earlier), stray(Earlier, Origin).
