# The classes of type that instructions and attributes ask for, when two types agree, and which types cannot be.

Package verify!

class(/integer, "an integer").
class(/integers, "an integer or a vector of integers").
class(/floats, "a floating-point type or a vector of one").
class(/float_aggregate, "a floating-point type or an aggregate of one").
class(/pointer, "a pointer").
class(/pointers, "a pointer or a vector of pointers").
class(/comparable, "an integer, a pointer or a vector of those").
class(/boolean, "i1").
class(/booleans, "i1 or a vector of i1").
class(/aggregate, "a struct or an array").
class(/sized, "a type with a size").
class(/value, "the type of a value").
class(/atomic, "an integer, pointer or floating-point type of 1, 2, 4, 8 or more bytes").
class(/exchangeable, "an integer or a pointer").

is(Type, /integer) :- type_kind(Type, "integer").
is(Type, /integers) :- layout.lane(Type, Lane), type_kind(Lane, "integer").
is(Type, /floats) :- layout.lane(Type, Lane), type_kind(Lane, "float").
is(Type, /float_aggregate) :- is(Type, /floats).
is(Type, /float_aggregate) :- is(Element, /float_aggregate), type_element(Type, Element), type_kind(Type, "array").
is(Type, /float_aggregate) :- is(Field, /floats), type_field(Type, 0, Field), type_kind(Type, "struct"), !uneven(Type).
is(Type, /pointer) :- type_kind(Type, "pointer").
is(Type, /pointers) :- layout.lane(Type, Lane), type_kind(Lane, "pointer").
is(Type, /comparable) :- is(Type, /integers).
is(Type, /comparable) :- is(Type, /pointers).
is(Type, /boolean) :- type_kind(Type, "integer"), type_bits(Type, 1).
is(Type, /booleans) :- layout.lane(Type, Lane), is(Lane, /boolean).
is(Type, /aggregate) :- type_kind(Type, Kind), among(Kind, "struct array").
is(Type, /sized) :- type_kind(Type, _), !unsized(Type).
is(Type, /value) :- type_kind(Type, Kind), !among(Kind, "void function label").
is(Type, /atomic) :- is(Type, /pointers).
is(Type, /atomic) :- total_bits(Type, Bits), Bits >= 8, alignment(Bits).
is(Type, /exchangeable) :- type_kind(Type, Kind), among(Kind, "integer pointer").

# The byte types are later than the LLVM that these rules are tested against.
is(Type, Class) :- layout.lane(Type, Lane), type_kind(Lane, "byte"), class(Class, _).

uneven(Struct) :- type_field(Struct, 0, First), type_field(Struct, _, Other), First != Other.

unsized(Type) :- type_kind(Type, Kind), among(Kind, "void function label metadata token opaque").
unsized(Type) :- unsized(Element), type_element(Type, Element), type_kind(Type, "array").
unsized(Type) :- unsized(Field), type_field(Type, _, Field), type_kind(Type, "struct").

# A scalar has 0 lanes, and a scalable vector a negative number.
lanes(Type, 0) :- type_kind(Type, Kind), Kind != "vector".
lanes(Type, fn:if(fn:flag(Type, "scalable"), fn:minus(0, Count), Count)) :- type_kind(Type, "vector"), type_length(Type, Count).

total_bits(Type, Bits) :- type_bits(Type, Bits).
total_bits(Type, fn:wrap:mult(Count, Bits)) :- lanes(Type, Count), Count != 0, layout.lane(Type, Lane), type_bits(Lane, Bits).

# Agreement. Unless all its pointers are typed, LLVM reads a module's i8* as ptr.

pointee(Pointer, Type) :- typed_pointers(), type_kind(Pointer, "pointer"), type_element(Pointer, Type).

holds_pointer(Type) :- mixed_pointers(), type_kind(Type, "pointer").
holds_pointer(Type) :- holds_pointer(Element), type_element(Type, Element).
holds_pointer(Type) :- holds_pointer(Field), type_field(Type, _, Field).

mixed_pointers() :- !typed_pointers(), type_kind(Pointer, "pointer"), type_element(Pointer, _).

Decl differ(Type, Other) descr [deferred(), mode("+", "+")] bound [/type, /type].
differ(Type, Other) :- Type != Other, !may_merge(Type, Other).

Decl may_merge(Type, Other) descr [deferred(), mode("+", "+")] bound [/type, /type].
may_merge(Type, Other) :- holds_pointer(Type), holds_pointer(Other), type_kind(Type, Kind), type_kind(Other, Kind).

# Types that cannot be

flaw(Type, fn:string:concat("the type ", Type, " cannot hold ", Part)) :-
  is(Type, /aggregate), member(Type, _, Part), type_kind(Part, Kind), among(Kind, "void function label metadata token").
flaw(Type, fn:string:concat("the vector ", Type, " must hold integers, pointers or floating-point numbers")) :-
  type_kind(Type, "vector"), layout.lane(Type, Lane), type_kind(Lane, Kind), !among(Kind, "integer float pointer byte target").
flaw(Type, "a vector needs at least one element") :- type_kind(Type, "vector"), type_length(Type, 0).
flaw(Type, "a parameter cannot be void") :- type_kind(Type, "function"), type_field(Type, _, Parameter), type_kind(Parameter, "void").
flaw(Type, fn:string:concat("there is no pointer to ", Target)) :-
  type_kind(Type, "pointer"), type_element(Type, Target), type_kind(Target, Kind), among(Kind, "void label metadata token").
flaw(Type, "a struct cannot contain itself") :- nests(Type, Type).

Decl member(Aggregate, Index, Type) descr [deferred()] bound [/type, /number, /type].
member(Struct, Index, Field) :- type_kind(Struct, "struct"), type_field(Struct, Index, Field).
member(Array, 0, Element) :- type_kind(Array, "array"), type_element(Array, Element).

# Only a new type can close a cycle, as no edit changes an old one.
nests(Outer, Inner) :- changed(Outer), member(Outer, _, Inner).
nests(Outer, Inner) :- nests(Outer, Middle), member(Middle, _, Inner).

# The type at an index of an aggregate or a vector, wherever that index may lie.
Decl part(Type, Index, Part) descr [deferred(), mode("+", "+", "-")] bound [/type, /number, /type].
part(Struct, Index, Field) :- type_kind(Struct, "struct"), type_field(Struct, Index, Field).
part(Sequence, Index, Element) :- sequence(Sequence, Element), Index >= 0.

sequence(Type, Element) :- type_kind(Type, Kind), among(Kind, "array vector"), type_element(Type, Element).
