# Skewed keys: a few nodes have most of the edges.
Decl follows(From, To) bound [/number, /number].
Decl chosen(Node) bound [/number].

result(X, Z) :- chosen(X), follows(X, Y), follows(Y, Z), !follows(X, Z).
