# What code without a body may call back.
#
# A function with a model calls the arguments that the model names. Any other may call whatever its
# arguments lead to through memory. The edge is at the call that hands a function over, even if it
# runs later, and also at the calls that are known to run it then, as exit does for atexit. What is
# put in a variable of a library's, any function without a model may call.

Package calls!

Decl calls_back(Call, Function)
  descr [doc("A function that the callee of a call may call, now or later, though that has no body. These are rows of calls.may_call too."),
         example("calls.calls_back(Call, Function)")]
  bound [/inst, /function].
calls_back(Call, Function) :- group(Call, [/callback, Set]), member([/callback, Set], Function).

Decl may_hand_over(Call, Receiver)
  descr [doc("A call whose target may call back, going by the types of its arguments. This runs no points-to analysis."),
         example("calls.may_hand_over(Call, Receiver)")]
  bound [/inst, /function].
may_hand_over(Call, Receiver) :- receiver(Receiver), target(Call, Receiver), call_arg(Call, _, Value), carries_address(Value).
may_hand_over(Call, Runner) :- library.runs_kept(Runner, _), target(Call, Runner).
may_hand_over(Call, Receiver) :- hook(_), unmodelled(Receiver), target(Call, Receiver).

hands_over(Call, Set) :- passes(Call, _, Set).
hands_over(Call, [/kept_by, Keeper]) :- library.runs_kept(Runner, Keeper), enters(Call, Runner).
hands_over(Call, [/kept_by, Keeper]) :- library.runs_kept(Runner, Keeper), passes(Call, _, [/only, Runner]).
hands_over(Call, /hooked) :- hook(_), contains(/hooked, _), unmodelled(Receiver), enters(Call, Receiver).
hands_over(Call, [/only, Function]) :- assembly_target(Call, Function), inst(Call, _, _).
# A function that is written in the module's assembly has no instructions of its own.
hands_over(Call, [/only, Function]) :- assembly_target(Routine, Function), target(Call, Routine).

contains([/kept_by, Keeper], Function) :- library.runs_kept(_, Keeper), passes(_, Keeper, Set), contains(Set, Function).
contains([/kept_by, Variable], Function) :- library.runs_kept(_, Variable), hook(Variable), inside(Variable, Function).
contains(/hooked, Function) :- hook(Variable), !library.runs_kept(_, Variable), inside(Variable, Function).

# A variable of code outside that the modules may set.
hook(Variable) :-
  address_taken(_), global(Variable, "variable", _), !initializer(Variable, _), !flag(Variable, "constant"), !vtable(Variable),
  operand(User, _, Variable), !inst(User, _, "load").

# A call that may be one of a function that can call back.
enters(Call, Receiver) :- receiver(Receiver), target(Call, Receiver).
enters(Call, Receiver) :- receiver(Receiver), address_taken(Receiver), contains_receiver(Set, Receiver), aims_at(Call, Set), unresolved(Call, _).

contains_receiver([/only, Receiver], Receiver) :- receiver(Receiver).
contains_receiver([/fitting, Signature], Receiver) :- receiver(Receiver), address_taken(Receiver), fits(Signature, Receiver).

receiver(Function) :- library.calls(Function, _).
receiver(Function) :- library.runs_kept(Function, _).
receiver(Function) :- unmodelled(Function).

unmodelled(Function) :- declaration(Function, _), !library.calls_nothing(Function), !library.calls(Function, _).

passes(Call, Receiver, [/only, Function]) :- code_argument(Call, Receiver, _, Value), denotes(Value, Function).
passes(Call, Receiver, [/only, Function]) :- computed_code(Call, Receiver, _, Pointer), alloc.carries(Pointer, Function), denotes(Function, Function).
passes(Call, Receiver, [/taking, Arity]) :- unknown_code(Call, Receiver, Index), library.callback(Receiver, Index, Arity).
passes(Call, Receiver, /any) :- unknown_code(Call, Receiver, Index), !library.callback(Receiver, Index, _).
passes(Call, Receiver, fn:if(fn:denotes(Object, Function), [/only, Function], [/inside, Object])) :-
  other_argument(Call, Receiver, Value), refers_to(Value, Object).

# Arguments that a model names

code_argument(Call, Receiver, Index, Value) :- library.calls(Receiver, Index), enters(Call, Receiver), call_arg(Call, Index, Value).

# A number such as SIG_IGN is no function of the modules.
computed_code(Call, Receiver, Index, Pointer) :- code_argument(Call, Receiver, Index, Pointer), !denotes(Pointer, _), !constant(Pointer, _).

unknown_code(Call, Receiver, Index) :- computed_code(Call, Receiver, Index, Pointer), alloc.carries(Pointer, /unknown).
unknown_code(Call, Receiver, Index) :- computed_code(Call, Receiver, Index, Pointer), !alloc.carries(Pointer, _).

contains([/taking, Arity], Function) :- unknown_code(_, _, _), taken_type(Function, Type), type_length(Type, Arity).
contains(/any, Function) :- unknown_code(_, _, _), address_taken(Function).

# Other arguments

other_argument(Call, Receiver, Value) :-
  address_taken(_), unmodelled(Receiver), enters(Call, Receiver), call_arg(Call, _, Value), carries_address(Value).

Decl carries_address(Value) descr [deferred(), mode("+")].
carries_address(Value) :- value_type(Value, Type), !type_kind(Type, "float"), !int_value(Value, _).

Decl refers_to(Value, Object) descr [deferred(), mode("+", "-")].
refers_to(Value, Object) :- alloc.carries(Value, Object), Object != /unknown .
refers_to(Pointer, /unknown) :- pointer.is_pointer(Pointer), alloc.carries(Pointer, /unknown).

exposed(Object) :- passes(_, _, [/inside, Object]).
exposed(Variable) :- hook(Variable).
exposed(Object) :- holds(_, Object).

holds(Holder, Object) :- exposed(Holder), Holder != /unknown, alloc.holds(Holder, Object).

# An unknown pointer may lead to all that has escaped.
inside(Function, Function) :- exposed(Function), denotes(Function, Function).
inside(/unknown, Function) :- exposed(/unknown), address_taken(Function), alloc.escaped(Function).
inside(Holder, Function) :- inside(Object, Function), holds(Holder, Object).

contains([/inside, Object], Function) :- passes(_, _, [/inside, Object]), inside(Object, Function).
