# All that a call may reach.
#
# Points-to analysis tells which functions a pointer holds. Where it may also hold something else,
# the call may reach every function whose address is taken and that fits its signature.
#
# Many calls have the same targets. A rule that goes from a call to its groups, and from there to
# their members, costs the calls plus the functions and not their product.

Package calls!

Decl may_call(Call, Function)
  descr [doc("Every function of the loaded modules that a call may reach: directly, through a pointer, or as a callback of code without a body."),
         example("calls.indirect(Call), calls.may_call(Call, Function)")]
  bound [/inst, /function].
may_call(Call, Function) :- target(Call, Function).
may_call(Call, Function) :- group(Call, Group), member(Group, Function).

Decl may_reach(Caller, Callee)
  descr [doc("A chain of one or more rows of calls.may_call leads from one function to another. Quadratic unless a goal fixes one of them."),
         example(`calls.may_reach("@main", Callee)`)]
  bound [/function, /function].
may_reach(Caller, Callee) :- leads_to(Caller, Callee), global(Caller, "function", _), global(Callee, "function", _).

leads_to(From, To) :- hop(From, To).
leads_to(From, To) :- leads_to(From, Middle), hop(Middle, To).

hop(Caller, Callee) :- edge(Caller, Callee).
hop(Caller, Group) :- group(Call, Group), cfg.function_of(Call, Caller).
hop(Group, Function) :- member(Group, Function).

Decl group(Call, Group)
  descr [doc("A set of functions that a call may reach beyond calls.target: [/pointer, _] for those that it calls itself, and [/callback, _] for those that its callee may call."),
         example("calls.group(Call, Group), calls.member(Group, Function)")]
  bound [/inst, /list].
group(Call, [/pointer, Set]) :- unresolved(Call, _), aims_at(Call, Set).
group(Call, [/callback, Set]) :- hands_over(Call, Set).

Decl member(Group, Function)
  descr [doc("A function in a row of calls.group."), example("calls.member([/callback, _], Function)")]
  bound [/list, /function].
member([Kind, Set], Function) :- group(_, [Kind, Set]), contains(Set, Function).

contains([/only, Function], Function) :- denotes(Function, Function).
contains([/fitting, Signature], Function) :- fits(Signature, Function).

# Calls through pointers

aims_at(Call, [/only, Function]) :- found_target(Call, Function).
aims_at(Call, [/fitting, Signature]) :- unknown_pointer(Call), signature(Call, Signature).

Decl found_target(Call, Function)
  descr [doc("A function that points-to analysis finds for an indirect call, and that the call can be calling."),
         example("calls.found_target(Call, Function)")]
  bound [/inst, /function].
found_target(Call, Function) :- plausible(Call, Function).
# A program may also call a function in a way that only happens to work.
found_target(Call, Function) :- indirect(Call), !virtual(Call), alloc.callee(Call, Function), !plausible(Call, _), !alloc.unknown_call(Call).

plausible(Call, Function) :- signature(Call, Signature), alloc.callee(Call, Function), admits(Signature, Function), !lacks_result(Function, Call).

Decl lacks_result(Function, Call) descr [deferred(), mode("+", "+")].
lacks_result(Function, Call) :-
  global_type(Function, Type), type_element(Type, Result), type_kind(Result, "void"), !typeless(Function), operand(_, _, Call).

Decl unknown_pointer(Call)
  descr [doc("An indirect call whose pointer may hold more than calls.found_target: any function that fits, or code outside the modules."),
         example("calls.unknown_pointer(Call), calls.may_call(Call, Function)")]
  bound [/inst].
unknown_pointer(Call) :- indirect(Call), alloc.unknown_call(Call).
unknown_pointer(Call) :- indirect(Call), !found_target(Call, _).
