# What has changed within a struct, union or enum.

Package abi!

weighed(Old, New) :- compared(Old, New).
weighed(Old, New) :- reshaped(Old, New).

difference(New, Subject, fn:string:concat(" was ", Before, ", and is ", After)) :-
  altered(Old, New, Subject), state(Old, Subject, Before), state(New, Subject, After), Before != After.
difference(New, Subject, fn:string:concat(" has another type: ", Text)) :-
  retyped_part(Old, New, Subject, Text), state(Old, Subject, Same), state(New, Subject, Same).
difference(New, Subject, fn:string:concat(" is new: ", After)) :-
  weighed(Old, New), trait(New, Subject, _), !trait(Old, Subject, _), !renamed(Old, New, _, Subject), !spared(New, Old, Subject),
  state(New, Subject, After).
difference(New, Subject, " is gone") :-
  weighed(Old, New), trait(Old, Subject, _), !trait(New, Subject, _), !renamed(Old, New, Subject, _), !spared(Old, New, Subject).

altered(Old, New, Subject) :- weighed(Old, New), trait(Old, Subject, Place), trait(New, Subject, _), !trait(New, Subject, Place).
altered(Old, New, Subject) :- retyped_part(Old, New, Subject, _).
altered(Old, New, "the size") :- versions(Old, New), source.size(Old, Before), source.size(New, After), Before != After.

retyped_part(Old, New, Subject, Text) :-
  compared(Old, New), trait_type(Old, Subject, Before), trait_type(New, Subject, After), change(Before, After, Text).

# Compiled code does not know the names of members.
renamed(Old, New, Before, After) :-
  in_place_of(Old, New, Before, After), trait_type(Old, Before, OldType), trait_type(New, After, NewType), !change(OldType, NewType, _).

in_place_of(Old, New, Before, After) :-
  compared(Old, New), trait(Old, Before, Place), data_member(Before), !trait(New, Before, _),
  trait(New, After, Place), data_member(After), !trait(Old, After, _).

# A member that only one version has, and whose absence from the other does no harm. A union may gain
# or lose one if it keeps another, and a member may move into or out of an anonymous struct or union.
Decl spared(Type, Other, Subject) descr [deferred(), mode("+", "+", "+")] bound [/entity, /entity, /string].
spared(Union, Other, Subject) :- source.kind(Union, "union"), data_member(Subject), shares_member(Union, Other).
spared(Type, Other, Subject) :- still_there(Type, Other, Subject, _, _).
spared(Type, Other, Subject) :-
  still_there(Other, Type, _, Anonymous, _), part(Type, Subject, Anonymous, _, Holder), source.kind(Holder, "union").
spared(Type, Other, Subject) :- still_there(Other, Type, _, Anonymous, _), part(Type, Subject, Anonymous, _, _), !brings_more(Type, Other, Anonymous).

shares_member(Union, Other) :- either_way(Union, Other), source.kind(Union, "union"), trait_type(Union, Subject, _), trait(Other, Subject, _).

Decl brings_more(Type, Other, Anonymous) descr [deferred(), mode("+", "+", "+")] bound [/metadata, /metadata, /metadata].
brings_more(Type, Other, Anonymous) :- within(Type, Anonymous, Member, _, _), source.name(Member, _), !still_there(Other, Type, _, Anonymous, Member).

still_there(Plain, Wrapped, Subject, Anonymous, Member) :-
  wrapped(Plain, Wrapped, Subject, Anonymous, Member, PlainType, WrappedType), !change(PlainType, WrappedType, _), !change(WrappedType, PlainType, _).

# A member of one version that lies at the same place in the other, within an anonymous member.
wrapped(Plain, Wrapped, Subject, Anonymous, Member, PlainType, WrappedType) :-
  either_way(Plain, Wrapped), within(Wrapped, Anonymous, Member, Offset, WrappedType), subject(Member, Subject), place(Member, Offset, Place),
  part(Plain, Subject, _, Place, PlainType).

either_way(Old, New) :- compared(Old, New).
either_way(New, Old) :- compared(Old, New).

# Debug info only bounds an alignment. It is told where nothing else explains it.
told_difference(New, Subject, Text) :- difference(New, Subject, Text).
told_difference(New, "the alignment", fn:string:concat(" was ", Before, ", and is ", After)) :-
  compared(Old, New), !difference(New, _, _), source.align_bounds(Old, OldLeast, OldMost), source.align_bounds(New, NewLeast, NewMost),
  fn:greatest(OldLeast, NewLeast) > fn:least(OldMost, NewMost), source.align(Old, Before), source.align(New, After).

Decl title(Type, Name) descr [deferred(), mode("+", "-")] bound [/entity, /string].
title(Type, Name) :- source.title(Type, Name).
title(Struct, Name) :- bare_struct(_, Name, Struct).

finding("abi-layout", Type, fn:string:concat("the layout of '", Name, "' has changed")) :- told_difference(Type, _, _), title(Type, Name).

# A baseline that accepts one change of a type must not accept the next.
finding.excess("abi-layout", Type, Count) :- told_difference(Type, _, _) |> do fn:group_by(Type), let Count = fn:count().

finding.related("abi-layout", Type, Node, Node, fn:string:concat(Subject, Text)) :- told_difference(Type, Subject, Text), part(Type, Subject, Node, _, _).
finding.related("abi-layout", Type, 0, Type, fn:string:concat(Subject, Text)) :- told_difference(Type, Subject, Text), !part(Type, Subject, _, _, _).

# A new constant breaks nothing.

finding("abi-enum", New, fn:string:concat("'", Constant, "' of '", Name, "' ", Fate)) :-
  compared(Old, New), source.enumerator(Old, Constant, Before), !source.enumerator(New, Constant, Before), source.title(New, Name),
  Fate = fn:if(fn:source.enumerator(New, Constant, After), fn:string:concat("was ", Before, ", and is ", After), "is gone").
