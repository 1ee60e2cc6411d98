# The results, and the way by which each comes about.

Package flow!

Decl reaches(Flow, Source, Inst)
  descr [doc("Data of a source may be at a sink when its instruction runs. Source is the value of flow.source, or the instruction of flow.source_memory."),
         example("flow.reaches(Flow, Source, Inst)")]
  bound [/any, /value, /inst].
reaches(Flow, Source, Inst) :- searched(), ends_at(Flow, [/rising, [/source, Source]], Inst).
reaches(Flow, Source, Inst) :- coarsened(), roams(Flow, [/sink, Inst]), stems_from([Flow, [/sink, Inst]], Source).

searched() :- origin(_, _).

# A way first rises out of calls, and then falls into others.
move(Flow, [[/falling, Need], Node], [[/falling, Need], Next]) :- useful(Flow, [[/falling, Need], Next]), edge(Flow, Node, Next).
move(Flow, [[/falling, Need], Node], [[/falling, Inner], Entry]) :-
  useful(Flow, [[/falling, Inner], Entry]), descent(Flow, Node, Call, Entry), needs(Call, Entry, Inner, Need).
move(Flow, [/rising, Node], [[/falling, Need], Node]) :- useful(Flow, [[/falling, Need], Node]), rising(Flow, Node).
move(Flow, [/rising, Node], [/rising, Next]) :- useful(Flow, [/rising, Next]), edge(Flow, Node, Next), rising(Flow, Node).
move(Flow, [/rising, Node], [/rising, Next]) :- useful(Flow, [/rising, Next]), escape(Flow, Node, Next).

useful(Flow, State) :- last_state(Flow, _, State).
useful(Flow, State) :- move(Flow, State, _).

last_state(Flow, Inst, [[/falling, /nothing], [/sink, Inst]]) :- reached(Flow, [/sink, Inst]).
first_state(Flow, [/rising, [/source, Source]]) :- origin(Flow, Source).

ends_at(Flow, State, Inst) :- last_state(Flow, Inst, State).
ends_at(Flow, State, Inst) :- move(Flow, State, Next), ends_at(Flow, Next, Inst).

Decl way(Flow, Inst, Index, State) descr [instance("path.shortest", {/origin: "first_state", /edge: "move", /goal: "last_state"})].

Decl nearest(Flow, Source, Inst)
  descr [doc("The row of flow.reaches whose source has the shortest way to its sink. flow.path shows that way."),
         example("flow.nearest(Flow, Source, Inst)")]
  bound [/any, /value, /inst].
nearest(Flow, Source, Inst) :- searched(), way(Flow, Inst, 0, [_, [/source, Source]]).
nearest(Flow, Source, Inst) :- coarsened(), coarse_way(Flow, Inst, 0, [/source, Source]).

Decl path(Flow, Inst, Order, Place, Message)
  descr [doc("The steps from the nearest source to a sink's instruction, with the branches between them, for finding.step."),
         example("flow.path(Flow, Inst, Order, Place, Message)")]
  bound [/any, /inst, /any, /entity, /string].
path(Flow, Inst, Order, Place, Message) :- searched(), steps_with_branches([Flow, Inst], Order, Place, Message).

Decl steps_with_branches(Key, Order, Place, Message) descr [instance("path.with_branches", {/visit: "visit"})].

visit([Flow, Inst], First, Place, Message) :- told(Flow, Inst, Index, Place, Message) |> do fn:group_by(Flow, Inst, Place, Message), let First = fn:min(Index).

told(Flow, Inst, Index, Place, Message) :- way(Flow, Inst, Index, [_, Node]), words(Node, Place, Message), !is_last_use(Node, Inst).
told(Flow, Inst, Index, Call, fn:string:concat("it comes back from ", Name)) :-
  way(Flow, Inst, Index, [_, [/exit, Function, _, _, _]]), way(Flow, Inst, fn:plus(Index, 1), [_, Next]), place_of(Next, Call), call_target(Call, _),
  quoted(Function, Name).

Decl place_of(Node, Place) descr [deferred(), mode("+", "-")].
place_of([/write, _, _, _, Inst], Inst).
place_of([/value, Value, _], Value) :- value_type(Value, _).

Decl is_last_use(Node, Inst) descr [deferred(), mode("+", "+")].
is_last_use([/operand, Inst, _, _], Inst).

Decl words(Node, Place, Message) descr [deferred(), mode("+", "-", "-")].
words([/source, Call], Call, fn:string:concat("the data comes from ", Name)) :- callee_name(Call, Name).
words([/source, Source], Place, "the data comes from here") :- !call_target(Source, _), shown_at(Source, Place).
words([/operand, Call, _, _], Call, fn:string:concat("it is passed to ", Name)) :- callee_name(Call, Name).
words([/ambient, Call, Global, _], Call, fn:string:concat("it is in ", Variable, " when ", Name, " is called")) :-
  callee_name(Call, Name), quoted(Global, Variable).
words([/shared, Global, _], Global, fn:string:concat("it stays in ", Variable, " while other code runs")) :- quoted(Global, Variable).
words([/thrown, Call, _], Call, "it is thrown") :- throws(Call, _).
words([/operand, Store, _, _], Store, "it is stored") :- inst(Store, _, "store").
words([/operand, Load, _, _], Load, "it is loaded") :- inst(Load, _, "load").
words([/operand, Return, _, _], Return, "it is returned") :- inst(Return, _, "ret").
words([/sink, Call], Call, fn:string:concat("it reaches ", Name)) :- callee_name(Call, Name).
words([/sink, Inst], Inst, "it is used here") :- !call_target(Inst, _).

Decl shown_at(Value, Place) descr [deferred(), mode("+", "-")].
shown_at(Value, fn:if(fn:param(Value, Function, _), Function, Value)).

Decl callee_name(Call, Name)
  descr [doc(`What a message calls the target of a call: its source name in quotes, or "a function pointer".`),
         example("call(Call, _), flow.callee_name(Call, Name)"), deferred(), mode("+", "-")]
  bound [/inst, /string].
callee_name(Call, Name) :- call(Call, Function), quoted(Function, Name).
callee_name(Call, fn:if(fn:and(fn:targets(Call, [Function]), fn:quoted(Function, Name)), Name, "a function pointer")) :- call_target(Call, _), !call(Call, _).

targets(Call, Functions) :- runs_function(Call, Function), !call(Call, _) |> do fn:group_by(Call), let Functions = fn:collect(Function).

Decl quoted(Global, Name) descr [deferred(), mode("+", "-")].
quoted(Global, fn:string:concat("'", fn:if(fn:short_name(Global, fn:pair(_, Short)), Short, Symbol), "'")) :- names.symbol(Global, Symbol).

short_name(Function, Shortest) :-
  called(Function, Name), !is_mangled(Name), Any = fn:pair(fn:string:len(Name), Name) |> do fn:group_by(Function), let Shortest = fn:min(Any).

Decl is_mangled(Name) descr [deferred(), mode("+")].
is_mangled(Name) :- :string:matches(Name, "^_[ZR]").
