# Checks of C and C++ for misuse of memory, each in a file of its own.

Package safety [private_by_default()]!

finding.unoptimised(Rule) :-
  :list:member(Rule, ["use-after-free", "double-free", "memory-leak", "null-dereference", "uninitialized-read", "buffer-overflow", "safety-limit"]).
