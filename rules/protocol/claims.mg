# What can be known of a value, and which such claims contradict each other.
#
# A fact is a name followed by [/is, Claim]. A comparison of two variables has a name of its own,
# [/compared, [Left, Predicate, Right]], which is 0 or not.

Package protocol!

Decl least_number(Number) descr [constant(fn:shift:left(-1, 63))].
Decl greatest_number(Number) descr [constant(9223372036854775807)].
Decl zero(Claim) descr [constant([/within, 0, 0])].
Decl nonzero(Claim) descr [constant([/outside, 0, 0])].
Decl negative(Claim) descr [constant([/within, fn:least_number(), -1])].
Decl nonnegative(Claim) descr [constant([/within, 0, fn:greatest_number()])].
Decl anything(Claim) descr [constant([/within, fn:least_number(), fn:greatest_number()])].

Decl at_least(Number, Claim) descr [deferred(), mode("+", "-")].
at_least(Number, [/within, Number, fn:greatest_number()]).

# A claim is [/within, Low, High], [/outside, Low, High], [/among, Numbers], [/some_of, Mask], [/none_of, Mask],
# or /doubtful, which passes no test.

Decl contradicts(Known, Tested) descr [deferred(), mode("+", "+")].
contradicts(/doubtful, _).
contradicts([/within, _, High], [/within, Low, _]) :- High < Low.
contradicts([/within, Low, _], [/within, _, High]) :- High < Low.
contradicts([/within, Low, High], [/outside, From, To]) :- From <= Low, High <= To.
contradicts([/outside, From, To], [/within, Low, High]) :- From <= Low, High <= To.
contradicts([/within, Number, Number], [/some_of, Mask]) :- fn:bit:and(Number, Mask) = 0.
contradicts([/within, Number, Number], [/none_of, Mask]) :- fn:bit:and(Number, Mask) != 0.
contradicts([/within, Low, High], [/among, Numbers]) :- !any_within(Numbers, Low, High).
contradicts([/among, Numbers], [/within, Low, High]) :- !any_within(Numbers, Low, High).
contradicts([/among, Numbers], [/among, Others]) :- fn:set:intersection(Numbers, Others) = [].
contradicts([/some_of, _], [/within, 0, 0]).
contradicts([/some_of, Bits], [/none_of, Mask]) :- fn:bit:and(Bits, Mask) = Bits.
contradicts([/none_of, Mask], [/some_of, Bits]) :- fn:bit:and(Bits, Mask) = Bits.

Decl any_within(Numbers, Low, High) descr [deferred(), mode("+", "+", "+")].
any_within(Numbers, Low, High) :- :list:member(Number, Numbers), Low <= Number, Number <= High.

Decl particular(Claim) descr [deferred(), mode("+")].
particular([/within, Number, Number]).
particular([/among, _]).

Decl denial(Claim, Denial) descr [deferred(), mode("+", "-")].
denial([/within, Low, High], [/outside, Low, High]).
denial([/outside, Low, High], [/within, Low, High]).
denial([/some_of, Mask], [/none_of, Mask]).
denial([/none_of, Mask], [/some_of, Mask]).

# Where paths meet, only the facts that both have remain. So a claim comes with the weaker ones that two error codes share.
Decl fact(Name, Claim, Fact) descr [deferred(), mode("+", "+", "-")].
fact(Name, Claim, fn:list:concat(Name, [/is, Claim])).
fact(Name, Claim, fn:list:concat(Name, [/is, Weaker])) :- weaker(Weaker, Opposite), contradicts(Claim, Opposite).

weaker(fn:nonzero(), fn:zero()).
weaker(fn:nonnegative(), fn:negative()).
weaker(fn:negative(), fn:nonnegative()).

Decl known(Facts, Name, Claim) descr [deferred(), mode("+", "+", "-")].
known(Facts, Name, Claim) :- :list:member([Claim], fn:set:rebase(Facts, [[fn:list:append(Name, /is), []]])).

Decl refutes(Facts, Name, Claim) descr [deferred(), mode("+", "+", "+")].
refutes(Facts, Name, Claim) :- known(Facts, Name, Known), contradicts(Known, Claim).
refutes(Facts, [/compared, [Left, Predicate, Right]], Claim) :-
  known(Facts, Left, [/within, Number, Number]), known(Facts, Right, Known), predicate(Predicate, _, Mirrored), compared(Mirrored, Number, Holds),
  agreeing(Claim, Holds, Tested), contradicts(Known, Tested).

Decl agreeing(Truth, Claim, Result) descr [deferred(), mode("+", "+", "-")].
agreeing([/outside, 0, 0], Claim, Claim).
agreeing([/within, 0, 0], Claim, Denial) :- denial(Claim, Denial).

# Constants. Names see through extensions, so a narrow number with its top bit set is known only by its low bits.

Decl evident(Value, Claim) bound [/any, /list].
evident(Value, [/within, Number, Number]) :- constant.integer(Value, Number), !narrow_negative(Value, _).
evident(Value, Claim) :- narrow_negative(Value, Number), :list:member(Claim, [fn:nonzero(), [/none_of, fn:bit:not(Number)]]).
evident(Value, [/within, Number, Number]) :- sentinel(Value, Number).
evident(Value, fn:zero()) :- constant(Null, "null"), place(Value, [/literal, Null], 0).
evident(Value, fn:nonzero()) :- attribute(Call, "return", "nonnull", _), place(Value, [/value, Call], _).
evident(Value, fn:nonzero()) :- place(Value, [/stack, _], _).
evident(Value, fn:nonzero()) :- place(Value, _, Offset), is_number(Offset), Offset != 0, handed_on(Value).
evident(Value, fn:nonzero()) :- place(Value, [/global, Global], _), !property(Global, "linkage", "extern_weak").

Decl int_bits(Bits) descr [constant(32)].

narrow_negative(Value, Number) :-
  constant.integer(Value, Number), Number < 0, value_type(Value, Type), type_bits(Type, Bits), Bits < fn:int_bits().

handed_on(Value) :- carries(_, Value, _).
handed_on(Value) :- call_arg(_, _, Value).
