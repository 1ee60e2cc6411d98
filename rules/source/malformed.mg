# Debug info about types that cannot be right. The other relations leave these nodes out.

Package source!

Decl malformed(Node, Message)
  descr [doc("A node of debug info that is cyclic or makes no sense, and what is wrong with it."),
         example("source.malformed(Node, Message), ir_line(Node, Line)")]
  bound [/metadata, /string].
malformed(Type, "holds itself by value") :- circular(Type, _).
malformed(Type, "is defined in terms of itself") :- defined_by(Type, Next), tangle(Type, First), tangle(Next, First).
malformed(Node, "lies in its own scope") :- enclosing(Node, Scope), nest(Node, First), nest(Scope, First).
malformed(Node, "has a baseType that is no type") :- based_on(Node, Type), !is_type(Type).
malformed(Part, "has no type") :- claimed(_, _, Part), !based_on(Part, _).
malformed(Array, "has no element type") :- kind(Array, "array"), !based_on(Array, _).
malformed(Type, "has elements that are no list") :- tag(Type, _), md_ref(Type, "elements", List), !md_node(List, "tuple").
malformed(Node, fn:string:concat("has an impossible ", Field)) :-
  :list:member(Field, ["size", "offset"]), md_number(Node, Field, _), !stated(Node, Field, _), tag(Node, _).
malformed(Member, "lies beyond the end of its type") :-
  member(Owner, Member, Offset, Bits, _), Bits > 0, bits(Owner, Size), fn:plus(Offset, Bits) > Size, !unsized_tail(Owner, Offset).

# Rust gives a struct that ends in a slice the size of its head, and the slice the type of one element.
unsized_tail(Struct, Offset) :-
  language(Name), :string:contains(Name, "Rust"), member(Struct, _, Offset, Bits, _), members_end(Struct, fn:plus(Offset, Bits)).

Decl is_type(Node) descr [deferred(), mode("+")] bound [/metadata].
is_type(Node) :- kind(Node, _).
is_type(Node) :- alias(Node).
is_type(Node) :- declared(Node).

# Only a struct or a union may be reached from itself.
defined_by(Type, Next) :- based_on(Type, Next), !record(Type).
defined_by(Function, Type) :- signature_entry(Function, _, Type).

Decl tangle(Type, First) descr [graph("components", "defined_by")] bound [/metadata, /metadata].
Decl nest(Node, First) descr [graph("components", "enclosing")] bound [/metadata, /metadata].
