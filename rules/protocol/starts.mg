# Where the search takes up an object, and what is known there.

Package protocol!

# The facts and the aliases that hold at a point on every path from its function's entry.
Decl before(Point, Facts) descr [fundep([Point], [Facts]), merge([Facts], "intersection")] bound [/any, /list].
before(Point, []) :- beginning(_, Point).
before(Next, fn:manageable(fn:set:union(Known, fn:all_aliases(Step)))) :-
  before(Point, Facts), transition(Point, Step, Next, Effect), !refuted(Step, Facts),
  Known = fn:set:prune(fn:facts_after(Effect, Facts), fn:all_doubted(Step)).

doubts(Call, Prefix) :- unsettles(Call, Prefix).
doubts(Call, Name) :- unsettles(Call, Part), depends_at(Call, Name, Part).

Decl all_doubted(Step, Prefixes) descr [instance("list_of", {/item: "doubts"})].
Decl all_aliases(Step, Aliases) descr [instance("list_of", {/item: "aliases"})].

Decl context(Point, Facts, Aliases) descr [deferred(), mode("+", "-", "-")].
context(Point, fn:set:prune(All, [[/same]]), fn:set:rebase(All, [[[/same], []]])) :- before(Point, All).

Decl event_context(Inst, Facts, Aliases) descr [deferred(), mode("+", "-", "-")].
event_context(Inst, Facts, fn:set:union(Aliases, FirstLap)) :- context(Inst, Facts, Aliases), inst(Inst, Block, _), all_on_first_lap(Block, FirstLap).

# What a loop does to its cursor on every lap, it does to the pointer that it starts from.
on_first_lap(Block, [[/value, Phi], Name]) :-
  cfg.innermost_loop(Block, Header), every_lap(Block, Header), ssa.phi(Phi, Header), ssa.incoming(Phi, From, First), !cfg.in_loop(From, Header),
  pointer.is_pointer(First), place(First, Name, 0), still_named(Block, Name).

Decl every_lap(Block, Header) descr [deferred(), mode("+", "+")].
every_lap(Block, Header) :- cfg.back_edge(Latch, Header), cfg.dominates(Block, Latch), !other_latch(Header, Latch).

Decl other_latch(Header, Latch) descr [deferred(), mode("+", "+")].
other_latch(Header, Latch) :- cfg.back_edge(Other, Header), Other != Latch.

Decl still_named(Block, Name) descr [deferred(), mode("+", "+")].
still_named(_, [/param, _]).
still_named(Block, [/value, Root]) :- live(Block, Root).

Decl all_on_first_lap(Block, Moves) descr [instance("list_of", {/item: "on_first_lap"})].

Decl with_aliases(Holders, Aliases, All) descr [deferred(), mode("+", "+", "-")].
with_aliases(Holders, Aliases, All) :- renamed(Holders, [], Aliases, Near), renamed(Near, [], Aliases, All).

Decl can_run(Inst)
  descr [doc("An instruction with an event that some path reaches, as far as the tests on the way tell."),
         example("protocol.event(_, Inst, _, _), !protocol.can_run(Inst)"), deferred(), mode("+")]
  bound [/inst].
can_run(Inst) :- before(Inst, _).

Decl start(Frame, Point, Object, Facts) bound [/frame, /any, /list, /list].
start([/from, Inst], Inst, [Protocol, /start, Custody, fn:with_aliases([Holder], Aliases)], Facts) :-
  meets(Inst, Protocol, Holder, Event, _), resets(Protocol, Event),
  event_context(Inst, Facts, Aliases), !is_null(Protocol, Holder, Facts),
  Custody = fn:if(fn:makes(Inst, Holder), /owned, fn:elusive(Protocol, Inst), /shared, /borrowed).
start([/first, Point], Point, [Protocol, /start, /borrowed, [Holder]], Facts) :- first_seen(Protocol, Holder, Point), context(Point, Facts, _).
start([/null, Inst], Inst, [Protocol, State, /borrowed, [[/literal, Null, /at, /any]]], Facts) :-
  option(Protocol, /null), event(Protocol, Inst, Null, Event), constant(Null, "null"),
  step(Protocol, /start, Event, State), State != /start, context(Inst, Facts, _).
start([/edge, From, To], Next, [Protocol, State, Custody, Holders], fn:facts_after(Effect, Facts)) :-
  assume(Protocol, From, To, Value, State), holder(Protocol, Value, Holder),
  context(From, Facts, Aliases), transition(From, [From, To], Next, Effect), !refuted([From, To], Facts),
  holders_after(Effect, fn:with_aliases([Holder], Aliases), Moved),
  Holders = fn:if(fn:ssa.phi(Value, To), [Holder], Moved), Holders != [],
  Custody = fn:if(fn:option(Protocol, /exclusive), /owned, /borrowed).

Decl makes(Inst, Holder) descr [deferred(), mode("+", "+")].
makes(Inst, [_, Inst, /at, _]).

Decl is_null(Protocol, Holder, Facts) descr [deferred(), mode("+", "+", "+")].
is_null(Protocol, Holder, Facts) :- subject(Holder, Name), known(Facts, Name, fn:zero()), option(Protocol, /whole), !option(Protocol, /null).
