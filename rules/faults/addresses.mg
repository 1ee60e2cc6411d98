# Objects, and the pointers that can come from one object only.

Package faults!

Decl on_stack(Object) descr [private()] bound [/value].
on_stack(Slot) :- inst(Slot, _, "alloca").
on_stack(Param) :- type_attribute(Function, Index, "byval", _), param(Param, Function, Index).

Decl size(Object, Bytes) descr [private()] bound [/value, /number].
size(Slot, Bytes) :- layout.alloca_size(Slot, Bytes).
size(Call, Bytes) :- allocated(Call, Bytes).
size(Global, Bytes) :- bounded(Global), global_type(Global, Type), layout.size(Type, Bytes), Bytes > 0.

# A global whose type tells its size. The linker may replace a weak one or gather a section into
# a table, and a declared struct may go on in a flexible array.
Decl bounded(Global) descr [private()] bound [/global].
bounded(Global) :-
  global(Global, "variable", _), initializer(Global, _), !property(Global, "section", _), property(Global, "linkage", Linkage),
  :list:member(Linkage, ["external", "internal", "private", "linkonce_odr", "weak_odr"]).
bounded(Global) :-
  global(Global, "variable", _), !initializer(Global, _), global_type(Global, Type),
  type_kind(Type, "array"), type_length(Type, Length), Length > 1.

Decl allocated(Call, Bytes) descr [private()] bound [/inst, /number].
allocated(Call, Bytes) :- factor(Call, 0, Bytes), call(Call, Callee), !attribute_arg(Callee, "function", "allocsize", 1, _).
allocated(Call, fn:mult(Count, Bytes)) :- factor(Call, 0, Count), factor(Call, 1, Bytes).

# Below 2^31, so that a product cannot overflow.
Decl factor(Call, Position, Value) descr [private()] bound [/inst, /number, /number].
factor(Call, Position, Value) :-
  attribute_arg(Callee, "function", "allocsize", Position, Index), call(Call, Callee),
  call_arg(Call, Index, Argument), int_value(Argument, Value), Value >= 0, Value < 2147483648.

Decl base(Pointer, Object) descr [private()] bound [/value, /value].
base(Object, Object) :- on_stack(Object).
base(Object, Object) :- global(Object, "variable", _).
base(Object, Object) :- allocated(Object, _).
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
exposed(Slot) :- given_pointer(Slot), operand(User, _, Slot), !inst(User, _, "load"), !inst(User, _, "store"), !marks_lifetime(User).
exposed(Slot) :- given_pointer(Slot), operand(Store, 0, Slot), inst(Store, _, "store").

Decl marks_lifetime(Call) descr [private()] bound [/inst].
marks_lifetime(Call) :- declaration(Callee, Name), :string:starts_with(Name, "llvm.lifetime."), call(Call, Callee).

Decl assignment(Store, Cell, Value) descr [private()] bound [/inst, /inst, /value].
assignment(Store, Cell, Value) :- cell(Cell), operand(Store, 1, Cell), inst(Store, _, "store"), operand(Store, 0, Value).

Decl stores(Cell, Count) descr [private()] bound [/inst, /number].
stores(Cell, Count) :- assignment(_, Cell, _) |> do fn:group_by(Cell), let Count = fn:count().

Decl reload(Load, Cell) descr [private()] bound [/inst, /inst].
reload(Load, Cell) :- cell(Cell), operand(Load, 0, Cell), inst(Load, _, "load").
