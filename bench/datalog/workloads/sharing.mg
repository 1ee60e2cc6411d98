# A self-join through a shared value: functions that mention a common global.
Decl mentions(Function, Global) bound [/number, /number].

result(F, G) :- mentions(F, X), mentions(G, X), F < G.
