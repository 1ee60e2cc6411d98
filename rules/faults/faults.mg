# The default checks: memory faults that are certain once their instruction runs.
#
# They follow an address within one function only, and only where it has one origin, so they
# need no points-to analysis and raise no alarm on what may merely go wrong.
#
# An address is followed through casts, freeze, aliases, getelementptr, calls that return their argument,
# and local variables that are assigned once. Loads, stores and atomics count as accesses. So do memcpy,
# memset, strncpy and their kin with a constant length, and strcpy, stpcpy, strcat and sprintf of a constant
# string.
#
# Both ends of a local, a global and the result of malloc, new or their like are checked. Another function
# with alloc_size may put a header in front, so only the end of its result is, unless its body shows more.
# Neither end is checked for a pool, or for a global that is weak, common, in a named section, or only
# declared and no array of known length.

Package faults [private_by_default()]!
Use instrumented!

finding.description("out-of-bounds", "An access at a constant offset lies outside its variable or allocation.").
finding.description("returned-stack-address", "A function returns the address of its own stack memory, which is gone by then.").
finding.description("store-to-constant", "A write goes to a constant or a string literal.").
finding.severity(Rule, "error") :- :list:member(Rule, ["out-of-bounds", "returned-stack-address", "store-to-constant"]).
finding.unoptimised(Rule) :- :list:member(Rule, ["out-of-bounds", "returned-stack-address", "store-to-constant"]).

finding.unseen(Module, fn:string:concat("a sanitizer's checks stand in for the faults that they catch; build it without ", Option)) :-
  !instrumented.accepted(), instrumented.guards_accesses(Module, Option).

# A fault, the block that must run for it, and the words that go before and after its object in the message.
Decl fault(Rule, Inst, Block, Object, Before, After) bound [/string, /inst, /block, /value, /string, /string].

fault("out-of-bounds", Inst, Block, Object,
      fn:string:concat(Bytes, "-byte ", Mode, " at offset ", Offset, " is outside "), fn:string:concat(", whose size is ", Size)) :-
  access(Inst, Mode, Pointer, Bytes), Bytes != 0, base(Pointer, Object), offset(Pointer, Offset),
  size(Object, Size), outside(Object, Offset, Bytes), inst(Inst, Block, _).

fault("store-to-constant", Inst, Block, Object, "write to ", ", which is constant") :-
  writes(Inst, Pointer), base(Pointer, Object), read_only(Object), inst(Inst, Block, _).

fault("returned-stack-address", Inst, Block, Object, "returns the address of ", ", which is on the stack") :-
  returned(Pointer, Inst, Block), base(Pointer, Object), pointer.object(Object, /stack).

Decl outside(Object, Offset, Bytes) descr [deferred(), mode("+", "+", "+")].
outside(Object, Offset, _) :- starts(Object, Start), Offset < Start.
outside(Object, Offset, Bytes) :- ends(Object, End), Offset > fn:minus(End, Bytes).

# Faults are rare. Each rule from here on starts with them, so that a module without any
# never has its metadata or its control flow read.

reported(Rule, Inst, Object, Before, After) :- fault(Rule, Inst, Block, Object, Before, After), runs(Block).

Decl out_of_bounds(Inst)
  descr [doc("An access that the check out-of-bounds reports, so that another need not."), example("faults.out_of_bounds(Inst)")]
  bound [/inst].
out_of_bounds(Inst) :- reported("out-of-bounds", Inst, _, _, _).

finding(Rule, Inst, fn:string:concat(Before, Name, After)) :- reported(Rule, Inst, Object, Before, After), called(Object, Name).
finding.related(Rule, Inst, 1, Object, fn:string:concat(Name, " is here")) :- reported(Rule, Inst, Object, _, _), called(Object, Name).

Decl called(Object, Name) descr [deferred(), mode("+", "-")].
called(Object, "a string literal") :- literal(Object).
called(Object, fn:string:concat("'", Name, "'")) :- names.symbol(Object, Name), !literal(Object).
called(Object, fn:string:concat("'", Name, "'")) :- pointer.object(Object, /stack), names.local(Object, Name).
called(Object, "the allocation") :- allocation(Object, _).

literal(Global) :- global(Global, "variable", Name), :string:starts_with(Name, ".str").
