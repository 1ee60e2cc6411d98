# Conflicts and malformed metadata as users see them: once for each pair of origins, with a path.

Package types!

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
  conflict(Value, Path, Type, Origin, Other, OtherOrigin, Mark),
  :match_entry(["proven": "", "assumed": ", on different paths", "union": ", in a union"], Mark, Paths),
  Message = fn:string:concat("conflict at [", fn:string:join(Path, ","), "] of ", Value, ": ", Type, " from ", Origin, " and ", Other, " from ", OtherOrigin, Paths).
