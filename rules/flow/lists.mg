# Lists, trees and other structures that have data at every depth.
#
# A path that grows too long, and that repeats a slot, is folded. In the place of the repeats it gets [/again, Slots], which
# stands for any number of steps through those slots. That is never the first part of a path.

Package flow!

Decl folded(Node, Folded) descr [deferred(), mode("+", "-")].
folded([/write, Base, Path, Trail, Inst], [/write, Base, Short, fn:list:slice(Trail, 0, fn:least(fn:list:len(Trail), fn:list:len(Short))), Inst]) :-
  too_deep(Path), repeats(Path, From, To, Slots), !repeats_more(Path, From, To),
  Short = fn:list:concat(fn:list:slice(Path, 0, fn:plus(From, 1)), [[/again, Slots]], fn:list:slice(Path, fn:plus(To, 1), fn:list:len(Path))).

# The parts of a path after From and up to To are steps through some slots, of which that at From is one.
Decl repeats(Path, From, To, Slots) descr [deferred(), mode("+", "-", "-", "-")].
repeats(Path, From, To, fn:set:of(fn:list:slice(Path, fn:plus(From, 1), fn:plus(To, 1)))) :-
  !is_folded(Path), :list:at(Path, From, Slot), :list:at(Path, To, Slot), From < To, !itself(fn:list:slice(Path, fn:plus(To, 1), fn:list:len(Path))).
repeats(Path, From, To, Slots) :-
  :list:at(Path, To, [/again, Known]), :list:at(Path, From, Slot), fn:plus(From, 1) < To,
  Slots = fn:set:union(Known, fn:set:of(fn:list:slice(Path, fn:plus(From, 1), To))), :list:member(Slot, Slots).

Decl repeats_more(Path, From, To) descr [deferred(), mode("+", "+", "+")].
repeats_more(Path, From, _) :- repeats(Path, Earlier, _, _), Earlier < From.
repeats_more(Path, From, To) :- repeats(Path, From, Later, _), Later > To.

Decl is_folded(Path) descr [deferred(), mode("+")].
is_folded(Path) :- :list:member([/again, _], Path).

# The paths that the rest of one stands for, once its first slot has been followed.
Decl unfolded(Rest, Path) descr [deferred(), mode("+", "-")].
unfolded(Rest, Rest) :- !starts_folded(Rest).
unfolded(Rest, Path) :- :match_cons(Rest, [/again, _], Path).
unfolded(Rest, fn:list:cons(Slot, Rest)) :- :match_cons(Rest, [/again, Slots], _), :list:member(Slot, Slots).

Decl starts_folded(Rest) descr [deferred(), mode("+")].
starts_folded(Rest) :- :match_cons(Rest, [/again, _], _).
