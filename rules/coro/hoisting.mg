# Keeps a variable that changes between suspends from showing an old value.
#
# The switch form has one resume function for all its suspends. There, coro-split turns a record
# of a spilled value into one that reads the frame, and SROA then moves every such record to the
# function's entry, where the last of a variable wins at all resume points.
#
# So of a piece that varies, only the copies of one record, its anchor, are left to move. All
# other records of spilled values are pinned: coro-split looks at the first operand alone, so a
# constant is put there. Where no location is known, poison hides the anchor.

Package coro!

Decl pinned(Record)
  descr [doc("A record whose copies give its value as the second operand of a DIArgList, so that LLVM leaves them in place."),
         example("coro.pinned(Record)")]
  bound [/record].
pinned(Record) :- unsettled(Function, Piece), dbg.piece_of(Function, Record, Piece), movable(Record), !as_anchor(Function, Piece, Record).

Decl blanks(Inst, Record)
  descr [doc("The pack puts poison for the fragment of a record before a resume point, where LLVM would otherwise show that record's value."),
         example("coro.blanks(Inst, Record)")]
  bound [/inst, /record].
blanks(Inst, Anchor) :-
  anchor(Function, Piece, Anchor), reaches(Function, Piece, Block), inst(Inst, Block, _), resumes(_, Inst), !stated(Function, Piece, Inst).

Decl stated(Function, Piece, Inst) descr [private()] bound [/function, /record, /inst].
stated(Function, Piece, Inst) :- anchor(Function, Piece, _), dbg.piece_of(Function, Record, Piece), restates(Inst, Record).
stated(Function, Piece, Inst) :- anchor(Function, Piece, _), dbg.piece_of(Function, Record, Piece), dbg_before(Record, Inst).

# A record that was there before must not move either, or a copy would outlast it.
Decl reloads(Record) descr [private()] bound [/record].
reloads(Record) :-
  unsettled(Function, Piece), dbg.piece_of(Function, Record, Piece), movable(Record),
  dbg_operand(Record, 0, Value), dbg_record(Record, Block, _), leg_of(Function, Block, Leg), !defined_in(Function, Value, Leg).
# Any other could move too, once a pass has folded its value into a spilled one or put it in another leg.
reloads(Record) :-
  pinned(Record), dbg_record(Record, Block, _), leg_of(Function, Block, Leg), !entry_block(Function, Leg), !folds_to_list(Record).

# Such a record becomes a list by itself. Pinned as well, the back end may place it before its assignment.
Decl folds_to_list(Record) descr [private(), deferred(), mode("+")] bound [/record].
folds_to_list(Record) :-
  dbg_operand(Record, 0, Value), recomputed(Value), operand(Value, 0, Left), operand(Value, 1, Right), !constant(Left, _), !constant(Right, _).

# Pieces

Decl movable(Record) descr [private(), deferred(), mode("+")] bound [/record].
movable(Record) :-
  dbg_operand(Record, 0, Value), !constant(Value, _), !global(Value, _, _),
  !dbg_arg_list(Record, _), !dbg.declares(Record), !dbg_record(Record, _, "addr").

Decl first_copied(Function, Piece, First) descr [private()] bound [/function, /record, /record].
first_copied(Function, Piece, First) :-
  exposed(Function), dbg.piece_of(Function, Record, Piece), restates(_, Record), movable(Record)
  |> do fn:group_by(Function, Piece), let First = fn:min(Record).

Decl unsettled(Function, Piece) descr [private()] bound [/function, /record].
unsettled(Function, Piece) :- copied(Function, Piece), varies(Function, Piece).
unsettled(Function, Other) :- copied(Function, Piece), dbg.overlaps(Function, Piece, Other).

Decl copied(Function, Piece) descr [private()] bound [/function, /record].
copied(Function, Piece) :- exposed(Function), dbg.piece_of(Function, Record, Piece), restates(_, Record).

Decl varies(Function, Piece) descr [private()] bound [/function, /record].
varies(Function, Piece) :- exposed(Function), dbg.overlaps(Function, Piece, _).
varies(Function, Piece) :- exposed(Function), dbg.piece_of(Function, Record, Piece), !dbg.agree(Record, Piece).

Decl anchor(Function, Piece, Record) descr [private()] bound [/function, /record, /record].
anchor(Function, Piece, Record) :- first_copied(Function, Piece, Record), varies(Function, Piece), !contested(Function, Piece).

# Poison for such a piece would wipe out the copy of the other.
Decl contested(Function, Piece) descr [private()] bound [/function, /record].
contested(Function, Piece) :- dbg.overlaps(Function, Piece, Other), copied(Function, Other).

Decl as_anchor(Function, Piece, Record) descr [private(), deferred(), mode("+", "+", "+")] bound [/function, /record, /record].
as_anchor(Function, Piece, Record) :- anchor(Function, Piece, Anchor), dbg.agree(Record, Anchor), !carried(Anchor).

# Loop rotation gives such a value one slot in the loop and another after it, so its copies are pinned after all.
Decl carried(Record) descr [private(), deferred(), mode("+")] bound [/record].
carried(Record) :- dbg_operand(Record, 0, Phi), inst(Phi, Block, "phi"), cfg.in_cycle(Block).

# Before its first assignment a variable has no value to get wrong.
Decl reaches(Function, Piece, Leg) descr [private()] bound [/function, /record, /block].
reaches(Function, Piece, Next) :-
  assigns(Function, Piece, Record), dbg_record(Record, Block, _), leg_of(Function, Block, Leg), next_leg(Function, Leg, Next).
reaches(Function, Piece, Next) :- reaches(Function, Piece, Leg), next_leg(Function, Leg, Next).

Decl assigns(Function, Piece, Record) descr [private()] bound [/function, /record, /record].
assigns(Function, Piece, Record) :- anchor(Function, Piece, _), dbg.piece_of(Function, Record, Piece).
assigns(Function, Piece, Record) :- anchor(Function, Piece, _), dbg.overlaps(Function, Piece, Other), dbg.piece_of(Function, Record, Other).

# Edits

edit.insert(Place, Anchor, Record, Text) :- restates(Inst, Record), pinned(Record), place(Inst, Place, Anchor), pinned_text(Record, Text).
edit.replace(Record, Text) :- reloads(Record), pinned_text(Record, Text).
edit.insert(Place, Anchor, Record, Text) :-
  blanks(Inst, Record), place(Inst, Place, Anchor), dbg_operand(Record, 0, Value), value_type(Value, Type),
  dbg_expression(Record, Expression), text(Record, [Type, " poison"], Expression, Text).

edit.declare("declare void @llvm.dbg.value(metadata, metadata, metadata)") :-
  unsettled(Function, Piece), dbg.piece_of(Function, Record, Piece), dbg_intrinsic(Record, _), !declaration(_, "llvm.dbg.value").

Decl pinned_text(Record, Text) descr [private(), deferred(), mode("+", "-")] bound [/record, /list].
pinned_text(Record, Text) :-
  dbg_operand(Record, 0, Value), dbg_expression(Record, Expression), shifted(Expression, Shifted),
  text(Record, ["!DIArgList(i1 false, ", [/typed, Value], ")"], Shifted, Text).

Decl shifted(Expression, Text) descr [private(), deferred(), mode("+", "-")] bound [/metadata, /string].
shifted(Expression, "!DIExpression(DW_OP_LLVM_arg, 1)") :- !expression_op(Expression, 0, _).
shifted(Expression, Text) :-
  expression_op(Expression, 0, _), Text = fn:string:replace(fn:string:concat(Expression), "(", "(DW_OP_LLVM_arg, 1, ", 1).

Decl text(Record, Value, Expression, Text) descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/record, /list, /any, /list].
text(Record, Value, Expression, ["#dbg_value(", Value, ", ", Variable, ", ", Expression, ", ", Location, ")"]) :-
  !dbg_intrinsic(Record, _), dbg_variable(Record, Variable), dbg_location(Record, Location).
text(Record, Value, Expression,
     ["call void @llvm.dbg.value(metadata ", Value, ", metadata ", Variable, ", metadata ", Expression, ")", [/location, Record]]) :-
  dbg_intrinsic(Record, _), dbg_variable(Record, Variable).
