# The map: what each access touches.

Package alloc!

Decl access(Inst, Mode, Object, Offset, Size)
  descr [doc(`The access map: an allocation that an operation may "read" or "write", with the offset and size in bytes. Each of the last three may be /unknown. An unknown Object is foreign memory or any allocation that has escaped. Every operation that can run has a row.`),
         example("alloc.access(Inst, Mode, Object, Offset, Size)"),
         words([Mode], "read", "write"), words([Object, Offset, Size], /unknown)]
  bound [/inst, /string, fn:Union(/value, /name), fn:Union(/number, /name), fn:Union(/number, /name)].
access(Inst, Mode, Object, Offset, Size) :-
  operation(Inst, Mode, Pointer, Size), view(Pointer, Root, Shift), target(Root, Object, Offsets), !is_function(Object), sole_offset(Offsets, Shift, Offset).
access(Inst, Mode, /unknown, /unknown, Size) :- operation(Inst, Mode, Pointer, Size), uncertain(Inst, Pointer).

is_function(Function) :- global(Function, "function", _).

# In code that runs, a pointer to no allocation is null or made from a number.
Decl uncertain(Inst, Pointer) descr [deferred(), mode("+", "+")].
uncertain(_, Pointer) :- view(Pointer, Root, _), wild(Root).
uncertain(Inst, Pointer) :- !grounded(Pointer), cfg.function_of(Inst, Function), live(Function).

Decl grounded(Pointer) descr [deferred(), mode("+")].
grounded(Pointer) :- view(Pointer, Root, _), inhabited(Root, Pool), Pool != /code .

Decl some_target(Root, Object) descr [fundep([Root], [Object]), merge([Object], "flat")].
some_target(Root, Value) :- born(Root, Value), !is_function(Value).
some_target(To, Value) :- some_target(From, Value), channel(From, To).

Decl touches(Inst, Mode, Object)
  descr [doc("An allocation that an operation is known to be able to touch. It may touch others too if it is alloc.unknown."),
         example(`alloc.touches(Inst, "write", Object), alloc.allocation(Object, "global")`)]
  bound [/inst, /string, /value].
touches(Inst, Mode, Object) :- spans(Inst, Mode, Pointer, _), view(Pointer, Root, _), target(Root, Object, _), !is_function(Object).

Decl unknown(Inst, Mode)
  descr [doc("An operation that may touch foreign memory, or any allocation that has escaped."),
         example("alloc.unknown(Inst, Mode)")]
  bound [/inst, /string].
unknown(Inst, Mode) :- spans(Inst, Mode, Pointer, _), uncertain(Inst, Pointer).

Decl may_touch(Inst, Mode, Object)
  descr [doc("All that an operation may touch, with /unknown spelled out as each escaped allocation. It is never stored; with all arguments free it is quadratic."),
         example(`alloc.allocation(Object, "global"), alloc.may_touch(Inst, "write", Object)`),
         deferred()]
  bound [/inst, /string, /value].
may_touch(Inst, Mode, Object) :- touches(Inst, Mode, Object).
may_touch(Inst, Mode, Object) :- unknown(Inst, Mode), escaped(Object), allocation(Object, _).

Decl only(Inst, Mode, Object)
  descr [doc("The one allocation that an operation touches, if it has one target and is not unknown."),
         example("alloc.only(Inst, Mode, Object)")]
  bound [/inst, /string, /value].
only(Inst, Mode, Object) :-
  spans(Inst, Mode, Pointer, _), !unknown(Inst, Mode), !several_pointers(Inst, Mode), view(Pointer, Root, _), some_target(Root, Object),
  Object != /top .

Decl points_only_to(Pointer, Object, Offset)
  descr [doc("The row of alloc.points_to of a pointer to an allocation that has no other. This lists no large sets."),
         example(`inst(Load, _, "load"), alloc.points_only_to(Load, Object, Offset)`), words([Offset], /unknown),
         deferred(), mode("+", "-", "-")]
  bound [/value, /value, fn:Union(/number, /name)].
points_only_to(Pointer, Object, Offset) :-
  view(Pointer, Root, Shift), only_target(Root, Object, Offsets), !inhabited(Root, /code), sole_offset(Offsets, Shift, Offset).

only_target(Root, Object, Offsets) :- some_target(Root, Object), !wild(Root), listed_site(Root, Object, Offsets).
only_target(Root, Object, Offsets) :- some_target(Root, Object), !wild(Root), of_kind(Object, Pool), into_pool(Root, Pool, Offsets).

several_pointers(Inst, Mode) :- spans(Inst, Mode, Pointer, _), spans(Inst, Mode, Other, _), Pointer != Other.

Decl exact(Inst, Mode, Object, Offset, Size)
  descr [doc("An operation that always touches the same bytes of one allocation. Offset and Size are numbers."),
         example("alloc.exact(Inst, Mode, Object, Offset, Size), alloc.size(Object, Bytes), fn:plus(Offset, Size) > Bytes")]
  bound [/inst, /string, /value, /number, /number].
exact(Inst, Mode, Object, Offset, Size) :-
  only(Inst, Mode, Object), spans(Inst, Mode, Pointer, Size), Size < fn:endless(), view(Pointer, Root, Shift),
  only_target(Root, Object, Offsets), fn:strided:plus(Offsets, Shift) = [Offset, _, 0].

Decl offsets(Inst, Mode, Object, First, Last, Stride)
  descr [doc("Where in an allocation an operation may start: First, First + Stride and so on up to Last. Stride is 0 for one offset. A bound beyond 2^40 either way means that there is none."),
         example("alloc.offsets(Inst, Mode, Object, First, Last, Stride), Stride > 0")]
  bound [/inst, /string, /value, /number, /number, /number].
offsets(Inst, Mode, Object, First, Last, Stride) :-
  spans(Inst, Mode, Pointer, _), view(Pointer, Root, Shift), target(Root, Object, Offsets), !is_function(Object),
  fn:strided:plus(Offsets, Shift) = [First, Last, Stride].

Decl modified(Object)
  descr [doc("An allocation that the modules or unknown code may write."),
         example(`alloc.allocation(Global, "global"), !alloc.read_only(Global), !alloc.modified(Global)`)]
  bound [/value].
modified(Object) :- written_root(Root), member(Root, Object), !read_only(Object).
modified(Object) :- written_root(Root), listed_site(Root, Object, _), !is_function(Object).
modified(Object) :- escaped(Object), !read_only(Object).

written_root(Root) :- spans(_, "write", Pointer, _), view(Pointer, Root, _).
written_root(Root) :- overwritten(Pointer), view(Pointer, Root, _).
written_root(Root) :- stores_new(Call, Index), makes(Call, _), call_arg(Call, Index, Pointer), view(Pointer, Root, _).
