# How one fact gives another: Enzyme's shift, window and dereference, on one fact at a time.

Package types!

Decl divisible(Type) descr [private()] bound [/any].
divisible("Integer").
divisible("Varies").

Decl sequence_of(Form, Kind, Stride, Each, Inner) descr [private(), deferred(), mode("+", "-", "-", "-", "-")] bound [/any, /name, /number, /number, /any].
sequence_of(Form, Kind, fn:list:get(Form, 1), fn:list:get(Form, 2), fn:list:get(Form, 3)) :- :list:at(Form, 0, Kind), Kind != /pointee .

# The part of a fact that lies between Start and End. An array that loses its start keeps no more
# than trees can show, or a pointer that walks over it would give a new one at each step.
Decl clipped(Offset, Size, Form, Type, Start, End, NewOffset, NewSize, NewForm)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-", "-", "-")]
  bound [/number, /number, /any, /any, /number, /number, /number, /number, /any].
clipped(Offset, Size, Form, Type, Start, End, Offset, Size, Form) :- Offset >= Start, fn:plus(Offset, Size) <= End, fn:shift:right(Size, 40) = 0, Type != "".
clipped(Offset, Size, /scalar, Type, Start, End, First, fn:minus(Last, First), /scalar) :-
  divisible(Type), First = fn:greatest(Offset, Start), Last = fn:least(fn:plus(Offset, Size), End), First < Last, fn:minus(Last, First) < Size.
clipped(Offset, Size, Form, Type, Start, End, First, Size, Form) :-
  fn:shift:right(Size, 40) = 1, fn:shift:right(End, 39) > 0, Type != "", first_element(Offset, Form, Start, First).
clipped(Offset, Size, Form, Type, Start, End, First, NewSize, NewForm) :-
  sequence_of(Form, _, Stride, Each, Inner), Type != "", first_element(Offset, Form, Start, First), offset_limit(Limit),
  Last = fn:least(fn:plus(Offset, Size), End), fn:shift:right(Last, 39) <= 0, fn:minus(Last, fn:greatest(Offset, Start)) < Size,
  Room = fn:minus(Last, First, Each), Room >= 0, Span = fn:least(fn:minus(Room, fn:mod(Room, Stride)), fn:plus(fn:align_up(Limit, Stride), fn:mult(Room, fn:minus(1, fn:least(1, fn:minus(First, Offset)))))),
  spanning(Span, Stride, Each, Inner, fn:list:get(Form, 4), NewSize, NewForm).

Decl first_element(Offset, Form, Start, First) descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/number, /any, /number, /number].
first_element(Offset, Form, Start, First) :- :list:at(Form, 1, Stride), Stride > 0, First = fn:plus(Offset, fn:align_up(fn:greatest(0, fn:minus(Start, Offset)), Stride)).

# Elements whose first and last start Span bytes apart.
Decl spanning(Span, Stride, Each, Inner, Weight, Size, Form)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "-", "-")] bound [/number, /number, /number, /any, /number, /number, /any].
spanning(0, Stride, Each, Inner, Weight, Each, Inner) :- Stride > 0, Weight > 0.
spanning(Span, Stride, Each, Inner, Weight, fn:plus(Span, Each), [/array, Stride, Each, Inner, Weight]) :- Span > 0, fn:shift:right(Span, 40) = 0.
spanning(Span, Stride, Each, Inner, Weight, Span, [/endless, Stride, Each, Inner, Weight]) :- fn:shift:right(Span, 40) = 1.

# The same within the limit on offsets. A pointer into an object sees the object start before it.
Decl seen(Offset, Size, Form, Type, Start, End, NewOffset, NewSize, NewForm)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-", "-", "-")]
  bound [/number, /number, /any, /any, /number, /number, /number, /number, /any].
seen(Offset, Size, Form, Type, Start, End, NewOffset, NewSize, NewForm) :-
  offset_limit(Limit), fn:minus(Offset, Start) <= Limit, fn:plus(Offset, Size) > Start, clipped(Offset, Size, Form, Type, Start, End, NewOffset, NewSize, NewForm).
seen(Offset, Size, /object, Type, Start, End, Offset, Size, /object) :-
  Offset < Start, fn:plus(Offset, Size) > Start, fn:shift:right(End, 39) > 0, offset_limit(Limit), fn:minus(Start, Offset) <= Limit, Type != "".

# The weight of a form that wraps another at an offset. A pointer behind a pointer weighs more the
# further on it lies, so a list is followed deeper than a struct with many pointers.
Decl wrapped(Inner, Offset, Weight) descr [private(), deferred(), mode("+", "+", "-")] bound [/any, /number, /number].
wrapped(Inner, Offset, 1) :- !:list:at(Inner, 0, _), Offset >= -1000000000.
wrapped(Inner, Offset, Weight) :-
  :list:at(Inner, 0, /pointee), word(Word), Weight = fn:mult(fn:list:get(Inner, 4), fn:plus(2, fn:div(fn:abs(Offset), Word))), weight_limit(Limit), Weight <= Limit.
wrapped(Inner, Offset, Weight) :-
  sequence_of(Inner, _, _, _, _), Offset >= -1000000000, Weight = fn:mult(fn:list:get(Inner, 4), 2), weight_limit(Limit), Weight <= Limit.

Decl step(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "-", "-", "-", "-", "-", "-")]
  bound [/any, /number, /number, /any, /any, /any, /number, /number, /any, /any, /number].

# Through a window.
step(From, Offset, Size, Form, Type, To, fn:plus(Offset, Shift), Size, Form, Type, Grade) :-
  !divisible_scalar(Form, Type), narrow(From, fn:shift:right(Offset, 7), Start, End, To, Shift, Grade, _), Offset >= Start, fn:plus(Offset, Size) <= End.
step(From, Offset, Size, /scalar, Type, To, fn:plus(First, Shift), fn:minus(Last, First), /scalar, Type, Grade) :-
  divisible(Type), narrow(From, fn:shift:right(Offset, 7), Start, End, To, Shift, _, Grade),
  First = fn:greatest(Offset, Start), Last = fn:least(fn:plus(Offset, Size), End), First < Last.
step(From, Offset, Size, /scalar, Type, To, fn:plus(Offset, Shift), Part, /scalar, Type, 3) :-
  !divisible(Type), narrow(From, fn:shift:right(Offset, 7), Offset, End, To, Shift, _, _), Part = fn:minus(End, Offset), Part < Size, Part > 1, size(To, Part).
step(From, Offset, Size, Form, Type, To, fn:plus(At, Shift), NewSize, NewForm, Type, fn:greatest(Grade, fn:shift:right(NewSize, 40))) :-
  wide(From, Start, End, To, Shift, Grade), seen(Offset, Size, Form, Type, Start, End, At, NewSize, NewForm).

Decl divisible_scalar(Form, Type) descr [private()] bound [/any, /any].
divisible_scalar(/scalar, Type) :- divisible(Type).

# Into and out of a pointer that is held in memory or in an aggregate.
step(Target, Offset, Size, Form, Type, Holder, At, Word, [/pointee, Inner, NewSize, NewForm, Weight], Type, Grade) :-
  lift(Target, Delta, Holder, At, Word, Grade), endless(Endless), seen(Offset, Size, Form, Type, Delta, Endless, First, NewSize, NewForm),
  Inner = fn:minus(First, Delta), wrapped(NewForm, Inner, Weight).
step(Holder, Offset, Word, Form, Type, Target, fn:plus(Delta, fn:list:get(Form, 1)), Size, fn:list:get(Form, 3), Type, fn:greatest(Grade, fn:mult(Stop, fn:shift:right(Size, 40)))) :-
  deep(Form), Word > 0, drop(Holder, Offset, Target, Delta, Grade, Stop), Size = fn:list:get(Form, 2).

# Between an array and an element at an index.
step(Element, Offset, Each, Inner, Type, Base, fn:plus(At, Offset), Size, Form, Type, Grade) :-
  spread(Element, Base, At, Stride, Span, Grade), Each <= Stride, Offset >= 0, offset_limit(Limit), Offset <= Limit,
  wrapped(Inner, 0, Weight), spanning(Span, Stride, Each, Inner, Weight, Size, Form), !declared(Base, _).
step(Base, Offset, Size, Form, Type, Element, fn:minus(First, At), Size, Form, Type, fn:mult(2, fn:least(1, fn:mod(Stride, Own)))) :-
  fn:shift:right(Size, 40) = 1, strides(Element, Base, At, Stride), Own = fn:list:get(Form, 1), Offset < fn:plus(fn:greatest(At, 0), Own),
  First = fn:plus(At, fn:mod(fn:plus(Own, fn:mod(fn:minus(Offset, At), Own)), Own)).
step(From, Offset, Size, Form, Type, To, At, Size, Form, Type, 2) :- leads(From, Offset, To, At).
step(From, Offset, Size, Form, Type, To, At, Size, Form, Type, 2) :- fn:shift:right(Size, 40) = 1, leads(From, Start, To, At), Offset < Start, first_element(Offset, Form, Start, Start).

# Opening an object or an array.
step(Region, Offset, Size, /object, Shape, Region, At, Bytes, Form, Type, Grade) :-
  probe(Region, Start, End), End > Offset, Start < fn:plus(Offset, Size), filed(Shape, fn:shift:right(fn:minus(Start, Offset), 5), Within, Bytes, Form, Type, Grade),
  At = fn:plus(Offset, Within), At < End, Start < fn:plus(At, Bytes).
step(Region, Offset, Size, /object, Shape, Region, At, Bytes, Form, Type, Grade) :-
  large(Shape, Within, Bytes, Form, Type, Grade), Size > 32, At = fn:plus(Offset, Within), probe(Region, Start, End), At < End, Start < fn:plus(At, Bytes).
step(Region, Offset, Size, /object, Shape, Region, At, Bytes, Form, Type, Grade) :-
  wide_probe(Region, Start, End), End > Offset, Start < fn:plus(Offset, Size), fn:minus(fn:least(End, fn:plus(Offset, Size)), fn:greatest(Start, Offset)) < Size,
  leaf(Shape, Within, Bytes, Form, Type, Grade), At = fn:plus(Offset, Within), At < End, Start < fn:plus(At, Bytes).
step(Region, Offset, Size, Form, Type, Region, At, Each, Inner, Type, 0) :-
  sequence_of(Form, _, Stride, Each, Inner), !bytewise(Form), probe(Region, Start, End), first_element(Offset, Form, fn:plus(fn:minus(Start, Each), 1), First),
  Last = fn:least(End, fn:plus(fn:minus(fn:plus(Offset, Size), Each), 1)), First < Last, below(fn:div(fn:align_up(fn:minus(Last, First), Stride), Stride), Index),
  At = fn:plus(First, fn:mult(Index, Stride)).
step(Region, Offset, Size, Form, Type, Region, First, fn:minus(Last, First), /scalar, Type, 0) :-
  bytewise(Form), probe(Region, Start, End), First = fn:greatest(Offset, Start), Last = fn:least(fn:plus(Offset, Size), End), First < Last.

Decl bytewise(Form) descr [private(), deferred(), mode("+")] bound [/any].
bytewise(Form) :- sequence_of(Form, _, 1, 1, /scalar).

# Through an operation on whole values.
step(From, 0, Size, /scalar, Type, To, 0, NewSize, /scalar, NewType, Grade) :- implication(From, Size, Type, To, NewSize, NewType, Grade).
