# Where a root may go through a pointer: by calling it, or by handing it to code without a body.
# These are the rows of calls.may_call. Its groups are nodes of their own, so that many calls can share them.

Package forbidden!

# Points-to analysis is dear. It runs only if a root reaches such a call, and some function whose
# address is taken leads to a forbidden call that is not reported anyway.
in_doubt() :- rooted(), meets_pointer(), calls.address_taken(Function), tainted(Function).

tainted(Node) :- depth(Node, _).
tainted(Caller) :- tainted(Callee), step(_, Caller, Callee), !reached(Caller).
tainted(Caller) :- tainted(Callee), guess(_, Caller, Callee), !reached(Caller).

meets_pointer() :- calls.unresolved(Call, _), caller(Call, Caller), reached(Caller).
meets_pointer() :- calls.may_hand_over(Call, Receiver), !closed(Receiver), caller(Call, Caller), reached(Caller).

guess(Call, Caller, [/named, Name]) :- disguised_call(Call, Name), caller(Call, Caller), !closed(Caller).
# A function whose result is to be freed, such as strdup, gets it from malloc.
guess(Call, Caller, [/named, "malloc"]) :-
  callee(Name), denotes(Name, "malloc"), library.allocates(Function, _, "malloc"), declaration(Function, _), !closed(Function), step(Call, Caller, Function).
# Of several weak definitions, the linker may keep any.
guess(Copy, Chosen, Copy) :- overridden(Copy, Chosen), function(Copy, _), property(Chosen, "linkage", "weak"), !closed(Chosen).

follow(Call, Caller, Group) :- in_doubt(), calls.group(Call, Group), caller(Call, Caller), !closed(Caller), !calls_closed(Call, Group).
follow(Function, Group, Function) :- in_doubt(), calls.member(Group, Function), !restarts(Function).

Decl calls_closed(Call, Group) descr [deferred(), mode("+", "+")].
calls_closed(Call, [/callback, _]) :- call(Call, Receiver), closed(Receiver).

# A table of interrupt vectors takes the address of the code that calls main, but nothing calls that back.
restarts(Main) :- function(Main, "main").
restarts(Function) :- function(Main, "main"), calls.edge(Function, Main).

# Other code calls a root, even if the program is otherwise whole.
alloc.exported(Root) :- root(Name), matches(Root, Name, _), function(Root, _), !linkage.internal(Root).
