# Accesses that can leave their object, and the lengths of strings.
#
#     sums.mg       each integer and pointer as a sum of unknowns; reloads.mg finds the loads that are one unknown
#                   and accessors.mg the calls that are sums
#     limits.mg     what tests and loops say of those sums
#     objects.mg    where objects and the arrays in structs begin and end
#     accesses.mg   how many bytes each access covers; formats.mg for sprintf and scanf
#     strings.mg    how long the string in a buffer is, after writers.mg, effects.mg and literals.mg
#     search.mg     from an access, back to numbers that take it outside; rooms.mg says where to try
#                   laps.mg and merges.mg have its moves through loops and branches, and ways.mg their arithmetic
#     verdicts.mg   which of its results are faults
#     bounds.mg     where it stops early, and says so
#
# This pack looks for a run that goes wrong, and says nothing where it finds none. So it proves no
# access safe: packs range and alloc do that. It does not know a capacity that is kept in memory, nor which array in a
# struct optimised code means. It takes no mask and no quotient to its limit.

Package extent [private_by_default()]!

Decl overrun(Access, Mode, Side, Object, Bytes, Certainty)
  descr [doc("An access goes so many bytes beyond the /end or the /start of an object, or of an array in a struct. Certainty is /certain if constants and loops take it there, and /allowed if the tests that guard it let it. A read that they let go more than one element too far has no row."),
         example("extent.overrun(Access, Mode, Side, Object, Bytes, Certainty)"),
         words([Mode], "read", "write"), words([Side], /start, /end), words([Certainty], /certain, /allowed)]
  bound [/inst, /string, /name, /value, /number, /name].
overrun(Access, Mode, Side, Object, Bytes, fn:if(fn:eq(Trust, /certain), /certain, /allowed)) :-
  worst(Access, [_, _, Bytes, Mode, Side, {/object: Object, /trust: Trust, _: _}]).

Decl unchecked(Access, Mode, Side, Object, User, Value)
  descr [doc("An access leaves its object if an integer, or the string behind a pointer, is large enough or small enough, and no test on the way from there prevents that. User is an instruction that takes the value, as flow.sink needs one."),
         example("extent.unchecked(Access, Mode, Side, Object, User, Value)"),
         words([Mode], "read", "write"), words([Side], /start, /end)]
  bound [/inst, /string, /name, /value, /inst, /value].
unchecked(Access, Mode, Side, Object, User, Value) :- steering([Access, Mode, Side], Object, Value), ssa.uses(User, _, Value), inst(User, _, _).
unchecked(Access, Mode, Side, Object, User, Pointer) :- at_the_mercy_of([Access, Mode, Side], Object, [[/length, _, User], Pointer]).

# A value that is only assigned to a variable is used where that is.
steering(Key, Object, Value) :- at_the_mercy_of(Key, Object, [/value, Value]).
steering(Key, Object, Phi) :- steering(Key, Object, Value), !ssa.uses(_, _, Value), option(Phi, _, _, Value).

Decl cause(Access, Order, Place, Message)
  descr [doc("The steps that lead to a row of extent.overrun, for path.with_branches."),
         example("extent.cause(Access, Order, Place, Message)")]
  bound [/inst, /number, /value, /string].
cause(Access, fn:minus(0, fn:no_end()), Object, fn:string:concat(Name, " is here")) :- overrun(Access, _, _, Object, _, _), called(Object, Name).
cause(Access, 1, Access, fn:string:concat("the ", Mode, " is here")) :- overrun(Access, Mode, _, _, _, _).
cause(Access, fn:minus(0, Index), Place, Message) :-
  way(Key, Access, Index, State), way(Key, Access, fn:plus(Index, 1), Next), remark(Key, State, Next, Place, Message).

# Of the ways in which an access goes wrong, the surest is reported, in a whole object rather than in a part, and then the one that goes furthest.
worst(Access, Worst) :-
  exceeds([Access, Mode, Side], State, Bytes), State = {/object: Object, /trust: Trust, _: _},
  Any = [fn:if(fn:eq(Trust, /certain), /sure, /likely), fn:if(fn:member(Object, _, _), /part, /whole), Bytes, Mode, Side, State]
  |> do fn:group_by(Access), let Worst = fn:max(Any).

ends_in([Access, Mode, Side], Access, State) :- worst(Access, [_, _, _, Mode, Side, State]).
starts_in(Key, State) :- ends_in(Key, _, _), start(Key, State).
leads_to(Key, State, Next) :- ends_in(Key, _, _), move(Key, State, Next, _).
Decl way(Key, Access, Index, State) descr [instance("path.shortest", {/origin: "starts_in", /edge: "leads_to", /goal: "ends_in"})].

Decl remark(Key, State, Next, Place, Message) descr [deferred(), mode("+", "+", "+", "-", "-")].
remark(Key, State, Next, Place, Message) :- move(Key, State, Next, Reason), worded(Reason, Place, Message).

Decl worded(Reason, Place, Message) descr [deferred(), mode("+", "-", "-")].
worded([/call, Call], Call, fn:string:concat("'", Name, "' is called here")) :- sole_callee(Call, Function), names.symbol(Function, Name).
worded([/edge, From, _], Branch, "the value comes from here") :- terminator(From, Branch).
worded([/arm, Select], Select, "the value is chosen here").
worded([/limit, [From, _], /lap], Branch, "the loop goes on to its last lap") :- terminator(From, Branch).
worded([/limit, [From, _], Kind], Branch, "this test lets it through") :- Kind != /lap, terminator(From, Branch).
worded([/text, Writer, Length], Writer, fn:string:concat("this leaves a string of length ", Length)) :- inst(Writer, _, _).
