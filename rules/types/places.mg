# Where pointers point. One that is another plus a constant points into the other's region, so
# that a struct is described once, however many of its fields have their address taken.

Package types!

# Value has the same bytes as Other.
cast(Value, Other) :-
  :list:member(Opcode, ["bitcast", "addrspacecast", "ptrtoint", "ptrtoaddr", "inttoptr", "freeze"]), op(Value, Opcode),
  operand(Value, 0, Other), size(Other, _).
cast(Value, Other) :- pointer.cast(Value, Other), size(Value, _).
cast(Call, Other) :- library.returned(Call, Other), size(Call, _).
cast(Call, Other) :-
  :list:member([Name, Index], [["julia.pointer_from_objref", 0], ["julia.gc_loaded", 1]]), named_call(Call, Name), argument(Call, Index, Other).

gep(Gep, Base) :- op(Gep, "getelementptr"), operand(Gep, 0, Base), pointer(Gep, _), pointer(Base, _).

# A getelementptr is its Constant part plus its last variable Index times Stride. The other
# variable indices count as 0.
indexed(Gep, Base, Constant, Index, Stride) :-
  gep(Gep, Base), last_index(Gep, Position), layout.gep_stride(Gep, Position, Index, Stride), Stride > 0, modest(Stride),
  layout.gep_constant_part(Gep, Constant), modest(Constant).

last_index(Gep, Last) :- layout.gep_stride(Gep, Position, _, _) |> do fn:group_by(Gep), let Last = fn:max(Position).

several_indices(Gep) :- last_index(Gep, Last), layout.gep_stride(Gep, Position, _, _), Position < Last.

# Value is Other plus a constant.
shifted(Gep, Base, Bytes) :- gep(Gep, Base), layout.gep_offset(Gep, Bytes), modest(Bytes).
shifted(Gep, Base, Bytes) :-
  indexed(Gep, Base, Constant, Index, Stride), !several_indices(Gep), fixed(Index, Number),
  Bytes = fn:plus(Constant, fn:mult(Number, Stride)), modest(Bytes).
shifted(Value, Other, 0) :- cast(Value, Other), wide_enough(Value, _), wide_enough(Other, _).
shifted(Load, Value, 0) :- reloads(Load, Value).
shifted(Value, Other, Bytes) :- offset_by(Value, Other, Bytes).

# Without strict aliasing, a pointer that is computed in a branch has a region of its own.
apart(Value) :- !branches_count(), shifted(Value, Other, _), home(Other, _), !surely(Value, Other).

move(Base, [Value], fn:onward(fn:plus(Delta, Bytes)), /proven) :- apart(Value), shifted(Value, Other, Bytes), place(Other, Base, Delta, _).

shares(Value, Other, Bytes) :- shifted(Value, Other, Bytes), !apart(Value), !literal(Other).

# Value is Root plus Delta.
based(Root, Value, Delta) :- shares(Value, Root, Delta), !shares(Root, _, _).
based(Root, Value, Sum) :- based(Root, Other, Delta), shares(Value, Other, Bytes), Sum = fn:plus(Delta, Bytes), modest(Sum).

# A pointer points Delta bytes into a region, which is named after Root.
Decl place(Pointer, Region, Delta, Root) bound [/value, /any, /number, /value].
place(Root, [Root], 0, Root) :- wide_enough(Root, _), !shares(Root, _, _), !literal(Root).
place(Value, [Root], Delta, Root) :- based(Root, Value, Delta), wide_enough(Value, _).

# The size of an allocation, where it is known.
extent(Object, Bytes) :- pointer.written_size(Object, Bytes), Bytes < fn:huge().
extent(Slot, fn:mult(Size, fn:fixed(Count))) :- op(Slot, "alloca"), operand(Slot, 0, Count), type_operand(Slot, Type), layout.size(Type, Size), modest(Size).
extent(Call, fn:fixed(Size)) :- allocation_site(Call), call(Call, Callee), library.allocation_size(Callee, [Index]), argument(Call, Index, Size).
extent(Call, fn:fixed(Size)) :- julia_allocation(Call), argument(Call, 1, Size).

allocation_site(Call) :- memory.allocates(Call, _), home(Call, _).
julia_allocation(Call) :- call_like("^(julia\\.gc_alloc_obj|i?jl_gc_alloc_typed)$", Call).

# New memory that holds nothing yet.
allocation(Call) :- allocation_site(Call), !memory.resizes(Call, _).
allocation(Call) :- julia_allocation(Call).

fresh(Slot) :- op(Slot, "alloca").
fresh(Call) :- allocation(Call).

# What is said of a pointer's target has the grade Reach for the whole region.
Decl pointee(Pointer, Region, Delta, Reach) bound [/value, /any, /number, /grade].
pointee(Value, Region, Delta, Reach) :- place(Value, Region, Delta, Root), guard(Value, Root, Reach).

# A pointer that is advanced in a loop or through memory. Carrying offsets across the advance
# would move each fact along by one step after another.
walks(Value) :- place(Value, _, Delta, Root), Delta != 0, op(Root, "load").
walks(Value) :- drifts(Value).

drifts(Value) :- place(Value, _, Delta, Root), Delta != 0, choice(Root, _, _).
drifts(Value) :- place(Value, _, Delta, _), fn:mod(Delta, 4) != 0.

# The regions whose struct the debug info gives. Nothing that another such region could tell
# them is news, which is what keeps a large program's main structs cheap.
declared(Region, Shape) :- declared_at(Region, 0, [Shape, 0, _], /proven, _), whole(Shape, [_, _, /object, _], _).
declared(Region, Shape) :-
  declares(Value, Pointer, [/value, 0, 0, _], /proven, _), struct_behind(Pointer, 0, Shape), pointee(Value, Region, 0, /proven).
declared(Region, Target) :- declared(Holder, Shape), holds(Holder, Offset, Region, 0, _), struct_behind(Shape, Offset, Target).

struct_behind(Shape, Offset, Target) :- leaf(Shape, [Offset, _, [/pointee, _, _, /object, _], Target], /proven).

# A pointer into such a struct may be the end of an array there, and so point to another member.
Decl inward_grade(Region, Delta, Grade) descr [deferred(), mode("+", "+", "-")] bound [/any, /number, /grade].
inward_grade(Region, Delta, fn:if(fn:and(fn:gt(Delta, 0), fn:declared(Region, _)), /guess, /proven)).

# An endless array is only guessed where it may be a member, which has other things after it.
Decl overrun_grade(Region, Delta, Size, Type, Grade) descr [deferred(), mode("+", "+", "+", "+", "-")] bound [/any, /number, /number, /any, /grade].
overrun_grade(Region, Delta, Size, Type, fn:if(fn:and(fn:endless(Size), fn:encloses(Region, Delta, Type)), /guess, /proven)).

Decl encloses(Region, Delta, Type) descr [deferred(), mode("+", "+", "+")].
encloses(_, Delta, _) :- Delta != 0.
encloses([Root], _, _) :- extent(Root, _).
encloses(Region, _, Type) :- declared(Region, _), !declared(Region, Type).
