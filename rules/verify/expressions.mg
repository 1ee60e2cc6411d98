# The expressions of debug info: their operators, and the fragment of a variable that they name.

Package verify!

operator("^DW_OP_(LLVM_(fragment|convert|extract_bits_[sz]ext)|bregx)$", 2).
operator("^DW_OP_(const[su]|plus_uconst|deref_size|regx|breg\\d+|LLVM_(tag_offset|entry_value|arg))$", 1).
operator(fn:string:concat(
  "^DW_OP_(plus|minus|mul|div|mod|or|and|xor|shl|shr|shra|not|neg|abs|deref|xderef|dup|swap|over|rot|drop|eq|ne|gt|ge|lt|le|",
  "lit0|reg\\d+|stack_value|push_object_address|LLVM_implicit_pointer)$"), 0).

arity(Operator, Arguments) :- step(_, _, Operator), operator(Pattern, Arguments), :string:matches(Operator, Pattern).

step(Expression, Index, Operator) :- examined_expression(Expression), expression_op(Expression, Index, Operator), !numeric(Expression).

examined_expression(Expression) :- record(Record, _, _), expression_of(Record, Expression).
examined_expression(Expression) :- debug_node(Node, _), metadata_changed(), md_ref(Node, "expr", Expression).

# Operators may be written as numbers, which the facts do not tell from arguments.
Decl numeric(Expression) descr [deferred(), mode("+")] bound [/metadata].
numeric(Expression) :- expression_op(Expression, 0, Operator), :string:to_number(Operator, _).

unknown_debug_word(Expression, fn:string:concat("an expression cannot use ", Operator)) :- step(Expression, _, Operator), !arity(Operator, _).
metadata_flaw(Expression, fn:string:concat(Operator, " takes ", Count, " arguments")) :-
  step(Expression, Index, Operator), arity(Operator, Count), Count > 0, !expression_arg(Expression, Index, fn:minus(Count, 1), _).
metadata_flaw(Expression, fn:string:concat(Operator, " takes ", Count, " arguments")) :-
  step(Expression, Index, Operator), arity(Operator, Count), expression_arg(Expression, Index, Count, Extra), :range(0, 6, Extra).
metadata_flaw(Expression, "a fragment must end its expression") :- step(Expression, Index, "DW_OP_LLVM_fragment"), step(Expression, fn:plus(Index, 1), _).
metadata_flaw(Expression, "only a fragment can follow DW_OP_stack_value") :-
  step(Expression, Index, "DW_OP_stack_value"), step(Expression, fn:plus(Index, 1), Next), Next != "DW_OP_LLVM_fragment".

fragment(Record, Variable, Offset, Bits) :-
  step(Expression, Index, "DW_OP_LLVM_fragment"), dbg_expression(Record, Expression), record(Record, _, Variable),
  expression_arg(Expression, Index, 0, Offset), expression_arg(Expression, Index, 1, Bits), !md_keyword(Variable, "flags", "DIFlagArtificial").

bad_record(Record, Variable, "this fragment does not lie within its variable") :-
  fragment(Record, Variable, Offset, Bits), dbg.variable_bits(Variable, Size), fn:wrap:plus(Offset, Bits) > Size.
bad_record(Record, Variable, "a fragment cannot be all of its variable") :- fragment(Record, Variable, 0, Bits), dbg.variable_bits(Variable, Bits).
