# The fixed point.
#
# An edge stays within one function. A call has one for each way through its callee, from an entry to an exit, so
# data comes back only to the call that passed it in. Data whose source is in the function, or in one that has returned
# to it, is rising: it may return to any caller.

Package flow!

origin(Flow, Source) :- source(Flow, Source), wanted(Flow), !dead(Source).
origin(Flow, Inst) :- source_memory(Flow, Inst, _), wanted(Flow), !dead(Inst).

reached(Flow, [/source, Source]) :- origin(Flow, Source).
reached(Flow, Node) :- offered(Flow, Node), !is_rationed(Node).
reached(Flow, Node) :- admitted(Flow, Node, _).

offered(Flow, Node) :- edge(Flow, _, Node), !blocked(Flow, Node).
offered(Flow, Node) :- escape(Flow, _, Node), !blocked(Flow, Node).
offered(Flow, Entry) :- descent(Flow, _, _, Entry).

edge(Flow, Node, fn:if(fn:folded(Next, Folded), Folded, Next)) :- reached(Flow, Node), leads(Flow, Node, Next).
edge(Flow, Node, fn:if(fn:eq(Need, /nothing), Next, [/provided, Need, Next])) :-
  descent(Flow, Node, Call, Entry), ends_in(Flow, Entry, [Exit, Inner]), needs(Call, Entry, Inner, Need), returns(Exit, Call, Next).

descent(Flow, Node, Call, Entry) :- reached(Flow, Node), enters(Node, Call, Entry).

# A way through a function may have a need; see callbacks.mg.
ends_in(Flow, Exit, [Exit, /nothing]) :- reached(Flow, Exit), Exit = [/exit, _, _, _, _].
ends_in(Flow, Node, End) :- edge(Flow, Node, Next), ends_in(Flow, Next, End), Node != [/provided, _, _].
ends_in(Flow, Node, [Exit, Need]) :- provides(Flow, Node, Need, Next), ends_in(Flow, Next, [Exit, _]).

provides(Flow, Node, Need, Next) :- edge(Flow, Node, Next), Node = [/provided, Need, _].

rising(Flow, [/source, Source]) :- origin(Flow, Source).
rising(Flow, Next) :- rising(Flow, Node), edge(Flow, Node, Next).
rising(Flow, Next) :- escape(Flow, _, Next).

escape(Flow, Exit, Next) :- rising(Flow, Exit), returns(Exit, _, Next).
