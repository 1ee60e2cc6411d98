# Can data get from here to there? State sources, sinks and barriers, and read flow.reaches.
#
# The search starts at the sources and builds only the part of a graph that they reach. Data is in a
# value, or in memory at a path from it: the bytes behind it, or behind a pointer in those, and so on.
#
#     spans.mg      the bytes that one step of a path names; pointers.mg says where a pointer points
#     values.mg     how data moves through instructions
#     memory.mg     how long it stays in memory; overwrites.mg finds what ends that
#     aliases.mg    the other names of memory that is written; summaries.mg finds those that calls give it
#     calls.mg      into functions and out of them; library.mg for those without a body
#     guards.mg     the branches that clear a value
#     search.mg     the fixed point, which matches each return with its call; limits.mg bounds it
#     paths.mg      the results, and the words for their steps
#
# docs/flow.md says what is assumed.

Package flow [private_by_default()]!
Use flow!

Decl source(Flow, Value)
  descr [doc("Data of a flow starts in a value and, if that is a pointer, in all that it leads to. Flow is any name."),
         example("flow.source(Flow, Value)"), open()]
  bound [/name, /value].

Decl source_memory(Flow, Inst, Pointer)
  descr [doc("An instruction fills the memory behind a pointer with data of a flow, as read does. The pointer may be its result."),
         example("flow.source_memory(Flow, Inst, Pointer)"), open()]
  bound [/name, /inst, /value].

Decl sink(Flow, Inst, Value)
  descr [doc("Data must not be in a value when an instruction runs. For a pointer that is given to a call, the memory that the call may read through it counts too."),
         example("flow.sink(Flow, Inst, Value)"), open()]
  bound [/name, /inst, /value].

Decl sink_memory(Flow, Inst, Pointer)
  descr [doc("Data must not be in the memory behind a pointer when an instruction runs. The address itself does not count."),
         example("flow.sink_memory(Flow, Inst, Pointer)"), open()]
  bound [/name, /inst, /value].

Decl barrier(Flow, Value)
  descr [doc("A value never holds data of a flow, nor does what is read through it."),
         example("flow.barrier(Flow, Value)"), open()]
  bound [/name, /value].

Decl barrier_at(Flow, Inst, Value)
  descr [doc("One instruction takes no data from one of its operands. Other uses of the value still do."),
         example("flow.barrier_at(Flow, Inst, Value)"), open()]
  bound [/name, /inst, /value].

Decl barrier_memory(Flow, Inst, Pointer)
  descr [doc("An instruction cleans the memory behind a pointer, in place."),
         example("flow.barrier_memory(Flow, Inst, Pointer)"), open()]
  bound [/name, /inst, /value].

Decl guard(Flow, Test, Outcome, Value)
  descr [doc("A value, with the memory behind it, is clean where a branch has shown that Test is not zero (Outcome 1), or that it is (Outcome 0)."),
         example("flow.guard(Flow, Test, Outcome, Value)"), open()]
  bound [/name, /value, /number, /value].

Decl stops_at_bounds(Flow)
  descr [doc("A number is clean for this flow where a comparison, a minimum, a remainder or a small mask has limited it from above."),
         example("flow.stops_at_bounds(Flow)"), open()]
  bound [/name].

Decl ignores_addresses(Flow)
  descr [doc("An address is never data of this flow, even if it is computed from some. What lies behind it still may be."),
         example("flow.ignores_addresses(Flow)"), open()]
  bound [/name].

Decl step(Flow, Inst, From, To)
  descr [doc("An instruction hands data on from a value, or the memory behind it, to its own result or to the memory behind the pointer To."),
         example("flow.step(Flow, Inst, From, To)"), open()]
  bound [/name, /inst, /value, /value].

# Naming calls

Decl runs_function(Call, Function)
  descr [doc("A call of a function: directly, or through a pointer that is known to hold it."),
         example(`library.provides(Function, "system"), flow.runs_function(Call, Function)`)]
  bound [/inst, /function].
runs_function(Call, Function) :- calls.target(Call, Function).
runs_function(Call, Function) :- fitting_target(Call, Function).
runs_function(Call, Function) :- calls.unresolved(Call, _), calls.found_target(Call, Function), function(Function, _), !fitting_target(Call, _).

# Where a pointer may hold functions of the call's own type, those that would need a cast only share a table with them.
fitting_target(Call, Function) :- calls.unresolved(Call, _), calls.found_target(Call, Function), calls.signature(Call, Signature), calls.fits(Signature, Function).

Decl calls(Call, Name)
  descr [doc("A row of flow.runs_function, by the name that the source has for the function. A C++ or Rust name is qualified, and has no parameters or hash."),
         example(`flow.calls(Call, "system")`),
         deferred(), mode("-", "+")]
  bound [/inst, /string].
calls(Call, Name) :- called(Function, Name), runs_function(Call, Function).

Decl argument(Call, Name, Index, Value)
  descr [doc("An argument of a row of flow.calls, counted from 0."),
         example(`flow.argument(Call, "system", 0, Command)`),
         deferred(), mode("-", "+", "-", "-")]
  bound [/inst, /string, /number, /value].
argument(Call, Name, Index, Value) :- calls(Call, Name), call_arg(Call, Index, Value).

called(Function, Name) :- library.source_name(Function, Name).
called(Function, Name) :- demangled(Function, Full), names.stem(Full, Name).
called(Function, Name) :- demangled(Function, Name).

demangled(Function, Name) :- global(Function, "function", Symbol), :string:matches(Symbol, "^_[ZR]"), names.symbol(Function, Name).
