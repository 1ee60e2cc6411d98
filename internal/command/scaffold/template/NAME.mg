# The checks of NAME. `irdl packs` shows this first sentence.
#
# `irdl schema` lists the relations that rules can use, and `irdl query` tries a rule's body.

Package package_name!

# To limit the pack to some targets, list their modules:
# applies(Module) :- target.family(Module, "arm").

finding("alloca-in-loop", Slot, "the stack grows on every iteration") :-
  inst(Slot, Block, "alloca"), cfg.in_cycle(Block).

finding.severity("alloca-in-loop", "error").
finding.description("alloca-in-loop", "Stack memory is freed only on return, so allocating it in a loop can overflow the stack.").
