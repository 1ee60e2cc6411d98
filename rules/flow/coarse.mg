# The search for data that the exact one cannot follow to its end. Its graph has a few nodes for each value, so it needs no bound.
#
#     [/source, Source] and [/sink, Inst]
#     [/near, Value, Depth]             data lies Depth pointers from a value, at any offset and at any time
#     [/put, Pointer, Level, Depth]     it is there since memory was written, Level pointers from this one
#     [/field, Field, Level, Depth]     likewise from the address of a field, in every struct of its type; see records.mg
#     [/given, Inst, Value, Depth]      a sink or a function without a body gets it
#     [/result, Function, Depth]        a function returns it
#
# coarse_steps.mg has the edges. As in search.mg, data comes back only to the call that passed it in, unless it is rising.

Package flow!

coarsened() :- outgrows(_, _).

roams(Flow, [/source, Source]) :- outgrows(Flow, Source).
roams(Flow, Next) :- hop(Flow, _, Next).
roams(Flow, Entry) :- dive(Flow, _, _, Entry).
roams(Flow, Next) :- leap(Flow, _, Next).

hop(Flow, Node, Next) :- roams(Flow, Node), Node = [/near, Value, Depth], near_spreads(Flow, Value, Depth, Next), !halts(Flow, Next).
hop(Flow, Node, Next) :- roams(Flow, Node), Node = [/put, Pointer, Level, Depth], put_spreads(Pointer, Level, Depth, Next), !halts(Flow, Next).
hop(Flow, Node, Next) :- roams(Flow, Node), Node != [/near, _, _], Node != [/put, _, _, _], spreads(Flow, Node, Next), !halts(Flow, Next).
hop(Flow, Node, Next) :- dive(Flow, Node, Call, Entry), comes_to(Flow, Entry, Exit), surfaces(Exit, Call, Next), !halts(Flow, Next).

dive(Flow, Node, Call, Entry) :- roams(Flow, Node), dives(Flow, Node, Call, Entry), !halts(Flow, Entry).

comes_to(Flow, Exit, Exit) :- roams(Flow, Exit), is_exit(Exit).
comes_to(Flow, Node, Exit) :- hop(Flow, Node, Next), comes_to(Flow, Next, Exit), !is_common(Node).

floats(Flow, [/source, Source]) :- outgrows(Flow, Source).
floats(Flow, Node) :- roams(Flow, Node), is_common(Node).
floats(Flow, Next) :- floats(Flow, Node), hop(Flow, Node, Next).
floats(Flow, Next) :- leap(Flow, _, Next).

leap(Flow, Exit, Next) :- floats(Flow, Exit), surfaces(Exit, _, Next), !halts(Flow, Next).

# Memory that belongs to no one call.
Decl is_common(Node) descr [deferred(), mode("+")].
is_common([/field, _, _, _]).
is_common([/near, Global, _]) :- global(Global, _, _).
is_common([/put, Global, _, _]) :- global(Global, _, _).

# Which source and which way lead to a sink is read off the edges, without matching returns again.

Decl coarse_move(Flow, Node, Next) descr [deferred(), mode("+", "+", "-"), mode("+", "-", "+")].
coarse_move(Flow, Node, Next) :- hop(Flow, Node, Next).
coarse_move(Flow, Node, Entry) :- dive(Flow, Node, _, Entry).
coarse_move(Flow, Node, Next) :- leap(Flow, Node, Next).

coarse_start(Flow, [/source, Source]) :- outgrows(Flow, Source).

# Most nodes that lead to a sink lie on one cycle, so the sources are handed from knot to knot.

useful_move([Flow, Node], [Flow, Next]) :- leads_to_sink(Flow, Next), coarse_move(Flow, Node, Next).

leads_to_sink(Flow, [/sink, Inst]) :- roams(Flow, [/sink, Inst]).
leads_to_sink(Flow, Node) :- leads_to_sink(Flow, Next), coarse_move(Flow, Node, Next).

Decl knot(Node, First) descr [graph("components", "useful_move")].

joins_knots(From, To) :- useful_move(Node, Next), knot(Node, From), knot(Next, To), From != To.

stems_from([Flow, [/source, Source]], Source) :- outgrows(Flow, Source).
stems_from(To, Source) :- stems_from(From, Source), joins_knots(From, To).

Decl approximate(Flow, Inst)
  descr [doc("A sink that only the coarse search reaches."), example("flow.approximate(Flow, Inst)")]
  bound [/any, /inst].
approximate(Flow, Inst) :- coarsened(), roams(Flow, [/sink, Inst]), !exactly_reached(Flow, Inst).

exactly_reached(Flow, Inst) :- first_state(Flow, State), ends_at(Flow, State, Inst).

coarse_goal(Flow, Inst, [/sink, Inst]) :- approximate(Flow, Inst).

Decl coarse_way(Flow, Inst, Index, State) descr [instance("path.shortest", {/origin: "coarse_start", /edge: "coarse_move", /goal: "coarse_goal"})].

told(Flow, Inst, Index, Place, Message) :-
  coarsened(), coarse_way(Flow, Inst, Index, Node), coarse_way(Flow, Inst, fn:plus(Index, 1), Next), coarse_words(Node, Next, Place, Message).
told(Flow, Inst, Index, Place, Message) :- coarsened(), coarse_way(Flow, Inst, Index, Node), words(Node, Place, Message).

Decl coarse_words(Node, Next, Place, Message) descr [deferred(), mode("+", "+", "-", "-")].
coarse_words([/near, Value, _], Next, Store, "it is stored") :- fn:first_store(Value, Next) = Store.
coarse_words([/field, _, _, _], [/near, Value, _], Value, "it may be in this field, since it gets into that of some struct of this type") :- inst(Value, _, _).
coarse_words([/near, _, _], [/near, Param, _], Function, fn:string:concat("it is passed to ", Name)) :- param(Param, Function, _), quoted(Function, Name).
coarse_words([/given, Call, _, _], Next, Call, fn:string:concat("it is passed to ", Name)) :- Next != [/sink, Call], callee_name(Call, Name).
coarse_words([/result, Function, _], [/near, Call, _], Call, fn:string:concat("it comes back from ", Name)) :- quoted(Function, Name).

Decl first_store(Value, Next, Store) descr [deferred(), mode("+", "+", "-")].
first_store(Value, [/put, Pointer, _, _], Store) :- stored_at(Store, Value, Pointer), inst(Store, _, _).
first_store(Value, [/field, Field, _, _], Store) :- stored_in(Store, Value, Field).
