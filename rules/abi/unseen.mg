# What the check cannot see, and so may not pass.

Package abi!

undescribed(Module, First) :- body(_, Body), source.undescribed(Body), module_of(Body, Module) |> do fn:group_by(Module), let First = fn:min(Body).

blind() :- undescribed(_, _).

finding.unseen(Module, Message) :- undescribed(Module, Global), source.cure(Global, Message).

Decl some_export(Need) descr [constant("a symbol that the older build exports; for hidden ones, add -D abi.hidden")].
finding.needs(fn:some_export()) :- concealed(Global), linkable(Global), age(Global, /old), !all_types().
finding.has(fn:some_export()) :- exported(/old, _, _).
finding.has(fn:some_export()) :- assembled(/old, _).

# Clang describes a class in one module only, so any module of the run may be the one that compares it.

finding.unseen(Module, Message) :- withheld(Class, Name), !compared_name(Name), complaint(Name, Message), module_of(Class, Module).
finding.has(Message) :- compared_name(Name), complaint(Name, Message).

compared_name(Name) :- compared(_, New), source.title(New, Name).

Decl complaint(Name, Message) descr [deferred(), mode("+", "-")] bound [/string, /string].
complaint(Name, fn:string:concat("an export uses '", Name, "', whose members debug info leaves out; compile with -fstandalone-debug")).

withheld(Class, Name) :- reached(Class), source.withheld(Class), !project.foreign(Class), source.title(Class, Name).
withheld(Class, Name) :- reached(Class), own_argument(Class, Name).

reached(Old) :- versions(Old, _).
reached(New) :- versions(_, New).

# The classes of a system library are not the project's to change, but the arguments of its templates may be.
own_argument(Class, Name) :-
  source.withheld(Class), project.foreign(Class), source.name(Class, Full),
  :list:at(fn:string:split(fn:string:replace(fn:string:replace(Full, "<", ",", -1), "(", ",", -1), ","), Index, Argument), Index > 0,
  :string:captures(Argument, "^ ?(?:const |volatile )*([A-Za-z_][A-Za-z0-9_:]*)", [Name]),
  !:string:matches(Name, "^(std::|_[_A-Z]|(void|bool|true|false|char[0-9_t]*|wchar_t|short|int|long|signed|unsigned|float|double)$)").
