# Where virtual bases lie.
#
# Debug info has no offsets for them, since those depend on the class of the whole object. So they
# are laid out here as the ABI says: after all else, in the order of the inheritance graph. Where the
# IR has a struct for the class, its fields settle any doubt. A layout that does not end at the size of
# the class is dropped, and so is an offset that depends on what debug info leaves open.

Package source!

# A base of either kind, by its place in the class's list.
parent(Class, Index, Base) :- virtual_link(Class, Index, _, Base).
parent(Class, Index, Base) :- base(Class, Inheritance, _, Base), listed(Class, Index, Inheritance).

# The first way to a virtual base, as places in those lists. Microsoft puts a base after its own bases.
Decl route(Class, Base, Places) descr [fundep([Class, Base], [Places]), merge([Places], "min")] bound [/metadata, /metadata, /list].
route(Class, Base, fn:if(fn:microsoft(Class), [Index, /end], [Index])) :- virtual_link(Class, Index, _, Base).
route(Class, Base, fn:list:cons(Index, Places)) :- parent(Class, Index, Middle), route(Middle, Base, Places), !virtual_ancestor(Middle, Middle).

# A primary base holds nothing but a vtable pointer, and lies at the address of a class that shares that.
primary(Class, Base) :- may_be_primary(Class, Base), !several_primaries(Class).

may_be_primary(Class, Base) :-
  borrows_pointer(Class), virtual_ancestor(Class, Base), word(Class, Word), room(/most, Base, Word),
  refers(Class, "vtableHolder", Named), bare(Named, Holder), starts_with(Base, Holder).

starts_with(Base, Base) :- virtual_base(_, Base).
starts_with(Class, Base) :- starts_with(Class, Middle), base(Middle, _, 0, Base).

several_primaries(Class) :- may_be_primary(Class, One), may_be_primary(Class, Other), One != Other.

# Of the classes that have one primary base, the first keeps it. A claim is [Places, Anchor, Offset]:
# the way to that class, and where it lies in the whole (/whole) or in a virtual base.
Decl claim(Class, Base, Claim) descr [fundep([Class, Base], [Claim]), merge([Claim], "min")] bound [/metadata, /metadata, /list].
claim(Class, Base, [[], /whole, 0]) :- primary(Class, Base).
claim(Class, Base, [fn:list:cons(Index, Places), /whole, fn:plus(Start, Offset)]) :-
  claim(Middle, Base, [Places, /whole, Offset]), base(Class, Inheritance, Start, Middle), listed(Class, Index, Inheritance).

Decl first_claim(Class, Base, Claim) descr [fundep([Class, Base], [Claim]), merge([Claim], "min")] bound [/metadata, /metadata, /list].
first_claim(Class, Base, Claim) :- claim(Class, Base, Claim).
first_claim(Class, Base, [fn:list:concat(Route, Places), Anchor, Offset]) :-
  route(Class, Anchor, Route), claim(Anchor, Base, [Places, _, Offset]).

# The others take their turns, but for an empty one, which Itanium puts at the start.
queue(Class, Entries) :-
  route(Class, Base, Places), !first_claim(Class, Base, _), !at_start(Class, Base) |> do fn:group_by(Class), let Entries = fn:collect(Places, Base).

at_start(Class, Base) :- virtual_ancestor(Class, Base), empty(Base), !microsoft(Class).

queued(Class, Turn, Base) :- queue(Class, Entries), :list:at(Entries, Turn, fn:pair(_, Base)), virtual_ancestor(Class, Base).

# The bases before a turn end at a bit.
Decl reached(Side, Class, Turn, End) bound [/side, /metadata, /number, /number].
reached(Side, Class, 0, End) :- has_virtual_base(Class), !microsoft(Class), data_size(Side, Class, End), !open_tail(Side, Class, _).
reached(Side, Class, 0, End) :- has_virtual_base(Class), open_tail(Side, Class, End).
reached(Side, Class, 0, End) :- has_virtual_base(Class), microsoft(Class), virtual_room(Side, Class, End).
reached(Side, Class, fn:plus(Turn, 1), fn:plus(Offset, Bits)) :-
  laid(Side, Class, Base, Offset), queued(Class, Turn, Base), virtual_room(Side, Base, Bits), Offset < fn:endless_bits().

# The last member of a class may be [[no_unique_address]]. Its tail padding is less than its alignment.
Decl open_tail(Side, Class, End) bound [/side, /metadata, /number].
open_tail(/least, Class, fn:plus(Offset, fn:greatest(Room, fn:minus(Bits, fn:mult(fn:minus(Bytes, 1), 8))))) :-
  may_be_tucked(Member, Type), member(Class, Member, Offset, Bits, _), data_size(/most, Class, fn:plus(Offset, Bits)),
  room(/least, Type, Room), most_align(Type, Bytes).

laid(Side, Class, Base, Offset) :- side(Side), lowered_offset(Class, Base, Offset).
laid(Side, Class, Base, fn:align_up(End, fn:mult(fn:gcd(Bytes, Most), 8))) :-
  reached(Side, Class, Turn, End), queued(Class, Turn, Base), !lowered_offset(Class, Base, _),
  placing_align(Side, Base, Bytes), most_align(Class, Most).

# A member of the same type would come before it.
lowered_offset(Class, Base, Last) :-
  queued(Class, _, Base), occupied(Base), lowered_as_base(Base, Field), lowered_field(Class, Offset, Field), data_size(/least, Class, End), Offset >= End
  |> do fn:group_by(Class, Base), let Last = fn:max(Offset).

Decl lowered_as_base(Base, Struct) descr [deferred(), mode("+", "-")] bound [/metadata, /type].
lowered_as_base(Base, Struct) :- lowered(Base, Struct).
lowered_as_base(Base, Struct) :- trimmed(Base, Struct).

Decl virtual_room(Side, Base, Bits) descr [deferred(), mode("-", "+", "-")] bound [/side, /metadata, /number].
virtual_room(Side, Base, 0) :- side(Side), !occupied(Base).
virtual_room(Side, Base, Bits) :- occupied(Base), !microsoft(Base), room(Side, Base, Bits), !open_tail(Side, Base, _).
virtual_room(Side, Base, Bits) :- !microsoft(Base), open_tail(Side, Base, Bits).
virtual_room(Side, Base, fn:align_up(Bits, fn:mult(Bytes, 8))) :- occupied(Base), microsoft(Base), room(Side, Base, Bits), own_align(Side, Base, Bytes).

Decl placing_align(Side, Base, Bytes) descr [deferred(), mode("+", "+", "-")] bound [/side, /metadata, /number].
placing_align(Side, Base, Bytes) :- !microsoft(Base), own_align(Side, Base, Bytes).
placing_align(/least, Base, Bytes) :- microsoft(Base), likely_align(Base, Bytes).
placing_align(/most, Base, Bytes) :- microsoft(Base), most_align(Base, Bytes).

# The alignment of a class without its virtual bases. Nothing is taken to be packed unless it shows.
Decl own_align(Side, Class, Bytes) descr [fundep([Side, Class], [Bytes]), merge([Bytes], "max")] bound [/side, /metadata, /number].
own_align(/least, Class, Bytes) :- record(Class), !has_virtual_base(Class), likely_align(Class, Bytes).
own_align(/least, Class, Bytes) :- has_virtual_base(Class), member(Class, Member, _, _, _), likely_part_align(Member, Bytes).
own_align(/most, Class, Bytes) :- record(Class), !has_virtual_base(Class), most_align(Class, Bytes).
own_align(/most, Class, Bytes) :- has_virtual_base(Class), member(Class, Member, _, _, _), most_part_align(Member, Bytes).
own_align(/most, Class, Bytes) :- has_virtual_base(Class), stated_align(Class, Bytes).
own_align(Side, Class, fn:gcd(fn:div(Word, 8), Most)) :- side(Side), has_virtual_base(Class), word(Class, Word), most_align(Class, Most).
own_align(Side, Class, fn:gcd(Bytes, Most)) :-
  has_virtual_base(Class), base(Class, Part, _, Base), own_align(Side, Base, Bytes), most_part_align(Part, Most).

adds_up(Side, Class) :-
  reached(Side, Class, Turns, End), !queued(Class, Turns, _), !murky(Class),
  bits(Class, Bits), End <= Bits, most_align(Class, Bytes), Bits < fn:plus(End, fn:mult(Bytes, 8)).

murky(Class) :- borrows_pointer(Class), !primary(Class, _).
murky(Class) :- parent(Class, _, Base), opaque(Base).
murky(Class) :- virtual_base(Class, Base), hollow(Base), occupied(Base).
murky(Class) :- parent(Class, _, Base), murky(Base).

disputed(Class, Base) :- adds_up(/least, Class), adds_up(/most, Class), laid(/least, Class, Base, Offset), !laid(/most, Class, Base, Offset).

# If only one side adds up, the truth may still lie between them, unless the size of the class leaves the base no play.
disputed(Class, Base) :-
  laid(/least, Class, Base, Offset), !laid(/most, Class, Base, Offset), placing_align(/least, Base, Bytes), most_align(Class, Most), Bytes < Most.
disputed(Class, Base) :- at_start(Class, Base), holds_empty(Base, Empty), placed(Class, _, _, 0, Other), holds_empty(Other, Empty).
disputed(Class, Base) :-
  at_start(Class, Base), holds_empty(Base, Empty), virtual_ancestor(Class, Other), Other != Base, holds_empty(Other, Empty), !queued(Class, _, Other).

# Under #pragma pack with a greater alignment stated, nothing tells how far virtual bases are packed.
disputed(Class, Base) :- queued(Class, _, Base), packed(Class), stated_align(Class, Bytes), Bytes > 1.

# Microsoft rounds the size of a base to its natural alignment, which debug info does not tell from a stated one.
disputed(Class, Base) :- queued(Class, _, Base), microsoft(Class), most_align(Class, Bytes), Bytes > 8.

# It also pads between a base that ends with an empty class and one that starts with one.
disputed(Class, Base) :-
  queued(Class, Turn, Base), microsoft(Class), queued(Class, Second, Next), Second <= Turn, queued(Class, fn:minus(Second, 1), Previous),
  holds_empty(Next, _), holds_empty(Previous, _).

virtual_offset(Class, Base, Offset) :- lowered_offset(Class, Base, Offset).
virtual_offset(Class, Base, Offset) :- adds_up(Side, Class), laid(Side, Class, Base, Offset), !disputed(Class, Base).
virtual_offset(Class, Base, 0) :- at_start(Class, Base), !disputed(Class, Base), !murky(Class).
virtual_offset(Class, Base, Offset) :- first_claim(Class, Base, [_, /whole, Offset]), !murky(Class).
virtual_offset(Class, Base, fn:plus(Start, Offset)) :-
  first_claim(Class, Base, [_, Anchor, Offset]), virtual_offset(Class, Anchor, Start), !murky(Class), Start < fn:endless_bits().

Decl virtual_part(Class, Base, Offset, Bits)
  descr [doc("Where a virtual base, direct or not, lies in an object of just this class, and the bits that it takes. There is no row if the module leaves that open."),
         example("source.virtual_part(Class, Base, Offset, Bits)")]
  bound [/metadata, /metadata, /number, /number].
virtual_part(Class, Base, Offset, Bits) :- virtual_offset(Class, Base, Offset), virtual_room(fn:if(fn:crowded(Class, Base), /least, /most), Base, Bits).

crowded(Class, Base) :-
  virtual_offset(Class, Base, Offset), virtual_room(/most, Base, Bits), virtual_offset(Class, _, Next), Offset < Next, Next < fn:plus(Offset, Bits).
