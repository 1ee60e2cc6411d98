# Where an address goes out of its function's sight.

Package memory!

Decl leaks(Pointer, User)
  descr [doc("A use after which other code or a number may hold a pointer: it is stored, but not in an unoptimised local, or returned, converted, put in an aggregate or an initialiser, or given to a call that may keep it."),
         example("memory.leaks(Pointer, User)")]
  bound [/value, /value].
leaks(Pointer, User) :- operand(User, Index, Pointer), pointer.is_pointer(Pointer), !contained(User, Index, Pointer).
leaks(Pointer, Global) :- global(Global, "variable", _), initializer(Global, Pointer), pointer.is_pointer(Pointer).

Decl contained(User, Index, Pointer) descr [deferred(), mode("+", "+", "+")].
contained(User, Index, _) :- opcode(User, Opcode), harmless_operand(Opcode, Index).
contained(User, _, _) :- inst(User, _, "phi").
contained(User, _, Pointer) :- pointer.cast(User, Pointer).
contained(Store, 0, _) :- ssa.assigns(Store, _, _).
contained(Call, -1, _) :- call_target(Call, _).
contained(Call, Index, _) :- described_call(Call), call(Call, Function), !hands_out(Function, Index).
contained(Call, Index, _) :- by_value(Call, Index, _).
contained(Call, Index, _) :- call_arg(Call, Index, _), library.uncaptured(Call, Index).

harmless_operand(Opcode, 0) :- :list:member(Opcode, ["load", "atomicrmw", "cmpxchg", "va_arg", "getelementptr", "freeze", "icmp"]).
harmless_operand(Opcode, 1) :- :list:member(Opcode, ["store", "cmpxchg", "select", "icmp"]).
harmless_operand("select", 2).

hands_out(Function, Index) :- library.keeps(Function, Index).
hands_out(Function, Index) :- library.passes(Function, _, _, Index).
hands_out(Function, Index) :- library.stores_into(Function, _, Index).
hands_out(Function, Value) :- library.stores(Function, Value, _).

Decl escapes(Pointer)
  descr [doc("A pointer that leaks, or from which one that leaks may be computed. So does a global that other modules can name. An object that does not escape is touched only through pointers derived from it."),
         example("pointer.object(Object, /stack), !memory.escapes(Object)")]
  bound [fn:Union(/value, /list, /name)].
escapes(Pointer) :- leaks(Pointer, _).
escapes(Global) :- global(Global, _, _), !linkage.internal(Global).
escapes(Source) :- escapes(Pointer), pointer.derived(Pointer, Source).

Decl address_taken(Object)
  descr [doc("An object that is not only accessed through pointers with itself as their base: it escapes, is merged with another pointer, or is given to a call without a complete model."),
         example("pointer.object(Object, /stack), !memory.address_taken(Object)")]
  bound [/value].
address_taken(Object) :- pointer.object(Object, _), escapes(Object).
address_taken(Object) :- pointer.choice(Merge, Option), pointer.base(Option, Object), pointer.object(Object, _), !pointer.base(Merge, Object).
address_taken(Object) :-
  pointer.object(Object, _), pointer.base(Pointer, Object), call_arg(Call, Index, Pointer), !described_call(Call), !by_value(Call, Index, _).
