# Reference counts. A function that lowers and tests a count in an object frees it for its last user, and the caller need not be that.

Package safety!

Decl drops_reference(Call, Pointer) bound [/inst, /value].
drops_reference(Call, Pointer) :-
  disposes(Call, Origin), call_arg(Call, _, Pointer), ssa.value(Pointer, Origin),
  pointer.base(Pointer, Object), has_count(Object).

Decl has_count(Object) bound [fn:Union(/value, /list)].
has_count(Object) :- lowers(Result, Object, _), tested_as_count(Result).
has_count(Object) :- lowers(_, Object, Offset), accesses(Load, "read", Count), pointer.offset(Count, Object, Offset), tested_as_count(Load).

Decl lowers(Result, Object, Offset) bound [/inst, fn:Union(/value, /list), /number].
lowers(Update, Object, Offset) :- inst(Update, _, "atomicrmw"), operand(Update, 0, Count), pointer.offset(Count, Object, Offset).
lowers(Lower, Object, Offset) :- decrement(Lower), memory.stores(_, Lower, Count, _), pointer.offset(Count, Object, Offset).

decrement(Inst) :- inst(Inst, _, "add"), operand(Inst, 1, Amount), int_value(Amount, -1).
decrement(Inst) :- inst(Inst, _, "sub"), operand(Inst, 1, Amount), int_value(Amount, 1).

# The last user finds 0 after lowering the count or 1 before, and an optimiser may ask for less than 2.
tested_as_count(Value) :- guard.compares_on_edge(_, _, Value, _, Bound), int_value(Bound, Number), :list:member(Number, [0, 1, 2]).
