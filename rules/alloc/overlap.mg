# Which cells of an object overlap. To try all pairs would square the fields of a struct, so cells
# meet under a key. Two cells that share a word have one remainder by the common divisor of their
# strides, and touch one block of a size that is at least the length of either.

Package alloc!

Decl sees(Read, Written) descr [private()] bound [/any, /any].
sees(Read, Written) :-
  read_under(Object, Key, Read, Words), written_under(Object, Key, Written, Others), :strided:may_meet(Words, Others).

Decl read_under(Object, Key, Cell, Words) descr [private()] bound [/any, /list, /any, /list].
read_under(Object, [Own, Other, Remainder, Block], Cell, Words) :-
  read(Cell, Object, Words), grain(Words, Own), written_grain(Object, Other), key(Words, Own, Other, Remainder, Block).

Decl written_under(Object, Key, Cell, Words) descr [private()] bound [/any, /list, /any, /list].
written_under(Object, [Other, Own, Remainder, Block], Cell, Words) :-
  written(Cell, Object, Words), grain(Words, Own), read_grain(Object, Other), key(Words, Own, Other, Remainder, Block).

Decl key(Words, Grain, OtherGrain, Remainder, Block)
  descr [private(), deferred(), mode("+", "+", "+", "-", "-")] bound [/list, /any, /any, /number, /number].
key(Words, Grain, OtherGrain, Remainder, fn:shift:right(fn:list:get(Words, End), fn:greatest(Bits, OtherBits))) :-
  :match_pair(Grain, Stride, Bits), :match_pair(OtherGrain, OtherStride, OtherBits), :list:member(End, [0, 1]),
  Divisor = fn:greatest(1, fn:gcd(Stride, OtherStride)),
  Remainder = fn:mod(fn:plus(fn:mod(fn:list:get(Words, 0), Divisor), Divisor), Divisor).

# A grain is a cell's stride, and the bits that hold its length. An object has few.
Decl grain(Words, Grain) descr [private(), deferred(), mode("+", "-")] bound [/list, /any].
grain(Words, fn:pair(fn:list:get(Words, 2), Bits)) :-
  Length = fn:minus(fn:list:get(Words, 1), fn:list:get(Words, 0)), scale(Least, Bits), Length >= Least,
  fn:shift:right(Length, Bits) = 0.

Decl scale(Least, Bits) descr [private()] bound [/number, /number].
scale(0, 0).
scale(1, 6).
scale(64, 12).
scale(4096, 62).

Decl read_grain(Object, Grain) descr [private()] bound [/any, /any].
read_grain(Object, Grain) :- read(_, Object, Words), grain(Words, Grain).

Decl written_grain(Object, Grain) descr [private()] bound [/any, /any].
written_grain(Object, Grain) :- written(_, Object, Words), grain(Words, Grain).
