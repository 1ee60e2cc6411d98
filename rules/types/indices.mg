# Variable indices. The address &base[index] has a region of its own, the element. It is taken to be
# like the first element, and an index that is not known to run over the whole of an array.
#
# An index shows nothing about other elements if they are over 1,024 bytes, or max_offset if that is more.
# Of a phi of constants, up to 16 count as indices. Time grows with a struct's accesses times the number of
# its arrays that are indexed without a bound.

Package types!

# An element lies a multiple of Stride after At of Base.
Decl strides(Element, Base, At, Stride) bound [/any, /any, /number, /number].
strides([Gep], Base, fn:plus(Delta, Constant), Stride) :-
  indexed(Gep, Pointer, Constant, _, Stride), !shifted(Gep, _, _), place(Pointer, Base, Delta, _).

move(Base, Element, fn:taking(At, Stride), /hint) :- strides(Element, Base, At, Stride), Stride > 1.
move(Element, Base, [0, Stride, At], /hint) :- strides(Element, Base, At, Stride), Stride > 1, !counted(Element), branches_count().

# What holds for an element holds at each place of a run [At, Stride, Span]: every Stride in the Span that follows At.
spread(Element, Base, [At, Stride, fn:endless()], /hint) :-
  strides(Element, Base, At, Stride), !declared(Base, _), !counted(Element), branches_count(), Stride <= fn:stride_limit().
spread(Element, Base, Run, /guess) :- visits(Element, Base, Run), Run = [_, Stride, Span], Span > 0, !declared(Base, _), Stride <= fn:stride_limit().

stride_limit(fn:greatest(Limit, 1024)) :- offset_limit(Limit).

move(Element, Base, [0, fn:endless(), At], /guess) :- visits(Element, Base, [At, _, _]).
move(Base, Element, fn:taking(At, Stride), /hint) :- visits(Element, Base, [At, _, _]), strides(Element, Base, _, Stride).

# The places that an index is known to select: by the values that it takes, or else by its array's type.
visits([Gep], Base, [fn:plus(At, Skipped, fn:least(0, Span)), fn:abs(Pace), fn:abs(Span)]) :-
  branches_count(), indexed(Gep, _, _, Index, _), strides([Gep], Base, At, Stride), takes(Index, First, Step, Count),
  Skipped = fn:mult(First, Stride), modest(Skipped), Pace = fn:mult(Step, Stride), modest(Pace),
  Span = fn:mult(Pace, fn:least(fn:minus(Count, 1), fn:div(fn:modest_limit(), fn:greatest(1, fn:abs(Pace))))).
visits([Gep], Base, [At, Stride, fn:mult(Stride, fn:minus(Count, 1))]) :-
  branches_count(), array_index(Gep, Count), strides([Gep], Base, At, Stride), !takes_several(Gep).

takes_several(Gep) :- indexed(Gep, _, _, Index, _), takes(Index, _, _, Count), Count > 1.

# The last variable index selects within an array type of this length.
array_index(Gep, Count) :-
  last_index(Gep, 2), type_operand(Gep, Array), type_kind(Array, "array"), type_length(Array, Count), Count > 1,
  layout.size(Array, Bytes), modest(Bytes).

counted(Element) :- visits(Element, _, [_, _, Span]), Span > 0.
