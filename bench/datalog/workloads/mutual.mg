# Mutual recursion: paths whose calls and returns match like brackets.
Decl flow(From, To) bound [/number, /number].
Decl enter(From, To, Site) bound [/number, /number, /number].
Decl leave(From, To, Site) bound [/number, /number, /number].

result(X, Y) :- flow(X, Y).
result(X, Z) :- result(X, Y), flow(Y, Z).
opened(X, Z, Site) :- enter(X, Y, Site), result(Y, Z).
result(X, Z) :- opened(X, Y, Site), leave(Y, Z, Site).
