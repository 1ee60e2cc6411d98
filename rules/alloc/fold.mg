# Most nodes need no set of their own. Before the fixed point, in linear time:
#
# 1. Nodes that reach no pointer and no memory are dropped.
# 2. The nodes of a cycle of copies become one.
# 3. A node with one source is a view of it, at a shift. The others are roots.
# 4. Loads of the same bytes through views of one root become one root.

Package alloc!

needed(Value) :- pointer.is_pointer(Value).
needed(Pointer) :- spans(_, _, Pointer, _).
needed(Node) :- leak(Node, _), !plain_number(Node).
needed(Node) :- store(Node, _, _, _), !plain_number(Node).
needed(Node) :- becomes_pointer(Node).
needed(Pointer) :- store(_, Pointer, _, _).
needed(Constant) :- initially(_, _, Constant, _).
needed([/result, Function]) :- exposed(Function).
needed([/spilled, Call]) :- spills(Call, _, _, _).
needed(Target) :- dispatch(_, Target, _).
needed(Argument) :- dispatch(Call, _, _), passes(Call, _, Argument), !plain_number(Argument).
needed(Pointer) :- overwritten(Pointer).
needed(Node) :- resized_node(_, Node).
needed(Node) :- flow_if(_, _, Node, _).
needed(Pointer) :- flow_if(_, Pointer, _, _).
needed(From) :- needed(To), flow(From, To, _), !plain_number(From).
needed(Pointer) :- needed(Node), load(Node, Pointer, _, _).

# A node that gets addresses from more than the flows into it.
fed(Node) :- address(Node, _).
fed([/outside, Cause]) :- outside(Cause).
fed(/joined) :- joins_threads(_).
fed(/thrown) :- plain_exceptions().
fed([/lent, Value]) :- lent(Value).
fed(Node) :- entrance(_, Node).
fed(Node) :- new_node(_, _, Node).
fed([/other, Call]) :- may_allocate(Call), calls.indirect(Call).
fed([/other, Call]) :- resizes_own(Call).
fed([/out, Call, Index]) :- stores_new(Call, Index), calls.indirect(Call).
fed(Node) :- flow_if(_, _, _, Node).
fed(Cast) :- inst(Cast, _, "inttoptr").

outside(Cause) :- flow([/outside, Cause], _, _).
outside(Cause) :- store([/outside, Cause], _, _, _).

copies(From, To) :- flow(From, To, [0, 0, 0]), needed(To), flow(_, From, [0, 0, 0]), flow(To, _, [0, 0, 0]).

Decl cycle(Node, Leader) descr [graph("components", "copies")].

Decl leader(Node, Leader) descr [deferred(), mode("+", "-")].
leader(Node, Leader) :- cycle(Node, Leader).
leader(Node, Node) :- !cycle(Node, _).

link(Source, Target, Shift) :- flow(From, To, Shift), needed(To), leader(From, Source), leader(To, Target), Source != Target.
link(Node, Node, Shift) :- flow(From, To, Shift), Shift != [0, 0, 0], needed(To), leader(From, Node), leader(To, Node).

links(To, Count) :- link(_, To, _) |> do fn:group_by(To), let Count = fn:count().

root(Leader) :- fed(Node), leader(Node, Leader).
root(Node) :- links(Node, Count), Count > 1.

# A node without a row holds no address.
led_view(Root, Root, [0, 0, 0]) :- root(Root).
led_view(To, Root, fn:strided:plus(Before, Shift)) :- led_view(From, Root, Before), link(From, To, Shift), !root(To).
led_view(Node, [/loaded, Root, fn:strided:plus(Before, Shift), Bytes], [0, 0, 0]) :-
  led_view(Pointer, Root, Before), led_load(Node, Pointer, Shift, Bytes).

led_load(Node, Leader, Shift, fn:greatest(Bytes, 1)) :- load(Node, Pointer, Shift, Bytes), needed(Node), leader(Pointer, Leader).

view(Node, Root, Shift) :- led_view(Node, Root, Shift).
view(Node, Root, Shift) :- cycle(Node, Leader), led_view(Leader, Root, Shift).

# The constraints, between roots.

root_flow(Root, To, Shift) :- gathers(Root, To, Shift), Root != To.
# A loop that steps a pointer takes any number of steps.
root_flow(Root, Root, fn:strided:hull(Shift, fn:strided:hull(Down, Up))) :-
  gathers(Root, Root, Shift), Shift != [0, 0, 0], Shift = [Low, High, _],
  Down = fn:strided:multiples(fn:least(Low, 0), 0, fn:endless()), Up = fn:strided:multiples(fn:greatest(High, 0), 0, fn:endless()).

gathers(Root, To, fn:strided:plus(Before, Shift)) :- root(To), link(From, To, Shift), led_view(From, Root, Before).

root_load(Loaded, Root, fn:strided:plus(Before, Shift), Bytes) :-
  led_load(Node, Pointer, Shift, Bytes), led_view(Pointer, Root, Before), led_view(Node, Loaded, _).

root_store(Value, ValueShift, Root, fn:strided:plus(Before, Shift), Bytes) :-
  store(Node, Pointer, Shift, Bytes), Bytes > 0, view(Node, Value, ValueShift), view(Pointer, Root, Before).
