# Calls that may stand for a call of another function, as puts does for printf. The symbol alone
# does not tell whether they do.

Package library!

Decl substitute(Name, Original)
  descr [doc("A function that a header or the compiler may call where the source calls another."),
         example(`library.substitute(Name, "printf")`)]
  bound [/string, /string].
substitute(Name, Original) :- simplified(Name, Original).
substitute(Name, Original) :- expanded(Name, Original).
substitute(Name, Original) :- telltale(Name, Original).

# By the optimiser
simplified(Name, Original) :-
  :list:member(Row, [
    ["puts", "printf"], ["putchar", "printf", "puts"],
    ["fwrite", "fprintf", "fputs"], ["fputs", "fprintf"], ["fputc", "fprintf", "fputs", "fwrite"],
    ["strcpy", "sprintf", "stpcpy"], ["stpcpy", "sprintf"], ["strlen", "strcat", "strncat", "sprintf", "stpcpy", "strchr"],
    ["memcpy", "strcpy", "stpcpy", "strncpy", "strlcpy", "strcat", "strncat", "sprintf", "snprintf", "memmove", "bcopy"],
    ["calloc", "malloc", "memset"], ["malloc", "realloc"], ["strdup", "strndup"],
    ["bcmp", "memcmp", "strcmp", "strncmp"], ["memcmp", "strcmp", "strncmp"], ["strncmp", "strstr"],
    ["memchr", "strchr"], ["strchr", "strstr", "strpbrk", "strrchr"],
    ["exp2", "pow"], ["exp10", "pow"], ["sqrt", "pow"], ["ldexp", "pow", "exp2"],
    ["exp2f", "powf"], ["exp10f", "powf"], ["sqrtf", "powf", "sqrt"], ["ldexpf", "powf", "exp2f"]]),
  :match_cons(Row, Name, Originals), :list:member(Original, Originals).

# By clang itself, or by a header
expanded(Name, Original) :-
  :list:member(Row, [
    ["memset", "bzero"], ["memmove", "bcopy"], ["memcpy", "mempcpy"], ["__memset_chk", "bzero"], ["__getdelim", "getline"],
    ["strtol", "atoi", "atol"], ["strtoll", "atoll"], ["strtod", "atof"],
    ["putc", "putchar", "printf"], ["getc", "getchar"], ["vfprintf", "vprintf"]]),
  :match_cons(Row, Name, Originals), :list:member(Original, Originals).

# Any call of these symbols may have been one of several others.
telltale(Symbol, Original) :-
  :list:member([Symbols, Originals], [
    [["__ctype_b_loc"], ["isalnum", "isalpha", "isblank", "iscntrl", "isdigit", "isgraph", "islower", "isprint", "ispunct", "isspace", "isupper", "isxdigit"]],
    [["__longjmp_chk"], ["_longjmp", "siglongjmp"]],
    [["__memmove_chk"], ["bcopy"]],
    [["__uflow"], ["getc_unlocked", "fgetc_unlocked", "getchar_unlocked"]],
    [["__overflow"], ["putc_unlocked", "fputc_unlocked", "putchar_unlocked"]],
    [["llvm.abs.i16", "llvm.abs.i32", "llvm.abs.i64"], ["abs", "labs", "llabs", "imaxabs"]],
    [["llvm.bswap.i16"], ["htons", "ntohs"]],
    [["llvm.bswap.i32"], ["htonl", "ntohl"]],
    [["llvm.cttz.i32", "llvm.cttz.i64"], ["ffs", "ffsl", "ffsll"]],
    [["llvm.is.fpclass.f32", "llvm.is.fpclass.f64"], ["isnan", "isinf", "isfinite", "isnormal"]]]),
  :list:member(Symbol, Symbols), :list:member(Original, Originals).

Decl may_stand_for(Call, Original)
  descr [doc("A call of a substitute that has the marks of one: the source may have a call of Original here."),
         example(`library.may_stand_for(Call, "printf")`)]
  bound [/inst, /string].
may_stand_for(Call, Original) :- simplified(Name, Original), call_of(Call, Name), optimised(Call), made_late(Call, Name).
may_stand_for(Call, Original) :- expanded(Name, Original), call_of(Call, Name), has_shape(Call, Name).
may_stand_for(Call, Original) :- telltale(Symbol, Original), call_of(Call, Symbol).
# A move between two objects becomes a copy.
may_stand_for(Call, Original) :- :list:member(Original, ["memmove", "bcopy"]), built_in(Call, "memcpy"), optimised(Call).
# A call of alloca reserves a number of bytes. So does an array of variable length, after saving the stack pointer.
may_stand_for(Slot, "alloca") :- inst(Slot, Block, "alloca"), operand(Slot, 0, _), type_operand(Slot, Type), type_bits(Type, 8), !saves_stack(Block).

saves_stack(Block) :- declaration(Intrinsic, Symbol), :string:starts_with(Symbol, "llvm.stacksave"), call(Call, Intrinsic), inst(Call, Block, _).

call_of(Call, Name) :- substitute(Name, _), source_name(Function, Name), call(Call, Function).

Decl optimised(Call) descr [deferred(), mode("+")].
optimised(Call) :-
  cfg.function_of(Call, Caller), !attribute(Caller, "function", "optnone", _), !string_attribute(Caller, "function", "no-builtins", _).

# Clang marks the arguments of the calls that it emits as noundef, and the optimiser does not.
made_late(Call, Name) :- call_of(Call, Name), !attribute(Call, 0, "noundef", _), call(Call, Function), !intrinsic_for(Function, _).
made_late(Call, "strlen") :- call_of(Call, "strlen"), !attribute(Call, "function", "nounwind", _).
made_late(Call, "memcpy") :- call_of(Call, "memcpy"), call_arg(Call, 1, Source), string_literal(Source).

Decl string_literal(Value) descr [deferred(), mode("+")].
string_literal(Global) :- literal_global(Global).
string_literal(Address) :- constant(Address, "expression"), operand(Address, 0, Global), literal_global(Global).

literal_global(Global) :- global(Global, "variable", Name), :string:matches(Name, "^[.]?str([.]|$)").

has_shape(Call, Name) :- :list:member(Name, ["memmove", "memcpy"]), built_in(Call, Name).
has_shape(Call, "memset") :- built_in(Call, "memset"), call_arg(Call, 1, Byte), int_value(Byte, 0).
has_shape(Call, "__memset_chk") :- call_of(Call, "__memset_chk"), call_arg(Call, 1, Byte), int_value(Byte, 0).
has_shape(Call, "__getdelim") :- call_of(Call, "__getdelim"), call_arg(Call, 2, Newline), int_value(Newline, 10).
has_shape(Call, Name) :-
  :list:member(Name, ["strtol", "strtoll", "strtod"]), call_of(Call, Name), optimised(Call), !dbg_location(Call, _),
  call_arg(Call, 1, End), constant(End, "null").
has_shape(Call, Name) :-
  :list:member(Name, ["putc", "getc", "vfprintf"]), call_of(Call, Name), optimised(Call),
  call_arg(Call, _, Stream), inst(Stream, _, "load"), operand(Stream, 0, Global), global(Global, _, Standard), :list:member(Standard, ["stdin", "stdout"]).

Decl built_in(Call, Name) descr [deferred(), mode("-", "+")].
built_in(Call, Name) :- intrinsic_for(Function, Name), call(Call, Function).

Decl expandable(Name)
  descr [doc("The name of a function or macro that may leave instructions, and no call at all."),
         example(`library.expandable("memcpy")`), deferred(), mode("+")]
  bound [/string].
expandable(Name) :-
  :string:matches(Name, "^(w?mem(p?cpy|move|set|cmp|chr)|b(zero|copy|cmp)|st[rp][ln]?(cpy|cat|cmp|len)|strr?chr|v?s?n?printf|ato(i|l|ll|f)|alloca|va_[a-z]+|assert)$").
expandable(Name) :-
  :string:matches(Name, "^(l{0,2}abs|(fabs|fmod|pow|sqrt|fmin|fmax)[fl]?|is(alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit|nan|inf|finite)|to(ascii|lower|upper)|(hton|ntoh)[sl]|__bswap_(16|32)|[gp](et|ut)c(har)?(_unlocked)?)$").
