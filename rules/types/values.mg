# The values that are analysed and their sizes.

Package types!

analysed(Function) :- function(Function, _), !root(_).
analysed(Function) :- under_root(Function).

under_root(Function) :- root(Function), function(Function, _).
under_root(Callee) :- under_root(Caller), mentions(Caller, Callee).

mentions(Caller, Callee) :-
  root(_), block(Block, Caller), inst(Call, Block, _), call(Call, _), operand(Call, _, Value), calls.denotes(Value, Callee),
  function(Callee, _).

code(Block, Function) :- analysed(Function), block(Block, Function).

# The opcodes of that code and of constant expressions, and the block in which each value is computed.
op(Inst, Opcode) :- code(Block, _), inst(Inst, Block, Opcode).
op(Constant, Opcode) :- constant(Constant, "expression"), opcode(Constant, Opcode).

home(Inst, Block) :- code(Block, _), inst(Inst, Block, _).
home(Param, Block) :- analysed(Function), param(Param, Function, _), entry_block(Function, Block).

# What a function returns is a value of its own, for which its first ret stands.
returned(Ret, Function, Value) :- inst(Ret, Block, "ret"), code(Block, Function), operand(Ret, 0, Value), value_type(Value, _).

result(Function, First) :- returned(Ret, Function, _) |> do fn:group_by(Function), let First = fn:min(Ret).

typed(Value, Type) :- home(Value, _), value_type(Value, Type), type_size(Type, _).
typed(Constant, Type) :- constant(Constant, _), value_type(Constant, Type), type_size(Type, _).
typed(Global, Type) :- global(Global, _, _), value_type(Global, Type).
typed(Result, Type) :- result(_, Result), operand(Result, 0, Value), value_type(Value, Type), type_size(Type, _).

type_size(Type, Bytes) :- layout.store_size(Type, Bytes), Bytes > 0, Bytes < fn:huge().
type_size(Type, Bytes) :- layout.scalable_size(Type, Bytes), type_kind(Type, "vector").

size(Value, Bytes) :- typed(Value, Type), type_size(Type, Bytes).

lane_type(Type, Type) :- type_kind(Type, Kind), Kind != "vector".
lane_type(Vector, Lane) :- type_kind(Vector, "vector"), type_element(Vector, Lane).

# An integer or a vector of them.
integral(Value, Bytes) :- typed(Value, Type), lane_type(Type, Lane), type_kind(Lane, "integer"), type_size(Type, Bytes).

pointer(Value, Bytes) :- typed(Value, Type), type_kind(Type, "pointer"), type_size(Type, Bytes).

# What can hold an address: a pointer, or an integer or raw bytes as wide.
wide_enough(Value, Bytes) :- pointer(Value, Bytes).
wide_enough(Value, Bytes) :-
  :list:member(Kind, ["integer", "byte"]), type_kind(Type, Kind), type_size(Type, Bytes), word(Bytes), typed(Value, Type).

# A constant that is no address. Many instructions share it, so it learns nothing from them.
literal(Constant) :- constant(Constant, Kind), Kind != "expression".

# An integer constant, or a vector of equal ones.
number(Constant, Value) :- int_value(Constant, Value).
number(Vector, Value) :- vector_lane(Vector, Lane), !uneven(Vector), int_value(Lane, Value).

vector_lane(Vector, Lane) :-
  constant(Vector, _), value_type(Vector, Type), type_kind(Type, "vector"), literal(Vector), operand(Vector, _, Lane),
  constant(Lane, _).

uneven(Vector) :- vector_lane(Vector, Lane), !operand(Vector, 0, Lane).

load(Inst, Address) :- op(Inst, "load"), operand(Inst, 0, Address), value_type(Address, _).

store(Inst, Value, Address) :-
  op(Inst, "store"), operand(Inst, 0, Value), operand(Inst, 1, Address), value_type(Value, _), value_type(Address, _).

# A call of a function by name. An intrinsic also goes by its name without the type suffixes.
named_call(Call, Name) :- call(Call, Callee), home(Call, _), callee_name(Callee, Name).

callee_name(Callee, Name) :- global(Callee, "function", Name), !intrinsic_name(Callee, _), !namesake(Callee).
callee_name(Callee, Name) :- intrinsic_name(Callee, Name).

intrinsic_name(Callee, Stem) :-
  declaration(Callee, Name), :string:starts_with(Name, "llvm."),
  :string:captures(Name, "^(llvm\\.[^.]+.*?)(?:\\.(?:nx)?(?:v\\d+)?(?:[pif]\\d|bf16|ppcf128).*)?$", [Stem]).

argument(Call, Index, Value) :- call_arg(Call, Index, Value), home(Call, _), size(Value, _).
