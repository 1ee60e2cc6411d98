# Finding what overlaps some bytes without trying all that a large struct holds.

Package types!

# Things of up to 256 bytes are filed by the block of 1024 in which they start, and the others under /large.
# The blocks start 256 bytes early, so that all near the start of a region is in one.
Decl block_of(Offset, Size, Block) descr [deferred(), mode("+", "+", "-")].
block_of(Offset, Size, fn:if(fn:le(Size, 256), fn:shift:right(fn:plus(Offset, 256), 10), /large)).

# The blocks of all that may overlap the bytes From to From + Last.
Decl block_near(From, Last, Block) descr [deferred(), mode("+", "+", "-")].
block_near(_, _, /large).
block_near(From, Last, Block) :- :range(fn:shift:right(From, 10), fn:shift:right(fn:plus(From, Last, 1280), 10), Block).

leaf_in(Shape, Block, Fact, Grade) :- leaf(Shape, Fact, Grade), Fact = [Offset, Size, _, _], block_of(Offset, Size, Block).

# Loads and stores need a finer filing, by lines of 32 bytes. These are the lines of the bytes from Start to End.
Decl lines(Start, End, Line) descr [deferred(), mode("+", "+", "-")].
lines(Start, End, Line) :- :range(fn:shift:right(Start, 5), fn:shift:right(fn:plus(End, 31), 5), Line).

Decl line_of(Offset, Line) descr [deferred(), mode("+", "-")].
line_of(Offset, fn:shift:right(Offset, 5)).

# A small leaf is filed under each line in which a narrow window that overlaps it may start.
small_leaf(Shape, Line, Fact, Grade) :-
  leaf(Shape, Fact, Grade), Fact = [Offset, Size, _, _], Size <= 32, lines(fn:minus(Offset, 31), fn:plus(Offset, Size), Line).

large_leaf(Shape, Fact, Grade) :- leaf(Shape, Fact, Grade), Fact = [_, Size, _, _], Size > 32.

# The numbers from 0 that are below Count, up to 64 of them.
Decl below(Count, Number) descr [deferred(), mode("+", "-")].
below(Count, Number) :- :range(0, fn:least(Count, 64), Number).
