# An expression of LLVM 3.7 can dereference, add a constant to an address, and end with a piece.
# A record that computes anything else says instead that its bits have no location. There is no poison.

Package dxil37!

Decl expression(Expression, Text)
  descr [doc("What an expression of a record becomes, if it must change. Text is as in an edit."),
         example("dxil37.expression(Expression, Text)")]
  bound [/metadata, /any].
expression(Expression, ["!DIExpression(", [/join, ", ", Steps], ")"]) :- renamed(Expression), !inexpressible(Expression), steps(Expression, Steps).
expression(Expression, ["!DIExpression(DW_OP_bit_piece, ", Offset, ", ", Bits, ")"]) :-
  inexpressible(Expression), dbg.bit_field(Expression, _, Offset, Bits).
expression(Expression, "!DIExpression()") :- inexpressible(Expression), !dbg.bit_field(Expression, _, _, _).

Decl inexpressible(Expression)
  descr [doc("An expression with an operator that LLVM 3.7 lacks."),
         example("dbg_expression(Record, Expression), dxil37.inexpressible(Expression)")]
  bound [/metadata].
inexpressible(Expression) :- expression_op(Expression, Index, _), !step(Expression, Index, _).

renamed(Expression) :- expression_op(Expression, _, Operator), :list:member(Operator, ["DW_OP_plus_uconst", "DW_OP_LLVM_fragment"]).

step(Expression, Index, "DW_OP_deref") :- expression_op(Expression, Index, "DW_OP_deref").
step(Expression, Index, ["DW_OP_bit_piece, ", Offset, ", ", Bits]) :- dbg.bit_field(Expression, Index, Offset, Bits).
# Today's DW_OP_plus has no argument; one that has is LLVM 3.7's.
step(Expression, Index, ["DW_OP_plus, ", [/unsigned, Bytes]]) :-
  expression_op(Expression, Index, Operator), :list:member(Operator, ["DW_OP_plus_uconst", "DW_OP_plus"]),
  expression_arg(Expression, Index, 0, Bytes).

steps(Expression, Steps) :-
  step(Expression, Index, Text) |> do fn:group_by(Expression), let Steps = fn:collect(Index, Text).

edit.set_field(Record, "expression", Text) :- stage("operands"), dbg_expression(Record, Expression), expression(Expression, Text).

edit.set_operand(Record, 0, "undef") :-
  stage("operands"), dbg_expression(Record, Expression), inexpressible(Expression), dbg_operand(Record, 0, _).
edit.set_operand(Record, 0, "undef") :- stage("operands"), dbg_operand(Record, 0, Value), poisoned(Value), !without_poison(Value, _).
edit.set_field(Record, "value", Text) :-
  stage("operands"), dbg_operand(Record, 0, Value), without_poison(Value, Text),
  dbg_expression(Record, Expression), !inexpressible(Expression).

poisoned(Constant) :- constant(Constant, "poison").
poisoned(Constant) :- poisoned(Part), operand(Constant, _, Part), constant(Constant, _).

# The other elements of a vector or aggregate stay, unless a quoted text in it might hold the word too.
without_poison(Constant, fn:string:replace(Spelling, " poison", " undef", -1)) :-
  poisoned(Constant), Spelling = fn:string:concat(Constant), !:string:contains(Spelling, "\"").

# Expressions are numbered nodes, and llvm.dbg.value has an offset.

used(Expression) :- dbg_expression(_, Expression).

edit.node(Expression, Expression) :- stage("downgrade"), used(Expression).
edit.replace_uses(Expression, [/node, Expression]) :- stage("downgrade"), used(Expression).

edit.set_field(Record, "offset", "i64 0") :- stage("downgrade"), dxil.needs_offset(Record).

edit.replace(Function, ["declare void @llvm.dbg.value(metadata, i64, metadata, metadata) ", [/attributes, Function, "function"]]) :-
  stage("downgrade"), declaration(Function, "llvm.dbg.value"), global_type(Function, Signature), type_length(Signature, 3).
