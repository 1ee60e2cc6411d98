# The propagation, in two passes. The first lets every fact go wherever it can, and counts what
# that costs. Where two types claim the same bytes, the cheaper wins, and a tie has no winner.
# The second pass starts again and stops the losers, so a conflict stays where it arose.

Package types!

# The regions from which any step leads.
Decl active(Region) descr [private()] bound [/any].
active(Region) :- narrow(Region, _, _, _, _, _, _, _).
active(Region) :- with_wide(Region).
active(Region) :- probe(Region, _, _, _).
active(Region) :- implication(Region, _, _, _, _, _, _).
active(Region) :- lift(Region, _, _, _, _, _).
active(Region) :- drop(Region, _, _, _, _, _).
active(Region) :- strides(Region, _, _, _).
active(Region) :- strides(_, Region, _, _).
active(Region) :- leads(Region, _, _, _).
active(Region) :- handed_on(Region, _).

# A cost is 100000 for each grade, and in the first pass 1 for each step. A bulk step that is
# itself assumed costs half a grade more, and a fact ends beyond the last grade. Otherwise a few
# unions would be enough to give every pointer of a large function the facts of all the others.
Decl advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-", "-", "-", "-", "-", "-")]
  bound [/any, /number, /number, /list, /any, /number, /any, /number, /number, /list, /any, /number].
advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost) :-
  active(From), step(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType, Grade, Bulk),
  NewCost = fn:plus(fn:greatest(Cost, fn:mult(Grade, 100000)), fn:mult(fn:least(Grade, Bulk), 50000)), NewCost < 400000.

Decl cost(Name, Cost) descr [private(), deferred(), mode("+", "-")] bound [/name, /number].
cost(Name, fn:mult(Grade, 100000)) :- grade(Name, Grade).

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
settled(Region, Offset, Size, Form, Type, fn:mult(Grade, 100000)) :-
  seed(Region, Offset, Size, Form, Type, Grade, _), !delicate(Region), Type != "Varies".
settled(Region, Offset, Size, Form, Type, fn:greatest(fn:mult(Grade, 100000), Floor, Doubt)) :-
  seed(Region, Offset, Size, Form, Type, Grade, Origin), delicate(Region), passes(Region, Offset, Size, Form, Type, Floor),
  seed_cost(Origin, Region, Form, Type, Doubt).
settled(Value, 0, Size, [/scalar], "Integer", fn:mult(Grade, 100000)) :- guessed(Value, Grade), size(Value, Size).
settled(To, NewOffset, NewSize, NewForm, NewType, fn:greatest(NewCost, Floor)) :-
  settled(From, Offset, Size, Form, Type, Cost),
  advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost),
  enters(From, To, NewOffset, NewSize, NewForm, NewType, Floor).
settled(To, Offset, Size, Form, Type, fn:greatest(Cost, Other)) :-
  meet(Left, Right, To), settled(Left, Offset, Size, Form, Type, Cost), settled(Right, Offset, Size, Form, Type, Other).
settled(To, 0, Size, [/scalar], Type, fn:greatest(Cost, Other, fn:mult(Grade, 100000), Floor)) :-
  joint(Left, LeftSize, LeftType, Right, RightSize, RightType, To, Size, Type, Grade),
  settled(Left, 0, LeftSize, [/scalar], LeftType, Cost), settled(Right, 0, RightSize, [/scalar], RightType, Other),
  passes(To, 0, Size, [/scalar], Type, Floor).

# The regions where the second pass differs from the first. All others admit every fact at once.
Decl delicate(Region) descr [private(), demand([])] bound [/any].
delicate(Region) :- contested(Region, _, _, _, _).
delicate(Region) :- unsteady(Region, _).
delicate(Region) :- changes(Region, _).
delicate(Region) :- cast_record(Record, _), seed(Region, _, _, _, _, _, Record).

Decl enters(From, To, Offset, Size, Form, Type, Floor)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-")] bound [/any, /any, /number, /number, /list, /any, /number].
enters(_, To, _, _, _, Type, 0) :- !delicate(To), Type != "Varies".
enters(From, To, Offset, Size, Form, Type, fn:greatest(Floor, Doubt)) :-
  delicate(To), passes(To, Offset, Size, Form, Type, Floor), entry_cost(From, To, Form, Type, Doubt).

# Whether the second pass admits a fact, and the least that it may cost.
Decl passes(Region, Offset, Size, Form, Type, Floor)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "-")] bound [/any, /number, /number, /list, /any, /number].
passes(Region, Offset, Size, Form, Type, 0) :- !contested(Region, Offset, Size, Form, Type), Type != "Varies".
passes(Region, Offset, Size, Form, Type, 100000) :- spared(Region, Offset, Size, Form, Type).

# The least cost of a seed: one is not proven by a cast, nor by an access to memory that may change.
Decl seed_cost(Origin, Region, Form, Type, Cost)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-")] bound [/entity, /any, /list, /any, /number].
seed_cost(Origin, Region, Form, Type, Cost) :- unsure_seed(Origin, Region, Form, Type), cost(/conditional, Cost).
seed_cost(Origin, Region, Form, Type, Cost) :- !unsure_seed(Origin, Region, Form, Type), cost(/proven, Cost).

Decl unsure_seed(Origin, Region, Form, Type) descr [private(), deferred(), mode("+", "+", "+", "+")] bound [/entity, /any, /list, /any].
unsure_seed(Origin, Region, Form, _) :- from_cast(Origin, Region, Form).
unsure_seed(Origin, Region, Form, Type) :- fleeting(Region, Form, Type), home(Origin, _).

# Nor does a proof enter such memory, except from the declaration of a pointer to it.
Decl entry_cost(From, To, Form, Type, Cost)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-")] bound [/any, /any, /list, /any, /number].
entry_cost(From, To, Form, Type, Cost) :- unsure_entry(From, To, Form, Type), cost(/conditional, Cost).
entry_cost(From, To, Form, Type, Cost) :- !unsure_entry(From, To, Form, Type), cost(/proven, Cost).

Decl unsure_entry(From, To, Form, Type) descr [private(), deferred(), mode("+", "+", "+", "+")] bound [/any, /any, /list, /any].
unsure_entry(From, To, Form, Type) :- fleeting(To, Form, Type), From != To, !drop(From, _, To, _, _, _).

Decl fact(Region, Offset, Size, Form, Type, Grade)
  descr [private(), deferred()] bound [/any, /number, /number, /list, /any, /number].
fact(Region, Offset, Size, Form, Type, Grade) :- settled(Region, Offset, Size, Form, Type, Cost), grade_at(Cost, Grade).

Decl grade_at(Cost, Grade) descr [private(), deferred(), mode("+", "-")] bound [/number, /number].
grade_at(Cost, fn:div(Cost, 100000)) :- Cost < 350000.
grade_at(Cost, Grade) :- Cost >= 350000, grade(/hearsay, Grade).
