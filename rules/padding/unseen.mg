# What the check cannot see, and so may not pass.

Package padding!

finding.unseen(Module, Message) :- source.first_undescribed(Module, Global), source.cure(Global, Message).

# Clang describes a class in one module only, so any module of the run may be the one that judges it.
finding.unseen(Module, Message) :-
  source.withheld(Class), !project.foreign(Class), source.title(Class, Name), !judged(Name), complaint(Name, Message), module_of(Class, Module).
finding.has(Message) :- judged(Name), complaint(Name, Message).

judged(Name) :- source.kind(Class, _), !source.opaque(Class), !project.foreign(Class), source.title(Class, Name).

Decl complaint(Name, Message) descr [deferred(), mode("+", "-")] bound [/string, /string].
complaint(Name, fn:string:concat("debug info only declares '", Name, "'; compile with -fstandalone-debug")).

finding.unseen(Module, fn:string:concat("the best order for '", Name, "' depends on '", Inner, "', which debug info only declares; compile with -fstandalone-debug")) :-
  source.may_shrink(Struct), !project.foreign(Struct), holds_withheld(Struct, Class), source.title(Struct, Name), source.title(Class, Inner),
  module_of(Struct, Module).

Decl holds_withheld(Type, Class) descr [fundep([Type], [Class]), merge([Class], "min")] bound [/metadata, /metadata].
holds_withheld(Class, Class) :- source.withheld(Class).
holds_withheld(Struct, Class) :- holds_withheld(Inner, Class), source.member(Struct, _, _, _, Inner).
holds_withheld(Struct, Class) :- holds_withheld(Inner, Class), source.base(Struct, _, _, Inner).
holds_withheld(Array, Class) :- holds_withheld(Inner, Class), source.element(Array, Inner).
