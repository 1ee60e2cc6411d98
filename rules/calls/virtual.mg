# Methods of one type are legion in C++. But a virtual call reaches only those in one slot of a vtable,
# and a call through a variable reaches none that only vtables hold. This knows the Itanium ABI.

Package calls!

# How a call gets its target, as the end of its signature.
route(Call, fn:string:concat(" slot ", Slot)) :- virtual_call(Call, Slot).
route(Call, " not virtual") :- through_variable(Call).
route(Call, "") :- unresolved(Call, _), !virtual_call(Call, _), !through_variable(Call).

Decl on_route(Function, Route) descr [deferred(), mode("+", "+")].
on_route(_, "").
on_route(Function, " not virtual") :- outside_vtables(Function).
on_route(Function, Route) :- in_slot(Function, Slot), Route = fn:string:concat(" slot ", Slot).
on_route(Function, Route) :- in_unknown_slot(Function), :string:starts_with(Route, " slot ").

# Calls

has_vtables() :- vtable(_).

loads_target(Call, Load, Address) :- has_vtables(), unresolved(Call, _), call_target(Call, Load), inst(Load, _, "load"), operand(Load, 0, Address).

virtual_call(Call, 0) :- loads_target(Call, _, Table), marked_vtable(Table).
virtual_call(Call, fn:div(Offset, Bytes)) :-
  loads_target(Call, Load, Entry), operand(Entry, 0, Table), marked_vtable(Table), layout.gep_offset(Entry, Offset),
  value_type(Load, Type), layout.size(Type, Bytes).
# Without type-based alias information: the table is the first word of the object that is passed.
virtual_call(Call, Slot) :-
  loads_target(Call, _, Entry), inst(Entry, Block, "getelementptr"), type_operand(Entry, Type), type_kind(Type, "pointer"),
  operand(Entry, 1, Index), int_value(Index, Slot), operand(Entry, 0, Table), inst(Table, _, "load"), operand(Table, 0, Object),
  call_arg(Call, Position, Object), attribute(Call, Position, "dereferenceable", _), block(Block, Caller), attribute(Caller, "function", "optnone", _).

Decl marked_vtable(Load) descr [deferred(), mode("+")].
marked_vtable(Load) :- attachment(Load, "tbaa", Tag), md_operand(Tag, 0, Type), md_operand_string(Type, 0, "vtable pointer").

through_variable(Call) :- loads_target(Call, Load, _), attachment(Load, "tbaa", _), !virtual_call(Call, _).
through_variable(Call) :- loads_target(Call, _, Variable), inst(Variable, _, "alloca").
through_variable(Call) :-
  loads_target(Call, _, Field), inst(Field, _, "getelementptr"), type_operand(Field, Type), type_kind(Type, "struct"), entity_name(Type, _).

# Functions

vtable(Global) :- global(Global, "variable", Symbol), :string:matches(Symbol, "^_ZT[VC]").

outside_vtables(Function) :- takes_address(Holder, Function), !vtable(Holder).

# A class with several bases has a table for each.
entry(Table, Index, Value) :- vtable(Global), initializer(Global, Tables), operand(Tables, _, Table), constant(Table, "aggregate"), operand(Table, Index, Value).

# Slots are counted from the word after the type's description. Without that, they start at 2 unless there are virtual bases.
first_slot(Table, fn:plus(Index, 1)) :- entry(Table, Index, Value), global(Value, "variable", Symbol), :string:starts_with(Symbol, "_ZTI").
first_slot(Table, 2) :- entry(Table, 2, Value), denotes(Value, _).

in_slot(Function, fn:minus(Index, First)) :- entry(Table, Index, Value), denotes(Value, Function), first_slot(Table, First).

in_unknown_slot(Function) :- entry(Table, _, Value), denotes(Value, Function), !first_slot(Table, _).
in_unknown_slot(Function) :- takes_address(Global, Function), vtable(Global), !in_slot(Function, _).
# C can build an object for C++ to call.
in_unknown_slot(Function) :- address_taken(Function), global(Function, _, Symbol), !:string:starts_with(Symbol, "_Z").
