# What has changed within a struct, union or enum.

Package abi!

Decl weighed(Old, New) descr [private()] bound [/entity, /entity].
weighed(Old, New) :- compared(Old, New).
weighed(Old, New) :- reshaped(Old, New).

Decl difference(New, Subject, Text) descr [private()] bound [/entity, /string, /string].
difference(New, Subject, fn:string:concat(" was ", Before, ", and is ", After)) :-
  altered(Old, New, Subject), state(Old, Subject, Before), state(New, Subject, After), Before != After.
difference(New, Subject, fn:string:concat(" has another type: ", Text)) :-
  retyped_part(Old, New, Subject, Text), state(Old, Subject, Same), state(New, Subject, Same).
difference(New, Subject, fn:string:concat(" is new: ", After)) :-
  weighed(Old, New), trait(New, Subject, _), !trait(Old, Subject, _), !renamed(Old, New, _, Subject), !alternative(New, Old, Subject),
  state(New, Subject, After).
difference(New, Subject, " is gone") :-
  weighed(Old, New), trait(Old, Subject, _), !trait(New, Subject, _), !renamed(Old, New, Subject, _), !alternative(Old, New, Subject).

Decl altered(Old, New, Subject) descr [private()] bound [/entity, /entity, /string].
altered(Old, New, Subject) :- weighed(Old, New), trait(Old, Subject, Place), trait(New, Subject, _), !trait(New, Subject, Place).
altered(Old, New, Subject) :- retyped_part(Old, New, Subject, _).
altered(Old, New, "the size") :- versions(Old, New), source.size(Old, Before), source.size(New, After), Before != After.

Decl retyped_part(Old, New, Subject, Text) descr [private()] bound [/metadata, /metadata, /string, /string].
retyped_part(Old, New, Subject, Text) :-
  compared(Old, New), trait_type(Old, Subject, Before), trait_type(New, Subject, After), change(Before, After, Text).

# Compiled code does not know the names of members.
Decl renamed(Old, New, Before, After) descr [private()] bound [/metadata, /metadata, /string, /string].
renamed(Old, New, Before, After) :-
  in_place_of(Old, New, Before, After), trait_type(Old, Before, OldType), trait_type(New, After, NewType), !change(OldType, NewType, _).

Decl in_place_of(Old, New, Before, After) descr [private()] bound [/metadata, /metadata, /string, /string].
in_place_of(Old, New, Before, After) :-
  compared(Old, New), trait(Old, Before, Place), data_member(Before), !trait(New, Before, _),
  trait(New, After, Place), data_member(After), !trait(Old, After, _).

# Nor does it mind that a union gains or loses a member, if it keeps another and its size.
Decl alternative(Type, Other, Subject) descr [private(), deferred(), mode("+", "+", "+")] bound [/entity, /entity, /string].
alternative(Type, Other, Subject) :- in_union(Type, Union, Subject), in_union(Type, Union, Sibling), trait(Other, Sibling, _).

Decl in_union(Type, Union, Subject) descr [private()] bound [/metadata, /metadata, /string].
in_union(Type, Union, Subject) :- field(Type, Union, Member, _, _), source.kind(Union, "union"), part(Type, Subject, Member, _, _).

# Debug info only bounds an alignment. It is told where nothing else explains it.
Decl told_difference(New, Subject, Text) descr [private()] bound [/entity, /string, /string].
told_difference(New, Subject, Text) :- difference(New, Subject, Text).
told_difference(New, "the alignment", fn:string:concat(" was ", Before, ", and is ", After)) :-
  compared(Old, New), !difference(New, _, _), source.align_bounds(Old, OldLeast, OldMost), source.align_bounds(New, NewLeast, NewMost),
  fn:greatest(OldLeast, NewLeast) > fn:least(OldMost, NewMost), source.align(Old, Before), source.align(New, After).

Decl title(Type, Name) descr [private(), deferred(), mode("+", "-")] bound [/entity, /string].
title(Type, Name) :- source.title(Type, Name).
title(Struct, Name) :- bare_struct(_, Name, Struct).

finding("abi-layout", Type, fn:string:concat("the layout of '", Name, "' has changed")) :- told_difference(Type, _, _), title(Type, Name).

# A baseline that accepts one change of a type must not accept the next.
finding.excess("abi-layout", Type, Count) :- told_difference(Type, _, _) |> do fn:group_by(Type), let Count = fn:count().

finding.related("abi-layout", Type, Node, Node, fn:string:concat(Subject, Text)) :- told_difference(Type, Subject, Text), part(Type, Subject, Node, _, _).
finding.related("abi-layout", Type, 0, Type, fn:string:concat(Subject, Text)) :- told_difference(Type, Subject, Text), !part(Type, Subject, _, _, _).

# A new constant breaks nothing.

finding("abi-enum", New, fn:string:concat("'", Constant, "' of '", Name, "' was ", Before, ", and is ", After)) :-
  compared(Old, New), source.enumerator(Old, Constant, Before), source.enumerator(New, Constant, After), Before != After, source.title(New, Name).
finding("abi-enum", New, fn:string:concat("'", Constant, "' of '", Name, "' is gone")) :-
  compared(Old, New), source.enumerator(Old, Constant, _), !source.enumerator(New, Constant, _), source.title(New, Name).
