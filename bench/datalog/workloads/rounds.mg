# A million rounds of one row each.
Decl chain(From, To) bound [/number, /number].

result(0).
odd(Y) :- result(X), chain(X, Y).
result(Y) :- odd(X), chain(X, Y).
