# What unknown code can reach has escaped. Unknown code hands back /unknown, not the objects themselves.
#
#     /wild       a node may hold /unknown
#     /leaked     unknown code gets what a node holds
#     /escaped    unknown code can reach an object
#     /tampered   it may have put addresses in an object
#     /leaving    the calls through a hub may run it
#
# Each of these states starts at a cause in the text, or follows from another. causes.mg retraces the steps.

Package alloc!

Decl state(State) descr [enum(/wild, /leaked, /escaped, /tampered, /leaving)].

Decl starts(Cause, State, Subject) bound [/value, /state, /any].
Decl entails(State, Subject, NextState, Next) bound [/state, /any, /state, /any].

has_state(Subject, State) :- starts(_, State, Subject).
has_state(Next, NextState) :- has_state(Subject, State), entails(State, Subject, NextState, Next).

wild(Node) :- has_state(Node, /wild).
escaped_object(Object) :- has_state(Object, /escaped).

starts(Cause, /wild, Root) :- outside(Cause), view([/outside, Cause], Root, _).
starts(Cause, /leaked, Root) :- leak(Node, Cause), view(Node, Root, _).
starts(Global, /tampered, Global) :- foreign(Global).

# /unknown goes along the edges, and a leak against them, back to the objects.

entails(/wild, From, /wild, To) :- wild(From), edge(From, To, _), !former(To).
entails(/leaked, To, /leaked, From) :- has_state(To, /leaked), edge(From, To, _).
entails(/leaked, Root, /escaped, Object) :- origin(Root, Object, _).

# Memory

entails(/wild, Pointer, /wild, Loaded) :- root_load(Loaded, Pointer, _, _).
entails(/wild, Pointer, /leaked, Value) :- root_store(Value, _, Pointer, _, _).
entails(/escaped, Holder, /leaked, Cell) :- escaped_object(Holder), written(Cell, Holder, _).
entails(/escaped, Object, /tampered, Object) :- escaped_object(Object), !unwritable(Object).
entails(/tampered, Object, /wild, Cell) :- has_state(Object, /tampered), read(Cell, Object, _).

# What is stored through a pool may lie in any member, and a load through it may be of any.
entails(/escaped, Object, /leaked, [/stored_through, Pool]) :- pooled(Object, Pool).
entails(/leaked, [/stored_through, Pool], /leaked, Cell) :- pool(Pool), written(Cell, Pool, _).
entails(/tampered, Object, /tampered, [/members, Pool]) :- pooled(Object, Pool).

# Functions that unknown code calls

entails(/escaped, Function, /wild, Root) :- entrance(Function, Node), !started_by_library(Function), view(Node, Root, _).
entails(/escaped, Function, /leaked, Root) :- exposed(Function), !started_by_library(Function), view([/result, Function], Root, _).
