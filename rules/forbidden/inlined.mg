# Functions that were inlined. Debug info still tells whose code an instruction is, so a forbidden
# function, a trusted one and a root all keep their roles.

Package forbidden!

copy_at(Location, Subprogram, Site) :- inlined_at(Location, Site), di_location(Location, _, _, Scope), dbg.subprogram(Scope, Subprogram).

inlined(Subprogram) :- copy_at(_, Subprogram, _).

inlined_name(Subprogram, Symbol) :- suspect(Subprogram, Symbol), inlined(Subprogram).

# Most modules have no function of a listed name that could be inlined, and then no location is looked at.
suspect(Subprogram, Symbol) :- named(Subprogram, Symbol), may_match(Symbol, Role), Role != /root .
suspect(Subprogram, Symbol) :- named(Subprogram, Symbol), may_match(Symbol, /root), !attachment(_, "dbg", Subprogram).

Decl named(Subprogram, Symbol) descr [deferred()].
named(Subprogram, Symbol) :- defined(Subprogram), md_string(Subprogram, "linkageName", Symbol).
named(Subprogram, Name) :- defined(Subprogram), md_string(Subprogram, "name", Name), !mangled_subprogram(Subprogram), !unqualified(Subprogram).

defined(Subprogram) :- md_keyword(Subprogram, "spFlags", "DISPFlagDefinition").
defined(Subprogram) :- md_keyword(Subprogram, "isDefinition", "true"), md_node(Subprogram, "DISubprogram").

inlined_role(Subprogram, Role) :- inlined_name(Subprogram, _), role(Subprogram, Role).

Decl mangled_subprogram(Subprogram) descr [deferred(), mode("+")].
mangled_subprogram(Subprogram) :- md_string(Subprogram, "linkageName", Symbol), mangled(Symbol).

# A header's wrapper, as _FORTIFY_SOURCE has them, may still hold the call. That is then the one to report.
wraps(Site, Subprogram) :-
  inlined_role(Subprogram, /callee), callee(Name), matches(Subprogram, Name, _), copy_at(Location, Subprogram, Site),
  dbg_location(Call, Location), calls.target(Call, Function), matches(Function, Name, _), !unwritten(Call, Function).

inlined_call(Site, Subprogram) :- inlined_role(Subprogram, /callee), copy_at(_, Subprogram, Site), !wraps(Site, Subprogram).

# A location in a copy that is a node of its own. A root that also has a body needs none.
in_node(Location, Subprogram) :- inlined_role(Subprogram, _), closed(Subprogram), copy_at(Location, Subprogram, Site), !wraps(Site, Subprogram).
in_node(Location, Subprogram) :- inlined_role(Subprogram, /root), !attachment(_, "dbg", Subprogram), copy_at(Location, Subprogram, _).

innermost_node(Location, Subprogram) :- in_node(Location, Subprogram).
innermost_node(Location, Subprogram) :- innermost_node(Site, Subprogram), inlined_at(Location, Site), !in_node(Location, _).

framed(Location, Subprogram) :- innermost_node(Location, Subprogram).
framed(Inst, Subprogram) :- innermost_node(Location, Subprogram), dbg_location(Inst, Location).

Decl caller(Place, Caller) descr [deferred(), mode("+", "-")].
caller(Place, Subprogram) :- framed(Place, Subprogram).
caller(Inst, Function) :- inst(Inst, Block, _), block(Block, Function), !framed(Inst, _).
caller(Site, Function) :- site_in(Site, Function), !framed(Site, _).
caller(Label, Label) :- declaration(Label, _).
caller(Module, Module) :- module(Module, _).

site_in(Site, Function) :-
  enclosing(Site, Outermost), !inlined_at(Outermost, _), di_location(Outermost, _, _, Scope), dbg.subprogram(Scope, Subprogram),
  attachment(Function, "dbg", Subprogram), function(Function, _).

enclosing(Site, Site) :- inlined_call(Site, _).
enclosing(Site, Site) :- written_call(Site, _), di_location(Site, _, _, _).
enclosing(Site, Outer) :- enclosing(Site, Inner), inlined_at(Inner, Outer).

# Where debug info does not tell

finding.unseen(Module, fn:string:concat("the optimiser may have inlined '", Name, "', and only debug info shows where; build with -g")) :-
  may_vanish(Function), module_of(Function, Module), optimised_caller(Module), title(Function, Name).

# Of a static or inline function, not even the name is left. One that some module has by its name is none of those.
finding.unseen(Module, Message) :- may_be_gone(_, Message), optimised_caller(Module).
finding.has(Message) :- may_be_gone(Name, Message), matches(Function, Name, _), global(Function, "function", _).

may_be_gone(Name, fn:string:concat("no module has '", Name, "', but the optimiser may have inlined it, and only debug info shows where; build with -g")) :-
  callee(Name), !of_library(Name).

Decl of_library(Name) descr [deferred(), mode("+")].
of_library(Name) :- :string:matches(Name, "^(llvm[.]|operator (new|delete))").
of_library(Name) :- denotes(Name, Text), library.listed(Text, _).
of_library(Name) :- denotes(Name, Text), library.expandable(Text).
of_library(Name) :- denotes(Name, Text), library.stands_for(_, Text).

may_vanish(Function) :- role(Function, /callee), function(Function, _), !attachment(Function, "dbg", _), !stays_a_call(Function).

Decl stays_a_call(Function) descr [deferred(), mode("+")].
stays_a_call(Function) :- attribute(Function, "function", "noinline", _).
stays_a_call(Function) :- property(Function, "linkage", Linkage), :list:member(Linkage, ["weak", "linkonce", "available_externally"]).

# Only the optimiser writes local_unnamed_addr.
optimised_caller(Module) :-
  function(Function, _), flag(Function, "local_unnamed_addr"), !attachment(Function, "dbg", _), !closed(Function), module_of(Function, Module).

# Line tables give a function of C++ without its class or namespace.
unqualified(Subprogram) :- lines_of_cpp(Unit), md_ref(Subprogram, "unit", Unit), !md_string(Subprogram, "linkageName", _), inlined(Subprogram).

lines_of_cpp(Unit) :- md_keyword(Unit, "emissionKind", "LineTablesOnly"), md_keyword(Unit, "language", Language), :string:contains(Language, "C_plus_plus").

finding.unseen(Module, fn:string:concat("line tables do not tell whether the inlined '", Word, "' is '", Name, "'; build with -g")) :-
  unqualified(Subprogram), md_string(Subprogram, "name", Word), callee(Name), last_word(Name, Word), !library.expandable(Word),
  module_of(Subprogram, Module).
