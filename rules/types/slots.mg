# Pointers that are held in memory or in an aggregate. The facts about a target are lifted into the
# slot that holds its pointer, and dropped from there to the target of each pointer that is read.

Package types!

# The facts of Target, from Delta on, are those behind the pointer at Offset of Holder.
Decl lift(Target, Delta, Holder, Offset, Size, Grade) descr [private()] bound [/any, /number, /any, /number, /number, /number].
lift(Target, Delta, Holder, Offset, Size, Grade) :- held_in(Target, Delta, Holder, Offset, Size, Grade), !changes(Holder, Offset).
lift(Target, Delta, Holder, Offset, Size, fn:greatest(Grade, 1)) :-
  held_in(Target, Delta, Holder, Offset, Size, Grade), changes(Holder, Offset).

# A slot that is seen to hold one pointer after another.
Decl changes(Holder, Offset) descr [private()] bound [/any, /number].
changes(Holder, Offset) :- slot_stores(Holder, Offset, _, Count), Count > 1, !steady(Holder, Offset).
changes(Holder, Offset) :- slot_stores(Holder, Offset, Root, 1), reads_slot(Holder, Offset), !fresh(Root), !steady(Holder, Offset).

Decl slot_stores(Holder, Offset, Root, Count) descr [private()] bound [/any, /number, /value, /number].
slot_stores(Holder, Offset, Root, Count) :-
  store(_, Value, Address), wide_enough(Value, _), !neutral(Value), place(Address, Holder, Offset, Root)
  |> do fn:group_by(Holder, Offset, Root), let Count = fn:count().

Decl reads_slot(Holder, Offset) descr [private(), deferred(), mode("+", "+")] bound [/any, /number].
reads_slot(Holder, Offset) :- place(Address, Holder, Offset, _), load(_, Address).

Decl fresh(Root) descr [private(), deferred(), mode("+")] bound [/value].
fresh(Root) :- op(Root, "alloca").
fresh(Root) :- allocation(Root).

Decl allocation(Call) descr [private()] bound [/value].
allocation(Call) :- allocator(Name, _), named_call(Call, Name), Name != "realloc".
allocation(Call) :- named_call(Call, "calloc").

Decl held_in(Target, Delta, Holder, Offset, Size, Grade) descr [private()] bound [/any, /number, /any, /number, /number, /number].
held_in(Target, Delta, Holder, Offset, Size, Grade) :-
  edge(Pointer, 0, Size, Holder, Offset, Grade, _), wide_enough(Pointer, Size), !wide_enough(Holder, _), !floating(Holder),
  !literal_holder(Holder, Pointer), !walks(Pointer), place(Pointer, Target, Delta, _), !both_declared(Target, Holder),
  !union_slot(Holder, Offset).

Decl literal_holder(Holder, Pointer) descr [private(), deferred(), mode("+", "+")] bound [/any, /any].
literal_holder(Holder, Pointer) :- literal(Holder), !operand(Holder, _, Pointer).

# And the other way. Memory may hold pointers to different things at different times, unless its
# type says otherwise.
Decl drop(Holder, Offset, Target, Delta, Grade, Stop) descr [private()] bound [/any, /number, /any, /number, /number, /number].
drop(Holder, Offset, Target, Delta, fn:greatest(Grade, Inward), Stop) :-
  holds(Holder, Offset, Target, Delta, Grade, Stop), steady(Holder, Offset), inward_grade(Target, Delta, Inward).
drop(Holder, Offset, Target, Delta, fn:greatest(Grade, Inward, 1), Stop) :-
  holds(Holder, Offset, Target, Delta, Grade, Stop), !steady(Holder, Offset), !union_slot(Holder, Offset),
  inward_grade(Target, Delta, Inward).

# The pointers that pass through a union, or through an array of them, have nothing in common.
Decl union_slot(Holder, Offset) descr [private(), deferred(), mode("+", "+")] bound [/any, /number].
union_slot(Holder, Offset) :-
  declared(Holder, Shape), shape_size(Shape, Size), disputed_offset(Shape, fn:mod(fn:plus(fn:mod(Offset, Size), Size), Size)).

Decl disputed_offset(Shape, Offset) descr [private(), demand([])] bound [/any, /number].
disputed_offset(Shape, Offset) :- lost(Shape, Offset, _, _, _).

Decl steady(Holder, Offset) descr [private(), deferred(), mode("+", "+")] bound [/any, /number].
steady(Aggregate, _) :- size(Aggregate, _).
steady(Holder, Offset) :- declared(Holder, Shape), typed_target(Shape, Offset).

Decl typed_target(Shape, Offset) descr [private(), demand([])] bound [/any, /number].
typed_target(Shape, Offset) :- leaf(Shape, Offset, _, Form, _, 0), deep(Form).

Decl holds(Holder, Offset, Target, Delta, Grade, Stop) descr [private()] bound [/any, /number, /any, /number, /number, /number].
holds(Holder, Offset, Target, Delta, fn:greatest(Grade, Reach), Stop) :-
  edge(Holder, Offset, End, Pointer, Shift, Grade, _), wide_enough(Pointer, Size), End = fn:plus(Offset, Size),
  Shift = fn:minus(0, Offset), !wide_enough(Holder, _), !walks(Pointer), pointee(Pointer, Target, Delta, Reach, Stop).
