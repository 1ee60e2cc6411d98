# Checks of C and C++ for misuse of memory. Most are a state machine of the pack protocol: its steps, its events, and a message.
#
#     memory.mg          what counts as an allocation, a release and a use
#     freed.mg           use-after-free and double-free; references.mg finds the releases that a count decides
#     leaks.mg           memory-leak; owners.mg adds the fields that cleanup code forgets
#     null.mg            null-dereference; results.mg tells which results of functions need a test
#     uninitialized.mg   uninitialized-read of a variable; blank.mg and unwritten.mg do that for memory
#     overflow.mg        buffer-overflow; overflow_input.mg adds what input brings about
#     limits.mg          safety-limit

Package safety [private_by_default()]!

finding.unoptimised(Rule) :-
  :list:member(Rule, ["use-after-free", "double-free", "memory-leak", "null-dereference", "uninitialized-read", "buffer-overflow", "safety-limit"]).
finding.follows("objects").
