# Compares a run of an instrumented program with what pack alloc derives for the original.

Decl observed(Inst, Mode, Object, Offset) bound [/inst, /string, /value, /number].
# An access outside all allocations, or a call of a function that the module does not name.
Decl foreign(Inst, Mode) bound [/inst, /string].

listed(Inst, Mode, Object, Offset) :-
  observed(Inst, Mode, Object, Offset), alloc.offsets(Inst, Mode, Object, First, Last, Stride),
  First <= Offset, Offset <= Last, fn:mod(fn:minus(Offset, First), fn:greatest(Stride, 1)) = 0.
listed(Call, "call", Function, 0) :- alloc.callee(Call, Function).

unknown(Inst, Mode) :- alloc.unknown(Inst, Mode).
unknown(Call, "call") :- alloc.unknown_call(Call).

covered(Inst, Mode, Object) :- observed(Inst, Mode, Object, _), unknown(Inst, Mode), alloc.escaped(Object).

# The runtime does not know where variable arguments lie.
among_arguments(Inst, Mode) :- alloc.touches(Inst, Mode, Object), alloc.allocation(Object, "varargs").

missed(Inst, Mode, Object, Offset) :-
  observed(Inst, Mode, Object, Offset), !listed(Inst, Mode, Object, Offset), !covered(Inst, Mode, Object).
missed(Inst, Mode, /unknown, 0) :- foreign(Inst, Mode), !unknown(Inst, Mode), !among_arguments(Inst, Mode).
