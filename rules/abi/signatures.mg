# What has changed about a symbol that both builds export.

Package abi!

symbol_type(Global, Type) :- written_as(Global, Body), source.global_variable(Body, Variable), source.variable_type(Variable, Type).
symbol_type(Global, Type) :-
  written_as(Global, Function), function(Function, _), attachment(Function, "dbg", Node), md_ref(Node, "type", Type),
  md_ref(Type, "types", List), md_length(List, Length), Length > 0.

# An alias in C has the type of its target. Compilers also make aliases of functions that only have the same code.
written_as(Global, Body) :- body(Global, Body), names.symbol(Global, Name), names.symbol(Body, Name).
written_as(Alias, Body) :-
  body(Alias, Body), global(Alias, "alias", Symbol), !:string:matches(Symbol, "^(_Z|[?])"), !flag(Alias, "unnamed_addr").

# A function's result, at index 0, and its parameters, as the source or the IR sees them.
Decl operand_text(Global, View, Index, Text) bound [/global, /name, /number, /string].
operand_text(Global, /source, Index, Text) :- symbol_type(Global, Type), source.kind(Type, "function"), link(Type, Index, Inner), canonical(Inner, Text).
operand_text(Global, /source, 0, "void") :- symbol_type(Global, Type), source.kind(Type, "function"), !link(Type, 0, _).
operand_text(Global, /ir, 0, Text) :- function_type(Global, Type), type_element(Type, Result), lowered(Result, Text).
operand_text(Global, /ir, fn:plus(Index, 1), Text) :- function_type(Global, Type), type_field(Type, Index, Param), lowered(Param, Text).
operand_text(Global, /ir, fn:plus(Length, 1), "...") :- function_type(Global, Type), flag(Type, "vararg"), type_length(Type, Length).

function_type(Global, Type) :- body(Global, Body), global_type(Body, Type), type_kind(Type, "function").

Decl prefix(Global, View, Next, Text, Separator) bound [/global, /name, /number, /string, /string].
prefix(Global, View, 1, fn:string:concat(Result, " ("), "") :- operand_text(Global, View, 0, Result).
prefix(Global, View, fn:plus(Index, 1), fn:string:concat(Before, Separator, Text), ", ") :-
  prefix(Global, View, Index, Before, Separator), operand_text(Global, View, Index, Text).

signature(Global, View, fn:string:concat(Text, ")")) :- prefix(Global, View, End, Text, _), !operand_text(Global, View, End, _).
signature(Global, /source, Text) :- variable(Global, _), symbol_type(Global, Type), canonical(Type, Text).
signature(Global, /ir, fn:string:concat(Bytes, " bytes")) :- variable(Global, Body), global_type(Body, Type), layout.size(Type, Bytes).
signature(Global, /convention, fn:if(fn:property(Function, "cc", Name), fn:string:concat(Name), "ccc")) :- body(Global, Function), function(Function, _).
signature(Global, /threads, fn:if(fn:property(Body, "thread_local", _), "thread-local", "shared by all threads")) :- variable(Global, Body).

variable(Global, Body) :- body(Global, Body), global(Body, "variable", _).

differs(New, View, Before, After) :- kept(Old, New), signature(Old, View, Before), signature(New, View, After), Before != After.

retyped(New, Text) :- kept(Old, New), symbol_type(Old, Before), symbol_type(New, After), change(Before, After, Text).

# The source's view is told if it shows the change, else the IR's.
told(Global, Before, After) :-
  differs(Global, View, Before, After), View = fn:if(fn:and(fn:retyped(Global, _), fn:differs(Global, /source, _, _)), /source, /ir).
told(Global, Before, After) :- :list:member(View, [/convention, /threads]), differs(Global, View, Before, After).
told(New, "writable", "read-only") :-
  kept(Old, New), variable(Old, Before), variable(New, After), !flag(Before, "constant"), flag(After, "constant"), !declared_const(Before).

# Such a variable is writable only for its initialiser, which optimisation may remove.
Decl declared_const(Global) descr [deferred(), mode("+")] bound [/global].
declared_const(Global) :- source.global_variable(Global, Variable), md_ref(Variable, "type", Type), md_keyword(Type, "tag", "DW_TAG_const_type").

finding("abi-signature", Global, fn:string:concat("'", Name, "' was ", Before, ", and is ", After)) :-
  told(Global, Before, After), names.symbol(Global, Name).

# What neither view shows: the type of a callback, the shape of an array, or the way in which an argument is passed.

finding("abi-signature", Global, fn:string:concat("'", Name, "' has another type: ", Text)) :-
  retyped(Global, Text), !told(Global, _, _), names.symbol(Global, Name).
finding("abi-signature", Global, fn:string:concat("'", Name, "' passes its arguments or its result in another way")) :-
  repassed(Global), !retyped(Global, _), !told(Global, _, _), names.symbol(Global, Name).

repassed(New) :- kept(Old, New), passing(Old, Slot, Manner), !passing(New, Slot, Manner).
repassed(New) :- kept(Old, New), passing(New, Slot, Manner), !passing(Old, Slot, Manner).

passing(Global, Slot, Manner) :- body(Global, Function), :list:member(Manner, ["inreg", "byval", "sret", "inalloca"]), attribute(Function, Slot, Manner, _).
