# Calls in assembly: the symbols that follow a mnemonic such as call, jmp or bl.

Package calls!

statement(Call, Statement) :- constant(Assembly, "asm"), property(Assembly, "asm", Text), call_target(Call, Assembly), split(Text, Statement).
statement(Function, Statement) :- labelled(Module, Index, Function), module_asm(Module, Index, Text), split(Text, Statement).
statement(Module, Statement) :- module_asm(Module, Index, Text), !labelled(Module, Index, _), split(Text, Statement).

Decl split(Text, Statement) descr [deferred(), mode("+", "-")].
split(Text, Statement) :- :list:member(Statement, fn:string:split(fn:string:replace(Text, ";", "\n", -1), "\n")).

# A line of the module's own assembly belongs to the last function whose label stood before it.
labelled(Module, Index, Function) :- label(Module, Index, Function).
labelled(Module, Next, Function) :- labelled(Module, Index, Function), Next = fn:plus(Index, 1), module_asm(Module, Next, _), !label(Module, Next, _).

label(Module, Index, Function) :- module_asm(Module, Index, Text), :string:captures(Text, "(?:^|;)\\s*(\\w+):", [Symbol]), declaration(Function, Symbol).

Decl jumps_to(Place, Symbol)
  descr [doc("A symbol that assembly calls or jumps to. Place is an inline assembly's call, a declared function whose label is in the module's assembly, or else the module."),
         example("calls.jumps_to(Place, Symbol)")]
  bound [/entity, /string].
jumps_to(Place, Symbol) :-
  statement(Place, Text),
  :string:captures(Text, "^\\s*(?:\\w+:\\s*)?(?:(?:r?call[lq0-9]*|r?jmp[lq]?|j[a-z]{0,3}|tail|b(?:l|lx|[.]?(?:eq|ne))?(?:[.][wn])?)\\s+[*]?|ldr\\s+\\w+,\\s*=)((_?)([A-Za-z_]\\w*))", [Whole, _, Bare]),
  :list:member(Symbol, [Whole, Bare]).

Decl assembly_target(Place, Function)
  descr [doc("A function that a row of calls.jumps_to names, or that inline assembly is given as an operand."),
         example("calls.assembly_target(Place, Function)")]
  bound [/entity, /function].
assembly_target(Place, Function) :- jumps_to(Place, Symbol), global(Global, _, Symbol), denotes(Global, Function).
assembly_target(Call, Function) :- constant(Assembly, "asm"), call_target(Call, Assembly), call_arg(Call, _, Value), denotes(Value, Function).
