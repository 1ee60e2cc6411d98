# A record that reaches the entry of the resume function holds from there on, at all resume points.
# So where it is not the truth, another record must say what is, or that nothing is known.

Package coro!

Decl blanks(Inst, Record)
  descr [doc("The pack puts poison for the fragment of a record before an instruction in resumed code, where LLVM could otherwise show that record's value."),
         example("coro.blanks(Inst, Record)")]
  bound [/inst, /record].
blanks(Inst, Record) :- unstated(_, Piece, Record, Inst), !current(Piece, Inst, _).

edit.insert(Place, Anchor, Record, Text) :- blanks(Inst, Record), place(Inst, Place, Anchor), blank_text(Record, Text).

copy(Inst, Record) :- current(Piece, Inst, Record), dbg.piece_of(Function, Record, Piece), !as_anchor(Function, Piece, Record).

current(Piece, Inst, Record) :-
  exposed(Function), unstated(Function, Piece, _, Inst), dbg.describes(Function, Piece, Variable, CallSite, Fragment),
  dbg.holds(Inst, Variable, CallSite, Fragment, Record), portable(Record),
  !dbg.unavailable(Record, Inst), !superseded(Record, Inst).

unstated(Function, Piece, Record, Inst) :-
  at_entry(Function, Piece, Record), reaches(Function, Piece, Leg), guarded(Function, Leg, Inst), !stated(Piece, Inst).

stated(Piece, Inst) :- at_entry(Function, Piece, _), dbg.piece_of(Function, Record, Piece), dbg_before(Record, Inst).

# What reaches the entry

at_entry(Function, Piece, Record) :- anchor(Function, Piece, Record).
at_entry(Function, Piece, Record) :- lingers(Function, Piece, Record), varies(Function, Piece).
at_entry(Function, Piece, Record) :- lingers(Function, Piece, Record), fragile(Function, Piece, _).

# The split makes the entry from the place after llvm.coro.begin, with the records that stand
# there. Any may, once passes have removed the code before it. A parameter becomes poison there.
lingers(Function, Piece, First) :-
  prologue(Function, Inst), dbg_before(Record, Inst), portable(Record), dbg.locates(Record), !names_parameter(Record),
  dbg.piece_of(Function, Record, Piece)
  |> do fn:group_by(Function, Piece), let First = fn:min(Record).

Decl names_parameter(Record) descr [deferred(), mode("+")] bound [/record].
names_parameter(Record) :- dbg_operand(Record, _, Value), param(Value, _, _).

Decl prologue(Function, Inst) bound [/function, /inst].
prologue(Function, Inst) :- begins(Function, _), entry_block(Function, Entry), opens(Entry, Inst).
prologue(Function, Next) :- exposed(Function), prologue(Function, Inst), follows(Inst, Next), !ends_prologue(Function, Inst).

Decl ends_prologue(Function, Call) descr [deferred(), mode("+", "+")] bound [/function, /inst].
ends_prologue(Function, Call) :- opaque(Call), begins(Function, Begin), cfg.inst_dominates(Begin, Call).

begins(Function, Begin) :-
  declaration(Callee, Name), :string:starts_with(Name, "llvm.coro.begin"), call(Begin, Callee),
  cfg.function_of(Begin, Function), exposed(Function).

# Where to override it. LLVM drops the records of an empty block that leads to a join, so a guard
# is needed at the start of each leg: a resume point, or a place where resumed paths meet others.

guarded(Function, Leg, Inst) :- exposed(Function), resume_position(Function, _, Inst), inst(Inst, Leg, _).
guarded(Function, Leg, Inst) :- starts_leg(Function, Leg), !resume_block(Function, Leg), !dispatch(_, -1, Leg), opens(Leg, Inst).

starts_leg(Function, Block) :- exposed(Function), entry_block(Function, Block).
starts_leg(Function, Block) :- resume_block(Function, Block).
starts_leg(Function, Join) :- exposed(Function), starts_leg(Function, Block), cfg.frontier(Block, Join).

leg_of(Function, Leg, Leg) :- starts_leg(Function, Leg).
leg_of(Function, Block, Leg) :- exposed(Function), leg_of(Function, Dominator, Leg), cfg.idom(Block, Dominator), !starts_leg(Function, Block).

next_leg(Function, Leg, Next) :- leg_of(Function, Block, Leg), block_edge(Block, Next), starts_leg(Function, Next).

# Before its first assignment a variable has no value to get wrong, and poison there could linger.
reaches(Function, Piece, Next) :-
  at_entry(Function, Piece, _), dbg.piece_of(Function, Record, Piece), dbg_record(Record, Block, _),
  leg_of(Function, Block, Leg), next_leg(Function, Leg, Next).
reaches(Function, Piece, Next) :- reaches(Function, Piece, Leg), next_leg(Function, Leg, Next).
