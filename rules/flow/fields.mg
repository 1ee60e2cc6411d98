# The field that a pointer lies in.
#
# A string or an index of unknown length ends with its field. Types tell where that is: those of variables and
# of getelementptrs, or those of debug info once the optimiser has turned all offsets into bytes.

Package flow!

# The innermost scalar or array of scalars around a pointer, and the bytes of it before and after. If an
# aggregate starts at the same byte, the pointer may as well be meant for that: its rows of field are missing.
room(Pointer, Before, After) :- leaf_of(Pointer, Before, After, _).
field(Pointer, Before, After) :- leaf_of(Pointer, Before, After, /alone).
field(Pointer, Before, After) :- leaf_of(Pointer, Before, After, _), selected(Pointer).

leaf_of(Pointer, Before, fn:if(fn:and(fn:eq(Position, /last), fn:le(fn:plus(Before, After), fn:widest_scalar()), fn:is_array(Leaf)), fn:far(), After), Start) :-
  chosen_type(Pointer, [Type, Offset]), part(Type, Offset, Leaf, Before, Start, Position), is_leaf(Leaf), size_of(Leaf, Size), After = fn:minus(Size, Before),
  After > 0.

chosen_type(Pointer, First) :- inside(Pointer, Type, Offset), Any = [Type, Offset] |> do fn:group_by(Pointer), let First = fn:min(Any).

selected(Gep) :- layout.gep_field(Gep, _, _, _), layout.gep_result_type(Gep, Type), is_leaf(Type).
selected(Pointer) :- selected(Source), follows_from(Source, Pointer, _).

Decl inside(Pointer, Type, Offset) bound [/value, /entity, /number].
inside(Object, Type, 0) :- own_type(Object, Type).
inside(Gep, Struct, fn:mod(Bytes, Size)) :- names_struct(Gep, Struct), layout.gep_constant_part(Gep, Bytes), Bytes >= 0, layout.size(Struct, Size), Size > 0.
inside(Base, Struct, 0) :-
  untyped(Base), storage.piece(Record, Base, /value, 0, /whole), dbg_variable(Record, Variable), source.variable_type(Variable, Type),
  source.pointee(Type, Struct), source.kind(Struct, "struct").
inside(Pointer, Type, fn:plus(Offset, Bytes)) :- inside(Source, Type, Offset), follows_from(Source, Pointer, Bytes).

# rustc allocates every local as an array of bytes, which says nothing.
own_type(Alloca, Type) :-
  inst(Alloca, _, "alloca"), !ssa.variable(Alloca), type_operand(Alloca, Type), module_of(Alloca, Module), !target.rust(Module), !counted(Alloca).
own_type(Global, Type) :- global(Global, "variable", _), !flag(Global, "constant"), global_type(Global, Type), module_of(Global, Module), !target.rust(Module).

Decl counted(Alloca) descr [deferred(), mode("+")].
counted(Alloca) :- operand(Alloca, 0, Count), !int_value(Count, 1).

names_struct(Gep, Struct) :- layout.gep_field(Gep, 2, Struct, _).

# Only pointers that a call or an index is applied to are worth reading debug info for.
untyped(Base) :- inst(Gep, _, "getelementptr"), bare_offset(Gep), pointer.base(Gep, Base), !own_type(Base, _), !constant(Base, _).

Decl bare_offset(Gep) descr [deferred(), mode("+")].
bare_offset(Gep) :-
  type_operand(Gep, Byte), type_bits(Byte, 8), cfg.function_of(Gep, Function), !attribute(Function, "function", "optnone", _), call_arg(_, _, Gep).

# Code that cannot run may compute an address from itself.
follows_from(Source, Pointer, 0) :- pointer.copy(Pointer, Source), runs(Pointer).
follows_from(Source, Pointer, 0) :- pointer.cast(Pointer, Source), constant(Pointer, _).
follows_from(Source, Pointer, fn:if(fn:layout.gep_constant_part(Pointer, Bytes), fn:bit:signed(Bytes, 32), 0)) :-
  pointer.displaced(Pointer, Source), !names_struct(Pointer, _), !dead(Pointer).

# The parts around a byte of a type. Start is /shared if a struct begins with the part, and Position is /last if the
# part ends its struct, where a short array may stand for one of any length.
Decl part(Type, Offset, Part, Within, Start, Position) bound [/entity, /number, /entity, /number, /name, /name].
part(Type, Offset, Type, Offset, /alone, /inner) :- inside(_, Type, Offset), Offset >= 0.
part(Type, Offset, Member, fn:minus(Within, Begin), fn:if(fn:eq(Within, 0), /shared, /alone), fn:if(fn:member_after(Outer, Member, Begin), /inner, /last)) :-
  part(Type, Offset, Outer, Within, _, _), member_at(Outer, Within, Member, Begin).
part(Type, Offset, Element, fn:mod(Within, Size), Start, /inner) :-
  part(Type, Offset, Array, Within, Start, _), element_of(Array, Element), !is_leaf(Array), size_of(Element, Size), Size > 0.

Decl member_at(Struct, Offset, Member, Begin) descr [deferred(), mode("+", "+", "-", "-")].
member_at(Struct, Offset, Member, Begin) :-
  type_kind(Struct, "struct"), !is_union(Struct), layout.index_at(Struct, Offset, Index), layout.part(Struct, Index, Member, Begin).
member_at(Struct, Offset, Member, fn:div(Bit, 8)) :- described(), source.kind(Struct, "struct"), source.part_at(Struct, fn:mult(Offset, 8), _, Bit, _, Member).

Decl member_after(Struct, Member, Begin) descr [deferred(), mode("+", "+", "+")].
member_after(Struct, Member, Begin) :- size_of(Struct, Whole), size_of(Member, Size), fn:plus(Begin, Size, 8) <= Whole.

described() :- untyped(_).

is_union(Type) :- type_kind(Type, "struct"), entity_name(Type, Name), :string:starts_with(Name, "union.").

element_of(Array, Element) :- type_kind(Array, "array"), type_element(Array, Element).
element_of(Array, Element) :- described(), source.element(Array, Element).

is_array(Array) :- element_of(Array, _).

size_of(Type, Bytes) :- layout.size(Type, Bytes).
size_of(Type, Bytes) :- described(), source.kind(Type, _), source.size(Type, Bytes).

is_leaf(Type) :- :list:member(Kind, ["integer", "float", "pointer"]), type_kind(Type, Kind).
is_leaf(Type) :- described(), :list:member(Kind, ["scalar", "enum", "pointer"]), source.kind(Type, Kind).
is_leaf(Array) :- element_of(Array, Element), is_leaf(Element), !is_array(Element).

# Data that is written through a pointer, seen from its base.
Decl placed(Pointer, Path, Base, Placed) descr [deferred(), mode("+", "+", "-", "-")].
placed(Pointer, Path, Base, Placed) :-
  :match_cons(Path, Span, Rest), located(Pointer, Base, Offsets),
  moved(fn:list:cons(fn:if(fn:and(fn:itself(Rest), fn:fitted(Pointer, Span, Fitted)), Fitted, Span), Rest), Offsets, Placed).

# Strings that start in another field do not run into this one.
Decl fitted(Pointer, Span, Fitted) descr [deferred(), mode("+", "+", "-")].
fitted(Pointer, Span, [[Low, Low, 0], Size, fn:plus(Before, Low), Form]) :-
  room(Pointer, Before, After), stays_within(Pointer, Span, After), clipped(Span, fn:minus(0, Before), After, [[Low, Low, 0], Size, _, Form]).

Decl stays_within(Pointer, Span, After) descr [deferred(), mode("+", "+", "+")].
stays_within(_, [_, _, _, /text], _).
stays_within(_, [[Low, Low, 0], Size, _, _], After) :- Low >= 0, fn:plus(Low, Size) <= After.
stays_within(Pointer, [[Low, Low, 0], Size, _, _], _) :- fn:plus(Low, Size) >= fn:far(), field(Pointer, _, _).
