# An order of a struct's members in which it is smaller.
#
# Members are laid out as the System V and Itanium ABIs do, in three orders: as given, by falling
# alignment and by rising alignment. Rising is never beaten while each member's size is a multiple
# of its alignment, wherever the bases end; falling is what people write, and wins a tie. If the
# given order does not come out as debug info has it, something unseen shapes the struct, such as
# an unnamed bit-field, and no order is proposed.
#
# Bases and the vtable pointer stay first. A last array of at most one element stays last, since
# code may allocate beyond it. Bit-fields keep their order, beside the smallest members.

Package source!

Decl movable(Struct, Member, Offset, Bits) descr [private()] bound [/metadata, /metadata, /number, /number].
movable(Struct, Member, Offset, Bits) :-
  padding(Struct, Spare), Spare >= 8, kind(Struct, "struct"), !has_virtual_base(Struct), !foreign_bit_fields(Struct),
  member(Struct, Member, Offset, Bits, _), !md_keyword(Member, "flags", "DIFlagArtificial"), !overlaid(Member).

Decl foreign_bit_fields(Struct) descr [private()] bound [/metadata].
foreign_bit_fields(Struct) :-
  target_triple(_, Triple), :string:contains(Triple, "windows"), bit_field(Member), member(Struct, Member, _, _, _).

Decl stays_last(Member) descr [private()] bound [/metadata].
stays_last(Member) :- flexible(_, Member).
stays_last(Member) :- member(Struct, Member, Offset, Bits, Array), length(Array, 1), members_end(Struct, fn:plus(Offset, Bits)).

Decl weight(Member, Weight) descr [private()] bound [/metadata, /number].
weight(Member, 0) :- movable(_, Member, _, _), bit_field(Member).
weight(Member, Bytes) :- movable(_, Member, _, _), !bit_field(Member), part_align(Member, Bytes).

Decl sort_key(Struct, Order, Key) descr [private()] bound [/metadata, /name, /list].
sort_key(Struct, /given, [0, Offset, Bits, Member]) :- movable(Struct, Member, Offset, Bits).
sort_key(Struct, /falling, [fn:minus(0, Weight), Offset, Bits, Member]) :-
  movable(Struct, Member, Offset, Bits), weight(Member, Weight), !stays_last(Member).
sort_key(Struct, /rising, [Weight, Offset, Bits, Member]) :-
  movable(Struct, Member, Offset, Bits), weight(Member, Weight), !stays_last(Member).
sort_key(Struct, Order, [72057594037927936, Offset, Bits, Member]) :-
  movable(Struct, Member, Offset, Bits), stays_last(Member), :list:member(Order, [/falling, /rising]).

Decl sorted(Struct, Order, Keys) descr [private()] bound [/metadata, /name, /list].
sorted(Struct, Order, Keys) :- sort_key(Struct, Order, Key) |> do fn:group_by(Struct, Order), let Keys = fn:collect(Key).

Decl turn(Struct, Order, Index, Member) descr [private()] bound [/metadata, /name, /number, /metadata].
turn(Struct, Order, Index, Member) :-
  sorted(Struct, Order, Keys), :list:at(Keys, Index, Key), Member = fn:list:get(Key, 3), movable(Struct, Member, _, _).

# Where the members that stay first end. A member may lie in the tail padding of a base.
Decl start(Struct, Bit) descr [private()] bound [/metadata, /number].
start(Struct, fn:least(End, First)) :- fixed_end(Struct, End), turn(Struct, /given, 0, Member), movable(Struct, Member, First, _).

Decl fixed_end(Struct, Bit) descr [private(), fundep([Struct], [Bit]), merge([Bit], "max")] bound [/metadata, /number].
fixed_end(Struct, 0) :- movable(Struct, _, _, _).
fixed_end(Struct, fn:plus(Offset, Bits)) :- padding(Struct, _), piece(Struct, Part, Offset, Bits, _), !movable(Struct, Part, _, _).

# A member starts on a multiple of Step, and moves on to one of Unit if it would otherwise need more than Room from the last.
Decl needs(Member, Bits, Step, Unit, Room) descr [private()] bound [/metadata, /number, /number, /number, /number].
needs(Member, Bits, Unit, Unit, Bits) :-
  movable(_, Member, _, Bits), !bit_field(Member), part_align(Member, Bytes), Unit = fn:mult(Bytes, 8).
needs(Member, Bits, 1, fn:mult(Bytes, 8), Room) :-
  movable(Struct, Member, _, Bits), bit_field(Member), part_align(Member, Bytes), member(Struct, Member, _, _, Type), bits(Type, Room).

# The members before Index end at a bit.
Decl filled(Struct, Order, Index, End) descr [private()] bound [/metadata, /name, /number, /number].
filled(Struct, Order, 0, Bit) :- start(Struct, Bit), sorted(Struct, Order, _).
filled(Struct, Order, fn:plus(Index, 1), fn:plus(Offset, Bits)) :-
  put(Struct, Order, Index, Member, Offset), needs(Member, Bits, _, _, _), Offset < 72057594037927936.

Decl put(Struct, Order, Index, Member, Offset) descr [private()] bound [/metadata, /name, /number, /metadata, /number].
put(Struct, Order, Index, Member, Offset) :-
  filled(Struct, Order, Index, End), turn(Struct, Order, Index, Member), needs(Member, Bits, Step, Unit, Room),
  Offset = fn:align_up(End, Step), fn:plus(fn:mod(Offset, Unit), Bits) <= Room.
put(Struct, Order, Index, Member, fn:align_up(Offset, Unit)) :-
  filled(Struct, Order, Index, End), turn(Struct, Order, Index, Member), needs(Member, Bits, Step, Unit, Room),
  Offset = fn:align_up(End, Step), fn:plus(fn:mod(Offset, Unit), Bits) > Room.

Decl size_in(Struct, Order, Bytes) descr [private()] bound [/metadata, /name, /number].
size_in(Struct, Order, fn:align_up(fn:div(fn:plus(End, 7), 8), Align)) :-
  sorted(Struct, Order, Keys), filled(Struct, Order, fn:list:len(Keys), End), align(Struct, Align).

Decl misplaced(Struct) descr [private()] bound [/metadata].
misplaced(Struct) :- put(Struct, /given, _, Member, Offset), !movable(Struct, Member, Offset, _).

Decl smaller_size(Struct, Bytes)
  descr [doc("The size that a struct would have with its members in smaller_order, if that is less than it has."),
         example("source.smaller_size(Struct, Smaller), source.size(Struct, Bytes), source.title(Struct, Name)")]
  bound [/metadata, /number].
smaller_size(Struct, Bytes) :-
  size_in(Struct, /given, Now), size(Struct, Now), !misplaced(Struct),
  size_in(Struct, /falling, Falling), size_in(Struct, /rising, Rising), Bytes = fn:least(Falling, Rising), Bytes < Now.

Decl best_order(Struct, Order) descr [private()] bound [/metadata, /name].
best_order(Struct, /falling) :- smaller_size(Struct, Bytes), size_in(Struct, /falling, Bytes).
best_order(Struct, /rising) :- smaller_size(Struct, Bytes), !size_in(Struct, /falling, Bytes).

Decl smaller_order(Struct, Index, Member, Offset)
  descr [doc("The members of a struct in an order that makes it smaller, from 0, with the offsets in bits that they would have. Bases and the vtable pointer stay first, and have no rows."),
         example("source.smaller_order(Struct, Index, Member, _), source.name(Member, Name)")]
  bound [/metadata, /number, /metadata, /number].
smaller_order(Struct, Index, Member, Offset) :- best_order(Struct, Order), put(Struct, Order, Index, Member, Offset).
