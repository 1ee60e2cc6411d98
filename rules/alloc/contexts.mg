# Getters, setters, constructors and the like keep their callers apart: each call of a small function
# gets a copy of the constraints that lead from its parameters and allocations to its result and stores.
#
# A context is the list of the calls that lead to such a function, innermost first. The copy of a node
# is [/in, Context, Node]. The node itself holds what all its copies do, so results are read from it.

Package alloc!

Decl flow(From, To, Shift) bound [/any, /any, /list].
Decl load(Node, Pointer, Shift, Bytes) bound [/any, /any, /list, /number].
Decl store(Node, Pointer, Shift, Bytes) bound [/any, /any, /list, /number].

# Which functions are small. The weight counts loads, stores, calls and branches, those of small callees too.

Decl heaviest(Weight) descr [constant(48)].

weighs(Block, Inst) :- inst(Inst, Block, Opcode), :list:member(Opcode, ["load", "store"]), !ssa.loads(Inst, _), !ssa.assigns(Inst, _, _).
weighs(Block, Call) :- call_target(Call, _), !harmless_call(Call), inst(Call, Block, _).
weighs(Block, Last) :- terminator(Block, Last).

own_weight(Function, Weight) :- handles_pointers(Function), block(Block, Function), weighs(Block, _) |> do fn:group_by(Function), let Weight = fn:count().

handles_pointers(Function) :- function(Function, _), param(Param, Function, _), pointer.is_pointer(Param).
handles_pointers(Function) :- gives(Function, Value), pointer.is_pointer(Value), param(_, Function, _).
handles_pointers(Function) :- fills_result(Function).

light(Function) :-
  own_weight(Function, Weight), Weight <= fn:heaviest(), !wrapper(Function), !allocates(Function), !foreign(Function), !variadic(Function, _),
  !jumped_into(Function).

light_call(Caller, Call, Callee) :- light(Callee), direct(Call, Callee), cfg.function_of(Call, Caller).

# The total is summed call by call, in the order of the text, and stops at the limit. So does a recursion.
light_calls(Function, Callees) :-
  light_call(Function, Call, Callee), light(Function), Entry = fn:pair(Call, Callee) |> do fn:group_by(Function), let Callees = fn:collect(Entry).
light_calls(Function, []) :- light(Function), !light_call(Function, _, _).

weight_before(Function, 0, Weight) :- light(Function), own_weight(Function, Weight).
weight_before(Function, fn:plus(Index, 1), Sum) :-
  weight_before(Function, Index, Weight), light_callee(Function, Index, Callee), weight(Callee, More), Sum = fn:plus(Weight, More), Sum <= fn:heaviest().

light_callee(Function, Index, Callee) :- light_calls(Function, Calls), :list:at(Calls, Index, fn:pair(_, Callee)).

weight(Function, Weight) :- weight_before(Function, Count, Weight), !light_callee(Function, Count, _).

inlined(Function) :- weight(Function, _).

inlined_call(Caller, Call, Callee) :- light_call(Caller, Call, Callee), inlined(Callee).

context([], Function) :- function(Function, _), !inlined(Function).
context([], Function) :- inlined(Function), exposed(Function).
context([], Function) :- inlined(Function), !light_call(_, _, Function).
context(fn:list:cons(Call, Outer), Callee) :- context(Outer, Caller), inlined_call(Caller, Call, Callee).

# Which nodes have copies: those that differ by caller, and matter to it.

Decl steps(From, To, Shift) descr [deferred()].
steps(From, To, Shift) :- moves(From, To, Shift).
steps(Value, [/result, Function], [0, 0, 0]) :- gives(Function, Value), !wrapper(Function).

varies(Param, Function) :- inlined(Function), param(Param, Function, Index), receives(Function, Index, Param).
varies(Call, Function) :- inlined(Function), inlined_call(Function, Call, _).
varies(Call, Function) :- allocates_directly(Call), cfg.function_of(Call, Function), inlined(Function).
varies(To, Function) :- varies(From, Function), steps(From, To, _).
varies(Node, Function) :- varies(Pointer, Function), fetches(Node, Pointer, _, _).

allocates_directly(Call) :- direct(Call, Function), supplier(Function).

varying_store(Function, Node, Pointer, Shift, Bytes) :-
  puts(Node, Pointer, Shift, Bytes), varies(Node, Function), varies(Pointer, Function), !is_number(Node).

Decl is_number(Node) descr [deferred(), mode("+")].
is_number(Value) :- value_type(Value, Type), !has_pointer(Type), narrow(Value).

copied([/result, Function], Function) :- varies([/result, Function], Function), gives(Function, Value), !is_number(Value).
copied(Node, Function) :- varying_store(Function, Node, _, _, _).
copied(Pointer, Function) :- varying_store(Function, _, Pointer, _, _).
copied(From, Function) :- copied(To, Function), steps(From, To, _), varies(From, Function).
copied(Pointer, Function) :- copied(Node, Function), fetches(Node, Pointer, _, _).
copied(Argument, Caller) :-
  copied(Param, Callee), param(Param, Callee, Index), inlined_call(Caller, Call, Callee), call_arg(Call, Index, Argument), varies(Argument, Caller).
copied(Argument, Function) :- copied(Call, Function), resizes_argument(Call, Index), call_arg(Call, Index, Argument), varies(Argument, Function).

Decl at(Context, Node, Copy) descr [deferred(), mode("+", "+", "-")].
at(Context, Node, fn:if(fn:and(fn:ne(Context, []), fn:copied(Node, _)), [/in, Context, Node], Node)).

copy_of(Node, Context, [/in, Context, Node]) :- copied(Node, Function), context(Context, Function), Context != [].

# The constraints.

flow(From, To, Shift) :- steps(From, To, Shift).
flow(Source, Copy, Shift) :- copy_of(To, Context, Copy), steps(From, To, Shift), at(Context, From, Source).

load(Node, Pointer, Shift, Bytes) :- fetches(Node, Pointer, Shift, Bytes), !ordered(Node, _).
load(Copy, [/in, Context, Pointer], Shift, Bytes) :- copy_of(Node, Context, Copy), fetches(Node, Pointer, Shift, Bytes).

store(Node, Pointer, Shift, Bytes) :- puts(Node, Pointer, Shift, Bytes), !varying_store(_, Node, Pointer, Shift, Bytes).
store(Value, Target, Shift, Bytes) :-
  varying_store(Function, Node, Pointer, Shift, Bytes), context(Context, Function), at(Context, Node, Value), at(Context, Pointer, Target).

flow(Source, Copy, [0, 0, 0]) :-
  copy_of(Param, Context, Copy), param(Param, _, Index), :match_cons(Context, Call, Outer), passes(Call, Index, Argument), at(Outer, Argument, Source).
flow(Result, Target, [0, 0, 0]) :-
  context(Context, Callee), :match_cons(Context, Call, Outer), gives(Callee, _), at(Context, [/result, Callee], Result), at(Outer, Call, Copy),
  :list:member(Target, [Call, Copy]).

# An allocation is an object of its own in each context, which is named as the copy of its call is.
flow([/new, Copy], Target, [0, 0, 0]) :- copy_of(Call, _, Copy), allocates_directly(Call), :list:member(Target, [Call, Copy]).
flow([/other, Call], Copy, [0, 0, 0]) :- copy_of(Call, _, Copy), allocates_directly(Call).

Decl site(Object, Value) descr [deferred(), mode("+", "-")].
site(Object, fn:if(fn:eq(Object, [/in, _, Call]), Call, Object)).
