# Calls that must not happen, anywhere or on the way from some roots.
#
#     irdl check -p forbidden -D forbidden.callee=malloc -D forbidden.root=timer_isr
#
# A name is a symbol, or a demangled name with or without its parameters. In a name, * stands
# for any text.

Package forbidden!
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
finding.description("forbidden-unresolved", "A root reaches a call that could not be followed, and that may hide a forbidden one.").
finding.severity("forbidden-call", "error").
finding.severity("forbidden-unresolved", "note").
finding.refuse("nothing is forbidden; name a function with -D forbidden.callee=NAME") :- !callee(_).

# Names

Decl listed(Role, Name) descr [private()] bound [/name, /string].
listed(/callee, Name) :- callee(Name).
listed(/root, Name) :- root(Name).
listed(/trusted, Name) :- trusted(Name).

# \Q and \E quote what stands between them in a regular expression.
Decl pattern(Name, Regex) descr [private()] bound [/string, /string].
pattern(Name, fn:string:concat("^\\Q", fn:string:join(fn:string:split(Name, "*"), "\\E.*\\Q"), "\\E$")) :-
  listed(_, Name), :string:contains(Name, "*").

Decl spelled(Function, Name) descr [private()] bound [/function, /string].
spelled(Function, Symbol) :- calls.denotes(Global, Function), global(Global, _, Symbol).
spelled(Function, Name) :- calls.denotes(Global, Function), names.symbol(Global, Name).
spelled(Function, Stem) :- calls.denotes(Global, Function), names.symbol(Global, Name), names.stem(Name, Stem).
spelled(Function, Name) :-
  declaration(Function, Symbol), :string:captures(Symbol, "^llvm[.](memcpy|memmove|memset)[.]p", Parts), :list:member(Name, Parts).

Decl matches(Function, Name) descr [private()] bound [/function, /string].
matches(Function, Name) :- listed(_, Name), spelled(Function, Name).
matches(Function, Name) :- pattern(Name, Regex), spelled(Function, Text), :string:captures(Text, Regex, _).

Decl defined(Name) descr [private()] bound [/string].
defined(Name) :- matches(Function, Name), function(Function, _).

finding.needs(fn:string:concat("the root ", Name)) :- root(Name).
finding.has(fn:string:concat("the root ", Name)) :- root(Name), defined(Name).
finding.needs("a root for the forbidden calls") :- rooted(), !root(_).
finding.has("a root for the forbidden calls") :- root_function(_).

Decl role(Function, Role) descr [private()] bound [/function, /name].
role(Function, Role) :- listed(Role, Name), matches(Function, Name).
role(Function, /root) :- root_function(Function).

# The calls that count. What a forbidden function does itself no longer matters.

Decl step(Call, Caller, Callee) descr [private()] bound [/inst, /function, /function].
step(Call, Caller, Callee) :- calls.site(Call, Caller, Callee), !role(Caller, /trusted), !role(Caller, /callee).

finding("forbidden-call", Call, fn:string:concat("'", Name, "' must not be called")) :-
  !rooted(), violation(Call, _, Callee), names.symbol(Callee, Name).
