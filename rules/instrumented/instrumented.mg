# Modules that a sanitizer has rewritten, so that they no longer say what the source does.
#
# Such a sanitizer pads globals, merges stack slots, and sends memcpy and atomics to its runtime. A
# check that reads code says "Use instrumented!", and then ends with status 2 on such a module.
#
# A sanitizer is known by the symbols that only its pass uses. An attribute such as sanitize_address
# just asks for the pass, and any program may call __asan_poison_memory_region.
#
# - Every check that reads code, yours included, fails on -fsanitize=address, hwaddress, memory, thread,
#   dataflow, type and numerical, on their kernel and Rust forms, and on -fmemory-profile.
# - The default checks also fail on UBSan's checks of bounds and pointers if they trap or abort, on
#   -fsanitize=local-bounds, and on coverage that traces loads or stores.
# - UBSan that goes on after a report, CFI, other coverage and profiles hide nothing.
# - safe-stack and memtag matter only once the back end's pass has run, and clang's IR comes before that.

Package instrumented [private_by_default()]!

Decl accepted()
  descr [doc("State this to check instrumented modules as they are, as a check of the instrumentation itself must."),
         example("instrumented.accepted()"), open()].

Decl mark(Sanitizer, Option, Regex) bound [/string, /string, /string].
mark("AddressSanitizer", "-fsanitize=address",
     "^(__asan_(init$|report_(exp_)?(load|store)|(exp_)?(load|store)|stack_malloc|register_.*globals|mem(cpy|move|set)$|handle_no_return|set_shadow)|llvm[.]asan[.])").
mark("HWAddressSanitizer", "-fsanitize=hwaddress", "^(__hwasan_(init$|load|store|tls$|shadow|generate_tag|mem(cpy|move|set))|llvm[.]hwasan[.])").
mark("MemorySanitizer", "-fsanitize=memory", "^__msan_(init$|param_tls|retval_tls|get_context_state|(maybe_)?warning|mem(cpy|move|set)$)").
mark("ThreadSanitizer", "-fsanitize=thread", "^__tsan_(init$|func_entry|(unaligned_)?(read|write)[0-9]|atomic[0-9]|mem(cpy|move|set)$)").
mark("DataFlowSanitizer", "-fsanitize=dataflow", "^__dfsan_(arg_tls|retval_tls|unimplemented)|^__dfs[wo]_|[.]dfsan$").
mark("TypeSanitizer", "-fsanitize=type", "^__tysan_(init$|check$|instrument_|shadow_memory_address)").
mark("NumericalStabilitySanitizer", "-fsanitize=numerical", "^__nsan_(init$|get_shadow_ptr|copy_|set_value_unknown)").
mark("MemProf", "-fmemory-profile", "^__memprof_(init$|load$|store$|mem(cpy|move|set)$)").
mark("SafeStack", "-fsanitize=safe-stack", "^__safestack_(unsafe_stack_ptr|pointer_address)$").
mark("MemTagSanitizer", "-fsanitize=memtag", "^llvm[.]aarch64[.](tagp|irg[.]sp)").

marker(Global, Sanitizer) :-
  global(Global, _, Symbol), :string:matches(Symbol, "^__[a-z]+(san|prof|stack)_|^__dfs|^llvm[.]|[.]dfsan$"),
  mark(Sanitizer, _, Regex), :string:captures(Symbol, Regex, _).

Decl by(Module, Sanitizer)
  descr [doc(`A sanitizer, such as "AddressSanitizer", whose pass has rewritten a module.`),
         example("instrumented.by(Module, Sanitizer)")]
  bound [/module, /string].
by(Module, Sanitizer) :- marker(Global, Sanitizer), operand(User, _, Global), inst(User, _, _), module_of(User, Module).
by(Module, "DataFlowSanitizer") :-
  marker(Function, "DataFlowSanitizer"), function(Function, Symbol), :string:ends_with(Symbol, ".dfsan"), module_of(Function, Module).

finding.unseen(Module, fn:string:concat(Sanitizer, " has rewritten this code, which hides what the checks look for; build it without ", Option)) :-
  !accepted(), by(Module, Sanitizer), mark(Sanitizer, Option, _).

# Lighter instrumentation leaves calls and objects as they are. Most of it hides nothing: profiles,
# coverage, CFI, and the checks of UBSan that go on after a report.

Decl guards_accesses(Module, Option)
  descr [doc("A module whose loads and stores an option has wrapped in checks. Where one is sure to fail, the compiler deletes the access."),
         example("instrumented.guards_accesses(Module, Option)")]
  bound [/module, /string].
guards_accesses(Module, Option) :- guard(Call, Option), module_of(Call, Module).

guard(Call, "-fsanitize=undefined") :-
  global(Handler, "function", Symbol), :string:matches(Symbol, "^__ubsan_handle_(local_out_of_bounds|(out_of_bounds|type_mismatch|pointer_overflow).*_abort$)"),
  call(Call, Handler).
guard(Call, "-fsanitize-coverage=trace-loads,trace-stores") :-
  global(Hook, "function", Symbol), :string:matches(Symbol, "^__sanitizer_cov_(load|store)[0-9]"), call(Call, Hook).
guard(Call, "-fsanitize=undefined or -fsanitize=bounds") :-
  declaration(Trap, "llvm.ubsantrap"), call(Call, Trap), call_arg(Call, 0, Argument), int_value(Argument, Kind), !other_trap(Kind).

# Clang numbers its traps: 0 is an addition that overflows, 1 unreachable code, 2 CFI, and 12, 13 and 21
# other arithmetic. Those of -fsanitize=local-bounds have any number from 3 on.
other_trap(Kind) :- :list:member(Kind, [0, 1, 2]).
other_trap(Kind) :- declaration(_, Symbol), :string:contains(Symbol, ".with.overflow."), :list:member(Kind, [12, 13, 21]).
