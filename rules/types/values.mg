# The values that are analysed and their sizes.

Package types!

analysed(Function) :- function(Function, _), !root(_).
analysed(Function) :- under_root(Function).

under_root(Function) :- root(Function), function(Function, _).
under_root(Callee) :- under_root(Caller), mentions(Caller, Callee).

mentions(Caller, Callee) :- root(_), call(Call, _), cfg.function_of(Call, Caller), operand(Call, _, Value), calls.denotes(Value, Callee), function(Callee, _).

code(Block, Function) :- analysed(Function), block(Block, Function).

# The opcodes of that code and of constant expressions, and the block in which each value is computed.
op(Inst, Opcode) :- code(Block, _), inst(Inst, Block, Opcode).
op(Constant, Opcode) :- constant(Constant, "expression"), opcode(Constant, Opcode).

home(Inst, Block) :- code(Block, _), inst(Inst, Block, _).
home(Param, Block) :- analysed(Function), param(Param, Function, _), entry_block(Function, Block).

# The function or global that a value or a debug record belongs to.
Decl unit(Value, Unit) descr [deferred()].
unit(Value, Function) :- home(Value, Block), code(Block, Function).
unit(Record, Function) :- dbg_record(Record, Block, _), code(Block, Function).
unit(Global, Global) :- global(Global, _, _).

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

# An integer or a vector of them.
integral(Value, Bytes) :- typed(Value, Type), layout.lane(Type, Lane), type_kind(Lane, "integer"), type_size(Type, Bytes).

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

# The names of a function: those of the source, or for an intrinsic its own without the type suffixes.
callee_name(Callee, Name) :- library.source_name(Callee, Name), !library.intrinsic(Callee), !namesake(Callee).
callee_name(Callee, Stem) :-
  library.intrinsic(Callee), declaration(Callee, Name),
  :string:captures(Name, "^(llvm\\.[^.]+.*?)(?:\\.(?:nx)?(?:v\\d+)?(?:[pif]\\d|bf16|ppcf128).*)?$", [Stem]).

# A program may use a standard name for a function of its own.
namesake(Function) :- library.source_name(Function, Name), library.listed(Name, _), !library.described(Function).

Decl named_call(Call, Name) descr [deferred()].
named_call(Call, Name) :- callee_name(Callee, Name), call(Call, Callee), home(Call, _).

Decl call_like(Pattern, Call) descr [deferred(), mode("+", "-")].
call_like(Pattern, Call) :- unmangled(Callee, Name), :string:matches(Name, Pattern), call(Call, Callee), home(Call, _).

unmangled(Callee, Name) :- callee_name(Callee, Name), !:string:starts_with(Name, "_Z"), !:string:starts_with(Name, "_R").

argument(Call, Index, Value) :- call_arg(Call, Index, Value), home(Call, _), size(Value, _).
