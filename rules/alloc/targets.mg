# From the fixed point to the objects of each pointer: pools give way to the members that get there, and
# the objects of one call in several contexts become one.

Package alloc!

# Objects follow the edges that the fixed point has found. No set is too large here, since equal sets are shared.
Decl member(Node, Value) descr [demand([])].
member(Node, Value) :- born(Node, Value).
member(To, Value) :- member(From, Value), channel(From, To).

channel(From, To) :- edge(From, To, _), From != To, !former(To).

born(Root, Value) :- origin(Root, Object, _), Object != /library, site(Object, Value).
born(Root, Value) :- lent(Value), view([/lent, Value], Root, _).

of_kind(Value, Pool) :- pool_of(Object, Pool), Object != /library, site(Object, Value).
of_kind(Value, /library) :- lent(Value).

# What a root points to: objects that the fixed point lists, and pools.

viewed(Root) :- view(_, Root, _).

listed(Root, Object, Offsets) :- viewed(Root), points(Root, Object, Offsets), pool_of(Object, Pool), Object != Pool, !crowded(Root, Pool).

Decl into_pool(Root, Pool, Offsets) descr [demand([])].
into_pool(Root, Pool, Offsets) :- pool(Pool), points(Root, Pool, Offsets), viewed(Root), inhabited(Root, Pool).

Decl inhabited(Node, Pool) descr [demand([])].
inhabited(Root, Pool) :- origin(Root, Object, _), pool_of(Object, Pool).
inhabited(To, Pool) :- inhabited(From, Pool), channel(From, To).

Decl listed_site(Root, Value, Offsets) descr [fundep([Root, Value], [Offsets]), merge([Offsets], "strided")] bound [/any, /value, /list].
listed_site(Root, Value, Offsets) :- listed(Root, Object, Offsets), site(Object, Value), member(Root, Value).

# The rules from here on only hand their objects on, so the engine keeps them as shared sets.
Decl target(Root, Object, Offsets) bound [/any, /value, /list].
target(Root, Object, Offsets) :- listed_site(Root, Object, Offsets).
target(Root, Object, Offsets) :- into_pool(Root, Pool, Offsets), !wild(Root), member(Root, Object), of_kind(Object, Pool).
target(Root, Object, Offsets) :- into_pool(Root, Pool, Offsets), wild(Root), member(Root, Object), unimplied(Object, Pool).

# /unknown already stands for the allocations that have escaped.
unimplied(Value, Pool) :- of_kind(Value, Pool), !escaped(Value).
unimplied(Function, /code) :- of_kind(Function, /code).

Decl points_to(Pointer, Object, Offset)
  descr [doc("An allocation or function that a pointer may point into, or /unknown. Offset is in bytes, or /unknown if there are several."),
         example(`inst(Load, _, "load"), alloc.points_to(Load, Object, Offset)`),
         words([Object, Offset], /unknown)]
  bound [/value, fn:Union(/value, /name), fn:Union(/number, /name)].
points_to(Pointer, Object, Offset) :-
  pointer.is_pointer(Pointer), view(Pointer, Root, Shift), target(Root, Object, Offsets), sole_offset(Offsets, Shift, Offset).
points_to(Pointer, /unknown, /unknown) :- pointer.is_pointer(Pointer), view(Pointer, Root, _), wild(Root).

Decl carries(Value, Object)
  descr [doc("An allocation or function whose address a value may hold, or /unknown. Besides pointers, this knows the values that are stored, given to unknown code or made into pointers. It is never stored: bind the value."),
         example(`call_arg(Call, _, Argument), alloc.carries(Argument, Object)`), words([Object], /unknown), deferred()]
  bound [/value, fn:Union(/value, /name)].
carries(Value, Object) :- value_type(Value, _), view(Value, Root, _), member(Root, Object).
carries(Value, /unknown) :- value_type(Value, _), view(Value, Root, _), wild(Root).

Decl sole_offset(Offsets, Shift, Offset) descr [deferred(), mode("+", "+", "-")].
sole_offset(Offsets, Shift, fn:if(fn:eq(Stride, 0), First, /unknown)) :- fn:strided:plus(Offsets, Shift) = [First, _, Stride].

Decl holds(Holder, Object)
  descr [doc("The modules may put the address of an allocation or function in an allocation. Either may be /unknown."),
         example(`alloc.allocation(Holder, "global"), alloc.holds(Holder, Object)`), words([Holder, Object], /unknown)]
  bound [fn:Union(/value, /name), fn:Union(/value, /name)].
holds(Holder, Object) :- lies_in_cells(Holder, Owner), stored(Owner, Object).
holds(/unknown, Object) :- root_store(Value, _, Pointer, _, _), wild(Pointer), member(Value, Object).

stored(Owner, Object) :- written(Cell, Owner, _), member(Cell, Object).
stored(Owner, /unknown) :- written(Cell, Owner, _), wild(Cell).

# An object's contents are in its own cells, in those of its pool, and in those of the objects that it was resized from.
lies_in_cells(Holder, Owner) :- began_as(Own, Old), names(Own, Holder), shares_cells(Old, Owner).

began_as(Object, Object) :- origin(_, Object, _).
began_as(Object, Old) :- succeeds(Object, Former), points(Former, Old, _).

Decl shares_cells(Object, Owner) descr [deferred(), mode("+", "-")].
shares_cells(Object, Object).
shares_cells(Object, Pool) :- pooled(Object, Pool).
shares_cells(Pool, [/members, Pool]) :- pool(Pool).

# The allocations or function that an object of the fixed point stands for.
Decl names(Object, Value) descr [deferred(), mode("+", "-")] bound [/any, /value].
names(Object, Value) :- site(Object, Value), value_type(Value, _).
names(/library, Value) :- lent(Value).

Decl escaped(Object)
  descr [doc("An allocation or function that /unknown may stand for. Unknown code may read, write or call it."),
         example(`alloc.allocation(Object, "stack"), alloc.escaped(Object)`)]
  bound [/value].
escaped(Value) :- escaped_object(Object), names(Object, Value).

# Calls.

Decl callee(Call, Function)
  descr [doc("A function that an indirect call may call. It may call others too if it is an alloc.unknown_call."),
         example("alloc.callee(Call, Function)")]
  bound [/inst, /function].
callee(Call, Function) :- calls.indirect(Call), hub_of(Call, Hub), reached(Hub, Function).

reached(Hub, Function) :- may_reach(Hub, Function), hub(Hub, Root, _), member(Root, Function).

Decl unknown_call(Call)
  descr [doc("An indirect call that may call foreign code or any function that has escaped, or that can run and has no target."),
         example("alloc.unknown_call(Call)")]
  bound [/inst].
unknown_call(Call) :- calls.indirect(Call), hub_of(Call, [Root, _]), wild(Root).
unknown_call(Call) :- calls.indirect(Call), !callee(Call, _), cfg.function_of(Call, Function), live(Function).

Decl live(Function)
  descr [doc("A function that may run: unknown code may call it, or a function that may run does."),
         example("function(Function, _), !alloc.live(Function)")]
  bound [/function].
live(Function) :- global(Function, "function", _), escaped_object(Function).
live(Callee) :- live(Caller), invokes(Caller, Callee).

invokes(Caller, Callee) :- direct(Call, Callee), cfg.function_of(Call, Caller).
invokes(Caller, Callee) :- callee(Call, Callee), cfg.function_of(Call, Caller).
invokes(Caller, Callee) :-
  hub_of([/callback, Site, _], Hub), reached(Hub, Callee), Caller = fn:if(fn:cfg.function_of(Site, Function), Function, Site).
