# Where debug records put their variables: in a value, or in the memory that it points to.
#
# An expression is a computation and then, if it describes part of a variable, a fragment. This pack
# reads the simple computations, after which the variable's bytes lie somewhere unchanged. It looks
# at one record at a time; pack dbg tells where each holds.

Package storage [private_by_default()]!

Decl piece(Record, Value, Form, Shift, Fragment)
  descr [doc("A record puts a fragment of its variable, /whole or [Offset, Size] in bits, somewhere unchanged. It is the /value plus Shift, the /part of an integer from byte Shift on, at the /address plus Shift, or /indirect: behind the pointer that lies there. An assign record may give both a value and an address."),
         example("storage.piece(Record, Slot, /address, 0, /whole), dbg_variable(Record, Variable)")]
  bound [/record, /value, /name, /number, fn:Union(/name, /list)].
piece(Record, Value, Form, Shift, Fragment) :-
  dbg_expression(Record, Expression), reading(Expression, Computed, Shift, Fragment),
  dbg_record(Record, _, Kind), form(Kind, Computed, Form), dbg_operand(Record, 0, Value), !dbg_arg_list(Record, _).
piece(Record, Address, /address, 0, Fragment) :-
  dbg_assign(Record, _, Path), md_length(Path, 0), dbg_address(Record, Address),
  dbg_expression(Record, Expression), reading(Expression, /value, 0, Fragment).

# The operand of a declare is an address already.
form(Kind, Form, Form) :- :list:member(Kind, ["value", "assign", "declare_value"]), :list:member(Form, [/value, /part, /address]).
form(Kind, /value, /address) :- :list:member(Kind, ["declare", "addr"]).
form(Kind, /address, /indirect) :- :list:member(Kind, ["declare", "addr"]).

Decl reading(Expression, Form, Shift, Fragment)
  descr [doc("What a simple expression makes of its operand, as in storage.piece for a value record."),
         example("storage.reading(Expression, /address, Shift, Fragment)")]
  bound [/metadata, /name, /number, fn:Union(/name, /list)].
reading(Expression, Form, Shift, /whole) :- computes(Expression, End, Form, Shift), md_length(Expression, End).
reading(Expression, Form, Shift, [From, Size]) :-
  computes(Expression, End, Form, Shift), bit_field(Expression, End, From, Size), md_length(Expression, fn:plus(End, 1)), modest(From), modest(Size).

Decl global_piece(Global, Variable, Expression)
  descr [doc("A global variable of the IR holds a DIGlobalVariable, or the piece of it that an expression describes."),
         example("storage.global_piece(Global, Variable, Expression), storage.reading(Expression, /value, 0, Fragment)")]
  bound [/global, /metadata, /metadata].
global_piece(Global, Variable, Expression) :-
  global(Global, "variable", _), attachment(Global, "dbg", Pair), md_ref(Pair, "var", Variable), md_ref(Pair, "expr", Expression).

Decl start(Fragment, Bit)
  descr [doc("The bit of its variable at which a fragment starts."),
         example("storage.piece(Record, _, _, _, Fragment), storage.start(Fragment, Bit)"), deferred(), mode("+", "-")]
  bound [fn:Union(/name, /list), /number].
start(/whole, 0).
start([From, _], From).

Decl bit_field(Expression, Index, From, Size)
  descr [doc("The operator at Index makes an expression describe only some bits of a variable."),
         example("storage.bit_field(Expression, _, From, Size)")]
  bound [/metadata, /number, /number, /number].
bit_field(Expression, Index, From, Size) :-
  expression_op(Expression, Index, Operator), :list:member(Operator, ["DW_OP_LLVM_fragment", "DW_OP_bit_piece"]),
  expression_arg(Expression, Index, 0, From), expression_arg(Expression, Index, 1, Size).

# The operators before End leave the operand alone, add to it, or read what it points to.
computes(Expression, 0, /value, 0) :- md_node(Expression, "DIExpression").
computes(Expression, 1, /value, Shift) :- operator(Expression, 0, "DW_OP_plus_uconst", Shift), Shift > 0, modest(Shift).
computes(Expression, fn:plus(End, 1), /address, Shift) :- computes(Expression, End, /value, Shift), expression_op(Expression, End, "DW_OP_deref").

# The optimiser describes a piece that it has cut out of an integer by a shift and a truncation.
computes(Expression, fn:plus(Index, 3), /part, Shift) :-
  data_layout_setting(_, "endian", "little"), shifts_down(Expression, Index, Shift),
  operator(Expression, Index, "DW_OP_LLVM_convert", Wide), operator(Expression, fn:plus(Index, 1), "DW_OP_LLVM_convert", Bits), Wide > Bits,
  expression_op(Expression, fn:plus(Index, 2), "DW_OP_stack_value"), bit_field(Expression, fn:plus(Index, 3), _, Bits).

shifts_down(Expression, 0, 0) :- expression_op(Expression, 0, "DW_OP_LLVM_convert").
shifts_down(Expression, 2, fn:div(Bits, 8)) :-
  operator(Expression, 0, "DW_OP_constu", Bits), Bits > 0, Bits < 128, fn:mod(Bits, 8) = 0, expression_op(Expression, 1, "DW_OP_shr").

Decl operator(Expression, Index, Operator, Argument) descr [deferred()].
operator(Expression, Index, Operator, Argument) :- expression_op(Expression, Index, Operator), expression_arg(Expression, Index, 0, Argument).

# Small enough to compute with.
Decl modest(Number) descr [deferred(), mode("+")].
modest(Number) :- Number >= 0, Number < fn:shift:left(1, 56).
