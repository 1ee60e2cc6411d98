# What operations make of intervals.
#
# The operands are the intervals A to B and C to D of signed numbers, each within one half. A result
# is an arc, which goes up from From to To, and past the greatest number to the least if From > To.
# An operation may have several arcs, or none if it has no result. True is -1 here.

Package range!

Decl half(Number, Half) descr [deferred(), mode("+", "-")].
half(Number, fn:if(fn:lt(Number, 0), /negative, /natural)).

Decl whole(Bits, Least, Most) descr [deferred(), mode("+", "-", "-")].
whole(Bits, Least, fn:bit:not(Least)) :- Least = fn:shift:left(-1, fn:minus(Bits, 1)).

# The low bits alone. With 64 of them, the result may still be negative.
Decl unsigned(Number, Bits, Unsigned) descr [deferred(), mode("+", "+", "-")].
unsigned(Number, Bits, fn:bit:and(Number, fn:shift:right_unsigned(-1, fn:minus(64, Bits)))).

# The parts of an arc in each half.
Decl split(Bits, From, To, Half, Low, High) descr [deferred(), mode("+", "+", "+", "-", "-", "-")].
split(Bits, From, To, Half, Low, High) :- straight(Bits, From, To, Least, Most), part(Least, Most, Half, Low, High).

Decl straight(Bits, From, To, Low, High) descr [deferred(), mode("+", "+", "+", "-", "-")].
straight(_, From, To, From, To) :- From <= To.
straight(Bits, From, To, From, Most) :- From > To, whole(Bits, _, Most).
straight(Bits, From, To, Least, To) :- From > To, whole(Bits, Least, _).

Decl part(From, To, Half, Low, High) descr [deferred(), mode("+", "+", "-", "-", "-")].
part(From, To, /negative, From, fn:least(To, -1)) :- From < 0.
part(From, To, /natural, fn:greatest(From, 0), To) :- To >= 0.

# The arc of the low bits of Start and of the Span numbers after it.
Decl wrapped(Bits, Start, Span, From, To) descr [deferred(), mode("+", "+", "+", "-", "-")].
wrapped(Bits, Start, Span, fn:bit:signed(Start, Bits), fn:bit:signed(fn:wrap:plus(Start, Span), Bits)) :- unsigned(Span, Bits, Span).
wrapped(Bits, _, Span, From, To) :- unsigned(Span, Bits, Kept), Kept != Span, whole(Bits, From, To).

Decl converted(Operator, FromBits, ToBits, A, B, From, To) descr [deferred(), mode("+", "+", "+", "+", "+", "-", "-")].
converted("sext", _, _, A, B, A, B).
converted("zext", Bits, _, A, B, From, To) :- unsigned(A, Bits, From), unsigned(B, Bits, To).
converted("trunc", _, Bits, A, B, From, To) :- wrapped(Bits, A, fn:minus(B, A), From, To).
converted("abs", _, _, A, B, A, B) :- A >= 0.
converted("abs", Bits, _, A, B, From, To) :- A < 0, difference(Bits, 0, 0, A, B, From, To).

Decl computed(Operator, Bits, A, B, C, D, From, To) descr [deferred(), mode("+", "+", "+", "+", "+", "+", "-", "-")].

# Sums and products. Two halves together are shorter than the circle, so a sum is always an arc.

computed("add", Bits, A, B, C, D, fn:bit:signed(fn:wrap:plus(A, C), Bits), fn:bit:signed(fn:wrap:plus(B, D), Bits)).
computed("sub", Bits, A, B, C, D, From, To) :- difference(Bits, A, B, C, D, From, To).
computed("mul", Bits, A, B, C, D, From, To) :- product(Bits, A, B, C, D, From, To).

Decl difference(Bits, A, B, C, D, From, To) descr [deferred(), mode("+", "+", "+", "+", "+", "-", "-")].
difference(Bits, A, B, C, D, fn:bit:signed(fn:wrap:minus(A, D), Bits), fn:bit:signed(fn:wrap:minus(B, C), Bits)).

Decl product(Bits, A, B, C, D, From, To) descr [deferred(), mode("+", "+", "+", "+", "+", "-", "-")].
product(Bits, A, B, C, D, From, To) :-
  multipliable(A, B, C, D), corners(fn:mult(A, C), fn:mult(A, D), fn:mult(B, C), fn:mult(B, D), Low, High), wrapped(Bits, Low, fn:minus(High, Low), From, To).
product(Bits, A, B, C, D, From, To) :- !multipliable(A, B, C, D), whole(Bits, From, To).

Decl multipliable(A, B, C, D) descr [deferred(), mode("+", "+", "+", "+")].
multipliable(A, B, C, D) :-
  A > fn:least_number(), C > fn:least_number(),
  fn:greatest(B, fn:abs(A)) <= fn:div(fn:greatest_number(), fn:greatest(1, fn:greatest(D, fn:abs(C)))).

Decl least_number(Number) descr [constant(fn:shift:left(-1, 63))].
Decl greatest_number(Number) descr [constant(9223372036854775807)].

Decl corners(P, Q, R, S, Low, High) descr [deferred(), mode("+", "+", "+", "+", "-", "-")].
corners(P, Q, R, S, fn:least(fn:least(P, Q), fn:least(R, S)), fn:greatest(fn:greatest(P, Q), fn:greatest(R, S))).

# Quotients and remainders. Nothing comes of a division by 0.

computed("sdiv", Bits, A, B, C, D, From, To) :- whole(Bits, Least, _), [A, D] != [Least, -1], quotient(A, B, C, D, From, To).
computed("sdiv", Bits, Least, _, _, -1, Least, Most) :- whole(Bits, Least, Most).
computed("udiv", _, A, B, C, D, From, To) :- A >= 0, C >= 0, quotient(A, B, C, D, From, To).
computed("udiv", _, A, _, C, _, 0, fn:if(fn:lt(A, 0), 1, 0)) :- C < 0.
computed("udiv", _, A, B, C, D, A, B) :- A < 0, C >= 0, C <= 1, D >= 1.
computed("udiv", Bits, A, B, C, D, 0, fn:bit:or(fn:mult(fn:div(Halved, fn:greatest(C, 2)), 2), 1)) :-
  A < 0, D >= 2, unsigned(B, Bits, Dividend), Halved = fn:shift:right_unsigned(Dividend, 1).

Decl quotient(A, B, C, D, From, To) descr [deferred(), mode("+", "+", "+", "+", "-", "-")].
quotient(A, B, C, D, From, To) :-
  D != 0, First = fn:if(fn:eq(C, 0), 1, C), corners(fn:div(A, First), fn:div(A, D), fn:div(B, First), fn:div(B, D), From, To).

computed(Operator, _, A, B, C, D, fn:mod(A, D), fn:mod(B, D)) :- :list:member(Operator, ["srem", "urem"]), one_quotient(A, B, C, D).
computed("srem", _, A, B, C, D, fn:greatest(fn:least(A, 0), fn:minus(0, Most)), fn:least(fn:greatest(B, 0), Most)) :-
  D != 0, !one_quotient(A, B, C, D), Most = fn:if(fn:lt(C, 0), fn:bit:not(C), fn:minus(D, 1)).
computed("urem", _, A, B, C, D, 0, fn:if(fn:lt(A, 0), fn:minus(D, 1), fn:least(B, fn:minus(D, 1)))) :- D > 0, !one_quotient(A, B, C, D).
computed("urem", _, _, B, C, _, 0, B) :- C < 0.

Decl one_quotient(A, B, C, D) descr [deferred(), mode("+", "+", "+", "+")].
one_quotient(A, B, Divisor, Divisor) :- A >= 0, Divisor > 0, fn:div(A, Divisor) = fn:div(B, Divisor).

# Shifts. One by the width or more counts as one by any lesser amount.

computed("shl", Bits, A, B, C, D, From, To) :-
  amounts(Bits, C, D, Fewest, Most), Most < 63, product(Bits, A, B, fn:shift:left(1, Fewest), fn:shift:left(1, Most), From, To).
computed("shl", 64, _, _, C, D, From, To) :- amounts(64, C, D, _, 63), whole(64, From, To).
computed("ashr", Bits, A, B, C, D, From, To) :-
  amounts(Bits, C, D, Fewest, Most), corners(fn:shift:right(A, Fewest), fn:shift:right(A, Most), fn:shift:right(B, Fewest), fn:shift:right(B, Most), From, To).
computed("lshr", Bits, A, B, C, D, A, B) :- amounts(Bits, C, D, 0, _).
computed("lshr", Bits, A, B, C, D, fn:shift:right_unsigned(Low, Most), fn:shift:right_unsigned(High, fn:greatest(Fewest, 1))) :-
  amounts(Bits, C, D, Fewest, Most), Most > 0, unsigned(A, Bits, Low), unsigned(B, Bits, High).

Decl amounts(Bits, C, D, Fewest, Most) descr [deferred(), mode("+", "+", "+", "-", "-")].
amounts(Bits, C, D, fn:if(fn:and(fn:ge(C, 0), fn:lt(D, Bits)), C, 0), fn:if(fn:and(fn:ge(C, 0), fn:lt(D, Bits)), D, fn:minus(Bits, 1))).

# Bits. Complementing an interval reverses it, and turns and into or.

computed("or", _, A, B, C, D, From, To) :- either(A, B, C, D, From, To).
computed("and", _, A, B, C, D, fn:bit:not(To), fn:bit:not(From)) :- either(fn:bit:not(B), fn:bit:not(A), fn:bit:not(D), fn:bit:not(C), From, To).
computed("xor", _, A, B, C, D, From, To) :-
  natural(A, B, P, Q), natural(C, D, R, S), Low = fn:greatest(0, fn:greatest(fn:minus(P, S), fn:minus(R, Q))), most_bits(Q, S, High),
  [From, To] = fn:if(fn:lt(fn:bit:xor(A, C), 0), [fn:bit:not(High), fn:bit:not(Low)], [Low, High]).

Decl either(A, B, C, D, From, To) descr [deferred(), mode("+", "+", "+", "+", "-", "-")].
either(A, B, C, D, fn:greatest(A, C), To) :- A >= 0, C >= 0, most_bits(B, D, To).
either(A, _, C, _, fn:greatest(A, C), -1) :- A < 0, C < 0.
either(A, B, C, D, fn:least(A, C), fn:least(-1, fn:plus(B, D))) :- fn:bit:xor(A, C) < 0.

# The bits of two natural numbers make no more than their sum, and none above their highest.
Decl most_bits(B, D, Most) descr [deferred(), mode("+", "+", "-")].
most_bits(B, D, fn:plus(B, fn:least(D, fn:minus(Ones, B)))) :-
  Both = fn:bit:or(B, D), Ones = fn:bit:or(Both, fn:greatest(0, fn:minus(fn:bit:floor(Both), 1))).

Decl natural(A, B, Low, High) descr [deferred(), mode("+", "+", "-", "-")].
natural(A, B, fn:if(fn:lt(A, 0), fn:bit:not(B), A), fn:if(fn:lt(A, 0), fn:bit:not(A), B)).

# A predicate of icmp keeps those of its left numbers that satisfy it with some right one.

computed(Predicate, _, A, B, C, D, From, To) :- kept(Predicate, A, B, C, D, From, To).

Decl kept(Predicate, A, B, C, D, From, To) descr [deferred(), mode("+", "+", "+", "+", "+", "-", "-")].
kept("eq", A, B, C, D, fn:greatest(A, C), fn:least(B, D)) :- A <= D, C <= B.
kept("ne", A, B, C, D, A, B) :- C != D.
kept("ne", A, B, C, C, fn:if(fn:eq(A, C), fn:plus(A, 1), A), fn:if(fn:eq(B, C), fn:minus(B, 1), B)) :-
  fn:bit:or(fn:bit:xor(A, C), fn:bit:xor(B, C)) != 0.
kept(Predicate, A, B, C, D, From, To) :- :list:member(Predicate, ["slt", "sle", "sgt", "sge"]), ordered(Predicate, A, B, C, D, From, To).
kept(Predicate, A, B, C, D, From, To) :- within_half(Predicate, Signed), fn:bit:xor(A, C) >= 0, ordered(Signed, A, B, C, D, From, To).
kept(Predicate, A, B, C, _, A, B) :- :list:member(Predicate, ["ult", "ule"]), A >= 0, C < 0.
kept(Predicate, A, B, C, _, A, B) :- :list:member(Predicate, ["ugt", "uge"]), A < 0, C >= 0.

within_half("ult", "slt").
within_half("ule", "sle").
within_half("ugt", "sgt").
within_half("uge", "sge").

Decl ordered(Predicate, A, B, C, D, From, To) descr [deferred(), mode("+", "+", "+", "+", "+", "-", "-")].
ordered("slt", A, B, _, D, A, fn:least(B, fn:minus(D, 1))) :- A < D.
ordered("sle", A, B, _, D, A, fn:least(B, D)) :- A <= D.
ordered("sgt", A, B, C, _, fn:greatest(A, fn:plus(C, 1)), B) :- B > C.
ordered("sge", A, B, C, _, fn:greatest(A, C), B) :- B >= C.

# A minimum is whichever operand is not the greater.

computed(Operator, _, A, B, C, D, From, To) :- picks(Operator, Predicate), kept(Predicate, A, B, C, D, From, To).
computed(Operator, _, A, B, C, D, From, To) :- picks(Operator, Predicate), kept(Predicate, C, D, A, B, From, To).
computed("usub.sat", _, A, B, C, D, 0, 0) :- kept("ule", A, B, C, D, _, _).
computed("usub.sat", _, A, B, C, _, 1, fn:minus(B, C)) :- fn:bit:xor(A, C) >= 0, B > C.
computed("usub.sat", Bits, A, B, C, D, From, To) :- A < 0, C >= 0, difference(Bits, A, B, C, D, From, To).

picks("smin", "sle").
picks("smax", "sge").
picks("umin", "ule").
picks("umax", "uge").
