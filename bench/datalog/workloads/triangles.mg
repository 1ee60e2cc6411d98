# A cyclic join.
Decl friend(A, B) bound [/number, /number].

result(A, B, C) :- friend(A, B), friend(B, C), friend(C, A).
