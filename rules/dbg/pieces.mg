# A piece is one fragment of one instance in one function, and goes by its first record.
# As in LLVM's back end, a record ends the location of every other piece that it overlaps.

Package dbg!

Decl describes(Function, Record, Variable, CallSite, Fragment)
  descr [doc("The instance and the fragment that a record is about. Label records have no row."),
         example(`dbg.describes("@main", Record, Variable, CallSite, Fragment)`)]
  bound [/function, /record, /metadata, /any, /any].
describes(Function, Record, Variable, CallSite, Fragment) :-
  block(Block, Function), dbg_record(Record, Block, _), dbg_variable(Record, Variable),
  call_site(Record, CallSite), dbg_expression(Record, Expression), fragment(Expression, Fragment).

Decl piece(Function, Variable, CallSite, Fragment, Piece) bound [/function, /metadata, /any, /any, /record].
piece(Function, Variable, CallSite, Fragment, Piece) :-
  describes(Function, Record, Variable, CallSite, Fragment)
  |> do fn:group_by(Function, Variable, CallSite, Fragment), let Piece = fn:min(Record).

Decl piece_of(Function, Record, Piece)
  descr [doc("Piece is the first record in a function with the same instance and fragment as Record, and stands for that pair."),
         example(`dbg.piece_of("@main", Record, Piece)`)]
  bound [/function, /record, /record].
piece_of(Function, Record, Piece) :-
  describes(Function, Record, Variable, CallSite, Fragment), piece(Function, Variable, CallSite, Fragment, Piece).

Decl overlaps(Function, Piece, Other)
  descr [doc("Two pieces of one instance that share bits."),
         example("dbg.overlaps(Function, Piece, Other)")]
  bound [/function, /record, /record].
overlaps(Function, Piece, Other) :- starts_within(Function, Piece, Other).
overlaps(Function, Piece, Other) :- starts_within(Function, Other, Piece).

Decl starts_within(Function, Inner, Outer) bound [/function, /record, /record].
starts_within(Function, Inner, Outer) :-
  piece(Function, Variable, CallSite, /whole, Outer), piece(Function, Variable, CallSite, _, Inner), Inner != Outer.
starts_within(Function, Inner, Outer) :-
  holds_start_of(Function, Variable, CallSite, Outer, Fragment), piece(Function, Variable, CallSite, Fragment, Inner), Inner != Outer.

# The fragments that start within another are neighbours in a sorted list.
Decl holds_start_of(Function, Variable, CallSite, Piece, Fragment) bound [/function, /metadata, /any, /record, /any].
holds_start_of(Function, Variable, CallSite, Piece, Fragment) :-
  extent(Function, Variable, CallSite, Piece, Low, High), fragments(Function, Variable, CallSite, Fragments),
  sorted.between(Fragments, Low, High, Fragment).

Decl fragments(Function, Variable, CallSite, Fragments) bound [/function, /metadata, /any, /list].
fragments(Function, Variable, CallSite, Fragments) :-
  piece(Function, Variable, CallSite, Fragment, _), Fragment != /whole
  |> do fn:group_by(Function, Variable, CallSite), let Fragments = fn:collect(Fragment).

Decl extent(Function, Variable, CallSite, Piece, Low, High) bound [/function, /metadata, /any, /record, /list, /list].
extent(Function, Variable, CallSite, Piece, [From], [To]) :-
  piece(Function, Variable, CallSite, _, Piece), dbg_expression(Piece, Expression), bit_field(Expression, _, From, Size),
  To = fn:wrap:plus(From, Size), From < To.

# A list of fields comes before those that extend it, and a name after any string.
extent(Function, Variable, CallSite, Piece, Fields, fn:list:append(Fields, /end)) :-
  sil_fields(Expression, Fields), dbg_expression(Piece, Expression), piece(Function, Variable, CallSite, _, Piece).
