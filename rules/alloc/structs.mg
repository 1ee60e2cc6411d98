# The tag of an access often names no struct: clang gives a union's members that of char, and the optimiser loses paths as it
# merges and splits. A neighbour through the same pointer may still name it. That keeps the kind of a tagged union apart from its value.
#
# Tags do not say what a union holds, nor how wide a field is, so this needs debug info.

Package alloc!

tagged(Inst, Tag, Pointer) :- attachment(Inst, "tbaa", Tag), plain_access(Inst, Pointer, _).

names_field(Inst, Struct, Offset) :- tagged(Inst, Tag, _), tag(Tag, Struct, Type, Offset), Struct != Type.

witness(Anchor, fn:minus(At, Offset), Struct, Inst) :- names_field(Inst, Struct, Offset), tagged(Inst, _, Pointer), anchored(Pointer, Anchor, At).

struct_at(Anchor, Start, Struct) :- witness(Anchor, Start, Struct, _).

fits_field(Inst, Anchor, Start, Struct, Offset) :-
  tagged(Inst, Tag, Pointer), tag(Tag, Type, Type, _), anchored(Pointer, Anchor, At), struct_at(Anchor, Start, Struct), Offset = fn:minus(At, Start),
  field_of(Struct, Offset, Field), is_kind_of(Field, Type), plain_field(Struct, Offset, Width), spans(Inst, _, _, Bytes), Bytes <= Width.

Decl is_kind_of(Field, Type) descr [deferred(), mode("+", "+")].
is_kind_of(Type, Type).
is_kind_of(Field, Type) :- ancestor(Field, Type).

contested(Inst) :- fits_field(Inst, _, _, Struct, _), fits_field(Inst, _, _, Other, _), Struct != Other.

inferred_field(Inst, Struct, Offset) :-
  fits_field(Inst, Anchor, Start, Struct, Offset), !contested(Inst), witness(Anchor, Start, Struct, Witness), runs_with(Inst, Witness).

Decl runs_with(Inst, Other) descr [deferred(), mode("+", "+")].
runs_with(Inst, Other) :- inst(Inst, Block, _), inst(Other, Earlier, _), cfg.dominates(Earlier, Block).

# What debug info says of the structs. Several records may go by one name, and all must agree.

record_of(Struct, Record) :- struct_at(_, _, Struct), md_operand_string(Struct, 0, Name), record_name(Record, Name).

record_name(Record, Name) :-
  source.kind(Record, "struct"), !source.opaque(Record), Name = fn:if(fn:md_string(Record, "identifier", Mangled), Mangled, fn:source.name(Record)).

plain_member(Record, fn:div(Offset, 8), fn:div(Bits, 8)) :-
  record_of(_, Record), source.member(Record, Member, Offset, Bits, Type), !source.bit_field(Member), !has_parts(Type).

has_parts(Type) :- source.kind(Type, Kind), :list:member(Kind, ["struct", "array"]).
has_parts(Union) :- source.kind(Union, "union"), source.member(Union, _, _, _, Type), has_parts(Type).

plain_field(Struct, Offset, Width) :- some_plain_field(Struct, Offset, Width), !disputed(Struct, Offset).

some_plain_field(Struct, Offset, Width) :- record_of(Struct, Record), plain_member(Record, Offset, Width).

disputed(Struct, Offset) :- some_plain_field(Struct, Offset, Width), record_of(Struct, Record), !plain_member(Record, Offset, Width).

# Two structs in one union take turns in its memory.

Decl part_of(Outer, Inner, Offsets) descr [deferred(), mode("+", "-", "-")].
part_of(Outer, Inner, [Bytes, Bytes, 0]) :- source.member(Outer, _, Bits, _, Inner), Bytes = fn:div(Bits, 8).
part_of(Outer, Inner, [Bytes, Bytes, 0]) :- source.base(Outer, _, Bits, Inner), Bytes = fn:div(Bits, 8).
part_of(Outer, Inner, fn:onward()) :- source.virtual_base(Outer, Inner).
part_of(Outer, Inner, fn:onward()) :- source.element(Outer, Inner).

Decl in_union(Union, Type, Offsets) descr [fundep([Union, Type], [Offsets]), merge([Offsets], "strided"), widen([Offsets], "unbounded", 3)].
in_union(Union, Union, [0, 0, 0]) :- source.kind(Union, "union").
in_union(Union, Inner, fn:strided:plus(Offsets, Shift)) :- in_union(Union, Outer, Offsets), part_of(Outer, Inner, Shift).

struct_in_union(Union, Struct, Offsets) :- in_union(Union, Record, Offsets), record_of(Struct, Record).

take_turns(Struct, Offsets, Other, OtherOffsets) :-
  inferred_field(_, Struct, _), struct_in_union(Union, Struct, Offsets), struct_in_union(Union, Other, OtherOffsets), Other != Struct.

Decl overlaid(Struct, Offset, Bytes, Other, OtherOffset, OtherBytes) descr [deferred(), mode("+", "+", "+", "+", "+", "+")].
overlaid(Struct, Offset, Bytes, Other, OtherOffset, OtherBytes) :-
  take_turns(Struct, Starts, Other, OtherStarts),
  may_share_byte(fn:strided:plus(Starts, [Offset, Offset, 0]), Bytes, fn:strided:plus(OtherStarts, [OtherOffset, OtherOffset, 0]), OtherBytes).
# As with tags, two structs may also begin alike.
overlaid(_, Offset, Bytes, _, OtherOffset, OtherBytes) :- may_share_byte([Offset, Offset, 0], Bytes, [OtherOffset, OtherOffset, 0], OtherBytes).

# The test.

known_field(Inst, Struct, Offset, Bytes, Root) :- inferred_field(Inst, Struct, Offset), sized_and_rooted(Inst, Bytes, Root).
known_field(Inst, Struct, Offset, Bytes, Root) :- names_field(Inst, Struct, Offset), record_of(Struct, _), sized_and_rooted(Inst, Bytes, Root).

Decl sized_and_rooted(Inst, Bytes, Root) descr [deferred(), mode("+", "-", "-")].
sized_and_rooted(Inst, Bytes, Root) :- spans(Inst, _, _, Bytes), tagged(Inst, Tag, _), tag_root(Tag, Root).

Decl fields_apart(Inst, Other) descr [deferred(), mode("+", "+")].
fields_apart(Inst, Other) :-
  inferred_field(Inst, Struct, Offset), known_field(Inst, Struct, Offset, Bytes, Root), known_field(Other, OtherStruct, OtherOffset, OtherBytes, Root),
  !overlaid(Struct, Offset, Bytes, OtherStruct, OtherOffset, OtherBytes), tagged(Other, OtherTag, _), !lies_in(OtherTag, Struct, Offset).
