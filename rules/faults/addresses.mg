# Objects, and the pointers that can come from one object only.

Package faults!

Decl on_stack(Object) descr [private()] bound [/value].
on_stack(Slot) :- inst(Slot, _, "alloca").
on_stack(Param) :- type_attribute(Function, Index, "byval", _), param(Param, Function, Index).

Decl base(Pointer, Object) descr [private()] bound [/value, /value].
base(Object, Object) :- on_stack(Object).
base(Object, Object) :- global(Object, "variable", _).
base(Object, Object) :- allocation(Object, _).
base(Pointer, Object) :- base(Source, Object), copy(Pointer, Source).
base(Pointer, Object) :- base(Source, Object), operand(Pointer, 0, Source), opcode(Pointer, "getelementptr").

Decl offset(Pointer, Bytes) descr [private()] bound [/value, /number].
offset(Object, 0) :- base(Object, Object).
offset(Pointer, Bytes) :- offset(Source, Bytes), copy(Pointer, Source).
offset(Pointer, fn:wrap:plus(Bytes, Step)) :- offset(Source, Bytes), operand(Pointer, 0, Source), layout.gep_offset(Pointer, Step).

Decl copy(Pointer, Source) descr [private()] bound [/value, /value].
copy(Cast, Source) :- :list:member(Opcode, ["bitcast", "addrspacecast"]), opcode(Cast, Opcode), operand(Cast, 0, Source).
copy(Call, Global) :-
  declaration(Callee, Name), :string:starts_with(Name, "llvm.threadlocal.address"), call(Call, Callee), call_arg(Call, 0, Global).
copy(Load, Source) :- reload(Load, Cell), stores(Cell, 1), assignment(_, Cell, Source), value_type(Load, Type), value_type(Source, Type).

# Unoptimised code keeps each variable in a slot. A cell is a slot that is given a pointer, and
# that nothing but its own loads and stores can reach.

Decl cell(Slot) descr [private()] bound [/inst].
cell(Slot) :- given_pointer(Slot), !exposed(Slot).

Decl given_pointer(Slot) descr [private()] bound [/inst].
given_pointer(Slot) :-
  inst(Slot, _, "alloca"), operand(Store, 1, Slot), inst(Store, _, "store"),
  operand(Store, 0, Value), value_type(Value, Type), type_kind(Type, "pointer").

Decl exposed(Slot) descr [private()] bound [/inst].
exposed(Slot) :- given_pointer(Slot), lets_out(Slot).

Decl lets_out(Slot) descr [private(), deferred(), mode("+")] bound [/inst].
lets_out(Slot) :- operand(User, _, Slot), !inst(User, _, "load"), !inst(User, _, "store"), !marks_lifetime(User).
lets_out(Slot) :- operand(Store, 0, Slot), inst(Store, _, "store").

Decl marks_lifetime(Call) descr [private()] bound [/inst].
marks_lifetime(Call) :- declaration(Callee, Name), :string:starts_with(Name, "llvm.lifetime."), call(Call, Callee).

Decl assignment(Store, Cell, Value) descr [private()] bound [/inst, /inst, /value].
assignment(Store, Cell, Value) :- cell(Cell), operand(Store, 1, Cell), inst(Store, _, "store"), operand(Store, 0, Value).

Decl stores(Cell, Count) descr [private()] bound [/inst, /number].
stores(Cell, Count) :- assignment(_, Cell, _) |> do fn:group_by(Cell), let Count = fn:count().

Decl reload(Load, Cell) descr [private()] bound [/inst, /inst].
reload(Load, Cell) :- cell(Cell), operand(Load, 0, Cell), inst(Load, _, "load").
