# Moves, in the forms in which the propagation looks them up.

Package types!

# A pointer's own bytes hold no facts about its target. So a move of a whole pointer makes a second
# one, from the region that it points into to that of the pointer that it becomes.
move(Source, Target, Window, Grade) :-
  move(From, To, [0, Size, 0], Own), wide_enough(From, Size), wide_enough(To, Size), !drifts(To), !receives(To, From, _),
  joins_targets(From, To, Own, [Source, Target, Window, Grade]).

Decl joins_targets(From, To, Grade, Move) descr [deferred(), mode("+", "+", "+", "-")].
joins_targets(From, To, Grade, [Source, Target, [Start, fn:endless(), fn:minus(At, Start)], fn:greatest(Grade, Reach)]) :-
  place(From, Source, Start, _), pointee(To, Target, At, Reach), Source != Target, !apart(From).

# A narrow window has up to 32 bytes, and is filed under each line in which a small fact that overlaps it may start.
narrow(From, Line, To, Window, Grade) :- move(From, To, Window, Grade), narrow_line(Window, Line), !sealed(To).

window_in_use(Window) :- move(_, _, Window, _).
narrow_line(Window, Line) :-
  window_in_use(Window), Window = [Start, End, _], End <= fn:plus(Start, 32),
  lines(fn:greatest(fn:minus(Start, 31), fn:least(Start, 0)), End, Line).

# One that objects, arrays and the targets of pointers can pass.
roomy(From, Line, To, Window, Grade) :- narrow(From, Line, To, Window, Grade), !flat(From), !flat(To), !floating(To).

# A value of one word takes only scalars. Objects and arrays are opened for it, as they are wherever a region is read.
flat(Value) :- typed(Value, Type), word_type(Type), !says_array(Value).

word_type(Type) :- :list:member(Kind, ["pointer", "float"]), type_kind(Type, Kind).
word_type(Type) :- type_kind(Type, "integer"), type_size(Type, Bytes), Bytes <= fn:word().

says_array(Value) :- says(Value, [_, _, [/array, _, _, _, _], _], _, _).

wide(From, To, Window, fn:if(fn:gt(End, fn:huge()), fn:greatest(Grade, Inward), Grade)) :-
  move(From, To, Window, Grade), !narrow_line(Window, _), !sealed(To), !both_declared(From, To), Window = [Start, End, Shift],
  Inward = fn:greatest(fn:inward_grade(From, Start), fn:inward_grade(To, fn:plus(Start, Shift))).

# A wide window passes the facts that start up to Furthest.
furthest(Window, fn:least(End, fn:plus(Start, fn:offset_limit()))) :- wide(_, _, Window, _), Window = [Start, End, _].

wide_in(From, Block, To, Window, Grade) :-
  wide(From, To, Window, Grade), Window = [Start, _, _], block_near(Start, fn:minus(fn:furthest(Window), Start), Block).

Decl both_declared(From, To) descr [deferred(), mode("+", "+")].
both_declared(From, To) :- declared(From, _), declared(To, _).

# The bytes of a region that are read through a narrow window, and the wide windows that have an end.
narrow_probe(Region, Start, End) :- move(Region, _, Window, _), !flat(Region), narrow_line(Window, _), Window = [Start, End, _].
probe(Region, Block, Start, End) :- narrow_probe(Region, Start, End), block_near(Start, 32, Block).

wide_probe(Region, Start, End, fn:furthest(Window)) :- wide(Region, _, Window, _), Window = [Start, End, _], End < fn:huge().

# An allocation whose address is indexed, or is one of a choice.
handed_on(Region, Bytes) :- strides(_, Region, _, _), place(Root, Region, 0, Root), extent(Root, Bytes).
handed_on(Region, Bytes) :- choice(_, Input, _), place(Input, Region, _, Root), extent(Root, Bytes).
