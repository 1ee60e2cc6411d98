# Keeps a variable from showing a value that it has at another resume point.
#
# The switch form has one resume function for all its suspends. There, coro-split turns a record
# of a spilled value into one that reads the frame, and SROA then moves every such record to the
# function's entry, where the last of a variable wins at all resume points.
#
# So each piece keeps plain records of one value at most, which must be faithful. All its other
# records in resumed code are pinned. If the piece varies, that value is its anchor, and guards.mg
# overrides it wherever it does not hold.

Package coro!

Decl pinned(Record)
  descr [doc("A record that LLVM would falsify in a resume function. Its copies, and the record itself if it follows a suspend, are written as a DIArgList, which LLVM leaves alone, or as poison if the value does not fit that form."),
         example("coro.pinned(Record)")]
  bound [/record].
pinned(Record) :- fragile(_, _, Record).

edit.replace(Record, Text) :- pinned(Record), dbg_record(Record, Block, _), resumed(_, Block), pinned_text(Record, Text).

# The records whose operands the split looks at.
movable(Function, Piece, Record) :-
  exposed(Function), dbg.piece_of(Function, Record, Piece), portable(Record), !is_pin(Record),
  dbg_operand(Record, _, Value), !constant(Value, _), !global(Value, _, _).

fragile(Function, Piece, Record) :- movable(Function, Piece, Record), !faithful(Record).
fragile(Function, Piece, Record) :- movable(Function, Piece, Record), varies(Function, Piece), !as_anchor(Function, Piece, Record).

varies(Function, Piece) :- exposed(Function), dbg.overlaps(Function, Piece, _).
varies(Function, Piece) :- exposed(Function), dbg.piece_of(Function, Record, Piece), !dbg.agree(Record, Piece).

# Anchors. Poison for one of two overlapping pieces would wipe out the other, so those have none.
# Nor has a piece with a record that lingers, since that would come after the anchor.

anchor(Function, Piece, First) :-
  varies(Function, Piece), !dbg.overlaps(Function, Piece, _), !lingers(Function, Piece, _),
  movable(Function, Piece, Record), resumes_with(_, Record), faithful(Record), dbg_operand(Record, 0, Value), !taken_later(Piece, Value)
  |> do fn:group_by(Function, Piece), let First = fn:min(Record).

Decl as_anchor(Function, Piece, Record) descr [deferred(), mode("+", "+", "+")] bound [/function, /record, /record].
as_anchor(Function, Piece, Record) :- anchor(Function, Piece, Anchor), dbg.agree(Record, Anchor).

# A record in the midst of resumed code must stay there, which only one right after its value does.
taken_later(Piece, Value) :-
  movable(Function, Piece, Record), dbg_record(Record, Block, _), resumed(Function, Block),
  dbg_operand(Record, 0, Value), dbg_before(Record, Inst), !resumes(_, Inst), !first_after(Value, Inst).

Decl first_after(Value, Inst) descr [deferred(), mode("+", "+")] bound [/value, /inst].
first_after(Value, Inst) :- inst(Value, _, _), follows(Value, Inst).
