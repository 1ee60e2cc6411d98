# The moves by which phis, selects and parameters take each of their values.
#
# Each is a guess at a path. It is made only where no test on the way to the site could go with that guess.

Package extent!

move(Key, State, fn:across(State, Site, Next, Guess), Reason) :-
  way_back(Key, State, Way, Site, Guess, Reason), State = {/excess: Excess, _: _}, seen_from(Excess, Way, Next), promising(Way, Next).

Decl promising(Way, Excess) descr [deferred(), mode("+", "+")].
promising(Way, _) :- Way != [/call, _].
promising([/call, _], Excess) :- worth_going_on(Excess).

at_merge(Key, State, Block, Terms, Guess) :-
  open(Key, State, Site, [_, Terms], /merge), all_unhindered(Site, Terms), Site = [Block, _], State = {/guess: Guess, _: _}.

way_back(Key, State, [/edge, From, Block], [From, Block], Guess, [/edge, From, Block]) :-
  at_merge(Key, State, Here, Terms, Before), has_term(Terms, Unknown, _), subject(Unknown, Phi),
  option(Phi, From, Block, _), !cfg.back_edge(From, Block), !left_behind(Here, Block),
  follows_freely(Here, Block, Terms), guessed(Before, Terms, Guess).

way_back(Key, State, [/arm, Condition, Index], [Here, Option], Guess, [/arm, Select]) :-
  at_merge(Key, State, Here, Terms, Before), has_term(Terms, Unknown, _), subject(Unknown, Select),
  inst(Select, Block, "select"), ssa.input(Select, 0, Condition), :list:member(Index, [1, 2]), ssa.input(Select, Index, Option), fixed(Option),
  follows_freely(Here, Block, Terms), guessed(Before, Terms, Guess).

way_back(Key, State, [/call, Call], [Caller, Call], /none, [/call, Call]) :-
  at_merge(Key, State, Block, Terms, /none), unconditional(Block, Terms), block(Block, Function), !has_own(Terms, Function),
  sole_callee(Call, Function), inst(Call, Caller, _), range.executable(Caller), Key = [Access, _, _], !runs_no_lap(Access, Call).

# The site has left the loop around the access behind, but a count of 0 keeps a call out of it.
Decl runs_no_lap(Access, Call) descr [deferred(), mode("+", "+")].
runs_no_lap(Access, Call) :-
  first_lap_slack(Access, Slack), cfg.function_of(Access, Function), sole_callee(Call, Function),
  seen_from(Slack, [/call, Call], [Left, []]), Left < 0.

first_lap_slack(Access, AtFirst) :-
  candidate(Access, _, _, _), inst(Access, Block, _), cfg.innermost_loop(Block, Loop),
  limit([/lap, Loop], /up, Edge, Edge, Slack), passed([Block, /any], Edge), replaced(Slack, [/lap, Loop], [0, []], AtFirst).

# A move that only hands values on seldom counts: it has few results, and all ways to one of them meet in one state.
Decl across(State, Site, Excess, Guess, Next) descr [deferred(), mode("+", "+", "+", "+", "-")].
across({/excess: [Before, _], /object: Object, /trust: Trust, /moves: Moves, _: _}, Site, [Constant, Terms], Guess,
       {/site: Site, /excess: [Constant, Terms], /object: Object, /trust: Trust, /guess: Guess, /spent: [],
        /moves: fn:if(fn:and(fn:eq(Constant, Before), fn:not(fn:deep_call(Site))), Moves, fn:plus(Moves, 1))}).

Decl fixed(Value) descr [deferred(), mode("+")].
fixed(Value) :- number(Value, _).
fixed(Pointer) :- pointer.is_pointer(Pointer).

Decl has_own(Terms, Function) descr [deferred(), mode("+", "+")].
has_own(Terms, Function) :- has_term(Terms, [Kind, Value], _), Kind != [/length, _, _], !param(Value, Function, _), !global(Value, _, _).

# What a loop starts with is gone after it. An optimiser hands that on by an edge that skips the loop.
Decl left_behind(Block, Merge) descr [deferred(), mode("+", "+")].
left_behind(Block, Loop) :- cfg.loop(Loop), !in_every_lap(Block, Loop).
left_behind(Block, Merge) :- cfg.innermost_loop(Merge, Loop), !cfg.in_loop(Block, Loop).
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
