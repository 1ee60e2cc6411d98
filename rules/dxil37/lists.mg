# In LLVM 3.7 each list holds one sort of node. A tuple may serve as several lists, so a list
# whose elements change becomes a new tuple.

Package dxil37!

Decl element(Node, Field, Order, Element) bound [/metadata, /string, /any, /metadata].
element(Unit, "subprograms", Order, Subprogram) :- dxil.unit_subprogram(Unit, Order, Subprogram).

element(Node, Field, [0, Index], Element) :- listed(Node, Field, Index, Element), belongs(Field, Element).

# What a subprogram retains besides variables moves to its unit.
element(Unit, Field, [1, Order, Index], Element) :-
  dxil.unit_subprogram(Unit, Order, Subprogram), listed(Subprogram, "variables", Index, Element),
  :list:member(Field, ["imports", "retainedTypes"]), belongs(Field, Element).

# Only the field that LLVM 3.7 lacks names the member that tells a variant part's alternatives apart.
element(Type, "elements", [0, -1], Member) :- md_ref(Type, "discriminator", Member).

list(Subprogram, "variables", Tuple) :- md_ref(Subprogram, "retainedNodes", Tuple).
list(Unit, Field, Tuple) :-
  md_node(Unit, "DICompileUnit"), :list:member(Field, ["globals", "imports", "retainedTypes"]), md_ref(Unit, Field, Tuple).
list(Type, "elements", Tuple) :- md_ref(Type, "discriminator", _), md_ref(Type, "elements", Tuple).
list(Type, "elements", Tuple) :- md_keyword(Type, "tag", "DW_TAG_enumeration_type"), md_ref(Type, "elements", Tuple).

listed(Node, Field, Index, Element) :- list(Node, Field, Tuple), md_operand(Tuple, Index, Element), !goes(Element).
listed(Node, Field, Index, Element) :-
  list(Node, Field, Tuple), md_operand(Tuple, Index, Old), dxil.replacement(Old, Element), Element != /null .

Decl belongs(Field, Element) descr [deferred(), mode("+", "+")] bound [/string, /metadata].
belongs("variables", Element) :- md_node(Element, "DILocalVariable").
belongs("globals", Element) :- md_node(Element, "DIGlobalVariable").
belongs("imports", Element) :- md_node(Element, "DIImportedEntity").
belongs("retainedTypes", Element) :- md_node(Element, Kind), :string:ends_with(Kind, "Type").
belongs("elements", Element) :- md_node(Element, _).

# A variable that is split over several globals is listed once for each, and now only once.
first_place(Node, Field, Element, First) :-
  element(Node, Field, Order, Element) |> do fn:group_by(Node, Field, Element), let First = fn:min(Order).

changed(Node, Field) :- list(Node, Field, Tuple), md_operand(Tuple, Index, Element), !element(Node, Field, [0, Index], Element).
changed(Node, Field) :- element(Node, Field, Order, _), !in_old_place(Node, Field, Order).

in_old_place(Node, Field, [0, Index]) :- listed(Node, Field, Index, _).

contents(Node, Field, Elements) :-
  changed(Node, Field), first_place(Node, Field, Element, Order) |> do fn:group_by(Node, Field), let Elements = fn:collect(Order, Element).

edit.node([Node, Field], ["!{", [/join, ", ", fn:if(fn:contents(Node, Field, Elements), Elements, [])], "}"]) :- stage("downgrade"), changed(Node, Field).

gets(Node, Field, [/node, [Node, Field]]) :- changed(Node, Field).
gets(Subprogram, "variables", Tuple) :- list(Subprogram, "variables", Tuple), !changed(Subprogram, "variables").
