# What the pack reports.

Package stack!

finding.description("stack-frame", "A function's own stack use is over the budget.").
finding.description("stack-chain", "A chain of calls uses more stack than the budget allows.").
finding.description("stack-recursion", "A function can call itself, so its stack use has no bound.").
finding.description("stack-dynamic", "An allocation on the stack has no constant size, or is repeated.").
finding.description("stack-unknown", "A chain with a budget leads to code whose stack use is not known.").
finding.severity("stack-frame", "error").
finding.severity("stack-chain", "error").
finding.severity("stack-unknown", "note").

# Frames

Decl frame_limit(Bytes) descr [private()] bound [/number].
frame_limit(Bytes) :- frame_budget(Any) |> do fn:group_by(), let Bytes = fn:min(Any).
frame_limit(4096) :- !frame_budget(_), !chain_budget(_), !root_budget(_, _).

Decl large(Function, Bytes, Limit) descr [private()] bound [/function, /number, /number].
large(Function, Bytes, Limit) :- frame_limit(Limit), frame(Function, Bytes), Bytes > Limit, function(Function, _).

finding("stack-frame", Function, fn:string:concat("'", Name, "' uses ", Bytes, " bytes of stack; the budget is ", Limit)) :-
  large(Function, Bytes, Limit), names.symbol(Function, Name).

finding.excess("stack-frame", Function, fn:minus(Bytes, Limit)) :- large(Function, Bytes, Limit).
finding.excess("stack-chain", Root, fn:minus(Bytes, Limit)) :- deep(Root, Bytes, Limit).

Decl over(Rule, Function, Bytes) descr [private()] bound [/string, /function, /number].
over("stack-frame", Function, Bytes) :- large(Function, Bytes, _).
over("stack-chain", Root, Bytes) :- deep(Root, Bytes, _).

# The slots that make up an eighth of the total or more, largest first.
finding.related(Rule, Function, fn:minus(0, Size), Slot, fn:string:concat("'", Name, "' takes ", Size, " bytes")) :-
  over(Rule, Function, Bytes), slot(Function, Slot, Size), Size >= fn:div(Bytes, 8), names.local(Slot, Name).

# Chains. They are reported where they start, not again at each function on the way.

Decl called(Leader) descr [private()] bound [/function].
called(Leader) :- step(_, _, Leader).

Decl budget(Root, Bytes) descr [private(), fundep([Root], [Bytes]), merge([Bytes], "min")] bound [/function, /number].
budget(Root, Bytes) :- root_budget(Root, Bytes).
budget(Root, Bytes) :- chain_budget(Bytes), calls.root(Root), !root_budget(Root, _).
budget(Root, Bytes) :- chain_budget(Bytes), function(Root, _), calls.component(Root, Root), !called(Root), !root_budget(Root, _).

Decl rooted(Root, What) descr [private()] bound [/function, /string].
rooted(Root, fn:string:concat("the function ", fn:list:get(Parts, 0), " of stack.root_budget")) :-
  root_budget(Root, _), :string:captures(fn:string:concat(Root), "^(?:[^@].*?:)?(.*)$", Parts).

finding.needs(What) :- rooted(_, What).
finding.has(What) :- rooted(Root, What), frame(Root, _).

Decl deep(Root, Bytes, Limit) descr [private()] bound [/function, /number, /number].
deep(Root, Bytes, Limit) :- budget(Root, Limit), depth(Root, Bytes), Bytes > Limit.

finding("stack-chain", Root, fn:string:concat("calls from '", Name, "' use ", Bytes, " bytes of stack; the budget is ", Limit)) :-
  deep(Root, Bytes, Limit), names.symbol(Root, Name).

Decl chain(Root, Index, Function) descr [private()] bound [/function, /number, /function].
chain(Root, 0, Root) :- deep(Root, _, _).
chain(Root, fn:plus(Index, 1), Callee) :- chain(Root, Index, Function), heaviest_call(Function, _, Callee), Index < 100.

finding.related("stack-chain", Root, Index, Call, fn:string:concat("calls '", Name, "', which uses ", Own, " bytes, and ", Bytes, " with its calls")) :-
  chain(Root, Index, Function), heaviest_call(Function, Call, Callee), frame(Callee, Own), depth(Callee, Bytes), names.symbol(Callee, Name).

# What leaves a budget unproven

Decl budgeted(Function) descr [private()] bound [/function].
budgeted(Root) :- budget(Root, _).
budgeted(Callee) :- budgeted(Caller), calls.edge(Caller, Callee).

finding("stack-unknown", Call, "the stack use of this indirect call is not known") :- budgeted(Caller), calls.unresolved(Call, Caller).
finding("stack-unknown", Call, fn:string:concat("the stack use of '", Name, "' is not known")) :-
  first_unknown(Callee, Call), names.symbol(Callee, Name).

Decl first_unknown(Callee, Call) descr [private()] bound [/function, /inst].
first_unknown(Callee, Call) :-
  budgeted(Caller), calls.site(Any, Caller, Callee), !frame(Callee, _), declaration(Callee, Symbol), !:string:starts_with(Symbol, "llvm.")
  |> do fn:group_by(Callee), let Call = fn:min(Any).

finding("stack-dynamic", Alloca, fn:string:concat("stack allocation in '", Name, "' has no constant size")) :-
  dynamic(Function, Alloca), !layout.alloca_size(Alloca, _), names.symbol(Function, Name).
finding("stack-dynamic", Alloca, fn:string:concat("stack allocation in '", Name, "' is repeated in a loop")) :-
  dynamic(Function, Alloca), layout.alloca_size(Alloca, _), names.symbol(Function, Name).

# Recursion is reported once for each group of functions, with the shortest cycle through its leader.

Decl inner(Leader, Call, Caller, Callee) descr [private()] bound [/function, /inst, /function, /function].
inner(Leader, Call, Caller, Callee) :- calls.site(Call, Caller, Callee), calls.component(Caller, Leader), calls.component(Callee, Leader).

Decl back(Function, Calls) descr [private(), fundep([Function], [Calls]), merge([Calls], "min")] bound [/function, /number].
back(Caller, 1) :- inner(Leader, _, Caller, Leader).
back(Caller, fn:plus(Calls, 1)) :- back(Callee, Calls), inner(_, _, Caller, Callee).

Decl nearer(Caller, Call, Callee) descr [private()] bound [/function, /inst, /function].
nearer(Caller, Call, Leader) :- inner(Leader, Call, Caller, Leader).
nearer(Caller, Call, Callee) :- inner(Leader, Call, Caller, Callee), Callee != Leader, back(Callee, Calls), back(Caller, fn:plus(Calls, 1)).

Decl next(Caller, Call) descr [private()] bound [/function, /inst].
next(Caller, Call) :- nearer(Caller, Any, _) |> do fn:group_by(Caller), let Call = fn:min(Any).

Decl cycle(Leader, Call, Caller, Callee) descr [private()] bound [/function, /inst, /function, /function].
cycle(Leader, Call, Leader, Callee) :- inner(Leader, _, _, _), next(Leader, Call), nearer(Leader, Call, Callee).
cycle(Leader, Call, Caller, Callee) :- cycle(Leader, _, _, Caller), next(Caller, Call), nearer(Caller, Call, Callee).

finding("stack-recursion", Call, fn:string:concat("'", Name, "' is recursive")) :- cycle(Leader, Call, Leader, _), names.symbol(Leader, Name).

finding.related("stack-recursion", First, fn:minus(0, Calls), Call, fn:string:concat("'", From, "' calls '", To, "'")) :-
  cycle(Leader, First, Leader, _), cycle(Leader, Call, Caller, Callee), Caller != Leader, back(Caller, Calls),
  names.symbol(Caller, From), names.symbol(Callee, To).
