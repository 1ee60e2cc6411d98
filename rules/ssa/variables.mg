# The allocas that hold a plain variable.

Package ssa!

Decl variable(Alloca)
  descr [doc("An alloca of one element that is only loaded and stored whole, and never as volatile: one that mem2reg can promote, or that rustc gave the type of its bytes."),
         example(`inst(Alloca, _, "alloca"), !ssa.variable(Alloca)`)]
  bound [/inst].
variable(Alloca) :- single(Alloca), !pinned(Alloca).

single(Alloca) :- inst(Alloca, _, "alloca"), !operand(Alloca, 0, _).
single(Alloca) :- inst(Alloca, _, "alloca"), operand(Alloca, 0, Count), int_value(Count, 1).

Decl variable_type(Alloca, Type)
  descr [doc("The type of the value that an alloca of one element holds. rustc allocates every local as an array of bytes, so there it is that of a store that fills it."),
         example("ssa.variable(Variable), ssa.variable_type(Variable, Type)")]
  bound [/inst, /type].
variable_type(Alloca, fn:if(fn:filled_with(Alloca, Stored), Stored, Allocated)) :- single(Alloca), type_operand(Alloca, Allocated).

filled_with(Alloca, First) :-
  byte_array(Array, Bytes), type_operand(Alloca, Array), single(Alloca), operand(Store, 1, Alloca), inst(Store, _, "store"),
  operand(Store, 0, Value), value_type(Value, Type), layout.size(Type, Bytes)
  |> do fn:group_by(Alloca), let First = fn:min(Type).

byte_array(Array, Bytes) :- type_kind(Array, "array"), type_element(Array, Byte), type_bits(Byte, 8), type_length(Array, Bytes).

pinned(Alloca) :- other_use(Alloca, User, Index), !parks(User, Index, _).
pinned(Alloca) :- alias(Pointer, Alloca), variable_type(Alloca, Type), operand(User, Index, Pointer), !plain_use(User, Index, Type), !parks(User, Index, _).

other_use(Alloca, User, Index) :- variable_type(Alloca, Type), operand(User, Index, Alloca), !plain_use(User, Index, Type), !marker(User).

Decl plain_use(User, Index, Type) descr [deferred(), mode("+", "+", "+")].
plain_use(Load, 0, Type) :- inst(Load, _, "load"), value_type(Load, Type), !flag(Load, "volatile").
plain_use(Store, 1, Type) :- inst(Store, _, "store"), operand(Store, 0, Value), value_type(Value, Type), !flag(Store, "volatile").

# With typed pointers, a lifetime marker is given a cast of the alloca.
marker(Call) :- lifetime_call(Call).
marker(Cast) :- marked_cast(Cast), !used_beyond_markers(Cast).

lifetime_call(Call) :- library.marks_lifetime(Function, _, _), call(Call, Function).

marked_cast(Cast) :-
  lifetime_call(Call), call_arg(Call, _, Cast), inst(Cast, _, Opcode), :list:member(Opcode, ["bitcast", "addrspacecast", "getelementptr"]).

used_beyond_markers(Cast) :- marked_cast(Cast), operand(User, _, Cast), !lifetime_call(User).

# An inlined call parks the address of a variable in the local of its parameter. Where that local is
# set only once, its loads are other names of the variable.

parks(Store, 0, Holder) :- pointer_stores(Holder, 1), pointer_store(Store, Holder).

pointer_store(Store, Holder) :-
  variable_type(Holder, Type), type_kind(Type, "pointer"), !other_use(Holder, _, _), operand(Store, 1, Holder), inst(Store, _, "store").

pointer_stores(Holder, Count) :- pointer_store(_, Holder) |> do fn:group_by(Holder), let Count = fn:count().

alias(Load, Alloca) :- other_use(Alloca, Store, Index), parks(Store, Index, Holder), fetch(Load, Holder).
alias(Load, Alloca) :- alias(Pointer, Alloca), operand(Store, Index, Pointer), parks(Store, Index, Holder), fetch(Load, Holder).

Decl fetch(Load, Pointer) descr [deferred(), mode("-", "+")].
fetch(Load, Pointer) :- operand(Load, _, Pointer), inst(Load, _, "load").

address(Variable, Variable) :- variable(Variable).
address(Load, Variable) :- alias(Load, Variable), variable(Variable).

Decl loads(Load, Variable)
  descr [doc("A load of a variable."),
         example("ssa.variable(Variable), !ssa.loads(_, Variable)")]
  bound [/inst, /inst].
loads(Load, Variable) :- address(Pointer, Variable), fetch(Load, Pointer).

Decl assigns(Store, Variable, Value)
  descr [doc("A store to a variable, and the operand that it stores."),
         example("ssa.assigns(Store, Variable, Value)")]
  bound [/inst, /inst, /value].
assigns(Store, Variable, Value) :- address(Pointer, Variable), operand(Store, 1, Pointer), inst(Store, _, "store"), operand(Store, 0, Value).

Decl sole_value(Load, Value)
  descr [doc("A load of a variable that has one store, and the operand of that store. This is the part of ssa.value that needs no control flow, and it does not ask whether the store has run."),
         example("ssa.sole_value(Load, Value)"),
         deferred()]
  bound [/inst, /value].
sole_value(Load, Value) :- stores(Variable, 1), assigns(_, Variable, Value), loads(Load, Variable).

Decl sole_store(Variable, Store)
  descr [doc("A variable that has one store, and that store."),
         example("ssa.sole_store(Variable, Store)")]
  bound [/inst, /inst].
sole_store(Variable, Store) :- stores(Variable, 1), assigns(Store, Variable, _).

stores(Variable, Count) :- assigns(_, Variable, _) |> do fn:group_by(Variable), let Count = fn:count().
