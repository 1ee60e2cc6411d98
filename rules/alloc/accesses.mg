# The results: what each pointer points to, what each access touches and what each call calls.

Package alloc!

Decl points_to(Pointer, Object, Offset)
  descr [doc("An allocation or function that a pointer may point into, or /unknown. Offset is in bytes, or /unknown if there are several."),
         example(`inst(Load, _, "load"), alloc.points_to(Load, Object, Offset)`),
         words([Object, Offset], /unknown)]
  bound [/value, fn:Union(/value, /name), fn:Union(/number, /name)].
points_to(Pointer, Object, Offset) :- pointer.is_pointer(Pointer), aims(Pointer, Object, Offsets), sole_offset(Offsets, Offset).
points_to(Pointer, /unknown, /unknown) :- pointer.is_pointer(Pointer), view(Pointer, Root, _), wild(Root).

Decl aims(Node, Object, Offsets) descr [deferred(), mode("+", "-", "-")].
aims(Node, Object, fn:strided:plus(Offsets, Shift)) :- view(Node, Root, Shift), points(Root, Object, Offsets).

Decl sole_offset(Offsets, Offset) descr [deferred(), mode("+", "-")].
sole_offset([First, _, Stride], fn:if(fn:eq(Stride, 0), First, /unknown)).

Decl access(Inst, Mode, Object, Offset, Size)
  descr [doc(`The access map: an allocation that an operation may "read" or "write", with the offset and size in bytes. Each of the last three may be /unknown. An unknown Object is foreign memory or any allocation that has escaped. Every operation has a row.`),
         example("alloc.access(Inst, Mode, Object, Offset, Size)"),
         words([Mode], "read", "write"), words([Object, Offset, Size], /unknown)]
  bound [/inst, /string, fn:Union(/value, /name), fn:Union(/number, /name), fn:Union(/number, /name)].
access(Inst, Mode, Object, Offset, Size) :-
  operation(Inst, Mode, Pointer, Size), aims(Pointer, Object, Offsets), memory(Object), sole_offset(Offsets, Offset).
access(Inst, Mode, /unknown, /unknown, Size) :- operation(Inst, Mode, Pointer, Size), uncertain(Pointer).

Decl memory(Object) descr [deferred(), mode("+")].
memory(Object) :- !global(Object, "function", _).

# A pointer to no allocation is null, in dead code, or made from a number.
uncertain(Pointer) :- spans(_, _, Pointer, _), view(Pointer, Root, _), wild(Root).
uncertain(Pointer) :- spans(_, _, Pointer, _), !grounded(Pointer).

Decl grounded(Pointer) descr [deferred(), mode("+")].
grounded(Pointer) :- view(Pointer, Root, _), targets(Root, _).

targets(Root, Count) :- points(Root, Object, _), !global(Object, "function", _) |> do fn:group_by(Root), let Count = fn:count().

Decl touches(Inst, Mode, Object)
  descr [doc("An allocation that an operation is known to be able to touch. It may touch others too if it is alloc.unknown."),
         example(`alloc.touches(Inst, "write", Object), alloc.allocation(Object, "global")`)]
  bound [/inst, /string, /value].
touches(Inst, Mode, Object) :- spans(Inst, Mode, Pointer, _), aims(Pointer, Object, _), memory(Object).

Decl unknown(Inst, Mode)
  descr [doc("An operation that may touch foreign memory, or any allocation that has escaped."),
         example("alloc.unknown(Inst, Mode)")]
  bound [/inst, /string].
unknown(Inst, Mode) :- spans(Inst, Mode, Pointer, _), uncertain(Pointer).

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
  spans(Inst, Mode, Pointer, _), !unknown(Inst, Mode), !several_pointers(Inst, Mode), view(Pointer, Root, _), targets(Root, 1),
  points(Root, Object, _), memory(Object).

several_pointers(Inst, Mode) :- spans(Inst, Mode, Pointer, _), spans(Inst, Mode, Other, _), Pointer != Other.

Decl exact(Inst, Mode, Object, Offset, Size)
  descr [doc("An operation that always touches the same bytes of one allocation. Offset and Size are numbers."),
         example("alloc.exact(Inst, Mode, Object, Offset, Size), alloc.size(Object, Bytes), fn:plus(Offset, Size) > Bytes")]
  bound [/inst, /string, /value, /number, /number].
exact(Inst, Mode, Object, Offset, Size) :-
  only(Inst, Mode, Object), spans(Inst, Mode, Pointer, Size), Size < fn:endless(), aims(Pointer, Object, [Offset, _, 0]).

Decl offsets(Inst, Mode, Object, First, Last, Stride)
  descr [doc("Where in an allocation an operation may start: First, First + Stride and so on up to Last. Stride is 0 for one offset. A bound beyond 2^40 either way means that there is none."),
         example("alloc.offsets(Inst, Mode, Object, First, Last, Stride), Stride > 0")]
  bound [/inst, /string, /value, /number, /number, /number].
offsets(Inst, Mode, Object, First, Last, Stride) :- spans(Inst, Mode, Pointer, _), aims(Pointer, Object, [First, Last, Stride]), memory(Object).

Decl modified(Object)
  descr [doc("An allocation that the modules or unknown code may write."),
         example(`alloc.allocation(Global, "global"), !alloc.read_only(Global), !alloc.modified(Global)`)]
  bound [/value].
modified(Object) :- touches(_, "write", Object).
modified(Object) :- escaped(Object), !read_only(Object).
modified(Object) :- stores_new(Call, Index), allocation(Call, "heap"), call_arg(Call, Index, Pointer), aims(Pointer, Object, _).

Decl callee(Call, Function)
  descr [doc("A function that an indirect call may call. It may call others too if it is an alloc.unknown_call."),
         example("alloc.callee(Call, Function)")]
  bound [/inst, /function].
callee(Call, Function) :- target_root(Call, Root), aimed(Root, Function).

Decl unknown_call(Call)
  descr [doc("An indirect call that may call foreign code or any function that has escaped, or that has no target."),
         example("alloc.unknown_call(Call)")]
  bound [/inst].
unknown_call(Call) :- target_root(Call, Root), wild(Root).
unknown_call(Call) :- target_root(Call, Root), !aimed(Root, _).
unknown_call(Call) :- calls.indirect(Call), !target_root(Call, _).
