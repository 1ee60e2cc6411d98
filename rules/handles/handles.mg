# Which global's handle each call of an API is given, for targets that bind resources by number.
#
# An API names the globals that hold its handles and the functions that take them. trace.mg
# follows each such argument back to where it was loaded; places.mg says what writes the memory
# on the way, order.mg which write came last, and arrivals.mg which globals the paths end at.
# A handle is identified by its first bytes.
#
# A call whose handle comes from no such global, as when it is made at run time, is left alone.
#
# A null or undefined handle is ignored where it merges with a global's. A function without a body may write
# through its pointer arguments, or keep them, unless its attributes, its model in pack library or
# handles.keeps rule that out. Each API has its own numbers, and a function may take handles of several.
#
# It is also an error if a module has several sources and some of its calls are rewritten already, since the
# numbers could clash.

Package handles [private_by_default()]!

Decl source(Api, Global)
  descr [doc("A global that holds one handle of an API. Api is a name of your choice, such as /texture."),
         example("handles.source(Api, Global)"), open()]
  bound [/name, /global].

Decl takes(Api, Function, Index)
  descr [doc("A function takes a handle as an argument."),
         example("handles.takes(Api, Function, Index)"), open()]
  bound [/name, /function, /number].

Decl takes_address(Api, Function, Index)
  descr [doc("A function takes a pointer to a handle, or to a copy of one, and only reads it."),
         example("handles.takes_address(Api, Function, Index)"), open()]
  bound [/name, /function, /number].

Decl keeps(Function)
  descr [doc("A function that puts no other handle in the memory that its arguments point to. Any other function without a body may."),
         example("handles.keeps(Function)"), open()]
  bound [/function].

Decl assigns(Function)
  descr [doc("A function that stores its second argument, a handle passed as the API passes them, through its first."),
         example("handles.assigns(Function)"), open()]
  bound [/function].

Decl internal(Function)
  descr [doc("A function that no code outside the modules calls. It holds those with internal or private linkage."),
         example("handles.internal(Function)"), open()]
  bound [/function].
internal(Function) :- function(Function, _), linkage.internal(Function).

parameter(Api, Function, Index) :- takes(Api, Function, Index).
parameter(Api, Function, Index) :- takes_address(Api, Function, Index).

direct(Call, Function) :- call_target(Call, Target), calls.denotes(Target, Function).

# The node of trace.mg that an argument is.
Decl argument(Api, Call, Index, Node) bound [/name, /inst, /number, /node].
argument(Api, Call, Index, [/value, Handle, 0]) :-
  takes(Api, Function, Index), direct(Call, Function), call_arg(Call, Index, Handle).
argument(Api, Call, Index, [/before, Base, Offset, Call]) :-
  takes_address(Api, Function, Index), direct(Call, Function), call_arg(Call, Index, Pointer), place(Pointer, Base, Offset).

Decl handle(Api, Call, Index, Global)
  descr [doc("An argument of a call is always the handle that one global holds."),
         example("handles.handle(Api, Call, Index, Global)")]
  bound [/name, /inst, /number, /global].
handle(Api, Call, Index, Global) :-
  argument(Api, Call, Index, Node), globals(Node, Global, Global), !stray(Node, _), source(Api, Global).

Decl number(Api, Global, Number)
  descr [doc("The globals whose handles reach a call of an API, numbered from 0 in the order of their definitions."),
         example("handles.number(Api, Global, Number)")]
  bound [/name, /global, /number].
number(Api, Global, Number) :- used(Api, Globals), :list:at(Globals, Number, Global).

used(Api, Globals) :- handle(Api, _, _, Global) |> do fn:group_by(Api), let Globals = fn:collect_distinct(Global).

Decl reassigned(Global, Where)
  descr [doc("An instruction that may put another handle in a source, or a use that lets its address out of sight."),
         example("handles.reassigned(Global, Where)")]
  bound [/global, /value].
reassigned(Global, Where) :- source(_, Global), changed_at(Global, Where).

Decl problem(Call, Message)
  descr [doc("Why the handle of a call has no one number. Any row fails the rewrite."),
         example("handles.problem(Call, Message)"), open()]
  bound [/inst, /string].
problem(Call, fn:string:concat("the handle may come from ", First, " or from ", Last)) :-
  argument(_, Call, _, Node), globals(Node, First, Last), First != Last.
problem(Call, fn:string:concat("the handle may come from ", Global, " or from elsewhere: ", Reason)) :-
  argument(_, Call, _, Node), globals(Node, Global, Global), stray(Node, Origin), reason(Origin, Reason).
problem(Call, fn:string:concat("the handle is read from memory that may hold that of ", Global, ", which is copied out of sight at ", Place)) :-
  argument(Api, Call, _, Node), !globals(Node, _, _), stray(Node, /memory), first_lost(Api, fn:pair(Inst, Global)), position(Inst, Place).
problem(Call, fn:string:concat("the handle comes from ", Global, ", which holds no ", Api, " handle")) :-
  argument(Api, Call, _, Node), globals(Node, Global, Global), !source(Api, Global).
problem(Call, fn:string:concat("the handle comes from ", Global, ", which may be reassigned at ", Place)) :-
  handle(_, Call, _, Global), first_reassignment(Global, Where), position(Where, Place).

reason(/caller, "a caller outside the module, or through a pointer").
reason(/computed, "a value that is made at run time").
reason(/memory, "memory that is not traced").

first_reassignment(Global, First) :- reassigned(Global, Where) |> do fn:group_by(Global), let First = fn:min(Where).

first_lost(Api, First) :-
  hides(Inst, Node), globals(Node, Global, _), source(Api, Global), Lost = fn:pair(Inst, Global)
  |> do fn:group_by(Api), let First = fn:min(Lost).

Decl position(Entity, Text)
  descr [doc(`Where something is, for a message: "a.c:3:5", else "line 12 of the IR", else its spelling.`),
         example(`call(Call, _), handles.position(Call, Text)`), deferred(), mode("+", "-")]
  bound [/value, /string].
position(Entity, fn:string:concat(File, ":", Line, ":", Column)) :- source_position(Entity, File, Line, Column).
position(Entity, fn:string:concat("line ", Line, " of the IR")) :- !source_position(Entity, _, _, _), ir_line(Entity, Line).
position(Entity, fn:string:concat(Entity)) :- !ir_line(Entity, _).
