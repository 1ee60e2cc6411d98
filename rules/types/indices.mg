# Variable indices. An element is taken to be like the first, and an index that is not known to run
# over the whole of an array.

Package types!

Decl strides(Region, Base, At, Stride) descr [private()] bound [/any, /any, /number, /number].
strides([Gep], Base, fn:plus(Delta, Constant), Stride) :-
  indexed(Gep, Pointer, Constant, _, Stride), !shifted(Gep, _, _), place(Pointer, Base, Delta, _).

move(Base, At, fn:plus(At, Stride), Region, fn:minus(0, At), 3, 3) :- strides(Region, Base, At, Stride), Stride > 1.
move(Region, 0, Stride, Base, At, 3, 3) :- strides(Region, Base, At, Stride), Stride > 1, !counted(Region), admitted(1).

# What holds for an element holds at every Stride of the Span that follows At.
Decl spread(Region, Base, At, Stride, Span, Grade) descr [private()] bound [/any, /any, /number, /number, /number, /number].
spread(Region, Base, At, Stride, Endless, 3) :-
  strides(Region, Base, At, Stride), !counted(Region), endless(Endless), admitted(1), offset_limit(Limit), Stride <= fn:greatest(Limit, 1024).
spread(Region, Base, At, Stride, Span, Grade) :-
  visits(Region, Base, At, Stride, Span, Grade), Span > 0, offset_limit(Limit), Stride <= fn:greatest(Limit, 1024).
move(Region, 0, Endless, Base, At, Grade, Grade) :- visits(Region, Base, At, _, _, Grade), endless(Endless).
move(Base, At, fn:plus(At, Stride), Region, fn:minus(0, At), 3, 3) :-
  visits(Region, Base, At, _, _, _), strides(Region, Base, _, Stride).

Decl visits(Region, Base, At, Stride, Span, Grade) descr [private()] bound [/any, /any, /number, /number, /number, /number].
visits(Region, Base, fn:plus(At, fn:mult(First, Stride), fn:least(0, Span)), fn:abs(Pace), fn:abs(Span), 2) :-
  indexed(Gep, _, _, Index, _), Region = [Gep], strides(Region, Base, At, Stride), takes(Index, First, Step, Count), admitted(1),
  Pace = fn:mult(Step, Stride), modest(Pace),
  Span = fn:mult(Pace, fn:least(fn:minus(Count, 1), fn:div(1000000000, fn:greatest(1, fn:abs(Pace))))),
  modest(fn:mult(First, Stride)).
visits(Region, Base, At, Stride, fn:mult(Stride, fn:minus(Count, 1)), 2) :-
  array_index(Gep, Count), Region = [Gep], strides(Region, Base, At, Stride), !takes_several(Gep), admitted(1).

Decl takes_several(Gep) descr [private()] bound [/value].
takes_several(Gep) :- indexed(Gep, _, _, Index, _), takes(Index, _, _, Count), Count > 1.

# The last variable index selects within an array type of this length.
Decl array_index(Gep, Count) descr [private()] bound [/value, /number].
array_index(Gep, Count) :-
  last_index(Gep, 2), type_operand(Gep, Array), type_kind(Array, "array"), type_length(Array, Count), Count > 1,
  layout.size(Array, Bytes), modest(Bytes).

Decl counted(Region) descr [private()] bound [/any].
counted(Region) :- visits(Region, _, _, _, Span, _), Span > 0.

# The element that starts at Start of From is like the one at At of To.
Decl leads(From, Start, To, At) descr [private()] bound [/any, /number, /any, /number].
