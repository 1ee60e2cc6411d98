# Small structs that travel in one integer, as most calling conventions have it. Such an integer has parts, as its struct has.

Package flow!

packed(Load) :- inst(Load, _, "load"), operand(Load, 0, Pointer), is_coerced(Pointer), may_be_packed(Load), crosses_call(Load).
packed(Value) :- inst(Store, _, "store"), operand(Store, 1, Pointer), is_coerced(Pointer), operand(Store, 0, Value), may_be_packed(Value), crosses_call(Value).
packed(Value) :- shifts(Shift, "lshr", Value, 4), is_optimised(Shift), may_be_packed(Value), crosses_call(Value), !is_number(Value).
packed(Shift) :- shifts(Shift, "shl", _, 4), is_optimised(Shift), may_be_packed(Shift), !is_number(Shift).
packed(Other) :- packed(Value), packed_with(Value, Other), may_be_packed(Other).

# Both sides of a call must agree.
Decl packed_with(Value, Other) descr [deferred(), mode("+", "-")].
packed_with(Argument, Param) :- passes_integer(Argument, Param).
packed_with(Param, Argument) :- passes_integer(Argument, Param).
packed_with(Value, Union) :- ssa.uses(Union, _, Value), inst(Union, _, "or").
packed_with(Union, Value) :- inst(Union, _, "or"), ssa.uses(Union, _, Value).

passes_integer(Argument, Param) :- callee(Call, Function), param(Param, Function, Index), may_be_packed(Param), ssa.input(Call, Index, Argument).
passes_integer(Result, Call) :- callee(Call, Function), may_be_packed(Call), result_of(Function, _, Result).
passes_integer(Value, Part) :-
  inst(Part, _, "extractvalue"), may_be_packed(Part), ssa.input(Part, 0, Call), callee(Call, Function), result_of(Function, _, Whole),
  assembled_by(Whole, Insert),
  layout.selected_offset(Part, Offset), layout.selected_offset(Insert, Offset), ssa.input(Insert, 1, Value).

assembled_by(Insert, Insert) :- inst(Insert, _, "insertvalue").
assembled_by(Whole, Earlier) :- assembled_by(Whole, Insert), operand(Insert, 0, Earlier), inst(Earlier, _, "insertvalue").

# A local struct that is accessed under no type, or under one without a name.
is_coerced(Local) :- own_type(Local, Type), type_kind(Type, "struct"), inst(Local, _, "alloca"), !is_union(Type).
is_coerced(Gep) :- is_coerced(Local), operand(Gep, 0, Local), names_struct(Gep, Struct), !entity_name(Struct, _).

Decl crosses_call(Value) descr [deferred(), mode("+")].
crosses_call(Param) :- param(Param, _, _).
crosses_call(Call) :- call_target(Call, _).
crosses_call(Part) :- inst(Part, _, "extractvalue").
crosses_call(Value) :- operand(User, _, Value), inst(User, _, Opcode), :list:member(Opcode, ["call", "invoke", "ret"]).

Decl may_be_packed(Value) descr [deferred(), mode("+")].
may_be_packed(Value) :- value_type(Value, Type), type_kind(Type, "integer"), type_bits(Type, Bits), Bits > 8, !constant(Value, _).

Decl is_optimised(Inst) descr [deferred(), mode("+")].
is_optimised(Inst) :- cfg.function_of(Inst, Function), !attribute(Function, "function", "optnone", _).

Decl is_number(Value) descr [deferred(), mode("+")].
is_number(Value) :- ssa.uses(User, _, Value), inst(User, _, Opcode), :list:member(Opcode, ["add", "sub", "mul", "xor", "icmp", "ashr"]).

shifts(Inst, Opcode, Value, fn:div(Bits, 8)) :-
  :list:member(Opcode, ["shl", "lshr"]), inst(Inst, _, Opcode), operand(Inst, 1, Amount), int_value(Amount, Bits), fn:mod(Bits, 8) = 0,
  ssa.input(Inst, 0, Value).

# The optimiser takes such an integer apart, and puts one together, by moving whole bytes.

leads(_, [/operand, Inst, Value, Path], Next) :-
  repacks(Inst, Bytes), stowed(Value, Path, Stowed), moved(Stowed, [Bytes, Bytes, 0], Moved), fetched(Moved, Inst, Next).

repacks(Inst, Bytes) :- packed(Inst), moves_bytes(Inst, Bytes).
repacks(Inst, Bytes) :- packed(Value), ssa.uses(Inst, _, Value), moves_bytes(Inst, Bytes).

Decl moves_bytes(Inst, Bytes) descr [deferred(), mode("+", "-")].
moves_bytes(Inst, 0) :- inst(Inst, _, Opcode), :list:member(Opcode, ["or", "zext", "trunc"]).
moves_bytes(Inst, Bytes) :- shifts(Inst, "shl", _, Bytes).
moves_bytes(Inst, fn:minus(0, Bytes)) :- shifts(Inst, "lshr", _, Bytes).

leads(_, [/value, Value, []], [/value, Value, [fn:onward()]]) :- packed(Value).
