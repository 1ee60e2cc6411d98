# Where pointers point. One that is another plus a constant points into the other's region, so
# that a struct is described once, however many of its fields have their address taken.

Package types!

# Value has the same bytes as Other.
Decl cast(Value, Other) descr [private()] bound [/value, /value].
cast(Value, Other) :-
  :list:member(Opcode, ["bitcast", "addrspacecast", "ptrtoint", "ptrtoaddr", "inttoptr", "freeze"]), op(Value, Opcode),
  operand(Value, 0, Other), size(Other, _).
cast(Alias, Other) :- global(Alias, "alias", _), initializer(Alias, Other).
cast(Call, Other) :- passes_on(Name, Index), named_call(Call, Name), argument(Call, Index, Other), size(Call, _).

Decl gep(Gep, Base) descr [private()] bound [/value, /value].
gep(Gep, Base) :- op(Gep, "getelementptr"), operand(Gep, 0, Base), pointer(Gep, _), pointer(Base, _).

# A getelementptr is its Constant part plus its last variable Index times Stride. The other
# variable indices count as 0.
Decl indexed(Gep, Base, Constant, Index, Stride) descr [private()] bound [/value, /value, /number, /value, /number].
indexed(Gep, Base, Constant, Index, Stride) :-
  gep(Gep, Base), last_index(Gep, Position), layout.gep_stride(Gep, Position, Index, Stride), Stride > 0, modest(Stride),
  layout.gep_constant_part(Gep, Constant), modest(Constant).

Decl last_index(Gep, Position) descr [private()] bound [/value, /number].
last_index(Gep, Last) :- layout.gep_stride(Gep, Position, _, _) |> do fn:group_by(Gep), let Last = fn:max(Position).

Decl several_indices(Gep) descr [private()] bound [/value].
several_indices(Gep) :- last_index(Gep, Last), layout.gep_stride(Gep, Position, _, _), Position < Last.

Decl shifted(Value, Other, Bytes) descr [private()] bound [/value, /value, /number].
shifted(Gep, Base, Bytes) :- gep(Gep, Base), layout.gep_offset(Gep, Bytes), modest(Bytes).
shifted(Gep, Base, Bytes) :-
  indexed(Gep, Base, Constant, Index, Stride), !several_indices(Gep), fixed(Index, Number),
  Bytes = fn:plus(Constant, fn:mult(Number, Stride)), modest(Bytes).
shifted(Value, Other, 0) :- cast(Value, Other), wide_enough(Value, _), wide_enough(Other, _).
shifted(Load, Value, 0) :- reloads(Load, Value).
shifted(Value, Other, Bytes) :- offset_by(Value, Other, Bytes).

# Without strict aliasing, a pointer that is computed in a branch has a region of its own.
Decl apart(Value) descr [private()] bound [/value].
apart(Value) :- strict_aliasing("off"), shifted(Value, Other, _), home(Other, _), !guard(Value, Other, 0).

move(Base, Start, Endless, [Value], fn:minus(0, Start), 0, 0) :-
  apart(Value), shifted(Value, Other, Bytes), place(Other, Base, Delta, _), Start = fn:plus(Delta, Bytes), endless(Endless).

Decl shares(Value, Other, Bytes) descr [private()] bound [/value, /value, /number].
shares(Value, Other, Bytes) :- shifted(Value, Other, Bytes), !apart(Value), !literal(Other).

# Value is Root plus Delta.
Decl based(Root, Value, Delta) descr [private()] bound [/value, /value, /number].
based(Root, Value, Delta) :- shares(Value, Root, Delta), !shares(Root, _, _).
based(Root, Value, Sum) :- based(Root, Other, Delta), shares(Value, Other, Bytes), Sum = fn:plus(Delta, Bytes), modest(Sum).

Decl place(Value, Region, Delta, Root) descr [private()] bound [/value, /any, /number, /value].
place(Root, [Root], 0, Root) :- wide_enough(Root, _), !shares(Root, _, _), !literal(Root).
place(Value, [Root], Delta, Root) :- based(Root, Value, Delta), wide_enough(Value, _).

# The size of an allocation, where it is known.
Decl extent(Root, Bytes) descr [private()] bound [/value, /number].
extent(Slot, Bytes) :- allocates(Slot, Type, Count), layout.size(Type, Size), modest(Size), Bytes = fn:mult(Size, Count).
extent(Global, Bytes) :-
  initializer(Global, _), global(Global, "variable", _), global_type(Global, Type), layout.size(Type, Bytes).
extent(Call, Bytes) :- allocator(Name, Index), named_call(Call, Name), argument(Call, Index, Size), fixed(Size, Bytes).
extent(Call, fn:mult(Count, Size)) :-
  named_call(Call, "calloc"), argument(Call, 0, First), fixed(First, Count), argument(Call, 1, Second), fixed(Second, Size).

Decl allocates(Slot, Type, Count) descr [private()] bound [/value, /type, /number].
allocates(Slot, Type, 1) :- op(Slot, "alloca"), type_operand(Slot, Type), !operand(Slot, 0, _).
allocates(Slot, Type, Count) :- op(Slot, "alloca"), type_operand(Slot, Type), operand(Slot, 0, Operand), fixed(Operand, Count).

# Reach is the grade that a fact about the value's target has for the whole region. Stop is 1 if
# an endless array there may be a member, which has other things after it.
Decl pointee(Value, Region, Delta, Reach, Stop) descr [private()] bound [/value, /any, /number, /number, /number].
pointee(Value, Region, Delta, Reach, Stop) :-
  place(Value, Region, Delta, Root), Value != Root, guard(Value, Root, Reach), stop(Root, Delta, Stop).
pointee(Root, Region, 0, 0, Stop) :- place(Root, Region, 0, Root), stop(Root, 0, Stop).

Decl stop(Root, Delta, Stop) descr [private(), deferred(), mode("+", "+", "-")] bound [/value, /number, /number].
stop(Root, Delta, fn:least(1, fn:abs(Delta))) :- !extent(Root, _).
stop(Root, Delta, 1) :- extent(Root, _), modest(Delta).

# A pointer that is advanced in a loop or through memory. Carrying offsets across the advance
# would move each fact along by one step after another.
Decl walks(Value) descr [private()] bound [/value].
walks(Value) :- place(Value, _, Delta, Root), Delta != 0, op(Root, "load").
walks(Value) :- drifts(Value).

Decl drifts(Value) descr [private()] bound [/any].
drifts(Value) :- place(Value, _, Delta, Root), Delta != 0, choice(Root, _, _).
drifts(Value) :- place(Value, _, Delta, _), fn:mod(Delta, 4) != 0.

# The regions whose struct the debug info gives. Nothing that another such region could tell
# them is news, which is what keeps a large program's main structs cheap.
Decl declared(Region, Shape) descr [private()] bound [/any, /any].
declared(Region, Shape) :- declared_at(Region, 0, Shape, 0, _, 0, _), whole(Shape, _, [/object], _, _).
declared(Region, Shape) :-
  declares(Value, Pointer, /value, 0, 0, _, 0, _), struct_behind(Pointer, 0, Shape), pointee(Value, Region, 0, 0, _).
declared(Region, Target) :- declared(Holder, Shape), holds(Holder, Offset, Region, 0, _, _), struct_behind(Shape, Offset, Target).

# A pointer into such a struct may be the end of an array there, and so point to another member.
Decl inward_grade(Region, Delta, Grade) descr [private(), deferred(), mode("+", "+", "-")] bound [/any, /number, /number].
inward_grade(Region, Delta, fn:mult(2, fn:least(1, fn:greatest(0, Delta)))) :- declared(Region, _).
inward_grade(Region, _, 0) :- !declared(Region, _).

# Nor does an array go on without end where it may be a member: at a Stop, or in a struct of another type.
Decl overrun_grade(Region, Size, Type, Stop, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-")] bound [/any, /number, /any, /number, /number].
overrun_grade(Region, Size, Type, _, 2) :- endless(Size), encloses(Region, Type).
overrun_grade(Region, Size, Type, Stop, fn:mult(2, Stop)) :- endless(Size), !encloses(Region, Type).
overrun_grade(_, Size, _, _, 0) :- !endless(Size).

Decl encloses(Region, Type) descr [private(), deferred(), mode("+", "+")] bound [/any, /any].
encloses(Region, Type) :- declared(Region, _), !declared(Region, Type).

Decl struct_behind(Shape, Offset, Target) descr [private()] bound [/any, /number, /any].
struct_behind(Shape, Offset, Target) :-
  leaf(Shape, Offset, _, Form, Target, 0), :list:at(Form, 0, /pointee), :list:at(Form, 3, [/object]).
