# The bases that are objects, and their sizes.

Package pointer!

Decl object(Object, Kind)
  descr [doc("A pointer to the start of an object of its own: /stack for an alloca or a byval parameter, /global for a variable, /heap for a call that returns new memory."),
         example("pointer.object(Object, Kind)")]
  bound [/value, /name].
object(Alloca, /stack) :- inst(Alloca, _, "alloca").
object(Param, /stack) :- attribute(Function, Index, "byval", _), function(Function, _), param(Param, Function, Index).
object(Global, /global) :- global(Global, "variable", _).
object(Call, /heap) :- library.allocates(Function, "return", _), call(Call, Function).

Decl size(Object, Bytes)
  descr [doc("The size of an object, or of what a call with allocsize returns, where it is certain."),
         example("pointer.size(Object, Bytes)")]
  bound [/value, /number].
size(Alloca, Bytes) :- layout.alloca_size(Alloca, Bytes).
size(Alloca, Bytes) :-
  inst(Alloca, _, "alloca"), operand(Alloca, 0, Operand), constant.natural(Operand, Count),
  type_operand(Alloca, Type), layout.size(Type, Each), product(Count, Each, Bytes).
size(Param, Bytes) :- object(Param, /stack), param(Param, Function, Index), passed_type(Function, Index, Param, Type), layout.size(Type, Bytes).
size(Global, Bytes) :- sized_by_type(Global), global_type(Global, Type), layout.size(Type, Bytes).
size(Call, Bytes) :- library.allocation_size(Function, Factors), !allocates_through_argument(Function), call(Call, Function), argument_product(Call, Factors, Bytes).

Decl allocates_through_argument(Function) descr [private()] bound [/function].
allocates_through_argument(Function) :- library.allocates(Function, Slot, _), Slot != "return".

Decl passed_type(Owner, Index, Pointer, Type)
  descr [doc("The type of what a function or call passes byval at Index, given that parameter or argument. Old IR has it only in the pointer's type."),
         example("call_arg(Call, Index, Pointer), pointer.passed_type(Call, Index, Pointer, Type)"),
         deferred(), mode("+", "+", "+", "-")]
  bound [/value, /number, /value, /type].
passed_type(Owner, Index, _, Type) :- type_attribute(Owner, Index, "byval", Type).
passed_type(Owner, Index, Pointer, Type) :- attribute(Owner, Index, "byval", _), value_type(Pointer, Typed), type_element(Typed, Type).

# The linker may replace a weak global or gather a section into a table. A declared struct may go
# on in a flexible array, and arrays of unknown length are declared with 0 or 1 elements.
Decl sized_by_type(Global) descr [private()] bound [/global].
sized_by_type(Global) :-
  global(Global, "variable", _), initializer(Global, _), !property(Global, "section", _), property(Global, "linkage", Linkage),
  :list:member(Linkage, ["external", "internal", "private", "linkonce_odr", "weak_odr"]).
sized_by_type(Global) :-
  global(Global, "variable", _), !initializer(Global, _), global_type(Global, Type),
  type_kind(Type, "array"), type_length(Type, Length), Length > 1.

Decl argument_product(Call, Indices, Bytes)
  descr [doc("The product of a list of one or two of a call's arguments, if they are constant. Pack library gives sizes in this form."),
         example("call(Call, _), pointer.argument_product(Call, [0, 1], Bytes)"),
         deferred(), mode("+", "+", "-")]
  bound [/inst, /list, /number].
argument_product(Call, Indices, Bytes) :- fn:list:len(Indices) = 1, factor(Call, Indices, 0, Bytes).
argument_product(Call, Indices, Bytes) :-
  fn:list:len(Indices) = 2, factor(Call, Indices, 0, Count), factor(Call, Indices, 1, Each), product(Count, Each, Bytes).

Decl factor(Call, Indices, Position, Number) descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/inst, /list, /number, /number].
factor(Call, Indices, Position, Number) :- :list:at(Indices, Position, Index), call_arg(Call, Index, Argument), constant.natural(Argument, Number).

Decl product(Count, Each, Bytes) descr [private(), deferred(), mode("+", "+", "-")] bound [/number, /number, /number].
product(Count, Each, fn:mult(Count, Each)) :- Count <= fn:div(9223372036854775807, fn:greatest(Each, 1)).
