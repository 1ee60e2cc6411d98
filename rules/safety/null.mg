# Null pointers that are dereferenced: the result of a failed allocation, and a pointer that was set or tested to be null.

Package safety!

finding.description("null-dereference", "A pointer that may be null is read or written through.").

cause(/failure, "this pointer is null if an allocation fails").
cause(/null, "this pointer may be null").

protocol.option(Cause, Option) :- cause(Cause, _), :list:member(Option, [/whole, /null]).
protocol.step(Cause, /start, /use, /start) :- cause(Cause, _).
protocol.step(Cause, /start, /null, /null) :- cause(Cause, _).

protocol.event_if(/failure, Call, Call, /null, /zero) :- allocates(Call, Family), !:list:member(Family, ["new", "new[]"]).
protocol.option(/failure, /wary).
protocol.event(/failure, Inst, Pointer, /use) :- accesses(Inst, _, Pointer), !resizes(Inst, Pointer).

# The callers of a function that makes its result on first use may know that it exists.
protocol.event(/failure, Call, Call, /use) :- returns_kept(Function), call(Call, Function).

returns_kept(Function) :-
  result(Function, Load), accesses(Load, "read", Pointer), pointer.base(Pointer, Base), !pointer.object(Base, /stack), !unlinked(Load).

# A pool takes the block that it returns off a list.
unlinked(Block) :- result(_, Block), pointer.base(Pointer, Block), accesses(Next, "read", Pointer), memory.stores(_, Next, _, _).

protocol.option(/null, /certain).
protocol.assume(/null, From, To, Phi, /null) :- ssa.incoming(Phi, From, Null), constant(Null, "null"), ssa.phi(Phi, To), !inlined(From).
protocol.assume(/null, From, To, Pointer, /null) :-
  guard.compares_on_edge(From, To, Pointer, "eq", Null), constant(Null, "null"), !used_before(Pointer, From), !inlined(From).
protocol.event(/null, Call, Null, /null) :- constant(Null, "null"), ssa.uses(Call, _, Null), protocol.callee(Call, Function), function(Function, _).
protocol.event(/null, Store, Null, /null) :-
  constant(Null, "null"), ssa.uses(Store, 0, Null), memory.stores(Store, _, Pointer, _), pointer.base(Pointer, Base), pointer.object(Base, _).
protocol.event_if(/null, Call, Call, /null, /zero) :- usually_tested(Function), caller(Function, /trusting, Call).
protocol.event(/null, Inst, Pointer, /use) :- dereferences(Inst, Pointer).

# Many functions of the library take null for "none". These do not.
dereferences(Inst, Pointer) :- accesses(Inst, _, Pointer), !call_target(Inst, _).
dereferences(Call, Pointer) :- accesses(Call, _, Pointer), call_arg(Call, Index, Pointer), attribute(Call, Index, "nonnull", _).
dereferences(Call, Pointer) :- accesses(Call, _, Pointer), call(Call, Function), insists(Function).

insists(Function) :- library.inspects(Function), !library.length(Function, _, _).
insists(Function) :- library.copies_string(Function, _, _).
insists(Function) :- library.frees(Function, _, Family), library.handle(Family).

# A function that can return null, as a search does, and whose result most callers test while just one relies on it.
usually_tested(Function) :-
  may_return_null(Function), callers(Function, /testing, Testing), callers(Function, /trusting, 1),
  callers(Function, /any, All), Testing >= 2, fn:mult(2, Testing) >= All.

callers(Function, Kind, Count) :- caller(Function, Kind, _) |> do fn:group_by(Function, Kind), let Count = fn:count().

caller(Function, /any, Call) :- call(Call, Function), may_return_null(Function).
caller(Function, /testing, Call) :- call(Call, Function), tested(Call).
caller(Function, /trusting, Call) :- call(Call, Function), !tested(Call), relied_on(Call).

tested(Pointer) :- constant(Null, "null"), operand(Compare, 1, Null), inst(Compare, _, "icmp"), ssa.input(Compare, 0, Pointer).
tested(Pointer) :- tested(Phi), ssa.incoming(Phi, _, Pointer).

relied_on(Base) :- used_in(Base, _).
relied_on(Base) :- ssa.uses(Call, Index, Base), call(Call, Function), param(Param, Function, Index), used_in(Param, _), !tested(Param).

may_return_null(Function) :- result(Function, Null), constant(Null, "null").
may_return_null(Function) :- result(Function, Phi), ssa.phi(Phi, _), tested(Phi), !returns_parameter(Function).
may_return_null(Function) :- result(Function, Call), call(Call, Callee), may_return_null(Callee).

returns_parameter(Function) :- result(Function, Param), param(Param, _, _).

result(Function, Value) :- inst(Return, _, "ret"), ssa.input(Return, 0, Value), pointer.is_pointer(Value), cfg.function_of(Return, Function).
result(Function, Value) :- result(Function, Phi), ssa.incoming(Phi, _, Value).

# A callee provides for null on behalf of all its callers.
Decl inlined(Block) descr [deferred(), mode("+")].
inlined(Block) :- terminator(Block, Branch), attachment(Branch, "dbg", Location), inlined_at(Location, _).

# A test of a pointer that has been used already is idle.
Decl used_before(Pointer, Block) descr [deferred(), mode("+", "+")].
used_before(Pointer, Block) :- used_in(Pointer, Earlier), cfg.dominates(Earlier, Block).

used_in(Base, Block) :- dereferences(Inst, Pointer), pointer.base(Pointer, Base), inst(Inst, Block, _).

finding("null-dereference", Inst, Message) :- protocol.misuse(Cause, Inst, _, _), cause(Cause, Message).
finding("null-dereference", Inst, "this pointer is null") :-
  dereferences(Inst, Pointer), pointer.base(Pointer, Null), constant(Null, "null"), protocol.can_run(Inst).

protocol.wording(/failure, /null, "the allocation fails").
protocol.wording(/null, /null, "the pointer is null").
protocol.wording(Cause, /use, "it is dereferenced") :- cause(Cause, _).
finding.step("null-dereference", Inst, Order, Place, Message) :- cause(Cause, _), protocol.path(Cause, Inst, Order, Place, Message).
