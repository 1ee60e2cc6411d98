# Where a pointer points: its base, and its offsets from that.

Package flow!

# Any value that is not derived from a pointer is its own base: a number or an aggregate may hold an address too.
Decl located(Value, Base, Offsets) descr [deferred(), mode("+", "-", "-")].
located(Pointer, Base, Offsets) :- derived(Pointer, Base, Offsets).
located(Value, Value, [0, 0, 0]) :- !derived(Value, _, _).

derived(Pointer, Base, Offsets) :- pointer.base(Pointer, Base), Pointer != Base, offsets(Pointer, Offsets).

Decl offsets(Pointer, Offsets) descr [fundep([Pointer], [Offsets]), merge([Offsets], "strided"), widen([Offsets], "unbounded", 2)].
offsets(Pointer, fn:strided:multiples(1, Bytes, Bytes)) :- pointer.offset(Pointer, _, Bytes).
offsets(Pointer, fn:strided:plus(Offsets, Shift)) :- offsets(Source, Offsets), advances(Source, Pointer, Shift).

Decl unbounded(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
unbounded(Old, New, fn:strided:widen(Old, New)).

varying(Pointer) :- pointer.base(Pointer, _), !pointer.offset(Pointer, _, _).
varying(Join) :- varying(Pointer), pointer.choice(Pointer, Join), ssa.join(Join, _, _).

advances(Source, Pointer, [0, 0, 0]) :- varying(Pointer), pointer.choice(Pointer, Source).
advances(Source, Pointer, fn:strided:multiples(1, Bytes, Bytes)) :- varying(Pointer), pointer.step(Pointer, Source, Bytes), Bytes != /unknown .
advances(Source, Pointer, fn:strided:multiples(1, 0, fn:endless())) :-
  varying(Pointer), pointer.step(Pointer, Source, /unknown), !layout.gep_stride(Pointer, _, _, _).
advances(Source, Gep, fn:strided:plus(fn:strided:multiples(1, Bytes, Bytes), fn:strided:multiples(Stride, First, Last))) :-
  varying(Gep), pointer.step(Gep, Source, /unknown), layout.gep_constant_part(Gep, Bytes), layout.gep_stride(Gep, _, Index, Stride),
  indices(Gep, Index, Stride, First, Last).

# An index counts up from 0, unless it is negated, and stays within an array that is a field.
Decl indices(Gep, Index, Stride, First, Last) descr [deferred(), mode("+", "+", "+", "-", "-")].
indices(_, Index, _, fn:minus(0, fn:endless()), 0) :- negated(Index).
indices(Gep, Index, Stride, 0, fn:if(fn:and(fn:field(Gep, _, After), fn:lt(0, Stride), fn:lt(Stride, After)), fn:div(fn:minus(After, 1), Stride), fn:endless())) :-
  !negated(Index).

Decl negated(Index) descr [deferred(), mode("+")].
negated(Index) :- inst(Index, _, "sub"), operand(Index, 0, Zero), int_value(Zero, 0).

# Some code goes this far before a base, as container_of does.
looks_back(Offset) :- derived(_, _, [Offset, Offset, 0]), Offset < 0.
