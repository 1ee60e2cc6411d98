# Lists, trees and other structures that have data at every depth.
#
# A path that grows too long, and that repeats a slot, is folded. In the place of the repeats it gets [/again, Slots], which
# stands for any number of steps through those slots. That is never the first part of a path.

Package flow!

Decl folded(Node, Folded) descr [deferred(), mode("+", "-")].
folded([/write, Base, Path, Trail, Inst], [/write, Base, Short, fn:list:slice(Trail, 0, fn:least(fn:list:len(Trail), fn:list:len(Short))), Inst]) :-
  needs_folding(Path), repeats(Path, First), !repeats_before(Path, First), repeats(Path, Last), !repeats_after(Path, Last),
  From = fn:if(fn:is_folded(Path), fn:greatest(First, 1), fn:plus(First, 1)), slots_among(fn:list:slice(Path, From, fn:plus(Last, 1)), Slots),
  Short = fn:list:concat(fn:list:slice(Path, 0, From), [[/again, Slots]], fn:list:slice(Path, fn:plus(Last, 1), fn:list:len(Path))).

Decl needs_folding(Path) descr [deferred(), mode("+")].
needs_folding(Path) :- too_deep(Path).
needs_folding(Path) :- is_folded(Path).

Decl repeats(Path, Index) descr [deferred(), mode("+", "-")].
repeats(Path, Index) :- :list:at(Path, Index, [/again, _]).
repeats(Path, Index) :- slot_at(Path, Index, Slot), :list:member([/again, Slots], Path), :list:member(Slot, Slots).
repeats(Path, Index) :- slot_at(Path, Index, Slot), slot_at(Path, Other, Slot), Other != Index.

Decl slot_at(Path, Index, Slot) descr [deferred(), mode("+", "-", "-")].
slot_at(Path, Index, Slot) :- :list:at(Path, Index, Slot), !itself(fn:list:slice(Path, fn:plus(Index, 1), fn:list:len(Path))).

Decl repeats_before(Path, Index) descr [deferred(), mode("+", "+")].
repeats_before(Path, Index) :- repeats(Path, Other), Other < Index.

Decl repeats_after(Path, Index) descr [deferred(), mode("+", "+")].
repeats_after(Path, Index) :- repeats(Path, Other), Other > Index.

Decl slots_among(Parts, Slots) descr [deferred(), mode("+", "-")].
slots_among(Parts, fn:set:of(Parts)) :- !is_folded(Parts).
slots_among(Parts, fn:set:union(Known, fn:set:difference(fn:set:of(Parts), [[/again, Known]]))) :- :list:member([/again, Known], Parts).

Decl is_folded(Path) descr [deferred(), mode("+")].
is_folded(Path) :- :list:member([/again, _], Path).

# The paths that the rest of one stands for, once its first slot has been followed.
Decl unfolded(Rest, Path) descr [deferred(), mode("+", "-")].
unfolded(Rest, Rest) :- !starts_folded(Rest).
unfolded(Rest, Path) :- :match_cons(Rest, [/again, _], Path).
unfolded(Rest, fn:list:cons(Slot, Rest)) :- :match_cons(Rest, [/again, Slots], _), :list:member(Slot, Slots).

Decl starts_folded(Rest) descr [deferred(), mode("+")].
starts_folded(Rest) :- :match_cons(Rest, [/again, _], _).
