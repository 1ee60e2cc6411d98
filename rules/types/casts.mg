# Pointers that may not point to what they are declared to. The IR does not show a cast of a pointer,
# so it is found by what it leaves: a variable whose value was never of its type, and a call whose two
# sides disagree.

Package types!

# Local variables. `struct number *n = p; if (n->tag != NUMBER) abort();` says nothing sure of p.

# What a pointer of C or C++ is declared to point to. Rust's have names, and a reference is never wrong.
Decl aim(Pointer, Target) descr [private()] bound [/any, /any].
aim(Pointer, Target) :-
  md_keyword(Pointer, "tag", "DW_TAG_pointer_type"), !source.name(Pointer, _), declared_target(Pointer, 0, Target).

Decl declared_target(Shape, Offset, Target) descr [private()] bound [/any, /number, /any].
declared_target(Shape, Offset, Target) :- leaf(Shape, Offset, _, Form, Target, Grade), grade(/proven, Grade), deep(Form).

# A record says that a local pointer to Target is a value, or lies in a slot.
Decl local_pointer(Record, Value, Where, Target) descr [private()] bound [/entity, /value, /name, /any].
local_pointer(Record, Value, Where, Target) :-
  declares(Value, Pointer, Where, _, _, _, _, Record), aim(Pointer, Target), dbg_record(Record, _, _), !own_parameter(Record).

Decl assigned(Record, Value, Target) descr [private()] bound [/entity, /value, /any].
assigned(Record, Value, Target) :- local_pointer(Record, Value, /value, Target).
assigned(Record, Value, Target) :- local_pointer(Record, Slot, /address, Target), store(_, Value, Slot).

Decl stems_from(Pointer, Other) descr [private(), deferred()] bound [/value, /value].
stems_from(Gep, Base) :- gep(Gep, Base).
stems_from(Pointer, Other) :- cast(Pointer, Other).
stems_from(Load, Value) :- reloads(Load, Value).
stems_from(Merge, Input) :- choice(Merge, Input, _).

Decl taken_for(Pointer, Target) descr [private()] bound [/value, /any].
taken_for(Pointer, Target) :- assigned(_, Pointer, Target).
taken_for(Other, Target) :- taken_for(Pointer, Target), !founded(Pointer, Target), stems_from(Pointer, Other).

# Another declaration gives the pointer that target, or it has none yet.
Decl founded(Pointer, Target) descr [private(), deferred(), mode("+", "+")] bound [/value, /any].
founded(Null, _) :- zeros(Null).
founded(Call, Target) :- allocation(Call), !held_otherwise(Call, Target).
founded(Param, Target) :- declared_parameter(Param, Pointer), declared_target(Pointer, 0, Target).
founded(Param, _) :- param(Param, _, _), !declared_parameter(Param, _), !declares(Param, _, /address, _, _, _, _, _).
founded(Load, Target) :-
  load(Load, Address), !reloads(Load, _), place(Address, Holder, Offset, _), declared(Holder, Shape), declared_target(Shape, Offset, Target).
founded(Call, Target) :- call(Call, Callee), source.signature(Callee, 0, Pointer), declared_target(Pointer, 0, Target).

Decl held_otherwise(Call, Target) descr [private(), deferred(), mode("+", "+")] bound [/value, /any].
held_otherwise(Call, Target) :- holds_allocation(Call, Pointer), !declared_target(Pointer, 0, Target).

Decl holds_allocation(Call, Pointer) descr [private()] bound [/value, /metadata].
holds_allocation(Call, Pointer) :- allocation(Call), place(Value, _, 0, Call), declares(Value, Pointer, /value, _, _, _, _, _).
holds_allocation(Call, Pointer) :-
  allocation(Call), place(Value, _, 0, Call), store(_, Value, Slot), declares(Slot, Pointer, /address, _, _, _, _, _),
  source.kind(Pointer, "pointer").

Decl declared_parameter(Param, Type) descr [private()] bound [/value, /metadata].
declared_parameter(Param, Type) :- param(Param, _, _), declares(Param, Type, /value, _, _, _, _, Origin), !local_pointer(Origin, _, _, _).
declared_parameter(Param, Type) :-
  param(Param, _, _), store(_, Param, Slot), declares(Slot, Type, /address, _, _, _, _, Record), own_parameter(Record).

Decl unfounded(Pointer, Target) descr [private()] bound [/value, /any].
unfounded(Pointer, Target) :- taken_for(Pointer, Target), !founded(Pointer, Target), !stems_from(Pointer, _).
unfounded(Pointer, Target) :- unfounded(Other, Target), stems_from(Pointer, Other), taken_for(Pointer, Target), !founded(Pointer, Target).

# Of what such a record says, only that the variable's Own bytes are a pointer is sure.
Decl cast_record(Record, Own) descr [private()] bound [/entity, /any].
cast_record(Record, Value) :- local_pointer(Record, Value, /value, Target), unfounded(Value, Target).
cast_record(Record, [Slot]) :- local_pointer(Record, Slot, /address, _), assigned(Record, Value, Target), unfounded(Value, Target).

Decl from_cast(Origin, Region, Form) descr [private(), deferred(), mode("+", "+", "+")] bound [/entity, /any, /list].
from_cast(Record, Region, _) :- cast_record(Record, Own), Own != Region.
from_cast(Record, _, Form) :- cast_record(Record, _), deep(Form).

# Calls. Each side is proven by its own declarations and accesses, and where they differ neither is.

Decl handed(Inner, Outer, Delta) descr [private()] bound [/any, /any, /number].
handed([Formal], Region, Delta) :- binds(_, Formal, Actual), place(Actual, Region, Delta, _), !declared_alike([Formal], Region, Delta).
handed(Formal, Actual, 0) :- binds(_, Formal, Actual), !sealed(Formal), !literal(Actual), !pointer(Formal, _).

Decl declared_alike(Inner, Outer, Delta) descr [private(), deferred(), mode("+", "+", "+")] bound [/any, /any, /number].
declared_alike(Inner, Outer, 0) :- declared(Inner, Shape), declared(Outer, Shape).

# The proven facts of the first pass on either side, but for those that a declaration implies.
Decl stated(Region, Offset, Size, Form, Type) descr [private(), demand([])] bound [/any, /number, /number, /list, /any].
stated(Region, Offset, Size, Form, Type) :-
  at_call(Region), reach(Region, Offset, Size, Form, Type, Cost), cost(/conditional, Limit), Cost < Limit, Type != "Varies", !deep(Form).

Decl at_call(Region) descr [private()] bound [/any].
at_call(Region) :- handed(Region, _, _).
at_call(Region) :- handed(_, Region, _).

# The scalar that starts at an offset of a region.
Decl starts_with(Region, Offset, Type) descr [private(), deferred(), mode("+", "+", "-")] bound [/any, /number, /any].
starts_with(Region, Offset, Type) :- stated(Region, Offset, _, [/scalar], Type).
starts_with(Region, Offset, Type) :- stated(Region, Start, _, [/object], Shape), scalar_at(Shape, fn:minus(Offset, Start), Type).

Decl expects(Inner, Offset, Type) descr [private(), demand([])] bound [/any, /number, /any].
expects(Inner, Offset, Type) :- 
  handed(Inner, _, _), stated(Inner, Offset, Size, [/scalar], Type), !in_dispute(Inner, Offset, Size, [/scalar], Type).
expects(Inner, fn:plus(Start, Offset), Type) :- handed(Inner, _, _), stated(Inner, Start, _, [/object], Shape), scalar_at(Shape, Offset, Type).

# The scalars of a shape, as far as trees show them.
Decl scalar_at(Shape, Offset, Type) descr [private(), demand([])] bound [/any, /number, /any].
scalar_at(Shape, Offset, Type) :- shown_part(Shape, Offset, [/scalar], Type), Type != "Varies".
scalar_at(Shape, Offset, Type) :-
  shown_part(Shape, Start, [/object], Part), scalar_at(Part, Within, Type), Offset = fn:plus(Start, Within), offset_limit(Limit), Offset <= Limit.

Decl stated_shape(Shape) descr [private(), demand([])] bound [/any].
stated_shape(Shape) :- stated(_, _, _, [/object], Shape).
stated_shape(Part) :- shown_part(_, _, [/object], Part).

Decl shown_part(Shape, Offset, Form, Type) descr [private(), demand([])] bound [/any, /number, /list, /any].
shown_part(Shape, Offset, Form, Type) :- stated_shape(Shape), leaf(Shape, Offset, _, Form, Type, Grade), grade(/proven, Grade).
shown_part(Shape, fn:plus(Offset, fn:mult(Index, Stride)), Inner, Type) :-
  stated_shape(Shape), leaf(Shape, Offset, Size, Form, Type, Grade), grade(/proven, Grade), array(Form, Stride, _, Inner),
  below(fn:div(fn:align_up(Size, Stride), Stride), Index).

Decl at_odds(Inner, Outer, Delta, Offset, Type, Other) descr [private(), demand([])] bound [/any, /any, /number, /number, /any, /any].
at_odds(Inner, Outer, Delta, Offset, Type, Other) :-
  handed(Inner, Outer, Delta), expects(Inner, Offset, Type), starts_with(Outer, fn:plus(Delta, Offset), Other), Other != Type.

Decl disagreement(Call, Path, Here, There)
  descr [doc("At a path of an argument or of the result, a caller has one type and its callee another. Neither is proven."),
         example("types.disagreement(Call, Path, Here, There)")]
  bound [/inst, /list, /string, /string].
disagreement(Call, [ -1, Offset], Here, There) :-
  at_odds(Inner, Outer, 0, Offset, There, Here), place(Formal, Inner, 0, Formal), binds(Call, Formal, Actual), place(Actual, Outer, 0, _).
disagreement(Call, [Offset], Here, There) :- at_odds(Formal, Actual, 0, Offset, There, Here), binds(Call, Formal, Actual).

# Two scalars make a conflict in the caller. A pointer into the middle of its struct may be the end
# of an array, which does the struct no harm.
Decl miscast(Region) descr [private(), demand([])] bound [/any].
miscast(Inner) :- at_odds(Inner, _, _, _, _, _).
miscast(Outer) :- at_odds(Inner, Outer, 0, _, _, _), :list:member(Side, [Inner, Outer]), declared(Side, _).

# Bounds. A pointer that is compared with another, and not sure to be dereferenced, may be the end of an array.

Decl compared(Pointer, Other) descr [private()] bound [/value, /value].
compared(Pointer, Other) :-
  :list:member(Opcode, ["icmp", "sub"]), op(Test, Opcode), operand(Test, Index, Pointer), place(Pointer, _, 0, Root), pointer(Root, _),
  operand(Test, fn:minus(1, Index), Other), place(Other, _, _, OtherRoot), pointer(OtherRoot, _), OtherRoot != Root.

Decl may_be_end(Region) descr [private()] bound [/any].
may_be_end(Region) :- compared(Pointer, Other), ranges_over(Pointer, Other), place(Pointer, Region, 0, Root), !surely_accessed(Root).

# Two pointers to structs are more often compared for identity, unless one of them moves.
Decl ranges_over(Pointer, Other) descr [private(), deferred(), mode("+", "+")] bound [/value, /value].
ranges_over(Pointer, _) :- place(Pointer, Region, _, _), !declared(Region, _).
ranges_over(Pointer, Other) :- :list:member(Side, [Pointer, Other]), advanced(Side).

Decl advanced(Pointer) descr [private(), deferred(), mode("+")] bound [/value].
advanced(Pointer) :- walks(Pointer).
advanced(Phi) :- cycle(Phi, Group), pace(Group, _).
advanced(Load) :- load(Load, Slot), op(Slot, "alloca"), store(_, Next, Slot), walks(Next).

Decl surely_accessed(Root) descr [private(), deferred(), mode("+")] bound [/value].
surely_accessed(Root) :- place(Address, _, _, Root), touches(Inst, Address, _), surely(Inst, Root).
surely_accessed(Root) :- extent(Root, _).

# Nothing is proven of these targets, nor through the local variables that hold their pointers.

Decl unreliable(Region) descr [private(), demand([])] bound [/any].
unreliable(Region) :- miscast(Region).
unreliable(Region) :- may_be_end(Region).
unreliable(Region) :- unreliable_slot(Slot), access(_, Slot, Pointer), place(Pointer, Region, 0, _), !surely_accessed(Pointer).

Decl unreliable_slot(Slot) descr [private(), demand([])] bound [/value].
unreliable_slot(Slot) :- unreliable(Region), place(Pointer, Region, 0, _), access(_, Slot, Pointer), op(Slot, "alloca").

doubted(Region, Offset, Size, Form, Type) :- unreliable(Region), reach(Region, Offset, Size, Form, Type, _), Type != "Varies".
doubted([Slot], Offset, Size, Form, Type) :- unreliable_slot(Slot), reach([Slot], Offset, Size, Form, Type, _), deep(Form).
