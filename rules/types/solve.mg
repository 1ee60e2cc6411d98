# The propagation. It first lets every claim go wherever it can, and notes each link on the way.
# conflicts.mg then decides between claims on the same bytes. At last the links are walked again
# without the losers, so a conflict stays where it arose.
#
# A fact about a pointer's target ends after at most five assumed steps, and a weak one sooner.

Package types!

# Next follows from Claim. A link is /bulk if it is one of many that run side by side, as when all
# that lies behind a pointer moves with it, and otherwise /single. Most rules are in steps.mg.
Decl link(Claim, Next, Grade, Load) bound [/list, /list, /grade, /name].

# Next follows from Claim and Other together.
Decl joint_link(Claim, Other, Next, Grade) bound [/list, /list, /list, /grade].

# What a link makes of a grade. An assumed bulk link costs one more, or a few unions would be
# enough to give every pointer of a large function the facts of all the others.
Decl worn(Before, Grade, Load, After) bound [/grade, /grade, /name, /grade].
worn(Before, Grade, /single, fn:greatest(Before, Grade)) :- grade(Before), grade(Grade).
worn(Before, /proven, /bulk, Before) :- grade(Before).
worn(Before, Grade, /bulk, After) :- worn(Before, Grade, /single, Worse), Grade != /proven, next_grade(Worse, After).

# A standing is a grade, and the number of links since the claim got it. Of two claims of one grade, the nearer is ahead.
Decl standing(Standing) descr [record([/grade, /number])].

Decl ahead(Standing, Other) descr [deferred(), mode("+", "+")] bound [/standing, /standing].
ahead([Grade, _], [Worse, _]) :- Grade < Worse.
ahead([Grade, Near], [Grade, Far]) :- Near < Far.

Decl across(Standing, Grade, Load, After) descr [deferred(), mode("+", "+", "+", "-")] bound [/standing, /grade, /name, /standing].
across([Before, Links], Grade, Load, [After, fn:if(fn:lt(Before, Grade), 1, fn:plus(Links, 1))]) :- worn(Before, Grade, Load, After).

Decl across_joint(One, Other, Grade, After) descr [deferred(), mode("+", "+", "+", "-")] bound [/standing, /standing, /grade, /standing].
across_joint(One, Other, Grade, fn:across(fn:if(fn:ahead(One, Other), Other, One), Grade, /single)).

# The first pass.

Decl reach(Claim, Standing) descr [fundep([Claim], [Standing]), merge([Standing], "min")] bound [/list, /standing].
reach(Claim, [Grade, 0]) :- seed(Claim, Grade, _).
reach(Next, fn:across(Standing, Grade, Load)) :- reach(Claim, Standing), link(Claim, Next, Grade, Load).
reach(Next, fn:across_joint(One, Other, Grade)) :- joint_link(Left, Right, Next, Grade), reach(Left, One), reach(Right, Other).

claim(Claim, Region, Fact) :- reach(Claim, _), Claim = [Region, Fact].

# What it would prove. That a certain pointer is one needs no second look.
proof(Region, Fact) :- reach([Region, Fact], [/proven, _]), !certain(Region).

# The second pass. A proof must pass no claim that conflicts.mg, casts.mg or reuse.mg doubts.

proven(Claim) :- seed(Claim, /proven, Origin), !doubted(Claim), !unsure_seed(Claim, Origin).
proven(Next) :- proven(Claim), link(Claim, Next, /proven, _), !doubted(Next), !unsure_link(Claim, Next).
proven(Next) :- proven(Left), proven(Right), joint_link(Left, Right, Next, /proven), !doubted(Next).

# All else that is not overruled stays, as assumed.
Decl settled(Claim, Grade) descr [fundep([Claim], [Grade]), merge([Grade], "min")] bound [/list, /grade].
settled(Claim, /proven) :- proven(Claim).
settled(Claim, fn:greatest(Grade, /conditional)) :- seed(Claim, Grade, _), !proven(Claim), !overruled(Claim).
settled(Next, fn:greatest(After, /conditional)) :-
  settled(Claim, Before), link(Claim, Next, Grade, Load), !proven(Next), !overruled(Next), worn(Before, Grade, Load, After).
settled(Next, fn:greatest(One, Other, Grade, /conditional)) :-
  joint_link(Left, Right, Next, Grade), settled(Left, One), settled(Right, Other), !overruled(Next).
