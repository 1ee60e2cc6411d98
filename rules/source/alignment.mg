# The alignment of types and members.
#
# Debug info states an alignment only where the source does, and never that something is packed.
# So each has two bounds. The most is what its type asks for, as far as offsets, sizes and variables
# allow. The least is what holes prove. A struct that has a hole, and no member out of line, is taken
# not to be packed.

Package source!

stated_align(Node, fn:div(Bits, 8)) :- stated(Node, "align", Bits), Bits >= 8, fn:bit:floor(Bits) = Bits.

# Up to version 18, Clang states what the attribute of a struct says, though its members may ask for more.
understated(Type) :- record(Type), stated_align(Type, _), module_of(Type, Module), clang(Module, Version), Version < 19.

exact_align(Type, Bytes) :- stated_align(Type, Bytes), is_type(Type), !understated(Type).
exact_align(Type, Bytes) :- understated(Type), witnessed_align(Type, Bytes).
exact_align(Type, Bytes) :- witnessed_align(Type, Bytes), !stated_align(Type, _).
exact_align(Type, Bytes) :- natural_align(Type, Bytes), !stated_align(Type, _).
exact_align(Atomic, Bytes) :- promoted(Atomic, Bytes), !stated_align(Atomic, _).
exact_align(Type, Bytes) :- aligned_like(Type, Next), exact_align(Next, Bytes).

aligned_like(Alias, Next) :- alias(Alias), based_on(Alias, Next), !stated_align(Alias, _), !promoted(Alias, _).
aligned_like(Array, Next) :- element(Array, _), based_on(Array, Next), !stated_align(Array, _), !vector(Array), !descriptor(Array).
aligned_like(Declared, Type) :- defined_as(Declared, Type).

# Microsoft's layout lets no typedef lower the alignment of a member.
declared_as(Part, Type) :- placed(_, _, Part, _, _), based_on(Part, Type), !unaligning(Part).
declared_as(Part, Type) :- placed(_, _, Part, _, Type), microsoft(Part), !unaligning(Part).

# On Windows, a bit-field does not align a union.
unaligning(Member) :- kind(Union, "union"), member(Union, Member, _, _, _), bit_field(Member), module_of(Union, Module), target.os(Module, "windows").

# The upper bound.

Decl most_align(Type, Bytes) descr [fundep([Type], [Bytes]), merge([Bytes], "max")] bound [/metadata, /number].
most_align(Type, 1) :- kind(Type, _).
most_align(Type, Bytes) :- exact_align(Type, Bytes).
most_align(Type, Bytes) :- understated(Type), stated_align(Type, Bytes).
most_align(Type, Bytes) :- aligned_like(Type, Next), most_align(Next, Bytes).
most_align(Type, fn:gcd(Allowed, 16)) :- opaque(Type), ceiling(Type, Allowed), Allowed > 0.
most_align(Owner, Bytes) :- placed(Owner, _, Part, _, _), most_part_align(Part, Bytes).
most_align(Class, fn:gcd(Bytes, Allowed)) :- virtual_ancestor(Class, Base), most_align(Base, Bytes), ceiling(Class, Allowed).
most_align(Class, fn:gcd(fn:div(Word, 8), Allowed)) :- table_pointer(Class, _, Word), microsoft(Class), ceiling(Class, Allowed).

Decl most_part_align(Part, Bytes) descr [fundep([Part], [Bytes]), merge([Bytes], "max")] bound [/metadata, /number].
most_part_align(Part, fn:gcd(Bytes, Allowed)) :- allowed(Part, Allowed), stated_align(Part, Bytes).
most_part_align(Part, fn:gcd(Bytes, Allowed)) :- allowed(Part, Allowed), declared_as(Part, Type), most_align(Type, Bytes).

# A number that the alignment of a struct divides, and one that the alignment of a part does.
ceiling(Type, Bytes) :- record(Type), exact_align(Type, Bytes).
ceiling(Type, fn:if(fn:variable_align(Type, Bytes), fn:gcd(Size, Bytes), Size)) :- rounded_size(Type, Size), !exact_align(Type, _).

allowed(Part, fn:if(fn:bit_field(Part), Bytes, fn:gcd(fn:div(Offset, 8), Bytes))) :- placed(Owner, _, Part, Offset, _), ceiling(Owner, Bytes).

# The lower bound.

Decl least_align(Type, Bytes) descr [fundep([Type], [Bytes]), merge([Bytes], "max")] bound [/metadata, /number].
least_align(Type, 1) :- kind(Type, _).
least_align(Type, Bytes) :- exact_align(Type, Bytes).
least_align(Type, Bytes) :- understated(Type), stated_align(Type, Bytes).
least_align(Type, Bytes) :- aligned_like(Type, Next), least_align(Next, Bytes).
least_align(Owner, Bytes) :- placed(Owner, _, Part, _, _), least_part_align(Part, Bytes).
least_align(Type, Bytes) :- tail_gap(Type, _, Bits), most_align(Type, Most), proves(Bits, Most, Bytes).
least_align(Class, fn:gcd(Bytes, Most)) :- virtual_ancestor(Class, Base), least_align(Base, Bytes), most_align(Class, Most).

Decl least_part_align(Part, Bytes) descr [fundep([Part], [Bytes]), merge([Bytes], "max")] bound [/metadata, /number].
least_part_align(Part, 1) :- most_part_align(Part, _).
least_part_align(Part, Bytes) :- after_gap(_, Part, Bits), !bit_field(Part), most_part_align(Part, Most), proves(Bits, Most, Bytes).
least_part_align(Part, fn:gcd(Bytes, Most)) :- in_line(Part), declared_as(Part, Type), least_align(Type, Bytes), most_part_align(Part, Most).
least_part_align(Part, fn:gcd(Bytes, Most)) :- stated_align(Part, Bytes), !repeats_align(Part), most_part_align(Part, Most).

# A gap that an alignment leaves is shorter than that alignment.
Decl proves(Gap, Most, Bytes) descr [deferred(), mode("+", "+", "-")] bound [/number, /number, /number].
proves(Gap, Most, Bytes) :- Bytes = fn:bit:ceil(fn:plus(fn:div(Gap, 8), 1)), Bytes <= Most.

after_gap(Owner, Part, Bits) :- inner_gap(Owner, Start, Bits), Bits >= 8, piece(Owner, Part, fn:plus(Start, Bits), _, _).

# A member repeats what its type states, even if it is packed. An attribute of its own outweighs packing.
repeats_align(Part) :- stated_align(Part, Bytes), declared_as(Part, Type), most_align(Type, Bytes).

# A part that is aligned as its type asks. The attribute packed does not apply to bases.
in_line(Part) :- unpacked(Owner), placed(Owner, _, Part, _, _).
in_line(Part) :- base(Class, Part, _, _), !stated_align(Class, _).

unpacked(Type) :- after_gap(Type, Part, Bits), !stated_align(Part, _), most_part_align(Part, Most), proves(Bits, Most, _), !out_of_line(Type).
unpacked(Type) :- tail_gap(Type, _, Bits), Bits >= 8, most_align(Type, Most), proves(Bits, Most, _), !attributed(Type), !out_of_line(Type).
unpacked(Type) :- witnessed_align(Type, Bytes), Bytes > 1, !attributed(Type), !out_of_line(Type).

# A struct that may owe its alignment to something that packing leaves alone.
attributed(Type) :- record(Type), stated_align(Type, _).
attributed(Type) :- placed(Type, _, Part, _, _), stated_align(Part, _).
attributed(Class) :- base(Class, _, _, _).

out_of_line(Type) :-
  placed(Type, /member, Member, _, _), declared_as(Member, Declared), exact_align(Declared, Bytes), most_part_align(Member, Most), Most < Bytes.
out_of_line(Type) :-
  member(Type, Member, Offset, Bits, Declared), bit_field(Member), exact_align(Declared, Bytes), bits(Declared, Room),
  Bits <= Room, fn:plus(fn:mod(Offset, fn:mult(Bytes, 8)), Bits) > Room.

# The likeliest value.

Decl align_bounds(Type, Least, Most)
  descr [doc("The least and the most alignment, in bytes, that a bare type may have. They differ where it may be packed, which debug info does not say."),
         example("source.align_bounds(Type, Least, Most), Least < Most")]
  bound [/metadata, /number, /number].
align_bounds(Type, Least, Most) :- kind(Type, _), least_align(Type, Least), most_align(Type, Most).

Decl align(Type, Bytes)
  descr [doc("The alignment of a bare type in bytes. Where align_bounds leaves it open, a struct counts as packed only if a member is out of line."),
         example(`source.title(Type, Name), source.align(Type, Bytes)`)]
  bound [/metadata, /number].
align(Type, Bytes) :- kind(Type, _), likely_align(Type, Bytes).

Decl likely_align(Type, Bytes) descr [fundep([Type], [Bytes]), merge([Bytes], "max")] bound [/metadata, /number].
likely_align(Type, Bytes) :- least_align(Type, Bytes).
likely_align(Type, Bytes) :- opaque(Type), most_align(Type, Bytes).
likely_align(Type, Bytes) :- aligned_like(Type, Next), likely_align(Next, Bytes).
likely_align(Owner, Bytes) :- placed(Owner, _, Part, _, _), likely_part_align(Part, Bytes).
likely_align(Class, fn:gcd(Bytes, Most)) :- virtual_ancestor(Class, Base), likely_align(Base, Bytes), most_align(Class, Most).
likely_align(Class, fn:gcd(fn:div(Word, 8), Most)) :- table_pointer(Class, _, Word), microsoft(Class), most_align(Class, Most).

Decl likely_part_align(Part, Bytes) descr [fundep([Part], [Bytes]), merge([Bytes], "max")] bound [/metadata, /number].
likely_part_align(Part, Bytes) :- least_part_align(Part, Bytes).
likely_part_align(Part, fn:gcd(Bytes, Most)) :-
  placed(Owner, _, Part, _, _), !packed(Owner), declared_as(Part, Type), likely_align(Type, Bytes), most_part_align(Part, Most).

packed(Type) :- out_of_line(Type).
packed(Type) :- placed(Type, /member, Member, _, _), declared_as(Member, Declared), least_align(Declared, Bytes), most_part_align(Member, Most), Most < Bytes.
