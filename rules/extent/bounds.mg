# The bounds that keep the work near-linear, and the places where they cut the search short of an answer.

Package extent!

Decl gave_up(Inst, Reason)
  descr [doc("The search for an overrun stopped here at one of its bounds, with a fault still possible. Reason is the text of a message."),
         example("extent.gave_up(Inst, Reason)")]
  bound [/inst, /string].
gave_up(Access, "the offset or size of this access is computed in too many steps to check it") :-
  undecided(Access, {/moves: Moves, _: _}), Moves > fn:most_moves().
gave_up(Access, "the offset or size of this access is tested in too many places to check it") :-
  undecided(Access, {/excess: [_, Terms], _: _}), !has_object(Terms), has_term(Terms, Unknown, _), much_tested(Unknown).
gave_up(Call, "too much is appended to this string to follow its length further") :-
  one_append_too_many(Call), call_arg(Call, 0, Pointer), reads_text(Call, Pointer, _, Text), holds(Call, Text, _, [Longest, _], _), Longest > 0.

# Each test, branch or call may double the sums that are left to try.
Decl most_moves(Moves) descr [constant(16)].

# Each access goes up through all its callers, so far down a chain of calls that counts as a move too.
Decl deepest(Calls) descr [constant(48)].

Decl call_depth(Function, Calls) descr [fundep([Function], [Calls]), merge([Calls], "max")] bound [/function, /number].
call_depth(Function, 0) :- function(Function, _).
call_depth(Callee, fn:least(fn:plus(Calls, 1), fn:deepest())) :- call_depth(Caller, Calls), cfg.function_of(Call, Caller), sole_callee(Call, Callee).

deep_call([Block, Call]) :- call_depth(Callee, fn:deepest()), sole_callee(Call, Callee), inst(Call, Block, _).

# Each site looks at all tests of its unknowns.
Decl most_tests(Edges) descr [constant(512)].

much_tested(Unknown) :- tests(Unknown, Count), Count > fn:most_tests().
tests(Unknown, Count) :- tested_on(_, Unknown) |> do fn:group_by(Unknown), let Count = fn:count().

# Each append under a condition changes the length at all that follow it.
Decl most_appends(Calls) descr [constant(128)].

one_append_too_many(Call) :- appends_to(_, _, Calls), :list:at(Calls, Earlier, Call), Earlier >= fn:most_appends().

appends_to(Function, Buffer, Calls) :-
  :list:member(Operation, [/append, /append_up_to]), string_call(Call, Operation, _), call_arg(Call, 0, Pointer), home(Pointer, Buffer),
  cfg.function_of(Call, Function)
  |> do fn:group_by(Function, Buffer), let Calls = fn:collect_distinct(Call).

# A state of an access that has no fault so far, and that neither a test nor a range keeps inside.
Decl undecided(Access, State) descr [deferred()].
undecided(Access, State) :-
  state(Key, State), Key = [Access, _, _], State = {/site: Site, /excess: Excess, /object: Object, _: _}, Excess != [_, []],
  !worst(Access, _), !kept_inside(Key, Site, Object), !kept_by_range(Site, Excess).

Decl kept_by_range(Site, Excess) descr [deferred(), mode("+", "+")].
kept_by_range(Site, [Constant, [[[/value, Value], Factor]]]) :- between(Site, Value, _, _), !may_exceed(/value, Site, Value, Factor, Constant).
