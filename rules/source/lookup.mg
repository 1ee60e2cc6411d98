# From an offset within a type to the part that lies there.

Package source!

# Anything that takes room in a type, with the text that selects it. Bases and anonymous members
# add nothing to a path. A flexible array reaches to any offset beyond its start.
piece(Owner, Member, Offset, Bits, Type) :- member(Owner, Member, Offset, _, Type), member_bits(Member, Bits), Bits > 0.
piece(Owner, Member, Offset, fn:endless_bits(), Type) :- flexible(Owner, Member), member(Owner, Member, Offset, _, Type).
piece(Owner, Part, Offset, Bits, Type) :- base(Owner, Part, Offset, Type), base_bits(Part, Bits), Bits > 0.
piece(Enum, Part, Offset, Bits, Type) :- variant(Enum, Part, Offset, Type), occupied(Type), width(Part, Bits), Bits > 0.
piece(Enum, Part, Offset, Bits, Type) :- placed(Enum, /discriminant, Part, Offset, Type), width(Part, Bits), Bits > 0.

flexible(Owner, Member) :-
  member(Owner, Member, Offset, 0, Type), kind(Type, "array"), members_end(Owner, End), End <= Offset.
flexible(Union, Member) :- kind(Union, "union"), member(Union, Member, _, 0, Type), kind(Type, "array").

Decl members_end(Owner, Bit) descr [fundep([Owner], [Bit]), merge([Bit], "max")] bound [/metadata, /number].
members_end(Owner, fn:plus(Offset, Bits)) :- member(Owner, _, Offset, Bits, _).
members_end(Class, fn:plus(Offset, End)) :- base(Class, _, Offset, Base), members_end(Base, End), End < fn:endless_bits().

# The index by offset. A piece is filed under the one or two cells that it meets, in the finest of
# these grids whose cells are no smaller than it. So a search costs the same in a struct of any size.
filed(Part, Finest) :-
  piece(_, Part, _, Bits, _), :list:member(Grid, [6, 9, 12, 16, 20, 24, 32, 40, 48, 56]), Bits <= fn:shift:left(1, Grid)
  |> do fn:group_by(Part), let Finest = fn:min(Grid).

Decl cell(Owner, Grid, Cell, Part) bound [/metadata, /number, /number, /metadata].
cell(Owner, Grid, fn:shift:right(Offset, Grid), Part) :- piece(Owner, Part, Offset, _, _), filed(Part, Grid).
cell(Owner, Grid, fn:shift:right(fn:plus(Offset, Bits, -1), Grid), Part) :- piece(Owner, Part, Offset, Bits, _), filed(Part, Grid).

grid(Owner, Grid) :- cell(Owner, Grid, _, _).

Decl part_at(Owner, Bit, Part, Offset, Bits, Type)
  descr [doc("A member, base, variant or discriminant of a struct or union that covers a bit, with its offset, width and bare type. Owner and Bit must be given; the search takes constant time."),
         example("source.part_at(Struct, 64, Part, _, _, _), source.kind(Struct, _)"),
         deferred(), mode("+", "+", "-", "-", "-", "-")]
  bound [/metadata, /number, /metadata, /number, /number, /metadata].
part_at(Owner, Bit, Part, Offset, Bits, Type) :-
  grid(Owner, Grid), cell(Owner, Grid, fn:shift:right(Bit, Grid), Part), piece(Owner, Part, Offset, Bits, Type),
  Offset <= Bit, Bit < fn:plus(Offset, Bits).

Decl wanted(Type, Offset)
  descr [doc("Asks field_at about a byte of a bare type."),
         example("source.wanted(Type, Offset)"), open()]
  bound [/metadata, /number].

inward(Type, Bit, Label, Inner, fn:minus(Bit, Offset)) :-
  visited(Type, Bit), part_at(Type, Bit, Part, Offset, _, Inner), selector(Part, Label).
inward(Array, Bit, "[]", Element, fn:mod(Bit, Stride)) :- visited(Array, Bit), stride(Array, Element, Stride).

stride(Array, Element, Bits) :- element(Array, Element), !descriptor(Array), bits(Element, Bits), Bits > 0.

selector(Part, fn:string:concat(".", Name)) :- placed(_, _, Part, _, _), name(Part, Name).
selector(Array, "[]") :- stride(Array, _, _).
selector(Part, ".<discriminant>") :- claimed(_, /discriminant, Part), !name(Part, _).
selector(Part, "") :- placed(_, _, Part, _, _), !name(Part, _), !claimed(_, /discriminant, Part).

visited(Type, fn:mult(Offset, 8)) :- wanted(Type, Offset), Offset >= 0, Offset < fn:endless_bytes().
visited(Inner, InnerBit) :- inward(_, _, _, Inner, InnerBit).

# A byte that is no padding.
used(Type, Bit) :- visited(Type, Bit), atom(Type).
used(Type, Bit) :- inward(Type, Bit, _, Inner, InnerBit), used(Inner, InnerBit).

# A type that has no parts to go into.
atom(Type) :- kind(Type, _), !record(Type), !stride(Type, _, _).
atom(Type) :- opaque(Type).

# Of the paths through a union, the first in alphabetical order, so that nested unions do not multiply.
first_step(Type, Bit, First) :-
  inward(Type, Bit, Label, Inner, InnerBit), used(Inner, InnerBit), Step = [Label, Inner, InnerBit]
  |> do fn:group_by(Type, Bit), let First = fn:min(Step).

path(Type, Bit, "", Type) :- visited(Type, Bit), atom(Type).
path(Type, Bit, fn:string:concat(Label, Rest), Leaf) :-
  first_step(Type, Bit, [Label, Inner, InnerBit]),
  path(Inner, InnerBit, Rest, Leaf), fn:string:len(Rest) < 1024.

Decl field_at(Type, Offset, Path, Leaf)
  descr [doc(`The innermost field at a byte that wanted asks about, as a path such as ".stats.bytes" or ".slots[].key", and its bare type. A scalar has the path "", and padding has no row. In a union, one member stands for all.`),
         example("source.field_at(Type, Offset, Path, Leaf)")]
  bound [/metadata, /number, /string, /metadata].
field_at(Type, Offset, Path, Leaf) :-
  wanted(Type, Offset), Offset >= 0, Offset < fn:endless_bytes(), path(Type, fn:mult(Offset, 8), Path, Leaf).
