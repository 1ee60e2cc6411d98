# Which calls the search looks into. The others have a model in the pack library, or are unknown code.

Package protocol!

Decl callee(Call, Function)
  descr [doc("The function of a direct call, or those of a call through a pointer that is found to have only a few."),
         example("protocol.callee(Call, Function)")]
  bound [/inst, /function].
callee(Call, Function) :- direct(Call, Function).
callee(Call, Function) :- candidate(Call, Function), candidates(Call, Count), Count <= fn:if(fn:calls_parameter(Call), 1, fn:most_targets()).

# Each caller has a callback of its own.
calls_parameter(Call) :- calls.indirect(Call), call_target(Call, Pointer), place(Pointer, [/param, _], _).

Decl most_targets(Count) descr [constant(4)].

Decl direct(Call, Function) bound [/inst, /function].
direct(Call, Function) :- call_target(Call, Target), place(Target, [/global, Function], 0), global(Function, "function", _).

candidate(Call, Function) :- calls.indirect(Call), !direct(Call, _), call_target(Call, Pointer), code(Pointer, Function).
candidate(Call, Function) :- calls.indirect_target(Call, Function).

# The functions that a value may be. All instances of a field count as one place, so this also finds the
# hooks in structs that a library's users make, of which points-to analysis knows nothing.
Decl code(Value, Function) bound [fn:Union(/value, /list), /function].
code(Function, Function) :- global(Function, "function", _), operand(_, Index, Function), Index != -1.
code(Value, Function) :- code(Source, Function), restates(Value, Source).
code(Choice, Function) :- code(Option, Function), pointer.choice(Choice, Option).
code(Param, Function) :- code(Value, Function), call_arg(Call, Index, Value), direct(Call, Callee), param(Param, Callee, Index).
code(Call, Function) :- code(Value, Function), results(Callee, [Value]), direct(Call, Callee).
code(Load, Function) :- hook(Field, Function), field(Load, Field), reads(Load, _).

Decl hook(Field, Function) bound [/list, /function].
hook(Field, Function) :- code(Value, Function), writes(Store, Value, _), field(Store, Field), Field != [_, /any].
hook([Global, 0], Function) :- global(Function, "function", _), initializer(Global, Function).
hook([fn:layout.shared_name(Type), Index], Function) :- in_table(Function, Table, Index), value_type(Table, Type).
hook([Global, Offset], Function) :- in_table(Function, Table, Index), initializer(Global, Table), value_type(Table, Type), layout.part(Type, Index, _, Offset).
hook([Global, /element], Function) :- in_table(Function, Table, _), initializer(Global, Table).

in_table(Function, Table, Index) :- global(Function, "function", _), operand(Table, Index, Function), constant(Table, "aggregate").

candidates(Call, Count) :- candidate(Call, _) |> do fn:group_by(Call), let Count = fn:count().

modelled(Function) :- library.described(Function).
modelled(Function) :- library.allocates(Function, _, _).
modelled(Function) :- library.frees(Function, _, _).
modelled(Function) :- library.intrinsic(Function).

Decl modelled_call(Call, Function) bound [/inst, /function].
modelled_call(Call, Function) :- callee(Call, Function), modelled(Function).

Decl unknown_call(Call) bound [/inst].
unknown_call(Call) :- call_target(Call, _), !callee(Call, _).
unknown_call(Call) :- callee(Call, Function), declaration(Function, _), !modelled_call(Call, _).

Decl followed(Call, Function) bound [/inst, /function].
followed(Call, Function) :- callee(Call, Function), !modelled_call(Call, _), !unknown_call(Call).

Decl argument(Call, Index, Name, Offset) bound [/inst, /number, /list, /any].
argument(Call, Index, Name, Offset) :- call_arg(Call, Index, Value), place(Value, Name, Offset).

# A caller's parameter, plus some bytes, is a callee's. A recursion that walks on would never end.
Decl forwards(Caller, Own, Callee, Index, Bytes) bound [/function, /number, /function, /number, /number].
forwards(Caller, Own, Callee, Index, Bytes) :-
  followed(Call, Callee), argument(Call, Index, [/param, Own], Bytes), is_number(Bytes), cfg.function_of(Call, Caller), !walks_on(Caller, Callee, Bytes).

Decl walks_on(Caller, Callee, Bytes) descr [deferred(), mode("+", "+", "+")].
walks_on(Caller, Callee, Bytes) :- Bytes != 0, same_cycle(Caller, Callee).

Decl same_cycle(One, Other) descr [deferred(), mode("+", "+")].
same_cycle(One, Other) :- cycle(One, Leader), cycle(Other, Leader).

invokes(Caller, Callee) :- followed(Call, Callee), cfg.function_of(Call, Caller).

Decl cycle(Function, Leader) descr [graph("components", "invokes")].
