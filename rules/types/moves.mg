# Which bytes are copies of which, within one function. Facts travel along a copy both ways:
# a load has the type of its memory, and the memory has the type that the load is used as.

Package types!

# What holds for the bytes of From in a window holds for those of To.
Decl move(From, To, Window, Grade) bound [/any, /any, /window, /grade].

# The element that starts at Start of From is like the one at At of To.
Decl leads(From, Start, To, At) bound [/any, /number, /any, /number].

# An instruction's result has, at Offset, the Size bytes that an operand has at Start.
Decl takes_bytes(Inst, Offset, Operand, Start, Size) bound [/value, /number, /value, /number, /number].
move(Operand, Inst, fn:carrying(Start, Size, Offset), /proven) :- takes_bytes(Inst, Offset, Operand, Start, Size), Size > 0.
move(Inst, Operand, fn:carrying(Offset, Size, Start), Grade) :- takes_bytes(Inst, Offset, Operand, Start, Size), Size > 0, guard(Inst, Operand, Grade).

# The same for integer operations. They also serve to take floats apart, so the operand of an Integer is only guessed to be one.
Decl slices(Inst, Offset, Operand, Start, Size) bound [/value, /number, /value, /number, /number].
move(Operand, Inst, fn:carrying(Start, Size, Offset), /proven) :- slices(Inst, Offset, Operand, Start, Size).
move(Inst, Operand, fn:carrying(Offset, Size, Start), /guess) :- slices(Inst, Offset, Operand, Start, Size), Size > 1, guard(Inst, Operand, _).
link(Claim, [Operand, [fn:plus(At, fn:minus(Start, Offset)), Bytes, /scalar, Type]], Grade, /single) :-
  claim(Claim, Inst, [At, Bytes, /scalar, Type]), !divisible(Type), slices(Inst, Offset, Operand, Start, Size),
  Offset <= At, fn:plus(At, Bytes) <= fn:plus(Offset, Size), !sealed(Operand), guard(Inst, Operand, Grade).

# Loads and stores.

# An instruction moves the whole of a value from or to an address.
access(Inst, Address, Inst) :- memory.loads(Inst, Address, _), home(Inst, _), !moves_lanes(Inst), !op(Inst, "cmpxchg").
access(Inst, Address, Value) :- memory.stores(Inst, Value, Address, _), home(Inst, _), !moves_lanes(Inst), !atomic_sum(Inst, _).
access(Inst, fn:operand(Inst, 0), Expected) :- op(Inst, "cmpxchg"), operand(Inst, 1, Expected).
access(Call, Address, Call) :- call_like("^llvm\\.nvvm\\.ld[gu]\\.global", Call), argument(Call, 0, Address).

load(Load, Address) :- access(Load, Address, Load).
store(Store, Value, Address) :- access(Store, Address, Value), Value != Store.

move(Value, Region, [0, Size, Offset], Grade) :-
  access(Inst, Address, Value), !same_pointer(Inst), place(Address, Region, Offset, Root), size(Value, Size), guard(Inst, Root, Grade).
move(Region, Value, fn:taking(Offset, Size), Grade) :-
  access(Inst, Address, Value), !same_pointer(Inst), place(Address, Region, Offset, _), size(Value, Size), guard(Inst, Value, Grade),
  !passes_through(Value, Region, Offset).
move(Region, Value, fn:taking(Offset, Size), fn:yielding_grade(Value)) :- passes_through(Value, Region, Offset), size(Value, Size), branches_count().

takes_bytes(Inst, 0, Value, 0, Size) :- op(Inst, "cmpxchg"), operand(Inst, 1, Value), size(Value, Size).
takes_bytes(Load, 0, Value, 0, Size) :- reloads(Load, Value), size(Value, Size).

# A reloaded pointer learns all about its slot from the pointer that was stored there.
same_pointer(Load) :- reloads(Load, Value), pointer(Load, _), shares(Load, Value, _), ssa.loads(Load, Slot), ssa.sole_store(Slot, Store), surely(Store, Value).

# A constant global holds its initializer.
move(Value, [Global], [0, Size, 0], /proven) :- flag(Global, "constant"), initializer(Global, Value), size(Value, Size).

# Lanes that a mask leaves out may lie beyond the array.
masked(Call, Address, Call) :- memory.loads(Call, Address, _), any_call(Call).
masked(Call, Address, Value) :- memory.stores(Call, Value, Address, _), any_call(Call).

move(Value, Region, [0, Size, Delta], /guess) :- masked(_, Address, Value), place(Address, Region, Delta, _), size(Value, Size).
move(Region, Value, fn:taking(Delta, Size), /guess) :- masked(_, Address, Value), place(Address, Region, Delta, _), size(Value, Size).

moves_lanes(Call) :- masked(Call, _, _).

# Calls that copy Length bytes, or set them.

Decl transfer(Call, Destination, Source, Length) bound [/inst, /value, /value, /value].
transfer(Call, Destination, Source, Length) :- memory.bulk(Call, "write", Destination, Length), memory.bulk(Call, "read", Source, Length), home(Call, _).
transfer(Call, fn:argument(Call, 0), fn:argument(Call, 1), fn:argument(Call, 2)) :- named_call(Call, "cudaMemcpy").

covers(Call, Pointer, Length) :- transfer(Call, Destination, Source, Length), :list:member(Pointer, [Destination, Source]).
covers(Call, Pointer, Length) :- memory.bulk(Call, _, Pointer, Length), home(Call, _).

exchange(Call, From, To, Length) :- transfer(Call, From, To, Length).
exchange(Call, From, To, Length) :- transfer(Call, To, From, Length).

Decl length(Length, Bytes, Grade) descr [deferred(), mode("+", "-", "-")] bound [/value, /number, /grade].
length(Length, Bytes, /proven) :- fixed(Length, Bytes), Bytes > 0.
length(Length, Bytes, /conditional) :-
  takes(Length, First, Step, Count), Bytes = fn:greatest(First, fn:plus(First, fn:mult(Step, fn:minus(Count, 1)))), Bytes > 0,
  modest(Bytes).

move(Source, Target, fn:carrying(Start, Bytes, At), fn:greatest(Reach, Doubt)) :-
  exchange(Call, From, To, Length), length(Length, Bytes, Doubt), place(From, Source, Start, _), place(To, Target, At, Root),
  Source != Target, guard(Call, Root, Reach).

# Of a copy of unknown length, only the elements that start both arrays are known to match.
leads(Source, Start, Target, At) :-
  exchange(_, From, To, Length), !fixed(Length, _), place(From, Source, Start, _), place(To, Target, At, _), Source != Target.

touches(Inst, Address, Size) :- access(Inst, Address, Value), size(Value, Size).
touches(Call, Pointer, Bytes) :- moved(Call, Pointer, Bytes).

Decl moved(Call, Pointer, Bytes)
  descr [doc("A call of memcpy, memset or their like writes or reads a known number of bytes at a pointer."),
         example("types.moved(Call, Pointer, Bytes)")]
  bound [/inst, /value, /number].
moved(Call, Pointer, Bytes) :- covers(Call, Pointer, Length), length(Length, Bytes, /proven).

# Where an instruction touches memory, and the grade that this has for the region.
Decl touched(Inst, Region, Delta, Grade) descr [deferred(), mode("+", "-", "-", "-")].
touched(Inst, Region, Delta, Grade) :- touches(Inst, Address, _), place(Address, Region, Delta, Root), guard(Inst, Root, Grade).

# Casts.

takes_bytes(Value, 0, Other, 0, Size) :- cast(Value, Other), size(Value, Size), size(Other, Size).

resized(Value, Other) :- :list:member(Opcode, ["trunc", "zext"]), op(Value, Opcode), operand(Value, 0, Other), size(Other, _).
resized(Value, Other) :- cast(Value, Other), size(Value, Size), !size(Other, Size).

# Where the low Size bytes of an integer lie.
Decl low_end(Value, Size, Offset) descr [deferred(), mode("+", "+", "-")].
low_end(Value, Size, fn:if(fn:target.endian(_, "big"), fn:minus(Whole, Size), 0)) :-
  typed(Value, Type), !type_kind(Type, "vector"), type_size(Type, Whole), Size <= Whole.

slices(Value, Offset, Other, Start, Size) :-
  resized(Value, Other), size(Value, Own), size(Other, Theirs), Size = fn:least(Own, Theirs), Size > 1,
  low_end(Value, Size, Offset), low_end(Other, Size, Start).

# Shifts by half of the width, and an or of the halves, pack two values into one integer.

halved(Value, Opcode, Other, Half, Low, fn:minus(Half, Low)) :-
  :list:member(Opcode, ["lshr", "ashr", "shl"]), with_constant(Value, Opcode, Other, /right, Bits), size(Value, Size), Size >= 4,
  Bits = fn:mult(Size, 4), Half = fn:div(Size, 2), low_end(Value, Half, Low).

slices(Value, Low, Other, High, Half) :- halved(Value, Opcode, Other, Half, Low, High), Opcode != "shl".
slices(Value, High, Other, Low, Half) :- halved(Value, "shl", Other, Half, Low, High).
slices(Value, High, Upper, High, Half) :- packs(Value, Upper, _), halved(Upper, _, _, Half, _, High).
slices(Value, Low, Lower, Low, Half) :- packs(Value, Upper, Lower), halved(Upper, _, _, Half, Low, _).

packs(Value, Upper, Lower) :-
  halved(Upper, "shl", _, Half, _, _), operand(Value, Index, Upper), op(Value, "or"), operand(Value, fn:minus(1, Index), Lower),
  op(Lower, "zext"), resized(Lower, Narrow), size(Narrow, Half).
