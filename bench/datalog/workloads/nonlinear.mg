# Non-linear recursion: a closure that joins itself.
Decl link(From, To) bound [/number, /number].

result(X, Y) :- link(X, Y).
result(X, Z) :- result(X, Y), result(Y, Z).
