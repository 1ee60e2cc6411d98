# Calls. A callee tells its callers what it knows on its own, and learns only what all of them
# agree on, so a shared helper does not mix their types. What a small one copies between its
# parameters and its result, each call copies between its own arguments and result.

Package types!

# A move from one function to another.
Decl crossing(From, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private()] bound [/any, /number, /number, /any, /number, /number, /number].

Decl invokes(Call, Callee) descr [private()] bound [/inst, /function].
invokes(Call, Callee) :-
  calls.target(Call, Callee), analysed(Callee), home(Call, _), !opaque_to_types(Call), !opaque_to_types(Callee),
  !mismatched(Call).
invokes(Call, Body) :- forks(Call, Body, _).

Decl opaque_to_types(Owner) descr [private()] bound [/entity].
opaque_to_types(Owner) :- string_attribute(Owner, "function", "enzyme_ta_norecur", _).
opaque_to_types(Function) :-
  function(Function, _), :list:member(Linkage, ["weak", "linkonce"]), property(Function, "linkage", Linkage).

Decl mismatched(Call) descr [private()] bound [/inst].
mismatched(Call) :- calls.target(Call, Callee), arity(Callee, Last), !call_arg(Call, Last, _).

Decl arity(Function, Last) descr [private()] bound [/function, /number].
arity(Function, Last) :- analysed(Function), param(_, Function, Index) |> do fn:group_by(Function), let Last = fn:max(Index).

# An OpenMP region: the runtime calls Body with two arguments of its own and then the call's.
Decl forks(Call, Body, Shift) descr [private()] bound [/inst, /function, /number].
forks(Call, Body, 1) :-
  :list:member(Name, ["__kmpc_fork_call", "__kmpc_fork_teams"]), named_call(Call, Name), argument(Call, 2, Target),
  calls.denotes(Target, Body), analysed(Body).

# A parameter or the result of the callee, and what it is at one call.
Decl binds(Call, Formal, Actual) descr [private()] bound [/inst, /value, /value].
binds(Call, Param, Actual) :-
  invokes(Call, Callee), !forks(Call, _, _), param(Param, Callee, Index), argument(Call, Index, Actual), size(Param, Size),
  size(Actual, Size).
binds(Call, Param, Actual) :-
  forks(Call, Body, Shift), param(Param, Body, Index), Index >= 2, argument(Call, fn:plus(Index, Shift), Actual),
  size(Param, Size), size(Actual, Size).
binds(Call, Result, Call) :- invokes(Call, Callee), result(Callee, Result), size(Result, Size), size(Call, Size).

# One of several targets of an indirect call is only one path.
Decl call_grade(Call, Value, Grade) descr [private(), deferred(), mode("+", "+", "-")] bound [/inst, /value, /number].
call_grade(Call, Value, Grade) :- call(Call, _), guard(Call, Value, Grade).
call_grade(Call, Value, 1) :- !call(Call, _), guard(Call, Value, _).

crossing(Formal, 0, Size, Actual, 0, Grade, Grade) :-
  binds(Call, Formal, Actual), size(Formal, Size), call_grade(Call, Actual, Grade), !advances(Call, Actual).

# A recursive call with a parameter plus a constant walks, as a loop does.
Decl advances(Call, Actual) descr [private()] bound [/inst, /value].
advances(Call, Actual) :-
  binds(Call, Formal, Actual), place(Actual, _, Delta, Root), Delta != 0, param(Root, Caller, _), param(Formal, Callee, _),
  calls.component(Caller, Leader), calls.component(Callee, Leader).

# The callers' meet, where they are few.

Decl supplied(Param, Actual) descr [private()] bound [/value, /value].
supplied(Param, Actual) :-
  callers(Function, Count), Count <= 8, !is_root(Function), !called_oddly(Function), param(Param, Function, _),
  binds(Call, Param, Actual), !recurs(Call, Function).

Decl recurs(Call, Callee) descr [private()] bound [/inst, /function].
recurs(Call, Callee) :- invokes(Call, Callee), home(Call, Block), code(Block, Callee).

# A number that all of them pass.
takes(Param, Number, 0, 1) :- agreed(Param, Actual, Actual), int_value(Actual, Number), modest(Number).

Decl agreed(Param, First, Last) descr [private()] bound [/value, /value, /value].
agreed(Param, First, Last) :-
  supplied(Param, Actual)
  |> do fn:group_by(Param), let First = fn:min(Actual), let Last = fn:max(Actual).

Decl callers(Function, Count) descr [private()] bound [/function, /number].
callers(Function, Count) :- invokes(_, Function) |> do fn:group_by(Function), let Count = fn:count().

Decl called_oddly(Function) descr [private()] bound [/function].
called_oddly(Function) :- calls.target(Call, Function), home(Call, _), function(Function, _), !invokes(Call, Function).
called_oddly(Function) :- invokes(Call, Function), param(Param, Function, _), !binds(Call, Param, _), !forks(Call, _, _).

Decl has_other_callers(Param) descr [private()] bound [/value].
has_other_callers(Param) :- supplied(Param, _), param(Param, Function, _), !private_function(Function).
has_other_callers(Param) :- recurs(Call, _), binds(Call, Param, Actual), Actual != Param.

Decl private_function(Function) descr [private()] bound [/function].
private_function(Function) :- is_local(Function), !escapes(Function).

Decl is_local(Function) descr [private()] bound [/function].
is_local(Function) :-
  function(Function, _), :list:member(Linkage, ["internal", "private"]), property(Function, "linkage", Linkage).

Decl escapes(Function) descr [private()] bound [/function].
escapes(Function) :- function(Function, _), operand(User, Index, Function), !calls_at(User, Index).
escapes(Function) :- function(Function, _), initializer(_, Function).
escapes(Function) :- root(_), call(Call, Function), function(Function, _), !home(Call, _).

Decl calls_at(Call, Index) descr [private(), deferred(), mode("+", "+")] bound [/value, /number].
calls_at(Call, -1) :- call(Call, _).

# What a helper copies.

Decl helper(Function) descr [private()] bound [/function].
helper(Function) :- weight_of(Function, Count), Count <= 100.

Decl weight_of(Function, Count) descr [private()] bound [/function, /number].
weight_of(Function, Count) :-
  callers(Function, _), block(Block, Function), inst(_, Block, _)
  |> do fn:group_by(Function), let Count = fn:count().

# The regions through which a helper meets its callers.
Decl port(Region, Formal, Size) descr [private()] bound [/any, /value, /number].
port(Formal, Formal, Size) :- formal(Formal), size(Formal, Size).
port([Formal], Formal, Endless) :- formal(Formal), wide_enough(Formal, _), endless(Endless).

Decl formal(Formal) descr [private()] bound [/value].
formal(Param) :- helper(Function), param(Param, Function, _), !floating(Param).
formal(Result) :- helper(Function), result(Function, Result), !floating(Result).

# The facts of a port reach the bytes from Start to End of a region, Shift further on.
Decl mirror(Port, Region, Start, End, Shift, Grade, IntegerGrade)
  descr [private()] bound [/any, /any, /number, /number, /number, /number, /number].
mirror(Port, Port, 0, Size, 0, 0, 0) :- port(Port, _, Size).
mirror(Port, To, fn:plus(First, Step), fn:least(fn:plus(Last, Step), Endless), Total, fn:greatest(Grade, Own), fn:greatest(Integer, OwnInteger)) :-
  mirror(Port, Region, Start, End, Shift, Grade, Integer), inner(Region, From, Until, To, Step, Own, OwnInteger), To != Port,
  Own < 3, First = fn:greatest(Start, From), Last = fn:least(End, Until), First < Last, Total = fn:plus(Shift, Step),
  fn:abs(Total) <= 64, endless(Endless).

Decl inner(From, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private()] bound [/any, /number, /number, /any, /number, /number, /number].
inner(From, Start, End, To, Shift, Grade, Integer) :- move(From, Start, End, To, Shift, Grade, Integer), home_region(To).
inner(From, 0, Size, Merge, 0, 0, 0) :- receives(Merge, From, _), home_region(Merge), !param(Merge, _, _), size(Merge, Size).
inner(Source, Start, Endless, Target, Shift, Grade, Grade) :-
  aliases(Source, Start, Target, Shift, Grade), home_region(Target), endless(Endless).

Decl home_region(Region) descr [private()] bound [/any].
home_region(Value) :- helper(Function), code(Block, Function), home(Value, Block).
home_region(Region) :- helper(Function), code(Block, Function), home(Value, Block), place(Value, Region, 0, Value).

Decl copies(From, Start, End, To, Shift, Grade, IntegerGrade)
  descr [private()] bound [/any, /number, /number, /any, /number, /number, /number].
copies(From, fn:minus(Start, Shift), fn:minus(End, Shift), To, Shift, Grade, Integer) :-
  mirror(From, To, Start, End, Shift, Grade, Integer), port(From, Source, _), port(To, Target, _), Source != Target.

# A port at one call.
Decl plugged(Call, Port, Region, Delta, Owner) descr [private()] bound [/inst, /any, /any, /number, /value].
plugged(Call, Formal, Actual, 0, Actual) :- formal(Formal), binds(Call, Formal, Actual).
plugged(Call, [Formal], Region, Delta, Root) :-
  formal(Formal), binds(Call, Formal, Actual), place(Actual, Region, Delta, Root), !advances(Call, Actual).

move(Source, fn:plus(Start, At), fn:plus(End, At), Target, fn:plus(Shift, fn:minus(Delta, At)), fn:greatest(Grade, Reach), fn:greatest(Integer, Reach)) :-
  copies(From, Start, End, To, Shift, Grade, Integer), plugged(Call, From, Source, At, _),
  plugged(Call, To, Target, Delta, Owner), Source != Target, call_grade(Call, Owner, Reach).

# A helper that hands its parameters to a copy is a copy itself, with each call's own length.
transfer(Call, Destination, Source, Length) :-
  transfer(Inner, To, From, Count), named_param(To, First), named_param(From, Second), named_param(Count, Third),
  guard(Inner, First, 0), binds(Call, First, Destination), binds(Call, Second, Source), binds(Call, Third, Length).

Decl named_param(Value, Param) descr [private()] bound [/value, /value].
named_param(Param, Param) :- formal(Param), param(Param, _, _).
named_param(Value, Param) :- named_param(Other, Param), shifted(Value, Other, 0).
named_param(Value, Param) :- named_param(Other, Param), resized(Value, Other).

leads(Source, Start, Target, At) :-
  leads(From, 0, To, 0), plugged(Call, From, Source, Start, _), plugged(Call, To, Target, At, _), Source != Target,
  !transfer(Call, _, _, _).
