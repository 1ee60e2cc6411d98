# Where two types claim the same bytes, which of them stays, and where each came from.

Package types!

Decl claims(Region, Block, Offset, Size, Form, Type, Cost) descr [private()] bound [/any, /number, /number, /number, /any, /any, /number].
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
  claims(Region, Block, Offset, Size, [/scalar], Type, Cost), claims(Region, Block, Start, Length, [/scalar], Other, OtherCost), Type != Other, Type != "Varies",
  Start < fn:plus(Offset, Size), Offset < fn:plus(Start, Length).
rival(Region, Offset, Size, Form, Type, Cost, Offset, Size, Other, OtherCost) :-
  composite(Region, Offset, Size, Form, Type, Cost), composite(Region, Offset, Size, Form, Other, OtherCost), Type != Other, Type != "Varies".

# An array of scalars, or a scalar behind pointers.
Decl composite(Region, Offset, Size, Form, Type, Cost) descr [private()] bound [/any, /number, /number, /any, /any, /number].
composite(Region, Offset, Size, Form, Type, Cost) :- reach(Region, Offset, Size, Form, Type, Cost), Form != [/scalar], !shape_size(Type, _).

Decl contested(Region, Offset, Size, Form, Type) descr [private()] bound [/any, /number, /number, /any, /any].
contested(Region, Offset, Size, Form, Type) :- overruled(Region, Offset, Size, Form, Type).
contested(Region, Offset, Size, Form, Type) :- doubted(Region, Offset, Size, Form, Type).

Decl overruled(Region, Offset, Size, Form, Type) descr [private()] bound [/any, /number, /number, /any, /any].
overruled(Region, Offset, Size, Form, Type) :- rival(Region, Offset, Size, Form, Type, Cost, _, _, Other, OtherCost), OtherCost <= Cost, Other != "Varies".

# A winner is no longer proven in the function or global that has the conflict, nor in a union.
Decl doubted(Region, Offset, Size, Form, Type) descr [private()] bound [/any, /number, /number, /any, /any].
doubted(Region, Offset, Size, Form, Type) :- in_union(Region, Offset, Size, Form, Type).
doubted(Region, Offset, Size, Form, Type) :- rival(Region, Offset, Size, Form, Type, _, _, _, _, Cost), Cost < 200000, owner(Region, _, _, Unit), troubled(Unit).

Decl in_union(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
in_union(Region, Offset, Size, Form, Type) :- rival(Region, Offset, Size, Form, Type, _, _, _, "Varies", _).

Decl spared(Region, Offset, Size, Form, Type) descr [private()] bound [/any, /number, /number, /any, /any].
spared(Region, Offset, Size, Form, Type) :- doubted(Region, Offset, Size, Form, Type), !overruled(Region, Offset, Size, Form, Type).

Decl troubled(Unit) descr [private()] bound [/global].
troubled(Unit) :- clash(Region, _, _, _, _, _, _, _), owner(Region, _, _, Unit).

# The value that a region is the bytes or the target of, and the first steps of its paths.
Decl owner(Region, Value, Steps, Unit) descr [private()] bound [/any, /any, /list, /global].
owner(Value, Value, [], Unit) :- disputed(Value), unit(Value, Unit).
owner(Region, Value, [ -1], Unit) :- disputed(Region), place(Value, Region, 0, Value), unit(Value, Unit).

Decl disputed(Region) descr [private()] bound [/any].
disputed(Region) :- rival(Region, _, _, _, _, Cost, _, _, Other, OtherCost), fn:greatest(Cost, OtherCost) < 200000, Other != "Varies".

Decl unit(Value, Unit) descr [private(), deferred(), mode("+", "-")] bound [/any, /global].
unit(Value, Function) :- home(Value, Block), code(Block, Function).
unit(Global, Global) :- global(Global, _, _).

# A fact's origin is the seed that it goes back to by its cheapest way, if that does not lead through
# a loser. Steps run only forwards, so they are tried from every region that feeds one in question.

Decl traced(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /any, /any].
traced(Region, Offset, Size, Form, Type) :- rival(Region, Offset, Size, Form, Type, Cost, _, _, Other, OtherCost), fn:greatest(Cost, OtherCost) < 200000, Other != "Varies".
traced(From, Offset, Size, Form, Type) :- traced(To, NewOffset, NewSize, NewForm, NewType), leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType).

Decl sought(Region) descr [private()] bound [/any].
sought(Region) :- traced(Region, _, _, _, _).

Decl suspect(Region) descr [private()] bound [/any].
suspect(Region) :- sought(Region).
suspect(From) :- sought(To), window(From, _, _, To, _, _, _).
suspect(From) :- sought(To), lift(From, _, To, _, _, _).
suspect(From) :- sought(To), drop(From, _, To, _, _, _).
suspect(From) :- sought(To), strides(To, From, _, _).
suspect(From) :- sought(To), implication(From, _, _, To, _, _, _).
suspect(From) :- sought(To), meet(From, _, To).
suspect(From) :- sought(To), joint(From, _, _, _, _, _, To, _, _, _).

Decl standing(Region, Offset, Size, Form, Type, Cost) descr [private()] bound [/any, /number, /number, /any, /any, /number].
standing(Region, Offset, Size, Form, Type, Cost) :-
  suspect(Region), reach(Region, Offset, Size, Form, Type, Cost), Cost < 200000, Type != "Varies", !overruled(Region, Offset, Size, Form, Type).

Decl leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType)
  descr [private(), demand([])] bound [/any, /number, /number, /any, /any, /any, /number, /number, /any, /any].
leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType) :-
  standing(From, Offset, Size, Form, Type, Cost), advance(From, Offset, Size, Form, Type, Cost, To, NewOffset, NewSize, NewForm, NewType, NewCost), NewCost < 200000,
  reach(To, NewOffset, NewSize, NewForm, NewType, fn:plus(NewCost, 1)).
leads_to(From, Offset, Size, Form, Type, To, Offset, Size, Form, Type) :-
  standing(From, Offset, Size, Form, Type, Cost), meet(From, _, To), reach(To, Offset, Size, Form, Type, NewCost), NewCost < 200000, Cost < NewCost.
leads_to(From, 0, Size, [/scalar], Type, To, 0, NewSize, [/scalar], NewType) :-
  standing(From, 0, Size, [/scalar], Type, Cost), joint(From, Size, Type, Right, RightSize, RightType, To, NewSize, NewType, 0),
  reach(Right, 0, RightSize, [/scalar], RightType, Other), !overruled(Right, 0, RightSize, [/scalar], RightType), reach(To, 0, NewSize, [/scalar], NewType, fn:plus(fn:greatest(Cost, Other), 1)).

Decl origin(Region, Offset, Size, Form, Type, Origin)
  descr [private(), demand([]), fundep([Region, Offset, Size, Form, Type], [Origin]), merge([Origin], "min")]
  bound [/any, /number, /number, /any, /any, /entity].
origin(Region, Offset, Size, Form, Type, Origin) :-
  traced(Region, Offset, Size, Form, Type), seed(Region, Offset, Size, Form, Type, Grade, Origin), reach(Region, Offset, Size, Form, Type, fn:mult(Grade, 100000)).
origin(To, NewOffset, NewSize, NewForm, NewType, Origin) :-
  origin(From, Offset, Size, Form, Type, Origin), leads_to(From, Offset, Size, Form, Type, To, NewOffset, NewSize, NewForm, NewType), traced(To, NewOffset, NewSize, NewForm, NewType).

Decl clash(Region, Offset, Form, Type, Origin, Other, OtherOrigin, Doubt) descr [private(), demand([])] bound [/any, /number, /any, /any, /entity, /any, /entity, /number].
clash(Region, fn:greatest(Offset, Start), Form, Type, Origin, Other, OtherOrigin, Doubt) :-
  rival(Region, Offset, Size, Form, Type, Cost, Start, Length, Other, OtherCost), :precedes(Type, Other), Other != "Varies",
  doubt(Region, Offset, Size, Form, Type, fn:greatest(Cost, OtherCost), Doubt),
  origin(Region, Offset, Size, Form, Type, Origin), origin(Region, Start, Length, Form, Other, OtherOrigin).

# The lower, the surer it is that a conflict is a fault; but a union explains it wherever it is seen.
Decl doubt(Region, Offset, Size, Form, Type, Cost, Doubt)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "-")] bound [/any, /number, /number, /any, /any, /number, /number].
doubt(Region, Offset, Size, Form, Type, _, -1) :- in_union(Region, Offset, Size, Form, Type).
doubt(Region, Offset, Size, Form, Type, Cost, fn:div(Cost, 100000)) :- !in_union(Region, Offset, Size, Form, Type), Cost < 200000.

# The offsets that lead from a form's own to its scalar.
Decl inward(Form, Steps) descr [private()] bound [/any, /list].
inward([/scalar], []).
inward(Form, fn:list:cons(Offset, Steps)) :- nested(Form), target_of(Form, Offset, _, Inner), inward(Inner, Steps).
inward(Form, Steps) :- nested(Form), array(Form, _, _, Inner), inward(Inner, Steps).

Decl nested(Form) descr [private()] bound [/any].
nested(Form) :- clash(_, _, Form, _, _, _, _, _).
nested(Inner) :- nested(Form), :list:at(Form, 3, Inner).

# Two origins meet on many values, of which the first stands for all.
Decl first_clash(Type, Origin, Other, OtherOrigin, Where) descr [private()] bound [/string, /entity, /string, /entity, /list].
first_clash(Type, Origin, Other, OtherOrigin, First) :-
  clash(Region, Offset, Form, Type, Origin, Other, OtherOrigin, Doubt), owner(Region, Value, Steps, _), inward(Form, Rest),
  Where = [Doubt, fn:list:len(Rest), fn:minus(0, fn:list:len(Steps)), Value, fn:list:concat(Steps, [Offset], Rest)]
  |> do fn:group_by(Type, Origin, Other, OtherOrigin), let First = fn:min(Where).

Decl conflict(Value, Path, Type, Origin, OtherType, OtherOrigin, Mark)
  descr [doc(`Two types claim the bytes at a path of a value. An origin is the instruction, parameter, global or debug record that shows its type. Mark is "union" if debug info has a union or an enum with data there, else "proven" if both types hold whenever the value is computed, and "assumed" if one is shown only on some paths. Guesses make no conflicts.`),
         example("types.conflict(Value, Path, Type, Origin, OtherType, OtherOrigin, Mark)")]
  bound [/value, /list, /string, /entity, /string, /entity, /string].
conflict(fn:list:get(Where, 3), fn:list:get(Where, 4), Type, Origin, Other, OtherOrigin, Mark) :-
  first_clash(Type, Origin, Other, OtherOrigin, Where), mark(fn:list:get(Where, 0), Mark).

Decl mark(Doubt, Mark) descr [private()] bound [/number, /string].
mark(-1, "union").
mark(0, "proven").
mark(1, "assumed").

Decl warning(Entity, Message)
  descr [doc("A conflict or a malformed node, in words."),
         example("types.warning(Entity, Message)")]
  bound [/entity, /string].
warning(Node, fn:string:concat(Node, ": ", Message)) :- malformed(Node, Message).
warning(Value, Message) :-
  conflict(Value, Path, Type, Origin, Other, OtherOrigin, Mark), :match_entry(["proven": "", "assumed": ", on different paths", "union": ", in a union"], Mark, Paths),
  Message = fn:string:concat("conflict at [", fn:string:join(Path, ","), "] of ", Value, ": ", Type, " from ", Origin, " and ", Other, " from ", OtherOrigin, Paths).
