# A fact's origin is the seed that it goes back to by its cheapest way, if that does not lead through
# a loser. Steps run only forwards, so they are tried from every region that feeds one in question.

Package types!

Decl traced(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
traced(Region, Offset, Size, Form, Type) :- in_dispute(Region, Offset, Size, Form, Type).
traced(From, Offset, Size, Form, Type) :-
  traced(To, NewOffset, NewSize, NewForm, NewType),
  leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType).

Decl sought(Region) descr [private()] bound [/any].
sought(Region) :- traced(Region, _, _, _, _).

Decl suspect(Region) descr [private()] bound [/any].
suspect(Region) :- sought(Region).
suspect(From) :- sought(To), narrow(From, _, _, _, To, _, _, _).
suspect(From) :- sought(To), wide(From, _, _, _, To, _, _).
suspect(From) :- sought(To), lift(From, _, To, _, _, _).
suspect(From) :- sought(To), drop(From, _, To, _, _, _).
suspect(From) :- sought(To), strides(To, From, _, _).
suspect(From) :- sought(To), implication(From, _, _, To, _, _, _).
suspect(From) :- sought(To), meet(From, _, To).
suspect(From) :- sought(To), joint(From, _, _, _, _, _, To, _, _, _).

Decl standing(Region, Offset, Size, Form, Type, Cost) descr [private()] bound [/any, /number, /number, /any, /any, /number].
standing(Region, Offset, Size, Form, Type, Cost) :-
  suspect(Region), reach(Region, Offset, Size, Form, Type, Cost), Cost < 200000, Type != "Varies",
  !outbid(Region, Offset, Size, Form, Type).

Decl leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType)
  descr [private(), demand([])] bound [/any, /number, /number, /any, /any, /any, /number, /number, /any, /any].
leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType) :-
  standing(From, Offset, Size, Form, Type, Cost),
  advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost), NewCost < 200000,
  reach(To, NewOffset, NewSize, NewForm, NewType, fn:plus(NewCost, 1)).
leads_to(From, Offset, Size, Form, Type, To, Offset, Size, Form, Type) :-
  standing(From, Offset, Size, Form, Type, Cost), meet(From, _, To), reach(To, Offset, Size, Form, Type, NewCost),
  NewCost < 200000, Cost < NewCost.
leads_to(From, 0, Size, [/scalar], Type, To, 0, NewSize, [/scalar], NewType) :-
  standing(From, 0, Size, [/scalar], Type, Cost), joint(From, Size, Type, Right, RightSize, RightType, To, NewSize, NewType, 0),
  reach(Right, 0, RightSize, [/scalar], RightType, Other), !outbid(Right, 0, RightSize, [/scalar], RightType),
  reach(To, 0, NewSize, [/scalar], NewType, fn:plus(fn:greatest(Cost, Other), 1)).

Decl origin(Region, Offset, Size, Form, Type, Origin)
  descr [private(), demand([]), fundep([Region, Offset, Size, Form, Type], [Origin]), merge([Origin], "min")]
  bound [/any, /number, /number, /any, /any, /entity].
origin(Region, Offset, Size, Form, Type, Origin) :-
  traced(Region, Offset, Size, Form, Type), seed(Region, Offset, Size, Form, Type, Grade, Origin),
  reach(Region, Offset, Size, Form, Type, fn:mult(Grade, 100000)).
origin(To, NewOffset, NewSize, NewForm, NewType, Origin) :-
  origin(From, Offset, Size, Form, Type, Origin),
  leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType),
  traced(To, NewOffset, NewSize, NewForm, NewType).
