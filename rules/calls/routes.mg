# How an indirect call gets its pointer. Methods of one type are legion in C++ and Rust, but a virtual
# call reaches only those in one slot, and a call through a variable none that only vtables hold.
#
#     [/slot, Slot, Class]   from a C++ vtable, of an object of that class or of /any
#     [/dyn, Offset]         from a Rust vtable
#     /variable              from no C++ vtable
#     /any                   by a way that tells nothing, as a pointer to a member does

Package calls!

Decl virtual(Call)
  descr [doc("A call that always reads its target from a vtable: of a virtual method in C++, or through dyn in Rust."),
         example("calls.virtual(Call), calls.may_call(Call, Function)")]
  bound [/inst].
virtual(Call) :- indirect(Call), !has_other_route(Call).

has_other_route(Call) :- route(Call, Route), !through_vtable(Route).

Decl through_vtable(Route) descr [deferred(), mode("+")].
through_vtable([/slot, _, _]).
through_vtable([/dyn, _]).

routes(Call, Routes) :- route(Call, Route) |> do fn:group_by(Call), let Routes = fn:collect_distinct(Route).

route(Call, Route) :- indirect(Call), call_target(Call, Pointer), came_by(Pointer, Route).
route(Call, /any) :- indirect(Call), call_target(Call, Pointer), !came_by(Pointer, _).

on_route(/any, Function) :- address_taken(Function).
on_route(/variable, Function) :- outside_vtables(Function).
on_route([/only, Function], Function) :- address_taken(Function).
on_route([/slot, Slot, Class], Function) :- route(_, [/slot, Slot, Class]), in_slot(Class, Slot, Function).
on_route([/dyn, Offset], Function) :- route(_, [/dyn, Offset]), rust_entry(Offset, Function).

# The optimiser merges calls, so a pointer may be a choice of several loads, and their addresses choices too.

Decl same_as(Value, Source) descr [deferred(), mode("+", "-")].
same_as(Choice, Option) :- ssa.option(Choice, Option).
same_as(Cast, Source) :- pointer.restated(Cast, Source).

has_vtables() :- vtable(_).
has_vtables() :- target.rust(_).

called(Pointer) :- has_vtables(), indirect(Call), call_target(Call, Pointer).
called(Source) :- called(Pointer), same_as(Pointer, Source).

came_by(Pointer, Route) :- called(Pointer), same_as(Pointer, Source), came_by(Source, Route).
came_by(Function, [/only, Function]) :- called(Function), denotes(Function, Function).
came_by(Pointer, /any) :- called(Pointer), !same_as(Pointer, _), !denotes(Pointer, _), !inst(Pointer, _, "load").
came_by(Load, Route) :- reads_by(Load, _, _, Route).
came_by(Load, /any) :- reads(Load, Table, Offset), !reads_by(Load, Table, Offset, _).

reads(Load, Table, Offset) :- loaded_from(Load, Address), lies_in(Address, Table, Offset).

loaded_from(Load, Address) :- called(Load), inst(Load, _, "load"), operand(Load, 0, Address).

address(Address) :- loaded_from(_, Address).
address(Source) :- address(Address), same_as(Address, Source).
address(Base) :- address(Address), adds(Address, Base, _).

Decl adds(Gep, Base, Bytes) descr [deferred(), mode("+", "-", "-")].
adds(Gep, Base, Bytes) :- inst(Gep, _, "getelementptr"), operand(Gep, 0, Base), layout.gep_offset(Gep, Bytes).
adds(Gep, Base, fn:wrap:mult(Number, Stride)) :-
  operand(Gep, 0, Base), !operand(Gep, 2, _), layout.gep_stride(Gep, 1, Index, Stride), !has_variable_option(Index), ssa.option(Index, Option),
  int_value(Option, Number).

has_variable_option(Choice) :- has_vtables(), ssa.option(Choice, Option), !int_value(Option, _).

# A slot is one step from its table. After a second, the address counts as a table of its own, which is of no known kind.
lies_in(Table, Table, 0) :- address(Table), !same_as(Table, _), !adds(Table, _, _).
lies_in(Address, Table, Offset) :- address(Address), same_as(Address, Source), lies_in(Source, Table, Offset).
lies_in(Address, Table, Offset) :- address(Address), adds(Address, Base, Offset), lies_in(Base, Table, 0).
lies_in(Address, Address, 0) :- address(Address), adds(Address, Base, _), lies_in(Base, _, Offset), Offset != 0.

# C++

reads_by(Load, Table, Offset, [/slot, Slot, Class]) :-
  reads(Load, Table, Offset), may_be_vtable(Table, Object), slot_at(Load, Offset, Slot), Class = fn:if(fn:static_class(Object, Known), Known, /any).
reads_by(Load, Table, Offset, /variable) :- reads(Load, Table, Offset), may_be_vtable(Table, _), !is_vtable(Table).
reads_by(Load, Table, Offset, /variable) :- reads(Load, Table, Offset), vtable(_), !may_be_vtable(Table, _), in_variable(Load).
# Where the optimiser has seen the constructor.
reads_by(Load, Table, Offset, [/only, Function]) :-
  reads(Load, Table, Offset), constant(Table, "expression"), operand(Table, 0, Vtable), layout.gep_offset(Table, Start),
  vtable_function(Vtable, fn:plus(Start, Offset), Function).

Decl slot_at(Load, Offset, Slot) descr [deferred(), mode("+", "+", "-")].
slot_at(Load, Offset, fn:div(Offset, Bytes)) :- value_type(Load, Type), layout.size(Type, Bytes).

first_word(Table, fn:if(fn:pointer.cast(Address, Object), Object, Address)) :-
  vtable(_), reads(_, Table, _), inst(Table, _, "load"), operand(Table, 0, Address).

# Without type-based alias information, the sign is that the table is the first word of an object that is passed.
may_be_vtable(Table, Object) :- first_word(Table, Object), tagged_vtable(Table).
may_be_vtable(Table, Object) :-
  first_word(Table, Object), !attachment(Table, "tbaa", _), indirect(Call), call_arg(Call, Index, Object), attribute(Call, Index, "dereferenceable", _).

is_vtable(Table) :- first_word(Table, _), tagged_vtable(Table).
is_vtable(Table) :- may_be_vtable(Table, Object), static_class(Object, _).
# Unoptimised code reaches a struct's first field by a getelementptr, so that is never the object itself.
is_vtable(Table) :- may_be_vtable(Table, _), cfg.function_of(Table, Function), attribute(Function, "function", "optnone", _).

Decl tagged_vtable(Load) descr [deferred(), mode("+")].
tagged_vtable(Load) :- attachment(Load, "tbaa", Tag), md_operand(Tag, 0, Type), md_operand_string(Type, _, "vtable pointer").

# Clang gives the load of a slot no tag, and its address no struct.
Decl in_variable(Load) descr [deferred(), mode("+")].
in_variable(Load) :- attachment(Load, "tbaa", _).
in_variable(Load) :- operand(Load, 0, Variable), inst(Variable, _, "alloca").
in_variable(Load) :- operand(Load, 0, Field), inst(Field, _, "getelementptr"), type_operand(Field, Type), type_kind(Type, "struct"), entity_name(Type, _).

# Rust marks the loads from its vtables, and no others, as invariant.

reads_by(Load, Table, Offset, [/dyn, Offset]) :-
  target.rust(Module), !vtable(_), reads(Load, Table, Offset), attachment(Load, "invariant.load", _), module_of(Load, Module), !opcode(Table, "getelementptr").

rust_entry(Offset, Function) :-
  target.rust(_), takes_address(Table, Function), flag(Table, "constant"), initializer(Table, Entries), operand(Entries, Index, Entry),
  denotes(Entry, Function),
  value_type(Entries, Type), layout.field_offset(Type, Index, Offset).
