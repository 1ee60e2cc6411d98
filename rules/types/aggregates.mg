# The moves of aggregates and vectors: extractions, insertions, shuffles and constants.

Package types!

# The indices before Position lead to a Type at Offset.
selects(Inst, 0, Type, 0) :- aggregate_index(Inst, 0, _), op(Inst, _), operand(Inst, 0, Aggregate), typed(Aggregate, Type).
selects(Inst, fn:plus(Position, 1), Inner, fn:plus(Offset, At)) :-
  selects(Inst, Position, Type, Offset), aggregate_index(Inst, Position, Index), component(Type, Index, Inner, At).

Decl component(Type, Index, Inner, Offset) descr [deferred(), mode("+", "+", "-", "-")].
component(Struct, Index, Field, Offset) :- layout.field_offset(Struct, Index, Offset), type_field(Struct, Index, Field).
component(Sequence, Index, Element, fn:mult(Index, Stride)) :- lanes(Sequence, Element, Stride, Count), Index >= 0, Index < Count.

lanes(Array, Element, Stride, Count) :-
  type_kind(Array, "array"), type_size(Array, _), type_element(Array, Element), layout.size(Element, Stride),
  type_length(Array, Count).
lanes(Vector, Element, Stride, Count) :-
  type_kind(Vector, "vector"), type_element(Vector, Element), type_size(Element, Stride), type_length(Vector, Count),
  !type_bits(Element, 1).

# The Offset at which an instruction extracts or inserts.
picks(Inst, Offset) :- selects(Inst, End, _, Offset), !aggregate_index(Inst, End, _).
picks(Inst, Offset) :-
  lane_index(Inst, Index), fixed(Index, Lane), operand(Inst, 0, Vector), typed(Vector, Type), component(Type, Lane, _, Offset).

inserts(Inst, Into, Value, Offset, Size) :-
  :list:member(Opcode, ["insertvalue", "insertelement"]), op(Inst, Opcode), picks(Inst, Offset), operand(Inst, 0, Into),
  operand(Inst, 1, Value), size(Into, _), size(Value, Size).

takes_bytes(Inst, 0, From, Offset, Size) :-
  picks(Inst, Offset), !inserts(Inst, _, _, _, _), operand(Inst, 0, From), size(From, _), size(Inst, Size), !lane_written(Inst).
takes_bytes(Inst, Offset, Value, 0, Size) :- inserts(Inst, _, Value, Offset, Size).
takes_bytes(Inst, 0, Into, 0, Offset) :- inserts(Inst, Into, _, Offset, _).
takes_bytes(Inst, End, Into, End, fn:minus(Whole, End)) :-
  inserts(Inst, Into, _, Offset, Size), End = fn:plus(Offset, Size), size(Inst, Whole).

lane_written(Inst) :- :list:member(Opcode, ["insertvalue", "insertelement"]), op(Inst, Opcode).

# A lane that is chosen at run time is probably like the first.
move(Vector, Inst, [0, Size, 0], /guess) :-
  op(Inst, "extractelement"), !picks(Inst, _), operand(Inst, 0, Vector), size(Inst, Size), size(Vector, _).
move(Vector, Inst, [0, Size, 0], /guess) :- op(Inst, "insertelement"), !picks(Inst, _), operand(Inst, 0, Vector), size(Vector, Size).

shuffled(Inst, Lane, Chosen) :-
  op(Inst, "shufflevector"), operand(Inst, 2, Mask), constant(Mask, "aggregate"), operand(Mask, Lane, Index),
  int_value(Index, Chosen).
shuffled(Inst, Lane, 0) :-
  op(Inst, "shufflevector"), operand(Inst, 2, Mask), constant(Mask, "zeroinitializer"), typed(Inst, Type),
  type_length(Type, Count), below(Count, Lane).

takes_bytes(Inst, fn:mult(Lane, Stride), Source, fn:mult(fn:mod(Chosen, Count), Stride), Stride) :-
  shuffled(Inst, Lane, Chosen), Chosen >= 0, operand(Inst, Side, Source), Side < 2, typed(Source, Type),
  lanes(Type, _, Stride, Count), Count > 0, Side = fn:div(Chosen, Count).

# The members of a constant, as far as trees reach. Its small numbers say little: a table of
# bytes may be anything.
move(Member, Aggregate, [0, Size, Offset], /proven) :-
  constant(Aggregate, "aggregate"), typed(Aggregate, Type), operand(Aggregate, Index, Member), size(Member, Size), Size > 1,
  !counts(Member), !with_floats(Member), component(Type, Index, _, Offset), Offset <= fn:offset_limit().
