# Conflicts and malformed metadata as users see them: once for each pair of origins, with a path.

Package types!

Decl conflict(Value, Path, Type, Origin, OtherType, OtherOrigin, Mark)
  descr [doc(`Two types claim the bytes at a path of a value. An origin is the instruction, parameter, global or debug record that shows its type. Mark is "union" if debug info has a union or an enum with data there, else "proven" if both types hold whenever the value is computed, and "assumed" if one is shown only on some paths. Guesses make no conflicts.`),
         example("types.conflict(Value, Path, Type, Origin, OtherType, OtherOrigin, Mark)")]
  bound [/value, /list, /string, /entity, /string, /entity, /string].
conflict(Value, Path, Type, Origin, Other, OtherOrigin, Mark) :-
  first_sighting([Type, Origin, Other, OtherOrigin], Severity, [_, _, Value, Path]), wording(Severity, Mark, _).

wording(/overlaid, "union", ", in a union").
wording(/certain, "proven", "").
wording(/possible, "assumed", ", on different paths").

# Two origins meet on many values. The place that stands for all has the fewest pointers on its
# path, is in memory if any is, and comes first in the module.
sighting([Type, Origin, Other, OtherOrigin], Severity, [fn:list:len(Rest), fn:minus(fn:list:len(Steps)), Value, Path]) :-
  clash(Claim, Origin, [_, [Start, _, _, Other]], OtherOrigin, Severity), Claim = [_, [Offset, _, Form, Type]], owner(Claim, Value, Steps, _),
  inward(Form, Rest), Path = fn:list:concat(Steps, [fn:greatest(Offset, Start)], Rest).

verdict(Sides, First) :- sighting(Sides, Severity, _) |> do fn:group_by(Sides), let First = fn:min(Severity).

first_sighting(Sides, Severity, First) :-
  verdict(Sides, Severity), sighting(Sides, Severity, Where) |> do fn:group_by(Sides, Severity), let First = fn:min(Where).

# The offsets that lead from a form's own to its scalar.
inward(/scalar, []).
inward(Form, fn:list:cons(Offset, Steps)) :- nested(Form), Form = [/pointee, Offset, _, Inner, _], inward(Inner, Steps).
inward(Form, Steps) :- nested(Form), Form = [/array, _, _, Inner, _], inward(Inner, Steps).

nested(Form) :- clash([_, [_, _, Form, _]], _, _, _, _).
nested(Inner) :- nested(Form), Form != /scalar, Form != /object, :list:at(Form, 3, Inner).

Decl warning(Entity, Message)
  descr [doc("A conflict or a malformed node, in words."),
         example("types.warning(Entity, Message)")]
  bound [/entity, /string].
warning(Node, fn:string:concat(Node, ": ", Message)) :- malformed(Node, Message).
warning(Value, Message) :-
  conflict(Value, Path, Type, Origin, Other, OtherOrigin, Mark), wording(_, Mark, Remark),
  Message = fn:string:concat("conflict at [", fn:string:join(Path, ","), "] of ", Value, ": ", Type, " from ", Origin, " and ", Other, " from ", OtherOrigin, Remark).
