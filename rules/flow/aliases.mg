# The other names of memory that is written.
#
# A pointer that is copied after a write takes the data along. For the copies made before it, the write goes
# back to where its pointer came from, and then forth to where that went. It never goes back again after going forth,
# since two pointers that meet in one slot are not equal. A trail has that direction for the base of a write, and for each
# pointer on its path that the write left as it was.

Package flow!

leads(_, [/write, Base, Path, Trail, Inst], Held) :-
  !is_former(Trail), !inst(Inst, _, "ret"), held(Base, Path, fn:if(fn:outlives_call(Base), Trail, []), Inst, Held).

# To a pointer with the same address.
leads(_, [/write, Copy, Path, Trail, Inst], [/write, Origin, Moved, Trail, Inst]) :-
  :match_cons(Trail, /back, _), same(Copy, Origin, Shift, _), moved(Path, Shift, Moved).
leads(_, [/write, Origin, Path, Trail, Inst], [/write, Copy, Seen, fn:list:cons(/forth, Deeper), Inst]) :-
  :match_cons(Trail, _, Deeper), scope_of(Inst, Scope), copy_in(Origin, Scope, Copy, Shift), live(Copy, Inst), seen_from(Path, Shift, Seen).

# Out, to the memory that holds the pointer.
leads(_, [/write, Inner, Path, Trail, Inst], [/write, Outer, fn:list:cons(Slot, Seen), fn:list:concat([/back, /back], Deeper), Inst]) :-
  :match_cons(Trail, /back, Deeper), link(/load, Inner, Outer, Slot, Shift, Link), !replaced(Link, Outer, Slot, Inst), seen_from(Path, Shift, Seen).
leads(_, [/write, Inner, Path, Trail, Inst], [/write, Outer, fn:list:cons(Slot, Seen), fn:list:concat([/back, /forth], Deeper), Inst]) :-
  :match_cons(Trail, _, Deeper), link(/store, Inner, Outer, Slot, Shift, Link), stands(Link, Outer, Slot, Inst), seen_from(Path, Shift, All),
  in_reach(Link, All, Seen).

# In, to a pointer that the memory holds.
leads(_, [/write, Outer, Path, Trail, Inst], [/write, Inner, Moved, Below, Inst]) :-
  :match_cons(Trail, _, Below), :match_cons(Below, /back, _), :match_cons(Path, Span, Rest),
  link(/store, Inner, Outer, Slot, Shift, Link), share_slot(Span, Slot), stands(Link, Outer, Slot, Inst), !is_literal(Inner), in_reach(Link, Rest, Near),
  inward(Near, Shift, Moved).
leads(_, [/write, Outer, Path, Trail, Inst], [/write, Inner, Moved, fn:list:cons(/forth, Deeper), Inst]) :-
  :match_cons(Trail, _, Below), :match_cons(Below, _, Deeper), :match_cons(Path, Span, Rest), scope_of(Inst, Scope),
  load_in(Outer, Scope, Inner, Slot, Shift, Link), share_slot(Span, Slot), live(Inner, Inst), !replaced(Link, Outer, Slot, Inst), inward(Rest, Shift, Moved).

# Across, to the other side of a copy of memory that holds the pointer.
leads(_, [/write, Base, Path, Trail, Inst], [/write, Other, Moved, fn:list:concat([/back, Direction], Deeper), Inst]) :-
  :match_cons(Trail, _, Below), :match_cons(Below, Came, Deeper), mirrors(Base, Start, Other, OtherStart, Size, Direction, Call), may_turn(Came, Direction),
  :match_cons(Path, Slot, Rest), stands(Call, Base, Slot, Inst), slot_in_copy(Slot, Start, OtherStart, Size, Copied), !replaced(Call, Other, Copied, Inst),
  Moved = fn:list:cons(Copied, Rest).

mirrors(To, Target, From, Start, Size, /back, Call) :- copies_struct(Call, From, Start, To, Target, Size).
mirrors(From, Start, To, Target, Size, /forth, Call) :- copies_struct(Call, From, Start, To, Target, Size).

may_turn(/back, /back).
may_turn(/back, /forth).
may_turn(/forth, /forth).

Decl inward(Rest, Shift, Path) descr [deferred(), mode("+", "+", "-")].
inward(Rest, Shift, Path) :- !itself(Rest), unfolded(Rest, Behind), moved(Behind, Shift, Path).

Decl share_slot(Span, Slot) descr [deferred(), mode("+", "+")].
share_slot(Span, [[Offset, Offset, 0], Size, _, _]) :- overlaps(Span, Offset, fn:plus(Offset, Size)).
share_slot(Span, [Starts, Size, _, _]) :- Starts != [_, _, 0], moved([Span], fn:negation(Starts), [Seen]), overlaps(Seen, 0, Size).

# A store was made before a write, and no other has certainly replaced it. A call may make the link through which it
# writes, and a link between globals holds everywhere.
Decl stands(Link, Outer, Slot, Inst) descr [deferred(), mode("+", "+", "+", "+")].
stands(/always, _, _, _).
stands(Inst, _, _, Inst).
stands(Link, Outer, Slot, Inst) :- precedes(Link, Inst), !replaced(Link, Outer, Slot, Inst).

Decl replaced(Link, Outer, Slot, Inst) descr [deferred(), mode("+", "+", "+", "+")].
replaced(Link, Outer, [[Offset, Offset, 0], Size, _, _], Inst) :-
  cfg.function_of(Inst, Function), ending([Function, Outer, []], /all, Offset, Size, Store), cfg.inst_dominates(Link, Store), cfg.inst_dominates(Store, Inst).

# Going forth is of use only to pointers that are yet to be used. Most are done with in their own block.

copy_in(Origin, Scope, Copy, Shift) :- same(Copy, Origin, Shift, _), lifetime(Copy, Scope).
load_in(Outer, Scope, Inner, Slot, Shift, Link) :- link(/load, Inner, Outer, Slot, Shift, Link), lifetime(Inner, Scope).

Decl lifetime(Base, Scope) descr [deferred(), mode("+", "-")].
lifetime(Base, fn:if(fn:eq(Last, fn:endless()), Function, Block)) :- last_use(Base, Last), home(Base, Block), block(Block, Function).

Decl live(Base, Inst) descr [deferred(), mode("+", "+")].
live(Base, Inst) :- made(Base, Point), at(Point, Block, First), at(Inst, Block, Index), First <= Index, last_use(Base, Last), Index < Last.
live(Base, Inst) :- last_use(Base, fn:endless()), home(Base, Home), inst(Inst, Block, _), cfg.strictly_dominates(Home, Block).
live(Base, Inst) :- holds_pointer(Base), made(Base, Point), precedes(Point, Inst).

# What was stored through a pointer is found only by way of it.
holds_pointer(Base) :- link(/store, Pointer, Base, _, _, _), !is_literal(Pointer).
holds_pointer(Base) :- mirrors(Base, _, _, _, _, _, _).

# The index of the last instruction that uses a pointer, or one that comes from it. Beyond its block there is no last.
Decl last_use(Base, Index) descr [fundep([Base], [Index]), merge([Index], "max")].
last_use(Base, fn:if(fn:eq(Block, Home), Index, fn:endless())) :-
  pointer_use(Pointer, Point), located(Pointer, Base, _), home(Base, Home), at(Point, Block, Index).
last_use(Base, fn:endless()) :- link(/store, Base, _, _, _, _).
last_use(Base, fn:endless()) :- holds_pointer(Base).
last_use(Base, fn:if(fn:eq(Block, Home), Index, fn:endless())) :- last_use(Later, Index), comes_from(Later, Base), home(Base, Home), home(Later, Block).

comes_from(Inner, Outer) :- link(/load, Inner, Outer, _, _, _).
comes_from(Copy, Origin) :- same(Copy, Origin, _, _).
