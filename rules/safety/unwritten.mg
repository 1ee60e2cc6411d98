# The part of an array or a struct that is read, though nothing in the program can write it.

Package safety!

# A pointer that is computed in one way from another, and the offsets that it may then have.
spans(Base, Base, 0, 0) :- pointer.base(Base, Base), alloc.points_to(Base, Object, _), partly_written(Object).
spans(Pointer, Base, Low, High) :- spans(Source, Base, Low, High), pointer.copy(Pointer, Source).
spans(Gep, Base, fn:wrap:plus(Low, Bytes), fn:wrap:plus(High, Bytes)) :- spans(Source, Base, Low, High), operand(Gep, 0, Source), layout.gep_offset(Gep, Bytes).
spans(Gep, Base, fn:wrap:plus(Start, fn:wrap:mult(First, Stride)), fn:wrap:plus(Start, fn:wrap:mult(Last, Stride))) :-
  spans(Source, Base, Offset, Offset), operand(Gep, 0, Source), layout.gep_constant_part(Gep, Fixed), Start = fn:wrap:plus(Offset, Fixed), sweeps(Gep, First, Last, Stride).

# The one index of a getelementptr is the counter of a loop, and takes each of these values.
sweeps(Gep, First, Last, Stride) :-
  layout.gep_stride(Gep, Position, Index, Stride), !other_index(Gep, Position), widened(Index, Counter), range.counter(Counter, Loop, _), range.trip_count(Loop, _),
  inst(Gep, Block, _), cfg.back_edge(Latch, Loop), cfg.dominates(Block, Latch), range.at(Block, Index, First, Last).

Decl other_index(Gep, Position) descr [deferred(), mode("+", "+")].
other_index(Gep, Position) :- layout.gep_stride(Gep, Other, _, _), Other != Position.

Decl widened(Index, Counter) descr [deferred(), mode("+", "-")].
widened(Index, Counter) :- ssa.value(Index, Counter).
widened(Index, Counter) :- inst(Index, _, Opcode), :list:member(Opcode, ["sext", "zext"]), ssa.input(Index, 0, Counter).

covers(Inst, Mode, Object, fn:wrap:plus(Start, Low), fn:wrap:plus(Start, High), Bytes) :-
  accesses(Inst, Mode, Pointer), spans(Pointer, Base, Low, High), alloc.points_to(Base, Object, Start), Start != /unknown,
  memory.access(Inst, Mode, Pointer, Bytes), Bytes != /unknown .

writer(Object, Inst) :-
  blank(Object), !alloc.escaped(Object), alloc.points_to(Pointer, Object, _), accesses(Inst, "write", Pointer), inst(Inst, Block, _), constant.executable(Block).

partly_written(Object) :- writer(Object, _).

Decl may_be_written(Object, Offset, Bytes) descr [deferred(), mode("+", "+", "+")].
may_be_written(Object, _, _) :- writer(Object, Inst), !covers(Inst, "write", Object, _, _, _).
may_be_written(Object, Offset, Bytes) :-
  writer(Object, Inst), covers(Inst, "write", Object, Low, High, Size), Low < fn:wrap:plus(Offset, Bytes), Offset < fn:wrap:plus(High, Size).

unwritten(Load, Object, Offset) :-
  covers(Load, "read", Object, Low, High, Bytes), partly_written(Object), reads_value(Load, Pointer), inst(Load, _, "load"), !points_elsewhere(Pointer, Object),
  :list:member(Offset, [Low, High]), !may_be_written(Object, Offset, Bytes), protocol.can_run(Load).

Decl points_elsewhere(Pointer, Object) descr [deferred(), mode("+", "+")].
points_elsewhere(Pointer, Object) :- alloc.points_to(Pointer, Other, _), Other != Object.

finding("uninitialized-read", Load, fn:string:concat("nothing writes this memory at offset ", Offset)) :-
  unwritten(Load, _, Any) |> do fn:group_by(Load), let Offset = fn:max(Any).
finding.step("uninitialized-read", Load, [0, 0], Object, "it is created without a value") :- unwritten(Load, Object, _).
finding.step("uninitialized-read", Load, [1, 0], Store, "this writes another part of it") :- unwritten(Load, Object, _), first_writer(Object, Store).
finding.step("uninitialized-read", Load, [2, 0], Load, "it is read") :- unwritten(Load, _, _).

first_writer(Object, First) :- writer(Object, Inst) |> do fn:group_by(Object), let First = fn:min(Inst).
