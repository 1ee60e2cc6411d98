# An order of a struct's members in which it is smaller.
#
# Members are laid out as the System V and Itanium ABIs do, in three orders: as given, by falling
# alignment and by rising alignment. Rising is never beaten while each member's size is a multiple
# of its alignment, wherever the bases end; falling is what people write, and wins a tie. If the
# given order does not come out as debug info has it, something unseen shapes the struct, such as
# an unnamed bit-field, and no order is proposed.
#
# Each order is laid out twice, with the least and with the most alignment and room that debug info
# allows its members and bases. It is proposed only if both come to the same size.
#
# Bases and the vtable pointer stay first. A last array of at most one element stays last, since
# code may allocate beyond it. Bit-fields keep their order, beside the smallest members.

Package source!

movable(Struct, Member, Offset, Bits) :-
  padding(Struct, Spare), Spare >= 8, kind(Struct, "struct"), !unpredictable(Struct),
  member(Struct, Member, Offset, Bits, _), !md_keyword(Member, "flags", "DIFlagArtificial"), !overlaid(Member).

unpredictable(Class) :- has_virtual_base(Class).
unpredictable(Struct) :- bit_field(Member), member(Struct, Member, _, _, _), module_of(Struct, Module), target.os(Module, "windows").
unpredictable(Struct) :- bit_field(Member), member(Struct, Member, _, Bits, Type), bits(Type, Room), Bits > Room.
unpredictable(Struct) :- tucked(Member, Class), has_virtual_base(Class), member(Struct, Member, _, _, _).
unpredictable(Struct) :- witnessed_align(Struct, Bytes), !stated_align(Struct, _), !aligned_by_part(Struct, Bytes).
unpredictable(Class) :- base(Class, Part, _, Base), hollow(Base), occupied(Base), !beneath_data(Part).
unpredictable(Struct) :- doubled(Struct, _).
unpredictable(Struct) :- weightless(Struct, Part, Empty), holder(Struct, Empty, Other), Other != Part.

aligned_by_part(Struct, Bytes) :- placed(Struct, _, Part, _, _), most_part_align(Part, Bytes).

# An empty class within a part that takes no room, or may take none.
weightless(Struct, Part, Empty) :- placed(Struct, _, Part, _, Type), hollow(Type), holds_empty(Type, Empty).

Decl holder(Struct, Empty, Part) descr [deferred(), mode("+", "+", "-")] bound [/metadata, /metadata, /metadata].
holder(Struct, Empty, Part) :- placed(Struct, _, Part, _, Type), holds_empty(Type, Empty).

stays_last(Member) :- flexible(_, Member).
stays_last(Member) :- member(Struct, Member, Offset, Bits, Array), length(Array, 1), members_end(Struct, fn:plus(Offset, Bits)).

weight(Member, fn:if(fn:bit_field(Member), 0, fn:most_part_align(Member))) :- movable(_, Member, _, _).

sort_key(Struct, /given, [0, Offset, Bits, Member]) :- movable(Struct, Member, Offset, Bits).
sort_key(Struct, /falling, [fn:minus(0, Weight), Offset, Bits, Member]) :-
  movable(Struct, Member, Offset, Bits), weight(Member, Weight), !stays_last(Member).
sort_key(Struct, /rising, [Weight, Offset, Bits, Member]) :-
  movable(Struct, Member, Offset, Bits), weight(Member, Weight), !stays_last(Member).
sort_key(Struct, Order, [fn:endless_bits(), Offset, Bits, Member]) :-
  movable(Struct, Member, Offset, Bits), stays_last(Member), :list:member(Order, [/falling, /rising]).

keys(Struct, Order, Keys) :- sort_key(Struct, Order, Key) |> do fn:group_by(Struct, Order), let Keys = fn:collect(Key).

turn(Struct, Order, Index, Member) :-
  keys(Struct, Order, Keys), :list:at(Keys, Index, [_, _, _, Member]), movable(Struct, Member, _, _).

# Where the bases and the vtable pointer end.
start(Side, Struct, fn:least(End, First)) :- fixed_end(Side, Struct, End), turn(Struct, /given, 0, Member), movable(Struct, Member, First, _).

Decl fixed_end(Side, Struct, Bit) descr [fundep([Side, Struct], [Bit]), merge([Bit], "max")] bound [/side, /metadata, /number].
fixed_end(Side, Struct, 0) :- side(Side), movable(Struct, _, _, _).
fixed_end(Side, Class, fn:plus(Offset, Bits)) :- base(Class, _, Offset, Base), occupied(Base), room(Side, Base, Bits).
fixed_end(Side, Class, fn:plus(Offset, Bits)) :-
  side(Side), md_keyword(Pointer, "flags", "DIFlagArtificial"), member(Class, Pointer, Offset, Bits, _), !microsoft(Class).
fixed_end(Side, Class, fn:align_up(Bits, fn:mult(Bytes, 8))) :-
  md_keyword(Pointer, "flags", "DIFlagArtificial"), member(Class, Pointer, _, Bits, _), microsoft(Class), struct_align(Side, Class, Bytes).

Decl member_align(Side, Member, Bytes) descr [deferred()] bound [/side, /metadata, /number].
member_align(/least, Member, Bytes) :- least_part_align(Member, Bytes).
member_align(/most, Member, Bytes) :- most_part_align(Member, Bytes).

Decl struct_align(Side, Struct, Bytes) descr [deferred()] bound [/side, /metadata, /number].
struct_align(/least, Struct, Bytes) :- least_align(Struct, Bytes).
struct_align(/most, Struct, Bytes) :- most_align(Struct, Bytes).

# A member takes Bits from a multiple of Step, and moves on to one of Unit if it would otherwise need more than Room from the last.
Decl needs(Side, Member, Bits, Step, Unit, Room) bound [/side, /metadata, /number, /number, /number, /number].
needs(Side, Member, Bits, Unit, Unit, Bits) :-
  movable(_, Member, _, _), !bit_field(Member), taken(Side, Member, Bits), member_align(Side, Member, Bytes), Unit = fn:mult(Bytes, 8).
needs(Side, Member, Bits, 1, fn:mult(Bytes, 8), Room) :-
  movable(Struct, Member, _, Bits), bit_field(Member), !may_straddle(Side, Struct), member_align(Side, Member, Bytes),
  member(Struct, Member, _, _, Type), bits(Type, Room).
needs(Side, Member, Bits, 1, 1, Bits) :- movable(Struct, Member, _, Bits), bit_field(Member), may_straddle(Side, Struct).

Decl taken(Side, Member, Bits) descr [deferred(), mode("-", "+", "-")] bound [/side, /metadata, /number].
taken(/most, Member, Bits) :- width(Member, Bits), !tucked(Member, _).
taken(/most, Member, Bits) :- tucked(Member, Class), room(/most, Class, Bits).
taken(/least, Member, Bits) :- width(Member, Bits), !may_share_tail(Member, _).
taken(/least, Member, Bits) :- may_share_tail(Member, Class), room(/least, Class, Bits).

may_share_tail(Member, Class) :- tucked(Member, Class).
may_share_tail(Member, Class) :- may_be_tucked(Member, Class), !shunned(Member).

# The next member would have fitted into its tail.
shunned(Member) :-
  may_be_tucked(Member, Class), member(Struct, Member, Offset, Bits, _), room(/most, Class, Room), End = fn:plus(Offset, Bits),
  member(Struct, Next, End, _, _), most_part_align(Next, Bytes), fn:align_up(fn:plus(Offset, Room), fn:mult(Bytes, 8)) < End.

# Any packing lets a bit-field cross the units of its type. Clang states the alignment of a struct under #pragma pack.
may_straddle(/least, Struct) :- movable(Struct, _, _, _), !unpacked(Struct).
may_straddle(/least, Struct) :- movable(Struct, _, _, _), stated_align(Struct, _).

# The members before Index end at a bit.
Decl filled(Side, Struct, Order, Index, End) bound [/side, /metadata, /name, /number, /number].
filled(Side, Struct, Order, 0, Bit) :- start(Side, Struct, Bit), keys(Struct, Order, _).
filled(Side, Struct, Order, fn:plus(Index, 1), fn:plus(Offset, Bits)) :-
  put(Side, Struct, Order, Index, Member, Offset), needs(Side, Member, Bits, _, _, _), Offset < fn:endless_bits().

put(Side, Struct, Order, Index, Member, fn:if(fn:le(fn:plus(fn:mod(Offset, Unit), Bits), Room), Offset, fn:align_up(Offset, Unit))) :-
  filled(Side, Struct, Order, Index, End), turn(Struct, Order, Index, Member), needs(Side, Member, Bits, Step, Unit, Room), Offset = fn:align_up(End, Step).

size_in(Side, Struct, Order, fn:align_up(fn:div(fn:plus(End, 7), 8), Align)) :-
  keys(Struct, Order, Keys), filled(Side, Struct, Order, fn:list:len(Keys), End), struct_align(Side, Struct, Align).

understood(Struct) :- size_in(/most, Struct, /given, Bytes), size(Struct, Bytes), !misplaced(Struct).

misplaced(Struct) :- put(/most, Struct, /given, _, Member, Offset), !movable(Struct, Member, Offset, _).

saves(Struct, Order, Bytes) :-
  understood(Struct), size_in(/least, Struct, Order, Bytes), size_in(/most, Struct, Order, Bytes), size(Struct, Now), Bytes < Now.

Decl smaller_size(Struct, Bytes)
  descr [doc("The size that a struct would have with its members in smaller_order, if that is less than it has."),
         example("source.smaller_size(Struct, Smaller), source.size(Struct, Bytes), source.title(Struct, Name)")]
  bound [/metadata, /number].
smaller_size(Struct, Least) :- saves(Struct, _, Bytes) |> do fn:group_by(Struct), let Least = fn:min(Bytes).

Decl may_shrink(Struct)
  descr [doc("A struct that another order may make smaller, though debug info leaves open whether it does, or by how much."),
         example("source.may_shrink(Struct), source.title(Struct, Name)")]
  bound [/metadata].
may_shrink(Struct) :-
  understood(Struct), size_in(/least, Struct, /given, Given), size_in(/least, Struct, _, Bytes), Bytes < Given, !smaller_size(Struct, _).

best_order(Struct, fn:if(fn:saves(Struct, /falling, Bytes), /falling, /rising)) :- smaller_size(Struct, Bytes).

Decl smaller_order(Struct, Index, Member, Offset)
  descr [doc("The members of a struct in an order that makes it smaller, from 0, with the offsets in bits that they would have. Bases and the vtable pointer stay first, and have no rows."),
         example("source.smaller_order(Struct, Index, Member, _), source.name(Member, Name)")]
  bound [/metadata, /number, /metadata, /number].
smaller_order(Struct, fn:plus(Index, fn:list:len(Leaders)), Member, Offset) :-
  best_order(Struct, Order), put(/most, Struct, Order, Index, Member, Offset), leaders(Struct, Leaders).
smaller_order(Struct, Index, Member, 0) :- leaders(Struct, Leaders), :list:at(Leaders, Index, Member), overlaid(Member).

# The members that take no room go first.
leaders(Struct, fn:if(fn:overlaid_members(Struct, Members), Members, [])) :- best_order(Struct, _).

overlaid_members(Struct, Members) :-
  overlaid(Member), member(Struct, Member, _, _, _) |> do fn:group_by(Struct), let Members = fn:collect(Member).
