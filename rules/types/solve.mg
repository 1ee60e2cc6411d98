# The propagation, in two passes. The first lets every fact go wherever it can, and counts what
# that costs. Where two types claim the same bytes, the cheaper wins, and a tie has no winner.
# The second pass starts again and stops the losers, so a conflict stays where it arose.

Package types!

# A fact costs the price of its grade. The first pass adds 1 for each step, so that of two facts
# of one grade the nearer wins. A fact that would cost as much as /blank goes no further.
Decl price(Grade, Cost) bound [/grade, /number].
price(/proven, 0).
price(/conditional, 100000).
price(/guess, 200000).
price(/hint, 300000).
price(/hearsay, 350000).
price(/blank, 400000).

# A bulk step that is assumed adds this. Otherwise a few unions would be enough to give every
# pointer of a large function the facts of all the others. All prices are multiples of it.
Decl surcharge(Cost) descr [constant(50000)].

toll(Grade, /single, Price, 0) :- price(Grade, Price).
toll(Grade, /bulk, Price, fn:if(fn:eq(Grade, /proven), 0, fn:surcharge())) :- price(Grade, Price).

Decl grade_at(Cost, Grade) descr [deferred(), mode("+", "-")] bound [/number, /grade].
grade_at(Cost, Grade) :- affordable(fn:div(Cost, fn:surcharge()), Grade).

affordable(Surcharges, Worst) :-
  :range(0, 9, Surcharges), price(Grade, Price), Price <= fn:mult(Surcharges, fn:surcharge())
  |> do fn:group_by(Surcharges), let Worst = fn:max(Grade).

Decl advance(From, Fact, Cost, To, NewFact, NewCost) descr [deferred(), mode("+", "+", "+", "-", "-", "-")].
advance(From, Fact, Cost, To, NewFact, NewCost) :-
  active(From), step(From, Fact, To, NewFact, Grade, Load), toll(Grade, Load, Price, Extra),
  NewCost = fn:plus(fn:greatest(Cost, Price), Extra), NewCost < fn:price(/blank).

# The regions from which any step leads.
active(Region) :- narrow(Region, _, _, _, _, _).
active(Region) :- with_wide(Region).
active(Region) :- probe(Region, _, _, _).
active(Region) :- implication(Region, _, _, _, _).
active(Region) :- lift(Region, _, _, _, _, _).
active(Region) :- drop(Region, _, _, _, _, _).
active(Region) :- strides(Region, _, _, _).
active(Region) :- strides(_, Region, _, _).
active(Region) :- leads(Region, _, _, _).
active(Region) :- handed_on(Region, _).

# The first pass.

Decl reach(Region, Fact, Cost) descr [demand([]), fundep([Region, Fact], [Cost]), merge([Cost], "min")].
reach(Region, Fact, fn:price(Grade)) :- seed(Region, Fact, Grade, _).
reach(To, NewFact, fn:plus(NewCost, 1)) :- reach(From, Fact, Cost), advance(From, Fact, Cost, To, NewFact, NewCost).
reach(To, Fact, fn:plus(fn:greatest(Cost, Other), 1)) :- meet(Left, Right, To), reach(Left, Fact, Cost), reach(Right, Fact, Other).
reach(To, Fact, fn:plus(fn:greatest(Cost, Other, fn:price(Grade)), 1)) :-
  joint(Left, LeftFact, Right, RightFact, To, Fact, Grade), reach(Left, LeftFact, Cost), reach(Right, RightFact, Other).

# The second pass has the same rules, but each fact must be admitted.

Decl settled(Region, Fact, Cost) descr [demand([]), fundep([Region, Fact], [Cost]), merge([Cost], "min")].
settled(Region, Fact, fn:greatest(fn:price(Grade), Floor)) :- seed(Region, Fact, Grade, Origin), admits_seed(Region, Fact, Origin, Floor).
settled(To, NewFact, fn:greatest(NewCost, Floor)) :-
  settled(From, Fact, Cost), advance(From, Fact, Cost, To, NewFact, NewCost), admits_step(To, NewFact, From, Floor).
settled(To, Fact, fn:greatest(Cost, Other)) :- meet(Left, Right, To), settled(Left, Fact, Cost), settled(Right, Fact, Other).
settled(To, Fact, fn:greatest(Cost, Other, fn:price(Grade), Floor)) :-
  joint(Left, LeftFact, Right, RightFact, To, Fact, Grade), settled(Left, LeftFact, Cost), settled(Right, RightFact, Other),
  admits(To, Fact, Floor).
settled(Value, [0, Size, /scalar, "Integer"], fn:price(Grade)) :- guessed(Value, Grade), size(Value, Size).

# Whether the second pass admits a fact, and the least that it then costs.
Decl admits(Region, Fact, Floor) descr [deferred(), mode("+", "+", "-")].
admits(Region, Fact, 0) :- !contested(Region, Fact).
admits(Region, Fact, fn:price(/conditional)) :- spared(Region, Fact).

# The regions where the second pass differs from the first. All others admit every fact at once.
delicate(Region) :- contested(Region, _).
delicate(Region) :- unsteady(Region, _).
delicate(Region) :- changes(Region, _).
delicate(Region) :- cast_record(Record, _), seed(Region, _, _, Record).

# A seed is not proven by a cast, nor by an access to memory that may change.
Decl admits_seed(Region, Fact, Origin, Floor) descr [deferred(), mode("+", "+", "+", "-")].
admits_seed(Region, [_, _, _, Type], _, 0) :- Type != "Varies", !delicate(Region).
admits_seed(Region, Fact, Origin, fn:if(fn:unsure_seed(Region, Fact, Origin), fn:price(/conditional), Floor)) :-
  delicate(Region), Fact = [_, _, _, Type], Type != "Varies", admits(Region, Fact, Floor).

Decl unsure_seed(Region, Fact, Origin) descr [deferred(), mode("+", "+", "+")].
unsure_seed(Region, Fact, Origin) :- from_cast(Origin, Region, Fact).
unsure_seed(Region, Fact, Origin) :- fleeting(Region, Fact), home(Origin, _).

# Nor does a proof enter such memory, except from the declaration of a pointer to it.
Decl admits_step(To, Fact, From, Floor) descr [deferred(), mode("+", "+", "+", "-")].
admits_step(To, [_, _, _, Type], _, 0) :- Type != "Varies", !delicate(To).
admits_step(To, Fact, From, fn:if(fn:unsure_step(To, Fact, From), fn:price(/conditional), Floor)) :-
  delicate(To), Fact = [_, _, _, Type], Type != "Varies", admits(To, Fact, Floor).

Decl unsure_step(To, Fact, From) descr [deferred(), mode("+", "+", "+")].
unsure_step(To, Fact, From) :- From != To, fleeting(To, Fact), !drop(From, _, To, _, _, _).

# The outcome.
Decl known(Region, Fact, Grade) descr [deferred()].
known(Region, Fact, fn:grade_at(Cost)) :- settled(Region, Fact, Cost).
