# The objects that calls make, in the fixed point.
#
# A call makes new memory if it reaches an allocator, or a wrapper whose inner call does. The memory is
# named after the outermost of these calls, and the node [/new, Call] of each points to it.

Package alloc!

# A call that may allocate, the object that it would name, and its node for that.
new_node(Call, Call, [/new, Call]) :- may_allocate(Call).
new_node(Call, Copy, [/new, Copy]) :- copy_of(Call, _, Copy), allocates_directly(Call).

reaches_allocator(Call, Function) :- direct(Call, Function), makes_memory(Function).
reaches_allocator(Call, Function) :- bound_call(Call, Function), makes_memory(Function).

Decl makes(Call, Offsets) descr [fundep([Call], [Offsets]), merge([Offsets], "strided")].
makes(Call, [0, 0, 0]) :- reaches_allocator(Call, Function), allocates(Function).
makes(Call, fn:strided:plus(Offsets, [Bytes, Bytes, 0])) :- reaches_allocator(Call, Wrapper), hands_on(Wrapper, Inner, Bytes), makes(Inner, Offsets).

# named(Maker, Object): the memory of a call, or of its copy in a context, may be this object.
named(Object, Object) :- makes(Call, _), new_node(Call, Object, _), !hands_on(_, Call, _), !only_in_contexts(Object).
named(Inner, Inner) :- makes(Inner, _), hands_on(Wrapper, Inner, _), has_unseen_callers(Wrapper).
named(Inner, Object) :-
  reaches_allocator(Call, Wrapper), hands_on(Wrapper, Inner, _), makes(Inner, _), new_node(Call, Maker, _), named(Maker, Object).

only_in_contexts(Call) :- copied(Call, Function), allocates_directly(Call), !context([], Function).

has_unseen_callers(Wrapper) :- wrapper(Wrapper), escaped_object(Wrapper).
has_unseen_callers(Wrapper) :- wrapper(Wrapper), called_back(Wrapper).
has_unseen_callers(Wrapper) :- wrapper(Wrapper), !direct(_, Wrapper), !exposed(Wrapper).

origin(Root, Object, Offsets) :- named(Maker, Object), new_node(Call, Maker, Node), makes(Call, Offsets), view(Node, Root, _).

# What a wrapper gives to unknown code escapes.
entails(/escaped, Wrapper, /escaped, Inner) :- named(Inner, Inner), hands_on(Wrapper, Inner, _).
starts(Wrapper, /escaped, Inner) :- named(Inner, Inner), hands_on(Wrapper, Inner, _), called_back(Wrapper).
starts(Call, /escaped, Object) :- bound_call(Call, Function), sizes_result(Function), named(Call, Object).

# Reallocation. To copy each cell would cost the old objects times their cells. Instead the new pointer also leads to
# the old objects, through a node [/former, Maker], so that loads through it find what they hold. Results leave them out.

resized_node(Maker, Node) :-
  resizes_argument(Call, Index), new_node(Call, Maker, _), passes(Call, Index, Argument),
  Node = fn:if(fn:eq(Maker, [/in, Context, _]), fn:within(Context, Argument), Argument).

former([/former, Maker]) :- resized_node(Maker, _).

edge(Root, [/former, Maker], Shift) :- resized_node(Maker, Old), new_node(Call, Maker, _), makes(Call, _), view(Old, Root, Shift).
edge([/former, Maker], Root, [0, 0, 0]) :- resized_node(Maker, _), view([/new, Maker], Root, _).
edge([/former, Call], Root, [0, 0, 0]) :- resizes_own(Call), view([/other, Call], Root, _).

# Where a wrapper resizes its parameter, each of its callers has old objects of its own.
resizes_own(Call) :- resizes_argument(Call, Index), hands_on(_, Call, _), !forwards(Call, Index, _).

succeeds(Object, [/former, Object]) :- named(Object, Object), resized_node(Object, _).
succeeds(Object, [/former, Call]) :- resizes_own(Call), named(Call, Object).

entails(/wild, Root, /tampered, Object) :- succeeds(Object, Former), edge(Root, Former, _).
