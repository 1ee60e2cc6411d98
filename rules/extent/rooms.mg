# Which sums are worth a search. Most pointers lead back to no object, or lie at a fixed place that even the
# smallest of their objects has.

Package extent!

Decl worth_searching(Excess) descr [deferred(), mode("+")].
worth_searching([Constant, Terms]) :-
  has_term(Terms, [Side, Root], _), least_room(Root, Room), Sufficient = fn:if(fn:eq(Side, /end), Room, fn:least(Room, 0)), !fits(Constant, Terms, Sufficient).

Decl fits(Constant, Terms, Room) descr [deferred(), mode("+", "+", "+")].
fits(Constant, [_], Room) :- Constant <= Room.

# Room that is not a fixed number, or that a pointer before its object has, counts as -1.
Decl least_room(Root, Bytes) descr [fundep([Root], [Bytes]), merge([Bytes], "min"), widen([Bytes], "no_room", 8)].
least_room(Root, fn:if(fn:eq(Sum, [Constant, []]), fn:minus(0, Constant), -1)) :- measured(/end, Root, _, Sum).
least_room(Merge, fn:if(fn:and(fn:eq(Offset, [Bytes, []]), fn:ge(Bytes, 0)), fn:greatest(-1, fn:minus(Room, Bytes)), -1)) :-
  least_room(Root, Room), feeds(Root, Offset, Merge).

Decl no_room(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
no_room(_, _, -1).

feeds(Root, Offset, Param) :- given(_, Pointer, Param), from_root(Pointer, Root, Offset).
feeds(Root, Offset, Merge) :- pointer.choice(Merge, Pointer), from_root(Pointer, Root, Offset).

Decl worth_going_on(Excess) descr [deferred(), mode("+")].
worth_going_on(Excess) :- worth_searching(Excess).
worth_going_on([_, Terms]) :- !has_term(Terms, [/end, _], _), !has_term(Terms, [/start, _], _).
