# Where each source variable lives, at any instruction.
#
# An instance is a variable in one inlined copy of its function. A record gives a location to a
# fragment of an instance, until another record touches any of those bits. Two records agree if
# they have the same operands and expression.
#
# records.mg reads single records, flow.mg follows them through the control flow, and this file
# answers questions from that. The answers are not stored: each is a binary search.
#
# - A declare record holds in its whole function, and nothing holds in unreachable code.
# - A location that reads memory ends with that memory's llvm.lifetime.end.
# - An assign record that is linked to a store holds, but has no dbg.value: the variable is in memory, and
#   may have changed.
# - Only in_scope heeds lexical scopes.
#
# A file is read as Swift SIL if its name ends in .sil, or if it is not LLVM IR and has a sil_stage or sil
# line. Only its functions are read, and their instructions may be unknown, except for terminators.
#
# - Functions, blocks and instructions give the usual relations, and sil_function. A block is spelled
#   @f:%bb0, with .block after it if a value has that name.
# - A block's argument, or a result in a list, is a /param with a row of sil_defines. Those of the entry
#   block are in param.
# - [take] and an argument's @owned are flags, and loc gives source_position.
# - apply, begin_apply and try_apply give call and call_arg, and attribute for @async and each argument's
#   convention.
# - A debug_value with a name is a record. An alloc_stack or alloc_box with a name has a record after it.
# - A variable is a node such as !SILVariable(let "x", argno 1, loc "a.swift":3:4, scope 2). Its place and
#   scope are the instruction's, unless its name has others. A fragment is a list of fields.
# - A location ends when its operand is destroyed, deallocated, taken, stored, passed as @owned or @in,
#   forwarded while plainly owned, or no longer yielded.
# - Edits can insert, copy, replace and delete, and must name new values in their own text. --verify refuses
#   SIL, and dbg-clean leaves it as it is.

Package dbg [private_by_default()]!

Decl holds(At, Variable, CallSite, Fragment, Record)
  descr [doc("On every path to an instruction or record, the last record that touches a fragment agrees with Record, which may be undef. A declare record holds in its whole function."),
         example(`inst(At, _, "ret"), dbg.holds(At, Variable, CallSite, Fragment, Record)`),
         deferred()]
  bound [fn:Union(/inst, /record), /metadata, /any, /any, /record].
holds(At, Variable, CallSite, Fragment, Record) :-
  block_item(At, Block, _), block(Block, Function), position(At, Function, Position),
  piece(Function, Variable, CallSite, Fragment, Piece), range_starts(Function, Piece, Starts),
  sorted.last_up_to(Starts, Position, From), range_from(Function, Piece, From, To, Record), Position < To.

# The mode keeps the search ahead of the look-up.
Decl range_from(Function, Piece, From, To, Record) descr [deferred(), mode("+", "+", "+", "-", "-")] bound [/function, /record, /number, /number, /record].
range_from(Function, Piece, From, To, Record) :- piece_range(Function, Piece, From, To, Record).

Decl range_starts(Function, Piece, Starts) bound [/function, /record, /list].
range_starts(Function, Piece, Starts) :-
  piece_range(Function, Piece, From, _, _) |> do fn:group_by(Function, Piece), let Starts = fn:collect(From).

Decl value(At, Variable, CallSite, Fragment, Value)
  descr [doc("The value that is a variable, or a fragment of it, on every path to an instruction or record. For one in memory, or computed by an expression, see holds."),
         example(`inst(At, _, "ret"), dbg.value(At, Variable, _, _, Value), md_string(Variable, "name", Name)`),
         deferred()]
  bound [fn:Union(/inst, /record), /metadata, /any, /any, /value].
value(At, Variable, CallSite, Fragment, Value) :-
  holds(At, Variable, CallSite, Fragment, Record), plain_value(Record, Value), !unavailable(Record, At).

Decl unavailable(Record, At)
  descr [doc("An operand of a record is an instruction that does not dominate At. LLVM lets a record come before its operand."),
         example("dbg_before(Record, At), dbg.unavailable(Record, At)"),
         deferred(), mode("+", "+")]
  bound [/record, fn:Union(/inst, /record)].
unavailable(Record, At) :- dbg_operand(Record, _, Value), inst(Value, _, _), !cfg.available(Value, At).

Decl dominating(At, Variable, CallSite, Fragment, Record)
  descr [doc("The nearest record of a fragment that every path to an instruction or record passes. Some paths may pass others after it, so it need not hold."),
         example(`inst(At, _, "ret"), dbg.dominating(At, Variable, CallSite, Fragment, Record), !dbg.holds(At, Variable, CallSite, Fragment, _)`),
         deferred()]
  bound [fn:Union(/inst, /record), /metadata, /any, /any, /record].
dominating(At, Variable, CallSite, Fragment, Record) :-
  block_item(At, Block, _), block(Block, Function), position(At, Function, Position),
  piece(Function, Variable, CallSite, Fragment, Piece),
  nearest_record(Function, Piece, Position, Record).

Decl nearest_record(Function, Piece, Position, Record) descr [deferred(), mode("+", "+", "+", "-")] bound [/function, /record, /number, /record].
nearest_record(Function, Piece, Position, Record) :- governs(Function, Piece, Position, Start), record_above(Function, Piece, Start, Record).
nearest_record(Function, Record, Position, Record) :- lone(Function, Record, From, To), From <= Position, Position < To.

# The nearest definition, or one around it, that is a record of the piece.
Decl record_above(Function, Piece, Start, Record) bound [/function, /record, /number, /record].
record_above(Function, Piece, Start, Record) :- own_record(Function, Piece, Start, Record).
record_above(Function, Piece, Inner, Record) :- inherits(Function, Piece, Inner, Outer), record_above(Function, Piece, Outer, Record).

Decl own_record(Function, Piece, Start, Record) bound [/function, /record, /number, /record].
own_record(Function, Piece, Start, Record) :- eventful(Function, Piece), piece_of(Function, Record, Piece), effect(Function, Record, _, Start).

Decl inherits(Function, Piece, Inner, Outer) bound [/function, /any, /number, /number].
inherits(Function, Piece, Inner, Outer) :- lies_within(Function, Piece, Inner, Outer), !own_record(Function, Piece, Inner, _).

Decl range(Function, Record, From, To)
  descr [doc("A record holds at the positions from From up to, but without, To. These ranges are all of holds in linear space."),
         example(`dbg.range("@main", Record, From, To)`),
         deferred()]
  bound [/function, /record, /number, /number].
range(Function, Record, From, To) :- piece_range(Function, _, From, To, Record).
