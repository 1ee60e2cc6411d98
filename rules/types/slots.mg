# Pointers that are held in memory or in an aggregate. The facts about a target are lifted into the
# slot that holds its pointer, and dropped from there to the target of each pointer that is read.

Package types!

# The facts of Target, from Delta on, are those behind the pointer at Offset of Holder.
lift(Target, Delta, Holder, [Offset, Size], fn:if(fn:changes(Holder, Offset), fn:greatest(Grade, /conditional), Grade)) :-
  move(Pointer, Holder, [0, Size, Offset], Grade), wide_enough(Pointer, Size), !flat(Holder), !floating(Holder),
  !walks(Pointer), place(Pointer, Target, Delta, _), !both_declared(Target, Holder), !union_slot(Holder, Offset).

# A slot that is seen to hold one pointer after another.
changes(Holder, Offset) :- slot_stores(Holder, Offset, _, Count), Count > 1, !steady(Holder, Offset).
changes(Holder, Offset) :- slot_stores(Holder, Offset, Root, 1), reads_slot(Holder, Offset), !fresh(Root), !steady(Holder, Offset).

slot_stores(Holder, Offset, Root, Count) :-
  store(_, Value, Address), wide_enough(Value, _), !neutral(Value), place(Address, Holder, Offset, Root)
  |> do fn:group_by(Holder, Offset, Root), let Count = fn:count().

Decl reads_slot(Holder, Offset) descr [deferred(), mode("+", "+")].
reads_slot(Holder, Offset) :- place(Address, Holder, Offset, _), load(_, Address).

# And the other way. Memory may hold pointers to different things at different times, unless its
# type says otherwise.
drop(Holder, Offset, Target, Delta, fn:greatest(Grade, fn:inward_grade(Target, Delta), fn:slot_grade(Holder, Offset))) :-
  holds(Holder, Offset, Target, Delta, Grade).

Decl slot_grade(Holder, Offset, Grade) descr [deferred(), mode("+", "+", "-")] bound [/any, /number, /grade].
slot_grade(Holder, Offset, /proven) :- steady(Holder, Offset).
slot_grade(Holder, Offset, /conditional) :- !steady(Holder, Offset), !union_slot(Holder, Offset).

# The pointers that pass through a union, or through an array of them, have nothing in common.
Decl union_slot(Holder, Offset) descr [deferred(), mode("+", "+")].
union_slot(Holder, Offset) :- declared(Holder, Shape), shape_size(Shape, Size), disputed_offset(Shape, fn:wrapped_offset(Offset, Size)).

disputed_offset(Shape, Offset) :- lost(Shape, [Offset, _, _, _]).

Decl steady(Holder, Offset) descr [deferred(), mode("+", "+")].
steady(Aggregate, _) :- size(Aggregate, _).
steady(Holder, Offset) :- declared(Holder, Shape), declared_target(Shape, Offset, _).

declared_target(Shape, Offset, Target) :- leaf(Shape, [Offset, _, [/pointee, _, _, _, _], Target], /proven).

# A pointer to Delta of Target is read from Offset of Holder.
holds(Holder, Offset, Target, Delta, fn:greatest(Grade, Reach)) :-
  move(Holder, Pointer, [Offset, End, Shift], Grade), wide_enough(Pointer, Size), End = fn:plus(Offset, Size), Shift = fn:minus(Offset),
  !flat(Holder), !receives(Pointer, Holder, _), !walks(Pointer), pointee(Pointer, Target, Delta, Reach).
