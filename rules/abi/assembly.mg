# The symbols that a module's own assembly exports. They have no types, so only their presence is compared.

Package abi!

assembled(Age, Symbol) :-
  directive(Module, Kind, Written), :list:member(Kind, ["globl", "global", "weak"]), labels(Module, Written), !concealed_label(Module, Written),
  build(Module, Age), unprefixed(Module, Written, Symbol).

statement(Module, Statement) :- module_asm(Module, _, Text), :list:member(Statement, fn:string:split(fn:string:replace(Text, ";", "\n", -1), "\n")).

directive(Module, Kind, Symbol) :-
  statement(Module, Text), :string:captures(Text, "^\\s*[.](\\w+)\\s+(.*)", [Kind, Symbols]),
  :list:member(Item, fn:string:split(Symbols, ",")), :string:captures(Item, "([\\w.$]+)", [Symbol]).

labels(Module, Symbol) :- statement(Module, Text), :string:captures(Text, "^\\s*([\\w.$]+)\\s*[:=]", [Symbol]).
labels(Module, Symbol) :- statement(Module, Text), :string:captures(Text, "^\\s*[.](?:set|equ|equiv|thumb_set)\\s+([\\w.$]+)", [Symbol]).

concealed_label(Module, Symbol) :- directive(Module, Kind, Symbol), :list:member(Kind, ["hidden", "internal", "private_extern"]), !hidden().

# Mach-O and 32-bit Windows put an underscore before each symbol.
Decl unprefixed(Module, Written, Symbol) descr [deferred(), mode("+", "+", "-")].
unprefixed(Module, Written, fn:if(fn:and(fn:adds_underscore(Module), fn:string:captures(Written, "^_(.*)", [Symbol])), Symbol, Written)).

adds_underscore(Module) :- data_layout_setting(Module, "mangling", Style), :list:member(Style, ["o", "x"]).

finding("abi-removed", Module, fn:string:concat("'", fn:demangle(Symbol), "' is no longer defined")) :-
  assembled(/old, Symbol), !assembled(/new, Symbol), !exported(/new, Symbol, _), first_module(Module).
