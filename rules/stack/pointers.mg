# Which calls through pointers may leave the modules.
#
# In a whole program, points-to analysis tells. Otherwise other code might set almost any pointer, and
# only those count that plainly come from it.

Package stack!

# A call through a pointer that nothing in the modules fits, or that comes from elsewhere.
leaves(Call) :- unknown_call(Call, _), !has_target(Call).
leaves(Call) :- unknown_call(Call, Pointer), alloc.whole_program(), alloc.points_to(Pointer, /unknown, _).
leaves(Call) :- unknown_call(Call, Pointer), !alloc.whole_program(), calls.from_outside(Pointer).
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
