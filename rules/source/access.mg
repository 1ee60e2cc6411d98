# The source fields that an instruction reads or writes.
#
# An address may have several views. Those that contradict what the instruction itself says, by a
# TBAA tag or a getelementptr, are dropped; so is one that lies within another. What is left names
# the field: from the outermost struct known, down to each scalar that the access overlaps.

Package source!

# An access moves a scalar or a vector of scalars, or a /block of bytes. Another library function
# works on a buffer of /text, or on an /object that it knows, such as a FILE or a mutex.
Decl class(Class) descr [union(/pointer, /float, /integer, /block, /text, /object)].

# Where the length is not known, the first byte counts.
Decl access(Inst, Mode, Address, Bits, Class) bound [/inst, /string, /value, /number, /class].
access(Load, "read", Address, Bits, Class) :- memory.loads(Load, Address, Bytes), !memory.stores(Load, _, _, _), moves_as(Load, Bytes, Bits, Class).
access(Store, "write", Address, Bits, Class) :- memory.stores(Store, Value, Address, Bytes), moves_as(Value, Bytes, Bits, Class).
access(Update, "read", Address, Bits, Class) :- memory.stores(Update, Value, Address, Bytes), memory.loads(Update, _, _), moves_as(Value, Bytes, Bits, Class).
access(Call, Mode, Address, Bits, /block) :- memory.bulk(Call, Mode, Address, Length), int_value(Length, Bytes), in_bits(Bytes, Bits).
access(Call, Mode, Address, 8, /block) :- memory.bulk(Call, Mode, Address, Length), !int_value(Length, _).
access(Call, Mode, Address, fn:if(fn:stated_length(Call, Mode, Address, Bits), Bits, 8), /text) :- library_access(Call, Mode, Address).
access(Call, Mode, Address, 8, /object) :- library_access(Call, Mode, Address).

stated_length(Call, Mode, Address, Bits) :- library_access(Call, Mode, Address), memory.access(Call, Mode, Address, Bytes), in_bits(Bytes, Bits).

library_access(Call, Mode, Address) :-
  call(Call, _), memory.touches(Call, Mode, Address), !memory.bulk(Call, _, _, _), !memory.loads(Call, _, _), !memory.stores(Call, _, _, _).

Decl moves_as(Value, Bytes, Bits, Class) descr [deferred(), mode("+", "+", "-", "-")].
moves_as(Value, Bytes, Bits, Class) :- value_type(Value, Type), type_class(Type, Class), in_bits(Bytes, Bits).

Decl in_bits(Bytes, Bits) descr [deferred(), mode("+", "-")].
in_bits(Bytes, fn:mult(Bytes, 8)) :- Bytes != /unknown, Bytes > 0, Bytes < fn:endless_bytes().

type_class(Type, fn:if(fn:narrow(Type, Class), Class, /block)) :- type_kind(Type, _).

narrow(Type, Class) :- layout.lane(Type, Lane), type_kind(Lane, Kind), class_of(Kind, Class), layout.store_size(Type, Bytes), Bytes <= 64.

class_of("pointer", /pointer).
class_of("float", /float).
class_of("integer", /integer).

# Choosing among the views.

said(Inst, Mode, Type, Offset) :- access(Inst, Mode, _, _, Class), Class != /block, attachment(Inst, "tbaa", Tag), tagged(Tag, Type, Offset).
said(Inst, Mode, Type, Offset) :- access(Inst, Mode, Gep, _, _), selected(Gep, Type, Offset, Stride), steps_within(Type, Offset, Stride).

candidate(Inst, Mode, Type, Offset) :- said(Inst, Mode, Type, Offset).
candidate(Inst, Mode, Type, Offset) :-
  access(Inst, Mode, Address, _, _), view_at(Inst, Address, Type, Offset, Stride, _), record(Type), steps_within(Type, Offset, Stride).

# A variable index must move along an array that lies at the offset.
Decl steps_within(Type, Offset, Stride) descr [deferred(), mode("+", "+", "+")] bound [/metadata, /number, /number].
steps_within(Type, Offset, 0) :- nested(Type, Offset, Type, _, 0).
steps_within(Type, Offset, Stride) :-
  Stride > 0, nested(Type, Offset, Array, _, _), stride(Array, _, Bits), fn:mod(fn:mult(fn:mod(Stride, fn:endless_bytes()), 8), Bits) = 0.

# The byte at Offset of a type is the byte at InnerOffset of a part of it, Depth levels down.
Decl nested(Type, Offset, Inner, InnerOffset, Depth) bound [/metadata, /number, /metadata, /number, /number].
nested(Type, Offset, Type, Offset, 0) :- view_at(_, _, Type, Offset, _, _), record(Type).
nested(Type, Offset, Type, Offset, 0) :- tagged(_, Type, Offset).
nested(Type, Offset, Inner, fn:minus(Within, fn:div(Start, 8)), fn:plus(Depth, 1)) :-
  nested(Type, Offset, Outer, Within, Depth), Depth < 64, part_at(Outer, fn:mult(Within, 8), _, Start, _, Inner), !atom(Inner).
nested(Type, Offset, Element, fn:div(fn:mod(fn:mult(Within, 8), Bits), 8), fn:plus(Depth, 1)) :-
  nested(Type, Offset, Array, Within, Depth), Depth < 64, stride(Array, Element, Bits), !atom(Element).

agreed(Inst, Mode, Type, Offset) :- candidate(Inst, Mode, Type, Offset), !said(Inst, Mode, _, _).
agreed(Inst, Mode, Type, Offset) :-
  candidate(Inst, Mode, Type, Offset), said(Inst, Mode, Inner, InnerOffset), nested(Type, Offset, Inner, InnerOffset, _).

enclosed(Inst, Mode, Inner, InnerOffset) :- agreed(Inst, Mode, Type, Offset), nested(Type, Offset, Inner, InnerOffset, Depth), Depth > 0.

# A span is [Type, From, To, Class]: the bits From..To of a type, as an access of a class meets them.
Decl bits_of_type(Span) descr [record([/metadata, /number, /number, /class])].

Decl lands(Inst, Mode, Span) bound [/inst, /string, /bits_of_type].
lands(Inst, Mode, [Type, From, fn:plus(From, Bits), Class]) :-
  agreed(Inst, Mode, Type, Offset), !enclosed(Inst, Mode, Type, Offset), access(Inst, Mode, _, Bits, Class), From = fn:mult(Offset, 8),
  suits(Inst, Mode, Class, Type, Offset).

# An object at the start of a struct may be the struct itself, and then it is no field.
Decl suits(Inst, Mode, Class, Type, Offset) descr [deferred(), mode("+", "+", "+", "+", "+")].
suits(_, _, Class, _, _) :- Class != /text, Class != /object .
suits(Call, Mode, /text, Type, Offset) :- buffer(Call, Mode, Type, Offset).
suits(Call, Mode, /object, Type, Offset) :- Offset > 0, !buffer(Call, Mode, Type, Offset).

Decl buffer(Call, Mode, Type, Offset) descr [deferred(), mode("+", "+", "+", "+")].
buffer(_, _, Type, Offset) :- nested(Type, Offset, Array, _, _), stride(Array, _, 8).
buffer(Call, Mode, Type, Offset) :-
  library_access(Call, Mode, Address), view_at(Call, Address, Type, Offset, _, _), call_arg(Call, Index, Address), call(Call, Function),
  as_bytes(Function, Index).

Decl as_bytes(Function, Index) descr [deferred(), mode("+", "+")].
as_bytes(Function, Index) :- library.length(Function, Index, _).
as_bytes(Function, Index) :- library.format(Function, Format, _), Index > Format.

span(Span) :- lands(_, _, Span).
span(Span) :- descends(_, _, Span).

# The parts that a span overlaps: those that cover its first bit, and those that start within it.
meets(Span, Part) :- span(Span), Span = [Type, From, _, _], part_at(Type, From, Part, _, _, _).
meets(Span, Part) :-
  span(Span), Span = [Type, From, To, _], From < To, starts(Type, Starts), sorted.between(Starts, fn:plus(From, 1), To, Offset),
  piece(Type, Part, Offset, _, _).

starts(Type, Sorted) :- piece(Type, _, Offset, _, _) |> do fn:group_by(Type), let Sorted = fn:collect_distinct(Offset).

# From a span to that of a part. Via is the part, or the array itself for its elements.
descends(Span, Part, [Inner, fn:greatest(fn:minus(From, Offset), 0), fn:least(fn:minus(To, Offset), Bits), Class]) :-
  meets(Span, Part), Span = [Type, From, To, Class], piece(Type, Part, Offset, Bits, Inner).
descends(Span, Array, [Element, Start, End, Class]) :-
  span(Span), Span = [Array, From, To, Class], stride(Array, Element, Bits), in_element(fn:mod(From, Bits), fn:minus(To, From), Bits, Start, End).

# What a stretch covers of an element of so many bits. It may run over into the next.
Decl in_element(From, Length, Bits, Start, End) descr [deferred(), mode("+", "+", "+", "-", "-")].
in_element(_, Length, Bits, 0, Bits) :- Length >= Bits.
in_element(From, Length, Bits, From, fn:least(fn:plus(From, Length), Bits)) :- Length < Bits.
in_element(From, Length, Bits, 0, Rest) :- Length < Bits, Rest = fn:minus(fn:plus(From, Length), Bits), Rest > 0.

# Unions. A member fits an access that is exactly one of its scalars, and of that scalar's class.
# A path goes on into the only member that fits, or the only one that the access meets. Otherwise it ends at the union.

fits(Span) :- span(Span), Span = [Type, 0, Bits, Class], bits(Type, Bits), unit(Type, Unit, _), class_of(Unit, Class).
fits(Span) :- fitting(Span, _).

fitting(Span, Via) :-
  descends(Span, Via, Inner), fits(Inner), Span = [_, From, To, _], Inner = [_, Start, End, _], fn:minus(To, From) = fn:minus(End, Start).

# The parts that a path may go into.
contender(Span, Via) :- fitting(Span, Via).
contender(Span, Via) :- descends(Span, Via, _), !fits(Span).
contender(Span, Via) :- descends(Span, Via, _), Span = [Type, _, _, _], !overlapping(Type).

rivals(Span, Count) :- contender(Span, _), Span = [Type, _, _, _], overlapping(Type) |> do fn:group_by(Span), let Count = fn:count().

ends(Span) :- span(Span), Span = [Type, _, _, _], atom(Type).
ends(Span) :- span(Span), Span = [Type, 0, To, /block], bits(Type, Bits), To >= Bits.
ends(Span) :- whole_object(Span).
ends(Span) :- rivals(Span, Count), Count > 1.

# A function need not touch the first field of its object.
whole_object(Span) :- span(Span), Span = [Type, 0, _, /object], record(Type).

span_path(Span, "") :- ends(Span).
span_path(Span, fn:string:concat(Selector, Rest)) :-
  span_path(Inner, Rest), fn:string:len(Rest) < 1024, descends(Span, Via, Inner), !ends(Span), contender(Span, Via), selector(Via, Selector).

Decl field(Inst, Mode, Path)
  descr [doc(`A source field that a load, a store, an atomic operation or a library function reads or writes, such as "conn.stats.bytes". Where the length is not known, the first byte counts. The path starts at the outermost struct known. Mode is "read" or "write".`),
         example(`source.field(Inst, "write", Path), source_position(Inst, File, Line, _)`)]
  bound [/inst, /string, /string].
field(Inst, Mode, fn:string:concat(Title, Path)) :- lands(Inst, Mode, Span), span_path(Span, Path), Span = [Type, _, _, _], stem(Type, Title).

span_member(Span, Member) :- meets(Span, Member), !whole_object(Span), member(_, Member, _, _, _).
span_member(Span, Member) :- span_member(Inner, Member), descends(Span, _, Inner), !whole_object(Span).

Decl member_title(Member, Name)
  descr [doc(`A member after the title of the struct that declares it, such as "stats.bytes".`),
         example("source.member_title(Member, Name)")]
  bound [/metadata, /string].
member_title(Member, fn:string:concat(Title, ".", Name)) :- member(Owner, Member, _, _, _), name(Member, Name), stem(Owner, Title).

Decl touches(Inst, Mode, Member)
  descr [doc("A member, at any depth, whose bits an instruction reads or writes. In a union, that is every member that overlaps them."),
         example(`source.touches(Inst, "write", Member), source.member_title(Member, Name)`)]
  bound [/inst, /string, /metadata].
touches(Inst, Mode, Member) :- lands(Inst, Mode, Span), span_member(Span, Member).

within_variable(Address, Variable) :- variable_address(Address, Variable, _).
within_variable(Gep, Variable) :- within_variable(Base, Variable), moves(Base, Gep, _, _).
within_variable(Cast, Variable) :- within_variable(Original, Variable), pointer.restated(Cast, Original).

Decl variable(Inst, Mode, Variable)
  descr [doc("A global or local variable that an instruction reads or writes, in whole or in part, at an address computed straight from the variable's."),
         example(`source.variable(Inst, "write", Variable), source.name(Variable, Name)`)]
  bound [/inst, /string, /metadata].
variable(Inst, Mode, Variable) :- access(Inst, Mode, Address, _, _), within_variable(Address, Variable).
