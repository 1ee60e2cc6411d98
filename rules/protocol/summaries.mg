# What a function or its callees may do with the memory that it is given, whatever the path.

Package protocol!

# The parts of an argument that a function or its callees may use: [/to, Offset] is a value there, and [/at, Offset] an object.

Decl touches(Function, Index, Tag, Offset) bound [/function, /number, /name, /number].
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

Decl frees_argument(Function, Index) bound [/function, /number].
frees_argument(Function, Index) :- releases(Call, [/param, Index]), cfg.function_of(Call, Function).
frees_argument(Caller, Own) :- frees_argument(Callee, Index), forwards(Caller, Own, Callee, Index, 0).

releases(Call, Name) :- modelled_call(Call, Function), library.frees(Function, Index, _), argument(Call, Index, Name, _).

# An instruction that may keep or free a parameter of its function.
Decl takes(Inst, Index) bound [/inst, /number].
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
Decl exposes_argument(Function, Index) bound [/function, /number].
exposes_argument(Function, Index) :- loses_sight(Inst, [/param, Index]), cfg.function_of(Inst, Function).
exposes_argument(Function, Index) :- spills(Inst, [/param, Index]), cfg.function_of(Inst, Function).
exposes_argument(Caller, Own) :-
  exposes_argument(Callee, Index), followed(Call, Callee), argument(Call, Index, [/param, Own], _), cfg.function_of(Call, Caller).

# A value goes where the search cannot follow.
Decl loses_sight(Inst, Name) bound [/inst, /list].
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
Decl spills(Inst, Name) bound [/inst, /list].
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

Decl modifies(Function, Field) bound [/function, /list].
modifies(Function, Field) :- writes(Store, _, Pointer), !place(Pointer, [/stack, _], _), field(Store, Field), cfg.function_of(Store, Function).
modifies(Caller, Field) :- modifies(Callee, Field), invokes(Caller, Callee).

Decl uses_global(Function, Global) bound [/function, /any].
uses_global(Function, Global) :- may_hold_object(Inst, Pointer), place(Pointer, [/global, Global], _), cfg.function_of(Inst, Function).
uses_global(Function, Global) :- concerns(Function, _, Holder), root(Holder, [/global, Global]).
uses_global(Caller, Global) :- uses_global(Callee, Global), invokes(Caller, Callee).

# The names whose facts a function wants from its caller.

Decl asks(Function, Name) bound [/function, /list].
asks(Function, Name) :- tested_in(Function, Name), fn:loads_in(Name) <= 1, rooted(Name, Kind), :list:member(Kind, [/param, /global]).
asks(Caller, [/param, Own]) :- asks(Callee, [/param, Index]), forwards(Caller, Own, Callee, Index, 0).

tested_in(Function, Name) :- tested_alone(Function, Name).
tested_in(Function, Name) :- tested_alone(Function, [/compared, [Name, _, _]]).

tested_alone(Function, Name) :- tests(Step, Name, _), step_of(Step, Function).
