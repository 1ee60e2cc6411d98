# Null pointers that are dereferenced. The object is the null itself, which has no step for /use.

Package safety!

finding.description("null-dereference", "A pointer that may be null is read or written through.").

Decl cause(Protocol, Message) bound [/name, /string].
cause(/failure, "this pointer is null if an allocation fails").
cause(/null, "this pointer may be null").

protocol.option(Cause, Option) :- cause(Cause, _), :list:member(Option, [/whole, /null]).
protocol.step(Cause, /start, /use, /start) :- cause(Cause, _).
protocol.step(Cause, /start, /null, /null) :- cause(Cause, _).

finding("null-dereference", Inst, Message) :- protocol.misuse(Cause, Inst, _, _), cause(Cause, Message).
finding("null-dereference", Inst, "this pointer is null") :-
  dereferences(Inst, Pointer), pointer.base(Pointer, Base), null(Base), protocol.can_run(Inst).

protocol.wording(/failure, /null, "the allocation fails").
protocol.wording(/null, /null, "the pointer is null").
protocol.wording(Cause, /use, "it is dereferenced") :- cause(Cause, _).
finding.step("null-dereference", Inst, Order, Place, Message) :- cause(Cause, _), protocol.path(Cause, Inst, Order, Place, Message).

# An allocation fails

protocol.option(/failure, /wary).
protocol.event_if(/failure, Call, Call, /null, /zero) :- allocates(Call, Family), !throws_on_failure(Family).
protocol.event(/failure, Inst, Pointer, /use) :- accesses(Inst, _, Pointer), !resizes(Inst, Pointer).
protocol.event(/failure, Call, Call, /use) :- makes_on_first_use(Function), call(Call, Function).

# No caller can test for null what has had an offset added to it.
protocol.event(/failure, Gep, Base, /use) :- result(_, Gep), inst(Gep, _, "getelementptr"), !layout.gep_offset(Gep, 0), operand(Gep, 0, Base).

throws_on_failure("new").
throws_on_failure("new[]").

# A pointer is set or tested to be null

protocol.option(/null, /certain).
protocol.event(/null, Inst, Pointer, /use) :- dereferences(Inst, Pointer).
protocol.event(/null, Call, Null, /null) :- null(Null), hands_to(Call, Null, _).
protocol.event(/null, Store, Null, /null) :- null(Null), ssa.uses(Store, 0, Null), stores_in_object(Store).
protocol.event_if(/null, Call, Call, /null, /zero) :- lone_trusting_call(Call).

protocol.assume(/null, From, To, Phi, /null) :- null(Null), ssa.incoming(Phi, From, Null), ssa.phi(Phi, To), !inlined(From).
protocol.assume(/null, From, To, Pointer, /null) :-
  null(Null), guard.compares_on_edge(From, To, Pointer, "eq", Null), !used_before(Pointer, From), !inlined(From).

Decl stores_in_object(Store) descr [deferred(), mode("+")].
stores_in_object(Store) :- memory.stores(Store, _, Pointer, _), pointer.base(Pointer, Base), pointer.object(Base, _).

# A callee provides for null on behalf of all its callers.
Decl inlined(Block) descr [deferred(), mode("+")].
inlined(Block) :- terminator(Block, Branch), attachment(Branch, "dbg", Location), inlined_at(Location, _).

# A test of a pointer that has been used already is idle.
Decl used_before(Pointer, Block) descr [deferred(), mode("+", "+")].
used_before(Pointer, Block) :- used_in(Pointer, Earlier), cfg.dominates(Earlier, Block).

Decl used_in(Base, Block) bound [fn:Union(/value, /list), /block].
used_in(Base, Block) :- dereferences(Inst, Pointer), pointer.base(Pointer, Base), inst(Inst, Block, _).

# Many functions of the library take null for "none". These do not.
Decl dereferences(Inst, Pointer) bound [/inst, /value].
dereferences(Inst, Pointer) :- accesses(Inst, _, Pointer), !call_target(Inst, _).
dereferences(Call, Pointer) :- accesses(Call, _, Pointer), call_arg(Call, Index, Pointer), attribute(Call, Index, "nonnull", _).
dereferences(Call, Pointer) :- accesses(Call, _, Pointer), call(Call, Function), insists(Function).

insists(Function) :- library.inspects(Function), !library.length(Function, _, _).
insists(Function) :- library.copies_string(Function, _, _).
insists(Function) :- library.frees(Function, _, Family), library.handle(Family).
