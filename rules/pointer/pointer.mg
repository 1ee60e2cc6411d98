# A pointer's base and offset, within its function.
#
# The base is the earliest value that a pointer is always computed from: an object, a parameter, a
# pointer that was loaded or returned, or a phi or select of several bases. It is found through
# casts, getelementptr, aliases, returned arguments and unoptimised locals. For the objects behind
# a parameter or a load, see pack alloc.
#
# A pointer that walks over an array keeps its base, and has no offset. For a closure of your own, the
# single steps are cast, restated, copy, displaced, step and choice.

Package pointer [private_by_default()]!

Decl base(Pointer, Base)
  descr [doc("The one base of each pointer, which may be the pointer itself. A phi or select whose inputs share a base has that base."),
         example(`inst(Load, _, "load"), operand(Load, 0, Pointer), pointer.base(Pointer, Base)`)]
  bound [/value, /value].
base(Pointer, Pointer) :- is_pointer(Pointer), !always_from(Pointer, _).
base(Pointer, Root) :- descends(Pointer, Root), is_pointer(Pointer).

Decl offset(Pointer, Base, Bytes)
  descr [doc("A pointer that always lies this many bytes after its base."),
         example(`inst(Store, _, "store"), operand(Store, 1, Pointer), pointer.offset(Pointer, Base, Bytes)`)]
  bound [/value, /value, /number].
offset(Base, Base, 0) :- base(Base, Base).
offset(Pointer, Base, Bytes) :- base(Pointer, Base), Pointer != Base, distance(Pointer, Bytes), Bytes != /top .

Decl is_pointer(Value)
  descr [doc("A value whose type is a pointer or a vector of pointers."),
         example("param(Param, _, _), pointer.is_pointer(Param)"),
         deferred()]
  bound [/value].
is_pointer(Value) :- value_type(Value, Type), pointer_type(Type).

pointer_type(Type) :- layout.lane(Type, Lane), type_kind(Lane, "pointer").

# The base is the root of a pointer's dominator tree in the graph of single steps.

leads_to(Source, Pointer) :- derived(Pointer, Source).

underived(Source) :- derived(_, Source), !derived(Source, _).

Decl dominator(Pointer, Source) descr [graph("dominators", "underived", "leads_to")].

# A merge that no load yields is no value, so the tree starts below it.
nameless(Join) :- dominator(_, Join), !dominator(Join, _), !is_pointer(Join).
nameless(Join) :- nameless(Source), dominator(Join, Source), !is_pointer(Join).

always_from(Pointer, Source) :- dominator(Pointer, Source), !nameless(Source).

descends(Pointer, Root) :- always_from(Pointer, Root), !always_from(Root, _).
descends(Pointer, Root) :- descends(Source, Root), always_from(Pointer, Source).

Decl distance(Pointer, Bytes) descr [fundep([Pointer], [Bytes]), merge([Bytes], "flat")].
distance(Root, 0) :- descends(_, Root).
distance(Pointer, fn:if(fn:or(fn:eq(Bytes, /top), fn:eq(Step, /unknown)), /top, fn:wrap:plus(Bytes, Step))) :-
  distance(Source, Bytes), advances(Source, Pointer, Step).

advances(Source, Pointer, Step) :- step(Pointer, Source, Step), always_from(Pointer, _).
advances(Source, Pointer, 0) :- choice(Pointer, Source), always_from(Pointer, _).
