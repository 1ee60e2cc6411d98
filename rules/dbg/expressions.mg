# An expression is a computation and then, if it describes part of a variable, a fragment.

Package dbg!

Decl fragment(Expression, Fragment)
  descr [doc("The part of a variable that an expression describes: /whole, [Offset, Size] in bits, or for SIL a list of fields."),
         example("dbg_expression(Record, Expression), dbg.fragment(Expression, Fragment)"),
         deferred(), mode("+", "-")]
  bound [/metadata, /any].
fragment(Expression, fn:if(fn:part(Expression, Fragment), Fragment, /whole)).

Decl part(Expression, Fragment) bound [/metadata, /list].
part(Expression, [From, Size]) :- bit_field(Expression, _, From, Size).
part(Expression, Fields) :- sil_fields(Expression, Fields).

Decl bit_field(Expression, Index, From, Size)
  descr [doc("The operator at Index makes an expression describe only some bits of a variable."),
         example("dbg.bit_field(Expression, _, From, Size)"),
         deferred()]
  bound [/metadata, /number, /number, /number].
bit_field(Expression, Index, From, Size) :- storage.bit_field(Expression, Index, From, Size).

Decl bits(Expression, From, Size)
  descr [doc("The bits of a variable that a DIExpression describes. The whole variable counts as 2^62 bits."),
         example("dbg_expression(Record, Expression), dbg.bits(Expression, From, Size)"),
         deferred(), mode("+", "-", "-")]
  bound [/metadata, /number, /number].
bits(Expression, From, Size) :- bit_field(Expression, _, From, Size), From >= 0, Size > 0.
bits(Expression, 0, fn:shift:left(1, 62)) :- !part(Expression, _).

Decl computes(Expression)
  descr [doc("An expression that does more than hand on its one operand."),
         example("dbg_expression(Record, Expression), dbg.computes(Expression)")]
  bound [/metadata].
computes(Expression) :-
  expression_op(Expression, _, Operator),
  !:list:member(Operator, ["DW_OP_LLVM_fragment", "DW_OP_bit_piece", "DW_OP_stack_value", "op_fragment", "op_tuple_fragment"]).

Decl dereferences(Expression)
  descr [doc("An expression that reads memory."),
         example("dbg_expression(Record, Expression), dbg.dereferences(Expression)")]
  bound [/metadata].
dereferences(Expression) :- expression_op(Expression, _, Operator), :string:starts_with(Operator, "DW_OP_deref").

# Texts, from which edits build new expressions

Decl computation_word(Expression, Index, Position, Text)
  descr [doc("An operator other than the fragment, at position -1, or one of its arguments, as a text for an edit."),
         example("dbg.computation_word(Expression, Index, Position, Text)"),
         deferred()]
  bound [/metadata, /number, /number, /any].
computation_word(Expression, Index, -1, Operator) :- expression_op(Expression, Index, Operator), !bit_field(Expression, Index, _, _).
computation_word(Expression, Index, Position, [/unsigned, Argument]) :-
  expression_arg(Expression, Index, Position, Argument), !bit_field(Expression, Index, _, _).

Decl fragment_words(Expression, Words)
  descr [doc("The operator and arguments with which an expression names its fragment, as texts for an edit. The list is empty for a whole variable."),
         example("dbg_expression(Record, Expression), dbg.fragment_words(Expression, Words)"),
         deferred(), mode("+", "-")]
  bound [/metadata, /list].
fragment_words(Expression, [Operator, From, Size]) :- bit_field(Expression, Index, From, Size), expression_op(Expression, Index, Operator).
fragment_words(Expression, []) :- !bit_field(Expression, _, _, _).
