# What unknown code can reach has escaped. Unknown code hands back /unknown, not the objects themselves:
# a node is wild if it may hold that. causes.mg retraces these rules.

Package alloc!

wild(Root) :- outside(Cause), view([/outside, Cause], Root, _).
wild(To) :- wild(From), edge(From, To, _), !former(To).
wild(Loaded) :- root_load(Loaded, Pointer, _, _), wild(Pointer).
wild(Cell) :- read(Cell, Object, _), tampered(Object).
wild(Root) :- escaped_object(Function), unknown_entrance(Function, Root).

unknown_entrance(Function, Root) :- entrance(Function, Node), !started_by_library(Function), view(Node, Root, _).

leaked(Root) :- leak(Node, _), view(Node, Root, _).
leaked(Value) :- root_store(Value, _, Pointer, _, _), wild(Pointer).
leaked(Cell) :- escaped_object(Holder), written(Cell, Holder, _).
leaked(Root) :- escaped_object(Function), result_root(Function, Root).

result_root(Function, Root) :- exposed(Function), !started_by_library(Function), view([/result, Function], Root, _).

leaked(From) :- leaked(To), edge(From, To, _).

escaped_object(Object) :- leaked(Root), origin(Root, Object, _).

# An object into which unknown code may have put addresses. What is stored through a pool may lie in any member.
tampered(Object) :- escaped_object(Object), !unwritable(Object).
tampered(Global) :- foreign(Global).
tampered([/members, Pool]) :- tampered(Object), pooled(Object, Pool).

leaked(Cell) :- exposed_pool(Pool), written(Cell, Pool, _).

exposed_pool(Pool) :- escaped_object(Object), pooled(Object, Pool).
