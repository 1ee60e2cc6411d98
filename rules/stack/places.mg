# What to call a routine in a message, and where to show it, also if the IR lacks it.

Package stack!

# A routine's symbol without what GCC appends to a clone's.
stem(Module, Routine, Stem) :-
  measuring(), machine_symbol(Module, Routine, Symbol), !calls.denotes(_, Routine), :string:captures(Symbol, "^([^.]*)", [Stem]).

Decl title(Routine, Name) descr [deferred(), mode("+", "-")] bound [/any, /string].
title(Function, Name) :- names.symbol(Function, Name).
title(Routine, fn:demangle(Stem)) :- stem(_, Routine, Stem).

original(Function, Function) :- calls.denotes(_, Function).
original(Clone, Function) :- stem(Module, Clone, Stem), measured(Module, Clone, _), function(Function, Stem), module_of(Function, Module).

described(Routine, Subprogram) :-
  stem(Module, Routine, Stem), measured(Module, Routine, _), !original(Routine, _), subprogram_symbol(Any, Stem), module_of(Any, Module)
  |> do fn:group_by(Routine), let Subprogram = fn:min(Any).

place(Routine, Function) :- original(Routine, Function).
place(Routine, Subprogram) :- described(Routine, Subprogram).
place(Routine, Module) :- stem(Module, Routine, _), measured(Module, Routine, _), !original(Routine, _), !described(Routine, _).
