# What a call through a pointer may reach, when nothing tells where the pointer came from: any
# function whose address is taken, and whose type the call fits.
#
# Calls of one signature have the same targets. A rule that goes from a call to its signature, and
# from there to the functions, costs the calls plus the functions and not their product.

Package calls!

Decl may_call(Call, Function)
  descr [doc("Every function of the loaded modules that a call, direct or not, may reach: those of calls.target, and for an unresolved call all that fit its signature."),
         example("calls.indirect(Call), calls.may_call(Call, Function)")]
  bound [/inst, /function].
may_call(Call, Function) :- target(Call, Function).
may_call(Call, Function) :- signature(Call, Signature), fits(Signature, Function).

Decl address_taken(Function)
  descr [doc("A function whose address is stored, passed on or put in a table, so that a pointer may lead to it."),
         example("calls.address_taken(Function)")]
  bound [/function].
address_taken(Function) :- taken_as(_, _, Function).

Decl takes_address(Holder, Function)
  descr [doc("An instruction that takes the address of a function, or a variable whose initial value holds it."),
         example("calls.takes_address(Holder, Function)")]
  bound [/value, /function].
takes_address(Holder, Function) :- holds_address(Holder, Function), !constant(Holder, _).

holds_address(User, Function) :- taken_as(User, _, Function).
holds_address(User, Function) :- holds_address(Part, Function), constant(Part, _), operand(User, _, Part), !bookkeeping(User).
holds_address(Variable, Function) :- holds_address(Value, Function), constant(Value, _), initializer(Variable, Value), !linker_list(Variable).

taken_as(User, Value, Function) :-
  denotes(Value, Function), operand(User, Index, Value), Index >= 0,
  !pointer.cast(User, Value), !opcode(User, "icmp"), !bookkeeping(User).
taken_as(Variable, Value, Function) :- denotes(Value, Function), initializer(Variable, Value), global(Variable, "variable", _).

# Lists such as llvm.used and llvm.global_ctors are for the linker. The program cannot read them.
bookkeeping(Aggregate) :- listed(Aggregate), !shared(Aggregate).

listed(List) :- linker_list(Global), initializer(Global, List).
listed(Entry) :- listed(List), operand(List, _, Entry), constant(Entry, "aggregate").

linker_list(Global) :- global(Global, "variable", Name), :string:starts_with(Name, "llvm.").

# Equal constants are one entity, so a table of the program's may be such a list too.
shared(Aggregate) :- listed(Aggregate), initializer(Global, Aggregate), !linker_list(Global).
shared(Aggregate) :- listed(Aggregate), operand(User, _, Aggregate), !listed(User).
shared(Entry) :- shared(Aggregate), operand(Aggregate, _, Entry), listed(Entry).

# Signatures

Decl signature(Call, Signature)
  descr [doc(`What an unresolved call returns and passes, as in "i32(pointer,i64,)". Pointers are all alike, and so are structs. A virtual call adds its slot, and one that cannot be virtual says so.`),
         example("calls.signature(Call, Signature)")]
  bound [/inst, /string].
signature(Call, fn:string:concat(Shape, Route)) :- shape(Call, Shape), route(Call, Route).

shape(Call, fn:string:concat(Result, "(", fn:string:join(fn:list:seconds(Arguments), ""), ")")) :-
  arguments(Call, Arguments), value_type(Call, Type), class(Type, Result), !forwards(Call).
shape(Call, fn:string:concat(Result, "()")) :-
  unresolved(Call, _), !call_arg(Call, 0, _), value_type(Call, Type), class(Type, Result), !forwards(Call).
shape(Call, "any") :- forwards(Call).

arguments(Call, Classes) :-
  unresolved(Call, _), call_arg(Call, Index, Argument), value_type(Argument, Type), class(Type, Class),
  Item = fn:pair(Index, fn:string:concat(Class, ","))
  |> do fn:group_by(Call), let Classes = fn:collect(Item).

# A thunk hands on whatever it was given.
forwards(Call) :- unresolved(Call, Thunk), flag(Call, "musttail"), global_type(Thunk, Type), flag(Type, "vararg").

Decl class(Type, Class) descr [deferred(), mode("+", "-")].
class(Type, fn:string:concat(fn:string:substring(Kind, 0, 1), Bits)) :- type_kind(Type, Kind), type_bits(Type, Bits).
class(Type, Kind) :- type_kind(Type, Kind), !type_bits(Type, _).

Decl fits(Signature, Function)
  descr [doc("A function whose address is taken, and which a call of some row of calls.signature may reach."),
         example("calls.signature(Call, Signature), calls.fits(Signature, Function)")]
  bound [/string, /function].
fits(fn:string:concat(Shape, Route), Function) :- used_route(Shape, Route), has_shape(Function, Shape), on_route(Function, Route).

used_route(Shape, Route) :- shape(Call, Shape), route(Call, Route).

has_shape(Function, Shape) :- taken_type(Function, Type), opening(Type, Opening), Shape = fn:string:concat(Opening, ")"), used_route(Shape, _).
has_shape(Function, Shape) :-
  taken_type(Function, Type), flag(Type, "vararg"), opening(Type, Opening), used_route(Shape, _), :string:starts_with(Shape, Opening).
has_shape(Function, Shape) :- address_taken(Function), typeless(Function), used_route(Shape, _).
has_shape(Function, "any") :- used_route("any", _), address_taken(Function).

# An alias may give a function another type.
taken_type(Function, Type) :- address_taken(Function), global_type(Function, Type).
taken_type(Function, Type) :- taken_as(_, Alias, Function), global_type(Alias, Type), type_kind(Type, "function").

# Clang declares a C++ function as void() where a type in its signature is incomplete.
Decl typeless(Function) descr [deferred(), mode("+")].
typeless(Function) :- string_attribute(Function, "function", "thunk", _).
typeless(Function) :-
  declaration(Function, Symbol), global_type(Function, Type), type_length(Type, 0), :string:matches(Symbol, "^_Z.*[^v]$").

# A signature up to the end of the fixed parameters.
opening(Type, fn:string:concat(Result, "(", fn:string:join(fn:list:seconds(Parameters), ""))) :-
  parameters(Type, Parameters), type_element(Type, Returned), class(Returned, Result).
opening(Type, fn:string:concat(Result, "(")) :- taken_type(_, Type), type_length(Type, 0), type_element(Type, Returned), class(Returned, Result).

parameters(Type, Classes) :-
  taken_type(_, Type), type_field(Type, Index, Field), class(Field, Class), Item = fn:pair(Index, fn:string:concat(Class, ","))
  |> do fn:group_by(Type), let Classes = fn:collect_distinct(Item).
