# What a type holds by value: members, bases, the variants of a Rust enum, the elements of an array.
#
# Offsets and widths are in bits, from the start of the type that holds the part. No type here
# holds itself, however indirectly: a part that would close such a cycle is left out.

Package source!

# What debug info claims, cycles included. Role is /member, /base, /variant or /discriminant.
claimed(Owner, /member, Member) :-
  record(Owner), listed(Owner, _, Member), tag(Member, "DW_TAG_member"), !md_keyword(Member, "flags", "DIFlagStaticMember").
claimed(Owner, /base, Base) :-
  record(Owner), listed(Owner, _, Base), tag(Base, "DW_TAG_inheritance"), !md_keyword(Base, "flags", "DIFlagVirtual"),
  !md_keyword(Base, "flags", "DIFlagIndirectVirtualBase").
claimed(Owner, /variant, Variant) :- variant_part(Owner, Part), listed(Part, _, Variant), tag(Variant, "DW_TAG_member").
claimed(Owner, /discriminant, Member) :- variant_part(Owner, Part), md_ref(Part, "discriminator", Member).

record(Type) :- kind(Type, "struct").
record(Type) :- kind(Type, "union").

variant_part(Owner, Part) :- tag(Part, "DW_TAG_variant_part"), listed(Owner, _, Part), record(Owner).

Decl part_type(Part, Type) descr [deferred(), mode("+", "-")] bound [/metadata, /metadata].
part_type(Part, Bare) :- based_on(Part, Type), bare(Type, Bare).

holds(Owner, Type) :- claimed(Owner, _, Part), part_type(Part, Type).
holds(Array, Element) :- kind(Array, "array"), part_type(Array, Element).

Decl knot(Type, First) descr [graph("components", "holds")] bound [/metadata, /metadata].

circular(Outer, Inner) :- holds(Outer, Inner), knot(Outer, First), knot(Inner, First).

placed(Owner, Role, Part, Offset, Type) :-
  claimed(Owner, Role, Part), part_type(Part, Type), !circular(Owner, Type), offset(Part, Offset).

Decl offset(Part, Bits) descr [deferred(), mode("+", "-")] bound [/metadata, /number].
offset(Part, Bits) :- stated(Part, "offset", Bits).
offset(Part, 0) :- !md_number(Part, "offset", _), !md_ref(Part, "offset", _).

# A member may be wider than its type, as a Fortran pointer with its descriptor is. One that states
# no width takes its type's. An empty class that [[no_unique_address]] lays over another member has none.
width(Part, Bits) :- placed(_, _, Part, _, _), stated(Part, "size", Bits), !overlaid(Part).
width(Part, Bits) :- widthless(Part, Type), bits(Type, Bits), !overlaid(Part).
width(Part, 0) :- widthless(Part, Type), !bits(Type, _).
width(Part, 0) :- overlaid(Part).

widthless(Part, Type) :- placed(_, _, Part, _, Type), !md_number(Part, "size", _).

overlaid(Member) :- placed(_, /member, Member, _, _), beneath_data(Member).
overlaid(Member) :- doubled(_, Member).
overlaid(Member) :- widthless(Member, Type), tag(Member, "DW_TAG_member"), record(Type), !occupied(Type).

beneath_data(Part) :- hollow_part(Struct, Part, Offset), data_at(Struct, Offset).
beneath_data(Part) :- hollow_part(Class, Part, 0), borrows_pointer(Class).
beneath_data(Part) :-
  hollow_part(Struct, Part, Offset), data_starts(Struct, Starts), sorted.last_before(Starts, Offset, Start),
  placed(Struct, /member, Other, Start, Type), !record(Type), stated(Other, "size", Bits), Offset < fn:plus(Start, Bits).

# Of two empty members at one offset, either could be the one that takes a byte.
doubled(Struct, Member) :-
  hollow_part(Struct, Member, Offset), hollow_part(Struct, Other, Offset), claimed(Struct, /member, Member), claimed(Struct, /member, Other),
  :precedes(Other, Member), !beneath_data(Member).

hollow_part(Struct, Part, Offset) :- placed(Struct, _, Part, Offset, Type), hollow(Type), kind(Struct, "struct").

data_at(Owner, Offset) :- placed(Owner, _, _, Offset, Type), solid(Type).

data_starts(Struct, Sorted) :-
  data_at(Struct, Offset), !variant_part(Struct, _) |> do fn:group_by(Struct), let Sorted = fn:collect(Offset).

# A type that holds data, unlike an empty class or a variant without fields.
solid(Type) :- bits(Type, Bits), Bits > 0, !record(Type).
solid(Type) :- opaque(Type), !bits(Type, 8).
solid(Class) :- virtual_base(Class, _).
solid(Owner) :- holds(Owner, Inner), solid(Inner), record(Owner).

# A type that has data or members. If these are all empty classes, it may yet be empty by [[no_unique_address]].
occupied(Type) :- solid(Type).
occupied(Type) :- claimed(Type, /member, Member), md_number(Member, "size", Bits), Bits > 0.
occupied(Owner) :- holds(Owner, Inner), occupied(Inner), record(Owner).

# A class that is empty, or may be.
hollow(Class) :- record(Class), !solid(Class), bits(Class, Bits), Bits > 0.

Decl member(Owner, Member, Offset, Bits, Type)
  descr [doc("A data member of a struct, class or union, with its offset and width in bits and its bare type. A flexible array has width 0. Static members do not count."),
         example("source.member(Struct, Member, Offset, Bits, _), source.name(Member, Name)")]
  bound [/metadata, /metadata, /number, /number, /metadata].
member(Owner, Member, Offset, Bits, Type) :- placed(Owner, /member, Member, Offset, Type), width(Member, Bits).

Decl bit_field(Member)
  descr [doc("A member that is a bit-field."),
         example("source.bit_field(Member), source.member(Struct, Member, Offset, Bits, _)")]
  bound [/metadata].
bit_field(Member) :- md_keyword(Member, "flags", "DIFlagBitField").
bit_field(Member) :- member(_, Member, _, Bits, Type), encoding(Type, _), bits(Type, Whole), Bits < Whole.

Decl base(Class, Inheritance, Offset, Base)
  descr [doc("A direct base class that is not virtual, and its offset in bits."),
         example("source.base(Class, _, Offset, Base)")]
  bound [/metadata, /metadata, /number, /metadata].
base(Class, Inheritance, Offset, Base) :- placed(Class, /base, Inheritance, Offset, Base).

Decl virtual_base(Class, Base)
  descr [doc("A direct virtual base class. See virtual_part for where it lies."),
         example("source.virtual_base(Class, Base)")]
  bound [/metadata, /metadata].
virtual_base(Class, Base) :- virtual_link(Class, _, _, Base).

virtual_link(Class, Index, Inheritance, Base) :-
  tag(Inheritance, "DW_TAG_inheritance"), md_keyword(Inheritance, "flags", "DIFlagVirtual"),
  listed(Class, Index, Inheritance), part_type(Inheritance, Base).

Decl variant(Enum, Variant, Offset, Type)
  descr [doc("A variant of a Rust enum with data. Type is a struct of its fields, which lies at Offset bits, over the other variants and the discriminant."),
         example("source.variant(Enum, Variant, _, Type), source.name(Variant, Name)")]
  bound [/metadata, /metadata, /number, /metadata].
variant(Enum, Variant, Offset, Type) :- placed(Enum, /variant, Variant, Offset, Type).

Decl discriminant(Enum, Offset, Bits, Type)
  descr [doc("The bits of a Rust enum that tell its variants apart. If one variant has no variant_value, they are a niche in a field of that one."),
         example("source.discriminant(Enum, Offset, Bits, _)")]
  bound [/metadata, /number, /number, /metadata].
discriminant(Enum, Offset, Bits, Type) :- placed(Enum, /discriminant, Member, Offset, Type), width(Member, Bits).

Decl variant_value(Variant, Value)
  descr [doc("The value of the discriminant that selects a variant, if it fits 64 bits."),
         example("source.variant_value(Variant, Value), source.name(Variant, Name)")]
  bound [/metadata, /number].
variant_value(Variant, Value) :- variant(_, Variant, _, _), md_number(Variant, "extraData", Value).

# Arrays.

Decl element(Array, Element)
  descr [doc("The bare type of an array's elements, below all its dimensions. The elements of a descriptor lie elsewhere."),
         example("source.element(Array, Element), source.length(Array, Length)")]
  bound [/metadata, /metadata].
element(Array, Element) :- kind(Array, "array"), holds(Array, Element), !circular(Array, Element).

Decl descriptor(Array)
  descr [doc("A Fortran array that is allocatable, a pointer or of assumed shape: the object holds the address and bounds of its elements."),
         example("source.descriptor(Array), source.element(Array, Element)")]
  bound [/metadata].
descriptor(Array) :- kind(Array, "array"), md_ref(Array, "dataLocation", _).

Decl dimension(Array, Index, Count)
  descr [doc("The number of elements along a dimension of an array, from 0 in the order of the source, if it is constant."),
         example("source.dimension(Array, Index, Count)")]
  bound [/metadata, /number, /number].
dimension(Array, Index, Count) :- subrange(Array, Index, Range), stated(Range, "count", Count).
dimension(Array, Index, fn:greatest(Count, 0)) :-
  subrange(Array, Index, Range), !md_number(Range, "count", _), md_number(Range, "upperBound", Upper), lower_bound(Range, Lower),
  Count = fn:wrap:plus(fn:wrap:minus(Upper, Lower), 1), Count < fn:endless_bits().

subrange(Array, Index, Range) :- kind(Array, "array"), listed(Array, Index, Range).

# The languages that state an upper bound count from 1.
lower_bound(Range, Lower) :- subrange(_, _, Range), md_number(Range, "lowerBound", Lower).
lower_bound(Range, 1) :- subrange(_, _, Range), !md_number(Range, "lowerBound", _), !md_ref(Range, "lowerBound", _).

Decl product(Array, Dimensions, Length) bound [/metadata, /number, /number].
product(Array, 0, 1) :- kind(Array, "array"), !descriptor(Array).
product(Array, fn:plus(Index, 1), fn:mult(Length, Count)) :-
  product(Array, Index, Length), dimension(Array, Index, Count), Length < fn:div(fn:endless_bits(), fn:greatest(Count, 1)).

Decl length(Array, Length)
  descr [doc("The number of elements of an array in all its dimensions. Flexible and variable-length arrays and descriptors have no row."),
         example("source.length(Array, Length), Length > 100")]
  bound [/metadata, /number].
length(Array, Length) :- product(Array, Dimensions, Length), Dimensions > 0, !subrange(Array, Dimensions, _).

unbounded(Array) :- kind(Array, "array"), !length(Array, _), md_number(Array, "size", 0).
