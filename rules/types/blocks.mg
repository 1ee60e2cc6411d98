# Finding what overlaps some bytes without trying all that a large struct holds. Things of up to
# 256 bytes are filed by the block of 1024 in which they start, and the others under /large.

Package types!

# The blocks start 256 bytes early, so that all near the start of a region is in one.
Decl block_of(Offset, Size, Block) descr [deferred(), mode("+", "+", "-")].
block_of(Offset, Size, fn:shift:right(fn:plus(Offset, 256), 10)) :- Size <= 256.
block_of(_, Size, /large) :- Size > 256.

# The blocks of all that may overlap the bytes From to From + Last.
Decl block_near(From, Last, Block) descr [deferred(), mode("+", "+", "-")].
block_near(_, _, /large).
block_near(From, Last, Block) :- :range(fn:shift:right(From, 10), fn:shift:right(fn:plus(From, Last, 1280), 10), Block).

leaf_in(Shape, Block, Fact, Grade) :- leaf(Shape, Fact, Grade), Fact = [Offset, Size, _, _], block_of(Offset, Size, Block).

# The numbers from 0 that are below Count, up to 64 of them.
Decl below(Count, Number) descr [deferred(), mode("+", "-")].
below(Count, Number) :- :range(0, fn:least(Count, 64), Number).
