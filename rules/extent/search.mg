# From an access, back to numbers that take it outside its object.
#
# How far an access goes beyond a side of its object is a sum. The search replaces one unknown after the other by
# the value that makes the sum greatest, until a number is left. For `p = malloc(n); for (i = 0; i <= n; i++) p[i] = 0`:
#
#     end(p) + lap + 1    becomes    lap - n + 1    and then    1
#
# Where values meet, at a phi or a parameter, it tries each. That is a guess at a path, so it is made only where
# nothing else on the way to the access could depend on it. A state has
#
#     /site      where the sum is read
#     /excess    the sum
#     /object    the object, once it is known
#     /trust     /certain, or [/allowed, Bytes] once a test that need not be tight has stood in for an element of that size
#     /guess     /none; /single after one that was about the only unknown; else /made
#     /moves     how many were made

Package extent!

Decl most_moves(Moves) descr [constant(14)].

start([Access, Mode, Side], {/site: [Block, /any], /excess: Excess, /object: /unknown, /trust: /certain, /guess: /none, /moves: 0}) :-
  covers(Access, Mode, Pointer, Bytes), Bytes != [0, []], inst(Access, Block, _), range.executable(Block),
  :list:member([Side, Factor], [[/end, 1], [/start, 0]]), beyond(Side, Pointer, Place), plus(Place, Bytes, Factor, Excess), worth_searching(Excess).

# Most pointers lead back to no object, or lie at a fixed place that even the smallest of their objects has.

Decl worth_searching(Excess) descr [deferred(), mode("+")].
worth_searching([Constant, Terms]) :-
  has_term(Terms, [Side, Root], _), least_room(Root, Room), Sufficient = fn:if(fn:eq(Side, /end), Room, fn:least(Room, 0)), !fits(Constant, Terms, Sufficient).

Decl fits(Constant, Terms, Room) descr [deferred(), mode("+", "+", "+")].
fits(Constant, [_], Room) :- Constant <= Room.

# Room that is not a fixed number, or that a pointer before its object has, counts as -1.
Decl least_room(Root, Bytes) descr [fundep([Root], [Bytes]), merge([Bytes], "min"), widen([Bytes], "no_room", 8)].
least_room(Root, fn:if(fn:eq(Sum, [Constant, []]), fn:minus(0, Constant), -1)) :- measured(/end, Root, _, Sum).
least_room(Merge, fn:if(fn:and(fn:eq(Offset, [Bytes, []]), fn:ge(Bytes, 0)), fn:greatest(-1, fn:minus(Room, Bytes)), -1)) :- least_room(Root, Room), feeds(Root, Offset, Merge).

Decl no_room(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
no_room(_, _, -1).

feeds(Root, Offset, Param) :- given(_, Pointer, Param), from_root(Pointer, Root, Offset).
feeds(Root, Offset, Merge) :- pointer.choice(Merge, Pointer), from_root(Pointer, Root, Offset).

state(Key, State) :- start(Key, State).
state(Key, Next) :- move(Key, _, Next, _).

open(Key, State, Site, Excess, Stage) :-
  state(Key, State), State = {/site: Site, /excess: Excess, /moves: Moves, _: _}, Moves < fn:most_moves(), Excess = [_, Terms], Terms != [],
  Stage = fn:if(fn:has_object(Terms), /object, fn:has_term(Terms, [/lap, _], _), /lap, fn:has_limited(Site, Terms), /limit, fn:has_text(Terms), /text, /merge).

Decl has_object(Terms) descr [deferred(), mode("+")].
has_object(Terms) :- has_term(Terms, [Side, Root], _), measured(Side, Root, _, _).

Decl has_limited(Site, Terms) descr [deferred(), mode("+", "+")].
has_limited(Site, Terms) :- has_term(Terms, Unknown, Factor), Factor > 0, limit_at(Site, Unknown, /up, _, _).

Decl has_text(Terms) descr [deferred(), mode("+")].
has_text(Terms) :- has_term(Terms, Unknown, _), measured_text(Unknown, _, _, _).

Decl after(State, Site, Excess, Trust, Guess, Next) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
after({/object: Object, /moves: Moves, _: _}, Site, Excess, Trust, Guess,
      {/site: Site, /excess: Excess, /object: Object, /trust: Trust, /guess: Guess, /moves: fn:plus(Moves, 1)}).

# An object gives its size.

move(Key, State, {/site: Site, /excess: Next, /object: Object, /trust: Trust, /guess: Guess, /moves: Moves}, /object) :-
  open(Key, State, Site, Excess, /object), State = {/trust: Trust, /guess: Guess, /moves: Moves, _: _}, Excess = [_, Terms],
  has_term(Terms, [Side, Root], _), measured(Side, Root, Object, Sum), replaced(Excess, [Side, Root], Sum, Next).

measured(/start, Object, Object, [0, []]) :- size(Object, _), !wraps_something(Object).
measured(/end, Object, Object, Sum) :- size(Object, Size), plus([0, []], Size, -1, Sum).
measured(/start, Pointer, Object, [fn:minus(0, Offset), []]) :- placed(Pointer, Object, Offset, _).
measured(/end, Pointer, Object, [fn:minus(Offset, Bytes), []]) :- placed(Pointer, Object, Offset, Bytes).

# An allocator that is only known by its attribute may put a header before its result.
wraps_something(Call) :- size(Call, _), callee(Call, Function), !library.described(Function), !function(Function, _).

placed(Pointer, Object, Offset, Bytes) :- sole_target(Pointer, Object, Offset), !size(Pointer, _), !param(Pointer, _, _), size(Object, [Bytes, []]).

# Loops run to their last lap, or stay at their first, from the innermost outwards. If the site runs in each lap of a loop
# with one exit, that is certain, and the search goes on before the loop.

move(Key, State, fn:after(State, Onward, Next, Trust, Guess), [/limit, Test, /lap]) :-
  open(Key, State, Site, Excess, /lap), State = {/trust: Before, /guess: Guess, _: _}, Excess = [_, Terms],
  has_term(Terms, [/lap, Loop], Factor), !outer_lap([/lap, Loop], Terms), pushed(Site, Excess, [/lap, Loop], Test, Next),
  lap_outcome(Site, Loop, Factor, Test, Before, Onward, Trust).

Decl lap_outcome(Site, Loop, Factor, Test, Before, Onward, Trust) descr [deferred(), mode("+", "+", "+", "+", "+", "-", "-")].
lap_outcome([Block, _], Loop, _, _, Trust, [Entry, /any], Trust) :- sees_all_laps(Block, Loop), cfg.idom(Loop, Entry).
lap_outcome([Block, Next], Loop, _, _, Trust, [Block, Next], Trust) :- !cfg.in_loop(Block, Loop), counted(Loop).
lap_outcome([Block, Next], Loop, Factor, Test, _, [Block, Next], [/allowed, fn:abs(Factor)]) :-
  cfg.in_loop(Block, Loop), !sees_all_laps(Block, Loop), Test != /nature .
lap_outcome([Block, Next], Loop, Factor, _, _, [Block, Next], [/allowed, Factor]) :- Factor > 0, !cfg.in_loop(Block, Loop), !counted(Loop), after_only(Block, Loop).

# A test after the loop may tell how it ended.
Decl after_only(Block, Loop) descr [deferred(), mode("+", "+")].
after_only(Block, Loop) :- cfg.post_dominates(Block, Loop).

Decl sees_all_laps(Block, Loop) descr [deferred(), mode("+", "+")].
sees_all_laps(Block, Loop) :- counted(Loop), in_every_lap(Block, Loop).

Decl in_every_lap(Block, Loop) descr [deferred(), mode("+", "+")].
in_every_lap(Block, Loop) :- cfg.innermost_loop(Block, Loop), !bypassed(Block, Loop).

Decl bypassed(Block, Loop) descr [deferred(), mode("+", "+")].
bypassed(Block, Loop) :- cfg.back_edge(Latch, Loop), !cfg.dominates(Block, Latch).

# Only its counter ends it.
counted(Loop) :- exits(Loop, [[From, To]]), difference(From, To, _, [_, Terms]), has_term(Terms, [/lap, Loop], _).

exits(Loop, Edges) :- cfg.loop_exit(Loop, From, To), constant.taken(From, To), Edge = [From, To] |> do fn:group_by(Loop), let Edges = fn:collect(Edge).

# An unknown goes as far as a test lets it. Where the test has it in steps of several, the last step may fall short.

Decl pushed(Site, Excess, Unknown, Test, Next) descr [deferred(), mode("+", "+", "+", "-", "-")].
pushed(Site, Excess, Unknown, Test, Next) :-
  Excess = [_, Terms], has_term(Terms, Unknown, Factor), tightest(Site, Unknown, fn:direction(Factor), Test, [Constant, Others]),
  has_term(Others, Unknown, Against), Step = fn:abs(Against), fn:mod(Factor, Step) = 0,
  plus(Excess, [fn:minus(Constant, fn:minus(Step, 1)), Others], fn:div(fn:abs(Factor), Step), Next).

move(Key, State, fn:after(State, Site, Next, [/allowed, Factor], Guess), [/limit, Test, /value]) :-
  open(Key, State, Site, Excess, /limit), State = {/guess: Guess, _: _}, Excess = [_, Terms],
  has_term(Terms, Unknown, Factor), Factor > 0, pushed(Site, Excess, Unknown, Test, Next).

# A string is as long as it was made.

move(Key, State, fn:after(State, Site, Next, Trust, Guess), [/text, Writer, Length]) :-
  open(Key, State, Site, Excess, /text), State = {/trust: Trust, /guess: Before, _: _}, Excess = [_, Terms],
  has_term(Terms, Unknown, Factor), measured_text(Unknown, Least, [Longest, Writer], Most), unhindered(Site, Unknown, fn:direction(Factor)),
  Length = fn:if(fn:gt(Factor, 0), Longest, Most), Length < fn:no_end(), text_guess(Site, Terms, Before, Least, Longest, Guess),
  replaced(Excess, Unknown, [Length, []], Next).

# Where some path writes a text that cannot be followed, what another leaves is no evidence.
measured_text([[/length, Unit, Point], Pointer], Least, Longest, Most) :-
  reads_text(Point, Pointer, Unit, Text), written(Point, Text, _, Some, End), holds(Point, Text, Least, _, Most),
  Longest = fn:if(fn:lt(End, fn:no_end()), Some, [Least, fn:list:get(Some, 1)]).

Decl text_guess(Site, Terms, Before, Least, Longest, Guess) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
text_guess(_, _, Guess, Length, Length, Guess).
text_guess([Block, _], Terms, Before, Least, Longest, Guess) :- Least < Longest, unconditional(Block, Terms), guessed(Before, Terms, Guess).

# Phis, selects and parameters take each of their values.

move(Key, State, fn:after(State, [From, Block], Next, Trust, Guess), [/edge, From, Block]) :-
  open(Key, State, Site, Excess, /merge), State = {/trust: Trust, /guess: Before, _: _}, Site = [Here, _], Excess = [_, Terms],
  has_term(Terms, Unknown, _), subject(Unknown, Phi), option(Phi, From, Block, _), !cfg.back_edge(From, Block), !left_behind(Here, Block),
  follows_freely(Here, Block, Terms), guessed(Before, Terms, Guess), all_unhindered(Site, Terms), seen_from(Excess, [/edge, From, Block], Next).

move(Key, State, fn:after(State, [Here, Option], Next, Trust, Guess), [/arm, Select]) :-
  open(Key, State, Site, Excess, /merge), State = {/trust: Trust, /guess: Before, _: _}, Site = [Here, _], Excess = [_, Terms],
  has_term(Terms, Unknown, _), subject(Unknown, Select), inst(Select, Block, "select"), ssa.input(Select, 0, Condition), :list:member(Index, [1, 2]),
  ssa.input(Select, Index, Option), fixed(Option),
  follows_freely(Here, Block, Terms), guessed(Before, Terms, Guess), all_unhindered(Site, Terms), seen_from(Excess, [/arm, Condition, Index], Next).

move(Key, State, fn:after(State, [Caller, Call], Next, Trust, /none), [/call, Call]) :-
  open(Key, State, Site, Excess, /merge), State = {/trust: Trust, /guess: /none, _: _}, Site = [Block, _], Excess = [_, Terms],
  unconditional(Block, Terms), all_unhindered(Site, Terms), block(Block, Function), !has_own(Terms, Function), sole_callee(Call, Function),
  inst(Call, Caller, _), range.executable(Caller), seen_from(Excess, [/call, Call], Next), worth_going_on(Next).

Decl worth_going_on(Excess) descr [deferred(), mode("+")].
worth_going_on(Excess) :- worth_searching(Excess).
worth_going_on([_, Terms]) :- !has_term(Terms, [/end, _], _), !has_term(Terms, [/start, _], _).

Decl fixed(Value) descr [deferred(), mode("+")].
fixed(Value) :- number(Value, _).
fixed(Pointer) :- pointer.is_pointer(Pointer).

Decl has_own(Terms, Function) descr [deferred(), mode("+", "+")].
has_own(Terms, Function) :- has_term(Terms, [Kind, Value], _), Kind != [/length, _, _], !param(Value, Function, _), !global(Value, _, _).

# What a loop starts with is gone after it. An optimiser hands that on by an edge that skips the loop.
Decl left_behind(Block, Merge) descr [deferred(), mode("+", "+")].
left_behind(Block, Loop) :- cfg.loop(Loop), !in_every_lap(Block, Loop).
left_behind(_, Merge) :- !cfg.loop(Merge), after_loop(Merge).

after_loop(Block) :- cfg.loop_exit(_, _, Block).
after_loop(Block) :- cfg.loop_exit(_, _, Exit), block_edge(Exit, Block), !forks(Exit).

Decl subject(Unknown, Value) descr [deferred(), mode("+", "-")].
subject([_, Value], fn:origin(Value)).

Decl guessed(Before, Terms, Guess) descr [deferred(), mode("+", "+", "-")].
guessed(Before, Terms, fn:if(fn:eq(Terms, [_]), /single, /made)) :- Before != /made .

Decl unconditional(Block, Terms) descr [deferred(), mode("+", "+")].
unconditional(Block, _) :- !depends_on(Block, _).
unconditional(Block, Terms) :- depends_on(Block, Unknown), has_term(Terms, Unknown, _).

Decl follows_freely(Block, Merge, Terms) descr [deferred(), mode("+", "+", "+")].
follows_freely(Block, Merge, _) :- cfg.post_dominates(Block, Merge).
follows_freely(Block, _, Terms) :- unconditional(Block, Terms).

Decl all_unhindered(Site, Terms) descr [deferred(), mode("+", "+")].
all_unhindered(Site, Terms) :- !some_hindered(Site, Terms).

Decl some_hindered(Site, Terms) descr [deferred(), mode("+", "+")].
some_hindered(Site, Terms) :- has_term(Terms, Unknown, Factor), !unhindered(Site, Unknown, fn:direction(Factor)).

sole_callee(Call, Function) :- callees(Call, [Function]), function(Function, _), !calls.recursive(Function).

callee(Call, Function) :- calls.target(Call, Function).
callee(Call, Function) :- alloc.callee(Call, Function).

callees(Call, Functions) :- callee(Call, Function) |> do fn:group_by(Call), let Functions = fn:collect(Function).

# A sum as it is on the other side of an edge, in an arm or before a call. All its unknowns change at once.

Decl seen_from(Sum, Way, Result) descr [deferred(), mode("+", "+", "-")].
seen_from([Constant, []], _, [Constant, []]).
seen_from([Constant, [A]], Way, fn:with_image([Constant, []], A, Way)).
seen_from([Constant, [A, B]], Way, fn:with_image(fn:with_image([Constant, []], A, Way), B, Way)).
seen_from([Constant, [A, B, C]], Way, fn:with_image(fn:with_image(fn:with_image([Constant, []], A, Way), B, Way), C, Way)).

Decl with_image(Sum, Term, Way, Result) descr [deferred(), mode("+", "+", "+", "-")].
with_image(Sum, [Unknown, Factor], Way, Result) :- image(Way, Unknown, Image), plus(Sum, Image, Factor, Result).

Decl image(Way, Unknown, Sum) descr [deferred(), mode("+", "+", "-")].
image(Way, [Kind, Value], Sum) :- takes(Way, fn:origin(Value), Other), measure(Kind, Other, Sum), Way != [/call, _].
image(Way, Unknown, fn:alone(Unknown)) :- Way != [/call, _], subject(Unknown, Value), !merges_at(Way, Value).
image([/call, Call], [Kind, Param], Sum) :- Kind != [/length, _, _], param(Param, _, Index), call_arg(Call, Index, Argument), measure(Kind, Argument, Sum).
image([/call, _], [/value, Global], fn:alone([/value, Global])) :- global(Global, _, _).
image([/call, Call], [[/length, Unit, Point], Pointer], fn:alone(Length)) :-
  reads_text(Point, Pointer, Unit, Text), !written(Point, Text, _, _, _), passed_by(Point, Pointer, Call, Argument), length_unknown(Call, Argument, Unit, Length).

Decl takes(Way, Merge, Value) descr [deferred(), mode("+", "+", "-")].
takes([/edge, From, Block], Phi, Value) :- option(Phi, From, Block, Value).
takes([/arm, Condition, Index], Select, Value) :- merges_at([/arm, Condition, Index], Select), ssa.input(Select, Index, Value).

Decl merges_at(Way, Value) descr [deferred(), mode("+", "+")].
merges_at([/edge, _, Block], Phi) :- ssa.phi(Phi, Block).
merges_at([/arm, Condition, _], Select) :- inst(Select, _, "select"), ssa.input(Select, 0, Condition).

Decl measure(Kind, Value, Sum) descr [deferred(), mode("+", "+", "-")].
measure(/value, Value, Sum) :- sum_of(Value, Sum).
measure(Side, Pointer, Sum) :- beyond(Side, Pointer, Sum).
measure([/length, Unit, Point], Pointer, fn:alone([[/length, Unit, Point], Pointer])).

# Results

# Of several tests at a site, the tightest counts.
least_outcome(Key, Site, Object, Least) :-
  state(Key, {/site: Site, /excess: [Bytes, []], /object: Object, _: _}) |> do fn:group_by(Key, Site, Object), let Least = fn:min(Bytes).

kept_inside(Key, Site, Object) :- least_outcome(Key, Site, Object, Bytes), Bytes <= 0.

exceeds(Key, State, Bytes) :-
  state(Key, State), State = {/site: Site, /excess: Excess, /object: Object, /trust: Trust, _: _}, outcome(Key, Site, Object, Excess, Bytes), Bytes > 0, convincing(Key, Trust, Bytes).

Decl outcome(Key, Site, Object, Excess, Bytes) descr [deferred(), mode("+", "+", "+", "+", "-")].
outcome(Key, Site, Object, [Bytes, []], Bytes) :- least_outcome(Key, Site, Object, Bytes).
outcome(Key, Site, Object, [Constant, [[Unknown, Factor]]], fn:plus(Constant, fn:mult(Least, Factor))) :-
  Factor > 0, !least_outcome(Key, Site, Object, _), least_value(Site, Object, Unknown, Least).

# What is left may be too much whatever it is.
Decl least_value(Site, Object, Unknown, Least) descr [deferred(), mode("+", "+", "+", "-")].
least_value(_, _, [[/length, _, _], _], 0).
least_value(Site, _, [/value, Value], Low) :- between(Site, Value, Low, _), Low >= 0, small_constant(Low).
least_value(Site, Object, Count, 1) :- size(Object, [_, Terms]), has_term(Terms, Count, Factor), Factor > 0, unhindered(Site, Count, /up), unconditional_but_for(Site, Count).

Decl unconditional_but_for(Site, Unknown) descr [deferred(), mode("+", "+")].
unconditional_but_for([Block, _], Unknown) :- unconditional(Block, [[Unknown, 1]]).

# Tables that are only read often leave out the entries that cannot occur.
Decl convincing(Key, Trust, Bytes) descr [deferred(), mode("+", "+", "+")].
convincing(_, /certain, _).
convincing(_, [/allowed, Element], Bytes) :- Bytes <= Element.
convincing([_, "write", _], [/allowed, _], Bytes) :- Bytes < fn:mere_sanity().

# A test that allows this much more is not meant to keep the access inside.
Decl mere_sanity(Bytes) descr [constant(65536)].

at_the_mercy_of(Key, Object, Unknown) :-
  state(Key, {/site: Site, /excess: [Constant, [[Unknown, Factor]]], /object: Object, _: _}), Object != /unknown, !kept_inside(Key, Site, Object),
  !tested_in_disguise(Site, Unknown), !may_be_held(Site, Unknown, fn:direction(Factor)),
  Unknown = [Kind, Value], may_exceed(Kind, Site, Value, Factor, Constant), plausible(Key, Factor, Constant).

# Of the tests on the way, only one against too great a number is known to be too weak. One on some other path
# that leaves if it fails may go with a condition that the access shares.
Decl may_be_held(Site, Unknown, Direction) descr [deferred(), mode("+", "+", "+")].
may_be_held(Site, Unknown, Direction) :- limit_at(Site, Unknown, Direction, _, [_, Terms]), Terms != [_].
may_be_held(Site, Unknown, /down) :- limit_at(Site, Unknown, /down, _, _).
may_be_held(Site, Unknown, Direction) :-
  limit(Unknown, Direction, [From, To], _, _), !passed(Site, [From, To]), Site = [Block, _], cfg.leads_to(To, Block),
  block_edge(From, Other), Other != To, Other != Block, !cfg.leads_to(Other, Block).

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
