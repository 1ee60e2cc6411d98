# Wide rows: functions reached under their last four call sites.
Decl root(Function) bound [/number].
Decl invokes(Caller, Site, Callee) bound [/number, /number, /number].

result(F, 0, 0, 0, 0) :- root(F).
result(G, Site, S1, S2, S3) :- result(F, S1, S2, S3, _), invokes(F, Site, G).
