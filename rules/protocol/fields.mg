# Fields, by which a write in one function is matched with a read in another.
#
# A field is [Struct, Index], [Global, Offset], [Tag, /tbaa], [/bytes, Offset], or [Type, /any] if nothing tells more.

Package protocol!

Decl field(Access, Field) bound [/value, /list].
field(Load, Field) :- reads(Load, Pointer), field_at(Pointer, Load, Field).
field(Store, Field) :- writes(Store, Value, Pointer), field_at(Pointer, Value, Field).
field(Access, [Tag, /tbaa]) :- attachment(Access, "tbaa", Tag), md_operand(Tag, 0, Outer), md_operand(Tag, 1, Inner), Outer != Inner.

Decl field_at(Pointer, Value, Field) descr [deferred(), mode("+", "+", "-")].
field_at(Pointer, _, [Global, fn:if(fn:is_number(Offset), Offset, /element)]) :- place(Pointer, [/global, Global], Offset).
field_at(Pointer, _, Member) :- ssa.value(Pointer, Origin), member(Origin, Member).
field_at(Pointer, Value, [Type, /any]) :- !place(Pointer, [/global, _], _), ssa.value(Pointer, Origin), !member(Origin, _), value_type(Value, Type).

member(Gep, [fn:layout.shared_name(Struct), Index]) :-
  layout.gep_field(Gep, Position, Struct, Index), !operand(Gep, fn:plus(Position, 1), _), !to_struct(Gep, _).
member(Pointer, [fn:layout.shared_name(Struct), 0]) :- to_struct(Pointer, Struct).
member(Gep, [/bytes, Bytes]) :- layout.gep_offset(Gep, Bytes), inst(Gep, _, _), type_operand(Gep, Type), type_bits(Type, 8).

to_struct(Gep, Type) :- layout.gep_result_type(Gep, Type), type_field(Type, 1, _).
to_struct(Global, Type) :- global(Global, "variable", _), global_type(Global, Type), type_kind(Type, "struct").
