# The deepest chain of calls from each function.
#
# Functions that call each other are taken together, as if each were on the stack once.
# The chains then form a graph without cycles, over the groups' leaders.

Package stack!

Decl step(Leader, Call, Next) descr [private()] bound [/function, /inst, /function].
step(Leader, Call, Next) :-
  calls.site(Call, Caller, Callee), calls.component(Caller, Leader), calls.component(Callee, Next), Leader != Next.

Decl weight(Leader, Bytes) descr [private()] bound [/function, /number].
weight(Leader, Bytes) :- calls.component(Function, Leader), frame(Function, Size) |> do fn:group_by(Leader), let Bytes = fn:sum(Size).
weight(Unknown, 0) :- declaration(Unknown, _), !frame(Unknown, _).

# A leader waits for each of its callees in turn, so each depth is derived once. A lattice would
# raise it again for every longer chain that turns up, which is quadratic.

Decl callee(Leader, Index, Next) descr [private()] bound [/function, /number, /function].
callee(Leader, Index, Next) :- callees(Leader, List), :list:at(List, Index, Next).

Decl callees(Leader, List) descr [private()] bound [/function, /list].
callees(Leader, List) :- step(Leader, _, Next) |> do fn:group_by(Leader), let List = fn:collect_distinct(Next).

Decl deepest_before(Leader, Index, Bytes) descr [private(), demand([])] bound [/function, /number, /number].
deepest_before(Leader, 0, 0) :- weight(Leader, _).
deepest_before(Leader, fn:plus(Index, 1), fn:greatest(Before, Bytes)) :-
  deepest_before(Leader, Index, Before), callee(Leader, Index, Next), deepest(Next, Bytes).

Decl deepest(Leader, Bytes) descr [private(), demand([])] bound [/function, /number].
deepest(Leader, fn:plus(Own, Below)) :- deepest_before(Leader, Count, Below), !callee(Leader, Count, _), weight(Leader, Own).

Decl depth(Function, Bytes)
  descr [doc("The stack that the heaviest chain of calls from a function uses, its own frame included. Each function of a recursion counts once, and unknown callees count for nothing."),
         example("stack.depth(Function, Bytes), Bytes > 0")]
  bound [/function, /number].
depth(Function, Bytes) :- calls.component(Function, Leader), deepest(Leader, Bytes).

Decl heaviest_step(Leader, Call) descr [private()] bound [/function, /inst].
heaviest_step(Leader, Call) :-
  step(Leader, Any, Next), deepest(Leader, Total), weight(Leader, Own), deepest(Next, Below), Below > 0, Total = fn:plus(Own, Below)
  |> do fn:group_by(Leader), let Call = fn:min(Any).

Decl heaviest_call(Function, Call, Callee)
  descr [doc("The call by which the heaviest chain from a function goes on, or leaves its recursion."),
         example("stack.heaviest_call(Function, Call, Callee)")]
  bound [/function, /inst, /function].
heaviest_call(Function, Call, Callee) :- heaviest_callee(Leader, Call, Callee), calls.component(Function, Leader).

# An indirect call may have several callees.
Decl heaviest_callee(Leader, Call, Callee) descr [private()] bound [/function, /inst, /function].
heaviest_callee(Leader, Call, Callee) :-
  heaviest_step(Leader, Call), calls.target(Call, Any), !calls.component(Any, Leader),
  deepest(Leader, Total), weight(Leader, Own), depth(Any, fn:minus(Total, Own))
  |> do fn:group_by(Leader, Call), let Callee = fn:min(Any).

Decl heaviest_chain(Root, Step, Function, Bytes)
  descr [doc("The functions on the heaviest chain of calls from a root, which is step 0, each with its own frame. Quadratic unless a goal fixes the root."),
         example(`stack.heaviest_chain("@main", Step, Function, Bytes)`)]
  bound [/function, /number, /function, /number].
heaviest_chain(Root, 0, Root, Bytes) :- frame(Root, Bytes).
heaviest_chain(Root, fn:plus(Step, 1), Callee, Bytes) :-
  heaviest_chain(Root, Step, Function, _), heaviest_call(Function, _, Callee), frame(Callee, Bytes).
