# What dlsym finds. If the program spells the symbol or its file, that is a library which it depends on, and unknown code.
# If both come from its input, that is a plug-in, and a program that is said to be whole runs none.

Package alloc!

Decl plugins()
  descr [doc("State this if a whole program may run plug-ins: code whose file and symbol only its input names. They are then unknown code."),
         example("alloc.plugins()"),
         open()].

looks_up(Site) :- library.provides(Function, "dlsym"), modelled(Site, Function).

lent(Site) :- whole_program(), !plugins(), looks_up(Site), !spelled(Site).
lent(Site) :- whole_program(), only_reads_text(Site).

# Where the handle and the name come from, as far as variables, tables and arguments show.

lookup_call(Call, Call) :- looks_up(Call), inst(Call, _, _).
lookup_call(Function, Call) :- looks_up(Function), declaration(Function, _), calls.indirect(Call), ssa.input(Call, -1, Function).

naming_call(Site, Call) :- lookup_call(Site, Call).
naming_call(Site, Call) :- named_by(Site, Call), direct(Call, Function), library.provides(Function, "dlopen").

named_by(Site, Argument) :- naming_call(Site, Call), call_arg(Call, _, Argument).
named_by(Site, Source) :- named_by(Site, Value), taken_from(Value, Source).

Decl taken_from(Value, Source) descr [deferred(), mode("+", "-")].
taken_from(Pointer, Source) :- pointer.derived(Pointer, Source).
taken_from(Param, Argument) :- param(Param, Function, Index), direct(Call, Function), call_arg(Call, Index, Argument).
taken_from(Load, Global) :- inst(Load, _, "load"), operand(Load, 0, Pointer), pointer.base(Pointer, Global), global(Global, "variable", _).
taken_from(Global, Value) :- global(Global, "variable", _), operand(Store, 1, Global), inst(Store, _, "store"), operand(Store, 0, Value).

spelled(Site) :- named_by(Site, Global), initializer(Global, Contents), !constant(Contents, "null").
# Such as RTLD_NEXT, or the null that opens the program itself.
spelled(Site) :- naming_call(Site, Call), ssa.input(Call, 0, Constant), constant(Constant, _).

# A symbol that is written at the call is the program's own, or may be known by its name.

exported(Global) :- calls.looks_up(_, Symbol), global(Global, _, Symbol), !linkage.internal(Global).

only_reads_text(Call) :- looks_up(Call), calls.looks_up(Call, Symbol), !function(_, Symbol), library.takes_text(Symbol).

# The calls of what was found.

Decl holds_text_function(Node, Own) bound [/any, /any].
holds_text_function(Own, Own) :- only_reads_text(Site), view([/lent, Site], Own, _).
holds_text_function(To, Own) :- holds_text_function(From, Own), edge(From, To, _), !in_library(To).

edge(Own, [/returned, Hub], [0, 0, 0]) :- holds_text_function(Root, Own), hub(Hub, Root, _).

Decl holds_symbol(Node) descr [demand([])].
holds_symbol(Root) :- looks_up(Site), own_memory(Site, Node), view(Node, Root, _).
holds_symbol(To) :- holds_symbol(From), channel(From, To), !in_library(To).

# All that the library lends counts as stored there, but no program finds a symbol that way.
in_library([/written, /library, fn:anywhere()]).

Decl calls_symbol(Call)
  descr [doc("An indirect call that may call what dlsym has found. It is an alloc.unknown_call too."),
         example("alloc.calls_symbol(Call)")]
  bound [/inst].
calls_symbol(Call) :- calls.indirect(Call), hub_of(Call, [Root, _]), holds_symbol(Root).
calls_symbol(Call) :- symbol_escapes(), calls.indirect(Call), hub_of(Call, [Root, _]), wild(Root).

symbol_escapes() :- holds_symbol(Node), has_state(Node, /leaked).

unknown_call(Call) :- calls_symbol(Call).
