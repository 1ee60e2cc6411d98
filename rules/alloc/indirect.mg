# Indirect calls, whose targets are found in the fixed point. The calls through one root have the
# same targets, so they share a node for each argument and one for the result. A table of functions
# then costs its calls plus its entries, not their product.

Package alloc!

target_root(Call, Root) :- calls.indirect(Call), call_target(Call, Target), view(Target, Root, _).

called_root(Root) :- target_root(_, Root).

aimed(Root, Function) :- called_root(Root), points(Root, Function, _), global(Function, "function", _).

shared_argument(Root, Index, [/passed, Root, Index]) :- target_root(Call, Root), passes(Call, Index, _).

root_flow(Source, Node, Shift) :-
  target_root(Call, Root), passes(Call, Index, Argument), view(Argument, Source, Shift), shared_argument(Root, Index, Node).
edge(Node, Target, [0, 0, 0]) :-
  aimed(Root, Function), shared_argument(Root, Index, Node), accepts(Function, Index, Receiver), view(Receiver, Target, _).
edge(Source, [/returned, Root], Shift) :- aimed(Root, Function), returns(Function, Result), view(Result, Source, Shift).
root_flow([/returned, Root], Target, [0, 0, 0]) :- target_root(Call, Root), view(Call, Target, _).

binds_each_call(Function) :- allocates(Function).
binds_each_call(Function) :- variadic(Function, _).

bound_call(Call, Function) :- target_root(Call, Root), aimed(Root, Function), binds_each_call(Function).

edge(Source, Target, Shift) :-
  bound_call(Call, Function), binds(Call, Function, From, To), view(From, Source, Shift), view(To, Target, _).
points(Root, Call, [0, 0, 0]) :- bound_call(Call, Function), allocates(Function), view([/new, Call], Root, _).
escaped(Call) :- bound_call(Call, Function), sizes_result(Function).

# The calls through a root may run unknown code.
leaves(Root) :- called_root(Root), wild(Root).
leaves(Root) :- aimed(Root, Function), opaque(Function).
leaked(Node) :- leaves(Root), shared_argument(Root, _, Node).
wild([/returned, Root]) :- leaves(Root).
