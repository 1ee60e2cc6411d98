# Pointers that may not point to what they are declared to. The IR does not show a cast of a pointer,
# so it is found by what it leaves: a variable whose value was never of its type, and a call whose two
# sides disagree.

Package types!

# Local variables. `struct number *n = p; if (n->tag != NUMBER) abort();` says nothing sure of p.

# What a pointer of C or C++ is declared to point to. Rust's have names, and a reference is never wrong.
aim(Pointer, Target) :-
  md_keyword(Pointer, "tag", "DW_TAG_pointer_type"), !source.name(Pointer, _), declared_target(Pointer, 0, Target).

# A record says that a local pointer to Target is a value, or lies in a slot.
local_pointer(Record, Value, Where, Target) :-
  declares(Value, Pointer, [Where, _, _, _], _, Record), aim(Pointer, Target), dbg_record(Record, _, _), !own_parameter(Record).

assigned(Record, Value, Target) :- local_pointer(Record, Value, /value, Target).
assigned(Record, Value, Target) :- local_pointer(Record, Slot, /address, Target), store(_, Value, Slot).

Decl stems_from(Pointer, Other) descr [deferred()].
stems_from(Gep, Base) :- gep(Gep, Base).
stems_from(Pointer, Other) :- cast(Pointer, Other).
stems_from(Load, Value) :- reloads(Load, Value).
stems_from(Merge, Input) :- choice(Merge, Input, _).

taken_for(Pointer, Target) :- assigned(_, Pointer, Target).
taken_for(Other, Target) :- taken_for(Pointer, Target), !founded(Pointer, Target), stems_from(Pointer, Other).

# Another declaration gives the pointer that target, or it has none yet.
Decl founded(Pointer, Target) descr [deferred(), mode("+", "+")].
founded(Null, _) :- zeros(Null).
founded(Call, Target) :- allocation(Call), !held_otherwise(Call, Target).
founded(Param, Target) :- declared_parameter(Param, Pointer), declared_target(Pointer, 0, Target).
founded(Param, _) :- param(Param, _, _), !declared_parameter(Param, _), !declares(Param, _, [/address, _, _, _], _, _).
founded(Load, Target) :-
  load(Load, Address), !reloads(Load, _), place(Address, Holder, Offset, _), declared(Holder, Shape), declared_target(Shape, Offset, Target).
founded(Call, Target) :- call(Call, Callee), source.signature(Callee, 0, Pointer), declared_target(Pointer, 0, Target).

Decl held_otherwise(Call, Target) descr [deferred(), mode("+", "+")].
held_otherwise(Call, Target) :- holds_allocation(Call, Pointer), !declared_target(Pointer, 0, Target).

holds_allocation(Call, Pointer) :- allocation(Call), place(Value, _, 0, Call), declares(Value, Pointer, [/value, _, _, _], _, _).
holds_allocation(Call, Pointer) :-
  allocation(Call), place(Value, _, 0, Call), store(_, Value, Slot), declares(Slot, Pointer, [/address, _, _, _], _, _),
  source.kind(Pointer, "pointer").

declared_parameter(Param, Type) :- param(Param, _, _), declares(Param, Type, [/value, _, _, _], _, Origin), !local_pointer(Origin, _, _, _).
declared_parameter(Param, Type) :-
  param(Param, _, _), store(_, Param, Slot), declares(Slot, Type, [/address, _, _, _], _, Record), own_parameter(Record).

unfounded(Pointer, Target) :- taken_for(Pointer, Target), !founded(Pointer, Target), !stems_from(Pointer, _).
unfounded(Pointer, Target) :- unfounded(Other, Target), stems_from(Pointer, Other), taken_for(Pointer, Target), !founded(Pointer, Target).

# Of what such a record says, only that the variable's Own bytes are a pointer is sure.
cast_record(Record, Value) :- local_pointer(Record, Value, /value, Target), unfounded(Value, Target).
cast_record(Record, [Slot]) :- local_pointer(Record, Slot, /address, _), assigned(Record, Value, Target), unfounded(Value, Target).

unsure_seed(Claim, Record) :- cast_record(Record, Own), seed(Claim, _, Record), Claim = [Region, _], Region != Own.
unsure_seed(Claim, Record) :- cast_record(Record, _), seed(Claim, _, Record), Claim = [_, Fact], deep(Fact).

# Calls. Each side is proven by its own declarations and accesses, and where they differ neither is.

# A region of the callee starts at Delta of one of the caller.
handed([Formal], Region, Delta) :- binds(_, Formal, Actual), place(Actual, Region, Delta, _), !declared_alike([Formal], Region, Delta).
handed(Formal, Actual, 0) :- binds(_, Formal, Actual), !sealed(Formal), !literal(Actual), !pointer(Formal, _).

Decl declared_alike(Inner, Outer, Delta) descr [deferred(), mode("+", "+", "+")].
declared_alike(Inner, Outer, 0) :- declared(Inner, Shape), declared(Outer, Shape).

# The proven facts of the first pass on either side.
stated_scalar(Region, Offset, Size, Type) :- stated(Region, [Offset, Size, /scalar, Type]), Type != "Varies".
stated_object(Region, Offset, Shape) :- stated(Region, [Offset, _, /object, Shape]).

Decl stated(Region, Fact) descr [deferred()].
stated(Region, Fact) :- at_call(Region), proof(Region, Fact).
stated(Pointer, [0, Size, /scalar, "Pointer"]) :- at_call(Pointer), certain(Pointer), size(Pointer, Size).

at_call(Region) :- handed(Region, _, _).
at_call(Region) :- handed(_, Region, _).

# The scalar that starts at an offset of a region.
Decl starts_with(Region, Offset, Type) descr [deferred(), mode("+", "+", "-")].
starts_with(Region, Offset, Type) :- stated_scalar(Region, Offset, _, Type).
starts_with(Region, Offset, Type) :- stated_object(Region, Start, Shape), scalar_at(Shape, fn:minus(Offset, Start), Type).

expects(Inner, Offset, Type) :- handed(Inner, _, _), stated_scalar(Inner, Offset, Size, Type), !in_dispute([Inner, [Offset, Size, /scalar, Type]]).
expects(Inner, fn:plus(Start, Offset), Type) :- handed(Inner, _, _), stated_object(Inner, Start, Shape), scalar_at(Shape, Offset, Type).

# The scalars of a shape, as far as trees show them.
scalar_at(Shape, Offset, Type) :- shown_part(Shape, Offset, /scalar, Type), Type != "Varies".
scalar_at(Shape, Offset, Type) :-
  shown_part(Shape, Start, /object, Part), scalar_at(Part, Within, Type), Offset = fn:plus(Start, Within), Offset <= fn:offset_limit().

stated_shape(Shape) :- stated_object(_, _, Shape).
stated_shape(Part) :- shown_part(_, _, /object, Part).

shown_part(Shape, Offset, Form, Type) :- stated_shape(Shape), leaf(Shape, [Offset, _, Form, Type], /proven).
shown_part(Shape, fn:plus(Offset, fn:mult(Index, Stride)), Inner, Type) :-
  stated_shape(Shape), leaf(Shape, [Offset, Size, [/array, Stride, _, Inner, _], Type], /proven), below(fn:div(fn:align_up(Size, Stride), Stride), Index).

at_odds(Inner, Outer, Delta, [Offset, Type, Other]) :-
  handed(Inner, Outer, Delta), expects(Inner, Offset, Type), starts_with(Outer, fn:plus(Delta, Offset), Other), Other != Type.

Decl disagreement(Call, Path, Here, There)
  descr [doc("At a path of an argument or of the result, a caller has one type and its callee another. Neither is proven."),
         example("types.disagreement(Call, Path, Here, There)")]
  bound [/inst, /list, /string, /string].
disagreement(Call, [ -1, Offset], Here, There) :-
  at_odds(Inner, Outer, 0, [Offset, There, Here]), place(Formal, Inner, 0, Formal), binds(Call, Formal, Actual), place(Actual, Outer, 0, _).
disagreement(Call, [Offset], Here, There) :- at_odds(Formal, Actual, 0, [Offset, There, Here]), binds(Call, Formal, Actual).

# Two scalars make a conflict in the caller. A pointer into the middle of its struct may be the end
# of an array, which does the struct no harm.
miscast(Inner) :- at_odds(Inner, _, _, _).
miscast(Outer) :- at_odds(Inner, Outer, 0, _), :list:member(Side, [Inner, Outer]), declared(Side, _).

# Bounds. A pointer that is compared with another, and not sure to be dereferenced, may be the end of an array.

compared(Pointer, Other) :-
  :list:member(Opcode, ["icmp", "sub"]), op(Test, Opcode), operand(Test, Index, Pointer), place(Pointer, _, 0, Root), pointer(Root, _),
  operand(Test, fn:minus(1, Index), Other), place(Other, _, _, OtherRoot), pointer(OtherRoot, _), OtherRoot != Root.

may_be_end(Region) :- compared(Pointer, Other), ranges_over(Pointer, Other), place(Pointer, Region, 0, Root), !surely_accessed(Root).

# Two pointers to structs are more often compared for identity, unless one of them moves.
Decl ranges_over(Pointer, Other) descr [deferred(), mode("+", "+")].
ranges_over(Pointer, _) :- place(Pointer, Region, _, _), !declared(Region, _).
ranges_over(Pointer, Other) :- :list:member(Side, [Pointer, Other]), advanced(Side).

Decl advanced(Pointer) descr [deferred(), mode("+")].
advanced(Pointer) :- walks(Pointer).
advanced(Phi) :- cycle(Phi, Group), pace(Group, _).
advanced(Load) :- load(Load, Slot), op(Slot, "alloca"), store(_, Next, Slot), walks(Next).

Decl surely_accessed(Root) descr [deferred(), mode("+")].
surely_accessed(Root) :- place(Address, _, _, Root), touches(Inst, Address, _), surely(Inst, Root).
surely_accessed(Root) :- extent(Root, _).

# Nothing is proven of these targets, nor through the local variables that hold their pointers.

unreliable(Region) :- miscast(Region).
unreliable(Region) :- may_be_end(Region).
unreliable(Region) :- unreliable_slot(Slot), access(_, Slot, Pointer), place(Pointer, Region, 0, _), !surely_accessed(Pointer).

unreliable_slot(Slot) :- unreliable(Region), place(Pointer, Region, 0, _), access(_, Slot, Pointer), op(Slot, "alloca").

doubted([Region, Fact]) :- unreliable(Region), proof(Region, Fact).
doubted([[Slot], Fact]) :- unreliable_slot(Slot), proof([Slot], Fact), deep(Fact).
