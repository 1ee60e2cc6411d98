# Which calls the search looks into, and what a function may do with the memory that it is given.

Package protocol!

Decl callee(Call, Function)
  descr [doc("The function of a direct call, or those of a call through a pointer that is found to have only a few."),
         example("protocol.callee(Call, Function)"), demand([])]
  bound [/inst, /function].
callee(Call, Function) :- direct(Call, Function).
callee(Call, Function) :- candidate(Call, Function), candidates(Call, Count), Count <= fn:if(fn:calls_parameter(Call), 1, fn:most_targets()).

# Each caller has a callback of its own.
calls_parameter(Call) :- calls.indirect(Call), call_target(Call, Pointer), place(Pointer, [/param, _], _).

Decl most_targets(Count) descr [constant(4)].

direct(Call, Function) :- call_target(Call, Target), place(Target, [/global, Function], 0), global(Function, "function", _).

candidate(Call, Function) :- calls.indirect(Call), !direct(Call, _), call_target(Call, Pointer), code(Pointer, Function).
candidate(Call, Function) :- calls.indirect_target(Call, Function).

# The functions that a value may be. All instances of a field count as one place, so this also finds the
# hooks in structs that a library's users make, of which points-to analysis knows nothing.
code(Function, Function) :- global(Function, "function", _), operand(_, Index, Function), Index != -1.
code(Value, Function) :- code(Source, Function), restates(Value, Source).
code(Choice, Function) :- code(Option, Function), pointer.choice(Choice, Option).
code(Param, Function) :- code(Value, Function), call_arg(Call, Index, Value), direct(Call, Callee), param(Param, Callee, Index).
code(Call, Function) :- code(Value, Function), results(Callee, [Value]), direct(Call, Callee).
code(Load, Function) :- hook(Field, Function), field(Load, Field), reads(Load, _).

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

modelled_call(Call, Function) :- callee(Call, Function), modelled(Function).

unknown_call(Call) :- call_target(Call, _), !callee(Call, _).
unknown_call(Call) :- callee(Call, Function), declaration(Function, _), !modelled_call(Call, _).

followed(Call, Function) :- callee(Call, Function), !modelled_call(Call, _), !unknown_call(Call).

argument(Call, Index, Name, Offset) :- call_arg(Call, Index, Value), place(Value, Name, Offset).

# A caller's parameter, plus some bytes, is a callee's. A recursion that walks on would never end.
forwards(Caller, Own, Callee, Index, Bytes) :-
  followed(Call, Callee), argument(Call, Index, [/param, Own], Bytes), is_number(Bytes), cfg.function_of(Call, Caller), !walks_on(Caller, Callee, Bytes).

Decl walks_on(Caller, Callee, Bytes) descr [deferred(), mode("+", "+", "+")].
walks_on(Caller, Callee, Bytes) :- Bytes != 0, same_cycle(Caller, Callee).

Decl same_cycle(One, Other) descr [deferred(), mode("+", "+")].
same_cycle(One, Other) :- cycle(One, Leader), cycle(Other, Leader).

invokes(Caller, Callee) :- followed(Call, Callee), cfg.function_of(Call, Caller).

Decl cycle(Function, Leader) descr [graph("components", "invokes")].

# The parts of an argument that a function or its callees may use: [/to, Offset] is a value there, and [/at, Offset] an object.

Decl touches(Function, Index, Tag, Offset) descr [demand([])].
touches(Function, Index, /to, Offset) :-
  may_hold_object(Inst, Pointer), place(Pointer, [/param, Index], Offset), is_number(Offset), cfg.function_of(Inst, Function).
touches(Function, Index, /at, Offset) :-
  occurs(Protocol, Inst, Pointer, _, _), !option(Protocol, /whole), place(Pointer, [/param, Index], Offset), is_number(Offset), cfg.function_of(Inst, Function).
touches(Caller, Own, Tag, fn:wrap:plus(Offset, Bytes)) :- touches(Callee, Index, Tag, Offset), forwards(Caller, Own, Callee, Index, Bytes).

may_hold_object(Load, Pointer) :- reads(Load, Pointer), handle(Load).
may_hold_object(Store, Pointer) :- writes(Store, Value, Pointer), handle(Value).

Decl handle(Value) descr [deferred(), mode("+")].
handle(Value) :- value_type(Value, Type), handle_type(Type).

handle_type(Type) :- type_kind(Type, "pointer").
handle_type(Type) :- occurs(_, _, Pointer, _, _), value_type(Pointer, Type).

Decl frees_argument(Function, Index) descr [demand([])].
frees_argument(Function, Index) :- releases(Call, [/param, Index]), cfg.function_of(Call, Function).
frees_argument(Caller, Own) :- frees_argument(Callee, Index), forwards(Caller, Own, Callee, Index, 0).

releases(Call, Name) :- modelled_call(Call, Function), library.frees(Function, Index, _), argument(Call, Index, Name, _).

# An instruction that may keep or free a parameter of its function.
Decl takes(Inst, Index) descr [demand([])].
takes(Call, Index) :- releases(Call, Name), may_be_parameter(Name, Index).
takes(Inst, Index) :- loses_sight(Inst, [/param, Index]).
takes(Store, Index) :-
  writes(Store, Value, Pointer), place(Value, Name, _), may_be_parameter(Name, Index), pointer.is_pointer(Value), !place(Pointer, [/stack, _], _).
takes(Call, Own) :- takes_argument(Callee, Index), followed(Call, Callee), argument(Call, Index, Name, 0), may_be_parameter(Name, Own).

may_be_parameter([/param, Index], Index) :- param(_, _, Index).
may_be_parameter([/value, Phi], Index) :- may_be_parameter(Name, Index), place(Value, Name, _), ssa.incoming(Phi, _, Value).
may_be_parameter([/value, Call], Own) :-
  may_be_parameter(Name, Own), argument(Call, Index, Name, 0), followed(Call, Callee), results(Callee, [Result]), place(Result, Returned, _),
  may_be_parameter(Returned, Index).

takes_argument(Function, Index) :- takes(Inst, Index), cfg.function_of(Inst, Function).

# What lies behind the argument may get to code or to places that the search does not follow.
Decl exposes_argument(Function, Index) descr [demand([])].
exposes_argument(Function, Index) :- loses_sight(Inst, [/param, Index]), cfg.function_of(Inst, Function).
exposes_argument(Function, Index) :- spills(Inst, [/param, Index]), cfg.function_of(Inst, Function).
exposes_argument(Caller, Own) :-
  exposes_argument(Callee, Index), followed(Call, Callee), argument(Call, Index, [/param, Own], _), cfg.function_of(Call, Caller).

# A value goes where the search cannot follow.
loses_sight(Call, Name) :- unknown_call(Call), argument(Call, _, Name, _).
loses_sight(Call, Name) :- followed(Call, Function), argument(Call, Index, Name, _), !param(_, Function, Index).
loses_sight(Call, Name) :- modelled_call(Call, Function), retains(Function, Index), argument(Call, Index, Name, _).
loses_sight(Inst, Name) :-
  :list:member(Opcode, ["ptrtoint", "insertvalue", "insertelement", "atomicrmw", "cmpxchg"]), inst(Inst, _, Opcode), !only_compared(Inst),
  operand(Inst, _, Value), handle(Value), place(Value, Name, _), !rooted(Name, /literal).

retains(Function, Index) :- library.keeps(Function, Index).
retains(Function, Index) :- library.passes(Function, _, _, Index).
retains(Function, Index) :- library.stores(Function, Index, _).

# The memory behind a pointer may be reached under another name from here on.
spills(Store, Name) :- writes(Store, Value, _), pointer.is_pointer(Value), place(Value, Name, _).
spills(Select, Name) :- selects(Select, _, Value), pointer.is_pointer(Value), place(Value, Name, _).
spills(Branch, Name) :- ssa.incoming(_, From, Value), pointer.is_pointer(Value), place(Value, Name, _), terminator(From, Branch).
spills(Inst, Name) :- may_hold_object(Inst, Pointer), place(Pointer, Name, [_, _, _]).
spills(Load, Name) :-
  reads(Load, Pointer), value_type(Load, Type), type_kind(Type, Kind), :list:member(Kind, ["struct", "array", "vector"]), place(Pointer, Name, _).
spills(Call, Name) :- modelled_call(Call, Function), looks_into(Function, Index), argument(Call, Index, Name, _).

looks_into(Function, Index) :- library.copies(Function, _, Index).
looks_into(Function, Index) :- library.follows(Function, Index).

# The fields and the globals that a function or its callees may use.

Decl modifies(Function, Field) descr [demand([])].
modifies(Function, Field) :- writes(Store, _, Pointer), !place(Pointer, [/stack, _], _), field(Store, Field), cfg.function_of(Store, Function).
modifies(Caller, Field) :- modifies(Callee, Field), invokes(Caller, Callee).

Decl uses_global(Function, Global) descr [demand([])].
uses_global(Function, Global) :- may_hold_object(Inst, Pointer), place(Pointer, [/global, Global], _), cfg.function_of(Inst, Function).
uses_global(Function, Global) :- concerns(Function, _, Holder), root(Holder, [/global, Global]).
uses_global(Caller, Global) :- uses_global(Callee, Global), invokes(Caller, Callee).

# The names whose facts a function wants from its caller.

Decl asks(Function, Name) descr [demand([])].
asks(Function, Name) :- tested_in(Function, Name), fn:list:len(Name) <= 4, rooted(Name, Kind), :list:member(Kind, [/param, /global]).
asks(Caller, [/param, Own]) :- asks(Callee, [/param, Index]), forwards(Caller, Own, Callee, Index, 0).

tested_in(Function, Name) :- tested_alone(Function, Name).
tested_in(Function, Name) :- tested_alone(Function, [/compared, [Name, _, _]]).

tested_alone(Function, Name) :- tests(Step, Name, _), step_of(Step, Function).
