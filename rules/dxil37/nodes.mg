# What changes inside nodes, kind by kind: a node gets a field, loses one, or is rebuilt as another kind.

Package dxil37!

Decl gets(Node, Field, Text) bound [/metadata, /string, /any].
Decl loses(Node, Field) bound [/metadata, /string].
Decl rebuilt(Node, Text) bound [/metadata, /any].

gets(Node, "flags", [/join, " | ", Names]) :- dxil.flags(Node, Names), Names != [], md_node(Node, Kind), known(Kind, "flags").
loses(Node, "flags") :- dxil.flags(Node, []).

# LLVM 3.7 prints these even when they have their defaults.
gets(Node, Field, Default) :-
  :list:member([Kind, Field, Default], [
    ["DICompileUnit", "isOptimized", "false"], ["DICompileUnit", "runtimeVersion", "0"], ["DICompileUnit", "emissionKind", "0"],
    ["DIGlobalVariable", "isLocal", "false"], ["DIGlobalVariable", "isDefinition", "true"]]),
  md_node(Node, Kind), !md_field(Node, Field).

# Compile units

gets(Node, Field, Language) :- language(Node, Field, Language).

gets(Unit, "emissionKind", fn:least(Number, 2)) :-
  :list:at(["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"], Number, Word), md_keyword(Unit, "emissionKind", Word).
gets(Unit, "emissionKind", 2) :- md_number(Unit, "emissionKind", 3).

# Subprograms

gets(Subprogram, Field, Word) :- dxil.subprogram_field(Subprogram, Field, Word), !md_keyword(Subprogram, Field, Word).
gets(Subprogram, "function", Text) :- dxil.subprogram_function(Subprogram, Function), pointer(Function, Text).

# One with neither a unit nor a function's attachment is in LLVM 3.7's form already.
edit.drop_distinct(Subprogram) :- stage("downgrade"), dxil.loses_distinct(Subprogram), md_ref(Subprogram, "unit", _).

# A global with a typed pointer. No version of LLVM has a typed pointer to ptr.
Decl pointer(Global, Text) descr [deferred(), mode("+", "-")] bound [/global, /any].
pointer(Global, [/typed, Global]) :- global_type(Global, Type), opaque_pointer(Type).
pointer(Global, [Type, fn:if(fn:eq(Space, 0), "", [" addrspace(", Space, ")"]), "* ", Global]) :-
  global_type(Global, Type), !opaque_pointer(Type), value_type(Global, Pointer), type_addrspace(Pointer, Space).

Decl opaque_pointer(Type) descr [deferred(), mode("+")] bound [/type].
opaque_pointer(Type) :- type_kind(Type, "pointer"), !type_element(Type, _).

# Variables

gets(Variable, "tag", "DW_TAG_arg_variable") :- untagged(Variable), md_number(Variable, "arg", Position), Position > 0.
gets(Variable, "tag", "DW_TAG_auto_variable") :- untagged(Variable), dbg.number_field(Variable, "arg", 0).

untagged(Variable) :- md_node(Variable, "DILocalVariable"), !md_field(Variable, "tag").

gets(Variable, "variable", Text) :- dxil.variable_global(Variable, Global), pointer(Global, Text).

# A global variable must have a name; those of string literals have none.
gets(Variable, "name", [/quote, fn:if(fn:symbol(Variable, Name), Name, "<unnamed>")]) :-
  md_node(Variable, "DIGlobalVariable"), dbg.text_field(Variable, "name", "").

symbol(Variable, Name) :- dxil.variable_global(Variable, Global), global(Global, _, Name), Name != "".
