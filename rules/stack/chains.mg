# The deepest chain of calls from each function.
#
# Routines that call each other are taken together, as if each were on the stack once.
# The chains then form a graph without cycles, over the groups' leaders.

Package stack!

step(Leader, Next) :- link(Caller, Callee), component(Caller, Leader), component(Callee, Next), Leader != Next.

Decl own(Node, Bytes) descr [fundep([Node], [Bytes]), merge([Bytes], "max")] bound [/any, /number].
own(Node, 0) :- component(Node, _).
own(Routine, Bytes) :- footprint(Routine, Bytes).
own(/outside, Bytes) :- unknown_frame(Bytes).
own(Group, Bytes) :- unknown_frame(Bytes), called_back(Group, _).

weight(Leader, Bytes) :- component(Node, Leader), own(Node, Size) |> do fn:group_by(Leader), let Bytes = fn:sum(Size).

# A leader waits for each of its callees in turn, so each depth is derived once. A lattice would
# raise it again for every longer chain that turns up, which is quadratic.

callee(Leader, Index, Next) :- callees(Leader, List), :list:at(List, Index, Next).

callees(Leader, List) :- step(Leader, Next) |> do fn:group_by(Leader), let List = fn:collect_distinct(Next).

Decl deepest_before(Leader, Index, Bytes) bound [/any, /number, /number].
deepest_before(Leader, 0, 0) :- weight(Leader, _).
deepest_before(Leader, fn:plus(Index, 1), fn:greatest(Before, Bytes)) :-
  deepest_before(Leader, Index, Before), callee(Leader, Index, Next), deepest(Next, Bytes).

Decl deepest(Leader, Bytes) bound [/any, /number].
deepest(Leader, fn:plus(Own, Below)) :- deepest_before(Leader, Count, Below), !callee(Leader, Count, _), weight(Leader, Own).

below(Node, Bytes) :- component(Node, Leader), deepest(Leader, Bytes).

Decl depth(Function, Bytes)
  descr [doc("The stack that the heaviest chain of calls from a function uses, its own footprint included. Each function of a recursion counts once, and unknown callees count as stack.unknown_frame, or for nothing."),
         example("stack.depth(Function, Bytes), Bytes > 0")]
  bound [/function, /number].
depth(Function, Bytes) :- original(Routine, Function), below(Routine, Size) |> do fn:group_by(Function), let Bytes = fn:max(Size).

routine(Function) :- calls.denotes(_, Function).
routine(Routine) :- symbol(Routine, _).

# The heaviest link out of each group. Of equal ones, the least callee counts.
Decl heaviest_link(Leader, Caller, Callee) bound [/any, /any, /any].
heaviest_link(Leader, Caller, Callee) :- heaviest_pair(Leader, fn:pair(Callee, Caller)).

Decl heaviest_pair(Leader, Link) bound [/any, /any].
heaviest_pair(Leader, Link) :-
  link(Caller, Callee), component(Caller, Leader), !component(Callee, Leader), below(Callee, Bytes), Bytes > 0,
  deepest(Leader, Total), weight(Leader, Own), Total = fn:plus(Own, Bytes), Any = fn:pair(Callee, Caller)
  |> do fn:group_by(Leader), let Link = fn:min(Any).

# The next routine on a chain, past any pointer, and the routine of the group that calls it.
Decl heaviest_step(Leader, Caller, Callee) bound [/any, /any, /any].
heaviest_step(Leader, Caller, Callee) :- heaviest_link(Leader, Caller, Callee), routine(Callee).
heaviest_step(Leader, Caller, Callee) :- heaviest_link(Leader, Caller, Pointer), !routine(Pointer), heaviest_link(Pointer, _, Callee), routine(Callee).
heaviest_step(Leader, Caller, Next) :- heaviest_link(Leader, Caller, Pointer), !routine(Pointer), component(Pointer, Next), Next != Pointer.

Decl heaviest_call(Function, Call, Callee)
  descr [doc("The call by which the heaviest chain from a function goes on, or leaves its recursion. There is none where only the machine code has that call."),
         example("stack.heaviest_call(Function, Call, Callee)")]
  bound [/function, /inst, /function].
heaviest_call(Function, Call, Callee) :- function(Function, _), component(Function, Leader), heaviest_site(Leader, Call, Callee).

heaviest_site(Leader, Call, Callee) :-
  heaviest_step(Leader, Caller, Callee), site(Caller, Callee, Any) |> do fn:group_by(Leader, Callee), let Call = fn:min(Any).

Decl heaviest_chain(Root, Step, Function, Bytes)
  descr [doc("The routines on the heaviest chain of calls from a root, which is step 0, each with its footprint. Quadratic unless a goal fixes the root."),
         example(`stack.heaviest_chain("@main", Step, Function, Bytes)`)]
  bound [/function, /number, fn:Union(/function, /string), /number].
heaviest_chain(Root, 0, Root, Bytes) :- footprint(Root, Bytes), calls.denotes(Root, Root).
heaviest_chain(Root, fn:plus(Step, 1), Callee, Bytes) :-
  heaviest_chain(Root, Step, Function, _), component(Function, Leader), heaviest_step(Leader, _, Callee), own(Callee, Bytes).
