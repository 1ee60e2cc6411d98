# The parts of aggregates and vectors.

Package layout!

Decl lane(Type, Lane)
  descr [doc("The element of a vector. Any other type is its own lane."),
         example(`layout.lane(Type, Lane), type_kind(Lane, "float")`)]
  bound [/type, /type].
lane(Type, Type) :- type_kind(Type, Kind), Kind != "vector".
lane(Vector, Lane) :- type_kind(Vector, "vector"), type_element(Vector, Lane).

Decl part(Type, Index, Part, Offset)
  descr [doc("The type and the offset of a struct's field, or of an element of an array or of a vector whose lanes are whole bytes."),
         example("layout.size(Type, _), layout.part(Type, 1, Part, Offset)"),
         deferred(), mode("+", "+", "-", "-")]
  bound [/type, /number, /type, /number].
part(Struct, Index, Field, Offset) :- field_offset(Struct, Index, Offset), type_field(Struct, Index, Field).
part(Sequence, Index, Element, fn:mult(Index, Stride)) :- spaced(Sequence, Element, Stride), type_length(Sequence, Length), Index >= 0, Index < Length.

spaced(Array, Element, Stride) :- type_kind(Array, "array"), size(Array, _), type_element(Array, Element), size(Element, Stride).
spaced(Vector, Lane, fn:div(Bits, 8)) :- type_kind(Vector, "vector"), type_element(Vector, Lane), scalar(Lane, _, Bits), fn:mod(Bits, 8) = 0.

Decl index_at(Type, Offset, Index)
  descr [doc("The last part of a struct, an array or a vector that starts at or before a byte."),
         example("layout.size(Type, _), layout.index_at(Type, 8, Index)"),
         deferred(), mode("+", "+", "-")]
  bound [/type, /number, /number].
index_at(Struct, Offset, fn:minus(fn:list:rank(Starts, fn:plus(Offset, 1)), 1)) :- field_starts(Struct, Starts), within(Struct, Offset).
index_at(Sequence, Offset, fn:div(Offset, Stride)) :- spaced(Sequence, _, Stride), within(Sequence, Offset).

field_starts(Struct, Starts) :- field_offset(Struct, _, Offset) |> do fn:group_by(Struct), let Starts = fn:collect(Offset).

Decl within(Type, Offset) descr [deferred(), mode("+", "+")].
within(Type, Offset) :- store_size(Type, Bytes), Offset >= 0, Offset < Bytes.

Decl selected_offset(Inst, Bytes)
  descr [doc("Where the part lies that an extractvalue or insertvalue names, or an extractelement or insertelement with a constant index."),
         example("layout.selected_offset(Inst, Bytes)")]
  bound [/value, /number].
selected_offset(Inst, Offset) :- descent(Inst, End, _, Offset), !path(Inst, End, _).

path(Inst, Position, Index) :- aggregate_index(Inst, Position, Index).
path(Inst, 0, Index) :- inst(Inst, _, "extractelement"), operand(Inst, 1, Lane), int_value(Lane, Index).
path(Inst, 0, Index) :- inst(Inst, _, "insertelement"), operand(Inst, 2, Lane), int_value(Lane, Index).

# The indices before Position lead to a type at an offset.
descent(Inst, 0, Type, 0) :- path(Inst, 0, _), operand(Inst, 0, Whole), value_type(Whole, Type).
descent(Inst, fn:plus(Position, 1), Part, fn:plus(Offset, Inner)) :-
  descent(Inst, Position, Type, Offset), path(Inst, Position, Index), part(Type, Index, Part, Inner).

Decl shared_name(Type, Key)
  descr [doc("What a type is known by in every module: the name of a struct that has one in the source, and else the type itself."),
         example("layout.gep_field(Gep, _, Struct, Index), layout.shared_name(Struct, Key)"), deferred(), mode("+", "-")]
  bound [/type, fn:Union(/string, /type)].
shared_name(Type, fn:if(fn:source_struct(Type, Name), Name, Type)).

source_struct(Type, Name) :- type_kind(Type, "struct"), entity_name(Type, Name), !:string:matches(Name, "[.]anon([.][0-9]+)?$").
