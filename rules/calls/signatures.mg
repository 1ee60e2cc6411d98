# Which functions an indirect call could be calling, by its form alone.
#
# A signature has a shape, which is what the call passes and returns, as in "i32(pointer,i64,)", and
# the routes by which it gets its pointer. Pointers are all alike in a shape, and so are structs.

Package calls!

Decl signature(Call, Signature)
  descr [doc("What an indirect call passes and returns, and which vtable slot it reads, if any. Each has one row."),
         example("calls.signature(Call, Signature)")]
  bound [/inst, /list].
signature(Call, [Shape, Routes]) :- shape(Call, Shape), routes(Call, Routes).

Decl fits(Signature, Function)
  descr [doc("A function whose address is taken, and which a call of some row of calls.signature could legally be calling."),
         example("calls.signature(Call, Signature), calls.fits(Signature, Function)")]
  bound [/list, /function].
fits([Shape, Routes], Function) :- used_route(Shape, Routes, Route), on_route(Route, Function), has_shape(Function, Shape).
fits([Shape, Routes], Function) :- in_unknown_slot(Function), has_shape(Function, Shape), used_route(Shape, Routes, [/slot, _, _]).

Decl admits(Signature, Function)
  descr [doc("As calls.fits, but a call that is not virtual may also be of a function that was cast to another type, if it passes the arguments that the function reads. This is a test: bind both."),
         example("calls.signature(Call, Signature), calls.address_taken(Function), calls.admits(Signature, Function)"),
         deferred(), mode("+", "+")]
  bound [/list, /function].
admits(Signature, Function) :- fits(Signature, Function).
admits(Signature, Function) :- castable(Signature, Passed), !reads_argument(Function, Passed).

castable([Shape, Routes], fn:minus(fn:list:len(fn:string:split(Shape, ",")), 1)) :- used_route(Shape, Routes, Route), !through_vtable(Route).

# A function reads the argument at an index, or a later one. Unoptimised code stores each in a variable, read or not.
reads_argument(Function, Index) :- address_taken(Function), declaration(Function, _), global_type(Function, Type), type_field(Type, Index, _).
reads_argument(Function, Index) :- address_taken(Function), param(Param, Function, Index), operand(User, _, Param), !only_parks(User).
reads_argument(Function, fn:minus(Index, 1)) :- reads_argument(Function, Index), Index > 0.

Decl only_parks(Store) descr [deferred(), mode("+")].
only_parks(Store) :- inst(Store, _, "store"), operand(Store, 1, Slot), inst(Slot, _, "alloca"), !has_other_user(Store).

has_other_user(Store) :-
  address_taken(Function), param(Param, Function, _), operand(Store, 0, Param), inst(Store, _, "store"), operand(Store, 1, Slot),
  inst(Slot, _, "alloca"), operand(User, _, Slot), User != Store.

used_route(Shape, Routes, Route) :- signature(_, [Shape, Routes]), :list:member(Route, Routes).

# The shapes of calls

shape(Call, fn:string:concat(Result, "(", fn:string:join(fn:list:seconds(Arguments), ""), ")")) :-
  arguments(Call, Arguments), value_type(Call, Type), class(Type, Result), !forwards(Call).
shape(Call, fn:string:concat(Result, "()")) :- indirect(Call), !call_arg(Call, 0, _), value_type(Call, Type), class(Type, Result), !forwards(Call).
shape(Call, "any") :- forwards(Call).

arguments(Call, Classes) :-
  indirect(Call), call_arg(Call, Index, Argument), value_type(Argument, Type), class(Type, Class),
  Item = fn:pair(Index, fn:string:concat(Class, ","))
  |> do fn:group_by(Call), let Classes = fn:collect(Item).

# A thunk hands on whatever it was given.
forwards(Call) :- indirect(Call), flag(Call, "musttail"), cfg.function_of(Call, Thunk), global_type(Thunk, Type), flag(Type, "vararg").

Decl class(Type, Class) descr [deferred(), mode("+", "-")].
class(Type, fn:string:concat(fn:string:substring(Kind, 0, 1), Bits)) :- type_kind(Type, Kind), type_bits(Type, Bits).
class(Type, Kind) :- type_kind(Type, Kind), !type_bits(Type, _).

# The shapes of functions

used_shape(Shape) :- shape(_, Shape).

has_shape(Function, Shape) :- own_shape(Function, Shape), used_shape(Shape).
has_shape(Function, Shape) :-
  taken_type(Function, Type), flag(Type, "vararg"), opening(Type, Opening), used_shape(Shape), :string:starts_with(Shape, Opening).
has_shape(Function, Shape) :- address_taken(Function), typeless(Function), used_shape(Shape).
has_shape(Function, "any") :- used_shape("any"), address_taken(Function).
has_shape(Function, Shape) :-
  target.rust(Module), own_shape(Function, Own), module_of(Function, Module), in_words(Module, Own, Words), in_words(Module, Shape, Words), used_shape(Shape).

# rustc merges functions that differ only in having pointers for integers.
in_words(Module, Shape, fn:string:replace(Shape, "pointer", fn:string:concat("i", Bits), -1)) :-
  target.rust(Module), data_layout_pointer(Module, 0, Bits, _, _, _), known_shape(Shape).

known_shape(Shape) :- used_shape(Shape).
known_shape(Shape) :- own_shape(_, Shape).

own_shape(Function, fn:string:concat(Opening, ")")) :- taken_type(Function, Type), opening(Type, Opening).

# An alias may give a function another type.
taken_type(Function, Type) :- address_taken(Function), global_type(Function, Type).
taken_type(Function, Type) :- taken_as(_, Alias, Function), global_type(Alias, Type), type_kind(Type, "function").

# Clang declares a C++ function as void() where a type in its signature is incomplete.
Decl typeless(Function) descr [deferred(), mode("+")].
typeless(Function) :- string_attribute(Function, "function", "thunk", _).
typeless(Function) :-
  declaration(Function, Symbol), global_type(Function, Type), type_length(Type, 0), :string:matches(Symbol, "^_Z.*[^v]$").

# A shape up to the end of the fixed parameters.
opening(Type, fn:string:concat(Result, "(", fn:string:join(fn:list:seconds(Parameters), ""))) :-
  parameters(Type, Parameters), type_element(Type, Returned), class(Returned, Result).
opening(Type, fn:string:concat(Result, "(")) :- taken_type(_, Type), type_length(Type, 0), type_element(Type, Returned), class(Returned, Result).

parameters(Type, Classes) :-
  taken_type(_, Type), type_field(Type, Index, Field), class(Field, Class), Item = fn:pair(Index, fn:string:concat(Class, ","))
  |> do fn:group_by(Type), let Classes = fn:collect_distinct(Item).
