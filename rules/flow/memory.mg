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
lasting([Flow, Function, Base, Path]) :- tracked(Flow, Function, Base, Path), !ends(Flow, Function, Base, Path, _), !made_in_cycle(Base).
fragile([Flow, Function, Base, Path]) :- tracked(Flow, Function, Base, Path), ends(Flow, Function, Base, Path, _).
fragile([Flow, Function, Base, Path]) :- tracked(Flow, Function, Base, Path), made_in_cycle(Base).

edge(Flow, Node, [/held, Base, Path, Trail, First]) :-
  holding(Node, Cell, Since), lasting(Cell), Cell = [Flow, _, _, _], Node = [/held, Base, Path, Trail, _], joins_cycle(Since, First).

starts(Node, Cell, Block, Index, fn:if(fn:outlives_call(Base), /shared, /own)) :-
  holding(Node, Cell, Since), lasting(Cell), Cell = [_, _, Base, _], !joins_cycle(Since, _), at(Since, Block, Index).
starts(Node, Cell, Block, Index, /own) :- holding(Node, Cell, Since), fragile(Cell), at(Since, Block, Index).

# Behind a parameter or a global it lasts in all later blocks, so the cells of a function share their walks.
later_block(Block, Next) :- starts(_, _, Block, _, /shared), constant.taken(Block, Next).
later_block(Block, Next) :- later_block(Block, Later), constant.taken(Later, Next).

meets(Node, Cell, Next) :- starts(Node, Cell, Block, _, /shared), finds(Cell, Later, _, Next), later_block(Block, Later).

Decl joins_cycle(Point, First) descr [deferred(), mode("+", "-")].
joins_cycle(Point, First) :- at(Point, Block, _), cycle(Block, First), First != Point.

Decl made_in_cycle(Base) descr [deferred(), mode("+")].
made_in_cycle(Base) :- home(Base, Home), cycle(Home, _).

# The data of a node is still there at the start of a block.
open(Node, Cell, Base, Next) :- starts(Node, Cell, Block, Index, /own), leaves_block(Cell, Block, Index, Base, Next).
open(Node, Cell, Base, Next) :- open(Node, Cell, Base, Block), !eventful(Base, Block), constant.taken(Block, Next), !out_of_scope(Base, Next).
open(Node, Cell, Base, Next) :- open(Node, Cell, Base, Block), crosses(Cell, Block, Next).

at_event(Cell, Block) :- open(_, Cell, Base, Block), eventful(Base, Block).

crosses(Cell, Block, Next) :- at_event(Cell, Block), goes_on(Cell, Block, -1, Next).

meets(Node, Cell, Next) :- starts(Node, Cell, Block, Start, _), finds(Cell, Block, Index, Next), lasts(Cell, Block, Start, Index).
meets(Node, Cell, Next) :- open(Node, Cell, _, Block), finds_from_start(Cell, Block, Next).

finds_from_start(Cell, Block, Next) :- finds(Cell, Block, Index, Next), lasts(Cell, Block, -1, Index).

edge(Flow, Node, Next) :- meets(Node, [Flow, _, _, _], Next), Next != /return .

Decl leaves_block(Cell, Block, Start, Base, Next) descr [deferred(), mode("+", "+", "+", "-", "-")].
leaves_block([Flow, Function, Base, Path], Block, Start, Base, Next) :- used_elsewhere(Base), goes_on([Flow, Function, Base, Path], Block, Start, Next).

Decl goes_on(Cell, Block, Start, Next) descr [deferred(), mode("+", "+", "+", "-")].
goes_on([Flow, Function, Base, Path], Block, Start, Next) :-
  lasts([Flow, Function, Base, Path], Block, Start, fn:endless()), constant.taken(Block, Next), !out_of_scope(Base, Next),
  !ends(Flow, [Block, Next], Base, Path, _).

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
