# Whether two pointers, or two accesses, can meet. They cannot if their sets of objects are apart, if
# they lie apart from one base, or if the language promises so.

Package alloc!

Decl may_alias(Pointer, Other)
  descr [doc("Two pointers may hold one address, within one run of their function. It is a test, never stored."),
         example(`param(First, Function, 0), param(Second, Function, 1), alloc.may_alias(First, Second)`),
         deferred(), mode("+", "+")]
  bound [/value, /value].
may_alias(Pointer, Other) :- may_meet(Pointer, 1, Other, 1).
may_alias(Pointer, Other) :- other_bases(Pointer, Other), :list:member(Either, [Pointer, Other]), untried(Either).

Decl may_overlap(Inst, Other)
  descr [doc("Two rows of alloc.operation may touch one byte, within one run of their function. It is a test, never stored."),
         example(`inst(Store, Block, "store"), inst(Load, Block, "load"), alloc.may_overlap(Store, Load)`),
         deferred(), mode("+", "+")]
  bound [/inst, /inst].
may_overlap(Inst, Other) :-
  spans(Inst, _, Pointer, Bytes), spans(Other, _, OtherPointer, OtherBytes), may_meet(Pointer, Bytes, OtherPointer, OtherBytes),
  !promised_apart(Inst, Pointer, Other, OtherPointer).

Decl may_meet(Pointer, Bytes, Other, OtherBytes) descr [deferred(), mode("+", "+", "+", "+")].
may_meet(Pointer, Bytes, Other, OtherBytes) :- base(Pointer, Base), base(Other, Base), !lie_apart(Pointer, Bytes, Other, OtherBytes).
may_meet(Pointer, Bytes, Other, OtherBytes) :-
  other_bases(Pointer, Other), !ends_before(Pointer, Bytes, Other), !ends_before(Other, OtherBytes, Pointer), sets_meet(Pointer, Bytes, Other, OtherBytes).

Decl other_bases(Pointer, Other) descr [deferred(), mode("+", "+")].
other_bases(Pointer, Other) :- base(Pointer, Base), base(Other, OtherBase), Base != OtherBase, !distinct(Base, OtherBase), !distinct(OtherBase, Base).

Decl sets_meet(Pointer, Bytes, Other, OtherBytes) descr [deferred(), mode("+", "+", "+", "+")].
sets_meet(Pointer, Bytes, Other, OtherBytes) :-
  view(Pointer, Root, Shift), view(Other, OtherRoot, OtherShift), roots_meet(Root, Shift, Bytes, OtherRoot, OtherShift, OtherBytes).
sets_meet(Pointer, _, Other, _) :- made_up(Pointer), made_up(Other).

# A pointer that may be a mere number, as that of a device's register is.
numeric(Root) :- inst(Cast, _, "inttoptr"), view(Cast, Root, _), !points(Root, _, _).
numeric(To) :- numeric(From), channel(From, To).

made_up(Pointer) :- numeric(Root), view(Pointer, Root, _), !grounded(Pointer).

# One base.

Decl base(Pointer, Base) descr [demand([])].
base(Pointer, Base) :- pointer.base(Pointer, Base).

Decl lie_apart(Pointer, Bytes, Other, OtherBytes) descr [deferred(), mode("+", "+", "+", "+")].
lie_apart(Pointer, Bytes, Other, OtherBytes) :-
  derives(Pointer, Origin, Offsets), derives(Other, Origin, OtherOffsets), !may_share_byte(Offsets, Bytes, OtherOffsets, OtherBytes).
lie_apart(Pointer, Bytes, Other, OtherBytes) :-
  from_base(Pointer, Offsets), from_base(Other, OtherOffsets), !may_share_byte(Offsets, Bytes, OtherOffsets, OtherBytes).

Decl from_base(Pointer, Offsets) descr [demand([]), fundep([Pointer], [Offsets]), merge([Offsets], "strided"), widen([Offsets], "unbounded", 3)].
from_base(Base, [0, 0, 0]) :- base(Base, Base).
from_base(Pointer, fn:strided:plus(Offsets, Shift)) :- from_base(Source, Offsets), onward_step(Source, Pointer, Shift).

onward_step(Source, Pointer, Shift) :-
  pointer.derived(Pointer, Source), !base(Pointer, Pointer), Shift = fn:if(
    fn:single_step(Pointer, Source, Known), Known,
    fn:pointer.choice(Pointer, Source), [0, 0, 0],
    fn:anywhere()).

# A pointer is one of the few before it, plus some offsets.
Decl longest_derivation(Steps) descr [constant(6)].

derivation(Pointer, Pointer, [0, 0, 0], 0) :- base(Pointer, _).
derivation(Pointer, Source, fn:strided:plus(Offsets, Shift), fn:plus(Steps, 1)) :-
  derivation(Pointer, Origin, Offsets, Steps), Steps < fn:longest_derivation(), single_step(Origin, Source, Shift).

single_step(Pointer, Source, [0, 0, 0]) :- pointer.copy(Pointer, Source), !after_jump(Pointer).
single_step(Gep, Source, Shift) :- gep_shift(Gep, Shift), operand(Gep, 0, Source).

Decl after_jump(Load) descr [deferred(), mode("+")].
after_jump(Load) :- ssa.loads(Load, Variable), unordered(Variable).

Decl derives(Pointer, Origin, Offsets) descr [demand([])].
derives(Pointer, Origin, Offsets) :- derivation(Pointer, Origin, Offsets, _).

# Two bases.

# Nothing that a function is given can point to its own locals, or to what it allocates.
Decl distinct(Base, Other) descr [deferred(), mode("+", "+")].
distinct(Base, Other) :- made_in(Base, Function), param(Other, Function, _).
distinct(Base, Other) :- made_in(Base, Function), made_in(Other, Function).
distinct(Base, Other) :- made_in(Base, _), is_object(Other).

made_in(Object, Function) :- pointer.object(Object, _), cfg.function_of(Object, Function).

# A field of some struct lies at least its own offset into an object, so it misses the bytes before that.
Decl ends_before(Pointer, Bytes, Other) descr [deferred(), mode("+", "+", "+")].
ends_before(Pointer, Bytes, Other) :- last_offset(Pointer, Last), least_offset(Other, Least), fn:plus(Last, Bytes) <= Least.

last_offset(Pointer, Last) :- base(Pointer, Object), is_object(Object), from_base(Pointer, [_, Last, _]), Last < fn:endless().

Decl least_offset(Pointer, Bytes) descr [demand([]), fundep([Pointer], [Bytes]), merge([Bytes], "max")].
least_offset(Gep, Bytes) :- steps_forward(Gep, _, Bytes).
least_offset(Gep, fn:plus(Before, Bytes)) :- steps_forward(Gep, Source, Bytes), steps_forward(Source, _, Before).

steps_forward(Gep, Source, Bytes) :- gep_shift(Gep, [Bytes, _, _]), Bytes > 0, flag(Gep, "inbounds"), operand(Gep, 0, Source).

# The sets of a function that nothing calls lack what a caller would bring.
untried(Pointer) :- base(Pointer, Base), !pointer.object(Base, _), owner(Base, Function), !live(Function).

Decl owner(Value, Function) descr [deferred(), mode("+", "-")].
owner(Inst, Function) :- cfg.function_of(Inst, Function).
owner(Param, Function) :- param(Param, Function, _).

# Promises: those of type-based metadata, and that of a noalias parameter for what is written through it.

Decl promised_apart(Inst, Pointer, Other, OtherPointer) descr [deferred(), mode("+", "+", "+", "+")].
promised_apart(Inst, Pointer, Other, OtherPointer) :- types_apart(Inst, Other), !fixed_distance(Pointer, OtherPointer).
promised_apart(Inst, Pointer, Other, OtherPointer) :- one_writes(Inst, Other), is_restricted(Pointer, OtherPointer).
promised_apart(Inst, Pointer, Other, OtherPointer) :- one_writes(Inst, Other), is_restricted(OtherPointer, Pointer).

Decl types_apart(Inst, Other) descr [deferred(), mode("+", "+")].
types_apart(Inst, Other) :- tags_apart(Inst, Other).
types_apart(Inst, Other) :- fields_apart(Inst, Other).
types_apart(Inst, Other) :- fields_apart(Other, Inst).

# Where the offsets are known, they decide. Unions and reused memory are accessed under several types.
Decl fixed_distance(Pointer, Other) descr [deferred(), mode("+", "+")].
fixed_distance(Pointer, Other) :- derives(Pointer, Origin, [_, _, 0]), derives(Other, Origin, [_, _, 0]).
fixed_distance(Pointer, Other) :- fixed_in(Pointer, Object), fixed_in(Other, Object).
fixed_distance(Pointer, Other) :-
  base(Pointer, Base), base(Other, OtherBase), :list:member([Choice, Option], [[Base, OtherBase], [OtherBase, Base]]), may_be(Choice, Option).

# An inlined allocator takes a block from its list, which the caller then gets through a phi.
Decl may_be(Choice, Base) descr [demand([])].
may_be(Choice, Base) :- chooses(Choice, Base).
may_be(Choice, Base) :- chooses(Choice, Inner), may_be(Inner, Base).

chooses(Choice, Base) :- pointer.choice(Choice, Option), base(Choice, Choice), pointer.offset(Option, Base, 0), Base != Choice.

Decl fixed_in(Pointer, Object) descr [demand([])].
fixed_in(Pointer, Object) :- only_target(Root, Object, [_, _, 0]), view(Pointer, Root, [_, _, 0]).

Decl one_writes(Inst, Other) descr [deferred(), mode("+", "+")].
one_writes(Inst, Other) :- :list:member(Writer, [Inst, Other]), spans(Writer, "write", _, _).

Decl is_restricted(Pointer, Other) descr [deferred(), mode("+", "+")].
is_restricted(Pointer, Other) :- base(Pointer, Param), restricted(Param, Function), base(Other, Base), Base != Param, is_given(Base, Function).

restricted(Param, Function) :- attribute(Function, Index, "noalias", _), function(Function, _), param(Param, Function, Index).

Decl is_given(Base, Function) descr [deferred(), mode("+", "+")].
is_given(Param, Function) :- param(Param, Function, _).
is_given(Global, _) :- global(Global, _, _).

# Their sets.

Decl roots_meet(Root, Shift, Bytes, Other, OtherShift, OtherBytes) descr [deferred(), mode("+", "+", "+", "+", "+", "+")].
roots_meet(Root, Shift, Bytes, Other, OtherShift, OtherBytes) :-
  common_target(Root, Other, Offsets, OtherOffsets),
  may_share_byte(fn:strided:plus(Offsets, Shift), Bytes, fn:strided:plus(OtherOffsets, OtherShift), OtherBytes).
roots_meet(Root, _, _, Other, _, _) :- wild(Root), visible(Other).
roots_meet(Root, _, _, Other, _, _) :- visible(Root), wild(Other).

Decl common_target(Root, Other, Offsets, OtherOffsets) descr [deferred(), mode("+", "+", "-", "-")].
common_target(Root, Other, Offsets, OtherOffsets) :- listed(Root, Object, Offsets), listed(Other, Object, OtherOffsets).
common_target(Root, Other, Offsets, OtherOffsets) :- into_pool(Root, Pool, Offsets), into_pool(Other, Pool, OtherOffsets).
common_target(Root, Other, Offsets, OtherOffsets) :- among_members(Root, Other, Offsets, OtherOffsets).
common_target(Root, Other, Offsets, OtherOffsets) :- among_members(Other, Root, OtherOffsets, Offsets).

Decl among_members(Root, Crowded, Offsets, PoolOffsets) descr [deferred(), mode("+", "+", "-", "-")].
among_members(Root, Crowded, Offsets, PoolOffsets) :-
  into_pool(Crowded, Pool, PoolOffsets), listed_site(Root, Value, Offsets), of_kind(Value, Pool), member(Crowded, Value).

# /unknown may be what this root points to.
visible(Root) :- wild(Root).
visible(Root) :- origin(Root, Object, _), escaped_object(Object).
visible(To) :- visible(From), channel(From, To).
