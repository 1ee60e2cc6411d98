# How one fact gives another: Enzyme's shift, window and dereference, on one fact at a time.

Package types!

# The parts of a form.
Decl array(Form, Stride, Each, Inner)
  descr [private(), deferred(), mode("+", "-", "-", "-")] bound [/list, /number, /number, /list].
array(Form, Stride, Each, Inner) :-
  :list:at(Form, 0, /array), :list:at(Form, 1, Stride), :list:at(Form, 2, Each), :list:at(Form, 3, Inner).

Decl target_of(Form, Offset, Size, Inner)
  descr [private(), deferred(), mode("+", "-", "-", "-")] bound [/list, /number, /number, /list].
target_of(Form, Offset, Size, Inner) :-
  :list:at(Form, 0, /pointee), :list:at(Form, 1, Offset), :list:at(Form, 2, Size), :list:at(Form, 3, Inner).

# A scalar of which a part is still one.
Decl divisible(Form, Type) descr [private()] bound [/list, /any].
divisible([/scalar], "Integer").
divisible([/scalar], "Varies").

# The part of a fact that lies between Start and End.
Decl clipped(Offset, Size, Form, Start, End, NewOffset, NewSize, NewForm)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "-", "-", "-")]
  bound [/number, /number, /list, /number, /number, /number, /number, /list].
clipped(Offset, Size, Form, Start, End, Offset, Size, Form) :-
  Offset >= Start, Size < Huge, fn:plus(Offset, Size) <= End, huge(Huge).
clipped(Offset, Size, Form, Start, End, NewOffset, NewSize, NewForm) :-
  array(Form, Stride, Each, Inner),
  clipped_array(Offset, Size, Form, Stride, Each, Inner, Start, End, NewOffset, NewSize, NewForm).

# An array that loses its start keeps no more than trees can show, or a pointer that walks over
# it would give a new one at each step.
Decl clipped_array(Offset, Size, Form, Stride, Each, Inner, Start, End, NewOffset, NewSize, NewForm)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "+", "+", "-", "-", "-")]
  bound [/number, /number, /list, /number, /number, /list, /number, /number, /number, /number, /list].
clipped_array(Offset, Size, Form, Stride, _, _, Start, End, First, Size, Form) :-
  endless(Size), End > Huge, Offset <= Start, first_element(Offset, Stride, Start, First), huge(Huge).
clipped_array(Offset, Size, Form, Stride, Each, Inner, Start, End, First, NewSize, NewForm) :-
  fn:least(Size, End) < Huge, first_element(Offset, Stride, Start, First), Last = fn:least(fn:plus(Offset, Size), End),
  fn:minus(Last, First) < Size, Room = fn:minus(Last, First, Each), Room >= 0, offset_limit(Limit),
  Uncut = fn:minus(1, fn:least(1, fn:minus(First, Offset))), Kept = fn:least(Room, fn:plus(Limit, fn:mult(Room, Uncut))),
  spanning(fn:minus(Kept, fn:mod(Kept, Stride)), Each, Inner, Form, NewSize, NewForm), huge(Huge).

Decl first_element(Offset, Stride, Start, First)
  descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/number, /number, /number, /number].
first_element(Offset, Stride, Start, First) :-
  First = fn:plus(Offset, fn:align_up(fn:greatest(0, fn:minus(Start, Offset)), Stride)).

# Elements whose first and last start Span bytes apart.
Decl spanning(Span, Each, Inner, Array, Size, Form)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-", "-")] bound [/number, /number, /list, /list, /number, /list].
spanning(0, Each, Inner, _, Each, Inner).
spanning(Span, Each, _, Array, fn:least(fn:plus(Span, Each), Endless), Array) :- Span > 0, endless(Endless).

# The weight of a form that wraps another at an offset. A pointer behind a pointer weighs more the
# further on it lies, so a list is followed deeper than a struct with many pointers.
Decl wrapped(Inner, Offset, Weight) descr [private(), deferred(), mode("+", "+", "-")] bound [/list, /number, /number].
wrapped([/scalar], _, 1).
wrapped([/object], _, 1).
wrapped(Inner, Offset, Weight) :-
  :list:at(Inner, 4, Own), word(Word), Weight = fn:mult(Own, fn:plus(2, fn:div(fn:abs(Offset), Word))), weight_limit(Limit),
  Weight <= Limit.

# Bulk is 1 for a step that moves what lies behind a pointer, and so many facts at once.
Decl step(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType, Grade, Bulk)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "-", "-", "-", "-", "-", "-", "-")]
  bound [/any, /number, /number, /list, /any, /any, /number, /number, /list, /any, /number, /number].

# Through a window. As in Enzyme, the start of a float or a pointer is still taken for one.
step(From, Offset, Size, Form, Type, To, fn:plus(First, Shift), Part, Form, Type, Grade, fn:least(1, fn:minus(fn:list:len(Form), 1))) :-
  narrow(From, fn:shift:right(Offset, 7), Start, End, To, Shift, Own, Integer), Offset < End, First = fn:greatest(Offset, Start),
  Part = fn:minus(fn:least(fn:plus(Offset, Size), End), First), Part > 0,
  narrowed(Offset, Size, Form, Type, To, Start, Part, Own, Integer, Grade).

Decl narrowed(Offset, Size, Form, Type, To, Start, Part, Own, Integer, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "+", "+", "+", "-")]
  bound [/number, /number, /list, /any, /any, /number, /number, /number, /number, /number].
narrowed(_, _, Form, Type, _, _, _, _, Grade, Grade) :- divisible(Form, Type).
narrowed(_, Size, [/scalar], Type, _, _, Size, Grade, _, Grade) :- !divisible([/scalar], Type).
narrowed(_, Size, Form, _, To, _, Size, Grade, _, Grade) :- Form != [/scalar], !wide_enough(To, _), !floating(To).
narrowed(Start, Size, [/scalar], Type, To, Start, Part, _, _, 3) :-
  Part < Size, Part > 1, !divisible([/scalar], Type), integral(To, Part).

step(From, Offset, Size, Form, Type, To, fn:plus(At, Shift), NewSize, NewForm, Type, fn:greatest(Grade, fn:mult(2, fn:shift:right(NewSize, 40))), 1) :-
  wide_at(From, Offset, Size, Start, End, Furthest, To, Shift, Grade), Offset <= Furthest,
  clipped(Offset, Size, Form, Start, End, At, NewSize, NewForm).

# A pointer into an object sees the object start before it.
step(From, Offset, Size, [/object], Type, To, fn:plus(Offset, Shift), Size, [/object], Type, Grade, 1) :-
  wide_at(From, Offset, Size, Start, End, Furthest, To, Shift, Grade), Offset < Start, fn:plus(Offset, Size) > Start, End > Huge,
  fn:minus(Start, Offset) <= fn:minus(Furthest, Start), huge(Huge).

# Into and out of a pointer that is held in memory or in an aggregate.
step(Target, Offset, Size, Form, Type, Holder, At, Word, [/pointee, Inner, NewSize, NewForm, Weight], Type, Grade, 1) :-
  lift(Target, Delta, Holder, At, Word, Grade), lifted(Offset, Size, Form, Delta, First, NewSize, NewForm),
  Inner = fn:minus(First, Delta), offset_limit(Limit), fn:abs(Inner) <= Limit, wrapped(NewForm, Inner, Weight),
  weight_limit(Most), fn:mult(Weight, fn:least(At, Limit)) <= fn:greatest(Limit, fn:mult(Most, 32)).
step(Holder, Offset, _, Form, Type, Target, fn:plus(Delta, Inner), Size, NewForm, Type, fn:greatest(Grade, Overrun), 1) :-
  drop(Holder, Offset, Target, Delta, Grade, Stop), target_of(Form, Inner, Size, NewForm),
  overrun_grade(Target, Size, Type, Stop, Overrun).

Decl lifted(Offset, Size, Form, Delta, NewOffset, NewSize, NewForm)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-", "-", "-")]
  bound [/number, /number, /list, /number, /number, /number, /list].
lifted(Offset, Size, Form, Delta, Offset, Size, Form) :- Offset >= Delta.
lifted(Offset, Size, [/object], Delta, Offset, Size, [/object]) :- Offset < Delta, fn:plus(Offset, Size) > Delta.
lifted(Offset, Size, Form, Delta, First, NewSize, NewForm) :-
  Offset < Delta, clipped(Offset, Size, Form, Delta, Endless, First, NewSize, NewForm), endless(Endless).

# Between an array and an element at an index. An endless array is guessed only if its elements fill it.
step(Element, Offset, Each, Inner, Type, Base, fn:plus(At, Offset), Size, Form, Type, Grade, 0) :-
  spread(Element, Base, At, Stride, Span, Grade), Offset >= 0, fn:plus(Offset, Each) <= Stride, wrapped(Inner, 0, Weight),
  Weight <= 2, !declared(Base, _), fn:mult(fn:shift:right(Span, 40), fn:minus(Stride, Each)) = 0,
  spanning(Span, Each, Inner, [/array, Stride, Each, Inner, Weight], Size, Form).
step(Base, Offset, Endless, Form, Type, Element, fn:mod(fn:plus(Own, fn:mod(fn:minus(Offset, At), Own)), Own), Endless, Form, Type, fn:mult(2, fn:least(1, fn:mod(Stride, Own))), 0) :-
  strides(Element, Base, At, Stride), array(Form, Own, _, _), Offset < fn:plus(fn:greatest(At, 0), Own), endless(Endless).
step(From, Offset, Size, Form, Type, To, At, Size, Form, Type, 2, 1) :- leads(From, Offset, To, At).
step(From, Offset, Endless, Form, Type, To, At, Endless, Form, Type, 2, 1) :-
  leads(From, Start, To, At), Offset < Start, array(Form, Stride, _, _), first_element(Offset, Stride, Start, Start),
  endless(Endless).

# As in Enzyme, what fills an allocation is taken for an array wherever its address goes.
step(Region, 0, Size, Form, Type, Region, 0, Endless, Array, Type, 3, 0) :-
  handed_on(Region, Size), as_array(Size, Form, Type, Array), endless(Endless).

Decl as_array(Size, Form, Type, Array)
  descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/number, /list, /any, /list].
as_array(Size, [/scalar], Type, [/array, Size, Size, [/scalar], 1]) :- Type != "Varies".
as_array(_, Form, _, Form) :- array(Form, Each, Each, [/scalar]).

# Opening an object or an array.
step(Region, Offset, Size, [/object], Shape, Region, At, Bytes, Form, Type, Grade, 0) :-
  block_of(Offset, Size, Block), probe(Region, Block, Start, End), End > Offset, Start < fn:plus(Offset, Size),
  filed(Shape, fn:shift:right(fn:minus(Start, Offset), 5), Within, Bytes, Form, Type, Grade), At = fn:plus(Offset, Within),
  At < End, Start < fn:plus(At, Bytes).
step(Region, Offset, _, [/object], Shape, Region, At, Bytes, Form, Type, Grade, 0) :-
  large(Shape, Within, Bytes, Form, Type, Grade), At = fn:plus(Offset, Within), block_of(At, Bytes, Block),
  probe(Region, Block, Start, End), At < End, Start < fn:plus(At, Bytes).
step(Region, Offset, Size, [/object], Shape, Region, At, Bytes, Form, Type, Grade, 0) :-
  wide_probe(Region, Start, End, Furthest), End > Offset, Start < fn:plus(Offset, Size),
  fn:minus(fn:least(End, fn:plus(Offset, Size)), fn:greatest(Start, Offset)) < Size,
  block_near(fn:minus(Start, Offset), fn:minus(Furthest, Start), Block), leaf_in(Shape, Block, Within, Bytes, Form, Type, Grade),
  At = fn:plus(Offset, Within), At < End, At <= Furthest, Start < fn:plus(At, Bytes).
step(Region, Offset, Size, Form, Type, Region, At, NewSize, Inner, Type, 0, 0) :-
  Form != [/scalar], Form != [/object], array(Form, Stride, Each, Inner), block_of(Offset, Size, Block),
  probe(Region, Block, Start, End), End > Offset, fn:minus(Start, Offset) < Size,
  elements(Offset, Size, Stride, Each, Start, End, At, NewSize).

# Those that lie in a window, or touch it. Bytes make one run.
Decl elements(Offset, Size, Stride, Each, Start, End, At, NewSize)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-", "-")]
  bound [/number, /number, /number, /number, /number, /number, /number, /number].
elements(Offset, Size, 1, _, Start, End, First, fn:minus(fn:least(fn:plus(Offset, Size), End), First)) :-
  First = fn:greatest(Offset, Start).
elements(Offset, Size, Stride, Each, Start, End, fn:plus(First, fn:mult(Index, Stride)), Each) :-
  Stride > 1, first_element(Offset, Stride, fn:plus(fn:minus(Start, Each), 1), First),
  Last = fn:least(End, fn:plus(fn:minus(fn:plus(Offset, Size), Each), 1)), First < Last,
  below(fn:div(fn:align_up(fn:minus(Last, First), Stride), Stride), Index).

# Through an operation on whole values.
step(From, 0, Size, [/scalar], Type, To, 0, NewSize, [/scalar], NewType, Grade, 0) :-
  implication(From, Size, Type, To, NewSize, NewType, Grade).
