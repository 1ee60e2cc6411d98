# The tags of type-based alias analysis, in the form that clang writes by default. A tag names a base type,
# an access type and an offset. From the base, the field at that offset must lead to the access type.

Package verify!

tag(Tag) :- shaped("tbaa", Tag), node_at(Tag, 0, _), md_length(Tag, Length), Length >= 3, !has_new_form(Tag).

Decl has_new_form(Tag) descr [deferred(), mode("+")] bound [/metadata].
has_new_form(Tag) :- node_at(Tag, 1, Access), node_at(Access, 0, _), md_length(Access, Length), Length >= 3, node_at(Tag, 0, _).

# LLVM takes any other node for a scalar type, and makes the tag itself.
misshapen("tbaa", Type) :- shaped("tbaa", Type), !tag(Type), !has_new_form(Type), !md_length(Type, 3), !scalar(Type).
misshapen("tbaa", Type) :- shaped("tbaa", Type), md_length(Type, 3), !node_at(Type, 0, _), !names_parent(Type).
misshapen("tbaa", Tag) :- shaped("tbaa", Tag), has_new_form(Tag), !md_length(Tag, 4), !md_length(Tag, 5).
misshapen("tbaa", Tag) :- tag(Tag), !arrives(Tag), !abandoned(Tag).
misshapen("tbaa", Tag) :- tag(Tag), !accesses_scalar(Tag).
misshapen("tbaa", Tag) :- tag(Tag), md_length(Tag, Length), Length > 3, !marks_constant(Tag).
misshapen("tbaa", Tag) :- visits(Tag, Type, _), !scalar(Type), !record_type(Type), !root(Type), !abandoned(Tag).

metadata_conflict(Node, Module, "!llvm.errno.tbaa can only list access tags") :-
  examined_list(Module, "llvm.errno.tbaa", Node), md_node(Node, "tuple"), !node_at(Node, 0, _).

Decl names_parent(Type) descr [deferred(), mode("+")] bound [/metadata].
names_parent(Type) :- md_operand_string(Type, 0, _), node_at(Type, 1, _), number_at(Type, 2, Constant), :range(0, 2, Constant).

Decl marks_constant(Tag) descr [deferred(), mode("+")] bound [/metadata].
marks_constant(Tag) :- md_length(Tag, 4), number_at(Tag, 3, Number), :range(0, 2, Number).

arrives(Tag) :- visits(Tag, Access, 0), md_operand(Tag, 1, Access).

Decl accesses_scalar(Tag) descr [deferred(), mode("+")] bound [/metadata].
accesses_scalar(Tag) :- md_operand(Tag, 1, Access), scalar(Access).

# LLVM gives up without a word at a node of two operands that is no scalar type.
abandoned(Tag) :- visits(Tag, Type, _), md_length(Type, 2), !scalar(Type).
abandoned(Tag) :-
  visits(Tag, Type, _), md_node(Type, Kind),
  among(Kind, "DILexicalBlock DILexicalBlockFile DIGlobalVariableExpression DITemplateTypeParameter").

visits(Tag, Base, Offset) :- tag(Tag), node_at(Tag, 0, Base), number_at(Tag, 2, Offset).
visits(Tag, Parent, 0) :- visits(Tag, Type, 0), md_length(Type, 2), node_at(Type, 1, Parent).
visits(Tag, Field, fn:minus(Offset, Start)) :-
  visits(Tag, Type, Offset), field(Type, Index, Field, Start), Start <= Offset, !begins_by(Type, fn:plus(Index, 2), Offset), !in_cycle(Type).

field(Type, Index, Field, Start) :-
  involved(Type), node_at(Type, Index, Field), fn:mod(Index, 2) = 1, number_at(Type, fn:plus(Index, 1), Start), Start >= 0.

Decl begins_by(Type, Index, Offset) descr [deferred(), mode("+", "+", "+")] bound [/metadata, /number, /number].
begins_by(Type, Index, Offset) :- field(Type, Index, _, Start), Start <= Offset.

involved(Tag) :- shaped("tbaa", Tag).
involved(Type) :- checks_tags(), involved(Node), node_at(Node, _, Type).

checks_tags() :- shaped("tbaa", _).

holds_field(Type, Field) :- field(Type, _, Field, _).

Decl component(Type, Least) descr [graph("components", "holds_field")] bound [/metadata, /metadata].

in_cycle(Type) :- holds_field(Type, Field), component(Type, Least), component(Field, Least).

root(Type) :- involved(Type), md_length(Type, Length), Length < 2.
root(Type) :- involved(Type), without_operands(Type).
root(Type) :- involved(Type), md_node(Type, "DIEnumerator").

scalar(Type) :- parent(Type, Root), root(Root).
scalar(Type) :- parent(Type, Parent), scalar(Parent).

parent(Type, Parent) :- involved(Type), md_operand_string(Type, 0, _), node_at(Type, 1, Parent), md_length(Type, 2).
parent(Type, Parent) :- involved(Type), md_operand_string(Type, 0, _), node_at(Type, 1, Parent), md_length(Type, 3), number_at(Type, 2, 0).

record_type(Type) :- involved(Type), md_operand_string(Type, 0, _), md_length(Type, Length), fn:mod(Length, 2) = 1, !disordered(Type).

disordered(Type) :- involved(Type), element(Type, Index), fn:mod(Index, 2) = 1, !field(Type, Index, _, _).
disordered(Type) :- field(Type, Index, _, Start), field(Type, fn:plus(Index, 2), _, Next), Next < Start.
disordered(Type) :-
  field(Type, Index, _, _), md_operand(Type, 2, First), md_operand(Type, fn:plus(Index, 1), Start), value_type(First, Width), !value_type(Start, Width).
