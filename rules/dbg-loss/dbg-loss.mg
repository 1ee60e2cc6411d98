# Variables that a debugger can show in an older build and no longer in the new one.
#
#     irdl check -p dbg-loss --against old/ new/
#
# It is meant for one source that was built in two ways, since variables are matched by name and line.
#
# Static variables whose storage is gone are reported too. A module of either build that has no debug info,
# or only line tables, ends the run with status 2.

Package dbg_loss [private_by_default()]!
Use builds!
Use instrumented!

finding.description("lost-variable", "A debugger could show a variable in the older build, and never can in this one.").

finding.unseen(Module, Message) :- source.first_undescribed(Module, Global), source.cure(Global, Message).

lost(Function, After, Variable, Name) :-
  builds.old(Before), builds.new(After), dbg.lost_variable(Before, After, Function, Variable),
  md_string(Variable, "name", Name), !moved(Function, Name).

declared(Module, Variable, Name, Line, File) :-
  md_node(Variable, "DILocalVariable"), module_of(Variable, Module), md_string(Variable, "name", Name), md_number(Variable, "line", Line),
  dbg.file_name(Variable, File).

declared_before(Name, Line, File) :- builds.old(Module), declared(Module, _, Name, Line, File).

# An edit has put a variable of that name on another line.
moved(Function, Name) :-
  builds.new(Module), declared(Module, Variable, Name, Line, File), !declared_before(Name, Line, File),
  dbg_variable(Record, Variable), dbg_record(Record, Block, _), block(Block, Function).

# The finding goes to the variable's declaration if the new build still has that, else to the function.
twin(After, Variable, Twin) :-
  lost(_, After, Variable, Name), declared(_, Variable, Name, Line, File), declared(After, Any, Name, Line, File)
  |> do fn:group_by(After, Variable), let Twin = fn:min(Any).

place(Function, Name, fn:if(fn:twin(After, Variable, Twin), Twin, Function)) :- lost(Function, After, Variable, Name).

finding("lost-variable", Place, fn:string:concat("'", Name, "' no longer has a location in '", Where, "'")) :-
  place(Function, Name, Place), names.symbol(Function, Where).
