# A run is the records before one instruction. No code lies between them, so of
# several assignments to the same bits a debugger sees only the last.

Package dbg_clean!

Decl overwritten(Record)
  descr [
    doc("A record whose bits a later record of its run assigns too, whatever the two expressions are."),
    example("dbg_clean.overwritten(Record), ir_line(Record, Line)")
  ]
  bound [/record].

overwritten(Record) :-
  write(Record, Run, Variable, CallSite, From, Size),
  plain(Record),
  write_size(Run, Variable, CallSite, OuterSize),
  OuterSize >= Size,
  tile(Run, Variable, CallSite, OuterSize, fn:div(From, OuterSize), OuterFrom, Later),
  OuterFrom <= From,
  fn:minus(From, OuterFrom) <= fn:minus(OuterSize, Size),
  :precedes(Record, Later).

# Most variables occur once in a run, and are looked at no further.

Decl run_count(Run, Variable, Count) descr [private()] bound [/inst, /metadata, /number].

run_count(Run, Variable, Count) :-
  dbg_before(Record, Run), dbg_variable(Record, Variable)
  |> do fn:group_by(Run, Variable), let Count = fn:count().

Decl crowded(Run, Variable) descr [private()] bound [/inst, /metadata].

crowded(Run, Variable) :- run_count(Run, Variable, Count), Count > 1.

Decl write(Record, Run, Variable, CallSite, From, Size)
  descr [private()]
  bound [/record, /inst, /metadata, /any, /number, /number].

write(Record, Run, Variable, CallSite, From, Size) :-
  crowded(Run, Variable),
  dbg_before(Record, Run), dbg_variable(Record, Variable),
  assignment(Record), !displaced(Record),
  dbg.call_site(Record, CallSite),
  dbg_expression(Record, Expression), dbg.bits(Expression, From, Size).

# Comparing all pairs of writes would be quadratic. Instead, cut the variable
# into tiles as large as a write. The write touches at most two of them, and
# whatever it contains starts in one of those.

Decl last_write(Run, Variable, CallSite, From, Size, Last)
  descr [private()]
  bound [/inst, /metadata, /any, /number, /number, /record].

last_write(Run, Variable, CallSite, From, Size, Last) :-
  write(Record, Run, Variable, CallSite, From, Size)
  |> do fn:group_by(Run, Variable, CallSite, From, Size), let Last = fn:max(Record).

Decl write_size(Run, Variable, CallSite, Size) descr [private()] bound [/inst, /metadata, /any, /number].

write_size(Run, Variable, CallSite, Size) :- last_write(Run, Variable, CallSite, _, Size, _).

Decl tile(Run, Variable, CallSite, Size, Tile, From, Last)
  descr [private()]
  bound [/inst, /metadata, /any, /number, /number, /number, /record].

tile(Run, Variable, CallSite, Size, fn:div(From, Size), From, Last) :-
  last_write(Run, Variable, CallSite, From, Size, Last).
tile(Run, Variable, CallSite, Size, fn:plus(fn:div(From, Size), 1), From, Last) :-
  last_write(Run, Variable, CallSite, From, Size, Last), fn:mod(From, Size) != 0.
