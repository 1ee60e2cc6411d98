# What types are called, and how declarations spell them.
#
# A text that grows past 4096 bytes is not built on, so that a long chain of types stays linear.

Package source!

enclosing(Node, Scope) :- scoped(Node), refers(Node, "scope", Scope), scoped(Scope).

scoped(Node) :- :list:member(Kind, ["DINamespace", "DICompositeType"]), md_node(Node, Kind).
scoped(Typedef) :- alias(Typedef), name(Typedef, _).

# What stands before the names that a scope declares.
prefix(Scope, fn:string:concat(Name, "::")) :- enclosing(_, Scope), qualified_name(Scope, Name), fn:string:len(Name) < 4096.
prefix(Scope, Text) :- enclosing(_, Scope), !name(Scope, _), enclosing(Scope, Outer), prefix(Outer, Text).
prefix(Scope, "") :- enclosing(_, Scope), !name(Scope, _), !enclosing(Scope, _).

Decl qualified_name(Node, Name)
  descr [doc(`The name of a type or namespace after those of the namespaces and classes around it, such as "std::pair<int, int>". Anonymous ones are skipped.`),
         example(`source.kind(Type, "struct"), source.qualified_name(Type, Name)`)]
  bound [/metadata, /string].
qualified_name(Node, Name) :- scoped(Node), name(Node, Name), !enclosing(Node, _).
qualified_name(Node, fn:string:concat(Prefix, Name)) :- enclosing(Node, Scope), prefix(Scope, Prefix), name(Node, Name).

# An anonymous type borrows a name: from a typedef, else from a member, else from a variable.
Decl lending(Rank) descr [enum(/typedef, /qualified_typedef, /member, /variable)].
Decl lender(Type, Rank, Node) bound [/metadata, /lending, /metadata].
lender(Type, /typedef, Typedef) :- anonymous(Type), based_on(Typedef, Type), alias(Typedef), name(Typedef, _).
lender(Type, /qualified_typedef, Typedef) :- anonymous(Type), bare(Typedef, Type), name(Typedef, _).
lender(Type, /member, Member) :- anonymous(Type), made_of(Declared, Type), member(_, Member, _, _, Declared).
lender(Type, /variable, Variable) :- anonymous(Type), made_of(Declared, Type), variable_type(Variable, Declared), name(Variable, _).

anonymous(Type) :- kind(Type, _), scoped(Type), !name(Type, _), !kind(Type, "array").

made_of(Type, Type) :- anonymous(Type).
made_of(Array, Type) :- made_of(Element, Type), element(Array, Element).

borrows(Type, First) :- best_rank(Type, Rank), lender(Type, Rank, Node) |> do fn:group_by(Type), let First = fn:min(Node).

Decl best_rank(Type, Rank) descr [fundep([Type], [Rank]), merge([Rank], "min")] bound [/metadata, /lending].
best_rank(Type, Rank) :- lender(Type, Rank, _).

Decl title(Type, Name)
  descr [doc(`What to call a struct, union or enum: its qualified name or, if it is anonymous, that of its typedef, member ("outer.inner") or variable.`),
         example(`source.title(Type, Name), source.size(Type, Bytes)`)]
  bound [/metadata, /string].
title(Type, fn:if(fn:dissolved(Type), fn:string:concat(Name, ".(anonymous)"), Name)) :- stem(Type, Name).

# The type of an anonymous member, whose own members count as those of the struct around it.
dissolved(Type) :- borrows(Type, Member), !name(Member, _).

# What stands before the members of a type.
stem(Type, Name) :- kind(Type, _), qualified_name(Type, Name).
stem(Type, Name) :- borrows(Type, Typedef), qualified_name(Typedef, Name).
stem(Type, Name) :- borrows(Type, Variable), best_rank(Type, /variable), name(Variable, Name).
stem(Type, fn:string:concat(Outer, Selector)) :-
  borrows(Type, Member), member(Owner, Member, _, _, _), stem(Owner, Outer), fn:string:len(Outer) < 4096, selector(Member, Selector).
stem(Type, "(anonymous)") :- anonymous(Type), !borrows(Type, _).

# Declarations. C writes a type on both sides of the name that it declares, as in int (*name)[3].

language(Name) :-
  named_metadata(_, "llvm.dbg.cu", _, Unit), :list:member(Field, ["language", "sourceLanguageName"]), md_keyword(Unit, Field, Name).

dialect(Family) :-
  :list:member(Family, ["Fortran", "Rust"]), language(Name), :string:contains(Name, Family), !foreign(Family).

foreign(Family) :- :list:member(Family, ["Fortran", "Rust"]), language(Name), !:string:contains(Name, Family).

spelled(Type, Name, "") :- tag(Type, _), name(Type, Name), !tag(Type, "DW_TAG_member").
spelled(Type, fn:string:concat(Kind, " {...}"), "") :- anonymous(Type), kind(Type, Kind).
spelled(String, fn:string:concat("character(", fn:if(fn:bits(String, Bits), fn:div(Bits, 8), "*"), ")"), "") :- kind(String, "string"), !name(String, _).
spelled(Type, fn:string:concat(Word, " ", Left), Right) :- qualifier(Type, Word), below(Type, Left, Right), !on_pointer(Type).
spelled(Type, fn:string:concat(Left, " ", Word), Right) :- qualifier(Type, Word), below(Type, Left, Right), on_pointer(Type).
spelled(Pointer, fn:string:concat(Left, " ", Sign), Right) :- sign(Pointer, Sign), below(Pointer, Left, Right), !binds_tighter(Pointer), !on_pointer(Pointer).
spelled(Pointer, fn:string:concat(Left, Sign), Right) :- sign(Pointer, Sign), below(Pointer, Left, Right), on_pointer(Pointer).
spelled(Pointer, fn:string:concat(Left, " (", Sign), fn:string:concat(")", Right)) :-
  sign(Pointer, Sign), below(Pointer, Left, Right), binds_tighter(Pointer).
spelled(Array, Left, fn:string:concat("[", fn:string:join(Counts, "]["), "]", Right)) :-
  counts(Array, Counts), below(Array, Left, Right), !dialect(_).
spelled(Array, Left, fn:string:concat("(", fn:string:join(Counts, ","), ")")) :- counts(Array, Counts), below(Array, Left, _), dialect("Fortran").
spelled(Array, fn:string:concat("[", Left, "; ", fn:string:join(Counts, " * "), "]"), "") :- counts(Array, Counts), below(Array, Left, _), dialect("Rust").
spelled(Function, Left, fn:string:concat("(", Parameters, ")", Right)) :-
  parameters(Function, Count, Parameters), arity(Function, Count), below(Function, Left, Right).

# The spelling of what an unnamed type is built on.
below(Type, Left, Right) :-
  built_on(Type, Inner), spelled(Inner, Left, Right), fn:plus(fn:string:len(Left), fn:string:len(Right)) < 4096.
below(Type, "void", "") :- tag(Type, _), !name(Type, _), !built_on(Type, _).

built_on(Type, Inner) :- based_on(Type, Inner), !name(Type, _).
built_on(Function, Result) :- signature_entry(Function, 0, Result).

signature_entry(Function, Index, Type) :- pointed_function(Function), md_ref(Function, "types", List), md_operand(List, Index, Type).

# Only the function types that a declaration can spell: most are those of subprograms.
pointed_function(Function) :- based_on(_, Function), kind(Function, "function").

arity(Function, fn:greatest(Length, 1)) :- pointed_function(Function), md_ref(Function, "types", List), md_length(List, Length).

# The parameters before Index. A null one stands for the ellipsis.
Decl parameters(Function, Index, Text) bound [/metadata, /number, /string].
parameters(Function, 1, "") :- pointed_function(Function).
parameters(Function, 2, Text) :- parameter(Function, 1, Text).
parameters(Function, fn:plus(Index, 1), fn:string:concat(Before, ", ", Text)) :-
  parameters(Function, Index, Before), Index > 1, fn:string:len(Before) < 4096, parameter(Function, Index, Text).

parameter(Function, Index, fn:string:concat(Left, Right)) :- signature_entry(Function, Index, Type), Index > 0, spelled(Type, Left, Right).
parameter(Function, Last, "...") :- arity(Function, Count), Last = fn:minus(Count, 1), Last > 0, !signature_entry(Function, Last, _).

qualifier(Type, Word) :- alias(Type), !name(Type, _), tag(Type, Tag), :match_entry([
  "DW_TAG_const_type": "const", "DW_TAG_volatile_type": "volatile", "DW_TAG_restrict_type": "restrict",
  "DW_TAG_atomic_type": "_Atomic", "DW_TAG_immutable_type": "immutable", "DW_TAG_LLVM_ptrauth_type": "__ptrauth"], Tag, Word).

sign(Pointer, Text) :- kind(Pointer, "pointer"), !name(Pointer, _), tag(Pointer, Tag), :match_entry([
  "DW_TAG_pointer_type": "*", "DW_TAG_reference_type": "&", "DW_TAG_rvalue_reference_type": "&&"], Tag, Text).
sign(Pointer, fn:string:concat(Name, "::*")) :- kind(Pointer, "member_pointer"), md_ref(Pointer, "extraData", Class), dbg.text_field(Class, "name", Name).

on_pointer(Type) :- built_on(Type, Pointer), sign(Pointer, _).
on_pointer(Type) :- qualifier(Type, _), built_on(Type, Inner), qualifier(Inner, _), on_pointer(Inner).

binds_tighter(Pointer) :- built_on(Pointer, Inner), !name(Inner, _), :list:member(Kind, ["array", "function"]), kind(Inner, Kind).

counts(Array, Texts) :- counted(Array, Dimensions, Texts), !subrange(Array, Dimensions, _), !name(Array, _).

Decl counted(Array, Dimensions, Texts) bound [/metadata, /number, /list].
counted(Array, 0, []) :- kind(Array, "array").
counted(Array, fn:plus(Index, 1), fn:list:append(Texts, Text)) :- counted(Array, Index, Texts), Index < 64, count_text(Array, Index, Text).

count_text(Array, Index, fn:if(fn:dimension(Array, Index, Count), fn:string:concat(Count), fn:dialect("Fortran"), ":", "")) :- subrange(Array, Index, _).

Decl spelling(Node, Text)
  descr [doc(`A type as a cast would spell it, such as "const char *[4]", with its typedefs. For a member or a base, its declared type.`),
         example("source.member(_, Member, _, _, _), source.name(Member, Name), source.spelling(Member, Type)")]
  bound [/metadata, /string].
spelling(Type, fn:string:concat(Left, Right)) :- spelled(Type, Left, Right), !claimed(_, _, Type).
spelling(Part, fn:string:concat(Left, Right)) :- claimed(_, _, Part), based_on(Part, Type), spelled(Type, Left, Right).
