# The room that a C++ class takes within another.
#
# Under the Itanium ABI, what follows a base or a [[no_unique_address]] member may lie in its tail
# padding, unless its class is plain old data. Debug info does not always tell which it is, so sizes
# here have a Side: /least takes the padding to be reusable in doubt, and /most takes it not to be.

Package source!

Decl side(Side) descr [enum(/least, /most)].

has_virtual_base(Class) :- virtual_ancestor(Class, _).

Decl virtual_ancestor(Class, Base)
  descr [doc("A virtual base of a class, or of any of its bases."),
         example("source.virtual_ancestor(Class, Base)")]
  bound [/metadata, /metadata].
virtual_ancestor(Class, Base) :- virtual_base(Class, Base).
virtual_ancestor(Class, Base) :- virtual_base(Class, Middle), virtual_ancestor(Middle, Base).
virtual_ancestor(Class, Base) :- base(Class, _, _, Middle), virtual_ancestor(Middle, Base).

Decl table_pointer(Class, Offset, Bits)
  descr [doc("A pointer through which a class finds its virtual bases, and for which debug info has no member."),
         example("source.table_pointer(Class, Offset, Bits)")]
  bound [/metadata, /number, /number].
table_pointer(Class, 0, Word) :- borrows_pointer(Class), word(Class, Word).
table_pointer(Class, fn:mult(Bytes, 8), Word) :-
  virtual_link(Class, _, Inheritance, _), microsoft(Class), !inherits_virtual_base(Class),
  stated(Inheritance, "extraData", Bytes), Bytes < 4294967296, word(Class, Word).

inherits_virtual_base(Class) :- base(Class, _, _, Base), has_virtual_base(Base).

# A class that shares its vtable pointer with a virtual base, which is then called primary.
borrows_pointer(Class) :- virtual_base(Class, _), !microsoft(Class), !data_at(Class, 0).

# Tail padding.

reusable(Side, Class) :- side(Side), surely_reusable(Class), !microsoft(Class).
reusable(/least, Class) :- maybe_reusable(Class), !microsoft(Class).

surely_reusable(Class) :- record(Class), md_keyword(Class, "flags", "DIFlagNonTrivial").
surely_reusable(Class) :- has_virtual_base(Class).
surely_reusable(Class) :- trimmed(Class, _).
surely_reusable(Class) :- intruded(Part, _), placed(_, _, Part, _, Class).
surely_reusable(Class) :- no_aggregate(Class), module_of(Class, Module), !later_pod(Module).
surely_reusable(Class) :- holds(Class, Inner), surely_reusable(Inner).

maybe_reusable(Class) :- no_aggregate(Class).
maybe_reusable(Class) :- opaque(Class), record(Class).
maybe_reusable(Class) :- record(Class), listed(Class, _, Method), md_node(Method, "DISubprogram"), name(Method, Name), special_member(Class, Name).
maybe_reusable(Class) :- holds(Class, Inner), maybe_reusable(Inner).

# These make a class more than plain old data unless they are defaulted, which debug info does not say.
Decl special_member(Class, Name) descr [deferred(), mode("+", "+")] bound [/metadata, /string].
special_member(Class, Name) :- name(Class, Full), :string:starts_with(fn:string:concat(Full, "<"), fn:string:concat(Name, "<")).
special_member(Class, Name) :- record(Class), :string:matches(Name, "^(~|operator=$)").

# What C++03 does not count as plain old data. A few ABIs go by the wider notion of C++11.
no_aggregate(Class) :- base(Class, _, _, _).
no_aggregate(Class) :- member(Class, Member, _, _, _), :list:member(Access, ["DIFlagPrivate", "DIFlagProtected"]), md_keyword(Member, "flags", Access).
no_aggregate(Class) :- tag(Class, "DW_TAG_class_type"), member(Class, Member, _, _, _), !md_keyword(Member, "flags", "DIFlagPublic").
no_aggregate(Class) :- member(Class, _, _, _, Type), kind(Type, "pointer"), !tag(Type, "DW_TAG_pointer_type").

later_pod(Module) :- apple(Module), !target.family(Module, "x86").
later_pod(Module) :- target.family(Module, "wasm").
later_pod(Module) :- target.os(Module, "fuchsia").

# A base or member in whose tail other data lies, from so many bits into it.
intruded(Part, fn:minus(Next, Start)) :-
  hollow_part(Owner, Member, Next), tag(Member, "DW_TAG_member"), placed(Owner, _, Part, Start, Class), record(Class), solid(Class),
  bits(Class, Bits), Start < Next, Next < fn:plus(Start, Bits), listed(Owner, Earlier, Part), listed(Owner, Later, Member), Earlier < Later.
intruded(Part, fn:minus(Next, Start)) :-
  data_starts(Owner, Starts), placed(Owner, _, Part, Start, Class), record(Class), solid(Class), bits(Class, Bits),
  sorted.first_from(Starts, fn:plus(Start, 1), Next), Next < fn:plus(Start, Bits).

# A member that has been seen to be [[no_unique_address]], and to have padding to offer.
tucked(Member, Class) :- intruded(Member, _), placed(_, /member, Member, _, Class).
tucked(Member, Class) :-
  lowered_field(Owner, Offset, Field), entity_name(Field, Name), :string:ends_with(Name, ".base"),
  member(Owner, Member, Offset, Bits, Class), Bits > 0, record(Class).

# One that could be, since nothing shows where its owner's fields end.
may_be_tucked(Member, Class) :-
  member(Owner, Member, _, Bits, Class), !lowered(Owner, _), !opaque(Class), solid(Class), room(/least, Class, Room), Room < Bits.

# Sizes.

# Where the data of a class ends, without its virtual bases.
Decl data_size(Side, Class, Bits) descr [fundep([Side, Class], [Bits]), merge([Bits], "max")] bound [/side, /metadata, /number].
data_size(Side, Class, 0) :- side(Side), record(Class), !opaque(Class).
data_size(Side, Class, fn:align_up(fn:plus(Offset, Bits), 8)) :-
  side(Side), member(Class, Member, Offset, Bits, _), !tucked(Member, _), !overlaid(Member).
data_size(Side, Class, fn:plus(Offset, Bits)) :- side(Side), table_pointer(Class, Offset, Bits).
data_size(Side, Class, fn:plus(Offset, Bits)) :-
  placed(Class, _, Part, Offset, Inner), overlappable(Part), occupied(Inner), !beneath_data(Part), room(Side, Inner, Bits), Bits < fn:endless_bits().

overlappable(Part) :- base(_, Part, _, _).
overlappable(Member) :- tucked(Member, _).

# What a class takes as a base. That includes its empty parts, which may lie beyond its data.
Decl room(Side, Class, Bits) descr [fundep([Side, Class], [Bits]), merge([Bits], "max")] bound [/side, /metadata, /number].
room(Side, Class, Bits) :- data_size(Side, Class, Bits).
room(Side, Class, fn:plus(Offset, Bits)) :- side(Side), placed(Class, _, _, Offset, Empty), empty(Empty), bits(Empty, Bits), !microsoft(Class).
room(Side, Class, Bits) :- side(Side), record(Class), bits(Class, Bits), !reusable(Side, Class), !has_virtual_base(Class).
room(/most, Class, Bits) :- opaque(Class), bits(Class, Bits).
room(/least, Class, 8) :- opaque(Class), bits(Class, _).

Decl base_bits(Inheritance, Bits)
  descr [doc("The bits that a base takes in a derived class. That is less than its size if it is empty, has virtual bases, or has its tail padding reused."),
         example("source.base(Class, Inheritance, _, Base), source.base_bits(Inheritance, Bits)")]
  bound [/metadata, /number].
base_bits(Inheritance, 0) :- base(_, Inheritance, _, Base), !occupied(Base).
base_bits(Inheritance, Bits) :- base(_, Inheritance, _, Base), occupied(Base), bits(Base, Bits), !cut_short(Inheritance, _).
base_bits(Inheritance, Bits) :- base(_, Inheritance, _, _), cut_short(Inheritance, Bits).

Decl member_bits(Member, Bits)
  descr [doc("The bits that a member takes. That is less than its width if it is [[no_unique_address]] and has its tail padding reused."),
         example("source.member(Struct, Member, _, Width, _), source.member_bits(Member, Bits), Bits < Width")]
  bound [/metadata, /number].
member_bits(Member, fn:if(fn:cut_short(Member, Bits), Bits, Width)) :- member(_, Member, _, Width, _).

Decl cut_short(Part, Bits) descr [fundep([Part], [Bits]), merge([Bits], "min")] bound [/metadata, /number].
cut_short(Part, Bits) :- intruded(Part, Bits).
cut_short(Part, Bits) :- intruded(Part, _), placed(_, _, Part, _, Class), !opaque(Class), !has_virtual_base(Class), room(/most, Class, Bits).
cut_short(Part, fn:minus(Pointer, Start)) :-
  table_pointer(Class, Pointer, _), base(Class, Part, Start, Base), bits(Base, Bits), Start < Pointer, Pointer < fn:plus(Start, Bits).
cut_short(Part, 0) :- base(_, Part, _, _), beneath_data(Part).
cut_short(Part, Bits) :- base(Class, Part, _, Base), has_virtual_base(Class), occupied(Base), room(/most, Base, Bits).
cut_short(Member, Bits) :- tucked(Member, Type), member(Class, Member, _, _, _), has_virtual_base(Class), !has_virtual_base(Type), room(/most, Type, Bits).

# Empty classes. Two of one type may not share an address, so one can push the other aside.

empty(Class) :- hollow(Class), !occupied(Class).

holds_empty(Empty, Empty) :- hollow(Empty).
holds_empty(Outer, Empty) :- holds(Outer, Inner), holds_empty(Inner, Empty).
