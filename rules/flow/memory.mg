# How long data stays where it is.
#
# From the point where data is held, a walk goes through the blocks until something overwrites or clears it. What the walk is
# about is a cell [Flow, Function, Base, Path]. Its steps are no nodes of the graph, which would cost far more.

Package flow!

holding(Node, [Flow, Function, Base, Path], Since) :- reached(Flow, Node), Node = [/held, Base, Path, _, Since], function_at(Since, Function).

tracked(Flow, Function, Base, Path) :- holding(_, [Flow, Function, Base, Path], _).

# The uses that would find data in a cell, and where they lead.
finds([Flow, Function, Base, Path], Block, Index, Next) :-
  tracked(Flow, Function, Base, Path), reader(Function, Base, Path, Point, Next), at(Point, Block, Index).

# Data that nothing ends is the same from anywhere in a cycle, so one walk will do.
lasting([Flow, Function, Base, Path]) :- tracked(Flow, Function, Base, Path), !may_end([Flow, Function, Base, Path]), !made_in_cycle(Base).
fragile([Flow, Function, Base, Path]) :- tracked(Flow, Function, Base, Path), may_end([Flow, Function, Base, Path]).
fragile([Flow, Function, Base, Path]) :- tracked(Flow, Function, Base, Path), made_in_cycle(Base).

Decl may_end(Cell) descr [deferred(), mode("+")].
may_end([Flow, Function, Base, Path]) :- ends(Flow, Function, Base, Path, _).

edge(Flow, Node, [/held, Base, Path, Trail, First]) :-
  holding(Node, Cell, Since), lasting(Cell), Cell = [Flow, _, _, _], Node = [/held, Base, Path, Trail, _], joins_cycle(Since, First).

starts(Node, Cell, Block, Index) :- holding(Node, Cell, Since), lasting(Cell), !joins_cycle(Since, _), at(Since, Block, Index).
starts(Node, Cell, Block, Index) :- holding(Node, Cell, Since), fragile(Cell), at(Since, Block, Index).

Decl joins_cycle(Point, First) descr [deferred(), mode("+", "-")].
joins_cycle(Point, First) :- at(Point, Block, _), cycle(Block, First), First != Point.

Decl made_in_cycle(Base) descr [deferred(), mode("+")].
made_in_cycle(Base) :- home(Base, Home), cycle(Home, _).

goes_out(Node, Cell, Base, Block) :- starts(Node, Cell, Block, Index), Cell = [_, _, Base, _], used_elsewhere(Base), lasts(Cell, Block, Index, fn:endless()).

# The data that left the block First is still there at the start of another.
open(Cell, First, Base, Next) :- goes_out(_, Cell, Base, First), may_end(Cell), goes_on(Cell, First, Next).
open(Cell, First, Base, Next) :- open(Cell, First, Base, Block), !eventful(Base, Block), constant.taken(Block, Next), !out_of_scope(Base, Next).
open(Cell, First, Base, Next) :- open(Cell, First, Base, Block), crosses(Cell, Block, Next).

at_event(Cell, Block) :- open(Cell, _, Base, Block), eventful(Base, Block).

crosses(Cell, Block, Next) :- at_event(Cell, Block), lasts(Cell, Block, -1, fn:endless()), goes_on(Cell, Block, Next).

# If nothing ends it, only the scope of the base matters, and a port has none. So many cells share one walk.
walks(Node, Cell, fn:if(fn:outlives_call(Base), /port, Base), First) :- goes_out(Node, Cell, Base, First), !may_end(Cell).

later_block(Base, First, Next) :- walks(_, _, Base, First), constant.taken(First, Next), !out_of_scope(Base, Next).
later_block(Base, First, Next) :- later_block(Base, First, Block), constant.taken(Block, Next), !out_of_scope(Base, Next).

meets(Node, Cell, Next) :- starts(Node, Cell, Block, Start), finds(Cell, Block, Index, Next), lasts(Cell, Block, Start, Index).
meets(Node, Cell, Next) :- goes_out(Node, Cell, Base, First), open(Cell, First, Base, Block), finds_from_start(Cell, Block, Next).
meets(Node, Cell, Next) :- walks(Node, Cell, Base, First), finds(Cell, Block, _, Next), later_block(Base, First, Block).

finds_from_start(Cell, Block, Next) :- fragile(Cell), finds(Cell, Block, Index, Next), lasts(Cell, Block, -1, Index).

edge(Flow, Node, Next) :- meets(Node, [Flow, _, _, _], Next), Next != /return .

Decl goes_on(Cell, Block, Next) descr [deferred(), mode("+", "+", "-")].
goes_on([Flow, _, Base, Path], Block, Next) :- constant.taken(Block, Next), !out_of_scope(Base, Next), !ends(Flow, [Block, Next], Base, Path, _).

Decl lasts(Cell, Block, Start, Until) descr [deferred(), mode("+", "+", "+", "+")].
lasts([Flow, _, Base, Path], Block, Start, Until) :- Start < Until, !ends_between(Flow, Block, Base, Path, Start, Until).

# Beyond the blocks that its definition dominates a value does not exist, or is another.
out_of_scope(Base, Block) :- used_elsewhere(Base), home(Base, Home), cfg.frontier(Home, Block).

used_elsewhere(Port) :- outlives_call(Port).
used_elsewhere(Base) :- mention(Base, _, Point, _, _, _), home(Base, Home), !at(Point, Home, _).
used_elsewhere(Value) :- guarded_use(Value, Point), home(Value, Home), !at(Point, Home, _).

Decl ends_between(Flow, Block, Base, Path, Start, Index) descr [deferred(), mode("+", "+", "+", "+", "+", "+")].
ends_between(Flow, Block, Base, Path, Start, Until) :- ends(Flow, Block, Base, Path, Inst), inst_index(Inst, Index), Start < Index, Index < Until.

# A span is cut where a field of it may be overwritten or cleared, so that each piece ends as a whole or not at all.
Decl held(Base, Path, Trail, Since, Node) descr [deferred(), mode("+", "+", "+", "+", "-")].
held(Base, Path, Trail, Since, [/held, Base, Piece, Trail, Since]) :- function_at(Since, Function), piece(Function, Base, Path, Piece).

Decl piece(Function, Base, Path, Piece) descr [deferred(), mode("+", "+", "+", "-")].
piece(Function, Base, Path, Path) :- !cut_at(Function, Base, Path, _, _, _, _).
piece(Function, Base, Path, fn:list:concat(fn:list:append(Route, Part), Rest)) :-
  cut_at(Function, Base, Path, Route, Span, Rest, Cuts), sorted.adjacent(Cuts, From, To), clipped(Span, From, To, Part).

Decl cut_at(Function, Base, Path, Route, Span, Rest, Cuts) descr [deferred(), mode("+", "+", "+", "-", "-", "-", "-")].
cut_at(Function, Base, Path, Route, Span, Rest, Cuts) :-
  along(Path, Route, Span, Rest), cuts(Function, Base, Route, Cuts), itself(Rest), Span = [[_, _, 0], _, _, /bytes].

# A span of a path, with the slots before it and the rest.
Decl along(Path, Route, Span, Rest) descr [deferred(), mode("+", "-", "-", "-")].
along(Path, [], Span, Rest) :- :match_cons(Path, Span, Rest).
along(Path, fn:list:slice(Path, 0, Depth), Span, fn:list:slice(Path, fn:plus(Depth, 1), fn:list:len(Path))) :-
  :list:at(Path, Depth, Span), Depth > 0, Depth <= fn:longest_route().

cuts(Function, Base, Route, Cuts) :- cut(Function, Base, Route, Offset) |> do fn:group_by(Function, Base, Route), let Cuts = fn:collect(Offset).

cut(Function, Base, Route, Cut) :-
  scalar_end(Function, Base, Route, Offset, Size), :list:member(Cut, [fn:minus(0, fn:far()), Offset, fn:plus(Offset, Size), fn:far()]).
