# What a value's IR type shows. A load, a cast or a phi may just be moving bits, and a calling
# convention passes a union as whatever fits its register: on x86-64, two floats may be a `double`,
# and a number a `ptr`. So the type is proven only where a value is made or used as one, or is passed
# as a scalar of the source.
#
# A scalar of the source is one that is declared so or marked noundef. In a module without a target triple,
# all floats and pointers in signatures count as such.

Package types!

# Frontends mark scalars `noundef`, and not structs or unions. The optimizer may add that mark to the
# result of a definition. A module without a target has no calling convention.
Decl scalar_slot(Owner, Slot) descr [deferred(), mode("+", "+")].
scalar_slot(Owner, Slot) :- attribute(Owner, Slot, "noundef", _).
scalar_slot(_, _) :- without_target().

without_target() :- target_triple(_, ""), !with_target_triple().

with_target_triple() :- target_triple(_, Triple), Triple != "".

Decl arrives_as_scalar(Value) descr [deferred(), mode("+")].
arrives_as_scalar(Param) :- param(Param, Function, Index), scalar_slot(Function, Index).
arrives_as_scalar(Call) :- any_call(Call), scalar_slot(Call, "return"), !moves_lanes(Call).
arrives_as_scalar(Call) :- plain_call(Call), !moves_lanes(Call).

# Floats.

has_floats(Type) :- float_format(Type, _).
has_floats(Type) :- has_floats(Part), type_element(Type, Part), !type_kind(Type, "pointer"), !type_kind(Type, "function").
has_floats(Type) :- has_floats(Part), type_field(Type, _, Part), type_kind(Type, "struct").

with_floats(Value) :- has_floats(Type), typed(Value, Type).

floating(Value) :- typed(Value, Type), layout.lane(Type, Lane), float_format(Lane, _).

# A type that a float's own rules out.
Decl foreign(Value, Type) descr [deferred(), mode("+", "+")].
foreign(Value, Type) :- floating(Value), typed(Value, Own), layout.lane(Own, Lane), !float_format(Lane, Type), Type != "Varies".

computes_floats(Inst) :-
  :list:member(Opcode, ["fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp"]),
  op(Inst, Opcode).

uses_as_float(Inst, Value) :- computes_floats(Inst), operand(Inst, _, Value), with_floats(Value).
uses_as_float(Call, Value) :- with_floats(Value), argument(Call, Index, Value), scalar_slot(Call, Index), !moves_lanes(Call).
uses_as_float(Call, Value) :- with_floats(Value), argument(Call, _, Value), plain_call(Call), !moves_lanes(Call).
uses_as_float(Ret, Value) :- returned(Ret, Function, Value), with_floats(Value), returns_float(Function), !recast_float(Value).

Decl returns_float(Function) descr [deferred(), mode("+")].
returns_float(_) :- without_target().
returns_float(Function) :- source.signature(Function, 0, Type), source.encoding(Type, _).

recast_float(Value) :- cast(Value, Other), floating(Value), floating(Other).

# The values whose floats are proven.
computed(Value) :- with_floats(Value), computes_floats(Value).
computed(Value) :- with_floats(Value), arrives_as_scalar(Value).
computed(Value) :- uses_as_float(Inst, Value), surely(Inst, Value), !speculated(Inst).
computed(Input) :- computed(Merge), returns_to(Merge, Input, /proven), with_floats(Input).
computed(Result) :- result(Function, Result), with_floats(Result), returns_float(Function), !returns_recast(Function).
computed(Constant) :- with_floats(Constant), constant(Constant, "float"), !neutral(Constant), without_target().

Decl returns_recast(Function) descr [deferred(), mode("+")].
returns_recast(Function) :- returned(_, Function, Value), recast_float(Value).

# How sure the floats of a value are.
Decl float_grade(Value, Grade) bound [/value, /grade].
float_grade(Value, /proven) :- computed(Value).
float_grade(Value, Grade) :- uses_as_float(Inst, Value), !computed(Value), use_grade(Inst, Value, Grade).
float_grade(Value, fn:if(fn:passed(Value), /guess, /hint)) :- with_floats(Value), !computed(Value).

Decl passed(Value) descr [deferred(), mode("+")].
passed(Param) :- param(Param, _, _).
passed(Call) :- any_call(Call), !moves_lanes(Call).
passed(Value) :- argument(Call, _, Value), !moves_lanes(Call).
passed(Value) :- returned(_, _, Value).
passed(Constant) :- constant(Constant, "float").

seed([Value, Fact], fn:greatest(Grade, Own), Value) :- float_grade(Value, Grade), !neutral(Value), typed(Value, Shape), leaf(Shape, Fact, Own).
seed([Value, Fact], Grade, Value) :- typed(Value, Shape), !has_floats(Shape), !certain(Value), !neutral(Value), leaf(Shape, Fact, Grade).

# Said of the memory directly, so that a conflict there names the store.
seed([Region, [Delta, Size, /scalar, Format]], Grade, Store) :-
  stores_float(Store, Value), typed(Value, Type), float_format(Type, Format), type_size(Type, Size), touched(Store, Region, Delta, Grade).

# Only the optimizer folds the members of a union into a constant of another type.
stores_float(Store, Value) :- computed(Value), store(Store, Value, _).
stores_float(Store, Constant) :-
  constant(Constant, "float"), !neutral(Constant), store(Store, Constant, _), home(Store, Block), !optimized(Block).

# Pointers.

# One that is allocated, or dereferenced: anywhere, or for sure if it may be the bytes of a union.
# One cast from an integer is a Pointer only where it is used as one.
certain(Slot) :- op(Slot, "alloca").
certain(Global) :- global(Global, _, _).
certain(Pointer) :- address(_, Pointer), pointer(Pointer, _), !forged(Pointer), !disguised(Pointer).
certain(Pointer) :- disguised(Pointer), address(Inst, Pointer), !forged(Pointer), surely(Inst, Pointer), !speculated(Inst).

forged(Pointer) :- op(Pointer, "inttoptr").
forged(Pointer) :- literal(Pointer).
forged(Gep) :- gep(Gep, Base), literal(Base).

# rustc marks the payload of an enum `noundef` too, where it is a reference or a number.
from_rustc() :- named_metadata(_, "llvm.ident", _, Node), md_operand_string(Node, 0, Producer), :string:starts_with(Producer, "rustc").

# A pointer that may be the bytes of a union.
disguised(Pointer) :- pointer(Pointer, _), param(Pointer, _, _), !arrives_as_scalar(Pointer).
disguised(Pointer) :- any_call(Pointer), pointer(Pointer, _), !arrives_as_scalar(Pointer).
disguised(Pointer) :- from_rustc(), pointer(Pointer, _), param(Pointer, Function, Index), !attribute(Function, Index, "nonnull", _).
disguised(Load) :- load(Load, _), pointer(Load, _), !typed_access(Load), !without_target().
disguised(Pointer) :- :list:member(Opcode, ["inttoptr", "extractvalue", "extractelement"]), op(Pointer, Opcode), pointer(Pointer, _).
disguised(Merge) :- disguised(Input), choice(Merge, Input, _).
disguised(Pointer) :- disguised(Other), cast(Pointer, Other), pointer(Pointer, _).
disguised(Gep) :- disguised(Base), gep(Gep, Base), speculated(Gep).

assume(Pointer, "Pointer", /proven) :- certain(Pointer).
needs(Inst, Pointer, "Pointer") :- address(Inst, Pointer), !certain(Pointer), Inst != Pointer.

# Values whose bytes nothing can change, and which therefore take no facts.
sealed(Value) :- sealed_float(Value).
sealed(Value) :- certain(Value).
sealed(Constant) :- literal(Constant), !constant(Constant, "aggregate").
sealed(Vector) :- vector_lane(Vector, _).
sealed([Global]) :- attachment(Global, "enzyme_ta_norecur", _), global(Global, "variable", _).

sealed_float(Value) :- computed(Value), floating(Value).
