# Three recursive atoms in one rule, whose joins make each pair many times over.
Decl copies(To, From) bound [/number, /number].
Decl holds(Pointer, Value) bound [/number, /number].

source(X, X) :- copies(X, _).
source(X, Y) :- copies(X, Y).
source(X, Z) :- source(X, Y), source(Y, Z).
source(X, Z) :- copies(X, Y), same_cell(Y, Z).
same_cell(X, Y) :- holds(P, X), result(P, Q), holds(Q, Y).
result(X, Y) :- source(Z, X), source(Z, Y).
result(X, Y) :- source(Z, X), same_cell(Z, W), source(W, Y).
