# Which calls through pointers may leave the modules.
#
# In a whole program, points-to analysis tells. Otherwise other code might set almost any pointer, and
# only those count that plainly come from it: through variables, arguments and results.

Package stack!

Decl copied(From, To) descr [deferred(), mode("+", "-")] bound [/value, /value].
copied(Argument, Param) :- call_arg(Call, Index, Argument), calls.target(Call, Function), param(Param, Function, Index).
copied(Value, Call) :- operand(Return, 0, Value), inst(Return, _, "ret"), cfg.function_of(Return, Function), calls.target(Call, Function).
copied(Value, Choice) :- ssa.option(Choice, Value).
copied(Value, Cast) :- pointer.cast(Cast, Value).
copied(Value, Load) :- stored(Value, Variable), operand(Load, 0, Variable), opcode(Load, "load").

stored(Value, Slot) :- inst(Store, _, "store"), operand(Store, 1, Slot), inst(Slot, _, "alloca"), operand(Store, 0, Value).
stored(Value, Global) :- inst(Store, _, "store"), operand(Store, 1, Global), global(Global, "variable", _), operand(Store, 0, Value).
stored(Value, Global) :- global(Global, "variable", _), initializer(Global, Value).

# A pointer that code outside the modules chooses, or one that is read through such a pointer.
Decl foreign(Value) descr [demand([])] bound [/value].
foreign(Variable) :- global(Variable, "variable", _), !initializer(Variable, _).
foreign(Param) :- param(Param, Function, _), function(Function, Name), Name != "main", !calls.edge(_, Function), !calls.address_taken(Function).
foreign(Copy) :- foreign(Value), copied(Value, Copy), pointer.is_pointer(Copy).
foreign(Derived) :- foreign(Value), operand(Derived, 0, Value), opcode(Derived, Opcode), :list:member(Opcode, ["load", "getelementptr"]), pointer.is_pointer(Derived).

# What a function without a body returns, as dlsym does. Reading through it is no sign, since it may be from malloc.
Decl returned_from_outside(Value) descr [demand([])] bound [/value].
returned_from_outside(Call) :- calls.target(Call, Callee), declaration(Callee, _), pointer.is_pointer(Call).
returned_from_outside(Copy) :- returned_from_outside(Value), copied(Value, Copy).

# A call through a pointer that nothing in the modules fits, or that comes from elsewhere.
leaves(Call) :- unknown_call(Call, _), !has_target(Call).
leaves(Call) :- unknown_call(Call, Pointer), alloc.whole_program(), alloc.points_to(Pointer, /unknown, _).
leaves(Call) :- unknown_call(Call, Pointer), !alloc.whole_program(), foreign(Pointer).
leaves(Call) :- unknown_call(Call, Pointer), !alloc.whole_program(), returned_from_outside(Pointer).
leaves(Call) :- unknown_call(Call, Address), opcode(Address, "inttoptr").

unknown_call(Call, Pointer) :- calls.unresolved(Call, _), calls.unknown_pointer(Call), call_target(Call, Pointer).

has_target(Call) :- calls.group(Call, [/pointer, Set]), calls.member([/pointer, Set], _).

# A number for an address, as a BPF helper has. Unoptimised code loads it from a static variable.
fixed_address(Address) :- constant(Address, "expression"), opcode(Address, "inttoptr").
fixed_address(Load) :-
  fixed_address(Address), initializer(Variable, Address), property(Variable, "linkage", "internal"), !may_change(Variable),
  operand(Load, 0, Variable), inst(Load, _, "load").

may_change(Variable) :- global(Variable, "variable", _), operand(User, _, Variable), !inst(User, _, "load").
may_change(Variable) :- global(Variable, "variable", _), initializer(_, Variable).
