# Frames and chains that are over their budgets.

Package stack!

finding.description("stack-frame", "A function's own stack use is over the budget.").
finding.description("stack-chain", "A chain of calls uses more stack than the budget allows.").
finding.description("stack-recursion", "A function can call itself, so its stack use has no bound.").
finding.description("stack-dynamic", "An allocation on the stack has no constant size, or is repeated.").
finding.description("stack-unknown", "A chain with a budget leads to code whose stack use is not known.").
finding.description("stack-assumed", "A chain with a budget rests on an assumption, such as that a pointer leads only to functions of its type.").
finding.severity("stack-frame", "error").
finding.severity("stack-chain", "error").
finding.severity("stack-assumed", "note").

# Frames

frame_limit(Bytes) :- frame_budget(Any) |> do fn:group_by(), let Bytes = fn:min(Any).
frame_limit(4096) :- !frame_budget(_), !chain_budget(_), !root_budget(_, _).

# A function and its clones have one finding.
large(Place, Name, Bytes, Limit) :-
  frame_limit(Limit), routine_frame(Routine, Size), Size > Limit, has_code(Routine), place(Routine, Place), title(Routine, Name)
  |> do fn:group_by(Place, Name, Limit), let Bytes = fn:max(Size).

has_code(Function) :- function(Function, _).
has_code(Routine) :- measured(_, Routine, _).

finding("stack-frame", Place, fn:string:concat("'", Name, "' uses ", Bytes, " bytes of stack; the budget is ", Limit)) :- large(Place, Name, Bytes, Limit).

finding.excess("stack-frame", Place, fn:minus(Bytes, Limit)) :- large(Place, _, Bytes, Limit).
finding.excess("stack-chain", Place, fn:minus(Bytes, Limit)) :- deep(Root, Bytes, Limit), place(Root, Place).

over("stack-frame", Function, Bytes) :- large(Function, _, Bytes, _).
over("stack-chain", Root, Bytes) :- deep(Root, Bytes, _).

# The slots that make up an eighth of the total or more, largest first.
finding.related(Rule, Function, fn:minus(0, Size), Slot, fn:string:concat("'", Name, "' takes ", Size, " bytes")) :-
  over(Rule, Function, Bytes), slot(Function, Slot, Size), Size >= fn:div(Bytes, 8), names.local(Slot, Name).

# Chains. They are reported where they start, not again at each function on the way.

called(Leader) :- direct(Caller, Callee), has_frame(Caller), component(Callee, Leader), !component(Caller, Leader).

Decl has_frame(Routine) descr [deferred(), mode("+")] bound [/any].
has_frame(Routine) :- routine_frame(Routine, _).

Decl budget(Root, Bytes) descr [fundep([Root], [Bytes]), merge([Bytes], "min")] bound [/any, /number].
budget(Root, Bytes) :- root_budget(Root, Bytes).
budget(Root, Bytes) :- chain_budget(Bytes), calls.root(Root), !root_budget(Root, _).
budget(Root, Bytes) :- chain_budget(Bytes), first_with_code(Leader, Root), !called(Leader), !root_budget(Root, _).

first_with_code(Leader, Routine) :- component(Any, Leader), has_code(Any), routine_frame(Any, _) |> do fn:group_by(Leader), let Routine = fn:min(Any).

rooted(Root, fn:string:concat("the function ", Symbol, " of stack.root_budget")) :-
  root_budget(Root, _), :string:captures(fn:string:concat(Root), "^(?:[^@].*?:)?(.*)$", [Symbol]).

finding.needs(What) :- rooted(_, What).
finding.has(What) :- rooted(Root, What), routine_frame(Root, _).

deep(Root, Bytes, Limit) :- budget(Root, Limit), below(Root, Bytes), Bytes > Limit, routine_frame(Root, _).

finding("stack-chain", Place, fn:string:concat("calls from '", Name, "' use ", Bytes, " bytes of stack; the budget is ", Limit)) :-
  deep(Root, Bytes, Limit), title(Root, Name), place(Root, Place).

Decl chain(Root, Index, Leader) bound [/any, /number, /any].
chain(Root, 0, Leader) :- deep(Root, _, _), component(Root, Leader).
chain(Root, fn:plus(Index, 1), Next) :- chain(Root, Index, Leader), heaviest_step(Leader, _, Callee), component(Callee, Next), Index < 100.

finding.related("stack-chain", Place, Index, At, fn:string:concat("calls '", Name, "', which uses ", Own, " bytes, and ", Bytes, " with its calls")) :-
  chain(Root, Index, Leader), place(Root, Place), step_place(Leader, Callee, At), own(Callee, Own), below(Callee, Bytes), title(Callee, Name).

step_place(Leader, Callee, Call) :- heaviest_site(Leader, Call, Callee).
step_place(Leader, Callee, Place) :- heaviest_step(Leader, Caller, Callee), !heaviest_site(Leader, _, _), place(Caller, Place).
