# A lattice: shortest distances from several sources.
Decl road(From, To, Length) bound [/number, /number, /number].
Decl depot(Node) bound [/number].
Decl result(Source, Node, Distance)
  descr [fundep([Source, Node], [Distance]), merge([Distance], "min")]
  bound [/number, /number, /number].

result(S, S, 0) :- depot(S).
result(S, Y, fn:plus(D, Length)) :- result(S, X, D), road(X, Y, Length).
