# A record for some bits of a variable ends every earlier location that overlaps them, all of it.
# So where a variable has records for its parts, a location in its slot is given part by part,
# and a record for one field leaves the others where they are.

Package dxil!

in_parts(Record) :- cut_part(Record, _, _).

# A record's place in the slot is cut at each bit where a record of the variable starts or ends.
Decl part(Record, Offset, From, Bits) bound [/record, /number, /number, /number].
part(Record, fn:div(fn:minus(From, Start), 8), From, fn:minus(To, From)) :-
  cut_part(Record, From, To), extent(Record, _, Start, _).

cut_part(Record, From, To) :-
  extent(Record, Home, From, End), in_slot(Record, _), cut(Home, End), next_cut(Home, From, To), To < End.
cut_part(Record, From, To) :-
  cut_part(Record, _, From), extent(Record, Home, _, End), From < End, next_cut(Home, From, To).

extent(Record, Home, From, fn:plus(From, Bits)) :-
  fragmented(Home), housed(Record, Home), dbg_expression(Record, Expression), dbg.bit_field(Expression, _, From, Bits).
extent(Record, Home, 0, Bits) :-
  fragmented(Home), housed(Record, Home), dbg_expression(Record, Expression), !dbg.bit_field(Expression, _, _, _),
  dbg_variable(Record, Variable), dbg.variable_bits(Variable, Bits).

fragmented(Home) :- leaves(Home), housed(Record, Home), dbg_expression(Record, Expression), dbg.bit_field(Expression, _, _, _).

# Only whole bytes have an address.
cut(Home, Bit) :- extent(_, Home, From, To), :list:member(Bit, [From, To]), fn:mod(Bit, 8) = 0.

cuts(Home, Bits) :- cut(Home, Bit) |> do fn:group_by(Home), let Bits = fn:collect(Bit).

next_cut(Home, Bit, Next) :- cuts(Home, Bits), sorted.adjacent(Bits, Bit, Next).
