# Paths into memory, and the spans of bytes that they are made of.
#
# A path says where data is, seen from a value. [] is the value itself, [Span] the bytes behind it, and
# [Slot, Span] those behind the pointer in Slot. A path that ends in /deep also takes in all that lies further on.
#
# A span is [Starts, Size, Lead, Form]: runs of Size bytes at the offsets Starts, a strided interval. A string that
# begins up to Lead bytes earlier may run into it. Form is /text for a string of unknown length, and else /bytes.

Package flow!

# Offsets and sizes from half this on have no end.
Decl far(Bytes) descr [constant(fn:shift:left(1, 30))].
Decl endless(Count) descr [constant(fn:shift:left(1, 40))].

Decl snapped(Bytes, Snapped) descr [deferred(), mode("+", "-")].
snapped(Bytes, fn:if(fn:ge(Bytes, fn:div(fn:far(), 2)), fn:far(), fn:le(Bytes, fn:div(fn:far(), -2)), fn:minus(0, fn:far()), Bytes)).

Decl onward(Span) descr [constant([[0, 0, 0], fn:far(), 0, /bytes])].
Decl string(Span) descr [constant([[0, 0, 0], fn:far(), fn:far(), /text])].

# The bytes of one scalar, which no string runs into.
Decl slot(Starts, Size, Span) descr [deferred(), mode("+", "+", "-")].
slot(Starts, Size, Span) :- tidy([Starts, fn:least(Size, fn:far()), 0, /bytes], Span).

# Runs that touch are one run, so that equal bytes have one span.
Decl tidy(Span, Tidy) descr [deferred(), mode("+", "-")].
tidy([[Low, High, Stride], Size, Lead, Form], [[Low, High, Stride], Size, Lead, Form]) :- Stride > Size.
tidy([[Low, High, Stride], Size, Lead, Form], [[From, From, 0], fn:greatest(fn:minus(End, From), 1), Reach, Form]) :-
  Stride <= Size, snapped(Low, From), snapped(fn:plus(High, Size), End), snapped(Lead, Reach).

Decl moved(Path, Offsets, Moved) descr [deferred(), mode("+", "+", "-")].
moved(Path, [0, 0, 0], Path).
moved(Path, Offsets, fn:list:cons(Span, Rest)) :-
  Offsets != [0, 0, 0], :match_cons(Path, [Starts, Size, Lead, Form], Rest), tidy([fn:strided:plus(Starts, Offsets), Size, Lead, Form], Span).

# The same data, seen from a pointer that lies some offsets further on. All places within one buffer look alike.
Decl seen_from(Path, Offsets, Seen) descr [deferred(), mode("+", "+", "-")].
seen_from(Path, [0, 0, 0], Path).
seen_from(Path, [Low, High, Stride], fn:list:cons(Seen, Rest)) :-
  [Low, High, Stride] != [0, 0, 0], moved(Path, [fn:minus(0, High), fn:minus(0, Low), Stride], Moved), :match_cons(Moved, Span, Rest),
  in_sight(Span, Low), blurred(Span, Seen).

# What lies wholly before a pointer stays behind, unless the program somewhere goes back to it, or to the start of its object.
Decl in_sight(Span, Step) descr [deferred(), mode("+", "+")].
in_sight([[_, High, _], Size, _, _], _) :- fn:plus(High, Size) > 0.
in_sight([[_, High, _], _, _, _], _) :- looks_back(High).
in_sight([[_, High, _], _, _, _], Step) :- fn:plus(High, Step) >= 0, looks_back(fn:minus(0, Step)).

Decl widest_scalar(Bytes) descr [constant(16)].

Decl blurred(Span, Blurred) descr [deferred(), mode("+", "-")].
blurred([[Low, High, Stride], Size, Lead, Form], fn:if(
  fn:and(fn:eq(Stride, 0), fn:lt(Low, 0), fn:gt(fn:plus(Low, Size), 0), fn:gt(Size, fn:widest_scalar())),
  [[fn:minus(0, fn:far()), fn:minus(0, fn:far()), 0], fn:mult(2, fn:far()), 0, Form],
  [[Low, High, Stride], Size, Lead, Form])).

Decl overlaps(Span, From, To) descr [deferred(), mode("+", "+", "+")].
overlaps([[Low, High, Stride], Size, _, _], From, To) :- fn:plus(High, Size) > From, first_run(Low, Stride, Size, From, Start), Start < To.

# The start of the first run that ends after an offset, if the runs went on for ever.
Decl first_run(Low, Stride, Size, From, Start) descr [deferred(), mode("+", "+", "+", "+", "-")].
first_run(Low, Stride, Size, From, fn:plus(Low, fn:mult(Stride, Skipped))) :-
  Skipped = fn:div(fn:greatest(fn:minus(fn:plus(From, Stride), Low, Size), 0), fn:greatest(Stride, 1)).

Decl runs_into(Span) descr [deferred(), mode("+")].
runs_into([Starts, Size, Lead, _]) :- overlaps([Starts, Size, 0, /bytes], 0, fn:plus(Lead, 1)).

# The part of a span that lies between two offsets. Of a string, that is no longer of unknown length.
Decl clipped(Span, From, To, Part) descr [deferred(), mode("+", "+", "+", "-")].
clipped([[Low, Low, 0], Size, Lead, Form], From, To, Part) :-
  Start = fn:greatest(Low, From), End = fn:least(fn:plus(Low, Size), To), Start < End,
  tidy([[Start, Start, 0], fn:minus(End, Start), fn:plus(Lead, fn:minus(Start, Low)), fn:if(fn:lt(End, fn:far()), /bytes, Form)], Part).
clipped([[Low, High, Stride], Size, Lead, Form], From, To, [Starts, Size, Lead, Form]) :-
  Stride > 0, first_run(Low, Stride, Size, From, Start), Start < To, Start <= High,
  Last = fn:div(fn:minus(fn:least(High, fn:if(fn:lt(To, fn:far()), fn:minus(To, 1), High)), Start), Stride),
  Starts = fn:strided:plus([Start, Start, 0], fn:strided:multiples(Stride, 0, Last)).

# What follows a span that holds the data itself, and not a pointer to it.
itself([]).
itself([/deep]).

# A shift that is repeated, in a loop or a recursion, any number of times.
Decl repeated(Offsets, Repeated) descr [deferred(), mode("+", "-")].
repeated(Offsets, fn:strided:widen([0, 0, 0], Offsets)).
