# What the linker may do with a global: who else can name it, and whether its definition is the one that runs.

Package linkage [private_by_default()]!

Decl defined(Global)
  descr [doc("A function with a body, a variable with an initialiser, an alias or an ifunc."),
         example("global(Global, _, _), !linkage.defined(Global)")]
  bound [/global].
defined(Function) :- function(Function, _).
defined(Global) :- initializer(Global, _).

Decl emitted(Global)
  descr [doc("A definition that goes into the object file. One that is available_externally only serves the optimiser."),
         example("function(Function, _), !linkage.emitted(Function)")]
  bound [/global].
emitted(Global) :- defined(Global), !property(Global, "linkage", "available_externally").

Decl internal(Global)
  descr [doc("A global that no other module can name: its linkage is internal or private."),
         example("function(Function, _), !linkage.internal(Function)")]
  bound [/global].
internal(Global) :- global(Global, _, _), property(Global, "linkage", Linkage), :list:member(Linkage, ["internal", "private"]).

Decl replaceable(Global)
  descr [doc("A definition or alias in whose place the linker may put another that differs from it."),
         example("linkage.replaceable(Global)")]
  bound [/global].
replaceable(Global) :- global(Global, _, _), property(Global, "linkage", Linkage), :list:member(Linkage, ["weak", "linkonce", "common"]).

Decl section(Global, Name)
  descr [doc("The section that an attribute or a pragma puts a global in."),
         example("global(Global, _, _), linkage.section(Global, Name)"),
         deferred(), mode("+", "-")]
  bound [/global, fn:Union(/number, /string)].
section(Global, Name) :- property(Global, "section", Name).
section(Global, Name) :- :list:member(Pragma, ["bss-section", "data-section", "rodata-section", "relro-section"]), string_attribute(Global, _, Pragma, Name).
