# Calls that must not happen, anywhere or on the way from some roots.
#
#     irdl check -p forbidden -D forbidden.callee=malloc -D forbidden.root=timer_isr
#
# A name is the one that the source uses, with or without its parameters, or else a symbol. In a
# name, * stands for any text.
#
# A name also matches what headers put in its place, such as fopen64 or __errno_location, every instance of
# a template or generic function, and clones such as lock.cold. Parameters are spelled as c++filt prints
# them. If a header of yours renames a function, state library.stands_for. A name that no function can have
# ends the run with status 2, and so does a root that no module defines.
#
# How far the compiler's changes can be undone depends on what the check is given:
#
# - With -g and the source files, calls count as they were written. A file is used only if it has the
#   checksum that DWARF 5 records. Within a macro, the next case holds.
# - With -g alone, an inlined function is still forbidden, trusted or a root. A call that may stand for a
#   forbidden one is forbidden-possible, and a copy that may be a memcpy counts as one.
# - Without debug info, inlining leaves no trace. The status is 2 if the optimiser may have inlined a
#   forbidden function.
#
# To forbid the copies that nobody wrote as well, name the intrinsic: llvm.memcpy.*. Calls in assembly count
# if a symbol follows a mnemonic such as call, jmp or bl. A call inside a library's template is blamed on
# the project's call of it, and what Rust's standard library does by itself is not reported.
#
# Without a root, taking the address of a forbidden function is reported. With roots, library.calls_nothing
# says that a function without a body calls nothing back, and under -p resolve-calls the targets that
# points-to analysis finds count as certain. Without --whole-program, the status is 2 if a root may reach a
# function that another module defines, even where a weak default stands in.

Package forbidden [private_by_default()]!
Use instrumented!

Decl callee(Name)
  descr [doc("A function that must not be called."), example("forbidden.callee(Name)"), open()]
  bound [/string].

Decl root(Name)
  descr [doc("A function from which no forbidden call may be reachable. Without any, every forbidden call is reported."),
         example("forbidden.root(Name)"), open()]
  bound [/string].

Decl trusted(Name)
  descr [doc("A function whose calls are not looked at."), example("forbidden.trusted(Name)"), open()]
  bound [/string].

Decl root_function(Function)
  descr [doc("A root that rules choose by other means than its name, such as an attribute or a section."),
         example("forbidden.root_function(Function)"), open()]
  bound [/function].

Decl rooted()
  descr [doc("Only calls that a root reaches count. State it beside rules for root_function, which may find none in some module."),
         example("forbidden.rooted()"), open()].
rooted() :- root(_).
rooted() :- root_function(_).

finding.description("forbidden-call", "A function is called that must not be.").
finding.description("forbidden-possible", "A forbidden function may be called: through a pointer, or where the compiler has put another in its place.").
finding.description("forbidden-unknown", "A root reaches code that is not in the modules, and that may hide a forbidden call.").
finding.description("forbidden-unresolved", "A root reaches a function of the standard library, or a pointer that is taken to stay in the modules.").
finding.severity("forbidden-call", "error").
finding.severity("forbidden-unresolved", "note").
finding.refuse("nothing is forbidden; name a function with -D forbidden.callee=NAME") :- !callee(_).

finding.needs(fn:string:concat("the root ", Name)) :- root(Name).
finding.has(fn:string:concat("the root ", Name)) :- root(Name), matches(Node, Name, _), !declaration(Node, _).
finding.needs("a root for the forbidden calls") :- rooted(), !root(_).
finding.has("a root for the forbidden calls") :- root_function(_).

# The graph. A node is a function, the DISubprogram of one that was inlined, or [/named, Name] for one
# that has left only its name. An edge is at a call or, if that is gone, at its DILocation.

role(Node, Role) :- listed(Role, Name), matches(Node, Name, _).
role(Function, /root) :- root_function(Function).

# What a forbidden function does itself no longer matters.
closed(Node) :- role(Node, /trusted).
closed(Node) :- role(Node, /callee).

step(Call, Caller, Callee) :- target(Call, Callee), caller(Call, Caller), !closed(Caller).

target(Call, Callee) :- calls.target(Call, Callee), !unwritten(Call, Callee).
target(Call, [/named, Name]) :- global(Ifunc, "ifunc", Name), call(Call, Ifunc).
target(Site, Subprogram) :- inlined_call(Site, Subprogram).
target(Place, [/named, Name]) :- written_call(Place, Name).
target(Place, Callee) :- calls.assembly_target(Place, Callee).
target(Place, [/named, Symbol]) :- calls.jumps_to(Place, Symbol), !global(_, _, Symbol).

finding("forbidden-call", Call, fn:string:concat("'", Name, "' must not be called")) :-
  !rooted(), violation(Call, _, Callee), title(Callee, Name).

# Without roots there is no need to find the call: it may well be in another module.
finding("forbidden-possible", Holder, fn:string:concat("the address of '", Name, "' is taken, and it must not be called")) :-
  !rooted(), role(Function, /callee), calls.takes_address(Holder, Function), !excused(Holder), title(Function, Name).
finding("forbidden-possible", Call, fn:string:concat("this may be a call of '", Name, "', which must not be called")) :-
  !rooted(), disguised_call(Call, Name), !excused(Call).

Decl excused(Place) descr [deferred(), mode("+")].
excused(Place) :- caller(Place, Caller), closed(Caller).
excused(Place) :- caller(Place, Caller), wholly_runtime(Caller).

# A fact that silences a check in a function also covers the calls that were inlined into it.
finding.ignore(Rule, Site) :- finding.ignore(Rule, Function), site_in(Site, Function).
