# A function that calls one of its parameters, or a method of one, runs only what each caller passes.
#
# So a way through it, or into its callees, has a need: [Param, Function] if that parameter must be or have that function, and else /nothing.
# Within a function, the way goes through a node [/provided, Need, Next].

Package flow!

leads(_, [/provided, _, Next], Next).

# What a way into a call needs of the caller, given what it needs of the callee. It has no row if the call cannot meet that.
Decl needs(Call, Entry, Inner, Need) descr [deferred(), mode("+", "+", "+", "-")].
needs(Call, Entry, /nothing, fn:if(fn:dispatches(Call, Entry, Need), Need, /nothing)).
needs(Call, _, [Param, Function], fn:if(fn:param(Argument, _, _), [Argument, Function], /nothing)) :-
  given_as(Call, Param, Argument), !is_other_function(Argument, Function).

Decl dispatches(Call, Entry, Need) descr [deferred(), mode("+", "+", "-")].
dispatches(Call, [/entry, Function, _, _], [Param, Function]) :- calls_parameter(Call, Param).

calls_parameter(Call, Param) :- calls.indirect(Call), call_target(Call, Target), ssa.value(Target, Param), param(Param, _, _).
calls_parameter(Call, Param) :- receiver(Call, Param), param(Param, _, _).

Decl given_as(Call, Param, Argument) descr [deferred(), mode("+", "+", "-")].
given_as(Call, Param, fn:if(fn:and(fn:callee(Call, Function), fn:ssa.input(Call, Index, Argument)), Argument, Call)) :- param(Param, Function, Index).

Decl is_other_function(Value, Function) descr [deferred(), mode("+", "+")].
is_other_function(Value, Function) :- calls.denotes(Value, Other), Other != Function.
is_other_function(Object, Method) :- lacks_method(Object, Method).
