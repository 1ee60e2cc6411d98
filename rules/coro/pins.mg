# The form of record that LLVM neither rewrites nor moves. For a value %x it is
#
#     !DIArgList(i1 false, i64 %x, i64 %x)
#     !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value)
#
# The split looks at the first operand alone, so that is a constant. The back end moves a record
# of one instruction to that instruction if it does not dominate, but blanks a record of two where
# it stands. LLVM asserts that an expression uses every operand, so the spare ones are pushed first.
#
# A pinned value is readable only while a register or a stack slot holds it, and is not copied past a phi
# that takes it. Floats are pinned on x86-64, AArch64 and 64-bit RISC-V.

Package coro!

Decl is_pin(Record) descr [deferred(), mode("+")] bound [/record].
is_pin(Record) :- dbg_arg_list(Record, _), dbg_operand(Record, 0, False), int_value(False, 0), value_type(False, Type), type_bits(Type, 1).

# A pin computes its value on DWARF's stack, so the record must give a value that fits there.
# Any other becomes poison: a debugger had better show nothing than the value of another resume point.
Decl pinnable(Record) descr [deferred(), mode("+")] bound [/record].
pinnable(Record) :- dbg_expression(Record, Expression), gives_value(Expression), !has_wide_operand(Record).

Decl gives_value(Expression) descr [deferred(), mode("+")] bound [/metadata].
gives_value(Expression) :- !dbg.computes(Expression).
gives_value(Expression) :- expression_op(Expression, _, "DW_OP_stack_value"), !expression_op(Expression, _, "DW_OP_LLVM_entry_value").

Decl has_wide_operand(Record) descr [deferred(), mode("+")] bound [/record].
has_wide_operand(Record) :- dbg_operand(Record, _, Value), value_type(Value, Type), module_of(Record, Module), !fits_stack(Module, Type).

Decl fits_stack(Module, Type) bound [/module, /type].
fits_stack(Module, Type) :- module(Module, _), type_kind(Type, "pointer").
fits_stack(Module, Type) :- target.pointer_bits(Module, Width), type_kind(Type, "integer"), type_bits(Type, Bits), Bits <= Width.

# Other targets keep a float in a register in another format, or at its other end.
fits_stack(Module, Type) :-
  target_triple(Module, Triple), :string:matches(Triple, "^(x86_64|aarch64|arm64|riscv64)-"),
  target.pointer_bits(Module, Width), type_kind(Type, "float"), type_bits(Type, Bits), Bits <= Width.

# When InstCombine folds the inputs of a phi into one, it gives the phi to the records of those inputs that come after it.
Decl superseded(Record, Inst) descr [deferred(), mode("+", "+")] bound [/record, /inst].
superseded(Record, Inst) :- merged_by(Record, Phi), cfg.inst_dominates(Phi, Inst).

merged_by(Record, Phi) :- pin_value(Record, Value), phi_incoming(Phi, _, Value, _), phi_incoming(Phi, 1, _, _).

pin_value(Record, Value) :- pinned(Record), dbg_operand(Record, _, Value), !constant(Value, _).
pin_value(Record, Value) :- dbg_arg_list(Record, _), is_pin(Record), dbg_operand(Record, _, Value), !constant(Value, _).

# Texts

Decl pinned_text(Record, Text) descr [deferred(), mode("+", "-")] bound [/record, /list].
pinned_text(Record, Text) :- !pinnable(Record), blank_text(Record, Text).
pinned_text(Record, Text) :-
  pinnable(Record), pin_operands(Record, Values), pin_computation(Record, Words), dbg_expression(Record, Expression), dbg.fragment_words(Expression, Fragment),
  text(Record, ["!DIArgList(i1 false, ", [/join, ", ", fn:list:concat(Values, Values)], ")"],
       fn:list:concat(Words, ["DW_OP_stack_value"], Fragment), Text).

Decl blank_text(Record, Text) descr [deferred(), mode("+", "-")] bound [/record, /list].
blank_text(Record, Text) :-
  dbg_operand(Record, 0, Value), value_type(Value, Type), dbg_expression(Record, Expression), dbg.fragment_words(Expression, Fragment),
  text(Record, [Type, " poison"], Fragment, Text).

pin_operands(Record, Values) :-
  pinned(Record), dbg_operand(Record, Index, Value), Item = fn:pair(Index, [/typed, Value])
  |> do fn:group_by(Record), let Values = fn:collect(Item).

pin_computation(Record, Words) :-
  pin_word(Record, Index, Position, Text), Word = fn:pair([Index, Position], Text)
  |> do fn:group_by(Record), let Words = fn:collect(Word).

# The record's own computation uses the second half of the operands.
pin_word(Record, -1, Argument, ["DW_OP_LLVM_arg, ", Argument]) :- spare_operands(Record, Spare), :range(0, Spare, Argument).
pin_word(Record, -1, 2, "DW_OP_LLVM_arg, 2") :- pinned(Record), !dbg_arg_list(Record, _).
pin_word(Record, Index, 0, ["DW_OP_LLVM_arg, ", fn:plus(Spare, Argument)]) :-
  spare_operands(Record, Spare), dbg_expression(Record, Expression),
  expression_op(Expression, Index, "DW_OP_LLVM_arg"), expression_arg(Expression, Index, 0, Argument).
pin_word(Record, Index, Position, Text) :-
  pinned(Record), dbg_expression(Record, Expression), dbg.computation_word(Expression, Index, Position, Text),
  !expression_op(Expression, Index, "DW_OP_LLVM_arg"), !expression_op(Expression, Index, "DW_OP_stack_value").

Decl spare_operands(Record, Count) descr [deferred()] bound [/record, /number].
spare_operands(Record, fn:plus(fn:list:len(Values), 1)) :- pin_operands(Record, Values).

Decl text(Record, Value, Words, Text) descr [deferred(), mode("+", "+", "+", "-")] bound [/record, /list, /list, /list].
text(Record, Value, Words, ["#dbg_value(", Value, ", ", Variable, ", !DIExpression(", [/join, ", ", Words], "), ", Location, ")"]) :-
  !dbg_intrinsic(Record, _), dbg_variable(Record, Variable), dbg_location(Record, Location).
text(Record, Value, Words,
     ["call void @llvm.dbg.value(metadata ", Value, ", metadata ", Variable, ", metadata !DIExpression(", [/join, ", ", Words], "))", [/location, Record]]) :-
  dbg_intrinsic(Record, _), dbg_variable(Record, Variable).

edit.declare("declare void @llvm.dbg.value(metadata, metadata, metadata)") :-
  movable(_, _, Record), dbg_intrinsic(Record, _), !declaration(_, "llvm.dbg.value"), rewritten(Record).

Decl rewritten(Record) descr [deferred(), mode("+")] bound [/record].
rewritten(Record) :- pinned(Record).
rewritten(Record) :- blanks(_, Record).
