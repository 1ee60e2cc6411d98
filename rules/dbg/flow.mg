# Finds the ranges of positions over which all paths agree on a subject: a piece of a variable,
# or the life of a value that records use.
#
# Carrying every subject through every block would be quadratic. Instead each is put into SSA
# form: its definitions are its updates, and joins on their iterated dominance frontier. The
# nearest definition that dominates a position governs it.
#
# So time and memory grow with the records, the frontiers and the joins: a thousand variables that all
# change along a ladder of a thousand cleanup blocks cost half a million joins. A record counts once more
# for each other fragment that it overlaps.

Package dbg!

# A place sets a subject to a record, to /alive, or to /top, which stands for "not known".
Decl update(Function, Subject, Place, State) bound [/function, /any, fn:Union(/block, /inst, /record), /any].
update(Function, Piece, Record, Record) :- eventful(Function, Piece), piece_of(Function, Record, Piece).
update(Function, Piece, Record, /top) :- overlaps(Function, Piece, Other), piece_of(Function, Record, Other).
update(Function, Piece, Entry, Record) :- first_declare(Function, Piece, Record), entry_block(Function, Entry).

Decl first_declare(Function, Piece, First) bound [/function, /record, /record].
first_declare(Function, Piece, First) :-
  eventful(Function, Piece), piece_of(Function, Record, Piece), declares(Record) |> do fn:group_by(Function, Piece), let First = fn:min(Record).

Decl assigned(Function, Subject, Block, Start, State) bound [/function, /any, /block, /number, /any].
assigned(Function, Subject, Block, Start, State) :- update(Function, Subject, Place, State), effect(Function, Place, Block, Start).

# Most pieces have one record. It holds wherever it dominates, or everywhere if it declares, and needs none of what follows.
Decl lone(Function, Record, From, To) bound [/function, /record, /number, /number].
lone(Function, Record, From, To) :-
  piece(Function, _, _, _, Record), !eventful(Function, Record), effect(Function, Record, Block, From), span(Function, Block, _, _, To).

Decl eventful(Function, Piece) bound [/function, /record].
eventful(Function, Piece) :- piece_of(Function, Record, Piece), Record != Piece.
eventful(Function, Piece) :- overlaps(Function, Piece, _).

# Joins. A block that is no further from the entry than the nearest update has a path that misses
# them all, so it needs none. That keeps a ladder of cleanup blocks linear.

Decl join(Function, Subject, Block) bound [/function, /any, /block].
join(Function, Subject, Join) :-
  assigned(Function, Subject, Block, _, _), !fixed(Function, Subject), joins_at(Function, Subject, Block, Join).
join(Function, Subject, Join) :- join(Function, Subject, Block), joins_at(Function, Subject, Block, Join).

# Nor does a piece need any if it is declared, and nothing says otherwise.
Decl fixed(Function, Piece) bound [/function, /any].
fixed(Function, Piece) :- first_declare(Function, Piece, _), !contradicted(Function, Piece), !overlaps(Function, Piece, _).

Decl contradicted(Function, Piece) bound [/function, /record].
contradicted(Function, Piece) :-
  first_declare(Function, Piece, First), piece_of(Function, Record, Piece), Record != First, !agree(Record, First).

Decl joins_at(Function, Subject, Block, Join) descr [deferred(), mode("+", "+", "+", "-")] bound [/function, /any, /block, /block].
joins_at(Function, Subject, Block, Join) :-
  cfg.frontier(Block, Join), distance(Function, Join, Distance), nearest_update(Function, Subject, Nearest), Distance > Nearest.

Decl distance(Function, Block, Edges)
  descr [fundep([Function, Block], [Edges]), merge([Edges], "min")]
  bound [/function, /block, /number].
distance(Function, Entry, 0) :- entry_block(Function, Entry).
distance(Function, To, fn:plus(Edges, 1)) :- distance(Function, From, Edges), block_edge(From, To).

Decl nearest_update(Function, Subject, Nearest) bound [/function, /any, /number].
nearest_update(Function, Subject, Nearest) :-
  assigned(Function, Subject, Block, _, _), distance(Function, Block, Edges)
  |> do fn:group_by(Function, Subject), let Nearest = fn:min(Edges).

# A definition goes by its Start, and dominates the positions from there to before Until. The
# innermost of these intervals governs a position, and that changes only at a cut.

Decl definition(Function, Subject, Start, Until) bound [/function, /any, /number, /number].
definition(Function, Subject, Start, Until) :- assigned(Function, Subject, Block, Start, _), span(Function, Block, _, _, Until).
definition(Function, Subject, Start, Until) :- join(Function, Subject, Block), span(Function, Block, Start, _, Until).

Decl governs(Function, Subject, Position, Start) descr [instance("nesting.innermost", {/interval: "definition"})].
Decl lies_within(Function, Subject, Inner, Outer) descr [instance("nesting.enclosing", "governs")].
Decl cuts(Function, Subject, Cuts) descr [instance("nesting.cuts", "governs")].

Decl segment(Function, Subject, Start, From, To) bound [/function, /any, /number, /number, /number].
segment(Function, Subject, Start, From, To) :- cuts(Function, Subject, Cuts), sorted.adjacent(Cuts, From, To), governs(Function, Subject, From, Start).

# A join takes the state that governs the exit of each predecessor. Of the exits between two
# cuts, the first will do.

Decl exits(Function, Block, Exits) bound [/function, /block, /list].
exits(Function, Block, Exits) :-
  span(Function, From, _, Exit, _), block_edge(From, Block) |> do fn:group_by(Function, Block), let Exits = fn:collect(Exit).

Decl arrival(Function, Subject, Join, Exits, Exit) bound [/function, /any, /number, /list, /number].
arrival(Function, Subject, Join, Exits, Exit) :-
  join(Function, Subject, Block), span(Function, Block, Join, _, _), exits(Function, Block, Exits), Exit = fn:list:get(Exits, 0).
arrival(Function, Subject, Join, Exits, Next) :-
  arrival(Function, Subject, Join, Exits, Exit), cuts(Function, Subject, Cuts),
  sorted.first_from(Cuts, fn:plus(Exit, 1), Cut), sorted.first_from(Exits, Cut, Next).

Decl input(Function, Subject, Join, Start) bound [/function, /any, /number, /number].
input(Function, Subject, Join, Start) :- arrival(Function, Subject, Join, _, Exit), governs(Function, Subject, Exit, Start).

Decl direct_input(Function, Subject, Join, State) bound [/function, /any, /number, /any].
direct_input(Function, Subject, Join, State) :- input(Function, Subject, Join, Start), assigned(Function, Subject, _, Start, State).
direct_input(Function, Subject, Join, /top) :- arrival(Function, Subject, Join, _, Exit), !governs(Function, Subject, Exit, _).

Decl agreed(Function, Subject, Join, Meaning)
  descr [fundep([Function, Subject, Join], [Meaning]), merge([Meaning], "flat")]
  bound [/function, /any, /number, /any].
agreed(Function, Subject, Join, State) :- direct_input(Function, Subject, Join, State), !dbg_record(State, _, _).
agreed(Function, Subject, Join, Meaning) :- direct_input(Function, Subject, Join, Record), dbg_record(Record, _, _), meaning(Record, Meaning).
agreed(Function, Subject, Join, Meaning) :- input(Function, Subject, Join, Start), agreed(Function, Subject, Start, Meaning).

# Of the records that agree at a join, the first in the text stands for all.
Decl joined(Function, Subject, Join, State)
  descr [fundep([Function, Subject, Join], [State]), merge([State], "min")]
  bound [/function, /any, /number, /any].
joined(Function, Subject, Join, State) :- direct_input(Function, Subject, Join, State), unanimous(Function, Subject, Join).
joined(Function, Subject, Join, State) :-
  input(Function, Subject, Join, Start), joined(Function, Subject, Start, State), unanimous(Function, Subject, Join).

Decl unanimous(Function, Subject, Join) bound [/function, /any, /number].
unanimous(Function, Subject, Join) :- agreed(Function, Subject, Join, Meaning), /top != Meaning.

Decl known(Function, Subject, Start, State) bound [/function, /any, /number, /any].
known(Function, Subject, Start, State) :- assigned(Function, Subject, _, Start, State), /top != State.
known(Function, Subject, Start, State) :- joined(Function, Subject, Start, State).

Decl stretch(Function, Subject, From, To, State) bound [/function, /any, /number, /number, /any].
stretch(Function, Subject, From, To, State) :- segment(Function, Subject, Start, From, To), known(Function, Subject, Start, State).
stretch(Function, Record, From, To, Record) :- lone(Function, Record, From, To), !declares(Record).
stretch(Function, Record, From, To, Record) :-
  declares(Record), piece(Function, _, _, _, Record), !eventful(Function, Record), entry_block(Function, Entry), span(Function, Entry, From, _, To).
