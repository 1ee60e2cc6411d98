# Functions, variables and aliases: their types, initialisers and linkage.

Package verify!

linked_as(Global, Kind, Linkage) :- examined_global(Global, Kind), property(Global, "linkage", Linkage).

flaw(Global, fn:string:concat("a declaration cannot have ", Linkage, " linkage")) :-
  linked_as(Global, _, Linkage), !linkage.defined(Global), !among(Linkage, "external extern_weak").
flaw(Global, fn:string:concat("the definition of this ", Kind, " cannot have ", Linkage, " linkage")) :-
  linked_as(Global, Kind, Linkage), Kind != "variable", linkage.defined(Global), among(Linkage, "extern_weak common appending").
flaw(Global, fn:string:concat("a global with ", Linkage, " linkage cannot be ", Word)) :-
  linked_as(Global, _, Linkage), among(Linkage, "private internal"), among(Name, "visibility dll_storage"), property(Global, Name, Word), Word != "default".
flaw(Global, "what is dllimport must be declared, and not dso_local") :-
  linked_as(Global, _, Linkage), property(Global, "dll_storage", "dllimport"), linkage.defined(Global), Linkage != "available_externally".
flaw(Global, "what is dllimport must be declared, and not dso_local") :-
  examined_global(Global, _), property(Global, "dll_storage", "dllimport"), flag(Global, "dso_local").
flaw(Global, "only a definition that is emitted can be in a comdat") :-
  examined_global(Global, _), property(Global, "comdat", _), !linkage.emitted(Global).

unknown_word(Global, fn:string:concat("a global does not take ", Word)) :-
  examined_global(Global, _), flag(Global, Word),
  !among(Word, `constant dso_local dso_preemptable unnamed_addr local_unnamed_addr externally_initialized
                no_sanitize_address no_sanitize_hwaddress sanitize_memtag sanitize_address_dyninit`).

foreign_to("function", "thread_local code_model constant externally_initialized").
foreign_to("variable", "cc gc").
foreign_to(Kind, "cc gc section comdat align code_model addrspace constant externally_initialized") :- among(Kind, "alias ifunc").

flaw(Global, fn:string:concat("this ", Kind, " cannot have ", Word)) :-
  examined_global(Global, Kind), foreign_to(Kind, Words), among(Word, Words), has_word(Global, Word).

Decl has_word(Global, Word) descr [deferred(), mode("+", "+")] bound [/global, /string].
has_word(Global, Word) :- property(Global, Word, _).
has_word(Global, Word) :- flag(Global, Word).

models("thread_local", "generaldynamic localdynamic initialexec localexec").
models("code_model", "tiny small kernel medium large").

unknown_word(Global, fn:string:concat(Name, " has no model ", Model)) :-
  models(Name, _), examined_global(Global, _), property(Global, Name, Model), !model(Name, Model).

model(Name, Model) :- models(Name, Models), among(Model, Models).

unknown_word(Module, fn:string:concat("a comdat cannot be chosen by ", Selection)) :-
  comdat(Module, _, Selection), !among(Selection, "any exactmatch largest nodeduplicate noduplicates samesize").

# LLVM reads a header in one order. The parts with one rank exclude each other, unless they repeat.

order("function", [["linkage"], ["dso_local", "dso_preemptable"], ["visibility"], ["dll_storage"], ["cc"], ["result attribute"], ["type"], ["parameters"],
                   ["unnamed_addr", "local_unnamed_addr"], ["addrspace"], ["attribute"], ["section"], ["partition"], ["comdat"], ["gc"]]).
order("variable", [["linkage"], ["dso_local", "dso_preemptable"], ["visibility"], ["dll_storage"], ["thread_local"],
                   ["unnamed_addr", "local_unnamed_addr"], ["addrspace"], ["externally_initialized"], ["constant"], ["type"], ["attribute"]]).

rank(Kind, Part, Rank) :- order(Kind, Ranks), :list:at(Ranks, Rank, Parts), :list:member(Part, Parts).

ranked(Global, Position, Part, Rank) :- examined_global(Global, Kind), header_part(Global, Position, Part), rank(Kind, Part, Rank).

flaw(Global, fn:string:concat("in a header, '", Part, "' cannot follow '", Earlier, "'")) :-
  ranked(Global, Position, Part, Rank), ranked(Global, Before, Earlier, EarlierRank), Before < Position, EarlierRank >= Rank,
  !repeats(Earlier, Part).

repeats(Part, Part) :- :list:member(Part, ["attribute", "result attribute"]).

# Variables

conflict(Variable, Value, fn:string:concat("the initialiser has the type ", Type, ", not ", Content)) :-
  examined_global(Variable, "variable"), initializer(Variable, Value), global_type(Variable, Content), value_type(Value, Type), differ(Content, Type).
flaw(Variable, fn:string:concat("a variable cannot have the type ", Type)) :-
  examined_global(Variable, "variable"), global_type(Variable, Type), type_kind(Type, Kind), among(Kind, "void function label metadata token").
flaw(Variable, fn:string:concat("a variable with an initialiser needs a type with a size, not ", Type)) :-
  examined_global(Variable, "variable"), initializer(Variable, _), global_type(Variable, Type), unsized(Type).
flaw(Variable, "a variable cannot be a scalable vector") :- examined_global(Variable, "variable"), global_type(Variable, Type), flag(Type, "scalable").
flaw(Variable, "only an array can have appending linkage") :-
  linked_as(Variable, "variable", "appending"), global_type(Variable, Type), !type_kind(Type, "array").
flaw(Variable, "a common variable must start as zero") :- linked_as(Variable, "variable", "common"), initializer(Variable, Value), not_zero(Value).
flaw(Variable, "a common variable cannot be constant") :- linked_as(Variable, "variable", "common"), flag(Variable, "constant").
flaw(Variable, "a common variable cannot be in a comdat") :- linked_as(Variable, "variable", "common"), property(Variable, "comdat", _).

not_zero(Global) :- global(Global, _, _).
not_zero(Constant) :- int_value(Constant, Number), Number != 0.
not_zero(Constant) :- float_value(Constant, Number), Number != 0.0.
not_zero(Constant) :- string_value(Constant, Text), :string:matches(Text, "[^\\x00]").
not_zero(Constant) :- constant(Constant, Kind), among(Kind, "undef poison").
not_zero(Aggregate) :- not_zero(Element), operand(Aggregate, _, Element), constant(Aggregate, "aggregate").

# The lists that LLVM itself reads

special_list(Variable, Name) :-
  among(Name, "llvm.used llvm.compiler.used llvm.global_ctors llvm.global_dtors"), global(Variable, "variable", Name), initializer(Variable, _).

flaw(Variable, fn:string:concat("@", Name, " must have appending linkage")) :- special_list(Variable, Name), !property(Variable, "linkage", "appending").
flaw(Variable, fn:string:concat("@", Name, " must list globals")) :-
  special_list(Variable, Name), :string:ends_with(Name, "used"), initializer(Variable, List), operand(List, _, Value),
  !global(Value, _, _), !constant(Value, "expression").
flaw(Variable, fn:string:concat("@", Name, " must list globals")) :-
  special_list(Variable, Name), :string:ends_with(Name, "used"), initializer(Variable, List), !constant(List, "aggregate").
flaw(Variable, fn:string:concat("each element of @", Name, " must be a priority, a function and its data")) :-
  special_list(Variable, Name), :string:ends_with(Name, "tors"), global_type(Variable, Type), sequence(Type, Element), !constructor_entry(Element).
conflict(User, Variable, fn:string:concat("@", Name, " cannot be used")) :- special_list(Variable, Name), operand(User, _, Variable).

Decl constructor_entry(Type) descr [deferred(), mode("+")] bound [/type].
constructor_entry(Type) :- type_field(Type, 0, Priority), type_bits(Priority, 32), type_field(Type, 1, Function), is(Function, /pointer), has_data(Type).

Decl has_data(Entry) descr [deferred(), mode("+")] bound [/type].
has_data(Entry) :- type_length(Entry, 3), type_field(Entry, 2, Data), is(Data, /pointer).
has_data(Entry) :- type_length(Entry, 2), read_before(9).

# Aliases

aliases(Alias, Value) :- global(Alias, "alias", _), initializer(Alias, Value).
aliases(Alias, Value) :- aliases(Alias, Expression), operand(Expression, _, Value).
aliases(Alias, Value) :- aliases(Alias, Other), global(Other, "alias", _), initializer(Other, Value).

flaw(Alias, "an alias cannot lead to itself") :- aliases(Alias, Alias).
conflict(Alias, Target, "an alias must lead to a definition") :- aliases(Alias, Target), global(Target, _, _), linkage.emitted(Alias), !linkage.emitted(Target).
flaw(Alias, "an alias must name a global or a constant expression") :-
  global(Alias, "alias", _), initializer(Alias, Value), constant(Value, Kind), Kind != "expression".
conflict(Alias, Other, "an alias cannot lead through one that the linker may replace") :-
  aliases(Alias, Other), global(Other, "alias", _), linkage.replaceable(Other).
conflict(Indirect, Resolver, "the resolver of an ifunc must be a defined function that returns a pointer") :-
  global(Indirect, "ifunc", _), initializer(Indirect, Resolver), global(Resolver, Kind, _), Kind != "alias", !resolves(Resolver).

Decl resolves(Function) descr [deferred(), mode("+")] bound [/global].
resolves(Function) :- linkage.emitted(Function), result(Function, Type), is(Type, /pointer).

# Functions

flaw(Function, "a declaration cannot have a personality") :-
  examined_global(Function, "function"), function_data(Function, "personality", _), !linkage.defined(Function).
flaw(Function, fn:string:concat("a function cannot return ", Type)) :-
  examined_global(Function, "function"), result(Function, Type), type_kind(Type, Kind), among(Kind, "label metadata function").
flaw(Function, fn:string:concat("only an intrinsic takes or gives ", Type)) :-
  examined_global(Function, "function"), !intrinsic(Function, _), slot_type(Function, _, Type), type_kind(Type, Kind), among(Kind, "metadata token").
flaw(Function, fn:string:concat("a function with variable arguments cannot be ", Name)) :-
  examined_global(Function, "function"), property(Function, "cc", Name), among(Name, "fastcc coldcc"), global_type(Function, Signature),
  flag(Signature, "vararg").
