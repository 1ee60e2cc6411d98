# Where two types claim the same bytes, and which of them stays.
#
# Two such claims of the first pass are RIVALS. One that is not ahead is OVERRULED, and the second pass
# stops it. The other may be DOUBTED: it passes, but is no longer proven. Rivals that are both better
# than a guess are IN DISPUTE, and make a CLASH that the user hears of.
#
# So the stronger type stays, as assumed, and of two equally strong ones neither. Each branch keeps its own
# types, and callers keep theirs.

Package types!

has_type(Region, Type) :- claim(_, Region, [_, _, _, Type]), !shape_size(Type, _).
mixed(Region) :- has_type(Region, Type), has_type(Region, Other), Type != Other, !meet(_, _, Region).

# A scalar is filed under each eight bytes that it touches. An array, or what lies behind a pointer, meets only its like.
filed(Region, Word, Claim) :-
  mixed(Region), claim(Claim, Region, [Offset, Size, /scalar, _]), Size <= 32,
  :range(fn:shift:right(Offset, 3), fn:shift:right(fn:plus(Offset, Size, 7), 3), Word).
filed(Region, [Offset, Size, Form], Claim) :- mixed(Region), claim(Claim, Region, [Offset, Size, Form, Type]), Form != /scalar, !shape_size(Type, _).

rival(Claim, Other) :-
  filed(Region, Place, Claim), filed(Region, Place, Other), Claim != Other, Claim = [_, Fact], Other = [_, OtherFact],
  Fact = [_, _, _, Type], OtherFact = [_, _, _, OtherType], Type != OtherType, Type != "Varies", overlap(Fact, OtherFact).

# "Varies" marks the bytes of a union. It beats nothing, and no tree shows it.
varies(Claim) :- claim(Claim, _, [_, _, _, "Varies"]).
in_union(Claim) :- rival(Claim, Other), varies(Other).

opposed(Claim, Standing, Other, OtherStanding) :- rival(Claim, Other), !varies(Other), reach(Claim, Standing), reach(Other, OtherStanding).
outbid(Claim) :- opposed(Claim, Standing, _, OtherStanding), !ahead(Standing, OtherStanding).

dispute(Claim, Other, Worse) :- opposed(Claim, [Grade, _], Other, [OtherGrade, _]), Worse = fn:greatest(Grade, OtherGrade), Worse < /guess .
in_dispute(Claim) :- dispute(Claim, _, _).

# A claim's origin is the seed that it goes back to by its best way, if that does not lead through a loser.

Decl origin(Claim, Origin) descr [fundep([Claim], [Origin]), merge([Origin], "min")].
origin(Claim, Origin) :- traced(Claim), seed(Claim, Grade, Origin), reach(Claim, [Grade, 0]).
origin(Next, Origin) :- origin(Claim, Origin), leads_to(Claim, Next).

traced(Claim) :- in_dispute(Claim).
traced(Claim) :- leads_to(Claim, _).

leads_to(Claim, Next) :-
  traced(Next), link(Claim, Next, Grade, Load), !outbid(Claim), reach(Claim, Standing), reach(Next, fn:across(Standing, Grade, Load)).
leads_to(Left, Next) :-
  traced(Next), joint_link(Left, Right, Next, Grade), !outbid(Left), !outbid(Right),
  reach(Left, One), reach(Right, Other), reach(Next, fn:across_joint(One, Other, Grade)).

# An echo is a claim that has come through a conflict: it has no origin, or one that is in conflict
# within another function. It makes no new conflict, and beats nothing.
echo(Claim) :- in_dispute(Claim), !origin(Claim, _).
echo(Claim) :- owner(Claim, _, _, Unit), origin(Claim, Origin), party(Origin, fn:claimed_type(Claim), Home), Unit != Home.

party(Origin, fn:claimed_type(Claim), Unit) :-
  owner(Claim, _, _, Unit), opposed(Claim, _, Other, _), origin(Claim, Origin), origin(Other, OtherOrigin),
  unit(Origin, Unit), unit(OtherOrigin, Unit).

Decl claimed_type(Claim, Type) descr [deferred(), mode("+", "-")].
claimed_type([_, [_, _, _, Type]], Type).

# The value whose bytes or target a claim in dispute is about, the first steps of its paths, and its function or global.
owner(Claim, Value, [], Unit) :- in_dispute(Claim), Claim = [Value, _], unit(Value, Unit).
owner(Claim, Value, [ -1], Unit) :- in_dispute(Claim), Claim = [[Value], _], place(Value, _, 0, Value), unit(Value, Unit).

# A union explains a clash wherever that is seen. Otherwise it is certain if both sides are proven.
Decl severity(Severity) descr [enum(/overlaid, /certain, /possible)].

Decl clash(Claim, Origin, Other, OtherOrigin, Severity) bound [/any, /entity, /any, /entity, /severity].
clash(Claim, Origin, Other, OtherOrigin, fn:if(fn:in_union(Claim), /overlaid, fn:eq(Grade, /proven), /certain, /possible)) :-
  dispute(Claim, Other, Grade), :precedes(fn:claimed_type(Claim), fn:claimed_type(Other)),
  !echo(Claim), !echo(Other), origin(Claim, Origin), origin(Other, OtherOrigin).

# The verdicts. Where a conflict arises between claims of one grade, both are stopped.

challenge(Claim, Standing, OtherStanding) :- opposed(Claim, Standing, Other, OtherStanding), !echo(Other).

overruled(Claim) :- varies(Claim).
overruled(Claim) :- challenge(Claim, Standing, OtherStanding), !ahead(Standing, OtherStanding).
overruled(Claim) :- challenge(Claim, [Grade, _], [OtherGrade, _]), OtherGrade < /guess, rounded(Grade, Same), rounded(OtherGrade, Same).
overruled(Claim) :- echo(Claim), challenge(Claim, _, [OtherGrade, _]), OtherGrade < /guess .

# A winner is no longer proven in a union, nor in the function or global that has the clash.
doubted(Claim) :- overruled(Claim).
doubted(Claim) :- in_union(Claim).
doubted(Claim) :- troubled(Claim).

clashes_in(Unit) :- clash(Claim, _, _, _, _), owner(Claim, _, _, Unit).
troubled(Claim) :- clashes_in(Unit), owner(Claim, _, _, Unit).

# Nor is an array with such an element, as when a buffer is reused for another type.
doubted([Region, Array]) :- troubled([Region, [_, _, /scalar, Type]]), proof(Region, Array), Array = [_, _, [/array, _, _, /scalar, _], Type].

# Nor is what lies behind a pointer whose own bytes are in dispute.
doubted([Region, Fact]) :- in_dispute([Region, [Offset, Size, /scalar, "Pointer"]]), proof(Region, Fact), Fact = [Offset, Size, _, _], deep(Fact).

# Nor is anything else in a value whose IR type is a float.
doubted([Value, Fact]) :- floating(Value), proof(Value, Fact), Fact = [_, _, /scalar, Type], foreign(Value, Type).

# Nor is a struct that is cast to one whose members disagree with it.
doubted([Region, Fact]) :- recast(Region, Fact, Other), Fact = [_, _, _, Shape], disagree(Shape, Other).

object(Region, Offset, Shape) :- reach([Region, [Offset, _, /object, Shape]], [Grade, _]), Grade < /guess .
recast(Region, Fact, Other) :- proof(Region, Fact), Fact = [Offset, _, /object, Shape], object(Region, Offset, Other), Other != Shape.
cast_to(Shape, Other) :- recast(_, [_, _, _, Shape], Other).

disagree(Shape, Other) :-
  cast_to(Shape, Other), leaf(Shape, [Offset, _, /scalar, Type], /proven), leaf(Other, [Offset, _, /scalar, OtherType], /proven),
  Type != OtherType, Type != "Varies", OtherType != "Varies".
