# Integers that the first pass left without a type are guessed to be numbers if they are computed
# from nothing but numbers, or if nothing that is done with them could make them anything else.

Package types!

made_from(Value, Operand) :- binary(Value, _, _, _, _), operand(Value, _, Operand).
made_from(Merge, Input) :- choice(Merge, Input, _), integral(Merge, _).
made_from(Value, Other) :- resized(Value, Other), integral(Value, _).
made_from(Value, Other) :- takes_bytes(Value, _, Other, _, _), integral(Value, _).

Decl number_claim(Value, Claim) descr [deferred()].
number_claim(Value, [Value, [0, Size, /scalar, "Integer"]]) :- integral(Value, Size).

# Those that may be guessed start the first pass with a grade that beats nothing, so that it notes their links.
reach(Claim, [/tentative, 0]) :- op(Value, Opcode), Opcode != "load", number_claim(Value, Claim).
settled(fn:number_claim(Value), Grade) :- guessed(Value, Grade).

is_number(Value) :- reach(Claim, [Grade, _]), Grade < /tentative, Claim = [Value, [0, Size, /scalar, "Integer"]], integral(Value, Size), !overruled(Claim).
is_other(Value) :- has_type(Value, Type), Type != "Integer", size(Value, _), !is_number(Value).

untyped(Value) :- integral(Value, _), home(Value, _), !is_number(Value), !is_other(Value).

# Computed from something that is no number.
tainted(Value) :- untyped(Value), made_from(Value, Operand), is_other(Operand).
tainted(Value) :- tainted(Operand), made_from(Value, Operand), untyped(Value).

# Computed from something of which nothing is known.
unknown(Value) :- untyped(Value), !made_from(Value, _).
unknown(Value) :- unknown(Operand), made_from(Value, Operand), untyped(Value).

# Used for more than a comparison or an index.
leaks(Value) :-
  untyped(Value), operand(User, _, Value), op(User, Opcode), !made_from(User, Value),
  !:list:member(Opcode, ["icmp", "switch", "getelementptr"]).
leaks(Value) :- untyped(Value), made_from(User, Value), is_other(User).
leaks(Value) :- untyped(Value), returned(_, _, Value).
leaks(Value) :- leaks(User), made_from(User, Value), untyped(Value).

guessed(Value, /guess) :- untyped(Value), !unknown(Value), !tainted(Value), !op(Value, "extractvalue").
guessed(Value, /hint) :-
  unknown(Value), !tainted(Value), !leaks(Value), !op(Value, "load"), !param(Value, _, _), operand(_, _, Value).
