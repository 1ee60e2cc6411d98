# What the vtables of C++ hold, under the Itanium ABI.
#
# A class has a table for each vtable pointer in its objects, named here [Vtable, Position]. A table
# serves the classes that share that pointer. Debug info tells which those are.
#
# Slots are known for the Itanium ABI, unless vtables are relative or -fvirtual-function-elimination is on. Clang leaves a class out of
# the debug info of modules that lack its vtable; -fstandalone-debug puts it in.

Package calls!

vtable(Global) :- global(Global, "variable", Symbol), :string:matches(Symbol, "^_ZT[VC]").

outside_vtables(Function) :- takes_address(Holder, Function), !vtable(Holder).

entry([Vtable, Position], Index, Value) :-
  vtable(Vtable), initializer(Vtable, Tables), operand(Tables, Position, Table), constant(Table, "aggregate"), operand(Table, Index, Value).

vtable_function(Vtable, fn:plus(Start, fn:mult(Index, Word)), Function) :-
  entry([Vtable, Position], Index, Value), denotes(Value, Function), global_type(Vtable, Type), layout.field_offset(Type, Position, Start), word(Value, Word).

Decl word(Entry, Bytes) descr [deferred(), mode("+", "-")].
word(Entry, Bytes) :- value_type(Entry, Type), layout.size(Type, Bytes).

# Slots are counted from the word after the type's description. Without that, they start at 2 unless there are virtual bases.
first_slot(Table, fn:plus(Index, 1)) :- description(Table, Index, _).
first_slot(Table, 2) :- entry(Table, 2, Value), denotes(Value, _).

description(Table, Index, Symbol) :-
  entry(Table, Index, Value), global(fn:if(fn:pointer.cast(Value, Bare), Bare, Value), "variable", Symbol), :string:starts_with(Symbol, "_ZTI").

method(Table, fn:minus(Index, First), Function) :- entry(Table, Index, Value), denotes(Value, Function), first_slot(Table, First).

Decl in_slot(Class, Slot, Function) descr [deferred(), mode("+", "+", "-")].
in_slot(/any, Slot, Function) :- method(_, Slot, Function).
in_slot(Class, Slot, Function) :- serves(Table, Class), method(Table, Slot, Function).
in_slot(_, Slot, Function) :- serves_any(Table), method(Table, Slot, Function).
in_slot(Class, Slot, Function) :- Class != /any, :string:starts_with(Class, "std::"), hidden_bases(Table, _), method(Table, Slot, Function).

in_unknown_slot(Function) :- entry(Table, _, Value), denotes(Value, Function), !first_slot(Table, _).
in_unknown_slot(Function) :- takes_address(Global, Function), vtable(Global), !method(_, _, Function).
# C can build an object for C++ to call.
in_unknown_slot(Function) :- outside_vtables(Function), global(Function, _, Symbol), !:string:starts_with(Symbol, "_Z").

# Classes. They go by their names, since each module has its own node for one, or only a declaration.

definition(Declared, Class) :- source.opaque(Declared), source.qualified_name(Declared, Name), source.qualified_name(Class, Name), polymorphic(Class).

Decl polymorphic(Class) descr [deferred(), mode("+")].
polymorphic(Class) :- md_ref(Class, "vtableHolder", _).

# The vtable for the construction of a base has that base's description.
owner_symbol(Vtable, Symbol) :- description([Vtable, _], _, Symbol).
owner_symbol(Vtable, Symbol) :- vtable(Vtable), global(Vtable, _, Symbol), :string:starts_with(Symbol, "_ZTV").

owner(Vtable, Class) :-
  owner_symbol(Vtable, Symbol), :string:captures(Symbol, "^_ZT.(.*)$", [Mangled]),
  md_string(Type, "identifier", fn:string:concat("_ZTS", Mangled)), source.bare(Type, Class).
owner(Vtable, Class) :-
  owner_symbol(Vtable, Symbol), :string:captures(fn:demangle(Symbol), "^\\w+ for (.*)$", [Name]),
  source.qualified_name(Class, fn:string:replace(Name, "(anonymous namespace)::", "", -1)), polymorphic(Class).
owner(Vtable, Class) :-
  vtable(Vtable), source.global_variable(Vtable, Variable), md_ref(Variable, "declaration", Member), md_ref(Member, "scope", Type), source.bare(Type, Class).

# A class within an object of the vtable's own, and its offset in bytes.
subobject(Vtable, Class, 0) :- owner(Vtable, Class).
subobject(Vtable, Class, Offset) :- subobject(Vtable, Declared, Offset), definition(Declared, Class), table_at(Vtable, Offset, _).
subobject(Vtable, Base, fn:plus(Offset, fn:div(Bits, 8))) :- subobject(Vtable, Class, Offset), source.base(Class, _, Bits, Base).
subobject(Vtable, Base, fn:plus(Offset, Distance)) :-
  subobject(Vtable, Class, Offset), virtual_base(Class, Back, Base), table_at(Vtable, Offset, Table), number_before(Table, Back, Distance).

# How many bytes before its first slot a table has the distance to a virtual base.
virtual_base(Class, Back, Base) :-
  source.virtual_base(Class, Base), md_ref(Link, "scope", Class), md_keyword(Link, "flags", "DIFlagVirtual"),
  md_ref(Link, "baseType", Type), source.bare(Type, Base), md_number(Link, "offset", Back).

number_before(Table, fn:mult(fn:minus(First, Index), Word), Number) :-
  first_slot(Table, First), entry(Table, Index, Value), Index < fn:minus(First, 1), word(Value, Word), number(Value, Number).

Decl number(Entry, Number) descr [deferred(), mode("+", "-")].
number(Entry, 0) :- constant(Entry, "null").
number(Entry, Number) :- opcode(Entry, "inttoptr"), operand(Entry, 0, Integer), int_value(Integer, Number), fn:bit:signed(Number, 48) = Number.

table_at(Vtable, fn:minus(0, ToTop), [Vtable, Position]) :-
  first_slot([Vtable, Position], First), entry([Vtable, Position], fn:minus(First, 2), Value), number(Value, ToTop).

serves(Table, Name) :- subobject(Vtable, Class, Offset), table_at(Vtable, Offset, Table), source.qualified_name(Class, Name).

serves_any(Table) :- first_slot(Table, _), !serves(Table, _).
serves_any(Table) :- hidden_bases(Table, Class), !standard(Class).

# A class that is only declared may have any bases, but those of the standard library's are its own.
hidden_bases(Table, Class) :- subobject(Vtable, Class, _), source.opaque(Class), !definition(Class, _), table_at(Vtable, _, Table).

standard(Class) :- hidden_bases(_, Class), source.qualified_name(Class, Name), :string:matches(Name, "^std::[\\w:]+(<(char|wchar_t), .*)?$").
