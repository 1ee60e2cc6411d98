# What is left to the program's own invariants.
#
# Whether a pointer deep in a structure is still in use depends on more than the facts capture. To follow
# it there gives mostly false alarms, and more rows than all else. Most of this concerns only the option /whole.

Package protocol!

# A function is large if it has more calls and accesses of memory than this.
Decl most_weight(Count) descr [constant(100)].

Decl large(Function) bound [/function].
large(Function) :- weight(Function, Count), Count > fn:most_weight().

weight(Function, Count) :- weighs(Inst), cfg.function_of(Inst, Function) |> do fn:group_by(Function), let Count = fn:count().

weighs(Inst) :- may_write(Inst), !idle_call(Inst).
weighs(Load) :- reads(Load, _).

# A large function is trusted with what lies in memory, other than in a variable whose address is taken.
Decl too_involved(Protocol, Function, Holders) descr [deferred(), mode("+", "+", "+")].
too_involved(Protocol, Function, Holders) :- option(Protocol, /whole), large(Function), only_in_memory(Holders), !in_variable(Holders).

Decl in_variable(Holders) descr [deferred(), mode("+")].
in_variable(Holders) :- :list:member([/stack, Alloca, /to, 0, /at, _], Holders), ssa.variable_type(Alloca, Type), type_kind(Type, "pointer").

# Recursive structures have too many names for all that lies deep within them.
Decl crossing(Protocol, Holders, Near) descr [deferred(), mode("+", "+", "-")].
crossing(Protocol, Holders, fn:if(fn:option(Protocol, /whole), fn:within_one_load(Holders), fn:short_enough(Holders))).

# On the way in

Decl surrendered(Frame, Object, Callee, Handed) descr [deferred(), mode("+", "+", "+", "+")].
surrendered(_, [Protocol, _, _, _], Callee, Handed) :- too_involved(Protocol, Callee, Handed).
surrendered(_, [Protocol, /start, _, _], Callee, _) :- tangled(Callee, Protocol).
surrendered([/in, _, _, _], [Protocol, State, /owned, _], Callee, Handed) :- !fallible(Protocol, State), takes_over(Callee, Handed).

# Where only a debt is at stake, a callee's callee settles it for what it may keep, and for what it finds in memory that it does not free.
Decl takes_over(Callee, Handed) descr [deferred(), mode("+", "+")].
takes_over(Callee, Handed) :- :list:member([/param, Index, /at, _], Handed), takes_argument(Callee, Index).
takes_over(Callee, Handed) :- :list:member(Holder, fn:of_memory(Handed)), root(Holder, [_, Index]), !frees_argument(Callee, Index).

Decl entrusted(Protocol, Call)
  descr [doc("A call that was not looked into, though it is given an object: the callee is large and finds the object only in memory, or it is taken to keep the object."),
         example("protocol.entrusted(Protocol, Call)")]
  bound [/any, /inst].
entrusted(Protocol, Call) :-
  reached(Frame, Call, Object, _), enters(Call, Object, Callee, Handed), surrendered(Frame, Object, Callee, Handed), Object = [Protocol, _, _, _].

# On the way out

Decl stays_within(Function, Protocol, Custody, Holders) descr [deferred(), mode("+", "+", "+", "+")].
stays_within(_, Protocol, _, _) :- option(Protocol, /certain).
stays_within(_, _, /shared, Holders) :- only_in_memory(Holders).
stays_within(Function, Protocol, _, Holders) :- too_involved(Protocol, Function, Holders).

# What a callee leaves behind in memory is followed in its caller, and no further up.
Decl dangles(Object) descr [deferred(), mode("+")].
dangles([Protocol, State, /borrowed, Holders]) :- only_in_memory(Holders), !owing(Protocol, State).
dangles([Protocol, _, /owned, Holders]) :- option(Protocol, /null), only_in_memory(Holders), !in_out_parameter(Holders).

Decl in_out_parameter(Holders) descr [deferred(), mode("+")].
in_out_parameter(Holders) :- :list:member([/param, _, /to, 0, /at, _], Holders).

# What a callee made and put in a global, or in a field of anything but the caller's locals, belongs to that from here on.
Decl left_to_caller(Call, Protocol, Custody, Holders) descr [deferred(), mode("+", "+", "+", "+")].
left_to_caller(Call, Protocol, /owned, Holders) :-
  !stores_own_failure(Call, Protocol), :list:member(Holder, Holders), rooted(Holder, Kind), :list:member(Kind, [/param, /global]),
  Holder != [/param, _, /to, 0, /at, _].
left_to_caller(_, _, /owned, Holders) :- only_in_memory(Holders), !in_own_memory(Holders).
left_to_caller(Call, Protocol, _, Holders) :- cfg.function_of(Call, Caller), too_involved(Protocol, Caller, Holders).

# A null that the callee got from an event of its own and just put away is the caller's to test.
stores_own_failure(Call, Protocol) :-
  option(Protocol, /null), event_if(Protocol, Inst, Inst, _, _), cfg.function_of(Inst, Callee), followed(Call, Callee).

Decl in_own_memory(Holders) descr [deferred(), mode("+")].
in_own_memory(Holders) :- :list:member([Kind, _, /to, _, /at, _], Holders), Kind != /value .

# A way through the callee that needs a flag set in its argument, or one particular number, such as a size of 0, that the caller computes and never tests.
Decl far_fetched(Protocol, Call, Found) descr [deferred(), mode("+", "+", "+")].
far_fetched(Protocol, Call, Found) :- option(Protocol, /whole), computed_argument(Call, Index), known(Found, [/param, Index], Claim), particular(Claim).
far_fetched(Protocol, _, Found) :- option(Protocol, /whole), :list:member([/param, _, /to, _, /is, [/some_of, _]], Found).

computed_argument(Call, Index) :-
  followed(Call, _), call_arg(Call, Index, Value), !pointer.is_pointer(Value), !evident(Value, _), place(Value, Name, _), Name != [/param, _],
  cfg.function_of(Call, Caller), !tested_alone(Caller, Name).
