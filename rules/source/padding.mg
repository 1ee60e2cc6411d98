# Alignment, and the bits of a type that hold nothing.
#
# Debug info states an alignment only where the source does, and never that a struct is packed.
# So a member counts as aligned as its type, or as far as its offset and the struct's size allow.

Package source!

Decl stated_align(Node, Bytes) descr [private()] bound [/metadata, /number].
stated_align(Node, fn:div(Bits, 8)) :- stated(Node, "align", Bits), Bits >= 8, fn:bit:and(Bits, fn:minus(Bits, 1)) = 0.

Decl align(Type, Bytes)
  descr [doc("The alignment of a bare type in bytes. For a packed or opaque type, it is the most that its size and offsets allow."),
         example(`source.title(Type, Name), source.align(Type, Bytes)`),
         fundep([Type], [Bytes]), merge([Bytes], "max")]
  bound [/metadata, /number].
align(Type, 1) :- kind(Type, _).
align(Type, Bytes) :- kind(Type, _), stated_align(Type, Bytes).
align(Type, Bytes) :- unit(Type, Class, Bits), !stated_align(Type, _), target_align(Class, Bits, Bytes).
align(Type, fn:gcd(fn:div(Bits, 8), 16)) :- unit(Type, Class, Bits), Bits > 0, !stated_align(Type, _), !target_align(Class, Bits, _).
align(Vector, fn:gcd(Bytes, 4096)) :- md_keyword(Vector, "flags", "DIFlagVector"), kind(Vector, "array"), size(Vector, Bytes), Bytes > 0.
align(Array, Bytes) :- element(Array, Element), !descriptor(Array), align(Element, Bytes).
align(Owner, Bytes) :- placed(Owner, _, Part, _, _), !stated_align(Owner, _), part_align(Part, Bytes).
align(Class, Bytes) :- virtual_base(Class, Base), align(Base, Bytes).

# The machine's value that a type without parts is made of.
Decl unit(Type, Class, Bits) descr [private()] bound [/metadata, /string, /number].
unit(Type, "float", Bits) :- encoding(Type, "DW_ATE_float"), bits(Type, Bits).
unit(Type, "float", fn:div(Bits, 2)) :- encoding(Type, "DW_ATE_complex_float"), bits(Type, Bits).
unit(Type, "integer", Bits) :- encoding(Type, Encoding), !:string:ends_with(Encoding, "float"), bits(Type, Bits).
unit(Type, "pointer", Bits) :- :list:member(Kind, ["pointer", "other"]), kind(Type, Kind), bits(Type, Bits).
unit(Type, "pointer", fn:least(Bits, Word)) :- kind(Type, "member_pointer"), bits(Type, Bits), pointer_bits(Word).
unit(Type, "opaque", Bits) :- opaque(Type), record(Type), bits(Type, Bits).

Decl target_align(Class, Bits, Bytes) descr [private()] bound [/string, /number, /number].
target_align(Class, Bits, fn:div(Abi, 8)) :- data_layout_align(_, Class, Bits, Abi, _), Bits <= 64, Abi >= 8.
target_align("pointer", Bits, fn:div(Abi, 8)) :- data_layout_pointer(_, 0, Bits, Abi, _, _), Abi >= 8.

Decl part_align(Part, Bytes) descr [private(), fundep([Part], [Bytes]), merge([Bytes], "max")] bound [/metadata, /number].
part_align(Part, fn:gcd(Bytes, Allowed)) :- allowed(Part, _, Allowed), stated_align(Part, Bytes).
part_align(Part, fn:gcd(Bytes, Allowed)) :- allowed(Part, Type, Allowed), !stated_align(Part, _), align(Type, Bytes).
part_align(Part, fn:gcd(fn:gcd(Bytes, 16), Allowed)) :-
  allowed(Part, Type, Allowed), based_on(Part, Declared), atomic(Declared), size(Type, Bytes), Bytes <= 16.

Decl allowed(Part, Type, Multiple) descr [private()] bound [/metadata, /metadata, /number].
allowed(Part, Type, fn:gcd(fn:div(Offset, 8), Size)) :- placed(Owner, _, Part, Offset, Type), size(Owner, Size), !bit_field(Part).
allowed(Part, Type, Size) :- placed(Owner, _, Part, _, Type), size(Owner, Size), bit_field(Part).

Decl atomic(Type) descr [private()] bound [/metadata].
atomic(Type) :- tag(Type, "DW_TAG_atomic_type").
atomic(Type) :- atomic(Next), based_on(Type, Next), alias(Type).

# Holes.

# A type whose every part is known, so that what lies between them is padding. The struct of a
# Rust variant is not, since the discriminant lies in it.
Decl complete(Type) descr [private()] bound [/metadata].
complete(Type) :- record(Type), bits(Type, _), occupied(Type), !opaque(Type), !doubtful(Type).

Decl doubtful(Type) descr [private()] bound [/metadata].
doubtful(Owner) :- claimed(Owner, _, Part), !width(Part, _).
doubtful(Class) :- base(Class, _, _, Base), !bits(Base, _).
doubtful(Enum) :- variant_part(Enum, _).
doubtful(Type) :- variant(_, _, _, Type).

Decl boundary(Type, Bit) descr [private()] bound [/metadata, /number].
boundary(Type, 0) :- complete(Type).
boundary(Type, Offset) :- complete(Type), piece(Type, _, Offset, _, _).
boundary(Type, fn:plus(Offset, Bits)) :- complete(Type), piece(Type, _, Offset, Bits, _).

Decl boundaries(Type, Bits) descr [private()] bound [/metadata, /list].
boundaries(Type, Sorted) :- boundary(Type, Bit) |> do fn:group_by(Type), let Sorted = fn:collect(Bit).

Decl hole(Struct, Offset, Bits)
  descr [doc("Bits of a struct, before one of its members or bases, that none of them covers. Padding within a member belongs to that member's type."),
         example("source.hole(Struct, Offset, Bits), source.title(Struct, Name)")]
  bound [/metadata, /number, /number].
hole(Struct, Offset, fn:minus(fn:list:get(Sorted, Next), Offset)) :-
  boundaries(Struct, Sorted), :list:at(Sorted, Index, Offset), Next = fn:plus(Index, 1), Next < fn:list:len(Sorted),
  !part_at(Struct, Offset, _, _, _, _).

Decl tail_padding(Type, Offset, Bits)
  descr [doc("Bits of a struct or union after its last member. A class with virtual bases has no row, since they lie there."),
         example("source.tail_padding(Type, _, Bits), source.title(Type, Name)")]
  bound [/metadata, /number, /number].
tail_padding(Type, End, fn:minus(Bits, End)) :- data_end(Type, End), bits(Type, Bits), End < Bits, !has_virtual_base(Type).

Decl data_end(Type, Bit) descr [private(), fundep([Type], [Bit]), merge([Bit], "max")] bound [/metadata, /number].
data_end(Type, Offset) :- complete(Type), piece(Type, _, Offset, _, _).
data_end(Type, fn:plus(Offset, Bits)) :- complete(Type), piece(Type, Part, Offset, Bits, _), !flexible(Type, Part).

Decl gap(Type, Offset, Bits) descr [private()] bound [/metadata, /number, /number].
gap(Type, Offset, Bits) :- hole(Type, Offset, Bits).
gap(Type, Offset, Bits) :- tail_padding(Type, Offset, Bits).

Decl padding(Type, Bits)
  descr [doc("The bits of a type's holes and tail padding together, if it has any."),
         example("source.padding(Type, Bits), source.title(Type, Name)")]
  bound [/metadata, /number].
padding(Type, Sum) :- gap(Type, _, Bits) |> do fn:group_by(Type), let Sum = fn:sum(Bits).
