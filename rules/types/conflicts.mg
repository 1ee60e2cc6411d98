# Where two types claim the same bytes, which of them stays, and where each came from.

Package types!

Decl claims(Region, Block, Offset, Size, Form, Type, Cost)
  descr [private()] bound [/any, /number, /number, /number, /any, /any, /number].
claims(Region, Block, Offset, Size, [/scalar], Type, Cost) :-
  mixed(Region), reach(Region, Offset, Size, [/scalar], Type, Cost), First = fn:shift:right(Offset, 3),
  below(fn:minus(fn:shift:right(fn:plus(Offset, Size, 7), 3), First), Index), Block = fn:plus(First, Index).

Decl has(Region, Type) descr [private(), demand([])] bound [/any, /any].
has(Region, Type) :- reach(Region, _, _, [/scalar], Type, _).

Decl mixed(Region) descr [private()] bound [/any].
mixed(Region) :- has(Region, Type), has(Region, Other), Type != Other.

Decl rival(Region, Offset, Size, Form, Type, Cost, Start, Length, Other, OtherCost)
  descr [private()] bound [/any, /number, /number, /any, /any, /number, /number, /number, /any, /number].
rival(Region, Offset, Size, [/scalar], Type, Cost, Start, Length, Other, OtherCost) :-
  claims(Region, Block, Offset, Size, [/scalar], Type, Cost), claims(Region, Block, Start, Length, [/scalar], Other, OtherCost),
  Type != Other, Type != "Varies", Start < fn:plus(Offset, Size), Offset < fn:plus(Start, Length).
rival(Region, Offset, Size, Form, Type, Cost, Offset, Size, Other, OtherCost) :-
  composite(Region, Offset, Size, Form, Type, Cost), composite(Region, Offset, Size, Form, Other, OtherCost), Type != Other,
  Type != "Varies".

# An array of scalars, or a scalar behind pointers.
Decl composite(Region, Offset, Size, Form, Type, Cost) descr [private()] bound [/any, /number, /number, /any, /any, /number].
composite(Region, Offset, Size, Form, Type, Cost) :-
  reach(Region, Offset, Size, Form, Type, Cost), Form != [/scalar], !shape_size(Type, _).

Decl outbid(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
outbid(Region, Offset, Size, Form, Type) :-
  rival(Region, Offset, Size, Form, Type, Cost, _, _, Other, OtherCost), OtherCost <= Cost, Other != "Varies".

# An echo is a fact that has come through a conflict: it has no origin, or one that is in conflict
# within another function. It makes no new conflict, and beats nothing.
Decl echo(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
echo(Region, Offset, Size, Form, Type) :-
  in_dispute(Region, Offset, Size, Form, Type), !origin(Region, Offset, Size, Form, Type, _).
echo(Region, Offset, Size, Form, Type) :-
  in_dispute(Region, Offset, Size, Form, Type), origin(Region, Offset, Size, Form, Type, Origin), party(Origin, Type, Home),
  owner(Region, _, _, Unit), Unit != Home.

Decl party(Origin, Type, Unit) descr [private(), demand([])] bound [/entity, /any, /global].
party(Origin, Type, Unit) :-
  rival(Region, Offset, Size, Form, Type, _, Start, Length, Other, _), origin(Region, Offset, Size, Form, Type, Origin),
  origin(Region, Start, Length, Form, Other, OtherOrigin), owner(Region, _, _, Unit), unit(Origin, Unit), unit(OtherOrigin, Unit).

Decl contested(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
contested(Region, Offset, Size, Form, Type) :- overruled(Region, Offset, Size, Form, Type).
contested(Region, Offset, Size, Form, Type) :- doubted(Region, Offset, Size, Form, Type).

# Where a conflict arises between facts of one grade, both are stopped.
Decl overruled(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
overruled(Region, Offset, Size, Form, Type) :- challenge(Region, Offset, Size, Form, Type, Cost, OtherCost), OtherCost <= Cost.
overruled(Region, Offset, Size, Form, Type) :-
  challenge(Region, Offset, Size, Form, Type, Cost, OtherCost), OtherCost < 200000,
  fn:div(OtherCost, 100000) = fn:div(Cost, 100000).
overruled(Region, Offset, Size, Form, Type) :-
  echo(Region, Offset, Size, Form, Type), challenge(Region, Offset, Size, Form, Type, _, OtherCost), OtherCost < 200000.

Decl challenge(Region, Offset, Size, Form, Type, Cost, OtherCost)
  descr [private(), demand([])] bound [/any, /number, /number, /any, /any, /number, /number].
challenge(Region, Offset, Size, Form, Type, Cost, OtherCost) :-
  rival(Region, Offset, Size, Form, Type, Cost, Start, Length, Other, OtherCost), Other != "Varies",
  !echo(Region, Start, Length, Form, Other).

# A winner is no longer proven in the function or global that has the conflict, nor in a union.
Decl doubted(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
doubted(Region, Offset, Size, Form, Type) :- in_union(Region, Offset, Size, Form, Type).
doubted(Region, Offset, Size, Form, Type) :-
  in_dispute(Region, Offset, Size, Form, Type), owner(Region, _, _, Unit), troubled(Unit).

# Nor is an array with such an element, as when a buffer is reused for another type.
doubted(Region, Offset, Size, Form, Type) :-
  troubled_type(Region, Type), reach(Region, Offset, Size, Form, Type, _), array(Form, _, _, [/scalar]).

Decl troubled_type(Region, Type) descr [private(), demand([])] bound [/any, /any].
troubled_type(Region, Type) :- in_dispute(Region, _, _, [/scalar], Type), owner(Region, _, _, Unit), troubled(Unit).

# Nor is what lies behind a pointer whose own bytes are in dispute.
doubted(Region, Offset, Size, Form, Type) :-
  in_dispute(Region, Offset, Size, [/scalar], "Pointer"), reach(Region, Offset, Size, Form, Type, _), deep(Form).

# Nor is anything else in a value whose IR type is a float.
doubted(Value, Offset, Size, [/scalar], Type) :- floating(Value), reach(Value, Offset, Size, [/scalar], Type, _), foreign(Value, Type).

# Nor is a struct that is cast to one whose members disagree with it.
doubted(Region, Offset, Size, [/object], Shape) :- recast(Region, Offset, Size, Shape, Other), disagree(Shape, Other).

Decl recast(Region, Offset, Size, Shape, Other) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
recast(Region, Offset, Size, Shape, Other) :-
  object(Region, Offset, Size, Shape, 0), object(Region, Offset, _, Other, _), Shape != Other.

Decl object(Region, Offset, Size, Shape, Grade) descr [private(), demand([])] bound [/any, /number, /number, /any, /number].
object(Region, Offset, Size, Shape, fn:div(Cost, 100000)) :- reach(Region, Offset, Size, [/object], Shape, Cost), Cost < 200000.

Decl cast_to(Shape, Other) descr [private(), demand([])] bound [/any, /any].
cast_to(Shape, Other) :- recast(_, _, _, Shape, Other).

Decl disagree(Shape, Other) descr [private(), demand([])] bound [/any, /any].
disagree(Shape, Other) :-
  cast_to(Shape, Other), scalar_leaf(Shape, _, Offset, _, Type, 0), scalar_leaf(Other, _, Offset, _, OtherType, 0),
  Type != OtherType.

Decl in_union(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
in_union(Region, Offset, Size, Form, Type) :- rival(Region, Offset, Size, Form, Type, _, _, _, "Varies", _).

Decl spared(Region, Offset, Size, Form, Type) descr [private()] bound [/any, /number, /number, /any, /any].
spared(Region, Offset, Size, Form, Type) :-
  doubted(Region, Offset, Size, Form, Type), !overruled(Region, Offset, Size, Form, Type).

Decl troubled(Unit) descr [private()] bound [/global].
troubled(Unit) :- clash(Region, _, _, _, _, _, _, _), owner(Region, _, _, Unit).

# The value that a region is the bytes or the target of, and the first steps of its paths.
Decl owner(Region, Value, Steps, Unit) descr [private()] bound [/any, /any, /list, /global].
owner(Value, Value, [], Unit) :- disputed(Value), unit(Value, Unit).
owner(Region, Value, [ -1], Unit) :- disputed(Region), place(Value, Region, 0, Value), unit(Value, Unit).

Decl disputed(Region) descr [private()] bound [/any].
disputed(Region) :- in_dispute(Region, _, _, _, _).

# Neither side is a guess.
Decl in_dispute(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
in_dispute(Region, Offset, Size, Form, Type) :-
  rival(Region, Offset, Size, Form, Type, Cost, _, _, Other, OtherCost), fn:greatest(Cost, OtherCost) < 200000, Other != "Varies".

Decl unit(Value, Unit) descr [private(), deferred(), mode("+", "-")] bound [/any, /global].
unit(Value, Function) :- home(Value, Block), code(Block, Function).
unit(Record, Function) :- dbg_record(Record, Block, _), code(Block, Function).
unit(Global, Global) :- global(Global, _, _).

Decl clash(Region, Offset, Form, Type, Origin, Other, OtherOrigin, Doubt)
  descr [private(), demand([])] bound [/any, /number, /any, /any, /entity, /any, /entity, /number].
clash(Region, fn:greatest(Offset, Start), Form, Type, Origin, Other, OtherOrigin, Doubt) :-
  rival(Region, Offset, Size, Form, Type, Cost, Start, Length, Other, OtherCost), :precedes(Type, Other), Other != "Varies",
  doubt(Region, Offset, Size, Form, Type, fn:greatest(Cost, OtherCost), Doubt), !echo(Region, Offset, Size, Form, Type),
  !echo(Region, Start, Length, Form, Other), origin(Region, Offset, Size, Form, Type, Origin),
  origin(Region, Start, Length, Form, Other, OtherOrigin).

# The lower, the surer it is that a conflict is a fault; but a union explains it wherever it is seen.
Decl doubt(Region, Offset, Size, Form, Type, Cost, Doubt)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-")]
  bound [/any, /number, /number, /any, /any, /number, /number].
doubt(Region, Offset, Size, Form, Type, _, -1) :- in_union(Region, Offset, Size, Form, Type).
doubt(Region, Offset, Size, Form, Type, Cost, fn:div(Cost, 100000)) :- !in_union(Region, Offset, Size, Form, Type), Cost < 200000.
