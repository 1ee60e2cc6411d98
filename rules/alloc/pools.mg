# In an interpreter or a database, most pointers may lead to most of the heap. To give each load an edge from
# each object would then cost their product. So a node that many objects reach is crowded: in the fixed point
# it holds the name of their pool instead. A load or store through that name reaches the same bytes of
# every member. Nothing escapes by this, and targets.mg works out which members get where.

Package alloc!

Decl limit(Objects)
  descr [doc("How many objects of one kind a pointer may have before the loads and stores through it no longer tell their contents apart. It is 8 unless a rule states it."),
         example("alloc.limit(Objects)"),
         open()]
  bound [/number].

greatest_limit(Most) :- limit(Objects) |> do fn:group_by(), let Most = fn:max(Objects).
greatest_limit(8) :- !limit(_).

# Functions, constants, records and buffers each have their pool. The library's memory is always one.

pool(Pool) :- :list:member(Pool, [/code, /constants, /records, /buffers, /library]).

pool_of(/library, /library).
pool_of(Object, Pool) :- may_be_object(Object), site(Object, Value), Pool = fn:if(
  fn:global(Value, "function", _), /code,
  fn:read_only(Value), /constants,
  fn:is_record(Value), /records,
  /buffers).

may_be_object(Object) :- address(_, Object).
may_be_object(Object) :- new_node(_, Object, _).

is_record(Value) :- size(Value, _), !holds_bytes(Value).

holds_bytes(Value) :- evident(Value, _), Type = fn:if(fn:global_type(Value, Own), Own, fn:type_operand(Value)), type_element(Type, Byte), type_bits(Byte, 8).

unwritable(Object) :- read_only(Object).
unwritable(Pool) :- :list:member(Pool, [/code, /constants]).

# The objects of a pool that reach a node, or [/many] if they are past the limit.

Decl gather(First, Second, Both) descr [deferred(), mode("+", "+", "-")].
gather(First, Second, fn:if(
  fn:or(fn:eq(First, [/many]), fn:eq(Second, [/many]), fn:gt(fn:list:len(Union), Most)), [/many],
  Union)) :- Union = fn:set:union(First, Second), greatest_limit(Most).

Decl crowd(Node, Pool, Objects) descr [fundep([Node, Pool], [Objects]), merge([Objects], "gather")].
crowd(Root, Pool, [Object]) :- origin(Root, Object, _), pool_of(Object, Pool).
crowd(To, Pool, Objects) :- edge(From, To, _), crowd(From, Pool, Objects).

admitted(Node, Object) :- crowd(Node, _, Objects), Objects != [/many], :list:member(Object, Objects).
crowded(Node, Pool) :- crowd(Node, Pool, [/many]).

# The offsets of all of them together.
Decl spread(Node, Pool, Offsets) descr [fundep([Node, Pool], [Offsets]), merge([Offsets], "strided"), widen([Offsets], "unbounded", 3)].
spread(Root, Pool, Offsets) :- origin(Root, Object, Offsets), pool_of(Object, Pool).
spread(To, Pool, fn:strided:plus(Offsets, Shift)) :- edge(From, To, Shift), spread(From, Pool, Offsets).

points(Node, Pool, Offsets) :- crowded(Node, Pool), spread(Node, Pool, Offsets).

# The members of a pool are the objects that reach a crowded pointer through which addresses are loaded or stored.

followed(Pointer) :- root_load(_, Pointer, _, _).
followed(Pointer) :- root_store(_, _, Pointer, _, _).
followed(Pointer) :- hub(_, Pointer, _).
followed(Former) :- succeeds(_, Former).
followed(Pointer) :- test_of(_, Pointer, _).

feeds_pool(Pointer, Pool) :- crowded(Pointer, Pool), followed(Pointer).
feeds_pool(From, Pool) :- feeds_pool(To, Pool), edge(From, To, _).

pooled(Object, Pool) :- origin(Root, Object, _), pool_of(Object, Pool), feeds_pool(Root, Pool).

# A load through the pool sees the stores to all members, and a load of a member those through the pool.

edge(Cell, [/written, [/members, Pool], Words], [0, 0, 0]) :- written(Cell, Object, Words), pooled(Object, Pool).
written([/written, [/members, Pool], Words], [/members, Pool], Words) :- written(_, Object, Words), pooled(Object, Pool).
read(Cell, [/members, Pool], Words) :- read(Cell, Pool, Words), pool(Pool), Cell = [/read, Pool, _].

edge([/read, [/shared, Pool], Words], Cell, [0, 0, 0]) :- read(Cell, Object, Words), pooled(Object, Pool).
read([/read, [/shared, Pool], Words], Pool, Words) :- read(_, Object, Words), pooled(Object, Pool).
