# Which functions call what they are given.

Package library!

Decl callback(Function, Index, Arity)
  descr [doc("A function that may call its argument at Index, now or later, with that many arguments."),
         example("library.callback(Function, Index, Arity)"), open()]
  bound [/function, /number, /number].
callback(Function, Index, Arity) :- :range(0, 5, Arity), parameter(Function, Index, fn:string:concat("code", Arity)).

Decl calls(Function, Index)
  descr [doc("A function may call an argument, now or later."),
         example("library.calls(Function, Index)"), open()]
  bound [/function, /number].
calls(Function, Index) :- callback(Function, Index, _).

Decl passes(Function, Callback, Param, Index)
  descr [doc("A parameter of the argument Callback, when the function calls it, may point into the object of the argument at Index."),
         example("library.passes(Function, Callback, Param, Index)"), open()]
  bound [/function, /number, /number, /number].
passes(Function, Callback, Param, Index) :- effect(Function, "passes", Arguments), three(Arguments, Callback, Param, Index).

Decl calls_nothing(Function)
  descr [doc("A function without a body that calls nothing that its arguments lead to."),
         example("library.calls_nothing(Function)"), open()]
  bound [/function].
calls_nothing(Function) :- described(Function), !calls(Function, _).
calls_nothing(Function) :- intrinsic(Function).
calls_nothing(Function) :- declaration(Function, _), attribute(Function, "function", "nocallback", _).
calls_nothing(Function) :- provides(Function, Name), passive(Regex), :string:captures(Name, Regex, _), !calls(Function, _).

# Families that the tables do not list whole: of C, and the strings, streams and container nodes of C++.
passive("^(strerror_r|ioctl|assert|wcs\\w+|pthread_(mutex|cond|rwlock|spin|attr)\\w*|sem_\\w+|__ubsan_handle_\\w+)$").
passive("^_Z(NK?St(7__cxx11|3__1)12basic_string|NK?S[oid]|St[0-9]+_Rb_tree_|NSt8__detail|St(ls|rs|16__ostream_insert))").

# A stream's << and >> call a manipulator, such as std::hex.
calls(Operator, 1) :- provides(Operator, Name), :string:matches(Name, "^_ZNS(ols|irs)EPF").

Decl runs_kept(Function, Keeper)
  descr [doc("A function may call what another was given to call later, as exit does for atexit. Keeper may also be a variable that the library owns."),
         example("library.runs_kept(Function, Keeper)"), open()]
  bound [/function, /global].
runs_kept(Proxy, Variable) :- provides(Proxy, "__once_proxy"), global(Variable, "variable", "_ZSt11__once_call").
runs_kept(Function, Keeper) :-
  triggers(Names, Keepers), provides(Function, Name), :list:member(Name, Names), provides(Keeper, Other), :list:member(Other, Keepers).

triggers(["exit", "err", "errx"], ["atexit", "on_exit", "__cxa_atexit", "__cxa_thread_atexit"]).
triggers(["quick_exit"], ["at_quick_exit"]).
triggers(["pthread_exit", "thrd_exit"], ["pthread_key_create", "tss_create", "__cxa_thread_atexit"]).
triggers(["raise", "kill", "pthread_kill", "pause", "sigsuspend"], ["signal", "sigaction"]).
triggers(["fork"], ["pthread_atfork"]).
triggers(["_ZSt9terminatev"], ["_ZSt13set_terminatePFvvE"]).
