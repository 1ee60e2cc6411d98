# Which states of the search show a fault, and which would if one value came from input.

Package extent!

# Of several tests at a site, the tightest counts.
least_outcome(Key, Site, Object, Least) :-
  state(Key, {/site: Site, /excess: [Bytes, []], /object: Object, _: _}) |> do fn:group_by(Key, Site, Object), let Least = fn:min(Bytes).

kept_inside(Key, Site, Object) :- least_outcome(Key, Site, Object, Bytes), Bytes <= 0.

exceeds(Key, State, Bytes) :-
  state(Key, State), State = {/site: Site, /excess: Excess, /object: Object, /trust: Trust, _: _},
  outcome(Key, Site, Object, Excess, Bytes), Bytes > 0, convincing(Key, Trust, Bytes).

Decl outcome(Key, Site, Object, Excess, Bytes) descr [deferred(), mode("+", "+", "+", "+", "-")].
outcome(Key, Site, Object, [Bytes, []], Bytes) :- least_outcome(Key, Site, Object, Bytes).
outcome(Key, Site, Object, [Constant, [[Unknown, Factor]]], fn:plus(Constant, fn:mult(Least, Factor))) :-
  Factor > 0, !least_outcome(Key, Site, Object, _), least_value(Site, Object, Unknown, Least).

# What is left may be too much whatever it is.
Decl least_value(Site, Object, Unknown, Least) descr [deferred(), mode("+", "+", "+", "-")].
least_value(_, _, [[/length, _, _], _], 0).
least_value(Site, _, [/value, Value], Low) :- between(Site, Value, Low, _), Low >= 0, small_constant(Low).
least_value([Block, Next], Object, Count, 1) :-
  size(Object, [_, Terms]), has_term(Terms, Count, Factor), Factor > 0, unhindered([Block, Next], Count, /up), unconditional(Block, [[Count, 1]]).

# Tables that are only read often leave out the entries that cannot occur.
Decl convincing(Key, Trust, Bytes) descr [deferred(), mode("+", "+", "+")].
convincing(_, /certain, _).
convincing(_, [/allowed, Element], Bytes) :- Bytes <= Element.
convincing([_, "write", _], [/allowed, _], Bytes) :- Bytes < fn:mere_sanity().

# A test that allows this much more is not meant to keep the access inside.
Decl mere_sanity(Bytes) descr [constant(65536)].

# One unknown is left, and nothing holds it.

at_the_mercy_of(Key, Object, Unknown) :-
  state(Key, {/site: Site, /excess: [Constant, [[Unknown, Factor]]], /object: Object, _: _}), Object != /unknown, !kept_inside(Key, Site, Object),
  !tested_in_disguise(Site, Unknown), !may_be_held(Site, Unknown, fn:direction(Factor)),
  Unknown = [Kind, Value], may_exceed(Kind, Site, Value, Factor, Constant), plausible(Key, Factor, Constant).

# Of the tests on the way, only one against too great a number is known to be too weak. One on some other path
# that leaves if it fails may go with a condition that the access shares.
Decl may_be_held(Site, Unknown, Direction) descr [deferred(), mode("+", "+", "+")].
may_be_held(Site, Unknown, Direction) :- limit_at(Site, Unknown, Direction, _, [_, Terms]), Terms != [_].
may_be_held(Site, Unknown, /down) :- limit_at(Site, Unknown, /down, _, _).
may_be_held(Site, [/value, Inst], Direction) :- scales_limited(Site, Inst, Direction).
may_be_held(_, [/value, Phi], Direction) :- option(Phi, From, Block, Inst), scales_limited([From, Block], Inst, Direction).
may_be_held(Site, Unknown, Direction) :-
  limit(Unknown, Direction, [From, To], _, _), !passed(Site, [From, To]), Site = [Block, _], cfg.leads_to(To, Block),
  block_edge(From, Other), Other != To, Other != Block, !cfg.leads_to(Other, Block).

# An optimiser may test the operand in the place of the result.
Decl scales_limited(Site, Inst, Direction) descr [deferred(), mode("+", "+", "+")].
scales_limited(Site, Inst, Direction) :-
  inst(Inst, _, Opcode), :list:member(Opcode, ["udiv", "sdiv", "lshr", "ashr", "mul"]), ssa.input(Inst, 0, Operand), sum(Operand, [_, Terms]),
  has_term(Terms, Unknown, _), limit_at(Site, Unknown, Direction, _, _).

# A negative index is plausible, and so is a size of 0. A negative size is not.
Decl plausible(Key, Factor, Constant) descr [deferred(), mode("+", "+", "+")].
plausible(_, Factor, _) :- Factor > 0.
plausible([_, _, /start], _, _).
plausible(_, _, Constant) :- Constant > 0.

Decl may_exceed(Kind, Site, Value, Factor, Constant) descr [deferred(), mode("+", "+", "+", "+", "+")].
may_exceed([/length, _, _], _, _, Factor, _) :- Factor > 0.
may_exceed(/value, Site, Value, Factor, Constant) :-
  between(Site, Value, Low, High), Farthest = fn:if(fn:gt(Factor, 0), fn:least(High, fn:no_end()), fn:greatest(Low, fn:minus(0, fn:no_end()))),
  fn:plus(Constant, fn:mult(Farthest, Factor)) > 0.
