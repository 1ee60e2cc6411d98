# Structs that would be smaller with their members in another order.

Package padding!

Decl min_saving(Bytes)
  descr [doc("The fewest saved bytes that are worth a finding. It is 1 if it is not set."), example("padding.min_saving(Bytes)"), open()]
  bound [/number].

finding.description("struct-padding", "A struct would be smaller with its members in another order.").

finding.needs("debug info with types; compile with -g").
finding.has("debug info with types; compile with -g") :-
  md_node(Unit, "DICompileUnit"), !md_keyword(Unit, "emissionKind", "LineTablesOnly").

Decl wasteful(Struct, Size, Smaller) descr [private()] bound [/metadata, /number, /number].
wasteful(Struct, Size, Smaller) :- source.smaller_size(Struct, Smaller), source.size(Struct, Size), !project.foreign(Struct), !slight(Struct).

Decl slight(Struct) descr [private()] bound [/metadata].
slight(Struct) :- threshold(Least), source.smaller_size(Struct, Smaller), source.size(Struct, Size), fn:minus(Size, Smaller) < Least.

Decl threshold(Bytes) descr [private()] bound [/number].
threshold(Least) :- min_saving(Bytes) |> do fn:group_by(), let Least = fn:min(Bytes).

finding.excess("struct-padding", Struct, fn:minus(Size, Smaller)) :- wasteful(Struct, Size, Smaller).

finding("struct-padding", Struct, fn:string:concat("'", Name, "' takes ", Size, " bytes, and would take ", Smaller, " in another order")) :-
  wasteful(Struct, Size, Smaller), source.title(Struct, Name).

finding.related("struct-padding", Struct, Index, Member, fn:string:concat("put '", Name, "' at offset ", fn:div(Offset, 8))) :-
  wasteful(Struct, _, _), source.smaller_order(Struct, Index, Member, Offset), source.name(Member, Name).
