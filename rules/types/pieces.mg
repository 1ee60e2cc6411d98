# Unfolding a sight: through objects, arrays and pointers, down to runs of one scalar type.
#
# A PIECE is a fact of some level on that way. It holds /once, or for /each element of an array that
# fills its level, which trees write as offset -1.
#
# An object behind a pointer is opened only if it has at most Room bytes, and leaves less room to
# those behind it the larger it is. That ends a recursive type, and keeps a tree readable.
#
# Behind a second pointer, Room is a quarter of max_offset. Without a declared type, pointers early in a
# struct are followed deeper than late ones, and twice as far for each step of max_depth. Time and memory
# grow with a struct's accesses times its depth of nesting.

Package types!

Decl piece(Sight, Level, Fact, Grade, Holds, Room) bound [/list, /level, /fact, /grade, /name, /number].
piece(Sight, Level, Fact, Grade, /once, fn:first_room(Grade)) :- sight(Sight), Sight = [Fact, Grade, Level].

sight(Sight) :- sees(_, Sight).

# The worse a fact's grade, the less of it is shown.
first_room(Grade, fn:div(fn:offset_limit(), Share)) :-
  :list:member([Grade, Share], [[/proven, 4], [/conditional, 8], [/guess, 12], [/hint, 16], [/hearsay, 20], [/blank, 20]]).

# Through an object.

piece(Sight, Level, [At, Bytes, Form, Type], fn:greatest(Grade, Own), Holds, fn:div(fn:mult(Room, Word), fn:greatest(Size, Word))) :-
  piece(Sight, Level, [Offset, Size, /object, Shape], Grade, Holds, Room), Level = [_, _, Last], word(Word),
  block_near(fn:minus(Offset), Last, Block), leaf_in(Shape, Block, [Within, Bytes, Form, Type], Own), Type != "Varies",
  At = fn:plus(Offset, Within), At <= Last, fn:plus(At, Bytes) > 0.

# Through a pointer.

piece(Sight, [fn:list:append(Prefix, Step), 0, Last], [At, Size, Inner, Type], Grade, /once, Left) :-
  piece(Sight, [Prefix, Extent, _], [Offset, Word, [/pointee, At, Size, Inner, _], Type], Grade, Holds, Room), Offset >= 0,
  fn:list:len(Prefix) < fn:minus(fn:depth_limit(), 1), fits(Inner, Size, Room, Last, Left), At <= Last,
  Step = fn:if(fn:or(fn:eq(Holds, /each), fn:eq([Offset, Word], [0, Extent])), -1, Offset).

# Whether a target is shown, up to which offset, and how much room it has.
Decl fits(Form, Size, Room, Last, Left) descr [deferred(), mode("+", "+", "+", "-", "-")].
fits(/scalar, _, _, fn:offset_limit(), 0).
fits(/object, Size, Room, fn:offset_limit(), Room) :- Size <= Room.
fits([/pointee, _, _, _, _], _, Room, fn:offset_limit(), fn:div(Room, 4)).
fits([/array, _, Each, Inner, _], _, Room, fn:greatest(Room, fn:minus(fn:least(Each, 32), 1)), Room) :- !too_large(Inner, Each, Room).

Decl too_large(Form, Size, Room) descr [deferred(), mode("+", "+", "+")].
too_large(/object, Size, Room) :- Size > fn:greatest(Room, 32).

# Through an array. One of structs that hold one type only is an array of that type.

row(Sight, Level, Array, Grade, Room, fn:if(fn:fills_level(Level, Array), /each, /once)) :-
  piece(Sight, Level, Fact, Grade, /once, Room), Fact = [_, _, [/array, _, _, _, _], _], plain_array(Fact, Array).

Decl plain_array(Fact, Array) descr [deferred(), mode("+", "-")].
plain_array([Offset, Size, [/array, Each, Each, /object, _], Shape], [Offset, Size, [/array, Width, Width, /scalar, 1], Type]) :-
  uniform(Shape, Each, Width, Type).
plain_array(Fact, Fact) :- Fact = [_, _, [/array, Stride, _, _, _], Type], !uniform(Type, Stride, _, _).

uniform(Shape, Bytes, Width, Type) :- share(Shape, Type, Bytes), shape_size(Shape, Bytes), type_width(Type, Width), Type != "Pointer".

share(Shape, Type, Bytes) :-
  leaf(Shape, [_, Size, Form, Type], Grade), Grade < /guess, solid(Form) |> do fn:group_by(Shape, Type), let Bytes = fn:sum(Size).

Decl solid(Form) descr [deferred(), mode("+")].
solid(/scalar).
solid([/array, Stride, Stride, /scalar, _]).

Decl fills_level(Level, Array) descr [deferred(), mode("+", "+")].
fills_level([_, Extent, _], [Offset, Size, [/array, Stride, Each, Inner, _], Type]) :-
  dense(Stride, Each, Inner, Type), Offset <= 0, fn:mod(Offset, Stride) = 0, fn:plus(Offset, Size) >= fn:if(fn:eq(Extent, 0), fn:huge(), Extent).

Decl dense(Stride, Each, Inner, Type) descr [deferred(), mode("+", "+", "+", "+")].
dense(Stride, Stride, /scalar, _).
dense(16, 10, /scalar, "Float@fp80").
dense(Word, Word, [/pointee, _, _, _, _], _) :- word(Word).
dense(Word, Word, /object, Shape) :- word(Word), scalar(Shape, Word, "Pointer", _).

# An array that fills its level becomes a wildcard, beside which its first scalar may be proven.
piece(Sight, Level, [0, Each, Inner, Type], Grade, /each, Room) :- row(Sight, Level, [_, _, [/array, _, Each, Inner, _], Type], Grade, Room, /each).
piece(Sight, Level, [0, Each, /scalar, Type], Grade, /once, 0) :- row(Sight, Level, [_, _, [/array, _, Each, /scalar, _], Type], Grade, _, /each).

# Another is listed, but of an endless one that is not proven only the first element. Integers make one run.
piece(Sight, Level, [fn:plus(First, fn:mult(Index, Stride)), Each, Inner, Type], Grade, /once, fn:div(Room, Count)) :-
  row(Sight, Level, Array, Grade, Room, /once), !solid_integers(Array), Array = [Offset, Size, [/array, Stride, Each, Inner, _], Type], Level = [_, _, Last],
  First = fn:plus(Offset, fn:mult(Stride, fn:div(fn:greatest(0, fn:minus(Offset)), Stride))),
  Final = fn:least(Last, fn:minus(fn:plus(Offset, Size), Each)), First <= Final,
  Count = fn:if(fn:and(fn:endless(Size), fn:ne(Grade, /proven)), 1, fn:plus(1, fn:div(fn:minus(Final, First), Stride))), :range(0, Count, Index).
piece(Sight, Level, [Offset, Size, /scalar, "Integer"], Grade, /once, 0) :-
  row(Sight, Level, Array, Grade, _, /once), solid_integers(Array), Array = [Offset, Size, _, _].

Decl solid_integers(Array) descr [deferred(), mode("+")].
solid_integers([_, Size, [/array, Each, Each, /scalar, _], "Integer"]) :- !endless(Size).

# The scalars that all this comes to. What has a typed target is a Pointer.
Decl run(Sight, Level, Offset, Size, Type, Grade, Holds) descr [deferred()] bound [/list, /level, /number, /number, /any, /grade, /name].
run(Sight, Level, Offset, Size, Type, Grade, Holds) :- piece(Sight, Level, [Offset, Size, /scalar, Type], Grade, Holds, _).
run(Sight, Level, Offset, Size, "Pointer", Grade, Holds) :- piece(Sight, Level, [Offset, Size, [/pointee, _, _, _, _], _], Grade, Holds, _).
