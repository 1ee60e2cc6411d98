# The call graph: who calls whom, what that reaches, and what recurses.
#
# A call is direct if its target is a function, behind any number of aliases and pointer casts.
# The graph of this file has those calls, and the targets that rules add to indirect_target.
#
#     targets.mg      may_call, which adds all else: calls through pointers, callbacks.mg and assembly.mg
#     addresses.mg    the functions that a pointer may lead to
#     signatures.mg   those that a call could be calling; routes.mg for calls through vtables
#     vtables.mg      the methods of C++ classes; receivers.mg for the class of an object

Package calls [private_by_default()]!

Decl denotes(Value, Function)
  descr [doc("A value is a function, or an alias or cast of it."),
         example("calls.denotes(Alias, Function), Alias != Function")]
  bound [/value, /function].
denotes(Function, Function) :- function(Function, _).
denotes(Function, Function) :- declaration(Function, _).
denotes(Value, Function) :- pointer.cast(Value, Original), denotes(Original, Function).

Decl indirect(Inst)
  descr [doc("A call through a computed pointer or an ifunc. Inline assembly does not count."),
         example("calls.indirect(Inst), call_target(Inst, Pointer)")]
  bound [/inst].
indirect(Inst) :- call_target(Inst, Target), !denotes(Target, _), !constant(Target, "asm").

Decl indirect_target(Inst, Callee)
  descr [doc("A function that an indirect call may call. Empty until rules add to it."),
         example("calls.indirect_target(Inst, Callee)"),
         open()]
  bound [/inst, /function].

Decl has_other_targets(Inst)
  descr [doc("An indirect call that may call more than its rows of calls.indirect_target. Empty until rules add to it."),
         example("calls.has_other_targets(Inst)"),
         open()]
  bound [/inst].

Decl unresolved(Inst, Caller)
  descr [doc("An indirect call with no known target, or with other targets than the known ones. The call graph is incomplete here."),
         example("calls.unresolved(Inst, Caller)")]
  bound [/inst, /function].
unresolved(Inst, Caller) :- indirect(Inst), !indirect_target(Inst, _), inst(Inst, Block, _), block(Block, Caller).
unresolved(Inst, Caller) :- has_other_targets(Inst), inst(Inst, Block, _), block(Block, Caller).

Decl target(Inst, Callee)
  descr [doc("A function that a call, invoke or callbr may call, directly or not."),
         example("calls.target(Inst, Callee), declaration(Callee, _)")]
  bound [/inst, /function].
target(Inst, Callee) :- call_target(Inst, Value), denotes(Value, Callee).
target(Inst, Callee) :- indirect_target(Inst, Callee).

Decl site(Inst, Caller, Callee)
  descr [doc("A call, the function that holds it and a function that it may call."),
         example(`calls.site(Inst, "@main", Callee)`)]
  bound [/inst, /function, /function].
site(Inst, Caller, Callee) :- target(Inst, Callee), inst(Inst, Block, _), block(Block, Caller).

Decl edge(Caller, Callee)
  descr [doc("An edge of the call graph."),
         example("calls.edge(Caller, Callee)")]
  bound [/function, /function].
edge(Caller, Callee) :- site(_, Caller, Callee).

Decl reaches(Caller, Callee)
  descr [doc("A chain of one or more calls leads from one function to another. Quadratic unless a goal fixes one of them."),
         example(`calls.reaches("@main", Callee)`)]
  bound [/function, /function].
reaches(Caller, Callee) :- edge(Caller, Callee).
reaches(Caller, Callee) :- reaches(Caller, Middle), edge(Middle, Callee).

Decl root(Function)
  descr [doc("A function from which calls.reachable starts, such as an interrupt handler. It holds main, if there is one."),
         example("calls.root(Function)"),
         open()]
  bound [/function].
root(Function) :- function(Function, "main").

Decl reachable(Function)
  descr [doc("A root, or a function that a chain of calls from a root leads to."),
         example("function(Function, _), !calls.reachable(Function)")]
  bound [/function].
reachable(Function) :- root(Function).
reachable(Callee) :- reachable(Caller), edge(Caller, Callee).

# Recursion is read off the strong components, in linear time, without asking what reaches what.
# A link to itself puts a function in the graph even if no call involves it.

link(Function, Function) :- denotes(_, Function).
link(Caller, Callee) :- edge(Caller, Callee).

Decl component(Function, Leader)
  descr [doc("The strong component of a function, named by its first member. Functions share one if each can reach the other."),
         example("calls.component(Function, Leader), Function != Leader"),
         graph("components", "link")]
  bound [/function, /function].

Decl recursive(Function)
  descr [doc("A function that may call itself, directly or through others."),
         example("calls.recursive(Function)")]
  bound [/function].
recursive(Caller) :- edge(Caller, Callee), component(Caller, Leader), component(Callee, Leader).
