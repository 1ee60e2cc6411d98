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
  tiling(Run, Variable, CallSite, Width),
  Width > fn:div(Size, 2),
  tile(Run, Variable, CallSite, Width, fn:div(From, Width), OuterFrom, OuterSize, Later),
  OuterFrom <= From,
  fn:minus(From, OuterFrom) <= fn:minus(OuterSize, Size),
  :precedes(Record, Later).

# Most variables occur once in a run, and are looked at no further.

run_count(Run, Variable, Count) :-
  dbg_before(Record, Run), dbg_variable(Record, Variable)
  |> do fn:group_by(Run, Variable), let Count = fn:count().

crowded(Run, Variable) :- run_count(Run, Variable, Count), Count > 1.

Decl write(Record, Run, Variable, CallSite, From, Size) bound [/record, /inst, /metadata, /any, /number, /number].
write(Record, Run, Variable, CallSite, From, Size) :-
  crowded(Run, Variable),
  dbg_before(Record, Run), dbg_variable(Record, Variable),
  assignment(Record), !displaced(Record),
  dbg.call_site(Record, CallSite),
  dbg_expression(Record, Expression), dbg.bits(Expression, From, Size).

# Comparing all pairs of writes would be quadratic. Instead, cut the variable
# into tiles of the greatest power of two that fits in a write. The write touches
# at most three of them, and whatever it contains starts in one of those.

Decl last_write(Run, Variable, CallSite, From, Size, Last) bound [/inst, /metadata, /any, /number, /number, /record].
last_write(Run, Variable, CallSite, From, Size, Last) :-
  write(Record, Run, Variable, CallSite, From, Size)
  |> do fn:group_by(Run, Variable, CallSite, From, Size), let Last = fn:max(Record).

power(fn:shift:left(1, Bit)) :- :range(0, 63, Bit).

write_size(Size) :- last_write(_, _, _, _, Size, _).

Decl tile_width(Size, Width) descr [demand([])] bound [/number, /number].
tile_width(Size, Width) :- write_size(Size), power(Width), fn:div(Size, Width) = 1.

Decl tile(Run, Variable, CallSite, Width, Tile, From, Size, Last)
  descr [demand([])] bound [/inst, /metadata, /any, /number, /number, /number, /number, /record].
tile(Run, Variable, CallSite, Width, fn:wrap:plus(fn:div(From, Width), Step), From, Size, Last) :-
  last_write(Run, Variable, CallSite, From, Size, Last), tile_width(Size, Width),
  :range(0, 3, Step), fn:mult(fn:minus(Step, 1), Width) < fn:plus(fn:mod(From, Width), fn:minus(Size, Width)).

tiling(Run, Variable, CallSite, Width) :- tile(Run, Variable, CallSite, Width, _, _, _, _).
