# The moves by which loops run to their last lap, or stay at their first, from the innermost outwards.
#
# If the site runs in each lap of a loop with one exit, that is certain, and the search goes on before the loop,
# unless the loop's test also limits the laps of one around it.

Package extent!

move(Key, State, fn:after(State, [/lap, Loop], Onward, Next, Trust, Guess), [/limit, Test, /lap]) :-
  open(Key, State, Site, Excess, /lap), State = {/trust: Before, /guess: Guess, _: _}, Excess = [_, Terms],
  has_term(Terms, [/lap, Loop], Factor), !outer_lap([/lap, Loop], Terms), pushed(Site, Excess, [/lap, Loop], Test, Next),
  lap_outcome(Site, Loop, Factor, Test, Before, Onward, Trust).

Decl lap_outcome(Site, Loop, Factor, Test, Before, Onward, Trust) descr [deferred(), mode("+", "+", "+", "+", "+", "-", "-")].
lap_outcome([Block, _], Loop, _, _, Trust, [Entry, /any], Trust) :- sees_all_laps(Block, Loop), !may_be_skipped(Loop, _, _), cfg.idom(Loop, Entry).
lap_outcome([Block, Next], Loop, _, _, Trust, [Block, Next], Trust) :- sees_all_laps(Block, Loop), may_be_skipped(Loop, _, _).
lap_outcome([Block, Next], Loop, _, _, Trust, [Block, Next], Trust) :- !cfg.in_loop(Block, Loop), counted(Loop).
lap_outcome([Block, Next], Loop, Factor, Test, _, [Block, Next], [/allowed, fn:abs(Factor)]) :-
  cfg.in_loop(Block, Loop), !sees_all_laps(Block, Loop), Test != /nature .

# After a loop with several exits, any test on the way may tell how it ended.
lap_outcome([Block, Next], Loop, Factor, _, _, [Block, Next], [/allowed, Factor]) :-
  Factor > 0, !cfg.in_loop(Block, Loop), !counted(Loop), cfg.post_dominates(Block, Loop).

Decl sees_all_laps(Block, Loop) descr [deferred(), mode("+", "+")].
sees_all_laps(Block, Loop) :- counted(Loop), in_every_lap(Block, Loop).

Decl in_every_lap(Block, Loop) descr [deferred(), mode("+", "+")].
in_every_lap(Block, Loop) :- cfg.innermost_loop(Block, Loop), cfg.on_every_lap(Block, Loop).

# Only its counter ends it.
counted(Loop) :- exits(Loop, [[From, To]]), difference(From, To, _, [_, Terms]), has_term(Terms, [/lap, Loop], _).

exits(Loop, Edges) :-
  cfg.loop_exit(Loop, From, To), constant.taken(From, To), Edge = [From, To] |> do fn:group_by(Loop), let Edges = fn:collect(Edge).
