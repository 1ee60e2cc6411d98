# What the other files need to know about Swift's SIL. These relations are derived whole: without SIL
# they are then known to be empty, and the rules that read them cost nothing.

Package dbg!

Decl sil_record(Record)
  descr [doc("A debug_value, or the variable of an alloc_stack or alloc_box."),
         example("dbg.sil_record(Record), dbg_variable(Record, Variable)")]
  bound [/record].
sil_record(Record) :- sil_function(Function), block(Block, Function), dbg_record(Record, Block, _).

Decl moved(Record)
  descr [doc("A SIL record that is marked [moveable_value_debuginfo] or [moved]: its location does not last for the whole function."),
         example("dbg.moved(Record)")]
  bound [/record].
moved(Record) :-
  sil_function(_), sil_record(Record), flag(Record, Mark), :list:member(Mark, ["moveable_value_debuginfo", "moved"]).

# The salvaged form of a constant has no operand, and says undef in its place.
Decl sil_constant(Record) bound [/record].
sil_constant(Record) :-
  sil_record(Record), dbg_expression(Record, Expression), expression_op(Expression, _, Operator),
  :list:member(Operator, ["op_constu", "op_consts", "transform"]).

# A struct's field is named by the operator's only argument, and a tuple's by its second.
Decl sil_fields(Expression, Fields) bound [/metadata, /list].
sil_fields(Expression, Fields) :- sil_path(Expression, _, Fields), !longer_path(Expression, Fields).

Decl sil_field(Expression, Index, Field) bound [/metadata, /number, /any].
sil_field(Expression, Index, Field) :-
  sil_function(_), expression_op(Expression, Index, Operator), :list:member(Operator, ["op_fragment", "fragment"]),
  expression_arg(Expression, Index, 0, Field).
sil_field(Expression, Index, Field) :-
  sil_function(_), expression_op(Expression, Index, "op_tuple_fragment"), expression_arg(Expression, Index, 1, Field).

Decl sil_path(Expression, Index, Fields) bound [/metadata, /number, /list].
sil_path(Expression, Index, [Field]) :- sil_field(Expression, Index, Field), !sil_field(Expression, fn:minus(Index, 1), _).
sil_path(Expression, Index, fn:list:append(Fields, Field)) :-
  sil_path(Expression, Previous, Fields), Index = fn:plus(Previous, 1), sil_field(Expression, Index, Field).

Decl longer_path(Expression, Fields) bound [/metadata, /list].
longer_path(Expression, Fields) :- sil_path(Expression, Index, Fields), sil_field(Expression, Later, _), Later > Index.

# Lifetimes. Any SIL value may be destroyed or consumed, and a record says that its operand is alive.

reads_through(Record, Value) :- sil_record(Record), dbg_operand(Record, 0, Value), !constant(Value, _).

update(Function, Value, Record, /alive) :- mortal(Function, Record, Value), sil_record(Record).

ends(Inst, Value) :- consumes(Inst, Value).
ends(Inst, Slot) :- empties(Inst, Address), accesses(Address, Slot).
ends(End, Yielded) :-
  sil_inst(End, Opcode), :list:member(Opcode, ["end_apply", "abort_apply"]), operand(End, 0, Token),
  sil_defines(Begin, Last, Token), sil_defines(Begin, Index, Yielded), Index < Last.

revives(Inst, Slot) :- fills(Inst, Address), accesses(Address, Slot).

Decl sil_inst(Inst, Opcode) bound [/inst, /string].
sil_inst(Inst, Opcode) :- sil_function(Function), block(Block, Function), inst(Inst, Block, Opcode).

Decl consumes(Inst, Value) bound [/inst, /value].
consumes(Inst, Value) :-
  sil_inst(Inst, Opcode), operand(Inst, 0, Value),
  :list:member(Opcode, ["destroy_value", "end_lifetime", "end_borrow", "end_access", "move_value",
                        "dealloc_stack", "dealloc_stack_ref", "dealloc_box", "dealloc_ref"]).
consumes(Store, Value) :- sil_inst(Store, "store"), flag(Store, Mark), Mark != "trivial", operand(Store, 0, Value).
consumes(Call, Value) :- passes(Call, "owned", Value), !retained(Value).
consumes(Inst, Value) :-
  owned(Value), operand(Inst, _, Value), inst(Inst, _, Opcode),
  :list:member(Opcode, ["br", "struct", "tuple", "enum", "destructure_struct", "destructure_tuple", "unchecked_enum_data", "switch_enum",
                        "upcast", "unchecked_ref_cast", "init_existential_ref", "convert_function", "mark_unresolved_non_copyable_value"]).

Decl owned(Value) bound [/value].
owned(Value) :- sil_defines(_, _, Value), flag(Value, "owned").
owned(Value) :- sil_inst(Value, Opcode), :list:member(Opcode, ["copy_value", "explicit_copy_value", "move_value"]).
owned(Value) :- sil_inst(Value, "load"), flag(Value, Mark), Mark != "trivial".

# Once ownership is lowered, a retain may keep a value alive past a call that takes it.
Decl retained(Value) bound [/value].
retained(Value) :- sil_inst(Retain, Opcode), :list:member(Opcode, ["strong_retain", "retain_value"]), operand(Retain, 0, Value).

Decl empties(Inst, Address) bound [/inst, /value].
empties(Inst, Address) :- sil_inst(Inst, "destroy_addr"), operand(Inst, 0, Address).
empties(Inst, Address) :- sil_inst(Inst, _), flag(Inst, "take"), operand(Inst, 0, Address).
empties(Call, Address) :- passes(Call, "in", Address).

Decl fills(Inst, Address) bound [/inst, /value].
fills(Inst, Address) :- sil_inst(Inst, Opcode), :list:member(Opcode, ["store", "copy_addr", "explicit_copy_addr"]), operand(Inst, 1, Address).
fills(Call, Address) :- passes(Call, "out", Address).

Decl passes(Call, Convention, Value) bound [/inst, /string, /value].
passes(Call, Convention, Value) :- sil_inst(Call, _), attribute(Call, Index, Convention, _), call_arg(Call, Index, Value).

Decl accesses(Address, Slot) descr [deferred(), mode("+", "-"), mode("-", "+")] bound [/value, /value].
accesses(Slot, Slot).
accesses(Address, Slot) :- inst(Address, _, "begin_access"), operand(Address, 0, Slot).

born(Function, Value, Owner) :- sil_defines(Owner, _, Value), !param(Value, Function, _).

# Scopes are not read, so a variable's is its function. Its builds are matched by names.

home(Function, Variable, /none, Home) :- sil_function(Function), variable(Function, Variable, _), frame_numbers(Function, /function, /none, Home, _).
frame_of(Function, Inst, /function, /none) :- sil_function(Function), block(Block, Function), inst(Inst, Block, _).

has_code(Module, Function, Name, Name) :- sil_function(Function), module_of(Function, Module), function(Function, Name).
variable_key(Function, Variable, Owner, [Owner, Name, Argument]) :-
  sil_function(Function), shown(Function, Variable, _), function(Function, Owner), text_field(Variable, "name", Name),
  number_field(Variable, "argno", Argument).
