# How far a pointer may lie from the one that it is computed from.

Package range!

Decl offset(Pointer, Base, Low, High)
  descr [doc("A pointer lies between so many bytes after its pointer.base. One that goes through a phi, or whose indices may be huge, has no row."),
         example(`inst(Load, _, "load"), operand(Load, 0, Pointer), range.offset(Pointer, Base, Low, High)`)]
  bound [/value, /value, /number, /number].
offset(Pointer, Base, Bytes, Bytes) :- pointer.offset(Pointer, Base, Bytes).
offset(Pointer, Base, Low, High) :- offset(Source, Base, Low, High), pointer.copy(Pointer, Source), pointer.base(Pointer, Base).
offset(Gep, Base, Low, High) :-
  offset(Source, Base, From, To), operand(Gep, 0, Source), displacement(Gep, Least, Most), !pointer.offset(Gep, _, _),
  modest(From), modest(To), Low = fn:plus(From, Least), High = fn:plus(To, Most).

displacement(Gep, Bytes, Bytes) :- layout.gep_offset(Gep, Bytes), modest(Bytes).
displacement(Gep, fn:plus(Fixed, Least), fn:plus(Fixed, Most)) :- indexed(Gep, Least, Most), layout.gep_constant_part(Gep, Fixed), modest(Fixed).

indexed(Gep, Least, Most) :-
  term(Gep, _, Low, High), !has_wild_index(Gep) |> do fn:group_by(Gep), let Least = fn:sum(Low), let Most = fn:sum(High).

has_wild_index(Gep) :- layout.gep_stride(Gep, Position, _, _), !term(Gep, Position, _, _).

term(Gep, Position, fn:mult(Low, Stride), fn:mult(High, Stride)) :-
  layout.gep_stride(Gep, Position, Index, Stride), inst(Gep, Block, _), !bits(Index, 1), at(Block, Index, Low, High),
  fn:bit:signed(Stride, 24) = Stride, fn:bit:signed(Low, 33) = Low, fn:bit:signed(High, 33) = High.

Decl modest(Bytes) descr [deferred(), mode("+")].
modest(Bytes) :- fn:bit:signed(Bytes, 60) = Bytes.
