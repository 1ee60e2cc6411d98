# Pairs as keys: the values that reach each place under each calling context.
Decl born(Place, Context, Value) bound [/number, /number, /number].
Decl goes(From, To) bound [/number, /number].
Decl switches(Place, Context, NewContext) bound [/number, /number, /number].
Decl kills(Place, Value) bound [/number, /number].

result(P, C, V) :- born(P, C, V).
result(Q, C, V) :- result(P, C, V), goes(P, Q), !kills(Q, V).
result(P, D, V) :- result(P, C, V), switches(P, C, D).
