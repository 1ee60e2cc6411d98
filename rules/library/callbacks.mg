# Which library functions call what they are given.

Package library!

Decl callback(Name, Index, Arity)
  descr [doc("A function that calls its argument at Index, now or later, with that many arguments."),
         example("library.callback(Name, Index, Arity)"), open()]
  bound [/string, /number, /number].
callback("qsort", 3, 2).
callback("qsort_r", 4, 3).
callback("bsearch", 4, 2).
callback("lfind", 4, 2).
callback("lsearch", 4, 2).
callback("tsearch", 2, 2).
callback("tfind", 2, 2).
callback("tdelete", 2, 2).
callback("twalk", 1, 3).
callback("ftw", 1, 3).
callback("nftw", 1, 4).
callback("scandir", 2, 1).
callback("scandir", 3, 2).
callback("atexit", 0, 0).
callback("at_quick_exit", 0, 0).
callback("__cxa_atexit", 0, 1).
callback("signal", 1, 1).
callback("pthread_create", 2, 1).
callback("pthread_once", 1, 0).
callback("pthread_key_create", 1, 1).
callback("thrd_create", 1, 1).
callback("call_once", 1, 0).

Decl calls_nothing(Function)
  descr [doc("A function without a body that calls nothing that its arguments lead to."),
         example("library.calls_nothing(Function)"), open()]
  bound [/function].
calls_nothing(Function) :- declaration(Function, _), attribute(Function, "function", "nocallback", _).
calls_nothing(Function) :- provides(Function, Name), passive(Regex), :string:captures(Name, Regex, _).

Decl passive(Regex) descr [private()] bound [/string].
passive("^llvm[.]").
passive("^(w?mem(p?cpy|move|set|cmp|r?chr|mem)|b(zero|copy|cmp)|(st[rp]|wcs)([ln]?(cpy|cat|len|dup|(case)?cmp)|r?chr|str|c?spn|pbrk|coll|xfrm|tok(_r)?|sep|to[a-z]{1,4}|[fp]time|error(_r)?))$").
passive("^(v?(f|s|sn|as|d)?(printf|scanf)|f?(get|put)[cs](_unlocked)?|f(open|reopen|dopen|close|read|write|flush|seeko?|tello?|error|eof)|setv?buf|ungetc|perror|getline)$").
passive("^(free|realloc(array|f)?|posix_memalign|munmap|_?(sig)?(set|long)jmp|ato(i|l|ll|f)|[gs]etenv|system|popen|remove|rename|assert|frexp[fl]?|modf[fl]?)$").
passive("^(open|close|p?read|p?write|[fl]?stat|unlink|access|ioctl|poll|select|send|sendto|recv|recvfrom|bind|connect|accept|(mk|gm|local|c)?time(_r)?|gettimeofday|clock_gettime|nanosleep)$").
passive("^(pthread_(mutex|cond|rwlock|spin|attr)\\w*|sem_(init|destroy|post|[a-z]*wait)|__cxa_(begin_catch|free_exception|guard_\\w+)|__dynamic_cast|__ubsan_handle_\\w+|__rust_(de|re)alloc)$").
# Operator delete, and the strings, streams and container nodes of the C++ library
passive("^_Z(d[la]Pv|NK?St(7__cxx11|3__1)12basic_string|NK?S[oid]|St[0-9]+_Rb_tree_|NSt8__detail|St(ls|rs|16__ostream_insert))").
