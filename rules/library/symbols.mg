# From a symbol back to the source's name. Of each pattern, the groups that it captures remain.

Package library!

Decl remains(Text, Regex, Rest) descr [deferred(), mode("+", "+", "-")].
remains(Text, Regex, Rest) :- :string:captures(Text, Regex, Groups), Rest = fn:string:join(Groups, "").

# What any function may have been given: by an ABI, a linker script or a pass that cloned it.

undecorated(Function, Symbol) :- global(Function, "function", Symbol).
undecorated(Function, Name) :- decorated(Function, Symbol), decoration(Regex), remains(Symbol, Regex, Name).

decorated(Function, Symbol) :- undecorated(Function, Symbol), !:string:starts_with(Symbol, "llvm."), :string:matches(Symbol, "[.$@\x01]|___rust_").

decoration("^\x01(.+)$").
decoration("^\x01[_@](.+)$").
decoration("^(\\w+)[$](?:UNIX2003|INODE64|DARWIN_EXTSN|NOCANCEL|NON_POSIX|LDBL128|1050)(?:[$]\\w+)*$").
decoration("^(\\w+)@@?[\\w.]+$").
decoration("^(.+?)[.](?:[0-9]+|(?:llvm|__uniq|cold|constprop|isra|part|specialized|lto_priv|inline|cfi|cfi_jt|dfsan|default|resume|destroy|cleanup)(?:[.].*)?)$").
decoration("^_RNvCs\\w+_7___rustc[0-9]+_(__rust_\\w+)$").

# What the headers of glibc, musl, newlib, mingw, the BSDs and Windows call instead.

redirected(Function, Name) :- plain(Function, Symbol), redirection(Regex), remains(Symbol, Regex, Name).
redirected(Function, Name) :- plain(Function, Symbol), stands_for(Symbol, Name).

plain(Function, Symbol) :-
  undecorated(Function, Symbol), !:string:matches(Symbol, "^(_Z|_R[A-Z]|llvm[.]|[?])"), !property(Function, "linkage", "internal").
plain(Function, Symbol) :- redirected(Function, Symbol).

redirection("^__(?:isoc99|isoc23|isoc2x|nldbl|mingw|ms|xpg|posix|sysv|bsd|real)_(\\w+)$").
redirection("^__(\\w+?)(?:_chk|_chk_warn|_finite|_time64|_?ieee128)$").
redirection("^(\\w+)ieee128$").
redirection("^__((?:mq_)?open(?:at)?(?:64)?)_2$").
redirection("^__aeabi_(memcpy|memmove)[48]?$").
redirection("^__([fl]?)x(stat(?:at)?(?:64)?|mknod(?:at)?)$").
redirection("^_IO_(getc|putc)$").
redirection("^(v?(?:f|s|sn|as|d)?)i(printf|scanf)$").
# 64-bit offsets in files
redirection("^(f?open|freopen|openat|creat|[fl]?stat|fstatat|f?statv?fs|lseek|fseeko|ftello|f[gs]etpos|f?truncate|pread|pwrite|lockf|fcntl|mmap|sendfile|tmpfile)64$").
redirection("^(mko?stemps?|scandir(?:at)?|readdir|alphasort|versionsort|glob|globfree|n?ftw|[gs]etrlimit|prlimit|(?:posix_)?fallocate|posix_fadvise|aio_\\w+|lio_listio|getdirentries)64$").
redirection("^(readdir|preadv|pwritev|pread|pwrite)64(_r|v2|)$").
# 64-bit times
redirection("^_{1,3}(\\w*time\\w*?|\\w*sleep|p?select|ppoll|[gs]etrusage|wait[34]|[gs]etsockopt|(?:send|recv)m?msg|ioctl|prctl|clock_getres|epoll_pwait2|(?:msg|sem|shm)ctl|pthread_\\w+|sem_\\w+|[fl]?stat)(?:64|32|64i32|32i64)(_r|_s|)$").

stands_for(Symbol, "errno") :- :list:member(Symbol, ["__errno_location", "__errno", "__error", "_errno", "___errno"]).
stands_for(Symbol, "assert") :-
  :list:member(Symbol, ["__assert_fail", "__assert_func", "__assert_rtn", "__assert", "__assert2", "__assert13", "_assert", "_wassert"]).
stands_for(Symbol, "setjmp") :- :list:member(Symbol, ["_setjmp", "_setjmp3", "_setjmpex", "__intrinsic_setjmp", "__intrinsic_setjmpex"]).
stands_for("__sigsetjmp", "sigsetjmp").
stands_for("__h_errno_location", "h_errno").
stands_for("__ctype_toupper_loc", "toupper").
stands_for("__ctype_tolower_loc", "tolower").
stands_for("__fdelt_chk", "FD_SET").
stands_for("__mbrlen", "mbrlen").
stands_for("__strdup", "strdup").
stands_for("__strndup", "strndup").

# Intrinsics

intrinsic_for(Function, Name) :-
  declaration(Function, Symbol),
  remains(Symbol, "^llvm[.](?:(memcpy|memmove|memset)[.](?:inline[.]|element[.]unordered[.]atomic[.])?p[0-9].*|(va_start|va_copy|va_end)(?:[.].*)?)$", Name).
intrinsic_for(Function, fn:string:concat(Name, Suffix)) :-
  declaration(Function, Symbol),
  :string:captures(Symbol, "^llvm[.](?:experimental[.]constrained[.])?(\\w+)[.](?:\\w+[.])?(?:nx)?(?:v[0-9]+)?(f32|f64|f80|f128|ppcf128)\\b", [Operation, Type]),
  computes(Operation, Name), :match_entry(["f32": "f", "f64": "", "f80": "l", "f128": "l", "ppcf128": "l"], Type, Suffix).

computes("minnum", "fmin").
computes("maxnum", "fmax").
computes("frem", "fmod").
computes(Name, Name) :-
  :list:member(Name, [
    "sqrt", "pow", "exp", "exp2", "exp10", "log", "log2", "log10", "ldexp", "frexp", "modf", "fma", "fabs", "copysign",
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "sincos",
    "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven", "lround", "llround", "lrint", "llrint"]).
