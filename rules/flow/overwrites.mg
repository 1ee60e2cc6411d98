# What ends the stay of data in memory: a write that is certain to cover it, or a guard or barrier of its flow.
#
# Each names its bytes as [Route, Offset, Size]: Size bytes at an Offset behind the pointer that the slots of Route
# lead to. A string that replaces another takes its whole array or, where that is not known, has the size /text.

Package flow!

# Place is an instruction or an edge [From, To], and Scope its function, and its block or the edge itself.
Decl ends(Flow, Scope, Base, Path, Place) descr [deferred(), mode("+", "+", "+", "+", "-")].
ends(Flow, Scope, Base, Path, Place) :-
  along(Path, Route, Span, Rest), ending([Scope, Base, Route], Flows, Offset, Size, Place), takes_in(Offset, Size, Span, Rest), concerns(Flows, Flow).
ends(Flow, Scope, Value, Path, Place) :- clearing([Scope, Value], Flow, Place), in_register(Value, Path).

clearing([Scope, Value], Flow, Place) :- shown_clean(Flow, Place, Value), scope_of(Place, Scope).

Decl concerns(Flows, Flow) descr [deferred(), mode("+", "+")].
concerns(/all, _).
concerns([Flow], Flow).

ending([Scope, Base, Route], /all, Offset, Size, Inst) :- overwrites(Inst, Base, [Route, Offset, Size]), scope_of(Inst, Scope).
ending([Scope, Base, Route], [Flow], Offset, Size, Place) :- cleans(Flow, Place, Base, [Route, Offset, Size]), scope_of(Place, Scope).

# Something may end within a block, or on an edge from it.
eventful(Base, Block) :- overwrites(Inst, Base, _), inst(Inst, Block, _).
eventful(Base, Block) :- cleans(_, Place, Base, _), last_inst(Place, Inst), inst(Inst, Block, _).
eventful(Value, Block) :- shown_clean(_, Place, Value), last_inst(Place, Inst), inst(Inst, Block, _).

Decl takes_in(Offset, Size, Span, Rest) descr [deferred(), mode("+", "+", "+", "+")].
takes_in(Offset, Size, Span, _) :- Size != /text, covers(Offset, Size, Span).
takes_in(Offset, /text, [[Offset, Offset, 0], _, _, _], Rest) :- itself(Rest).

Decl covers(Offset, Size, Span) descr [deferred(), mode("+", "+", "+")].
covers(Offset, Size, [[Low, High, _], Length, _, _]) :- Offset <= Low, fn:least(fn:plus(High, Length), fn:far()) <= fn:plus(Offset, Size).

Decl scope_of(Place, Scope) descr [deferred(), mode("+", "-")].
scope_of(Inst, Block) :- inst(Inst, Block, _).
scope_of(Inst, Function) :- cfg.function_of(Inst, Function).
scope_of([From, To], [From, To]).
scope_of([From, _], Function) :- block(From, Function).

# Single characters are left out: to end a string early leaves the rest of it where it was.
scalar_end(Function, Base, Route, Offset, Size) :-
  overwrites(Inst, Base, [Route, Offset, Size]), Size != /text, Size > 1, !replaces_string(Inst, _), cfg.function_of(Inst, Function).
scalar_end(Function, Base, Route, Offset, Size) :-
  cleans(_, Place, Base, [Route, Offset, Size]), Size != /text, last_inst(Place, Inst), cfg.function_of(Inst, Function).

# Writes

Decl overwrites(Inst, Base, Bytes) bound [/inst, /any, /list].
overwrites(Inst, Base, Bytes) :- writes_over(Inst, Base, Bytes).
overwrites(Inst, Other, Renamed) :- overwrites(Inst, Base, Bytes), renamed(Inst, Base, Bytes, Other, Renamed).
overwrites(Call, Base, Moved) :- always_overwrites(_, Param, Bytes), always_binds(Call, Base, Offset, Param), shifted(Bytes, Offset, Moved).
overwrites(Call, Global, Bytes) :- always_overwrites(Callee, Global, Bytes), global(Global, _, _), plain_call(Call, Callee).

writes_over(Inst, Base, [[], Offset, Size]) :- replaces(Inst, Pointer, Size), located(Pointer, Base, [Offset, Offset, 0]), !ssa.variable(Base), runs(Inst).

always_overwrites(Function, Port, Bytes) :-
  overwrites(Inst, Port, Bytes), outlives_call(Port), inst(Inst, Block, _), before_each_return(Block), block(Block, Function).
always_overwrites(Function, Port, Bytes) :- may_overwrite(Function, Port, Bytes, _), !returns_sparing(Function, Port, Bytes).

# A short function may do so on each of its branches.
may_overwrite(Function, Port, Bytes, Block) :-
  writes_over(Inst, Port, Bytes), outlives_call(Port), inst(Inst, Block, _), block(Block, Function), is_short(Function).

spares(Function, Port, Bytes, Entry) :- may_overwrite(Function, Port, Bytes, _), entry_block(Function, Entry), !may_overwrite(Function, Port, Bytes, Entry).
spares(Function, Port, Bytes, Next) :- spares(Function, Port, Bytes, Block), constant.taken(Block, Next), !may_overwrite(Function, Port, Bytes, Next).

returns_sparing(Function, Port, Bytes) :- spares(Function, Port, Bytes, Block), returns_from(Function, Block, _).

always_binds(Call, Base, Offset, Param) :-
  plain_call(Call, Callee), param(Param, Callee, Index), call_arg(Call, Index, Pointer), located(Pointer, Base, [Offset, Offset, 0]).

before_each_return(Block) :- returns_from(Function, Block, _), !returns_elsewhere(Function, Block).
before_each_return(Dominator) :- before_each_return(Block), cfg.idom(Block, Dominator).

returns_from(Function, Block, Return) :- inst(Return, Block, "ret"), block(Block, Function), constant.executable(Block).

Decl returns_elsewhere(Function, Block) descr [deferred(), mode("+", "+")].
returns_elsewhere(Function, Block) :- returns_from(Function, Other, _), Other != Block.

replaces(Inst, Pointer, fn:least(Size, fn:far())) :- memory.certain(Inst, "write", Pointer, Size), !advances_cursor(Inst).
replaces(Inst, Pointer, fn:if(fn:and(fn:room(Pointer, _, After), fn:lt(After, fn:far())), After, /text)) :- replaces_string(Inst, Pointer).

replaces_string(Call, Pointer) :- writes_string(Function, Index), call(Call, Function), call_arg(Call, Index, Pointer).
replaces_string(Call, Pointer) :- memory.fills(Call, Pointer, _), holds_characters(Pointer).
replaces_string(Call, Pointer) :-
  memory.copies(Call, Pointer, Literal, Size), constant.fixed_global(Literal, Content), string_value(Content, Text), fn:string:len(Text) = Size,
  :string:ends_with(Text, "\x00").
replaces_string(Store, Pointer) :-
  holds_characters(Pointer), memory.stores(Store, Value, Pointer, Size), int_value(Value, Number), Size <= 8,
  fn:shift:right_unsigned(Number, fn:mult(8, fn:minus(Size, 1))) = 0.

# The start of an array of bytes.
holds_characters(Pointer) :-
  field(Pointer, 0, _), chosen_type(Pointer, [Type, Offset]), part(Type, Offset, Array, 0, _, _), element_of(Array, Element), size_of(Element, 1).

writes_string(Function, To) :- library.copies(Function, To, _), !library.whole(Function), library.writes(Function, To), !library.reads(Function, To).
writes_string(Function, To) :-
  library.format(Function, _, /print), library.writes(Function, To), !library.reads(Function, To), !library.allocates(Function, To, _).

# Guards and barriers

Decl cleans(Flow, Place, Base, Bytes) bound [/any, /any, /any, /list].
cleans(Flow, Place, Base, [[], Offset, Size]) :- cleans_through(Flow, Place, Pointer, Size), located(Pointer, Base, [Offset, Offset, 0]).
cleans(Flow, Place, Other, Renamed) :- cleans(Flow, Place, Base, Bytes), last_inst(Place, Inst), renamed(Inst, Base, Bytes, Other, Renamed).

cleans_through(Flow, Inst, Pointer, Size) :- barrier_memory(Flow, Inst, Pointer), extent(Pointer, Size).
cleans_through(Flow, Place, Pointer, Size) :- shown_clean(Flow, Place, Pointer), pointer.is_pointer(Pointer), extent(Pointer, Size).
cleans_through(Flow, Place, Pointer, Size) :- shown_clean(Flow, Place, Load), inst(Load, _, "load"), operand(Load, 0, Pointer), width(Load, Size).

shown_clean(Flow, [From, To], Value) :- clears(Flow, From, To, Value).
shown_clean(Flow, Call, Value) :- cleared_by_call(Flow, Call, Value).

Decl last_inst(Place, Inst) descr [deferred(), mode("+", "-")].
last_inst(Inst, Inst) :- inst(Inst, _, _).
last_inst([From, _], Branch) :- terminator(From, Branch).

Decl extent(Pointer, Size) descr [deferred(), mode("+", "-")].
extent(Pointer, fn:if(fn:field(Pointer, _, After), After, fn:far())).

# The other names that the same bytes have for certain.

Decl longest_route(Slots) descr [constant(2)].

Decl renamed(Inst, Base, Bytes, Other, Renamed) descr [deferred(), mode("+", "+", "+", "-", "-")].
renamed(Inst, Inner, Bytes, Outer, [fn:list:cons(Slot, Route), Offset, Size]) :-
  certain_link(Inner, Outer, Slot, Shift, Link), cfg.inst_dominates(Link, Inst),
  shifted(Bytes, fn:minus(0, Shift), [Route, Offset, Size]), fn:list:len(Route) < fn:longest_route().
renamed(Inst, Outer, [Route, Offset, Size], Inner, [Rest, Offset, Size]) :-
  :match_cons(Route, Slot, Rest), certain_link(Inner, Outer, Slot, 0, Link), inst(Link, _, "store"), cfg.inst_dominates(Link, Inst).

# A slot that its function sets more than once may hold either pointer.
certain_link(Inner, Outer, Slot, 0, Load) :- direct_link(/load, Inner, Outer, Slot, [0, 0, 0], Load), Slot = [[Offset, Offset, 0], _, _, _].
certain_link(Inner, Outer, Slot, Shift, Store) :-
  direct_link(/store, Inner, Outer, Slot, [Shift, Shift, 0], Store), Slot = [[Offset, Offset, 0], _, _, _], cfg.function_of(Store, Function),
  stores_to(Function, Outer, Slot, 1).

stores_to(Function, Outer, Slot, Count) :-
  direct_link(/store, _, Outer, Slot, _, Store), cfg.function_of(Store, Function) |> do fn:group_by(Function, Outer, Slot), let Count = fn:count().

Decl shifted(Bytes, Shift, Moved) descr [deferred(), mode("+", "+", "-")].
shifted([[], Offset, Size], Shift, [[], fn:plus(Offset, Shift), Size]).
shifted([Route, Offset, Size], Shift, [Moved, Offset, Size]) :- Route != [], moved(Route, fn:strided:multiples(1, Shift, Shift), Moved).
