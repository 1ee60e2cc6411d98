# A run is the records before one instruction. No code lies between them, so of
# several assignments to the same bits a debugger sees only the last.

Package dbg_clean!

Decl overwritten(Record)
  descr [doc("A record whose bits a later record of its run assigns too, whatever the two expressions are."),
         example("dbg_clean.overwritten(Record), ir_line(Record, Line)")]
  bound [/record].
overwritten(Record) :-
  write(Record, Subject, From, Size), plain(Record), tiling(Subject, Width), Width > fn:div(Size, 2),
  tile(Subject, Width, fn:div(From, Width), OuterFrom, OuterSize, Later),
  OuterFrom <= From, fn:minus(From, OuterFrom) <= fn:minus(OuterSize, Size), :precedes(Record, Later).

# Most variables occur once in a run, and are looked at no further.

run_count(Run, Variable, Count) :-
  dbg_before(Record, Run), dbg_variable(Record, Variable)
  |> do fn:group_by(Run, Variable), let Count = fn:count().

crowded(Run, Variable) :- run_count(Run, Variable, Count), Count > 1.

# Writes compete if they have one subject: the same run and the same instance.
write(Record, [Run, Variable, CallSite], From, Size) :-
  crowded(Run, Variable), dbg_before(Record, Run), dbg_variable(Record, Variable), assignment(Record), !displaced(Record),
  dbg.call_site(Record, CallSite), dbg_expression(Record, Expression), dbg.bits(Expression, From, Size).

# Comparing all pairs of writes would be quadratic. Instead, cut the variable
# into tiles of the greatest power of two that fits in a write. The write touches
# at most three of them, and whatever it contains starts in one of those.

last_write(Subject, From, Size, Last) :- write(Record, Subject, From, Size) |> do fn:group_by(Subject, From, Size), let Last = fn:max(Record).

Decl tile(Subject, Width, Tile, From, Size, Last) bound [/list, /number, /number, /number, /number, /record].
tile(Subject, Width, fn:wrap:plus(fn:div(From, Width), Step), From, Size, Last) :-
  last_write(Subject, From, Size, Last), Width = fn:bit:floor(Size),
  :range(0, 3, Step), fn:mult(fn:minus(Step, 1), Width) < fn:plus(fn:mod(From, Width), fn:minus(Size, Width)).

tiling(Subject, Width) :- tile(Subject, Width, _, _, _, _).
