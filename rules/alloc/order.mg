# Strong updates: a load of a pointer from a local or a global sees no value older than the last store there.
#
# From such a load, walk back over the instructions that may write, into small callees too. A point
# of the walk is [/held, Place, Context, Inst]: a node for what the place, an object and an offset,
# holds just before an instruction. The load keeps its plain constraint if some path runs into a write
# that cannot be followed, such as that of a large callee or of another thread.

Package alloc!

Decl longest_walk(Steps) descr [constant(24)].

# The loads worth the walk.

plain_access(Inst, Pointer, Value) :-
  :list:member([Opcode, Index], [["load", 0], ["store", 1]]), inst(Inst, _, Opcode), !ssa.loads(Inst, _), !ssa.assigns(Inst, _, _), !synchronises(Inst),
  operand(Inst, Index, Pointer), Value = fn:if(fn:eq(Opcode, "load"), Inst, fn:operand(Inst, 0)).

synchronises(Inst) :- :list:member(Flag, ["volatile", "atomic"]), flag(Inst, Flag), inst(Inst, _, _).
synchronises(Inst) :- :list:member(Opcode, ["fence", "atomicrmw", "cmpxchg"]), inst(Inst, _, Opcode).

pointer_access(Inst, [Base, Offset]) :-
  plain_access(Inst, Pointer, Value), pointer.is_pointer(Value), word(Word), memory.width(Value, Word), pointer.offset(Pointer, Base, Offset).

start(Load, [/held, Place, [], Load]) :-
  pointer_access(Load, Place), inst(Load, Block, "load"), Place = [Object, _], is_object(Object), !read_only(Object),
  !copied(Load, _), block(Block, Function), !jumped_into(Function).

is_object(Object) :- evident(Object, Kind), :list:member(Kind, ["global", "stack"]), !marks_section(Object), !foreign(Object).

# The instructions that the walk stops at.

may_write(Inst) :- memory.stores(Inst, _, _, _), !ssa.assigns(Inst, _, _).
may_write(Inst) :- synchronises(Inst).
may_write(Inst) :- inst(Inst, _, "va_arg").
may_write(Call) :- call_target(Call, _), !quiet_call(Call).

quiet_call(Call) :- direct(Call, Function), quiet(Function).

quiet(Function) :- harmless(Function).
quiet(Function) :- arithmetic(Function).
quiet(Function) :- allocator(Function), declaration(Function, _).
# A compiler turns printf into the other two.
quiet(Function) :- library.provides(Function, Name), described(Function), :list:member(Name, ["printf", "puts", "putchar"]).

writers(Block, Writers) :- may_write(Inst), inst(Inst, Block, _) |> do fn:group_by(Block), let Writers = fn:collect(Inst).

Decl last_writer(Inst, Writer) descr [deferred(), mode("+", "-")].
last_writer(Inst, Writer) :- inst(Inst, Block, _), writers(Block, Writers), sorted.last_before(Writers, Inst, Writer).

Decl previous(Inst, Earlier) descr [deferred(), mode("+", "-")].
previous(Inst, Writer) :- last_writer(Inst, Writer).
previous(Inst, Last) :- inst(Inst, Block, _), !last_writer(Inst, _), block_edge(From, Block), terminator(From, Last).

Decl comes_first(Inst) descr [deferred(), mode("+")].
comes_first(Inst) :- inst(Inst, Block, _), entry_block(_, Block), !last_writer(Inst, _).

# The walk.

Decl walked(Point, Steps) descr [fundep([Point], [Steps]), merge([Steps], "min")].
walked(Point, 0) :- start(_, Point).
walked(Earlier, fn:plus(Steps, 1)) :- walked(Point, Steps), Steps < fn:longest_walk(), outlives(Point, Earlier).
walked(Earlier, fn:plus(Steps, 1)) :- walked(Point, Steps), Steps < fn:longest_walk(), meets(Point, Earlier, /uncertain).

meets(Point, [/held, Place, Context, Writer], Effect) :-
  walked(Point, _), Point = [/held, Place, Context, Inst], previous(Inst, Writer), effect(Place, Context, Writer, Effect).

outlives(Point, Earlier) :- meets(Point, Earlier, /none).
outlives(Point, [/held, Place, fn:list:cons(Call, Context), Return]) :-
  meets(Point, [/held, Place, Context, Call], /enters), direct(Call, Callee), exit_of(Callee, Return).
outlives(Point, [/held, Place, Outer, Call]) :- walked(Point, _), Point = [/held, Place, Context, Inst], comes_first(Inst), :match_cons(Context, Call, Outer).

exit_of(Function, Return) :- inlined(Function), block(Block, Function), terminator(Block, Return), inst(Return, _, "ret").

Decl effect(Place, Context, Writer, Effect) descr [deferred(), mode("+", "+", "+", "-")].
effect([Base, Offset], Context, Writer, fn:if(
  fn:not(fn:may_write(Writer)), /none,
  fn:and(fn:inlined_call(_, Writer, _), fn:inst(Writer, _, "call")), /enters,
  fn:lands(Context, Writer, Other, At, Bytes), fn:overlap_of(Base, Offset, Writer, Other, At, Bytes),
  fn:plain_access(Writer, _, _), /uncertain,
  /opaque)).

Decl overlap_of(Base, Offset, Writer, Other, At, Bytes, Effect) descr [deferred(), mode("+", "+", "+", "+", "+", "+", "-")].
overlap_of(Base, Offset, Writer, Other, At, Bytes, fn:if(
  fn:and(fn:eq(Other, Base), fn:eq(At, Offset), fn:eq(Bytes, Word), fn:plain_access(Writer, _, _)), /replaces,
  fn:and(fn:eq(Other, Base), fn:or(fn:le(fn:plus(At, Bytes), Offset), fn:ge(At, fn:plus(Offset, Word)))), /none,
  fn:and(fn:ne(Other, Base), fn:is_object(Other)), /none,
  fn:plain_access(Writer, _, _), /uncertain,
  /opaque)) :- word(Word).

# Where a store or a block copy writes, in the terms of the function that the walk began in.

target_of(Store, Pointer, Bytes) :- plain_access(Store, Pointer, _), spans(Store, "write", Pointer, Bytes).
target_of(Call, Pointer, Bytes) :- bulk(Call, "write", Pointer, Bytes).

Decl lands(Context, Writer, Base, Offset, Bytes) descr [deferred(), mode("+", "+", "-", "-", "-")].
lands(Context, Writer, Base, fn:plus(Outer, Inner), Bytes) :-
  target_of(Writer, Pointer, Bytes), pointer.offset(Pointer, Own, Inner), is_near(Inner), seen_outside(Context, Own, Base, Outer).

Decl seen_outside(Context, Own, Base, Offset) descr [deferred(), mode("+", "+", "-", "-")].
seen_outside([], Base, Base, 0).
seen_outside(Context, Global, Global, 0) :- Context != [], global(Global, _, _).
seen_outside(Context, Param, Base, Offset) :- argument_at(Context, Param, Base, Offset).

entered(Call, [], Callee) :- inlined_call(_, Call, Callee).
entered(Call, fn:list:cons(Outer, Context), Callee) :- entered(Outer, Context, Caller), inlined_call(Caller, Call, Callee).

argument_place(fn:list:cons(Call, Outer), Param, Outer, Base, Offset) :- entered(Call, Outer, _), passes_place(Call, Param, Base, Offset).

Decl passes_place(Call, Param, Base, Offset) descr [demand([])].
passes_place(Call, Param, Base, Offset) :-
  inlined_call(_, Call, Callee), call_arg(Call, Index, Argument), pointer.offset(Argument, Base, Offset), receives(Callee, Index, Param), is_near(Offset).

argument_at(Context, Param, Base, Offset) :- argument_place(Context, Param, [], Base, Offset).
argument_at(Context, Param, Base, fn:plus(Before, Offset)) :- argument_place(Context, Param, Outer, Own, Offset), argument_at(Outer, Own, Base, Before).

Decl is_near(Offset) descr [deferred(), mode("+")].
is_near(Offset) :- Offset < fn:endless(), Offset > fn:minus(0, fn:endless()).

# Where the walk gives up, a point holds all that was ever stored. A local holds nothing when its function begins.

lost(Point) :- walked(Point, Steps), Steps >= fn:longest_walk().
lost(Point) :- meets(Point, _, /opaque).
lost(Point) :- walked(Point, _), Point = [/held, [Base, _], [], Inst], comes_first(Inst), !inst(Base, _, "alloca").
lost(Point) :- outlives(Point, Earlier), lost(Earlier).
lost(Point) :- meets(Point, Earlier, /uncertain), lost(Earlier), !may_replace(Earlier).

# A store through a pointer replaces a global if the pointer can lead nowhere else. A local may have several instances.
may_replace(Earlier) :-
  meets(_, Earlier, /uncertain), Earlier = [/held, [Global, _], _, Store], global(Global, "variable", _), !is_thread_local(Global),
  pointer_access(Store, [_, 0]).

Decl is_thread_local(Global) descr [deferred(), mode("+")].
is_thread_local(Global) :- flag(Global, "thread_local").
is_thread_local(Global) :- property(Global, "thread_local", _).

ordered(Load, Point) :- start(Load, Point), !lost(Point).

kept(Point) :- ordered(_, Point).
kept(Earlier) :- kept(Point), !lost(Point), outlives(Point, Earlier).
kept(Earlier) :- kept(Point), !lost(Point), meets(Point, Earlier, /uncertain).

# The constraints. Those of flow_if hold if their test does, of the place and a pointer.

flow(Point, Load, [0, 0, 0]) :- ordered(Load, Point).
load(Point, Base, [Offset, Offset, 0], Word) :- kept(Point), lost(Point), Point = [/held, [Base, Offset], _, _], word(Word).
flow(Earlier, Point, [0, 0, 0]) :- kept(Point), !lost(Point), outlives(Point, Earlier).

passed(Point, Earlier, Effect) :- kept(Point), !lost(Point), meets(Point, Earlier, Effect).

flow(Source, Point, [0, 0, 0]) :- passed(Point, [/held, _, Context, Store], /replaces), operand(Store, 0, Value), within(Context, Value, Source).
flow(Earlier, Point, [0, 0, 0]) :- passed(Point, Earlier, /uncertain), !may_replace(Earlier).
flow([/after, Earlier], Point, [0, 0, 0]) :- passed(Point, Earlier, /uncertain).

Decl flow_if(Test, Pointer, From, To) bound [/list, /any, /any, /any].
flow_if([/misses, Place], Target, Earlier, [/after, Earlier]) :-
  passed(_, Earlier, /uncertain), may_replace(Earlier), Earlier = [/held, Place, Context, Store], operand(Store, 1, Pointer), within(Context, Pointer, Target).
flow_if([/hits, Place, Offset, Bytes], Target, Source, [/after, Earlier]) :-
  passed(_, Earlier, /uncertain), Earlier = [/held, Place, Context, Store], stores_value(Store, Value, Pointer, Offset, Bytes),
  within(Context, Pointer, Target), within(Context, Value, Source).

Decl stores_value(Store, Value, Pointer, Offset, Bytes) descr [deferred(), mode("+", "-", "-", "-", "-")].
stores_value(Store, Value, Pointer, 0, Bytes) :- !splits(Store), target_of(Store, Pointer, Bytes), operand(Store, 0, Value), !inert(Value).
stores_value(Store, Value, Base, Offset, Word) :- alternative(Store, Base, Offset, Value), word(Word).

Decl within(Context, Node, Copy) descr [deferred(), mode("+", "+", "-")].
within(Context, Node, fn:if(fn:copy_of(Node, Context, Copy), Copy, Node)).

# In the fixed point.

tested(Test, Root, Shift, Source, SourceShift, Target) :-
  flow_if(Test, Pointer, From, To), view(Pointer, Root, Shift), view(From, Source, SourceShift), view(To, Target, _).

edge(Source, Target, Shift) :- tested(Test, Root, Before, Source, Shift, Target), satisfied(Test, Root, Before).

test_of(Test, Root, Shift) :- tested(Test, Root, Shift, _, _, _).

goes_by(Object, Object) :- test_of([/hits, [Object, _], _, _], _, _).
goes_by(Object, Pool) :- goes_by(Object, Object), pooled(Object, Pool).

satisfied(Test, Root, Shift) :-
  test_of(Test, Root, Shift), Test = [/hits, [Object, At], Offset, Bytes], goes_by(Object, Name), points(Root, Name, Offsets), word(Word),
  may_share_byte(fn:strided:plus(fn:strided:plus(Offsets, Shift), [Offset, Offset, 0]), Bytes, [At, At, 0], Word).
satisfied(Test, Root, Shift) :- test_of(Test, Root, Shift), Test = [/hits, [Object, _], _, _], wild(Root), escaped_object(Object).
satisfied(Test, Root, Shift) :-
  test_of(Test, Root, Shift), Test = [/misses, [Object, At]], points(Root, Other, Offsets), [Other, fn:strided:plus(Offsets, Shift)] != [Object, [At, At, 0]].
satisfied(Test, Root, Shift) :- test_of(Test, Root, Shift), Test = [/misses, _], wild(Root).
