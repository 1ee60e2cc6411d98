# The propagation, in two passes. The first lets every fact go wherever it can, and counts what
# that costs. Where two types claim the same bytes, the cheaper wins, and a tie has no winner.
# The second pass starts again and stops the losers, so a conflict stays where it arose.

Package types!

# A cost is 100000 for each grade, and in the first pass 1 for each step. A bulk step that is
# itself assumed costs half a grade more, and a fact ends beyond the last grade. Otherwise a few
# unions would be enough to give every pointer of a large function the facts of all the others.
Decl advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-", "-", "-", "-", "-", "-")]
  bound [/any, /number, /number, /list, /any, /number, /any, /number, /number, /list, /any, /number].
advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost) :-
  step(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType, Grade, Bulk),
  NewCost = fn:plus(fn:greatest(Cost, fn:mult(Grade, 100000)), fn:mult(fn:least(Grade, Bulk), 50000)), NewCost < 400000.

Decl reach(Region, Offset, Size, Form, Type, Cost)
  descr [private(), demand([]), fundep([Region, Offset, Size, Form, Type], [Cost]), merge([Cost], "min")]
  bound [/any, /number, /number, /list, /any, /number].
reach(Region, Offset, Size, Form, Type, fn:mult(Grade, 100000)) :- seed(Region, Offset, Size, Form, Type, Grade, _).
reach(To, NewOffset, NewSize, NewForm, NewType, fn:plus(NewCost, 1)) :-
  reach(From, Offset, Size, Form, Type, Cost),
  advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost).
reach(To, Offset, Size, Form, Type, fn:plus(fn:greatest(Cost, Other), 1)) :-
  meet(Left, Right, To), reach(Left, Offset, Size, Form, Type, Cost), reach(Right, Offset, Size, Form, Type, Other).
reach(To, 0, Size, [/scalar], Type, fn:plus(fn:greatest(Cost, Other, fn:mult(Grade, 100000)), 1)) :-
  joint(Left, LeftSize, LeftType, Right, RightSize, RightType, To, Size, Type, Grade),
  reach(Left, 0, LeftSize, [/scalar], LeftType, Cost), reach(Right, 0, RightSize, [/scalar], RightType, Other).

Decl settled(Region, Offset, Size, Form, Type, Cost)
  descr [private(), demand([]), fundep([Region, Offset, Size, Form, Type], [Cost]), merge([Cost], "min")]
  bound [/any, /number, /number, /list, /any, /number].
settled(Region, Offset, Size, Form, Type, fn:greatest(fn:mult(Grade, 100000), Floor)) :-
  seed(Region, Offset, Size, Form, Type, Grade, _), passes(Region, Offset, Size, Form, Type, Floor).
settled(Value, 0, Size, [/scalar], "Integer", fn:mult(Grade, 100000)) :- guessed(Value, Grade), size(Value, Size).
settled(To, NewOffset, NewSize, NewForm, NewType, fn:greatest(NewCost, Floor)) :-
  settled(From, Offset, Size, Form, Type, Cost),
  advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost),
  passes(To, NewOffset, NewSize, NewForm, NewType, Floor).
settled(To, Offset, Size, Form, Type, fn:greatest(Cost, Other)) :-
  meet(Left, Right, To), settled(Left, Offset, Size, Form, Type, Cost), settled(Right, Offset, Size, Form, Type, Other).
settled(To, 0, Size, [/scalar], Type, fn:greatest(Cost, Other, fn:mult(Grade, 100000), Floor)) :-
  joint(Left, LeftSize, LeftType, Right, RightSize, RightType, To, Size, Type, Grade),
  settled(Left, 0, LeftSize, [/scalar], LeftType, Cost), settled(Right, 0, RightSize, [/scalar], RightType, Other),
  passes(To, 0, Size, [/scalar], Type, Floor).

# Whether the second pass admits a fact, and the least that it may cost.
Decl passes(Region, Offset, Size, Form, Type, Floor)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "-")] bound [/any, /number, /number, /list, /any, /number].
passes(Region, Offset, Size, Form, Type, 0) :- !contested(Region, Offset, Size, Form, Type), Type != "Varies".
passes(Region, Offset, Size, Form, Type, 100000) :- spared(Region, Offset, Size, Form, Type).

Decl fact(Region, Offset, Size, Form, Type, Grade)
  descr [private(), deferred()] bound [/any, /number, /number, /list, /any, /number].
fact(Region, Offset, Size, Form, Type, fn:div(Cost, 100000)) :- settled(Region, Offset, Size, Form, Type, Cost).
