# Unfolding the facts of a view: through objects, arrays and pointers, down to runs of one scalar type.

Package types!

# A fact of a view at some depth, where offsets go up to Last. Prefix leads there through pointers.
# Wild is 1 if the fact stands for every element of an array.
#
# An object behind a pointer is opened only if it has at most Room bytes, and leaves less room to
# those behind it the larger it is. That ends a recursive type, and keeps a tree readable.
Decl piece(View, Prefix, Last, Offset, Size, Form, Type, Grade, Wild, Room)
  descr [private(), demand([])] bound [/list, /list, /number, /number, /number, /list, /any, /number, /number, /number].
piece(View, [], Last, At, Size, Form, Type, Grade, 0, fn:div(Room, fn:plus(Grade, 1))) :-
  outermost(View, Last, At, Size, Form, Type, Grade), Form != [/scalar], room(Room).
piece(View, Prefix, Last, At, Bytes, Form, Type, fn:greatest(Grade, Own), Wild, fn:div(fn:mult(Room, Word), fn:greatest(Size, Word))) :-
  piece(View, Prefix, Last, Offset, Size, [/object], Shape, Grade, Wild, Room), word(Word),
  block_near(fn:minus(Offset), Last, Block), compound_leaf(Shape, Block, Within, Bytes, Form, Type, Own),
  At = fn:plus(Offset, Within), At <= Last, fn:plus(At, Bytes) > 0.
piece(View, Path, Last, At, Size, Inner, Type, Grade, 0, Room) :-
  followed(View, Path, Last, At, Size, Inner, Type, Grade, Room), Inner != [/scalar], !deep(Inner).
piece(View, Path, Last, At, Size, Inner, Type, Grade, 0, fn:div(Room, 4)) :-
  followed(View, Path, Last, At, Size, Inner, Type, Grade, Room), deep(Inner).
piece(View, Prefix, Last, At, Each, Inner, Type, Grade, Wild, Room) :-
  spelled_out(View, Prefix, Last, At, Each, Inner, Type, Grade, Wild, Room), Inner != [/scalar].

Decl room(Bytes) descr [private()] bound [/number].
room(fn:div(Limit, 4)) :- offset_limit(Limit).

Decl compound_leaf(Shape, Block, Offset, Size, Form, Type, Grade)
  descr [private(), demand([])] bound [/any, /any, /number, /number, /list, /any, /number].
compound_leaf(Shape, Block, Offset, Size, Form, Type, Grade) :-
  leaf_in(Shape, Block, Offset, Size, Form, Type, Grade), Form != [/scalar].

Decl scalar_leaf(Shape, Block, Offset, Size, Type, Grade)
  descr [private(), demand([])] bound [/any, /any, /number, /number, /any, /number].
scalar_leaf(Shape, Block, Offset, Size, Type, Grade) :-
  leaf_in(Shape, Block, Offset, Size, [/scalar], Type, Grade), Type != "Varies".

# As in Enzyme, the first entry stays even if it lies beyond the limit.
Decl outermost(View, Last, Offset, Size, Form, Type, Grade)
  descr [private(), deferred()] bound [/list, /number, /number, /number, /list, /any, /number].
outermost(View, Last, At, Size, Form, Type, Grade) :-
  view_block(View, Facts, Block, Delta, Last), among(Facts, Block, Offset, Size, Form, Type, Grade), At = fn:minus(Offset, Delta),
  At <= Last, fn:minus(0, At) < Size.
outermost(View, At, At, Size, [/scalar], Type, Grade) :-
  view(View, Facts, Delta, _, Last), offset_limit(Last), first_scalar(Facts, Offset, Size, Type, Grade),
  At = fn:minus(Offset, Delta), At > Last.

# Through a pointer. One that fills its view, or stands for a whole array, is step -1.
Decl followed(View, Path, Last, Offset, Size, Form, Type, Grade, Room)
  descr [private(), demand([])] bound [/list, /list, /number, /number, /number, /list, /any, /number, /number].
followed(View, fn:list:append(Prefix, Step), Last, At, Size, Inner, Type, Grade, Room) :-
  piece(View, Prefix, _, Offset, Word, Form, Type, Grade, Wild, Room), target_of(Form, At, Size, Inner), Offset >= 0,
  Depth = fn:list:len(Prefix), depth_limit(Deepest), Depth < fn:minus(Deepest, 2), fits(Inner, Size, Room, Last), At <= Last,
  Apart = fn:least(1, fn:plus(Depth, Offset, fn:abs(fn:minus(fn:list:get(View, 2), Word)))),
  Exact = fn:mult(Apart, fn:minus(1, Wild)), Step = fn:minus(fn:mult(fn:plus(Offset, 1), Exact), 1).

Decl fits(Form, Size, Room, Last)
  descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/list, /number, /number, /number].
fits([/scalar], _, _, Limit) :- offset_limit(Limit).
fits([/object], Size, Room, Limit) :- Size <= Room, offset_limit(Limit).
fits(Form, _, _, Limit) :- deep(Form), offset_limit(Limit).
fits(Form, _, Room, fn:greatest(Room, fn:minus(fn:least(Each, 32), 1))) :-
  array(Form, _, Each, Inner), fits_element(Inner, Each, Room).

Decl fits_element(Form, Size, Room) descr [private(), deferred(), mode("+", "+", "+")] bound [/list, /number, /number].
fits_element(Form, _, _) :- Form != [/object].
fits_element([/object], Size, Room) :- Size <= fn:greatest(Room, 32).

# An array that fills all there is becomes a wildcard. Another is spelled out; but of an endless
# one that is not proven, only the first element.
Decl row(View, Prefix, Last, Offset, Size, Stride, Each, Inner, Type, Grade, Room, Fills)
  descr [private(), demand([])]
  bound [/list, /list, /number, /number, /number, /number, /number, /list, /any, /number, /number, /number].
row(View, Prefix, Last, Offset, Size, Stride, Each, Inner, Type, Grade, Room, Fills) :-
  piece(View, Prefix, Last, Offset, Size, Form, Whole, Grade, 0, Room), array(Form, Own, Length, Element),
  plain(Own, Length, Element, Whole, Stride, Each, Inner, Type),
  filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, Fills).

Decl spelled_out(View, Prefix, Last, Offset, Size, Form, Type, Grade, Wild, Room)
  descr [private(), demand([])] bound [/list, /list, /number, /number, /number, /list, /any, /number, /number, /number].
spelled_out(View, Prefix, Last, 0, Each, Inner, Type, Grade, 1, Room) :-
  row(View, Prefix, Last, _, _, _, Each, Inner, Type, Grade, Room, 1).
spelled_out(View, Prefix, Last, 0, Each, [/scalar], Type, Grade, 0, 0) :-
  row(View, Prefix, Last, _, _, _, Each, [/scalar], Type, Grade, _, 1).
spelled_out(View, Prefix, Last, fn:plus(First, fn:mult(Index, Stride)), Each, Inner, Type, Grade, 0, fn:div(Room, Count)) :-
  row(View, Prefix, Last, Offset, Size, Stride, Each, Inner, Type, Grade, Room, 0),
  !solid_integers(Stride, Each, Inner, Type, Size),
  First = fn:plus(Offset, fn:mult(Stride, fn:div(fn:greatest(0, fn:minus(0, Offset)), Stride))),
  Final = fn:least(Last, fn:minus(fn:plus(Offset, Size), Each)), First <= Final,
  Guessed = fn:least(1, fn:mult(fn:shift:right(Size, 40), Grade)),
  Count = fn:plus(1, fn:mult(fn:minus(1, Guessed), fn:div(fn:minus(Final, First), Stride))), :range(0, Count, Index).
spelled_out(View, Prefix, Last, Offset, Size, [/scalar], "Integer", Grade, 0, 0) :-
  row(View, Prefix, Last, Offset, Size, Stride, Each, Inner, Type, Grade, _, 0), solid_integers(Stride, Each, Inner, Type, Size).

Decl solid_integers(Stride, Each, Inner, Type, Size)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+")] bound [/number, /number, /list, /any, /number].
solid_integers(Each, Each, [/scalar], "Integer", Size) :- !endless(Size).

# An array of structs that hold one type only is an array of that type.
Decl plain(Stride, Each, Inner, Type, NewStride, NewEach, NewInner, NewType)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-", "-", "-", "-")]
  bound [/number, /number, /list, /any, /number, /number, /list, /any].
plain(Each, Each, [/object], Shape, Size, Size, [/scalar], Type) :- uniform(Shape, Each, Size, Type).
plain(Stride, Each, Inner, Type, Stride, Each, Inner, Type) :- !uniform(Type, Stride, _, _).

Decl uniform(Shape, Bytes, Size, Type) descr [private(), demand([])] bound [/any, /number, /number, /string].
uniform(Shape, Bytes, Size, Type) :-
  share(Shape, Type, Bytes), shape_size(Shape, Bytes), type_width(Type, Size), Type != "Pointer".

Decl share(Shape, Type, Bytes) descr [private()] bound [/any, /any, /number].
share(Shape, Type, Bytes) :-
  leaf(Shape, _, Size, Form, Type, Grade), Grade < 2, solid(Form)
  |> do fn:group_by(Shape, Type), let Bytes = fn:sum(Size).

Decl solid(Form) descr [private(), deferred(), mode("+")] bound [/list].
solid([/scalar]).
solid(Form) :- array(Form, Stride, Stride, [/scalar]).

Decl filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, Fills)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "+", "+", "-")]
  bound [/list, /list, /number, /number, /number, /number, /list, /any, /number].
filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, 1) :-
  dense(Stride, Each, Inner, Type), reaches_both_ends(View, Prefix, Offset, Size, Stride).
filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, 0) :-
  dense(Stride, Each, Inner, Type), !reaches_both_ends(View, Prefix, Offset, Size, Stride).
filling(_, _, _, _, Stride, Each, Inner, Type, 0) :- !dense(Stride, Each, Inner, Type).

# An address that is a few bytes short of an array is taken to be on its way to being aligned.
Decl reaches_both_ends(View, Prefix, Offset, Size, Stride)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+")] bound [/list, /list, /number, /number, /number].
reaches_both_ends(_, _, Offset, Size, Stride) :- endless(Size), Offset <= 0, fn:mod(Offset, Stride) = 0.
reaches_both_ends(View, [], Offset, Size, Stride) :-
  view(View, _, _, Extent, _), Extent > 0, Offset <= 0, fn:mod(Offset, Stride) = 0, fn:plus(Offset, Size) >= Extent.
reaches_both_ends(View, [], Offset, Size, Stride) :-
  endless(Size), Offset > 0, Offset < Stride, view(View, _, fn:minus(0, Offset), _, _).

Decl dense(Stride, Each, Inner, Type)
  descr [private(), deferred(), mode("+", "+", "+", "+")] bound [/number, /number, /list, /any].
dense(Stride, Stride, [/scalar], _).
dense(16, 10, [/scalar], "Float@fp80").
dense(Word, Word, Inner, _) :- word(Word), deep(Inner).
dense(Word, Word, [/object], Shape) :- word(Word), scalar(Shape, Word, "Pointer", _).

# The scalars that all this comes to. What has a typed target is a Pointer.
Decl run(View, Prefix, Last, Offset, Size, Type, Grade, Wild)
  descr [private(), deferred()] bound [/list, /list, /number, /number, /number, /any, /number, /number].
run(View, [], Last, Offset, Size, Type, Grade, 0) :- outermost(View, Last, Offset, Size, [/scalar], Type, Grade).
run(View, Prefix, Last, At, Bytes, Type, fn:greatest(Grade, Own), Wild) :-
  piece(View, Prefix, Last, Offset, _, [/object], Shape, Grade, Wild, _), block_near(fn:minus(Offset), Last, Block),
  scalar_leaf(Shape, Block, Within, Bytes, Type, Own), At = fn:plus(Offset, Within), At <= Last.
run(View, Path, Last, Offset, Size, Type, Grade, 0) :- followed(View, Path, Last, Offset, Size, [/scalar], Type, Grade, _).
run(View, Prefix, Last, Offset, Size, Type, Grade, Wild) :-
  spelled_out(View, Prefix, Last, Offset, Size, [/scalar], Type, Grade, Wild, _).
run(View, Prefix, Last, Offset, Size, "Pointer", Grade, Wild) :-
  piece(View, Prefix, Last, Offset, Size, Form, _, Grade, Wild, _), deep(Form).
