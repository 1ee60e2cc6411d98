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
  part(Inst, Value, Region, Offset, _), size(Value, Size), guard(Inst, Value, Grade), !passes_through(Value, Region, Offset).
move(Region, Offset, fn:plus(Offset, Size), Value, fn:minus(0, Offset), Grade, Grade) :-
  passes_through(Value, Region, Offset), size(Value, Size), yielding_grade(Value, Grade), !strict_aliasing("off").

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

part(Inst, Value, Region, Delta, Root) :- access(Inst, Address, Value), place(Address, Region, Delta, Root), !same_pointer(Inst).
takes_bytes(Inst, 0, Value, 0, Size) :- op(Inst, "cmpxchg"), operand(Inst, 1, Value), size(Value, Size).
takes_bytes(Load, 0, Value, 0, Size) :- reloads(Load, Value), size(Value, Size).

# A reloaded pointer learns all about its slot from the pointer that was stored there.
Decl same_pointer(Load) descr [private()] bound [/value].
same_pointer(Load) :- reloads(Load, Value), pointer(Load, _), shares(Load, Value, _), load(Load, Slot), only_store(Slot, Store), surely(Store, Value).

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
touched(Inst, Region, Delta, Grade) :- types_memory(Inst), touches(Inst, Address, _), place(Address, Region, Delta, Root), guard(Inst, Root, Grade).

Decl types_memory(Inst) descr [private()] bound [/value].
types_memory(Inst) :- tagged(Inst, _, _, _).
types_memory(Store) :- stores_float(Store, _).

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
