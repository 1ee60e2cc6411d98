# Can data get from here to there? State sources, sinks and barriers, and read flow.reaches.
#
# The search starts at the sources and builds only the part of a graph that they reach. Data is in a
# value, or in memory at a path from it: the bytes behind it, or behind a pointer in those, and so on.
#
#     spans.mg      the bytes that one step of a path names; pointers.mg and fields.mg say where a pointer points
#     lists.mg      the paths of structures that have no end
#     values.mg     how data moves through instructions; packed.mg finds the structs in integers
#     memory.mg     how long it stays in memory, between points.mg; readers.mg finds who sees it, and overwrites.mg what ends it
#     aliases.mg    the other names of memory that is written, by way of links.mg; summaries.mg and builders.mg find those that calls make
#     calls.mg      into functions and out of them; jumps.mg adds exceptions and longjmp
#     targets.mg    the functions that a call runs; callbacks.mg and receivers.mg narrow them for each caller
#     library.mg    the functions without a body; standard.mg has those of C++
#     guards.mg     the branches that clear a value
#     search.mg     the fixed point, which matches each return with its call; limits.mg bounds it, and wanted.mg may spare it
#     coarse.mg     a second search for the sources that outgrow those bounds, with coarse_steps.mg and records.mg
#     paths.mg      the results, and the words for their steps; report.mg makes findings of them
#
# docs/flow.md says what is assumed.

Package flow [private_by_default()]!
Use flow!

Decl source(Flow, Value)
  descr [doc("Data of a flow starts in a value and, if that is a pointer, in all that it leads to. Flow is any name, string or other value."),
         example("flow.source(Flow, Value)"), open()]
  bound [/any, /value].

Decl source_memory(Flow, Inst, Pointer)
  descr [doc("An instruction fills the memory behind a pointer with data of a flow, as read does. The pointer may be its result."),
         example("flow.source_memory(Flow, Inst, Pointer)"), open()]
  bound [/any, /inst, /value].

Decl sink(Flow, Inst, Value)
  descr [doc("Data must not be in a value when an instruction runs. For a pointer that is given to a call, the memory that the call may read through it counts too."),
         example("flow.sink(Flow, Inst, Value)"), open()]
  bound [/any, /inst, /value].

Decl sink_memory(Flow, Inst, Pointer)
  descr [doc("Data must not be in the memory behind a pointer when an instruction runs. The address itself does not count."),
         example("flow.sink_memory(Flow, Inst, Pointer)"), open()]
  bound [/any, /inst, /value].

Decl barrier(Flow, Value)
  descr [doc("A value never holds data of a flow, nor does what is read through it."),
         example("flow.barrier(Flow, Value)"), open()]
  bound [/any, /value].

Decl barrier_at(Flow, Inst, Value)
  descr [doc("One instruction takes no data from one of its operands. Other uses of the value still do."),
         example("flow.barrier_at(Flow, Inst, Value)"), open()]
  bound [/any, /inst, /value].

Decl barrier_memory(Flow, Inst, Pointer)
  descr [doc("An instruction cleans the memory behind a pointer, in place."),
         example("flow.barrier_memory(Flow, Inst, Pointer)"), open()]
  bound [/any, /inst, /value].

Decl guard(Flow, Test, Outcome, Value)
  descr [doc("A value, with the memory behind it, is clean where a branch has shown that Test is not zero (Outcome 1), or that it is (Outcome 0)."),
         example("flow.guard(Flow, Test, Outcome, Value)"), open()]
  bound [/any, /value, /number, /value].

Decl stops_at_bounds(Flow)
  descr [doc("A number is clean for this flow where a comparison, a minimum, a remainder or a small mask has limited it from above."),
         example("flow.stops_at_bounds(Flow)"), open()]
  bound [/any].

Decl ignores_addresses(Flow)
  descr [doc("An address is never data of this flow, even if it is computed from some. What lies behind it still may be."),
         example("flow.ignores_addresses(Flow)"), open()]
  bound [/any].

Decl ends_if_widespread(Flow)
  descr [doc("If this flow is a row of flow.widespread, it keeps what the exact search has found and goes no further. That suits a check whose results would be noise there."),
         example("flow.ends_if_widespread(Flow)"), open()]
  bound [/any].

Decl step(Flow, Inst, From, To)
  descr [doc("An instruction hands data on from a value, or the memory behind it, to its own result or to the memory behind the pointer To."),
         example("flow.step(Flow, Inst, From, To)"), open()]
  bound [/any, /inst, /value, /value].
