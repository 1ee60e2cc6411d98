# Indirect calls, whose targets are found in the fixed point. The calls of one signature through one root
# have the same targets, so they share a hub: a node for each argument and one for the result. A table of
# functions then costs its calls plus its entries, not their product.

Package alloc!

hub_of(Call, [Root, Signature]) :- dispatch(Call, Target, Signature), view(Target, Root, _).

hub(Hub, Root, Signature) :- hub_of(_, Hub), Hub = [Root, Signature].

Decl suits(Signature, Function) descr [deferred(), mode("+", "+")].
suits(/callback, Function) :- global(Function, "function", _).
suits(Signature, Function) :- calls.admits(Signature, Function).

aimed(Hub, Function) :- hub(Hub, Root, Signature), points(Root, Function, _), global(Function, "function", _), suits(Signature, Function).

# The calls through the pool of functions share one more hub for each signature.
relays(Hub, [/code, Signature]) :- hub(Hub, Root, Signature), points(Root, /code, _).
aimed([/code, Signature], Function) :- relayed_signature(Signature), pooled(Function, /code), suits(Signature, Function).

relayed_signature(Signature) :- relays(_, [_, Signature]).

may_reach(Hub, Function) :- aimed(Hub, Function).
may_reach(Hub, Function) :- relays(Hub, Shared), aimed(Shared, Function).

own_argument(Hub, Index, [/passed, Hub, Index]) :- hub_of(Call, Hub), passes(Call, Index, _).

shared_argument(Hub, Index, Node) :- own_argument(Hub, Index, Node).
shared_argument(Shared, Index, [/passed, Shared, Index]) :- relays(Hub, Shared), own_argument(Hub, Index, _).

root_flow(Source, Node, Shift) :- hub_of(Call, Hub), passes(Call, Index, Argument), view(Argument, Source, Shift), own_argument(Hub, Index, Node).
root_flow([/returned, Hub], Target, [0, 0, 0]) :- hub_of(Call, Hub), view([/other, Call], Target, _).

edge(Node, [/passed, Shared, Index], [0, 0, 0]) :- relays(Hub, Shared), own_argument(Hub, Index, Node).
edge([/returned, Shared], [/returned, Hub], [0, 0, 0]) :- relays(Hub, Shared).

edge(Node, Target, [0, 0, 0]) :- aimed(Hub, Function), shared_argument(Hub, Index, Node), accepts(Function, Index, Receiver), view(Receiver, Target, _).
edge(Source, [/returned, Hub], Shift) :- aimed(Hub, Function), returns(Function, Result), view(Result, Source, Shift).

binds_each_call(Function) :- makes_memory(Function).
binds_each_call(Function) :- variadic(Function, _).

bound_call(Call, Function) :- binds_each_call(Function), may_reach(Hub, Function), hub_of(Call, Hub), calls.indirect(Call).

edge(Source, Target, fn:strided:plus(Before, Shift)) :-
  bound_call(Call, Function), binds(Call, Function, From, To, Shift), view(From, Source, Before), view(To, Target, _).

called_back(Function) :- may_reach([_, /callback], Function).

# The library may keep what a callback returns, as it does for a thread.
kept_result(Site, [/returned, Hub]) :- callback(Site, Function, Index, Call), library.keeps(Function, Index), hub_of(Call, Hub).

starts(Site, /leaked, Result) :- kept_result(Site, Result), !joins_threads(_).
edge(Result, Root, [0, 0, 0]) :- kept_result(_, Result), view(/joined, Root, _).

# The calls through a hub may run unknown code.
entails(/wild, Root, /leaving, Hub) :- hub(Hub, Root, _).
starts(Site, /leaving, Hub) :- opaque(Function), may_reach(Hub, Function), hub_of(Call, Hub), Site = fn:if(fn:eq(Call, [/callback, Own, _]), Own, Call).
entails(/leaving, Hub, /leaked, Node) :- own_argument(Hub, _, Node).
entails(/leaving, Hub, /wild, [/returned, Hub]) :- hub(Hub, _, _).
