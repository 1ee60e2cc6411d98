# Where the checks of this pack stop short.

Package safety!

finding.description("safety-limit", "The checks of memory did not follow an object beyond this place, so they may have missed a fault.").

finding("safety-limit", Inst, "too many names hold one object here to follow it further") :-
  :list:member(Protocol, [/freed, /leak, /failure, /null, /variable, /memory]), protocol.gave_up(Protocol, Inst).
finding("safety-limit", Inst, Reason) :- extent.gave_up(Inst, Reason).

# The C++ library rests on invariants that its code does not show. A fault that a caller brings about is reported at the call.
finding.ignore(Rule, Inst) :-
  protocol.misuse(_, Inst, _, _), source_position(Inst, File, _, _), :string:contains(File, "/include/c++/"),
  :list:member(Rule, ["use-after-free", "double-free", "null-dereference", "uninitialized-read"]).
