# Recursion that carries no column: pairs of states that two automata reach together.
Decl moves(State, Letter, Next) bound [/number, /number, /number].
Decl answers(State, Letter, Next) bound [/number, /number, /number].

result(0, 0).
result(C, D) :- result(A, B), moves(A, Letter, C), answers(B, Letter, D).
