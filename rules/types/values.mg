# The values that are analysed and their sizes.

Package types!

Decl analysed(Function) descr [private()] bound [/function].
analysed(Function) :- function(Function, _), !root(_).
analysed(Function) :- under_root(Function).

Decl under_root(Function) descr [private()] bound [/function].
under_root(Function) :- root(Function), function(Function, _).
under_root(Callee) :- under_root(Caller), mentions(Caller, Callee).

Decl mentions(Caller, Callee) descr [private()] bound [/function, /function].
mentions(Caller, Callee) :-
  root(_), block(Block, Caller), inst(Call, Block, _), call(Call, _), operand(Call, _, Value), calls.denotes(Value, Callee),
  function(Callee, _).

Decl code(Block, Function) descr [private()] bound [/block, /function].
code(Block, Function) :- analysed(Function), block(Block, Function).

Decl op(User, Opcode) descr [private()] bound [/value, /string].
op(Inst, Opcode) :- code(Block, _), inst(Inst, Block, Opcode).
op(Constant, Opcode) :- constant(Constant, "expression"), opcode(Constant, Opcode).

Decl home(Value, Block) descr [private()] bound [/value, /block].
home(Inst, Block) :- code(Block, _), inst(Inst, Block, _).
home(Param, Block) :- analysed(Function), param(Param, Function, _), entry_block(Function, Block).

# What a function returns is a value of its own, for which its first ret stands.
Decl returned(Ret, Function, Value) descr [private()] bound [/inst, /function, /value].
returned(Ret, Function, Value) :- inst(Ret, Block, "ret"), code(Block, Function), operand(Ret, 0, Value), value_type(Value, _).

Decl result(Function, Result) descr [private()] bound [/function, /inst].
result(Function, First) :- returned(Ret, Function, _) |> do fn:group_by(Function), let First = fn:min(Ret).

Decl typed(Value, Type) descr [private()] bound [/value, /type].
typed(Value, Type) :- home(Value, _), value_type(Value, Type), type_size(Type, _).
typed(Constant, Type) :- constant(Constant, _), value_type(Constant, Type), type_size(Type, _).
typed(Global, Type) :- global(Global, _, _), value_type(Global, Type).
typed(Result, Type) :- result(_, Result), operand(Result, 0, Value), value_type(Value, Type), type_size(Type, _).

Decl type_size(Type, Bytes) descr [private()] bound [/type, /number].
type_size(Type, Bytes) :- layout.store_size(Type, Bytes), Bytes > 0, huge(Limit), Bytes < Limit.
type_size(Type, Bytes) :- layout.scalable_size(Type, Bytes), type_kind(Type, "vector").

Decl size(Value, Bytes) descr [private()] bound [/value, /number].
size(Value, Bytes) :- typed(Value, Type), type_size(Type, Bytes).

Decl lane_type(Type, Lane) descr [private()] bound [/type, /type].
lane_type(Type, Type) :- type_kind(Type, Kind), Kind != "vector".
lane_type(Vector, Lane) :- type_kind(Vector, "vector"), type_element(Vector, Lane).

# An integer or a vector of them.
Decl integral(Value, Bytes) descr [private()] bound [/value, /number].
integral(Value, Bytes) :- typed(Value, Type), lane_type(Type, Lane), type_kind(Lane, "integer"), type_size(Type, Bytes).

Decl pointer(Value, Bytes) descr [private()] bound [/value, /number].
pointer(Value, Bytes) :- typed(Value, Type), type_kind(Type, "pointer"), type_size(Type, Bytes).

# What can hold an address: a pointer, or an integer or raw bytes as wide.
Decl wide_enough(Value, Bytes) descr [private()] bound [/value, /number].
wide_enough(Value, Bytes) :- pointer(Value, Bytes).
wide_enough(Value, Bytes) :-
  :list:member(Kind, ["integer", "byte"]), type_kind(Type, Kind), type_size(Type, Bytes), word(Bytes), typed(Value, Type).

# A constant that is no address. Many instructions share it, so it learns nothing from them.
Decl literal(Constant) descr [private()] bound [/value].
literal(Constant) :- constant(Constant, Kind), Kind != "expression".

# An integer constant, or a vector of equal ones.
Decl number(Constant, Value) descr [private()] bound [/value, /number].
number(Constant, Value) :- int_value(Constant, Value).
number(Vector, Value) :- vector_lane(Vector, Lane), !uneven(Vector), int_value(Lane, Value).

Decl vector_lane(Vector, Lane) descr [private()] bound [/value, /value].
vector_lane(Vector, Lane) :-
  constant(Vector, _), value_type(Vector, Type), type_kind(Type, "vector"), literal(Vector), operand(Vector, _, Lane),
  constant(Lane, _).

Decl uneven(Vector) descr [private()] bound [/value].
uneven(Vector) :- vector_lane(Vector, Lane), !operand(Vector, 0, Lane).

Decl load(Inst, Address) descr [private()] bound [/value, /value].
load(Inst, Address) :- op(Inst, "load"), operand(Inst, 0, Address), value_type(Address, _).

Decl store(Inst, Value, Address) descr [private()] bound [/value, /value, /value].
store(Inst, Value, Address) :-
  op(Inst, "store"), operand(Inst, 0, Value), operand(Inst, 1, Address), value_type(Value, _), value_type(Address, _).

# A call of a function by name. An intrinsic also goes by its name without the type suffixes.
Decl named_call(Call, Name) descr [private()] bound [/inst, /string].
named_call(Call, Name) :- call(Call, Callee), home(Call, _), callee_name(Callee, Name).

Decl callee_name(Callee, Name) descr [private()] bound [/global, /string].
callee_name(Callee, Name) :- global(Callee, "function", Name), !intrinsic_name(Callee, _).
callee_name(Callee, Name) :- intrinsic_name(Callee, Name).

Decl intrinsic_name(Callee, Name) descr [private()] bound [/global, /string].
intrinsic_name(Callee, fn:list:get(Parts, 0)) :-
  declaration(Callee, Name), :string:starts_with(Name, "llvm."),
  :string:captures(Name, "^(llvm\\.[^.]+.*?)(?:\\.(?:nx)?(?:v\\d+)?(?:[pif]\\d|bf16|ppcf128).*)?$", Parts).

Decl argument(Call, Index, Value) descr [private()] bound [/inst, /number, /value].
argument(Call, Index, Value) :- call_arg(Call, Index, Value), home(Call, _), size(Value, _).
