# Finding what overlaps some bytes without trying all that a large struct holds. Things of up to
# 256 bytes are filed by the block of 1024 in which they start, and the others under /large.

Package types!

# The blocks start 256 bytes early, so that all near the start of a region is in one.
Decl block_of(Offset, Size, Block) descr [private(), deferred(), mode("+", "+", "-")] bound [/number, /number, /any].
block_of(Offset, Size, fn:shift:right(fn:plus(Offset, 256), 10)) :- Size <= 256.
block_of(_, Size, /large) :- Size > 256.

# The blocks of all that may overlap the bytes From to From + Last.
Decl block_near(From, Last, Block) descr [private(), deferred(), mode("+", "+", "-")] bound [/number, /number, /any].
block_near(_, _, /large).
block_near(From, Last, Block) :- :range(fn:shift:right(From, 10), fn:shift:right(fn:plus(From, Last, 1280), 10), Block).

Decl leaf_in(Shape, Block, Offset, Size, Form, Type, Grade)
  descr [private(), demand([])] bound [/any, /any, /number, /number, /any, /any, /number].
leaf_in(Shape, Block, Offset, Size, Form, Type, Grade) :- leaf(Shape, Offset, Size, Form, Type, Grade), block_of(Offset, Size, Block).

# The numbers from 0 that are below Count, up to 64 of them.
Decl below(Count, Number) descr [private(), deferred(), mode("+", "-")] bound [/number, /number].
below(Count, Number) :- first_numbers(fn:least(Count, 64), Number).

Decl first_numbers(Count, Number) descr [private()] bound [/number, /number].
first_numbers(1, 0).
first_numbers(fn:plus(Count, 1), Next) :- first_numbers(Count, Number), Count < 64, :list:member(Next, [Number, Count]).
