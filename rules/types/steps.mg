# How one claim gives another: Enzyme's shift, window and dereference, on one fact at a time.

Package types!

# Through a narrow window, such as that of a load. Any part of an Integer is one, and other facts pass whole.

link(Claim, [To, [fn:plus(First, Shift), fn:minus(Last, First), /scalar, Type]], Grade, /single) :-
  claim(Claim, From, [Offset, Size, /scalar, Type]), divisible(Type), narrow(From, fn:line_of(Offset), To, [Start, End, Shift], Grade),
  First = fn:greatest(Offset, Start), Last = fn:least(fn:plus(Offset, Size), End), First < Last.
link(Claim, [To, [fn:plus(Offset, Shift), Size, /scalar, Type]], Grade, /single) :-
  claim(Claim, From, [Offset, Size, /scalar, Type]), !divisible(Type), narrow(From, fn:line_of(Offset), To, [Start, End, Shift], Grade),
  Start <= Offset, fn:plus(Offset, Size) <= End.
link(Claim, [To, [fn:plus(Offset, Shift), Size, Form, Type]], Grade, fn:if(fn:eq(Form, /object), /single, /bulk)) :-
  claim(Claim, From, [Offset, Size, Form, Type]), Form != /scalar, roomy(From, fn:line_of(Offset), To, [Start, End, Shift], Grade),
  Start <= Offset, fn:plus(Offset, Size) <= End.

divisible("Integer").
divisible("Varies").

# A long run also starts anew in each line.
link(Claim, [Region, [fn:plus(Offset, 32), fn:minus(Size, 32), /scalar, Type]], /proven, /single) :-
  claim(Claim, Region, [Offset, Size, /scalar, Type]), Size > 32, Size <= 4096.

# As in Enzyme, the start of a float or a pointer is still taken for one.
link(Claim, [To, [At, Part, /scalar, Type]], /hint, /single) :-
  claim(Claim, From, [Offset, Size, /scalar, Type]), !divisible(Type), short_read(From, Offset, To, [At, Part]), Part < Size.

short_read(From, Start, To, [fn:plus(Start, Shift), Part]) :-
  narrow(From, _, To, [Start, End, Shift], _), Part = fn:minus(End, Start), Part > 1, integral(To, Part), !size(From, Part).

# Through a wide window, such as that of a memcpy or between the targets of two pointers.

link(Claim, [To, Part], fn:greatest(Grade, Own), /bulk) :- near_wide(Claim, Fact, To, Window, Grade), passes(Fact, Window, Part, Own).

near_wide(Claim, Fact, To, Window, Grade) :-
  claim(Claim, From, Fact), wide(From, _, _, _), Fact = [Offset, Size, _, _], wide_in(From, fn:block_of(Offset, Size), To, Window, Grade),
  Window = [Start, _, _], Offset <= fn:furthest(Window), fn:plus(Offset, Size) > Start.

# Few facts and windows differ, so what one makes of the other is worked out once.
offered(Fact, Window) :- near_wide(_, Fact, _, Window, _).

Decl passes(Fact, Window, Part, Grade) bound [/fact, /window, /fact, /grade].
passes(Fact, Window, fn:further(Part, Shift), fn:if(fn:eq(Part, [_, fn:endless(), _, _]), /guess, /proven)) :-
  offered(Fact, Window), Window = [Start, End, Shift], clipped(Fact, Start, End, Part).

# A pointer into an object sees the object start before it.
passes(Fact, Window, fn:further(Fact, Shift), /proven) :-
  offered(Fact, Window), Fact = [Offset, _, /object, _], Window = [Start, End, Shift], End > fn:huge(),
  Offset < Start, fn:minus(Start, Offset) <= fn:offset_limit().

# Into and out of a pointer that is held in memory or in an aggregate.

link(Claim, [Holder, [At, Word, [/pointee, Inner, Size, Form, Weight], Type]], Grade, /bulk) :-
  claim(Claim, Target, Fact), lift(Target, Delta, Holder, [At, Word], Grade), seen_from(Fact, Delta, [First, Size, Form, Type]),
  Inner = fn:minus(First, Delta), fn:abs(Inner) <= fn:offset_limit(), wrapped(Form, Inner, Weight), worth_following(At, Weight).
link(Claim, [Target, [fn:plus(Delta, Inner), Size, Form, Type]], fn:greatest(Grade, fn:overrun_grade(Target, Delta, Size, Type)), /bulk) :-
  claim(Claim, Holder, [At, _, [/pointee, Inner, Size, Form, _], Type]), drop(Holder, At, Target, Delta, Grade).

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

Decl worth_following(Offset, Weight) descr [deferred(), mode("+", "+")].
worth_following(Offset, Weight) :-
  offset_limit(Limit), fn:mult(Weight, fn:least(Offset, Limit)) <= fn:greatest(Limit, fn:mult(fn:weight_limit(), 32)).

# Between an array and an element at an index. An endless array is guessed only if its elements fill it.

link(Claim, [Base, Array], Grade, /single) :-
  claim(Claim, Element, [Offset, Each, Inner, Type]), spread(Element, Base, [At, Stride, Span], Grade),
  Offset >= 0, fn:plus(Offset, Each) <= Stride, may_repeat(Span, Stride, Each), wrapped(Inner, 0, Weight), Weight <= 2,
  spanning(fn:plus(At, Offset), Span, [/array, Stride, Each, Inner, Weight], Type, Array).

Decl may_repeat(Span, Stride, Each) descr [deferred(), mode("+", "+", "+")].
may_repeat(Span, _, _) :- !endless(Span).
may_repeat(Span, Stride, Stride) :- endless(Span).

# An element of an endless array starts one too, for sure if the index steps over whole elements.
link(Claim, [Element, [fn:wrapped_offset(fn:minus(Offset, At), Own), fn:endless(), Form, Type]], Grade, /single) :-
  claim(Claim, Base, [Offset, fn:endless(), Form, Type]), Form = [/array, Own, _, _, _], strides(Element, Base, At, Stride),
  Offset < fn:plus(fn:greatest(At, 0), Own), Grade = fn:if(fn:eq(fn:mod(Stride, Own), 0), /proven, /guess).

# Between the first elements of two arrays, of which an unknown number are copied.
link(Claim, [To, [At, Size, Form, Type]], /guess, /bulk) :- claim(Claim, From, [Offset, Size, Form, Type]), leads(From, Offset, To, At).
link(Claim, [To, [At, fn:endless(), Form, Type]], /guess, /bulk) :-
  claim(Claim, From, [Offset, fn:endless(), Form, Type]), Form = [/array, Stride, _, _, _], leads(From, Start, To, At),
  Offset < Start, fn:mod(fn:minus(Start, Offset), Stride) = 0.

# As in Enzyme, what fills an allocation is taken for an array wherever its address goes.
link(Claim, [Region, fn:endless_array(Size, Fact)], /hint, /single) :-
  claim(Claim, Region, Fact), handed_on(Region, Size), Fact = [0, Size, /scalar, Type], Type != "Varies".
link(Claim, [Region, [0, fn:endless(), Form, Type]], /hint, /single) :-
  claim(Claim, Region, [0, Size, Form, Type]), handed_on(Region, Size), Form = [/array, Each, Each, /scalar, _].

# Opening an object or an array, where a window looks at a part of it.

link(Claim, [Region, Leaf], Grade, /single) :- opens(Claim, Leaf, Grade), Claim = [Region, _].

Decl opens(Claim, Leaf, Grade) bound [/list, /fact, /grade].
opens(Claim, Leaf, Grade) :-
  claim(Claim, Region, [Offset, Size, /object, Shape]), probe(Region, fn:block_of(Offset, Size), Start, End),
  small_leaf(Shape, fn:line_of(fn:minus(Start, Offset)), Fact, Grade), placed_within(Fact, Offset, Start, End, Leaf).
opens(Claim, Leaf, Grade) :-
  claim(Claim, Region, [Offset, _, /object, Shape]), large_leaf(Shape, Fact, Grade), Fact = [Within, Size, _, _],
  probe(Region, fn:block_of(fn:plus(Offset, Within), Size), Start, End), placed_within(Fact, Offset, Start, End, Leaf).
opens(Claim, Leaf, Grade) :-
  claim(Claim, Region, [Offset, Size, /object, Shape]), wide_probe(Region, Start, End, Furthest),
  Shared = fn:minus(fn:least(End, fn:plus(Offset, Size)), fn:greatest(Start, Offset)), Shared > 0, Shared < Size,
  block_near(fn:minus(Start, Offset), fn:minus(Furthest, Start), Block), leaf_in(Shape, Block, Fact, Grade),
  placed_within(Fact, Offset, Start, fn:least(End, fn:plus(Furthest, 1)), Leaf).

# A leaf of an object at Offset, if it touches the bytes from Start to End.
Decl placed_within(Fact, Offset, Start, End, Leaf) descr [deferred(), mode("+", "+", "+", "+", "-")].
placed_within([Within, Size, Form, Type], Offset, Start, End, [At, Size, Form, Type]) :-
  At = fn:plus(Offset, Within), At < End, Start < fn:plus(At, Size).

link(Claim, [Region, Element], /proven, /single) :-
  claim(Claim, Region, Array), Array = [Offset, Size, [/array, _, _, _, _], _], probe(Region, fn:block_of(Offset, Size), Start, End),
  End > Offset, fn:minus(Start, Offset) < Size, element_within(Array, Start, End, Element).

# The elements that lie between Start and End, or touch those bytes. An array of bytes gives one run.
Decl element_within(Array, Start, End, Element) descr [deferred(), mode("+", "+", "+", "-")].
element_within([Offset, Size, [/array, 1, _, Inner, _], Type], Start, End, [First, fn:minus(Last, First), Inner, Type]) :-
  First = fn:greatest(Offset, Start), Last = fn:least(fn:plus(Offset, Size), End).
element_within([Offset, Size, [/array, Stride, Each, Inner, _], Type], Start, End, [fn:plus(First, fn:mult(Index, Stride)), Each, Inner, Type]) :-
  Stride > 1, first_element(Offset, Stride, fn:plus(fn:minus(Start, Each), 1), First),
  Last = fn:least(End, fn:plus(fn:minus(fn:plus(Offset, Size), Each), 1)), First < Last,
  :range(0, fn:div(fn:align_up(fn:minus(Last, First), Stride), Stride), Index).
