# Moves, in the forms in which the propagation looks them up.
#
# A pointer's own bytes hold no facts about its target. So a move of a whole pointer makes a second
# one, from the region that it points into to that of the pointer that it becomes.

Package types!

# An Integer travels with a grade of its own: that part of a value is used as a number does not
# show that it is one.
Decl edge(From, To, Window, Grade, IntegerGrade) descr [deferred()].
edge(From, To, Window, Grade, Integer) :- local_edge(From, To, Window, Grade, Integer).
edge(From, To, Window, Grade, Grade) :- crossing(From, To, Window, Grade).

Decl local_edge(From, To, Window, Grade, IntegerGrade) bound [/any, /any, /window, /grade, /grade].
local_edge(From, To, Window, Grade, Grade) :- move(From, To, Window, Grade).

Decl joins_targets(From, To, Own, Source, Target, Window, Grade) descr [deferred(), mode("+", "+", "+", "-", "-", "-", "-")].
joins_targets(From, To, Own, Source, Target, [Start, fn:endless(), fn:minus(At, Start)], fn:greatest(Own, Reach)) :-
  place(From, Source, Start, _), pointee(To, Target, At, Reach, _), Source != Target, !apart(From).

aliases(Source, Target, Window, Grade) :-
  local_edge(From, To, [0, Size, 0], Own, _), wide_enough(From, Size), wide_enough(To, Size), !drifts(To),
  joins_targets(From, To, Own, Source, Target, Window, Grade).

# All the ways that facts may take.
Decl passage(From, To, Window, Grade, IntegerGrade) descr [deferred()] bound [/any, /any, /window, /grade, /grade].
passage(From, To, Window, Grade, Integer) :- edge(From, To, Window, Grade, Integer), !sealed(To).
passage(Source, Target, Window, Grade, Grade) :- aliases(Source, Target, Window, Grade).
passage(Source, Target, Window, Grade, Grade) :-
  crossing(From, To, [0, Size, 0], Own), wide_enough(From, Size), wide_enough(To, Size), joins_targets(From, To, Own, Source, Target, Window, Grade).
passage(Member, Aggregate, Window, /proven, /proven) :- constant_member(Member, Aggregate, Window).

# A narrow window has up to 32 bytes. It is filed under each block of 128 in which a fact that
# passes may start, so a fact meets only the windows near it.
narrow(From, Block, To, Window, Grade, Integer) :- passage(From, To, Window, Grade, Integer), narrow_block(Window, Block).

Decl narrow_block(Window, Block) descr [deferred(), mode("+", "-")].
narrow_block([Start, End, _], fn:shift:right(fn:minus(End, 1), 7)) :- Start < End, End <= fn:plus(Start, 32).
narrow_block([Start, End, _], Block) :-
  End <= fn:plus(Start, 32), Block = fn:shift:right(fn:minus(Start, 31), 7), Block >= 0, Block < fn:shift:right(fn:minus(End, 1), 7).

wide(From, To, Window, fn:if(fn:gt(End, fn:huge()), fn:greatest(Grade, fn:inward_grade(From, Start), fn:inward_grade(To, fn:plus(Start, Shift))), Grade)) :-
  passage(From, To, Window, Grade, _), Window = [Start, End, Shift], End > fn:plus(Start, 32), !both_declared(From, To).

with_wide(From) :- wide(From, _, _, _).

# Facts that start beyond Furthest do not pass a wide window.
Decl furthest(Window, Offset) descr [deferred(), mode("+", "-")].
furthest([Start, End, _], fn:least(End, fn:plus(Start, fn:offset_limit()))).

wide_in(From, Block, To, Window, Furthest, Grade) :-
  wide(From, To, Window, Grade), Window = [Start, _, _], furthest(Window, Furthest), block_near(Start, fn:minus(Furthest, Start), Block).

# The wide windows that a fact may lie in.
Decl wide_near(From, Fact, To, Window, Grade) descr [deferred(), mode("+", "+", "-", "-", "-")].
wide_near(From, [Offset, Size, _, _], To, Window, Grade) :-
  with_wide(From), block_of(Offset, Size, Block), wide_in(From, Block, To, Window, Furthest, Grade), Offset <= Furthest.

Decl both_declared(From, To) descr [deferred(), mode("+", "+")].
both_declared(From, To) :- declared(From, _), declared(To, _).

# An allocation whose address is indexed, or is one of a choice.
handed_on(Region, Bytes) :- strides(_, Region, _, _), place(Root, Region, 0, Root), extent(Root, Bytes).
handed_on(Region, Bytes) :- choice(_, Input, _), place(Input, Region, _, Root), extent(Root, Bytes).

# Where a region is read, its objects and arrays are opened.

probe(Region, Block, Start, End) :- edge(Region, _, [Start, End, _], _, _), End <= fn:plus(Start, 32), !flat(Region), block_near(Start, 32, Block).

flat(Value) :- typed(Value, Type), type_kind(Type, Kind), :list:member(Kind, ["pointer", "float"]).

wide_probe(Region, Start, End, fn:furthest(Window)) :- wide(Region, _, Window, _), Window = [Start, End, _], End < fn:huge().

# A small leaf is filed under each block of 32 bytes in which a narrow window that overlaps it may start.
small_leaf(Shape, fn:plus(First, Index), Fact, Grade) :-
  leaf(Shape, Fact, Grade), Fact = [Offset, Size, _, _], Size <= 32, First = fn:shift:right(fn:minus(Offset, 31), 5),
  below(fn:minus(fn:shift:right(fn:plus(Offset, Size, 31), 5), First), Index).

large_leaf(Shape, Fact, Grade) :- leaf(Shape, Fact, Grade), Fact = [_, Size, _, _], Size > 32.
