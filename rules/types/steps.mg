# How one fact gives another: Enzyme's shift, window and dereference, on one fact at a time.

Package types!

# A step is /bulk if it is one of many that run side by side, as when all that lies behind a pointer moves with it.
Decl step(From, Fact, To, NewFact, Grade, Load) descr [deferred(), mode("+", "+", "-", "-", "-", "-")].

# Through a narrow window, such as that of a load.

# Any part of an Integer is one.
step(From, [Offset, Size, /scalar, Type], To, [fn:plus(First, Shift), fn:minus(Last, First), /scalar, Type], Grade, /single) :-
  divisible(Type), narrow(From, fn:shift:right(Offset, 7), To, [Start, End, Shift], _, Grade),
  First = fn:greatest(Offset, Start), Last = fn:least(fn:plus(Offset, Size), End), First < Last.

divisible("Integer").
divisible("Varies").

# Other facts pass whole.
step(From, [Offset, Size, /scalar, Type], To, [fn:plus(Offset, Shift), Size, /scalar, Type], Grade, /single) :-
  !divisible(Type), narrow(From, fn:shift:right(Offset, 7), To, [Start, End, Shift], Grade, _), Start <= Offset, fn:plus(Offset, Size) <= End.
step(From, [Offset, Size, Form, Type], To, [fn:plus(Offset, Shift), Size, Form, Type], Grade, fn:if(fn:eq(Form, /object), /single, /bulk)) :-
  Form != /scalar, narrow(From, fn:shift:right(Offset, 7), To, [Start, End, Shift], Grade, _), Start <= Offset, fn:plus(Offset, Size) <= End,
  !wide_enough(To, _), !floating(To).

# As in Enzyme, the start of a float or a pointer is still taken for one.
step(From, [Offset, Size, /scalar, Type], To, [fn:plus(Offset, Shift), Part, /scalar, Type], /hint, /single) :-
  !divisible(Type), narrow(From, fn:shift:right(Offset, 7), To, [Start, End, Shift], _, _), Start = Offset,
  Part = fn:minus(End, Start), Part > 1, Part < Size, integral(To, Part).

# Through a wide window, such as that of a memcpy or between the targets of two pointers.

step(From, Fact, To, [fn:plus(At, Shift), Size, Form, Type], fn:if(fn:endless(Size), fn:greatest(Grade, /guess), Grade), /bulk) :-
  wide_near(From, Fact, To, [Start, End, Shift], Grade), clipped(Fact, Start, End, [At, Size, Form, Type]).

# A pointer into an object sees the object start before it.
step(From, Fact, To, [fn:plus(Offset, Shift), Size, /object, Shape], Grade, /bulk) :-
  Fact = [Offset, Size, /object, Shape], wide_near(From, Fact, To, [Start, End, Shift], Grade), End > fn:huge(),
  Offset < Start, fn:plus(Offset, Size) > Start, fn:minus(Start, Offset) <= fn:offset_limit().

# Into and out of a pointer that is held in memory or in an aggregate.

step(Target, Fact, Holder, [At, Word, [/pointee, Inner, Size, Form, Weight], Type], Grade, /bulk) :-
  lift(Target, Delta, Holder, At, Word, Grade), seen_from(Fact, Delta, [First, Size, Form, Type]),
  Inner = fn:minus(First, Delta), offset_limit(Limit), fn:abs(Inner) <= Limit, wrapped(Form, Inner, Weight),
  fn:mult(Weight, fn:least(At, Limit)) <= fn:greatest(Limit, fn:mult(fn:weight_limit(), 32)).
step(Holder, [At, _, [/pointee, Inner, Size, Form, _], Type], Target, [fn:plus(Delta, Inner), Size, Form, Type], fn:greatest(Grade, Overrun), /bulk) :-
  drop(Holder, At, Target, Delta, Grade, Onward), overrun_grade(Target, Size, Type, Onward, Overrun).

# What a pointer to Delta sees of a fact.
Decl seen_from(Fact, Delta, Part) descr [deferred(), mode("+", "+", "-")].
seen_from(Fact, Delta, Fact) :- Fact = [Offset, _, _, _], Offset >= Delta.
seen_from(Fact, Delta, Fact) :- Fact = [Offset, Size, /object, _], Offset < Delta, fn:plus(Offset, Size) > Delta.
seen_from(Fact, Delta, Part) :- Fact = [Offset, _, [/array, _, _, _, _], _], Offset < Delta, clipped(Fact, Delta, fn:endless(), Part).

# The weight of a form that wraps another at an offset. A pointer behind a pointer weighs more the
# further on it lies, so a list is followed deeper than a struct with many pointers.
Decl wrapped(Inner, Offset, Weight) descr [deferred(), mode("+", "+", "-")].
wrapped(/scalar, _, 1).
wrapped(/object, _, 1).
wrapped([_, _, _, _, Own], Offset, Weight) :-
  Weight = fn:mult(Own, fn:plus(2, fn:div(fn:abs(Offset), fn:word()))), Weight <= fn:weight_limit().

weight_limit(fn:shift:left(1, fn:least(fn:greatest(fn:minus(Steps, 2), 2), 20))) :- depth_limit(Steps).

# Between an array and an element at an index. An endless array is guessed only if its elements fill it.

step(Element, [Offset, Each, Inner, Type], Base, Array, Grade, /single) :-
  spread(Element, Base, At, Stride, Span, Grade), !declared(Base, _), Offset >= 0, fn:plus(Offset, Each) <= Stride,
  may_repeat(Span, Stride, Each), wrapped(Inner, 0, Weight), Weight <= 2,
  spanning(fn:plus(At, Offset), Span, [/array, Stride, Each, Inner, Weight], Type, Array).

Decl may_repeat(Span, Stride, Each) descr [deferred(), mode("+", "+", "+")].
may_repeat(Span, _, _) :- !endless(Span).
may_repeat(Span, Stride, Stride) :- endless(Span).

# An element of an endless array starts one too, for sure if the index steps over whole elements.
step(Base, [Offset, Size, Form, Type], Element, [fn:wrapped_offset(fn:minus(Offset, At), Own), Size, Form, Type], Grade, /single) :-
  endless(Size), Form = [/array, Own, _, _, _], strides(Element, Base, At, Stride), Offset < fn:plus(fn:greatest(At, 0), Own),
  Grade = fn:if(fn:eq(fn:mod(Stride, Own), 0), /proven, /guess).

# Between the first elements of two arrays, of which an unknown number are copied.
step(From, [Offset, Size, Form, Type], To, [At, Size, Form, Type], /guess, /bulk) :- leads(From, Offset, To, At).
step(From, [Offset, Size, Form, Type], To, [At, Size, Form, Type], /guess, /bulk) :-
  endless(Size), Form = [/array, Stride, _, _, _], leads(From, Start, To, At), Offset < Start, first_element(Offset, Stride, Start, Start).

# As in Enzyme, what fills an allocation is taken for an array wherever its address goes.
step(Region, [0, Size, /scalar, Type], Region, fn:endless_array(Size, [0, Size, /scalar, Type]), /hint, /single) :-
  handed_on(Region, Size), Type != "Varies".
step(Region, [0, Size, Form, Type], Region, [0, fn:endless(), Form, Type], /hint, /single) :-
  handed_on(Region, Size), Form = [/array, Each, Each, /scalar, _].

# Opening an object or an array, where a window looks at a part of it.

step(Region, [Offset, Size, /object, Shape], Region, [At, Bytes, Form, Type], Grade, /single) :-
  block_of(Offset, Size, Block), probe(Region, Block, Start, End), End > Offset, Start < fn:plus(Offset, Size),
  small_leaf(Shape, fn:shift:right(fn:minus(Start, Offset), 5), [Within, Bytes, Form, Type], Grade),
  At = fn:plus(Offset, Within), At < End, Start < fn:plus(At, Bytes).
step(Region, [Offset, _, /object, Shape], Region, [At, Bytes, Form, Type], Grade, /single) :-
  large_leaf(Shape, [Within, Bytes, Form, Type], Grade), At = fn:plus(Offset, Within), block_of(At, Bytes, Block),
  probe(Region, Block, Start, End), At < End, Start < fn:plus(At, Bytes).
step(Region, [Offset, Size, /object, Shape], Region, [At, Bytes, Form, Type], Grade, /single) :-
  wide_probe(Region, Start, End, Furthest), End > Offset, Start < fn:plus(Offset, Size),
  fn:minus(fn:least(End, fn:plus(Offset, Size)), fn:greatest(Start, Offset)) < Size,
  block_near(fn:minus(Start, Offset), fn:minus(Furthest, Start), Block), leaf_in(Shape, Block, [Within, Bytes, Form, Type], Grade),
  At = fn:plus(Offset, Within), At < End, At <= Furthest, Start < fn:plus(At, Bytes).
step(Region, Array, Region, Element, /proven, /single) :-
  Array = [Offset, Size, [/array, _, _, _, _], _], block_of(Offset, Size, Block), probe(Region, Block, Start, End),
  End > Offset, fn:minus(Start, Offset) < Size, element_within(Array, Start, End, Element).

# The elements that lie between Start and End, or touch those bytes. An array of bytes gives one run.
Decl element_within(Array, Start, End, Element) descr [deferred(), mode("+", "+", "+", "-")].
element_within([Offset, Size, [/array, 1, _, Inner, _], Type], Start, End, [First, fn:minus(Last, First), Inner, Type]) :-
  First = fn:greatest(Offset, Start), Last = fn:least(fn:plus(Offset, Size), End).
element_within([Offset, Size, [/array, Stride, Each, Inner, _], Type], Start, End, [fn:plus(First, fn:mult(Index, Stride)), Each, Inner, Type]) :-
  Stride > 1, first_element(Offset, Stride, fn:plus(fn:minus(Start, Each), 1), First),
  Last = fn:least(End, fn:plus(fn:minus(fn:plus(Offset, Size), Each), 1)), First < Last,
  below(fn:div(fn:align_up(fn:minus(Last, First), Stride), Stride), Index).

# Through an operation on whole values.
step(From, Fact, To, NewFact, Grade, /single) :- implication(From, Fact, To, NewFact, Grade).
