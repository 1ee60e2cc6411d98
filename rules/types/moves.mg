# Which bytes are copies of which, within one function. Facts travel along a copy both ways:
# a load has the type of its memory, and the memory has the type that the load is used as.

Package types!

# What holds for the bytes of From between Start and End holds for those of To, Shift further on.
# An Integer travels with a grade of its own: that part of a value is used as a number does not
# show that it is one.
Decl move(From, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private()] bound [/any, /number, /number, /any, /number, /number, /number].

# An instruction makes a whole Value and the bytes at Offset of a region the same. The region
# belongs to Owner.
Decl part(Inst, Value, Region, Offset, Owner) descr [private()] bound [/value, /value, /any, /number, /value].
move(Value, 0, Size, Region, Offset, Grade, Grade) :-
  part(Inst, Value, Region, Offset, Owner), size(Value, Size), guard(Inst, Owner, Grade).
move(Region, Offset, fn:plus(Offset, Size), Value, fn:minus(0, Offset), Grade, Grade) :-
  part(Inst, Value, Region, Offset, _), size(Value, Size), guard(Inst, Value, Grade).

# An instruction's result has, at Offset, the Size bytes that an operand has at Start.
Decl takes_bytes(Inst, Offset, Operand, Start, Size) descr [private()] bound [/value, /number, /value, /number, /number].
move(Operand, Start, fn:plus(Start, Size), Inst, fn:minus(Offset, Start), 0, 0) :-
  takes_bytes(Inst, Offset, Operand, Start, Size), Size > 0.
move(Inst, Offset, fn:plus(Offset, Size), Operand, fn:minus(Start, Offset), Grade, Grade) :-
  takes_bytes(Inst, Offset, Operand, Start, Size), Size > 0, guard(Inst, Operand, Grade).

# The same for integer operations, which also serve to take floats apart.
Decl slices(Inst, Offset, Operand, Start, Size) descr [private()] bound [/value, /number, /value, /number, /number].
move(Operand, Start, fn:plus(Start, Size), Inst, fn:minus(Offset, Start), 0, 0) :- slices(Inst, Offset, Operand, Start, Size).
move(Inst, Offset, fn:plus(Offset, Size), Operand, fn:minus(Start, Offset), Grade, 2) :-
  slices(Inst, Offset, Operand, Start, Size), Size > 1, guard(Inst, Operand, Grade).

# Memory.

Decl access(Inst, Address, Value) descr [private()] bound [/value, /value, /value].
access(Inst, Address, Inst) :- load(Inst, Address).
access(Inst, Address, Value) :- store(Inst, Value, Address).
access(Inst, Address, Inst) :- op(Inst, "atomicrmw"), operand(Inst, 0, Address), size(Address, _).
access(Inst, Address, Value) :-
  atomic(Inst, Operation, Address, Value),
  :list:member(Operation, ["xchg", "fadd", "fsub", "fmax", "fmin", "max", "min", "umax", "umin"]).
access(Inst, Address, Value) :-
  op(Inst, "cmpxchg"), operand(Inst, 0, Address), operand(Inst, Index, Value), Index > 0, size(Address, _), size(Value, _).
access(Call, Address, Call) :-
  matching("^llvm\\.nvvm\\.ld[gu]\\.global", Name), named_call(Call, Name), argument(Call, 0, Address).

Decl atomic(Inst, Operation, Address, Value) descr [private()] bound [/value, /string, /value, /value].
atomic(Inst, Operation, Address, Value) :-
  op(Inst, "atomicrmw"), property(Inst, "operation", Operation), operand(Inst, 0, Address), operand(Inst, 1, Value),
  size(Address, _), size(Value, _).

part(Inst, Value, Region, Delta, Root) :- access(Inst, Address, Value), place(Address, Region, Delta, Root).
takes_bytes(Inst, 0, Value, 0, Size) :- op(Inst, "cmpxchg"), operand(Inst, 1, Value), size(Value, Size).
takes_bytes(Load, 0, Value, 0, Size) :- reloads(Load, Value), size(Value, Size).

# A constant global holds its initializer.
move(Value, 0, Size, [Global], 0, 0, 0) :- flag(Global, "constant"), initializer(Global, Value), size(Value, Size).

# Lanes that a mask leaves out may lie beyond the array.
Decl masked(Call, Address, Value) descr [private()] bound [/inst, /value, /value].
masked(Call, Address, Call) :- named_call(Call, "llvm.masked.load"), argument(Call, 0, Address).
masked(Call, Address, Value) :- named_call(Call, "llvm.masked.store"), argument(Call, 1, Address), argument(Call, 0, Value).

move(Value, 0, Size, Region, Delta, 2, 2) :- masked(_, Address, Value), place(Address, Region, Delta, _), size(Value, Size).
move(Region, Delta, fn:plus(Delta, Size), Value, fn:minus(0, Delta), 2, 2) :-
  masked(_, Address, Value), place(Address, Region, Delta, _), size(Value, Size).

Decl moves_lanes(Call) descr [private()] bound [/value].
moves_lanes(Call) :- masked(Call, _, _).

# A call copies Length bytes, or sets them.
Decl transfer(Call, Destination, Source, Length) descr [private()] bound [/inst, /value, /value, /value].

Decl covers(Call, Pointer, Length) descr [private()] bound [/inst, /value, /value].
covers(Call, Pointer, Length) :- transfer(Call, Destination, Source, Length), :list:member(Pointer, [Destination, Source]).
covers(Call, Pointer, Length) :- fills(Name), named_call(Call, Name), argument(Call, 0, Pointer), argument(Call, 2, Length).

Decl exchange(Call, From, To, Length) descr [private()] bound [/inst, /value, /value, /value].
exchange(Call, From, To, Length) :- transfer(Call, From, To, Length).
exchange(Call, From, To, Length) :- transfer(Call, To, From, Length).

Decl length(Length, Bytes, Grade) descr [private(), deferred(), mode("+", "-", "-")] bound [/value, /number, /number].
length(Length, Bytes, 0) :- fixed(Length, Bytes), Bytes > 0.
length(Length, Bytes, 1) :-
  takes(Length, First, Step, Count), Bytes = fn:greatest(First, fn:plus(First, fn:mult(Step, fn:minus(Count, 1)))), Bytes > 0,
  modest(Bytes).

move(Source, Start, fn:plus(Start, Bytes), Target, fn:minus(At, Start), Grade, Grade) :-
  exchange(Call, From, To, Length), length(Length, Bytes, Doubt), place(From, Source, Start, _), place(To, Target, At, Root),
  Source != Target, guard(Call, Root, Reach), Grade = fn:greatest(Reach, Doubt).

# Of a copy of unknown length, only the elements that start both arrays are known to match.
leads(Source, Start, Target, At) :-
  exchange(_, From, To, Length), !fixed(Length, _), place(From, Source, Start, _), place(To, Target, At, _), Source != Target.

Decl touches(Inst, Address, Size) descr [private()] bound [/value, /value, /number].
touches(Inst, Address, Size) :- access(Inst, Address, Value), size(Value, Size).
touches(Call, Pointer, Bytes) :- moved(Call, Pointer, Bytes).

Decl moved(Call, Pointer, Bytes)
  descr [doc("A call of memcpy, memset or their like writes or reads a known number of bytes at a pointer."),
         example("types.moved(Call, Pointer, Bytes)")]
  bound [/inst, /value, /number].
moved(Call, Pointer, Bytes) :- covers(Call, Pointer, Length), length(Length, Bytes, 0).

Decl touched(Inst, Region, Delta, Grade) descr [private()] bound [/value, /any, /number, /number].
touched(Inst, Region, Delta, Grade) :- touches(Inst, Address, _), place(Address, Region, Delta, Root), guard(Inst, Root, Grade).

says(Value, 0, Bytes, Form, Type, 2, Call) :-
  :list:member(Name, ["llvm.masked.load", "llvm.masked.gather"]), named_call(Call, Name), Value = Call,
  attachment(Call, "tbaa", Tag), access_path(Tag, _, Access, _), shape_of(Access, Shape), size(Call, Size),
  filled(Shape, Size, Bytes, Form, Type, _).

# Casts.

takes_bytes(Value, 0, Other, 0, Size) :- cast(Value, Other), size(Value, Size), size(Other, Size).

Decl resized(Value, Other) descr [private()] bound [/value, /value].
resized(Value, Other) :- :list:member(Opcode, ["trunc", "zext"]), op(Value, Opcode), operand(Value, 0, Other), size(Other, _).
resized(Value, Other) :- cast(Value, Other), size(Value, Size), !size(Other, Size).

# Where the low Size bytes of an integer lie.
Decl low_end(Value, Size, Offset) descr [private(), deferred(), mode("+", "+", "-")] bound [/value, /number, /number].
low_end(Value, Size, 0) :- single(Value, Whole), Size <= Whole, !data_layout_setting(_, "endian", "big").
low_end(Value, Size, fn:minus(Whole, Size)) :- single(Value, Whole), Size <= Whole, data_layout_setting(_, "endian", "big").

Decl single(Value, Bytes) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
single(Value, Bytes) :- typed(Value, Type), !type_kind(Type, "vector"), type_size(Type, Bytes).

slices(Value, Offset, Other, Start, Size) :-
  resized(Value, Other), size(Value, Own), size(Other, Theirs), Size = fn:least(Own, Theirs), Size > 1,
  low_end(Value, Size, Offset), low_end(Other, Size, Start).

# Shifts by half of the width, and an or of the halves, pack two values into one integer.

Decl halved(Value, Opcode, Other, Half, Low, High) descr [private()] bound [/value, /string, /value, /number, /number, /number].
halved(Value, Opcode, Other, Half, Low, fn:minus(Half, Low)) :-
  :list:member(Opcode, ["lshr", "ashr", "shl"]), with_constant(Value, Opcode, Other, 1, Bits), size(Value, Size), Size >= 4,
  Bits = fn:mult(Size, 4), Half = fn:div(Size, 2), low_end(Value, Half, Low).

slices(Value, Low, Other, High, Half) :- halved(Value, Opcode, Other, Half, Low, High), Opcode != "shl".
slices(Value, High, Other, Low, Half) :- halved(Value, "shl", Other, Half, Low, High).
slices(Value, High, Upper, High, Half) :- packs(Value, Upper, _), halved(Upper, _, _, Half, _, High).
slices(Value, Low, Lower, Low, Half) :- packs(Value, Upper, Lower), halved(Upper, _, _, Half, Low, _).

Decl packs(Value, Upper, Lower) descr [private()] bound [/value, /value, /value].
packs(Value, Upper, Lower) :-
  halved(Upper, "shl", _, Half, _, _), operand(Value, Index, Upper), op(Value, "or"), operand(Value, fn:minus(1, Index), Lower),
  op(Lower, "zext"), resized(Lower, Narrow), size(Narrow, Half).

# Aggregates.

Decl selects(Inst, Position, Type, Offset) descr [private()] bound [/value, /number, /type, /number].
selects(Inst, 0, Type, 0) :- aggregate_index(Inst, 0, _), op(Inst, _), operand(Inst, 0, Aggregate), typed(Aggregate, Type).
selects(Inst, fn:plus(Position, 1), Inner, fn:plus(Offset, At)) :-
  selects(Inst, Position, Type, Offset), aggregate_index(Inst, Position, Index), component(Type, Index, Inner, At).

Decl component(Type, Index, Inner, Offset)
  descr [private(), deferred(), mode("+", "+", "-", "-")] bound [/type, /number, /type, /number].
component(Struct, Index, Field, Offset) :- layout.field_offset(Struct, Index, Offset), type_field(Struct, Index, Field).
component(Sequence, Index, Element, fn:mult(Index, Stride)) :- lanes(Sequence, Element, Stride, Count), Index >= 0, Index < Count.

Decl lanes(Sequence, Element, Stride, Count) descr [private()] bound [/type, /type, /number, /number].
lanes(Array, Element, Stride, Count) :-
  type_kind(Array, "array"), type_size(Array, _), type_element(Array, Element), layout.size(Element, Stride),
  type_length(Array, Count).
lanes(Vector, Element, Stride, Count) :-
  type_kind(Vector, "vector"), type_element(Vector, Element), type_size(Element, Stride), type_length(Vector, Count),
  !type_bits(Element, 1).

# The Offset at which an instruction extracts or inserts.
Decl picks(Inst, Offset) descr [private()] bound [/value, /number].
picks(Inst, Offset) :- selects(Inst, End, _, Offset), !aggregate_index(Inst, End, _).
picks(Inst, Offset) :-
  lane_index(Inst, Index), fixed(Index, Lane), operand(Inst, 0, Vector), typed(Vector, Type), component(Type, Lane, _, Offset).

Decl inserts(Inst, Into, Value, Offset, Size) descr [private()] bound [/value, /value, /value, /number, /number].
inserts(Inst, Into, Value, Offset, Size) :-
  :list:member(Opcode, ["insertvalue", "insertelement"]), op(Inst, Opcode), picks(Inst, Offset), operand(Inst, 0, Into),
  operand(Inst, 1, Value), size(Into, _), size(Value, Size).

takes_bytes(Inst, 0, From, Offset, Size) :-
  picks(Inst, Offset), !inserts(Inst, _, _, _, _), operand(Inst, 0, From), size(From, _), size(Inst, Size), !lane_written(Inst).
takes_bytes(Inst, Offset, Value, 0, Size) :- inserts(Inst, _, Value, Offset, Size).
takes_bytes(Inst, 0, Into, 0, Offset) :- inserts(Inst, Into, _, Offset, _).
takes_bytes(Inst, End, Into, End, fn:minus(Whole, End)) :-
  inserts(Inst, Into, _, Offset, Size), End = fn:plus(Offset, Size), size(Inst, Whole).

Decl lane_written(Inst) descr [private()] bound [/value].
lane_written(Inst) :- :list:member(Opcode, ["insertvalue", "insertelement"]), op(Inst, Opcode).

# A lane that is chosen at run time is probably like the first.
move(Vector, 0, Size, Inst, 0, 2, 2) :-
  op(Inst, "extractelement"), !picks(Inst, _), operand(Inst, 0, Vector), size(Inst, Size), size(Vector, _).
move(Vector, 0, Size, Inst, 0, 2, 2) :- op(Inst, "insertelement"), !picks(Inst, _), operand(Inst, 0, Vector), size(Vector, Size).

Decl shuffled(Inst, Lane, Chosen) descr [private()] bound [/value, /number, /number].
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
move(Member, 0, Size, Aggregate, Offset, 0, 3) :-
  constant(Aggregate, "aggregate"), typed(Aggregate, Type), operand(Aggregate, Index, Member), size(Member, Size), Size > 1,
  !counts(Member), !with_floats(Member), component(Type, Index, _, Offset), offset_limit(Limit), Offset <= Limit.

# The numbers from 0 that are below Count, up to 64 of them.
Decl below(Count, Number) descr [private(), deferred(), mode("+", "-")] bound [/number, /number].
below(Count, Number) :- first_numbers(fn:least(Count, 64), Number).

Decl first_numbers(Count, Number) descr [private()] bound [/number, /number].
first_numbers(1, 0).
first_numbers(fn:plus(Count, 1), Next) :- first_numbers(Count, Number), Count < 64, :list:member(Next, [Number, Count]).

# Indices. An element is taken to be like the first, and an index that is not known to run over
# the whole of an array.

Decl strides(Region, Base, At, Stride) descr [private()] bound [/any, /any, /number, /number].
strides([Gep], Base, fn:plus(Delta, Constant), Stride) :-
  indexed(Gep, Pointer, Constant, _, Stride), !shifted(Gep, _, _), place(Pointer, Base, Delta, _).

move(Base, At, fn:plus(At, Stride), Region, fn:minus(0, At), 3, 3) :- strides(Region, Base, At, Stride), Stride > 1.
move(Region, 0, Stride, Base, At, 3, 3) :- strides(Region, Base, At, Stride), Stride > 1, !counted(Region), admitted(1).

# What holds for an element holds at every Stride of the Span that follows At.
Decl spread(Region, Base, At, Stride, Span, Grade) descr [private()] bound [/any, /any, /number, /number, /number, /number].
spread(Region, Base, At, Stride, Endless, 3) :-
  strides(Region, Base, At, Stride), !counted(Region), endless(Endless), admitted(1), offset_limit(Limit), Stride <= fn:greatest(Limit, 1024).
spread(Region, Base, At, Stride, Span, Grade) :-
  visits(Region, Base, At, Stride, Span, Grade), Span > 0, offset_limit(Limit), Stride <= fn:greatest(Limit, 1024).
move(Region, 0, Endless, Base, At, Grade, Grade) :- visits(Region, Base, At, _, _, Grade), endless(Endless).
move(Base, At, fn:plus(At, Stride), Region, fn:minus(0, At), 3, 3) :-
  visits(Region, Base, At, _, _, _), strides(Region, Base, _, Stride).

Decl visits(Region, Base, At, Stride, Span, Grade) descr [private()] bound [/any, /any, /number, /number, /number, /number].
visits(Region, Base, fn:plus(At, fn:mult(First, Stride), fn:least(0, Span)), fn:abs(Pace), fn:abs(Span), 2) :-
  indexed(Gep, _, _, Index, _), Region = [Gep], strides(Region, Base, At, Stride), takes(Index, First, Step, Count), admitted(1),
  Pace = fn:mult(Step, Stride), modest(Pace),
  Span = fn:mult(Pace, fn:least(fn:minus(Count, 1), fn:div(1000000000, fn:greatest(1, fn:abs(Pace))))),
  modest(fn:mult(First, Stride)).
visits(Region, Base, At, Stride, fn:mult(Stride, fn:minus(Count, 1)), 2) :-
  array_index(Gep, Count), Region = [Gep], strides(Region, Base, At, Stride), !takes_several(Gep), admitted(1).

Decl takes_several(Gep) descr [private()] bound [/value].
takes_several(Gep) :- indexed(Gep, _, _, Index, _), takes(Index, _, _, Count), Count > 1.

# The last variable index selects within an array type of this length.
Decl array_index(Gep, Count) descr [private()] bound [/value, /number].
array_index(Gep, Count) :-
  last_index(Gep, 2), type_operand(Gep, Array), type_kind(Array, "array"), type_length(Array, Count), Count > 1,
  layout.size(Array, Bytes), modest(Bytes).

Decl counted(Region) descr [private()] bound [/any].
counted(Region) :- visits(Region, _, _, _, Span, _), Span > 0.

# The element that starts at Start of From is like the one at At of To.
Decl leads(From, Start, To, At) descr [private()] bound [/any, /number, /any, /number].

move(Base, Start, Endless, [Value], fn:minus(0, Start), 0, 0) :-
  apart(Value), shifted(Value, Other, Bytes), place(Other, Base, Delta, _), Start = fn:plus(Delta, Bytes), endless(Endless).
