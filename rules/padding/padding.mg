# Structs that would be smaller with their members in another order.
#
# Structs of system headers, and of other files that project.foreign_path matches, are skipped. rustc gives
# a type no line, so a Rust struct is reported at the first of your variables that holds it or points to it.
#
# The status is 2 if a module defines something without debug info for its types, if a class of yours is
# only declared in every module, or if a struct's best order depends on such a class. Compile with -g
# -fstandalone-debug.

Package padding [private_by_default()]!

Decl min_saving(Bytes)
  descr [doc("The fewest saved bytes that are worth a finding. It is 1 if it is not set."), example("padding.min_saving(Bytes)"), open()]
  bound [/number].

finding.description("struct-padding", "A struct would be smaller with its members in another order.").

wasteful(Struct, Size, Smaller) :- source.smaller_size(Struct, Smaller), source.size(Struct, Size), !project.foreign(Struct), !slight(Struct).

slight(Struct) :- threshold(Least), source.smaller_size(Struct, Smaller), source.size(Struct, Size), fn:minus(Size, Smaller) < Least.

threshold(Least) :- min_saving(Bytes) |> do fn:group_by(), let Least = fn:min(Bytes).

# rustc gives a type no line. The project's first variable that holds it, or points to it, stands in.
site(Struct, fn:if(fn:first_use(Struct, Variable), Variable, Struct)) :- wasteful(Struct, _, _).

first_use(Struct, First) :-
  lineless(Struct), used_by(Struct, Variable), md_number(Variable, "line", _), !project.foreign(Variable)
  |> do fn:group_by(Struct), let First = fn:min(Variable).

lineless(Struct) :- wasteful(Struct, _, _), !md_number(Struct, "line", _).

Decl used_by(Struct, Variable) descr [deferred()] bound [/metadata, /metadata].
used_by(Struct, Variable) :- source.variable_type(Variable, Struct).
used_by(Struct, Variable) :- source.pointee(Pointer, Struct), source.variable_type(Variable, Pointer).

finding.excess("struct-padding", Site, fn:minus(Size, Smaller)) :- wasteful(Struct, Size, Smaller), site(Struct, Site).

finding("struct-padding", Site, fn:string:concat("'", Name, "' takes ", Size, " bytes, and would take ", Smaller, " in another order")) :-
  wasteful(Struct, Size, Smaller), site(Struct, Site), source.title(Struct, Name).

finding.related("struct-padding", Site, Index, Place, fn:string:concat("put '", Name, "' at offset ", fn:div(Offset, 8))) :-
  site(Struct, Site), source.smaller_order(Struct, Index, Member, Offset), source.name(Member, Name),
  Place = fn:if(fn:eq(Site, Struct), Member, Site).
