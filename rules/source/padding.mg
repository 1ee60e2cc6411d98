# The bits of a type that hold nothing.

Package source!

# A type whose every part is known, so that what lies between them is padding. The struct of a
# Rust variant is not, since the discriminant lies in it.
complete(Type) :- record(Type), bits(Type, _), occupied(Type), !opaque(Type), !doubtful(Type).

doubtful(Owner) :- claimed(Owner, _, Part), !width(Part, _).
doubtful(Class) :- base(Class, _, _, Base), !bits(Base, _).
doubtful(Enum) :- variant_part(Enum, _).
doubtful(Type) :- variant(_, _, _, Type).

boundary(Type, 0) :- complete(Type).
boundary(Type, Offset) :- extent(Type, Offset, _).
boundary(Type, fn:plus(Offset, Bits)) :- extent(Type, Offset, Bits).

Decl extent(Type, Offset, Bits) descr [deferred()] bound [/metadata, /number, /number].
extent(Type, Offset, Bits) :- complete(Type), piece(Type, _, Offset, Bits, _).
extent(Class, Offset, Bits) :- complete(Class), table_pointer(Class, Offset, Bits).

boundaries(Type, Sorted) :- boundary(Type, Bit) |> do fn:group_by(Type), let Sorted = fn:collect(Bit).

# The gaps that debug info shows by itself. Those around virtual bases follow from alignments, and so cannot prove any.

inner_gap(Struct, Offset, fn:minus(Next, Offset)) :-
  boundaries(Struct, Bits), sorted.adjacent(Bits, Offset, Next), !part_at(Struct, Offset, _, _, _, _), !table_pointer(Struct, Offset, _).

tail_gap(Type, End, fn:minus(Bits, End)) :- data_end(Type, End), bits(Type, Bits), End < Bits, !has_virtual_base(Type).

Decl data_end(Type, Bit) descr [fundep([Type], [Bit]), merge([Bit], "max")] bound [/metadata, /number].
data_end(Type, Offset) :- complete(Type), piece(Type, _, Offset, _, _).
data_end(Type, fn:plus(Offset, Bits)) :- complete(Type), piece(Type, Part, Offset, Bits, _), !flexible(Type, Part).
data_end(Class, fn:plus(Offset, Bits)) :- complete(Class), table_pointer(Class, Offset, Bits).

# What lies before a bit ends at End. The bit is the start of a virtual base, or the end of the class.
Decl filled_before(Class, Bit, End) descr [fundep([Class, Bit], [End]), merge([End], "max")] bound [/metadata, /number, /number].
filled_before(Class, Bit, End) :- stop(Class, Bit), data_end(Class, End).
filled_before(Class, Bit, fn:plus(Offset, Bits)) :- stop(Class, Bit), virtual_part(Class, _, Offset, Bits), Bits > 0, Offset < Bit.

stop(Class, Offset) :- virtual_part(Class, _, Offset, Bits), Bits > 0, complete(Class), !unplaced(Class).
stop(Class, Bits) :- has_virtual_base(Class), bits(Class, Bits), complete(Class), !unplaced(Class).

unplaced(Class) :- virtual_ancestor(Class, Base), occupied(Base), !virtual_part(Class, Base, _, _).

Decl hole(Struct, Offset, Bits)
  descr [doc("Bits of a struct, before one of its members or bases, that none of them covers. Padding within a member belongs to that member's type."),
         example("source.hole(Struct, Offset, Bits), source.title(Struct, Name)")]
  bound [/metadata, /number, /number].
hole(Struct, Offset, Bits) :- inner_gap(Struct, Offset, Bits).
hole(Class, End, fn:minus(Bit, End)) :- filled_before(Class, Bit, End), End < Bit, !bits(Class, Bit).

Decl tail_padding(Type, Offset, Bits)
  descr [doc("Bits of a struct or union after its last member or virtual base. A class has no row if the place of a virtual base is not known."),
         example("source.tail_padding(Type, _, Bits), source.title(Type, Name)")]
  bound [/metadata, /number, /number].
tail_padding(Type, Offset, Bits) :- tail_gap(Type, Offset, Bits).
tail_padding(Class, End, fn:minus(Bits, End)) :- bits(Class, Bits), filled_before(Class, Bits, End), End < Bits.

gap(Type, Offset, Bits) :- hole(Type, Offset, Bits).
gap(Type, Offset, Bits) :- tail_padding(Type, Offset, Bits).

Decl padding(Type, Bits)
  descr [doc("The bits of a type's holes and tail padding together, if it has any."),
         example("source.padding(Type, Bits), source.title(Type, Name)")]
  bound [/metadata, /number].
padding(Type, Sum) :- gap(Type, _, Bits) |> do fn:group_by(Type), let Sum = fn:sum(Bits).
