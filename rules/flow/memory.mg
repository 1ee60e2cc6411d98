# How long data stays where it is.
#
# A point is an instruction, the start of a block, or [/end, Block]. Data that nothing in its function
# can overwrite or clear goes straight to each use that may follow. Other data goes block by block.

Package flow!

leads(Flow, [/held, Base, Path, _, Since], [/operand, Point, Pointer, Seen]) :-
  !in_register(Base, Path), scope(Flow, Base, Path, Since, Scope), mentioned(Base, Scope, Point, Pointer),
  visible(Point, Pointer, Path, Seen), lasts(Flow, Base, Path, Since, Scope, Point).
leads(_, [/held, Value, Path, _, Since], [/operand, Point, Value, Path]) :-
  in_register(Value, Path), at(Since, Block, Start), used(Value, Point), at(Point, Block, Index), Start < Index.

leads(Flow, [/held, Base, Path, Trail, Since], [/held, Base, Path, Trail, Next]) :-
  at(Since, Block, _), scope(Flow, Base, Path, Since, Block), lasts(Flow, Base, Path, Since, Block, [/end, Block]),
  constant.taken(Block, Next), defined_in(Base, Next), !cleared_on_edge(Flow, Block, Next, Base, Path).

Decl at(Point, Block, Index) descr [deferred(), mode("+", "-", "-")].
at(Inst, Block, Index) :- inst(Inst, Block, _), inst_index(Inst, Index).
at(Block, Block, -1) :- block(Block, _).
at([/end, Block], Block, fn:endless()).

Decl function_at(Point, Function) descr [deferred(), mode("+", "-")].
function_at(Point, Function) :- at(Point, Block, _), block(Block, Function).

Decl precedes(Earlier, Later) descr [deferred(), mode("+", "+")].
precedes(Earlier, Later) :- at(Earlier, Block, Start), at(Later, Block, Index), Start < Index.
precedes(Earlier, Later) :- at(Earlier, From, _), at(Later, To, _), cfg.leads_to(From, To).

# When control comes round to its definition again, a value is another.
Decl defined_in(Base, Block) descr [deferred(), mode("+", "+")].
defined_in(Base, Block) :- made(Base, Since), at(Since, Home, _), cfg.strictly_dominates(Home, Block).
defined_in(Base, _) :- !made(Base, _).

Decl scope(Flow, Base, Path, Since, Scope) descr [deferred(), mode("+", "+", "+", "+", "-")].
scope(Flow, Base, Path, Since, fn:if(fn:fragile(Flow, Function, Base, Path, Since), Block, Function)) :- at(Since, Block, _), block(Block, Function).

Decl fragile(Flow, Function, Base, Path, Since) descr [deferred(), mode("+", "+", "+", "+", "+")].
fragile(_, _, Base, Path, _) :- in_register(Base, Path).
fragile(Flow, Function, Base, Path, _) :- ends(Flow, Function, Base, Path, _).
fragile(_, _, Base, _, Since) :- made(Base, Made), Made != Since, at(Made, Home, _), cfg.in_cycle(Home).

Decl lasts(Flow, Base, Path, Since, Scope, Point) descr [deferred(), mode("+", "+", "+", "+", "+", "+")].
lasts(_, _, _, Since, Function, Point) :- function(Function, _), precedes(Since, Point).
lasts(Flow, Base, Path, Since, Block, Point) :-
  at(Since, Block, Start), at(Point, Block, Index), Start < Index, !ends_between(Flow, Block, Base, Path, Start, Index).

Decl ends_between(Flow, Block, Base, Path, Start, Index) descr [deferred(), mode("+", "+", "+", "+", "+", "+")].
ends_between(Flow, Block, Base, Path, Start, Until) :- ends(Flow, Block, Base, Path, Inst), inst_index(Inst, Index), Start < Index, Index < Until.

# The uses of pointers with a base, within a block or a function.

Decl mentioned(Base, Scope, Point, Pointer) descr [deferred(), mode("+", "+", "-", "-")].
mentioned(Base, Block, Point, Pointer) :- mention(Base, _, Block, Point, Pointer).
mentioned(Base, Function, Point, Pointer) :- mention(Base, Function, _, Point, Pointer).

mention(Base, Function, Block, Point, Pointer) :-
  used(Pointer, Point), may_lead_to_data(Pointer), !only_addresses(Point, Pointer), located(Pointer, Base, _), at(Point, Block, _), block(Block, Function).

Decl may_lead_to_data(Value) descr [deferred(), mode("+")].
may_lead_to_data(Value) :- may_hold_address(Value), !constant(Value, _).
may_lead_to_data(Value) :- constant(Value, "expression").
may_lead_to_data(Join) :- ssa.join(Join, _, _).

Decl only_addresses(Point, Pointer) descr [deferred(), mode("+", "+")].
only_addresses(Inst, _) :- inst(Inst, _, Opcode), ignores_memory(Opcode), !also_used(_, Inst).
only_addresses(Inst, Pointer) :- inst(Inst, _, "store"), !ssa.input(Inst, 0, Pointer), !also_used(Pointer, Inst).
only_addresses(_, Function) :- global(Function, "function", _).

ignores_memory(Opcode) :- computes(Opcode).
ignores_memory("icmp").
ignores_memory("switch").

# What a use can get at through its pointer. A pointer to a field does not lead to the fields around it.
Decl visible(Point, Pointer, Path, Seen) descr [deferred(), mode("+", "+", "+", "-")].
visible(Point, Pointer, Path, Seen) :-
  located(Pointer, _, Offsets), seen_from(Path, Offsets, Seen), :match_cons(Seen, Span, _), window(Point, Pointer, From, To), overlaps(Span, From, To).

Decl window(Point, Pointer, From, To) descr [deferred(), mode("+", "+", "-", "-")].
window(Load, _, 0, Size) :- inst(Load, _, "load"), width(Load, Size).
window(Point, Pointer, fn:minus(0, Before), After) :- !inst(Point, _, "load"), confined(Point, Pointer, Before, After).
window(Point, Pointer, fn:minus(0, fn:far()), fn:far()) :- !inst(Point, _, "load"), !confined(Point, Pointer, _, _).

# The optimiser copies several neighbouring fields at once.
Decl confined(Point, Pointer, Before, After) descr [deferred(), mode("+", "+", "-", "-")].
confined(Point, Pointer, Before, After) :- field(Pointer, Before, After), !known_length(Point, Pointer, _).

# A span is cut where a field of it may be overwritten or cleared, so that each piece ends as a whole or not at all.
Decl held(Base, Path, Trail, Since, Node) descr [deferred(), mode("+", "+", "+", "+", "-")].
held(Base, Path, Trail, Since, [/held, Base, Piece, Trail, Since]) :- function_at(Since, Function), piece(Function, Base, Path, Piece).

Decl piece(Function, Base, Path, Piece) descr [deferred(), mode("+", "+", "+", "-")].
piece(Function, Base, Path, Path) :- !cut_at(Function, Base, Path, _, _, _, _).
piece(Function, Base, Path, fn:list:concat(fn:list:append(Route, Part), Rest)) :-
  cut_at(Function, Base, Path, Route, Span, Rest, Cuts), sorted.adjacent(Cuts, From, To), clipped(Span, From, To, Part).

Decl cut_at(Function, Base, Path, Route, Span, Rest, Cuts) descr [deferred(), mode("+", "+", "+", "-", "-", "-", "-")].
cut_at(Function, Base, Path, Route, Span, Rest, Cuts) :-
  cuts(Function, Base, Route, Cuts), along(Path, Route, Span, Rest), itself(Rest), Span = [[_, _, 0], _, _, /bytes].

Decl along(Path, Route, Span, Rest) descr [deferred(), mode("+", "+", "-", "-")].
along(Path, Route, Span, fn:list:slice(Path, fn:plus(Depth, 1), fn:list:len(Path))) :-
  Depth = fn:list:len(Route), :list:at(Path, Depth, Span), fn:list:slice(Path, 0, Depth) = Route.

cuts(Function, Base, Route, Cuts) :- cut(Function, Base, Route, Offset) |> do fn:group_by(Function, Base, Route), let Cuts = fn:collect(Offset).

cut(Function, Base, Route, Cut) :-
  scalar_end(Function, Base, Route, Offset, Size), :list:member(Cut, [fn:minus(0, fn:far()), Offset, fn:plus(Offset, Size), fn:far()]).
