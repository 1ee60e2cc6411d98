# Which functions a call runs, and what the source calls them.

Package flow!

Decl runs_function(Call, Function)
  descr [doc("A call of a function: directly, or through a pointer that is known to hold it."),
         example(`library.provides(Function, "system"), flow.runs_function(Call, Function)`)]
  bound [/inst, /function].
runs_function(Call, Function) :- calls.target(Call, Function).
runs_function(Call, Function) :- aimed_at(Call, Function), !in_other_slot(Call, Function).

# Points-to analysis may lump the functions of a large program together. Their types and their places in tables tell them apart again.

aimed_at(Call, Function) :- fitting_target(Call, Function).
aimed_at(Call, Function) :- calls.unresolved(Call, _), calls.found_target(Call, Function), function(Function, _), !fitting_target(Call, _).

fitting_target(Call, Function) :-
  calls.unresolved(Call, _), calls.found_target(Call, Function), calls.signature(Call, Signature), calls.fits(Signature, Function).

# A call through a field that tables fill with some of its targets does not reach those that are only ever in other fields.
Decl in_other_slot(Call, Function) descr [deferred(), mode("+", "+")].
in_other_slot(Call, Function) :- table_call(Call, Offset), tabled(Function, _), !tabled(Function, Offset), !loose(Function).
in_other_slot(Call, Method) :- receiver(Call, Object), lacks_method(Object, Method).

table_call(Call, Offset) :-
  aimed_at(Call, Function), call_target(Call, Target), ssa.value(Target, Load), inst(Load, _, "load"), operand(Load, 0, Address),
  pointer.offset(Address, _, Offset), tabled(Function, Offset).

tabled(Function, Offset) :-
  calls.address_taken(Function), calls.denotes(Value, Function), operand(Table, Index, Value), constant(Table, "aggregate"), value_type(Table, Struct),
  layout.field_offset(Struct, Index, Offset).

loose(Function) :- calls.takes_address(Inst, Function), inst(Inst, _, _).
loose(Function) :- calls.denotes(Value, Function), operand(Table, _, Value), constant(Table, "aggregate"), value_type(Table, Array), type_kind(Array, "array").
loose(Function) :- calls.denotes(Value, Function), initializer(Global, Value), global(Global, "variable", _).

# The functions with a body that a call may run. Through a pointer that is not known, that is any of its type.
callee(Call, Function) :- runs_function(Call, Function), function(Function, _), runs(Call).
callee(Call, Function) :-
  calls.unresolved(Call, _), calls.unknown_pointer(Call), calls.signature(Call, Signature), calls.fits(Signature, Function),
  function(Function, _), !in_other_slot(Call, Function), runs(Call).

Decl calls(Call, Name)
  descr [doc("A row of flow.runs_function, by the name that the source has for the function. A C++ or Rust name is qualified, and has no parameters or hash."),
         example(`flow.calls(Call, "system")`),
         deferred(), mode("-", "+")]
  bound [/inst, /string].
calls(Call, Name) :- called(Function, Name), runs_function(Call, Function).

Decl argument(Call, Name, Index, Value)
  descr [doc("An argument of a row of flow.calls, counted from 0."),
         example(`flow.argument(Call, "system", 0, Command)`),
         deferred(), mode("-", "+", "-", "-")]
  bound [/inst, /string, /number, /value].
argument(Call, Name, Index, Value) :- calls(Call, Name), call_arg(Call, Index, Value).

called(Function, Name) :- library.source_name(Function, Name).
called(Function, Name) :- demangled(Function, Full), names.stem(Full, Name).
called(Function, Name) :- demangled(Function, Name).

demangled(Function, Name) :- global(Function, "function", Symbol), :string:matches(Symbol, "^_[ZR]"), names.symbol(Function, Name).
