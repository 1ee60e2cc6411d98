# Memory that may change its type while a function uses it: a union, a buffer, a pool.
#
# A region's facts hold at all times, so what one access shows is proven for the others only if the
# bytes stay what they were. Where they may not, the region is UNSTEADY, and only declarations prove
# anything. That happens in two ways: a write through the region's own pointers replaces bytes that
# were in use, or a call or another pointer may write there between its first use and its last.

Package types!

# The type of an access that needs no inference. Two of these agree, or else make a conflict.
evident(Inst, Type) :- tag_says(Inst, [0, Size, /scalar, Type], /proven), touches(Inst, _, Size).
evident(Inst, Format) :- computed(Value), access(Inst, _, Value), typed(Value, Type), layout.lane(Type, Lane), float_format(Lane, Format).
evident(Store, Format) :- stores_float(Store, Value), typed(Value, Type), float_format(Type, Format).
evident(Inst, "Pointer") :- access(Inst, _, Value), certain(Value).

# The time until which an instruction may run again on the same Root: its own, or the end of its loops.
Decl lasts(Inst, Root, Time) descr [deferred(), mode("+", "+", "-")].
lasts(Inst, Root, fn:if(fn:ge(Own, Until), fn:moment(Inst), fn:least(Until, fn:nest_ends(fn:cfg.innermost_loop(Block))))) :-
  runs_in(Inst, [_, _, _, Own]), runs_in(Root, [_, _, _, Until]), home(Inst, Block).

nest_ends(Header, Time) :- cfg.loop(Header), !cfg.loop_parent(Header, _), round_ends(Header, Time).
nest_ends(Header, Time) :- nest_ends(Parent, Time), cfg.loop_parent(Header, Parent).

# Writes through the region's own pointers.

# The four-byte words that an instruction touches, or /all.
touches_word(Inst, Root, fn:plus(First, Index)) :-
  touches(Inst, Address, Size), Size <= 256, place(Address, _, Delta, Root), written_root(Root), !clears(Inst),
  First = fn:shift:right(Delta, 2), below(fn:minus(fn:shift:right(fn:plus(Delta, Size, 3), 2), First), Index).
touches_word(Inst, Root, /all) :- touches(Inst, Address, Size), Size > 256, place(Address, _, _, Root), written_root(Root), !clears(Inst).
touches_word(Call, Root, /all) :- writes_at(Call, Address), !touches(Call, _, _), place(Address, _, _, Root), written_root(Root).
touches_word(Inst, Root, /all) :- hands_on(Inst, Root), written_root(Root).

# A callee or a merge gets the pointer, and what is done with it there comes back as facts.
hands_on(Call, Root) :- binds(Call, _, Actual), Actual != Call, place(Actual, _, _, Root).
hands_on(At, Root) :- choice(Merge, Input, At), !result(_, Merge), place(Input, _, _, Root).

writes_root(Inst, Root) :- writes_at(Inst, Address), place(Address, _, _, Root).
writes_root(Call, Root) :- hands_on(Call, Root), may_write(Call).
writes_root(At, Root) :- returns_to(Merge, Input, /proven), choice(Merge, Input, At), !result(_, Merge), place(Input, _, _, Root).

written_root(Root) :- writes_root(_, Root), home(Root, _), !ssa.sole_store(Root, _), !scalar_variable(Root).

# Its declaration says all that there is to say of it.
scalar_variable(Slot) :- declares(Slot, Type, [/address, _, _, _], _, _), scalar(Type, _, _, /proven), op(Slot, "alloca").

first_touch(Root, Word, First) :- touches_word(Inst, Root, Word), moment(Inst, Time) |> do fn:group_by(Root, Word), let First = fn:min(Time).

# A pointer that comes with facts about what its target held before.
Decl inherits(Root) descr [deferred(), mode("+")].
inherits(Merge) :- choice(Merge, _, _).
inherits(Param) :- supplied(Param, _), !has_other_callers(Param).
inherits(Call) :- binds(Call, _, Call).

last_write(Root, Word, Last) :-
  touches_word(Inst, Root, Word), writes_root(Inst, Root), lasts(Inst, Root, Time) |> do fn:group_by(Root, Word), let Last = fn:max(Time).

unclear_word(Root, Word) :- touches_word(Inst, Root, Word), !evident(Inst, _).

earliest_touch(Root, First) :- first_touch(Root, _, Time) |> do fn:group_by(Root), let First = fn:min(Time).

# Some bytes are written after they were touched, and one of the accesses could be of any type.
reused_word(Root, Word) :- last_write(Root, Word, Last), first_touch(Root, Word, First), First < Last, unclear_word(Root, Word).

reused([Root]) :- reused_word(Root, _).
reused([Root]) :- last_write(Root, /all, Time), earliest_touch(Root, First), First < Time.
reused([Root]) :- first_touch(Root, /all, First), last_write(Root, _, Time), First < Time.
reused([Root]) :- writes_root(Inst, Root), !evident(Inst, _), inherits(Root).

# A value that shares undeclared bytes with others, one after another. It may be of another type than they.
passes_through(Value, Region, Offset) :- store(Store, Value, _), takes_turns(Store, Region, Offset), !literal(Value).
passes_through(Load, Region, Offset) :- load(Load, _), floating(Load), takes_turns(Load, Region, Offset), !computed(Load).

Decl takes_turns(Inst, Region, Offset) descr [deferred(), mode("+", "-", "-")].
takes_turns(Inst, Region, Offset) :-
  access(Inst, Address, _), place(Address, Region, Offset, Root), reused_word(Root, fn:shift:right(Offset, 2)), !has_declaration(Root).
takes_turns(Store, Region, Offset) :-
  store(Store, Value, Address), pointer(Value, _), place(Address, Region, Offset, Root), slot_stores(Region, Offset, _, Count), Count > 1,
  !has_declaration(Root).

# Debug info says what the memory holds, and it is no union.
has_declaration(Root) :- declares(Value, Type, [Where, _, _, _], _, _), place(Value, _, _, Root), settles(Type, Where).
has_declaration(Root) :- load(Root, Slot), declares(Slot, Pointer, [/address, _, _, _], _, _), settles(Pointer, /value).

Decl settles(Type, Where) descr [deferred(), mode("+", "+")].
settles(Type, /address) :- !source.kind(Type, "union").
settles(Pointer, /value) :- target(Pointer, Target), !source.kind(Target, "union").

# Writes through other pointers, and by calls.

# Memory that only pointers derived from this one can reach.
exclusive(Root) :- fresh(Root).
exclusive(Param) :- :list:member(Name, ["noalias", "byval"]), attribute(Function, Index, Name, _), param(Param, Function, Index).

shared(Root) :- exclusive(Root), !ssa.sole_store(Root, _), place(Pointer, _, _, Root), operand(User, _, Pointer), !keeps_private(User, Pointer).

Decl keeps_private(User, Pointer) descr [deferred(), mode("+", "+")].
keeps_private(Load, Pointer) :- load(Load, Pointer).
keeps_private(Store, Pointer) :- store(Store, Value, Pointer), Value != Pointer.
keeps_private(Value, Pointer) :- shares(Value, Pointer, _).
keeps_private(Call, _) :- plain_call(Call), !size(Call, _).

# A write that may leave another type, or /unknown, in memory that is reached some other way too.
# One with a type tag does not: that is what the tag promises.
disturbance(Call, /anywhere, /unknown) :- may_write(Call).
disturbance(Inst, Reach, Type) :- writes_at(Inst, Address), !typed_access(Inst), place(Address, _, _, Root), reach_of(Root, Reach), leaves(Inst, Type).

# Others may reach the memory from /anywhere, or only by pointers that are /derived from its own.
Decl reach_of(Root, Reach) descr [deferred(), mode("+", "-")].
reach_of(Root, /anywhere) :- !exclusive(Root).
reach_of(Root, /derived) :- shared(Root).

Decl leaves(Inst, Type) descr [deferred(), mode("+", "-")].
leaves(Inst, Type) :- evident(Inst, Type).
leaves(Inst, /unknown) :- !evident(Inst, _).

Decl exposed_to(Root, Reach) descr [deferred(), mode("+", "-")].
exposed_to(Root, /anywhere) :- reach_of(Root, _).
exposed_to(Root, /derived) :- !exclusive(Root), !param(Root, _, _).

disturbances(Function, Reach, Type, Times) :-
  disturbance(Inst, Reach, Type), unit(Inst, Function), moment(Inst, Time)
  |> do fn:group_by(Function, Reach, Type), let Times = fn:collect(Time).

# The pointers about whose targets anything may be proven, and the time of their last use.
at_stake(Root) :- place(Root, Region, 0, Root), home(Root, _), reach_of(Root, _), has_proof(Region).

Decl has_proof(Region) descr [deferred(), mode("+")].
has_proof(Region) :- proof(Region, [_, _, Form, _]), Form != /object .

used_at(Root, User) :- at_stake(Root), place(Pointer, _, _, Root), operand(User, _, Pointer), !only_names(User, Pointer).
used_at(Root, At) :- at_stake(Root), place(Pointer, _, _, Root), choice(_, Pointer, At).

Decl only_names(User, Pointer) descr [deferred(), mode("+", "+")].
only_names(Call, _) :- memory.lifetime(Call, _, _).
only_names(Phi, _) :- op(Phi, "phi").
only_names(Value, Pointer) :- shares(Value, Pointer, _).
only_names(Store, Pointer) :- ssa.sole_store(Slot, Store), Slot != Pointer.

# What memory holds before its first use does not matter, unless facts about it come with the pointer.
Decl first_use(Root, Time) descr [fundep([Root], [Time]), merge([Time], "min")].
first_use(Root, Time) :- used_at(Root, Inst), moment(Inst, Time).
first_use(Root, fn:plus(Time, 1)) :- at_stake(Root), inherits(Root), moment(Root, Time).

Decl last_use(Root, Time) descr [fundep([Root], [Time]), merge([Time], "max")].
last_use(Root, Time) :- used_at(Root, Inst), lasts(Inst, Root, Time).
last_use(Root, Time) :- at_stake(Root), place(Pointer, _, _, Root), !operand(_, _, Pointer), lasts(Pointer, Root, Time).

# Writes through a pointer itself were judged above, and a copy leaves its source alone.
own_disturbance(Root, Inst) :- writes_at(Inst, Address), place(Address, _, _, Root), at_stake(Root).
own_disturbance(Root, Inst) :- copies_from(Inst, Source), place(Source, _, _, Root), at_stake(Root).

Decl copies_from(Inst, Source) descr [deferred()].
copies_from(Call, Source) :- transfer(Call, _, Source, _), !may_write(Call).
copies_from(Store, Source) :- store(Store, Load, _), load(Load, Source), next_inst(Load, Store).

own_count(Root, Reach, Type, Count) :-
  own_disturbance(Root, Inst), disturbance(Inst, Reach, Type), moment(Inst, Time), first_use(Root, Start), last_use(Root, End),
  Start <= Time, Time < End
  |> do fn:group_by(Root, Reach, Type), let Count = fn:count().

Decl accounted(Root, Reach, Type, Count) descr [deferred(), mode("+", "+", "+", "+")].
accounted(Root, Reach, Type, Count) :- own_count(Root, Reach, Type, Own), Own >= Count.

# A region may hold Type, or something /unknown, in place of what it held.
unsteady(Region, /unknown) :- reused(Region).
unsteady([Root], Type) :-
  last_use(Root, End), first_use(Root, Start), unit(Root, Function), exposed_to(Root, Reach), disturbances(Function, Reach, Type, Times),
  Count = fn:minus(fn:list:rank(Times, End), fn:list:rank(Times, Start)), Count > 0, !accounted(Root, Reach, Type, Count).

# Times say nothing in a cycle that is no natural loop.
unsteady([Root], /unknown) :- tangle(Block), code(Block, Function), code(Other, Function), home(Root, Other), place(Root, _, 0, Root).

# A fact that is inferred for such a region is not proven. A whole object comes from a declaration.
fleeting([Region, Fact]) :- unsteady(Region, Written), proof(Region, Fact), Fact = [_, _, Form, Type], Written != Type, Form != /object .
fleeting([Region, Fact]) :- unsteady(Region, _), proof(Region, Fact), deep(Fact).
fleeting([Holder, Fact]) :- changes(Holder, _), proof(Holder, Fact), deep(Fact).

# No access proves it, and no proof enters, except from the declaration of a pointer to the region.
unsure_seed(Claim, Access) :- fleeting(Claim), seed(Claim, /proven, Access), home(Access, _).

Decl unsure_link(Claim, Next) descr [deferred(), mode("+", "+")].
unsure_link([From, _], Next) :- fleeting(Next), Next = [To, _], From != To, !drop(From, _, To, _, _).
