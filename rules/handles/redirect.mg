# The rewrite: a call with known handles goes to a function that takes their numbers instead.
# A file that wants these edits says "Use handles!".

Package handles!

Decl redirect(Function, Name)
  descr [doc("The name of the function that replaces one of an API. It has an i32 for each handle, and is otherwise the same."),
         example("handles.redirect(Function, Name)"), open()]
  bound [/function, /string].

redirected(Call, Function, Name) :- handle(_, Call, _, _), direct(Call, Function), redirect(Function, Name).

problem(Call, fn:string:concat("argument ", Index, " is the handle of no one global, though another argument is")) :-
  redirected(Call, _, _), argument(_, Call, Index, Node), !globals(Node, _, _).

edit.refuse(Call, Message) :- problem(Call, Message).

finding("handle", Call, Message) :- problem(Call, Message).
finding.description("handle", "The handle that a call is given cannot be bound by number.").
finding.severity("handle", "error").

edit.set_operand(Call, -1, [/global, Name]) :- redirected(Call, _, Name).
edit.set_argument(Call, Index, ["i32 ", Number]) :-
  redirected(Call, _, _), handle(Api, Call, Index, Global), number(Api, Global, Number).

replacement(Function, Name) :- redirected(_, Function, Name).

edit.declare(["declare", Convention, ResultAttributes, " ", Result, " ", [/global, Name], "(", [/join, ", ", Parameters], ")", Attributes]) :-
  replacement(Function, Name), convention(Function, Convention), new_parameters(Function, Parameters),
  global_type(Function, Signature), type_element(Signature, Result),
  attributes(Function, "return", ResultAttributes), attributes(Function, "function", Attributes).

# Each of these texts is empty or starts with a space.

Decl convention(Function, Text) descr [deferred(), mode("+", "-")] bound [/function, /list].
convention(Function, fn:if(fn:property(Function, "cc", Convention), [" ", Convention], [])).

Decl attributes(Function, Slot, Text) descr [deferred(), mode("+", "+", "-")] bound [/function, /any, /list].
attributes(Function, Slot, fn:if(fn:attributed(Function, Slot), [" ", [/attributes, Function, Slot]], [])).

attributed(Function, Slot) :- replacement(Function, _), attribute(Function, Slot, _, _).
attributed(Function, Slot) :- replacement(Function, _), string_attribute(Function, Slot, _, _).

new_parameters(Function, Texts) :-
  new_parameter(Function, Index, Text) |> do fn:group_by(Function), let Texts = fn:collect(Index, Text).

new_parameter(Function, Index, "i32") :- replacement(Function, _), parameter(_, Function, Index).
new_parameter(Function, Index, [Type, Attributes]) :-
  replacement(Function, _), param(Param, Function, Index), !parameter(_, Function, Index),
  value_type(Param, Type), attributes(Function, Index, Attributes).
new_parameter(Function, Count, "...") :-
  replacement(Function, _), global_type(Function, Signature), flag(Signature, "vararg"), type_length(Signature, Count).
