# Unfolding the facts of a view: through objects, arrays and pointers, down to runs of one scalar type.
#
# A LEVEL [View, Prefix, Last] is the memory that the path Prefix leads to, of which offsets up to Last
# are shown. A PIECE is a fact there that is still to be unfolded. It holds /once, or for /each element
# of an array that fills its level, which trees write as offset -1.
#
# An object behind a pointer is opened only if it has at most Room bytes, and leaves less room to
# those behind it the larger it is. That ends a recursive type, and keeps a tree readable.

Package types!

Decl piece(Level, Fact, Grade, Holds, Room) descr [demand([])] bound [/list, /fact, /grade, /name, /number].
piece(Level, Fact, Grade, /once, Room) :- outermost(Level, Fact, Grade), Fact = [_, _, Form, _], Form != /scalar, first_room(Grade, Room).
piece(Level, [At, Bytes, Form, Type], fn:greatest(Grade, Own), Holds, fn:div(fn:mult(Room, Word), fn:greatest(Size, Word))) :-
  piece(Level, [Offset, Size, /object, Shape], Grade, Holds, Room), Level = [_, _, Last], word(Word),
  block_near(fn:minus(Offset), Last, Block), compound_leaf(Shape, Block, [Within, Bytes, Form, Type], Own),
  At = fn:plus(Offset, Within), At <= Last, fn:plus(At, Bytes) > 0.
piece(Level, Fact, Grade, /once, fn:if(fn:deep(Fact), fn:div(Room, 4), Room)) :-
  followed(Level, Fact, Grade, Room), Fact = [_, _, Form, _], Form != /scalar .
piece(Level, Fact, Grade, Holds, Room) :- spelled_out(Level, Fact, Grade, Holds, Room), Fact = [_, _, Form, _], Form != /scalar .

# The worse a fact's grade, the less of it is shown.
first_room(Grade, fn:div(fn:offset_limit(), Share)) :-
  :list:member([Grade, Share], [[/proven, 4], [/conditional, 8], [/guess, 12], [/hint, 16], [/hearsay, 20]]).

compound_leaf(Shape, Block, Fact, Grade) :- leaf_in(Shape, Block, Fact, Grade), Fact = [_, _, Form, _], Form != /scalar .
scalar_leaf(Shape, Block, Offset, Size, Type, Grade) :- leaf_in(Shape, Block, [Offset, Size, /scalar, Type], Grade), Type != "Varies".

# Through a pointer.

followed([View, fn:list:append(Prefix, Step), Last], [At, Size, Inner, Type], Grade, Room) :-
  piece([View, Prefix, _], [Offset, Word, [/pointee, At, Size, Inner, _], Type], Grade, Holds, Room), Offset >= 0,
  fn:list:len(Prefix) < fn:minus(fn:depth_limit(), 2), fits(Inner, Size, Room, Last), At <= Last,
  Step = fn:if(fn:stands_for_all(View, Prefix, Offset, Word, Holds), -1, Offset).

# A pointer that is each element of an array, or all that its view holds.
Decl stands_for_all(View, Prefix, Offset, Size, Holds) descr [deferred(), mode("+", "+", "+", "+", "+")].
stands_for_all(_, _, _, _, /each).
stands_for_all([_, _, Size, _], [], 0, Size, /once).

# Whether a target is shown, and up to which offset.
Decl fits(Form, Size, Room, Last) descr [deferred(), mode("+", "+", "+", "-")].
fits(/scalar, _, _, fn:offset_limit()).
fits(/object, Size, Room, fn:offset_limit()) :- Size <= Room.
fits([/pointee, _, _, _, _], _, _, fn:offset_limit()).
fits([/array, _, Each, Inner, _], _, Room, fn:greatest(Room, fn:minus(fn:least(Each, 32), 1))) :- !too_large(Inner, Each, Room).

Decl too_large(Form, Size, Room) descr [deferred(), mode("+", "+", "+")].
too_large(/object, Size, Room) :- Size > fn:greatest(Room, 32).

# Through an array.

row(Level, Array, Grade, Room, fn:if(fn:fills_level(Level, Array), /each, /once)) :-
  piece(Level, Fact, Grade, /once, Room), plain_array(Fact, Array).

# An array of structs that hold one type only is an array of that type.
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
fills_level(Level, [Offset, Size, [/array, Stride, Each, Inner, _], Type]) :-
  dense(Stride, Each, Inner, Type), reaches_both_ends(Level, Offset, Size, Stride).

Decl dense(Stride, Each, Inner, Type) descr [deferred(), mode("+", "+", "+", "+")].
dense(Stride, Stride, /scalar, _).
dense(16, 10, /scalar, "Float@fp80").
dense(Word, Word, [/pointee, _, _, _, _], _) :- word(Word).
dense(Word, Word, /object, Shape) :- word(Word), scalar(Shape, Word, "Pointer", _).

# An address that is a few bytes short of an array is taken to be on its way to being aligned.
Decl reaches_both_ends(Level, Offset, Size, Stride) descr [deferred(), mode("+", "+", "+", "+")].
reaches_both_ends(_, Offset, Size, Stride) :- endless(Size), Offset <= 0, fn:mod(Offset, Stride) = 0.
reaches_both_ends([[_, _, Extent, _], [], _], Offset, Size, Stride) :-
  Extent > 0, Offset <= 0, fn:mod(Offset, Stride) = 0, fn:plus(Offset, Size) >= Extent.
reaches_both_ends([[_, Delta, _, _], [], _], Offset, Size, Stride) :- endless(Size), Offset > 0, Offset < Stride, Delta = fn:minus(Offset).

# An array that fills its level becomes a wildcard, beside which its first scalar may be proven.
spelled_out(Level, [0, Each, Inner, Type], Grade, /each, Room) :- row(Level, [_, _, [/array, _, Each, Inner, _], Type], Grade, Room, /each).
spelled_out(Level, [0, Each, /scalar, Type], Grade, /once, 0) :- row(Level, [_, _, [/array, _, Each, /scalar, _], Type], Grade, _, /each).

# Another is listed, but of an endless one that is not proven only the first element. Integers make one run.
spelled_out(Level, [fn:plus(First, fn:mult(Index, Stride)), Each, Inner, Type], Grade, /once, fn:div(Room, Count)) :-
  row(Level, Array, Grade, Room, /once), !solid_integers(Array), Array = [Offset, Size, [/array, Stride, Each, Inner, _], Type], Level = [_, _, Last],
  First = fn:plus(Offset, fn:mult(Stride, fn:div(fn:greatest(0, fn:minus(Offset)), Stride))),
  Final = fn:least(Last, fn:minus(fn:plus(Offset, Size), Each)), First <= Final,
  Count = fn:if(fn:and(fn:endless(Size), fn:ne(Grade, /proven)), 1, fn:plus(1, fn:div(fn:minus(Final, First), Stride))), :range(0, Count, Index).
spelled_out(Level, [Offset, Size, /scalar, "Integer"], Grade, /once, 0) :-
  row(Level, Array, Grade, _, /once), solid_integers(Array), Array = [Offset, Size, _, _].

Decl solid_integers(Array) descr [deferred(), mode("+")].
solid_integers([_, Size, [/array, Each, Each, /scalar, _], "Integer"]) :- !endless(Size).

# The scalars that all this comes to. What has a typed target is a Pointer.
Decl run(Level, Offset, Size, Type, Grade, Holds) descr [deferred()] bound [/list, /number, /number, /any, /grade, /name].
run(Level, Offset, Size, Type, Grade, /once) :- outermost(Level, [Offset, Size, /scalar, Type], Grade).
run(Level, At, Bytes, Type, fn:greatest(Grade, Own), Holds) :-
  piece(Level, [Offset, _, /object, Shape], Grade, Holds, _), Level = [_, _, Last], block_near(fn:minus(Offset), Last, Block),
  scalar_leaf(Shape, Block, Within, Bytes, Type, Own), At = fn:plus(Offset, Within), At <= Last.
run(Level, Offset, Size, Type, Grade, /once) :- followed(Level, [Offset, Size, /scalar, Type], Grade, _).
run(Level, Offset, Size, Type, Grade, Holds) :- spelled_out(Level, [Offset, Size, /scalar, Type], Grade, Holds, _).
run(Level, Offset, Size, "Pointer", Grade, Holds) :- piece(Level, [Offset, Size, [/pointee, _, _, _, _], _], Grade, Holds, _).
