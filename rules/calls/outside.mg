# Pointers that plainly come from code outside the modules. This needs no points-to analysis.

Package calls!

Decl from_outside(Pointer)
  descr [doc("A pointer that code outside the modules chooses or returns, as far as variables, arguments and results show. A call through it may leave the modules."),
         example("calls.indirect(Call), call_target(Call, Pointer), calls.from_outside(Pointer)")]
  bound [/value].
from_outside(Pointer) :- foreign(Pointer).
from_outside(Pointer) :- returned_from_outside(Pointer).

Decl copied(From, To) descr [deferred(), mode("+", "-")] bound [/value, /value].
copied(Argument, Param) :- call_arg(Call, Index, Argument), target(Call, Function), param(Param, Function, Index).
copied(Value, Call) :- operand(Return, 0, Value), inst(Return, _, "ret"), cfg.function_of(Return, Function), target(Call, Function).
copied(Value, Choice) :- ssa.option(Choice, Value).
copied(Value, Cast) :- pointer.cast(Cast, Value).
copied(Value, Load) :- stored(Value, Variable), operand(Load, 0, Variable), opcode(Load, "load").

stored(Value, Slot) :- inst(Store, _, "store"), operand(Store, 1, Slot), inst(Slot, _, "alloca"), operand(Store, 0, Value).
stored(Value, Global) :- inst(Store, _, "store"), operand(Store, 1, Global), global(Global, "variable", _), operand(Store, 0, Value).
stored(Value, Global) :- global(Global, "variable", _), initializer(Global, Value).

# A pointer that code outside the modules chooses, or one that is read through such a pointer.
Decl foreign(Value) bound [/value].
foreign(Variable) :- global(Variable, "variable", _), !initializer(Variable, _).
foreign(Param) :- param(Param, Function, _), entered(Function).
foreign(Copy) :- foreign(Value), copied(Value, Copy), pointer.is_pointer(Copy).
foreign(Derived) :-
  foreign(Value), operand(Derived, 0, Value), opcode(Derived, Opcode), :list:member(Opcode, ["load", "getelementptr"]), pointer.is_pointer(Derived).

# A function that only other code can be calling. In a whole program, most such functions are dead.
entered(Function) :- uncalled(Function), !alloc.whole_program().
entered(Function) :- uncalled(Function), alloc.exported(Function).

uncalled(Function) :- function(Function, Name), Name != "main", !edge(_, Function), !address_taken(Function).

# What a function without a body returns, as dlsym does. Reading through it is no sign, since it may be from malloc.
Decl returned_from_outside(Value) bound [/value].
returned_from_outside(Call) :- target(Call, Callee), declaration(Callee, _), pointer.is_pointer(Call).
returned_from_outside(Copy) :- returned_from_outside(Value), copied(Value, Copy).
