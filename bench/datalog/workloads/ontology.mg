# Three columns with skew: subsumption in an ontology with roles and conjunctions.
Decl kind_of(Concept, Parent) bound [/number, /number].
Decl has_part(Concept, Role, Filler) bound [/number, /number, /number].
Decl defines(Role, Filler, Concept) bound [/number, /number, /number].
Decl conjoins(Left, Right, Concept) bound [/number, /number, /number].
Decl subrole(Role, Wider) bound [/number, /number].
Decl composes(First, Second, Role) bound [/number, /number, /number].

result(X, Y) :- kind_of(X, Y).
result(X, Z) :- result(X, Y), result(Y, Z).
result(X, Z) :- result(X, A), result(X, B), conjoins(A, B, Z).
result(X, Z) :- related(X, R, Y), result(Y, F), defines(R, F, Z).
related(X, R, Y) :- has_part(X, R, Y).
related(X, R, Z) :- result(X, Y), related(Y, R, Z).
related(X, S, Y) :- related(X, R, Y), subrole(R, S).
related(X, T, Z) :- related(X, R, Y), composes(R, S, T), related(Y, S, Z).
