# Where a check of this pack stopped short.

Package safety!

finding.description("safety-limit", "The checks of memory did not follow an object beyond this place, so they may have missed a fault.").

finding("safety-limit", Inst, "too many names hold one object here to follow it further") :-
  :list:member(Protocol, [/freed, /leak, /failure, /null, /variable, /memory]), protocol.gave_up(Protocol, Inst).
