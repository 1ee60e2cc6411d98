# The bases that are objects, and their sizes.

Package pointer!

Decl object(Object, Kind)
  descr [doc("A pointer to the start of an object of its own: /stack for an alloca or a byval parameter, /global for a variable, /heap for a call that returns new memory."),
         example("pointer.object(Object, Kind)")]
  bound [/value, /name].
object(Alloca, /stack) :- inst(Alloca, _, "alloca").
object(Param, /stack) :- by_value(Param, _).
object(Global, /global) :- global(Global, "variable", _).
object(Call, /heap) :- library.allocates(Function, "return", _), call(Call, Function).

Decl size(Object, Bytes)
  descr [doc("The size of an object, or of what a call with allocsize returns, where it is certain."),
         example("pointer.size(Object, Bytes)")]
  bound [/value, /number].
size(Object, Bytes) :- written_size(Object, Bytes).
size(Alloca, Bytes) :-
  inst(Alloca, _, "alloca"), operand(Alloca, 0, Operand), constant.natural(Operand, Count),
  type_operand(Alloca, Type), layout.size(Type, Each), product(Count, Each, Bytes).
size(Call, Bytes) :- sized_by_arguments(Call, Factors), argument_product(Call, Factors, Bytes).

Decl written_size(Object, Bytes)
  descr [doc("The rows of pointer.size that types and literals give. This runs no propagation of constants."),
         example("pointer.written_size(Object, Bytes)")]
  bound [/value, /number].
written_size(Alloca, Bytes) :- layout.alloca_size(Alloca, Bytes).
written_size(Param, Bytes) :- by_value(Param, Bytes).
written_size(Global, Bytes) :- sized_by_type(Global), global_type(Global, Type), layout.size(Type, Bytes).
written_size(Call, Bytes) :- sized_by_arguments(Call, Factors), written_product(Call, Factors, Bytes).

Decl by_value(Param, Bytes)
  descr [doc("A byval parameter of a function with a body, and the size of the copy that it points to."),
         example("pointer.by_value(Param, Bytes)")]
  bound [/param, /number].
by_value(Param, Bytes) :-
  attribute(Function, Index, "byval", _), function(Function, _), param(Param, Function, Index),
  passed_type(Function, Index, Param, Type), layout.size(Type, Bytes).

sized_by_arguments(Call, Factors) :- library.allocation_size(Function, Factors), !allocates_through_argument(Function), call(Call, Function).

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
sized_by_type(Global) :-
  global(Global, "variable", _), initializer(Global, _), !linkage.section(Global, _), property(Global, "linkage", Linkage),
  :list:member(Linkage, ["external", "internal", "private", "linkonce_odr", "weak_odr"]).
sized_by_type(Global) :-
  global(Global, "variable", Name), !initializer(Global, _), !linkage.section(Global, _), global_type(Global, Type),
  type_kind(Type, "array"), type_length(Type, Length), Length > 1, !:string:matches(Name, "^(__start_|__stop_|\x01?section[$])").

Decl argument_product(Call, Indices, Bytes)
  descr [doc("The product of a list of one or two of a call's arguments, if they are constant. Pack library gives sizes in this form."),
         example("call(Call, _), pointer.argument_product(Call, [0, 1], Bytes)"),
         instance("product_of", {/number: "constant.natural"})]
  bound [/inst, /list, /number].

Decl written_product(Call, Indices, Bytes)
  descr [doc("The rows of pointer.argument_product whose arguments are literals."),
         example("call(Call, _), pointer.written_product(Call, [0, 1], Bytes)"),
         instance("product_of", {/number: "constant.written"})]
  bound [/inst, /list, /number].

Decl number(Value, Number) descr [parameter()].
Decl product_of(Call, Indices, Bytes) descr [deferred(), mode("+", "+", "-")].
product_of(Call, [Index], Bytes) :- call_arg(Call, Index, Size), number(Size, Bytes).
product_of(Call, [One, Other], Bytes) :-
  call_arg(Call, One, First), number(First, Count), call_arg(Call, Other, Second), number(Second, Each), product(Count, Each, Bytes).

Decl product(Count, Each, Bytes) descr [deferred(), mode("+", "+", "-")].
product(Count, Each, fn:mult(Count, Each)) :- Count <= fn:div(9223372036854775807, fn:greatest(Each, 1)).
