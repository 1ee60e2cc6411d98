# Calls. A callee tells its callers what it knows on its own, and learns only what all of them
# agree on, so a shared helper does not mix their types. What a small one copies between its
# parameters and its result, each call copies between its own arguments and result.
#
# A callee learns from its callers only if they are at most 8, and is small if it has at most 100
# instructions.

Package types!

invokes(Call, Callee) :-
  calls.target(Call, Callee), analysed(Callee), home(Call, _), !opaque_to_types(Call), !opaque_to_types(Callee),
  !mismatched(Call).
invokes(Call, Body) :- forks(Call, Body).

opaque_to_types(Owner) :- string_attribute(Owner, "function", "enzyme_ta_norecur", _).
opaque_to_types(Function) :- linkage.replaceable(Function).

mismatched(Call) :- calls.target(Call, Callee), arity(Callee, Last), !call_arg(Call, Last, _).

arity(Function, Last) :- analysed(Function), param(_, Function, Index) |> do fn:group_by(Function), let Last = fn:max(Index).

# An OpenMP region: the runtime calls Body with two arguments of its own and then the call's.
forks(Call, Body) :-
  :list:member(Name, ["__kmpc_fork_call", "__kmpc_fork_teams"]), named_call(Call, Name), argument(Call, 2, Target),
  calls.denotes(Target, Body), analysed(Body).

# A parameter or the result of the callee, and what it is at one call.
binds(Call, Param, Actual) :-
  invokes(Call, Callee), !forks(Call, _), param(Param, Callee, Index), argument(Call, Index, Actual), size(Param, Size),
  size(Actual, Size).
binds(Call, Param, Actual) :-
  forks(Call, Body), param(Param, Body, Index), Index >= 2, argument(Call, fn:plus(Index, 1), Actual),
  size(Param, Size), size(Actual, Size).
binds(Call, Result, Call) :- invokes(Call, Callee), result(Callee, Result), size(Result, Size), size(Call, Size).

# One of several targets of an indirect call is only one path.
Decl call_grade(Call, Value, Grade) descr [deferred(), mode("+", "+", "-")] bound [/inst, /value, /grade].
call_grade(Call, Value, Grade) :- call(Call, _), guard(Call, Value, Grade).
call_grade(Call, Value, /conditional) :- !call(Call, _), guard(Call, Value, _).

told(Formal, Actual, Grade) :- binds(Call, Formal, Actual), call_grade(Call, Actual, Grade), !advances(Call, Actual).

move(Formal, Actual, [0, Size, 0], Grade) :- told(Formal, Actual, Grade), size(Formal, Size).
move(Source, Target, Window, Grade) :- told(Formal, Actual, Own), drifts(Actual), joins_targets(Formal, Actual, Own, [Source, Target, Window, Grade]).

# A recursive call with a parameter plus a constant walks, as a loop does.
advances(Call, Actual) :-
  binds(Call, Formal, Actual), place(Actual, _, Delta, Root), Delta != 0, param(Root, Caller, _), param(Formal, Callee, _),
  calls.component(Caller, Leader), calls.component(Callee, Leader).

# The callers' meet, where they are few.

supplied(Param, Actual) :-
  callers(Function, Count), Count <= 8, !is_root(Function), !called_oddly(Function), param(Param, Function, _),
  binds(Call, Param, Actual), !recurs(Call, Function).

recurs(Call, Callee) :- invokes(Call, Callee), cfg.function_of(Call, Callee).

# A number that all of them pass.
takes(Param, Number, 0, 1) :- agreed(Param, Actual, Actual), int_value(Actual, Number), modest(Number).

agreed(Param, First, Last) :- supplied(Param, Actual) |> do fn:group_by(Param), let First = fn:min(Actual), let Last = fn:max(Actual).

callers(Function, Count) :- invokes(_, Function) |> do fn:group_by(Function), let Count = fn:count().

called_oddly(Function) :- calls.target(Call, Function), home(Call, _), function(Function, _), !invokes(Call, Function).
called_oddly(Function) :- invokes(Call, Function), param(Param, Function, _), !binds(Call, Param, _), !forks(Call, _).

has_other_callers(Param) :- supplied(Param, _), param(Param, Function, _), !private_function(Function).
has_other_callers(Param) :- recurs(Call, _), binds(Call, Param, Actual), Actual != Param.

private_function(Function) :- linkage.internal(Function), !calls.address_taken(Function), !called_from_outside(Function).

called_from_outside(Function) :- root(_), calls.target(Call, Function), !home(Call, _).

# What a helper copies.

helper(Function) :- instruction_count(Function, Count), Count <= 100.

instruction_count(Function, Count) :- callers(Function, _), block(Block, Function), inst(_, Block, _) |> do fn:group_by(Function), let Count = fn:count().

# The regions through which a helper meets its callers.
port(Formal, Formal, Size) :- formal(Formal), size(Formal, Size).
port([Formal], Formal, fn:endless()) :- formal(Formal), wide_enough(Formal, _).

formal(Param) :- helper(Function), param(Param, Function, _), !floating(Param).
formal(Result) :- helper(Function), result(Function, Result), !floating(Result).

# The facts of a port reach a region within its helper. The window is that of the port.
Decl mirror(Port, Region, Window, Grade) bound [/any, /any, /window, /grade].
mirror(Port, Port, [0, Size, 0], /proven) :- port(Port, _, Size).
mirror(Port, To, Window, fn:greatest(Grade, Own)) :-
  mirror(Port, Region, Before, Grade), inner(Region, To, After, Own), To != Port, composed(Before, After, Window).

# One window after another. A small shift ends the walk of a pointer in a loop.
Decl composed(Before, After, Window) descr [deferred(), mode("+", "+", "-")].
composed([Start, End, Shift], [From, Until, Step], [First, Last, Total]) :-
  First = fn:greatest(Start, fn:minus(From, Shift)), Last = fn:least(End, fn:minus(Until, Shift), fn:minus(fn:endless(), Total)), First < Last,
  Total = fn:plus(Shift, Step), fn:abs(Total) <= 64.

inner(From, To, Window, Grade) :- move(From, To, Window, Grade), in_helper(From, Helper), in_helper(To, Helper), Grade < /hint .

in_helper(Value, Helper) :- helper(Helper), code(Block, Helper), home(Value, Block).
in_helper(Region, Helper) :- helper(Helper), code(Block, Helper), home(Value, Block), place(Value, Region, _, Value).

copies(From, To, Window, Grade) :- mirror(From, To, Window, Grade), port(From, Source, _), port(To, Target, _), Source != Target.

# A port at one call.
plugged(Call, Formal, Actual, 0, Actual) :- formal(Formal), binds(Call, Formal, Actual).
plugged(Call, [Formal], Region, Delta, Root) :-
  formal(Formal), binds(Call, Formal, Actual), place(Actual, Region, Delta, Root), !advances(Call, Actual).

move(Source, Target, Window, fn:greatest(Grade, Reach)) :-
  copies(From, To, [Start, End, Shift], Grade), plugged(Call, From, Source, At, _), plugged(Call, To, Target, Delta, Owner),
  Source != Target, call_grade(Call, Owner, Reach), carrying(fn:plus(Start, At), fn:minus(End, Start), fn:plus(Start, Shift, Delta), Window).

# A helper that hands its parameters to a copy is a copy itself, with each call's own length.
transfer(Call, Destination, Source, Length) :-
  transfer(Inner, To, From, Count), named_param(To, First), named_param(From, Second), named_param(Count, Third),
  surely(Inner, First), binds(Call, First, Destination), binds(Call, Second, Source), binds(Call, Third, Length).

named_param(Param, Param) :- formal(Param), param(Param, _, _).
named_param(Value, Param) :- named_param(Other, Param), shifted(Value, Other, 0).
named_param(Value, Param) :- named_param(Other, Param), resized(Value, Other).

leads(Source, Start, Target, At) :-
  leads(From, 0, To, 0), plugged(Call, From, Source, Start, _), plugged(Call, To, Target, At, _), Source != Target,
  !transfer(Call, _, _, _).
