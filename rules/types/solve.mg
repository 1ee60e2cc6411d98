# The propagation, in two passes. The first lets every fact go wherever it can, and counts what
# that costs. Where two types claim the same bytes, the cheaper wins, and a tie has no winner.
# The second pass starts again and stops the losers, so a conflict stays where it arose.

Package types!

# A cost is 100000 times the grade, plus the number of steps since the grade was last raised.
Decl reach(Region, Offset, Size, Form, Type, Cost)
  descr [private(), fundep([Region, Offset, Size, Form, Type], [Cost]), merge([Cost], "min")]
  bound [/any, /number, /number, /any, /any, /number].
reach(Region, Offset, Size, Form, Type, fn:mult(Grade, 100000)) :- seed(Region, Offset, Size, Form, Type, Grade, _).
reach(To, NewOffset, NewSize, NewForm, NewType, fn:plus(fn:greatest(Cost, fn:mult(Grade, 100000)), 1)) :-
  reach(From, Offset, Size, Form, Type, Cost), step(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType, Grade).
reach(To, Offset, Size, Form, Type, fn:plus(fn:greatest(Cost, Other), 1)) :-
  meet(Left, Right, To), reach(Left, Offset, Size, Form, Type, Cost), reach(Right, Offset, Size, Form, Type, Other).
reach(To, 0, Size, /scalar, Type, fn:plus(fn:greatest(Cost, Other, fn:mult(Grade, 100000)), 1)) :-
  joint(Left, LeftSize, LeftType, Right, RightSize, RightType, To, Size, Type, Grade),
  reach(Left, 0, LeftSize, /scalar, LeftType, Cost), reach(Right, 0, RightSize, /scalar, RightType, Other).

Decl fact(Region, Offset, Size, Form, Type, Grade)
  descr [private(), fundep([Region, Offset, Size, Form, Type], [Grade]), merge([Grade], "min")]
  bound [/any, /number, /number, /any, /any, /number].
fact(Region, Offset, Size, Form, Type, fn:greatest(Grade, Floor)) :- seed(Region, Offset, Size, Form, Type, Grade, _), passes(Region, Offset, Size, Form, Type, Floor).
fact(Value, 0, Size, /scalar, "Integer", Grade) :- guessed(Value, Grade), size(Value, Size).
fact(To, NewOffset, NewSize, NewForm, NewType, fn:greatest(Known, Grade, Floor)) :-
  fact(From, Offset, Size, Form, Type, Known), step(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType, Grade),
  passes(To, NewOffset, NewSize, NewForm, NewType, Floor).
fact(To, Offset, Size, Form, Type, fn:greatest(Grade, Other)) :-
  meet(Left, Right, To), fact(Left, Offset, Size, Form, Type, Grade), fact(Right, Offset, Size, Form, Type, Other).
fact(To, 0, Size, /scalar, Type, fn:greatest(Known, Other, Grade, Floor)) :-
  joint(Left, LeftSize, LeftType, Right, RightSize, RightType, To, Size, Type, Grade),
  fact(Left, 0, LeftSize, /scalar, LeftType, Known), fact(Right, 0, RightSize, /scalar, RightType, Other), passes(To, 0, Size, /scalar, Type, Floor).

# Whether the second pass admits a fact, and the best grade that it may have.
Decl passes(Region, Offset, Size, Form, Type, Floor)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "-")] bound [/any, /number, /number, /any, /any, /number].
passes(Region, Offset, Size, Form, Type, 0) :- !contested(Region, Offset, Size, Form, Type), Type != "Varies".
passes(Region, Offset, Size, Form, Type, Floor) :- spared(Region, Offset, Size, Form, Type, Floor).
