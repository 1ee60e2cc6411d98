# Integers, floats, pointers and vectors: the types that the data layout speaks of.

Package layout!

governs(Module, Type) :- type_kind(Type, _), module_of(Type, Module).

# The data layout's alignments, in bytes.
Decl specified(Module, Kind, Bits, Align, Preferred) bound [/module, /string, /number, /number, /number].
specified(Module, Kind, Bits, fn:div(Align, 8), fn:div(Preferred, 8)) :-
  data_layout_align(Module, Kind, Bits, Align, Preferred).

# A type that is so many bits, aligned by the specifications of one kind.
scalar(Type, Kind, Bits) :- type_kind(Type, Own), aligned_as(Own, Kind), type_bits(Type, Bits).
scalar(Type, "pointer", Bits) :- pointer(Type, Bits, _, _, _).
scalar(Vector, "vector", fn:mult(Length, Bits)) :-
  type_kind(Vector, "vector"), type_length(Vector, Length), type_element(Vector, Element), scalar(Element, _, Bits).

aligned_as("integer", "integer").
aligned_as("byte", "integer").
aligned_as("float", "float").
aligned_as("x86_mmx", "vector").

Decl bytes(Bits, Bytes) descr [deferred(), mode("+", "-")].
bytes(Bits, fn:div(fn:plus(Bits, 7), 8)).

shape(Tile, 1024, 64, 64) :- type_kind(Tile, "x86_amx").

# An integer takes the narrowest specification that is wide enough, or else the widest.

shape(Type, Bytes, Align, Preferred) :-
  scalar(Type, "integer", Bits), bytes(Bits, Bytes), integer_align(Type, Align, Preferred).

integer_width(Type, Bits) :- scalar(Type, "integer", Bits).

widest_specified(Module, Widest) :-
  specified(Module, "integer", Bits, _, _) |> do fn:group_by(Module), let Widest = fn:max(Bits).

nearest_specified(Module, Type, Nearest) :-
  integer_width(Type, Bits), governs(Module, Type), widest_specified(Module, Widest),
  specified(Module, "integer", Wider, _, _), Wider >= fn:least(Bits, Widest)
  |> do fn:group_by(Module, Type), let Nearest = fn:min(Wider).

integer_align(Type, Align, Preferred) :-
  nearest_specified(Module, Type, Bits), specified(Module, "integer", Bits, Align, Preferred).

# A float or vector takes the specification of its own width, or else the least power of two
# that holds it. A data layout may say that such a vector is aligned as its elements are.

float_or_vector(Module, Type, Kind, Bits) :-
  scalar(Type, Kind, Bits), Kind != "integer", Kind != "pointer", governs(Module, Type).

shape(Type, Bytes, Align, Preferred) :-
  float_or_vector(Module, Type, Kind, Bits), specified(Module, Kind, Bits, Align, Preferred), bytes(Bits, Bytes).
shape(Type, Bytes, Power, Power) :-
  float_or_vector(Module, Type, Kind, Bits), !specified(Module, Kind, Bits, _, _), !element_aligned(Type, _), bytes(Bits, Bytes),
  Bytes > 0, Power = fn:bit:ceil(Bytes).
shape(Vector, Bytes, Align, Preferred) :-
  element_aligned(Vector, Element), float_or_vector(Module, Vector, Kind, Bits), !specified(Module, Kind, Bits, _, _),
  bytes(Bits, Bytes), shape(Element, _, Align, Preferred).

element_aligned(Vector, Element) :-
  data_layout_setting(Module, "vector_align", "element"), type_kind(Vector, "vector"), governs(Module, Vector),
  type_element(Vector, Element).

# A pointer takes the specification of its address space, or else that of space 0.

shape(Type, Bytes, fn:div(Align, 8), fn:div(Preferred, 8)) :-
  pointer(Type, Bits, Align, Preferred, _), bytes(Bits, Bytes).

points_into(Type, Space) :- type_addrspace(Type, Space).

pointer(Type, Bits, Align, Preferred, IndexBits) :-
  points_into(Type, Own), governs(Module, Type), Space = fn:if(fn:data_layout_pointer(Module, Own, _, _, _, _), Own, 0),
  data_layout_pointer(Module, Space, Bits, Align, Preferred, IndexBits).
