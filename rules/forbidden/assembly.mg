# Calls in assembly: the symbols that follow a mnemonic such as call, jmp or bl.

Package forbidden!

statement(Call, Statement) :- constant(Assembly, "asm"), property(Assembly, "asm", Text), call_target(Call, Assembly), split(Text, Statement).
statement(Function, Statement) :- owner(Module, Index, Function), module_asm(Module, Index, Text), split(Text, Statement).
statement(Module, Statement) :- module_asm(Module, Index, Text), !owner(Module, Index, _), split(Text, Statement).

Decl split(Text, Statement) descr [deferred(), mode("+", "-")].
split(Text, Statement) :- :list:member(Statement, fn:string:split(fn:string:replace(Text, ";", "\n", -1), "\n")).

# A line of the module's own assembly belongs to the last function whose label stood before it.
owner(Module, Index, Function) :- label(Module, Index, Function).
owner(Module, Next, Function) :- owner(Module, Index, Function), Next = fn:plus(Index, 1), module_asm(Module, Next, _), !label(Module, Next, _).

label(Module, Index, Function) :- module_asm(Module, Index, Text), :string:captures(Text, "(?:^|;)\\s*(\\w+):", [Symbol]), declaration(Function, Symbol).

jumps_to(Place, Symbol) :-
  statement(Place, Text),
  :string:captures(Text, "^\\s*(?:\\w+:\\s*)?(?:(?:r?call[lq0-9]*|r?jmp[lq]?|j[a-z]{0,3}|tail|b(?:l|lx|[.]?(?:eq|ne))?(?:[.][wn])?)\\s+[*]?|ldr\\s+\\w+,\\s*=)((_?)([A-Za-z_]\\w*))", [Whole, _, Bare]),
  :list:member(Symbol, [Whole, Bare]).

assembly_call(Place, Function) :- jumps_to(Place, Symbol), global(Global, _, Symbol), calls.denotes(Global, Function).
assembly_call(Place, [/named, Symbol]) :- jumps_to(Place, Symbol), !global(_, _, Symbol).
assembly_call(Call, Function) :- constant(Assembly, "asm"), call_target(Call, Assembly), call_arg(Call, _, Value), calls.denotes(Value, Function).
