# Moves, in the forms in which the propagation looks them up. A pointer's own bytes hold no facts
# about its target, so moving a pointer also joins its target's region to where it goes.

Package types!

Decl edge(From, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private(), deferred()] bound [/any, /number, /number, /any, /number, /number, /number].
edge(From, Start, End, To, Shift, Grade, Integer) :- move(From, Start, End, To, Shift, Grade, Integer).
edge(From, Start, End, To, Shift, Grade, Integer) :- crossing(From, Start, End, To, Shift, Grade, Integer).

# One pointer moves to another.
Decl joins(From, To, Own, Source, Start, Target, Shift, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "-", "-", "-", "-", "-")]
  bound [/any, /any, /number, /any, /number, /any, /number, /number].
joins(From, To, Own, Source, Start, Target, fn:minus(At, Start), fn:greatest(Own, Reach)) :-
  place(From, Source, Start, _), pointee(To, Target, At, Reach, _), Source != Target, !apart(From).

Decl aliases(Source, Start, Target, Shift, Grade) descr [private()] bound [/any, /number, /any, /number, /number].
aliases(Source, Start, Target, Shift, Grade) :-
  move(From, 0, Size, To, 0, Own, _), wide_enough(From, Size), wide_enough(To, Size), !drifts(To),
  joins(From, To, Own, Source, Start, Target, Shift, Grade).

Decl between(From, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private(), deferred()] bound [/any, /number, /number, /any, /number, /number, /number].
between(From, Start, End, To, Shift, Grade, Integer) :- edge(From, Start, End, To, Shift, Grade, Integer), !sealed(To).
between(Source, Start, Endless, Target, Shift, Grade, Grade) :- aliases(Source, Start, Target, Shift, Grade), endless(Endless).
between(Source, Start, Endless, Target, Shift, Grade, Grade) :-
  crossing(From, 0, Size, To, 0, Own, _), wide_enough(From, Size), wide_enough(To, Size),
  joins(From, To, Own, Source, Start, Target, Shift, Grade), endless(Endless).

# Windows of up to 32 bytes are filed by offset, so a fact meets only those near it.
Decl window(From, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private(), deferred()] bound [/any, /number, /number, /any, /number, /number, /number].
window(From, Start, End, To, Shift, Grade, Integer) :- between(From, Start, End, To, Shift, Grade, Integer).
window(Member, 0, Size, Aggregate, Offset, Grade, Integer) :-
  constant(Aggregate, "aggregate"), move(Member, 0, Size, Aggregate, Offset, Grade, Integer), operand(Aggregate, _, Member).

Decl narrow(From, Block, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private()] bound [/any, /number, /number, /number, /any, /number, /number, /number].
narrow(From, Block, Start, End, To, Shift, Grade, Integer) :-
  window(From, Start, End, To, Shift, Grade, Integer), End <= fn:plus(Start, 32), near(Start, End, Block).

Decl near(Start, End, Block) descr [private(), deferred(), mode("+", "+", "-")] bound [/number, /number, /number].
near(Start, End, Block) :- Block = fn:shift:right(fn:minus(End, 1), 7), Start < End.
near(Start, End, Block) :-
  Block = fn:shift:right(fn:minus(Start, 31), 7), Block >= 0, Block < fn:shift:right(fn:minus(End, 1), 7).

# Facts that start beyond Furthest do not pass.
Decl wide(From, Start, End, Furthest, To, Shift, Grade)
  descr [private()] bound [/any, /number, /number, /number, /any, /number, /number].
wide(From, Start, End, fn:least(End, fn:plus(Start, Limit)), To, Shift, fn:greatest(Grade, fn:mult(Endless, fn:greatest(Outward, Inward)))) :-
  window(From, Start, End, To, Shift, Grade, _), End > fn:plus(Start, 32), !both_declared(From, To), offset_limit(Limit),
  Endless = fn:least(1, fn:shift:right(fn:abs(End), 39)), inward_grade(From, Start, Outward),
  inward_grade(To, fn:plus(Start, Shift), Inward).

# The wide windows that a fact may lie in.
Decl wide_at(From, Offset, Size, Start, End, Furthest, To, Shift, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "-", "-", "-", "-", "-", "-")]
  bound [/any, /number, /number, /number, /number, /number, /any, /number, /number].
wide_at(From, Offset, Size, Start, End, Furthest, To, Shift, Grade) :-
  with_wide(From), block_of(Offset, Size, Block), wide_in(From, Block, Start, End, Furthest, To, Shift, Grade).

Decl with_wide(From) descr [private()] bound [/any].
with_wide(From) :- wide(From, _, _, _, _, _, _).

Decl wide_in(From, Block, Start, End, Furthest, To, Shift, Grade)
  descr [private()] bound [/any, /any, /number, /number, /number, /any, /number, /number].
wide_in(From, Block, Start, End, Furthest, To, Shift, Grade) :-
  wide(From, Start, End, Furthest, To, Shift, Grade), block_near(Start, fn:minus(Furthest, Start), Block).

Decl both_declared(From, To) descr [private(), deferred(), mode("+", "+")] bound [/any, /any].
both_declared(From, To) :- declared(From, _), declared(To, _).

# An allocation whose address is indexed, or is one of a choice.
Decl handed_on(Region, Bytes) descr [private()] bound [/any, /number].
handed_on(Region, Bytes) :- strides(_, Region, _, _), place(Root, Region, 0, Root), extent(Root, Bytes).
handed_on(Region, Bytes) :- choice(_, Input, _), place(Input, Region, _, Root), extent(Root, Bytes).

# Where a region is read, its objects and arrays are opened.

Decl probe(Region, Block, Start, End) descr [private()] bound [/any, /any, /number, /number].
probe(Region, Block, Start, End) :-
  edge(Region, Start, End, _, _, _, _), End <= fn:plus(Start, 32), !flat(Region), block_near(Start, 32, Block).

Decl flat(Value) descr [private()] bound [/any].
flat(Value) :- typed(Value, Type), type_kind(Type, Kind), :list:member(Kind, ["pointer", "float"]).

Decl wide_probe(Region, Start, End, Furthest) descr [private()] bound [/any, /number, /number, /number].
wide_probe(Region, Start, End, Furthest) :- wide(Region, Start, End, Furthest, _, _, _), huge(Limit), End < Limit.

Decl filed(Shape, Block, Offset, Size, Form, Type, Grade)
  descr [private()] bound [/any, /number, /number, /number, /any, /any, /number].
filed(Shape, Block, Offset, Size, Form, Type, Grade) :-
  leaf(Shape, Offset, Size, Form, Type, Grade), Size <= 32, First = fn:shift:right(fn:minus(Offset, 31), 5),
  below(fn:minus(fn:shift:right(fn:plus(Offset, Size, 31), 5), First), Index), Block = fn:plus(First, Index).

Decl large(Shape, Offset, Size, Form, Type, Grade) descr [private()] bound [/any, /number, /number, /any, /any, /number].
large(Shape, Offset, Size, Form, Type, Grade) :- leaf(Shape, Offset, Size, Form, Type, Grade), Size > 32.
