# What source type an address lies in.
#
# A view says that a value points at a byte of an object of some type. Views start at variables
# that debug info describes, at the results of functions, and at getelementptrs that name a struct.
# They follow address arithmetic, and pass from a pointer in memory to what is loaded from it.
#
# Extent is /one, or /many if the object is an element of an array: then an offset counts modulo
# its size. A view of /one ends where an offset leaves the object, since what lies there may as
# well be a derived struct as the next element. Stride is the least that a variable index moves
# the address within the object, or 0.

Package source!

Decl view(Value, Type, Offset, Stride, Extent) bound [/value, /metadata, /number, /number, /name].

# An address of a byte of an object, and a value that was read from one.
Decl address_in(Value, Type, Offset) bound [/value, /metadata, /number].
Decl read_from(Value, Type, Bit) bound [/value, /metadata, /number].

view(Value, Element, fn:mod(Offset, Size), 0, Extent) :- address_in(Value, Type, Offset), seen_as(Type, Element, Size, Extent).

# An array is seen as its innermost elements.
seen_as(Type, Type, Size, /one) :- record(Type), size(Type, Size), Size > 0.
seen_as(Type, Type, Size, /many) :- atom(Type), !record(Type), size(Type, Size), Size > 0.
seen_as(Array, Element, Size, /many) :- stride(Array, Inner, _), seen_as(Inner, Element, Size, _).

variable_address(Global, Variable, 0) :- global_variable(Global, Variable).
variable_address(Global, Variable, fn:div(Bit, 8)) :-
  storage.global_piece(Global, Variable, Expression), storage.reading(Expression, /value, 0, Fragment), storage.start(Fragment, Bit).
variable_address(Value, Variable, fn:div(Bit, 8)) :- recorded(Record, Value, /address, Bit), dbg_variable(Record, Variable).

Decl recorded(Record, Pointer, Form, Bit) descr [deferred()].
recorded(Record, Pointer, Form, Bit) :- storage.piece(Record, Pointer, Form, 0, Fragment), located(Pointer), storage.start(Fragment, Bit).

# A pointer that is no null or poison, which all variables share.
located(Value) :- type_kind(Pointer, "pointer"), value_type(Value, Pointer), !constant(Value, _).

address_in(Value, Type, Offset) :- variable_address(Value, Variable, Offset), variable_type(Variable, Type).
address_in(Value, Pointee, 0) :- read_from(Value, Type, Bit), leads_to(Type, Bit, Pointee).

read_from(Value, Type, Bit) :- assigned_at_home(Value, Type, Bit).
read_from(Call, Type, 0) :- signature(Callee, 0, Type), call(Call, Callee), located(Call).
read_from(Load, Type, fn:mult(Offset, 8)) :- view_at(Load, _, Type, Offset, _, _), loads_pointer(Load).

loads_pointer(Load) :- inst(Load, _, "load"), located(Load).

# One value may be cast to a different struct on each branch. So a variable that takes a value
# outside the value's own block speaks only for the users that its block dominates.

assigned(Value, Type, Bit, Block) :-
  recorded(Record, Value, /value, Bit), dbg_record(Record, Block, _), dbg_variable(Record, Variable), variable_type(Variable, Type).
assigned(Value, Type, fn:mult(Offset, 8), Block) :-
  variable_address(Slot, Variable, Offset), operand(Store, 1, Slot), inst(Store, Block, "store"), operand(Store, 0, Value), located(Value),
  variable_type(Variable, Type).

Decl home(Value, Block) descr [deferred(), mode("+", "-")] bound [/value, /block].
home(Inst, Block) :- inst(Inst, Block, _).
home(Invoke, Block) :- inst(Invoke, _, "invoke"), successor(Invoke, 0, Block).
home(Param, Block) :- param(Param, Function, _), entry_block(Function, Block).

assigned_later(Value, Type, Bit, Block) :-
  assigned(Value, Type, Bit, Block), !global(Value, _, _), !assigned_at_home(Value, Type, Bit).

assigned_at_home(Value, Type, Bit) :- assigned(Value, Type, Bit, Block), home(Value, Block).

cast_for(User, Address, Type, Bit) :- uses(User, Address), cast_at(User, Address, Type, Bit).

# The blocks that assign a value are intervals in a search of the dominator tree. One of them
# dominates a block if more have opened than closed at its number.
Decl cast_at(Inst, Value, Type, Bit) descr [deferred(), mode("+", "+", "-", "-")] bound [/inst, /value, /metadata, /number].
cast_at(Inst, Value, Type, Bit) :-
  casts(Value, Type, Bit, Opens, Closes), inst(Inst, Block, _), cfg.subtree(Block, Number, _, _),
  fn:list:rank(Opens, fn:plus(Number, 1)) > fn:list:rank(Closes, Number).

casts(Value, Type, Bit, Opens, Closes) :-
  assigned_later(Value, Type, Bit, Block), cfg.subtree(Block, First, Last, _)
  |> do fn:group_by(Value, Type, Bit), let Opens = fn:collect(First), let Closes = fn:collect(Last).

uses(Inst, Address) :- access(Inst, _, Address, _, _).
uses(Gep, Base) :- moves(Base, Gep, _, _).
uses(Cast, Original) :- pointer.restated(Cast, Original).

# A view of an address, as one of its users has it.
view_at(User, Address, Type, Offset, Stride, Extent) :- view(Address, Type, Offset, Stride, Extent), uses(User, Address).
view_at(User, Address, Element, 0, 0, Extent) :-
  cast_for(User, Address, Type, Bit), leads_to(Type, Bit, Pointee), seen_as(Pointee, Element, _, Extent).
view_at(Inst, Gep, Element, Offset, 0, Extent) :-
  cast_for_hoisted(Inst, Gep, Offset, Type, Bit), leads_to(Type, Bit, Pointee), seen_as(Pointee, Element, Size, Extent), Offset >= 0, Offset < Size.

# The branches may share a getelementptr that stands above them all.
cast_for_hoisted(Inst, Gep, Offset, Type, Bit) :-
  access(Inst, _, Gep, _, _), moves(Base, Gep, Offset, _), least_stride(Gep, 0), cast_at(Inst, Base, Type, Bit).

# The pointer that lies at a bit of a type.

probed(Type, Bit) :- read_from(_, Type, Bit).
probed(Type, Bit) :- assigned_later(_, Type, Bit, _).
probed(Inner, InnerBit) :- toward_pointer(_, _, Inner, InnerBit).

toward_pointer(Type, Bit, Inner, fn:minus(Bit, Offset)) :- probed(Type, Bit), part_at(Type, Bit, _, Offset, _, Inner), !rival_pointers(Type).
toward_pointer(Array, Bit, Element, fn:mod(Bit, Stride)) :- probed(Array, Bit), stride(Array, Element, Stride).

leads_to(Pointer, 0, Pointee) :- pointee(Pointer, Pointee).
leads_to(Array, 0, Element) :- descriptor(Array), element(Array, Element).
leads_to(Type, Bit, Pointee) :- toward_pointer(Type, Bit, Inner, InnerBit), leads_to(Inner, InnerBit, Pointee).

overlapping(Union) :- kind(Union, "union").
overlapping(Enum) :- variant_part(Enum, _).

has_pointer(Pointer) :- kind(Pointer, "pointer").
has_pointer(Outer) :- holds(Outer, Inner), has_pointer(Inner).

# Nothing says which member of such a union a loaded pointer is.
rival_pointers(Type) :- pointer_members(Type, Count), Count > 1.

pointer_members(Type, Count) :-
  overlapping(Type), piece(Type, _, _, _, Inner), has_pointer(Inner) |> do fn:group_by(Type), let Count = fn:count().

# Address arithmetic.

view(Value, Type, Offset, Stride, Extent) :- view_at(Value, Original, Type, Offset, Stride, Extent), pointer.restated(Value, Original).

# Only the start of an object passes a phi or a select: further in, the arms may well be different fields.
chooses(Choice, Arm) :- ssa.option(Choice, Arm), located(Choice).

view(Value, Type, 0, 0, Extent) :- view(Arm, Type, 0, 0, Extent), chooses(Value, Arm), !inward_arm(Value).

inward_arm(Value) :- chooses(Value, Arm), moves(Base, Arm, Bytes, _), Bytes != 0, Base != Value.

# A getelementptr adds Bytes, and steps over whole objects of size Step.
moves(Base, Gep, Bytes, Step) :-
  layout.gep_constant_part(Gep, Bytes), Bytes > fn:minus(fn:endless_bytes()), Bytes < fn:endless_bytes(),
  operand(Gep, 0, Base), type_operand(Gep, Source), layout.size(Source, Step).

least_stride(Gep, Least) :- layout.gep_stride(Gep, _, _, Bytes), Bytes > 0 |> do fn:group_by(Gep), let Least = fn:min(Bytes).
least_stride(Gep, 0) :- layout.gep_offset(Gep, _).

# Of two strides, the lesser that stays within an object of a size.
Decl finer(Old, New, Size, Stride) descr [deferred(), mode("+", "+", "+", "-")] bound [/number, /number, /number, /number].
finer(Old, New, Size, fn:if(fn:eq(fn:mod(New, Size), 0), Old, fn:eq(Old, 0), New, fn:least(Old, New))).

Decl moved(Gep, Type, Offset, Stride, Extent, Size) bound [/value, /metadata, /number, /number, /name, /number].
moved(Gep, Type, fn:plus(Offset, Bytes), Stride, Extent, Size) :-
  view_at(Gep, Base, Type, Offset, Old, Extent), moves(Base, Gep, Bytes, _), seen_as(Type, Type, Size, _), least_stride(Gep, New),
  finer(Old, New, Size, Stride).

view(Gep, Type, Offset, Stride, /one) :- moved(Gep, Type, Offset, Stride, /one, Size), Offset >= 0, Offset < Size.
view(Gep, Type, fn:wrapped(Offset, Size), Stride, /many) :- moved(Gep, Type, Offset, Stride, /many, Size).
view(Gep, Type, fn:wrapped(Offset, Size), Stride, /one) :-
  moved(Gep, Type, Offset, Stride, /one, Size), moves(_, Gep, _, Size), !open_end(Type, _, _).

Decl wrapped(Offset, Size, Within) descr [deferred(), mode("+", "+", "-")].
wrapped(Offset, Size, fn:mod(fn:plus(fn:mod(Offset, Size), Size), Size)).

# Past the end of a struct that ends in an array, an address lies in that array. It is taken back
# to the first element, so that a loop cannot make views without end.
view(Gep, Type, fn:plus(Start, fn:mod(fn:minus(Offset, Start), Step)), Stride, /one) :-
  moved(Gep, Type, Offset, Stride, /one, Size), Offset >= Size, open_end(Type, Start, Step).

open_end(Struct, fn:div(Offset, 8), fn:div(Bits, 8)) :-
  stays_last(Member), member(Struct, Member, Offset, _, Array), stride(Array, _, Bits), Bits >= 8.

# What the code itself says.

selected(Gep, Type, fn:plus(Field, fn:mod(fn:minus(Bytes, Field), Size)), Stride) :-
  layout.gep_field(Gep, 2, Struct, Index), ir_struct(Struct, Type), layout.field_offset(Struct, Index, Field),
  moves(_, Gep, Bytes, Size), Size > 0, Bytes >= Field, least_stride(Gep, New), finer(0, New, Size, Stride).

view(Gep, Type, Offset, Stride, /one) :- selected(Gep, Type, Offset, Stride).

# A TBAA tag names a struct and an offset. In the format with sizes, the name is a type's third operand.
tagged(Tag, Type, Offset) :-
  attachment(_, "tbaa", Tag), md_operand(Tag, 0, Base), !md_operand(Tag, 1, Base), md_operand_string(Base, _, Name),
  module_of(Tag, Module), only_type(Module, Name, Type), md_operand(Tag, 2, Constant), int_value(Constant, Offset),
  Offset >= 0, size(Type, Size), Offset < Size.
