# Non-linear and mutual recursion on dense data: paths of odd and of even length.
Decl arc(From, To) bound [/number, /number].

odd(X, Y) :- arc(X, Y).
odd(X, Z) :- odd(X, Y), result(Y, Z).
result(X, Z) :- odd(X, Y), odd(Y, Z).
