# A fact's origin is the seed that it goes back to by its cheapest way, if that does not lead through
# a loser. Only facts in dispute need one, and those on the way to them.

Package types!

Decl origin(Region, Fact, Origin) descr [fundep([Region, Fact], [Origin]), merge([Origin], "min")].
origin(Region, Fact, Origin) :- traced(Region, Fact), seed(Region, Fact, Grade, Origin), reach(Region, Fact, fn:price(Grade)).
origin(To, NewFact, Origin) :- origin(From, Fact, Origin), leads_to(From, Fact, To, NewFact), traced(To, NewFact).

traced(Region, Fact) :- in_dispute(Region, Fact).
traced(From, Fact) :- traced(To, NewFact), leads_to(From, Fact, To, NewFact).

# A step of a cheapest way.
leads_to(From, Fact, To, NewFact) :-
  standing(From, Fact, Cost), advance(From, Fact, Cost, To, NewFact, NewCost), NewCost < fn:price(/guess),
  reach(To, NewFact, fn:plus(NewCost, 1)).
leads_to(From, Fact, To, Fact) :-
  standing(From, Fact, Cost), meet(From, _, To), reach(To, Fact, NewCost), NewCost < fn:price(/guess), Cost < NewCost.
leads_to(From, Fact, To, NewFact) :-
  standing(From, Fact, Cost), joint(From, Fact, Right, RightFact, To, NewFact, /proven),
  reach(Right, RightFact, Other), !outbid(Right, RightFact), reach(To, NewFact, fn:plus(fn:greatest(Cost, Other), 1)).

standing(Region, Fact, Cost) :-
  suspect(Region), reach(Region, Fact, Cost), Cost < fn:price(/guess), Fact = [_, _, _, Type], Type != "Varies", !outbid(Region, Fact).

# Steps run only forwards, so they are tried from every region that feeds one in question.
sought(Region) :- traced(Region, _).

suspect(Region) :- sought(Region).
suspect(From) :- sought(To), narrow(From, _, To, _, _, _).
suspect(From) :- sought(To), wide(From, To, _, _).
suspect(From) :- sought(To), lift(From, _, To, _, _, _).
suspect(From) :- sought(To), drop(From, _, To, _, _, _).
suspect(From) :- sought(To), strides(To, From, _, _).
suspect(From) :- sought(To), implication(From, _, To, _, _).
suspect(From) :- sought(To), meet(From, _, To).
suspect(From) :- sought(To), joint(From, _, _, _, To, _, _).
