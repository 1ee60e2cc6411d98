# Compares builds of one program, loaded as modules of one database. Their metadata has nothing
# in common, so subprograms and variables are matched by name and line.
#
# A variable is lost only in a function that still has code of its subprogram, so a function that was
# deleted loses its lines, but no variables.

Package dbg!

Decl lost_variable(Before, After, Function, Variable)
  descr [doc("A variable of module Before that is shown there, and not in a function of After that has code of its subprogram. If Before has that code in a function of the same name, it must be shown in that."),
         example(`dbg.lost_variable(Before, After, Function, Variable), md_string(Variable, "name", Name)`)]
  bound [/module, /module, /function, /metadata].
lost_variable(Before, After, Function, Variable) :-
  missing(Before, After, Function, Name, _, Key, Variable), has_location(Before, Name, Key).
lost_variable(Before, After, Function, Variable) :-
  missing(Before, After, Function, Name, Owner, _, Variable), !has_code(Before, _, Name, Owner).

missing(Before, After, Function, Name, Owner, Key, Variable) :-
  readable(Before, Owner, Key, Variable), has_code(After, Function, Name, Owner), Before != After, !has_location(After, Name, Key).

readable(Module, Owner, Key, Variable) :- variable_key(Function, Variable, Owner, Key), module_of(Function, Module).

has_location(Module, Name, Key) :- variable_key(Function, _, _, Key), module_of(Function, Module), function(Function, Name).

has_code(Module, Function, Name, Owner) :-
  frame(Function, Subprogram, _), subprogram_key(Subprogram, Owner), module_of(Function, Module), function(Function, Name).

# Keys

subprogram_key(Subprogram, fn:if(fn:md_string(Subprogram, "linkageName", Symbol), Symbol, [Name, Line])) :-
  md_node(Subprogram, "DISubprogram"), text_field(Subprogram, "name", Name), number_field(Subprogram, "line", Line).

# Only the variables that are shown have one.
Decl variable_key(Function, Variable, Owner, Key) bound [/function, /metadata, /any, /any].
variable_key(Function, Variable, Owner, [Owner, Name, Line, Argument]) :-
  shown(Function, Variable, _), md_ref(Variable, "scope", Scope), subprogram(Scope, Subprogram), subprogram_key(Subprogram, Owner),
  text_field(Variable, "name", Name), number_field(Variable, "line", Line), number_field(Variable, "arg", Argument).

# Lines

Decl lost_line(Before, After, File, Line)
  descr [doc("A source line that has an instruction or an inlined call in module Before, and neither in After."),
         example("dbg.lost_line(Before, After, File, Line)")]
  bound [/module, /module, /string, /number].
lost_line(Before, After, File, Line) :- has_line(Before, File, Line), Line > 0, module(After, _), !has_line(After, File, Line).

has_line(Module, File, Line) :- inst(Inst, _, _), source_position(Inst, File, Line, _), module_of(Inst, Module).
has_line(Module, File, Line) :-
  frame(Function, _, CallSite), di_location(CallSite, Line, _, Scope),
  md_ref(Scope, "file", Node), md_string(Node, "filename", File), module_of(Function, Module).
