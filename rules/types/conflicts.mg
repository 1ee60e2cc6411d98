# Where two types claim the same bytes, and which of them stays.
#
# Two such facts of the first pass are RIVALS. The dearer is OVERRULED, and the second pass stops it.
# The other may be DOUBTED: it passes, but is no longer proven. Rivals of which neither is a guess are
# IN DISPUTE, and make a CLASH that the user hears of.

Package types!

Decl rival(Region, Fact, Cost, Other, OtherCost) descr [demand([])].
rival(Region, Fact, Cost, Other, OtherCost) :-
  scalar_in(Region, Word, Fact, Cost), scalar_in(Region, Word, Other, OtherCost), Fact = [Offset, Size, _, Type], Other = [Start, Length, _, OtherType],
  Type != OtherType, Type != "Varies", Start < fn:plus(Offset, Size), Offset < fn:plus(Start, Length).
rival(Region, [Offset, Size, Form, Type], Cost, [Offset, Size, Form, OtherType], OtherCost) :-
  composite(Region, Layout, Type, Cost), composite(Region, Layout, OtherType, OtherCost), Type != OtherType, Type != "Varies",
  Layout = [Offset, Size, Form].

# The scalars of a region that has several types, filed under each eight bytes that they touch.
scalar_in(Region, fn:plus(First, Index), Fact, Cost) :-
  mixed(Region), reach(Region, Fact, Cost), Fact = [Offset, Size, /scalar, _], First = fn:shift:right(Offset, 3),
  below(fn:minus(fn:shift:right(fn:plus(Offset, Size, 7), 3), First), Index).

has(Region, Type) :- reach(Region, [_, _, /scalar, Type], _).
mixed(Region) :- has(Region, Type), has(Region, Other), Type != Other.

# An array of scalars, or a scalar behind pointers.
composite(Region, [Offset, Size, Form], Type, Cost) :- reach(Region, [Offset, Size, Form, Type], Cost), Form != /scalar, !shape_size(Type, _).

# "Varies" marks the bytes of a union. It beats nothing.
Decl opposed(Region, Fact, Cost, Other, OtherCost) descr [deferred()].
opposed(Region, Fact, Cost, Other, OtherCost) :- rival(Region, Fact, Cost, Other, OtherCost), Other = [_, _, _, Type], Type != "Varies".

in_union(Region, Fact) :- rival(Region, Fact, _, [_, _, _, "Varies"], _).
outbid(Region, Fact) :- opposed(Region, Fact, Cost, _, OtherCost), OtherCost <= Cost.

dispute(Region, Fact, Other, fn:grade_at(Cost)) :-
  opposed(Region, Fact, Own, Other, OtherCost), Cost = fn:greatest(Own, OtherCost), Cost < fn:price(/guess).
in_dispute(Region, Fact) :- dispute(Region, Fact, _, _).

# An echo is a fact that has come through a conflict: it has no origin, or one that is in conflict
# within another function. It makes no new conflict, and beats nothing.
echo(Region, Fact) :- in_dispute(Region, Fact), !origin(Region, Fact, _).
echo(Region, Fact) :-
  in_dispute(Region, Fact), origin(Region, Fact, Origin), Fact = [_, _, _, Type], party(Origin, Type, Home), owner(Region, _, _, Unit), Unit != Home.

party(Origin, Type, Unit) :-
  rival(Region, Fact, _, Other, _), origin(Region, Fact, Origin), origin(Region, Other, OtherOrigin), Fact = [_, _, _, Type],
  owner(Region, _, _, Unit), unit(Origin, Unit), unit(OtherOrigin, Unit).

# The value that a region is the bytes or the target of, the first steps of its paths, and its function or global.
owner(Value, Value, [], Unit) :- in_dispute(Value, _), unit(Value, Unit).
owner(Region, Value, [ -1], Unit) :- in_dispute(Region, _), Region = [Value], place(Value, Region, 0, Value), unit(Value, Unit).

Decl unit(Value, Unit) descr [deferred(), mode("+", "-")].
unit(Value, Function) :- home(Value, Block), code(Block, Function).
unit(Record, Function) :- dbg_record(Record, Block, _), code(Block, Function).
unit(Global, Global) :- global(Global, _, _).

# A union explains a clash wherever that is seen. Otherwise it is certain if both sides are proven.
Decl severity(Severity) descr [enum(/overlaid, /certain, /possible)].

Decl clash(Region, Fact, Origin, Other, OtherOrigin, Severity) descr [demand([])] bound [/any, /any, /entity, /any, /entity, /severity].
clash(Region, Fact, Origin, Other, OtherOrigin, fn:if(fn:in_union(Region, Fact), /overlaid, fn:eq(Grade, /proven), /certain, /possible)) :-
  dispute(Region, Fact, Other, Grade), Fact = [_, _, _, Type], Other = [_, _, _, OtherType], :precedes(Type, OtherType),
  !echo(Region, Fact), !echo(Region, Other), origin(Region, Fact, Origin), origin(Region, Other, OtherOrigin).

# The verdicts.

contested(Region, Fact) :- overruled(Region, Fact).
contested(Region, Fact) :- doubted(Region, Fact).

spared(Region, Fact) :- doubted(Region, Fact), !overruled(Region, Fact).

# Where a conflict arises between facts of one grade, both are stopped.
overruled(Region, Fact) :- challenge(Region, Fact, Cost, OtherCost), OtherCost <= Cost.
overruled(Region, Fact) :-
  challenge(Region, Fact, Cost, OtherCost), Cost < OtherCost, OtherCost < fn:price(/guess), grade_at(Cost, Grade), grade_at(OtherCost, Grade).
overruled(Region, Fact) :- echo(Region, Fact), challenge(Region, Fact, _, OtherCost), OtherCost < fn:price(/guess).

challenge(Region, Fact, Cost, OtherCost) :- opposed(Region, Fact, Cost, Other, OtherCost), !echo(Region, Other).

# A winner is no longer proven in a union, nor in the function or global that has the clash.
doubted(Region, Fact) :- in_union(Region, Fact).
doubted(Region, Fact) :- troubled_fact(Region, Fact).

troubled(Unit) :- clash(Region, _, _, _, _, _), owner(Region, _, _, Unit).
troubled_fact(Region, Fact) :- in_dispute(Region, Fact), owner(Region, _, _, Unit), troubled(Unit).

# Nor is an array with such an element, as when a buffer is reused for another type.
doubted(Region, Array) :- troubled_type(Region, Type), reach(Region, Array, _), Array = [_, _, [/array, _, _, /scalar, _], Type].

troubled_type(Region, Type) :- troubled_fact(Region, [_, _, /scalar, Type]).

# Nor is what lies behind a pointer whose own bytes are in dispute.
doubted(Region, Fact) :-
  in_dispute(Region, [Offset, Size, /scalar, "Pointer"]), reach(Region, Fact, _), Fact = [Offset, Size, [/pointee, _, _, _, _], _].

# Nor is anything else in a value whose IR type is a float.
doubted(Value, Fact) :- floating(Value), reach(Value, Fact, _), Fact = [_, _, /scalar, Type], foreign(Value, Type).

# Nor is a struct that is cast to one whose members disagree with it.
doubted(Region, Fact) :- recast(Region, Fact, Other), Fact = [_, _, _, Shape], disagree(Shape, Other).

object(Region, Offset, Fact, fn:grade_at(Cost)) :- reach(Region, Fact, Cost), Fact = [Offset, _, /object, _], Cost < fn:price(/guess).

recast(Region, Fact, Shape) :- object(Region, Offset, Fact, /proven), object(Region, Offset, Other, _), Other = [_, _, _, Shape], Fact != Other.

cast_to(Shape, Other) :- recast(_, [_, _, _, Shape], Other).

disagree(Shape, Other) :- cast_to(Shape, Other), proven_scalar(Shape, Offset, Type), proven_scalar(Other, Offset, OtherType), Type != OtherType.

proven_scalar(Shape, Offset, Type) :- leaf(Shape, [Offset, _, /scalar, Type], /proven), Type != "Varies".
