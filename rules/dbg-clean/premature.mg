# A variable has no location when its function starts, so there is no need to
# say so. Past the entry block, a location may arrive from a predecessor.

Package dbg_clean!

Decl premature(Record)
  descr [doc("An undef or poison record in an entry block, before its instance has had a location and before any suspend point."),
         example("dbg_clean.premature(Record), ir_line(Record, Line)")]
  bound [/record].
premature(Record) :-
  entry_kill(Record, Block, Variable), dbg.call_site(Record, CallSite),
  !overwritten(Record), !located_before(Record, Block, Variable, CallSite), !past_fence(Record, _).

entry_record(Record, Block) :- entry_block(_, Block), dbg_record(Record, Block, _).

entry_kill(Record, Block, Variable) :-
  entry_record(Record, Block), dbg.undefined(Record), plain(Record), dbg_variable(Record, Variable).

first_location(Block, Variable, CallSite, First) :-
  entry_record(Record, Block), dbg_variable(Record, Variable), dbg.call_site(Record, CallSite), !entry_kill(Record, _, _), !overwritten(Record)
  |> do fn:group_by(Block, Variable, CallSite), let First = fn:min(Record).

Decl located_before(Record, Block, Variable, CallSite) descr [deferred(), mode("+", "+", "+", "+")] bound [/record, /block, /metadata, /any].
located_before(Record, Block, Variable, CallSite) :-
  first_location(Block, Variable, CallSite, First), :precedes(First, Record).
