# Code and data whose types debug info does not give, so that a check of types cannot see them.

Package source!

Decl undescribed(Global)
  descr [doc("A function or variable of the source that was compiled without -g, or with line tables only, or has been stripped."),
         example("source.undescribed(Global), module_of(Global, Module)")]
  bound [/global].
undescribed(Global) :- written(Global), module_of(Global, Module), !describes_some(Module).

# One module may be linked from several builds. There, optimisation has made up nothing that has external linkage.
undescribed(Global) :-
  written(Global), !has_types(Global), property(Global, "linkage", "external"), !property(Global, "visibility", "hidden"),
  module_of(Global, Module), clang(Module, _), global(Global, _, Symbol), !:string:contains(Symbol, ".").

Decl first_undescribed(Module, Global)
  descr [doc("A module with something undescribed, and the first such global."),
         example("source.first_undescribed(Module, Global)")]
  bound [/module, /global].
first_undescribed(Module, First) :- undescribed(Global), module_of(Global, Module) |> do fn:group_by(Module), let First = fn:min(Global).

# A definition that the compiler has not made by itself, as it does vtables, thunks and string literals.
written(Global) :-
  linkage.emitted(Global), global(Global, Kind, Symbol), :list:member(Kind, ["function", "variable"]),
  property(Global, "linkage", Linkage), !:list:member(Linkage, ["private", "appending"]),
  !:string:matches(Symbol, "^(llvm[.]|_Z[TG]|[?][?]_[7-9BCR]|__(cfi|clang|llvm|prof[a-z]*|cov[a-z]*|typeid)_)"), !generated(Global).

generated(Function) :-
  function(Function, _), attachment(Function, "dbg", Node), :list:member(Flag, ["DIFlagArtificial", "DIFlagThunk"]), md_keyword(Node, "flags", Flag).

# With line tables only, a function's type lists nothing, not even void. LLVM 3.7 pointed from debug info to the code.
has_types(Function) :- typed_signature(Function).
has_types(Function) :- untyped_signature(Function, Node), md_ref(Variable, "scope", Node), md_node(Variable, "DILocalVariable").
has_types(Global) :- global(Global, "variable", _), attachment(Global, "dbg", _).
has_types(Function) :- md_node(Node, "DISubprogram"), md_ref(Node, "function", Function), global(Function, _, _).
has_types(Global) :- md_node(Node, "DIGlobalVariable"), md_ref(Node, "variable", Global), global(Global, _, _).

typed_signature(Function) :-
  function(Function, _), attachment(Function, "dbg", Node), md_ref(Node, "type", Type), md_ref(Type, "types", List), md_length(List, Length), Length > 0.

untyped_signature(Function, Node) :- function(Function, _), attachment(Function, "dbg", Node), !typed_signature(Function).

describes_some(Module) :- has_types(Global), module_of(Global, Module).

Decl cure(Global, Message)
  descr [doc("What to tell the user of a global that is undescribed."),
         example("source.undescribed(Global), source.cure(Global, Message)"), deferred(), mode("+", "-")]
  bound [/global, /string].
cure(Global, fn:string:concat("'", Name, "' has no debug info with types and variables; compile with -g (rustc: -C debuginfo=2), and do not strip")) :-
  names.symbol(Global, Name).

Decl withheld(Class)
  descr [doc("A class that the compiler knew in full and describes as a mere declaration, as Clang does without -fstandalone-debug."),
         example("source.withheld(Class), source.title(Class, Name)")]
  bound [/metadata].
withheld(Class) :- opaque(Class), record(Class), bits(Class, _).
