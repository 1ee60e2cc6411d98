# The class of an object that the calling function has made, which decides what its virtual calls run.

Package flow!

installs(Base, Offset, Vtable) :-
  global(Vtable, "variable", Symbol), :string:starts_with(Symbol, "_ZTV"), pointer.base(Table, Vtable), operand(Store, 0, Table), inst(Store, _, "store"),
  operand(Store, 1, Address), pointer.offset(Address, Base, Offset).
installs(Base, fn:plus(Offset, Shift), Vtable) :-
  installs(Param, Offset, Vtable), param(Param, Function, Index), plain_call(Call, Function), call_arg(Call, Index, Pointer),
  pointer.offset(Pointer, Base, Shift).

may_have_method([Base, Offset], Function) :-
  installs(Base, Offset, Vtable), initializer(Vtable, Tables), operand(Tables, _, Table), operand(Table, _, Entry), calls.denotes(Entry, Function).

has_known_class([Base, Offset]) :- installs(Base, Offset, _), pointer.object(Base, Kind), Kind != /global, !has_unseen_class([Base, Offset]).

has_unseen_class([Base, Offset]) :- installs(Base, Offset, Vtable), !initializer(Vtable, _).

Decl lacks_method(Pointer, Function) descr [deferred(), mode("+", "+")].
lacks_method(Pointer, Function) :- pointer.offset(Pointer, Base, Offset), has_known_class([Base, Offset]), !may_have_method([Base, Offset], Function).

receiver(Call, Object) :-
  calls.indirect(Call), call_target(Call, Method), inst(Method, _, "load"), operand(Method, 0, Entry), pointer.offset(Entry, Table, _), inst(Table, _, "load"),
  ssa.input(Table, 0, Object), call_arg(Call, _, This), ssa.value(This, Object).
