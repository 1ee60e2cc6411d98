# Static variables. Optimisation may remove the storage of one, and leave its name in debug info.

Package dbg_loss!

static(Module, [Name, Line, File], Variable) :-
  md_node(Variable, "DIGlobalVariable"), md_keyword(Variable, "isLocal", "true"), !project.foreign(Variable), module_of(Variable, Module),
  md_string(Variable, "name", Name), md_number(Variable, "line", Line), dbg.file_name(Variable, File).

# It has storage, or an expression that gives its value.
readable(Module, Key) :- static(Module, Key, Variable), has_value(Variable).

has_value(Variable) :- global(Global, "variable", _), attachment(Global, "dbg", Pair), md_ref(Pair, "var", Variable).
has_value(Variable) :-
  md_node(Pair, "DIGlobalVariableExpression"), md_ref(Pair, "var", Variable), md_ref(Pair, "expr", Expression),
  expression_op(Expression, _, "DW_OP_stack_value").

# As with any variable, one whose function has no code left is not missed.
orphan(Variable) :- static(_, _, Variable), md_ref(Variable, "scope", Scope), dbg.subprogram(Scope, Subprogram), !dbg.frame_numbers(_, Subprogram, _, _, _).

finding("lost-variable", Variable, fn:string:concat("'", Name, "' no longer has a location")) :-
  builds.old(Before), readable(Before, Key), builds.new(After), static(After, Key, Variable), !readable(After, Key), !orphan(Variable),
  md_string(Variable, "name", Name).
