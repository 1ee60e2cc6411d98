# A location that reads memory is good only while that memory lives.

Package dbg!

Decl ends(Inst, Value)
  descr [doc("An instruction that ends the life of a value, or of what it points to. Locations there stop holding. Add those of your own runtime."),
         example("dbg.ends(Inst, Value)"),
         open()]
  bound [/inst, /value].
ends(Inst, Slot) :- memory.lifetime(Inst, /end, Slot), inst(Slot, _, _).

Decl revives(Inst, Value)
  descr [doc("An instruction that undoes dbg.ends."),
         example("dbg.revives(Inst, Value)"),
         open()]
  bound [/inst, /value].
revives(Inst, Slot) :- memory.lifetime(Inst, /start, Slot), inst(Slot, _, _).

reads_through(Record, Value) :- dbg_record(Record, _, "addr"), dbg_operand(Record, 0, Value).
reads_through(Record, Value) :-
  dereferences(Expression), dbg_expression(Record, Expression), !declares(Record), dbg_operand(Record, 0, Value).

Decl mortal(Function, Record, Value) bound [/function, /record, /value].
mortal(Function, Record, Value) :- reads_through(Record, Value), ends(Inst, Value), cfg.function_of(Inst, Function).

# The life of such a value is a subject of flow.mg.

update(Function, Value, Inst, /top) :- mortal(Function, _, Value), ends(Inst, Value), !revives(Inst, Value).
update(Function, Value, Inst, /alive) :- mortal(Function, _, Value), revives(Inst, Value).
update(Function, Value, Place, /alive) :- mortal(Function, _, Value), born(Function, Value, Place).

Decl born(Function, Value, Place) descr [deferred(), mode("+", "+", "-")] bound [/function, /value, fn:Union(/block, /inst)].
born(Function, Inst, Inst) :- cfg.function_of(Inst, Function).
born(Function, Param, Entry) :- param(Param, Function, _), entry_block(Function, Entry).
born(Function, Global, Entry) :- global(Global, _, _), entry_block(Function, Entry).

# The stretches of a piece, less those in which the memory that it reads is dead.

Decl piece_range(Function, Piece, From, To, Record) bound [/function, /record, /number, /number, /record].
piece_range(Function, Piece, From, To, Record) :-
  stretch(Function, Piece, From, To, Record), Record != /alive, !mortal(Function, Record, _).
piece_range(Function, Piece, fn:greatest(From, Born), fn:least(To, Dies), Record) :-
  mortal(Function, Record, Value), stretch(Function, Piece, From, To, Record), cuts(Function, Value, Cuts),
  First = fn:greatest(fn:minus(fn:list:rank(Cuts, fn:plus(From, 1)), 1), 0),
  :list:member(Born, fn:list:slice(Cuts, First, fn:list:rank(Cuts, To))),
  stretch(Function, Value, Born, Dies, /alive).
