# Which stores a load sees. A cell is the words of an object that one load or store may cover.
#
# To try all pairs of cells would square the fields of a struct, so they
# meet under a key. Two cells that share a word have one remainder by the common divisor of their
# strides, and touch one block of a size that is at least the length of either.

Package alloc!

sees(Read, Written) :-
  read_under(Object, Key, Read, Words), written_under(Object, Key, Written, Others), :strided:may_meet(Words, Others).

read_under(Object, [Own, Other, Remainder, Block], Cell, Words) :-
  read(Cell, Object, Words), grain(Words, Own), written_grain(Object, Other), key(Words, Own, Other, Remainder, Block).

written_under(Object, [Other, Own, Remainder, Block], Cell, Words) :-
  written(Cell, Object, Words), grain(Words, Own), read_grain(Object, Other), key(Words, Own, Other, Remainder, Block).

Decl key(Words, Grain, OtherGrain, Remainder, Block) descr [deferred(), mode("+", "+", "+", "-", "-")].
key([First, Last, _], fn:pair(Stride, Bits), fn:pair(OtherStride, OtherBits), Remainder, Block) :-
  Divisor = fn:greatest(1, fn:gcd(Stride, OtherStride)), Remainder = fn:mod(fn:plus(fn:mod(First, Divisor), Divisor), Divisor),
  :list:member(End, [First, Last]), Block = fn:shift:right(End, fn:greatest(Bits, OtherBits)).

# A grain is a cell's stride, and the bits that hold its length. An object has few.
Decl grain(Words, Grain) descr [deferred(), mode("+", "-")].
grain([First, Last, Stride], fn:pair(Stride, Bits)) :-
  Length = fn:minus(Last, First), scale(Least, Bits), Length >= Least, fn:shift:right(Length, Bits) = 0.

Decl scale(Least, Bits) bound [/number, /number].
scale(0, 0).
scale(1, 6).
scale(64, 12).
scale(4096, 62).

read_grain(Object, Grain) :- read(_, Object, Words), grain(Words, Grain).

written_grain(Object, Grain) :- written(_, Object, Words), grain(Words, Grain).
