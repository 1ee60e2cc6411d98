# A state machine for each object, followed along the paths of a program.
#
# The search keeps the names that certainly hold an object, and the facts that hold on all paths
# which bring it to a place in one state under those names. A branch that the facts refute is not taken.
# docs/protocols.md states what is assumed of the code that it cannot see.
#
#     names.mg         names for values and places; with fields.mg, elements.mg and liveness.mg
#     claims.mg        what is known of a name; tests.mg and conditions.mg read that from branches
#     steps.mg         the program as points and steps
#     transitions.mg   what each step does, after moves.mg, endings.mg, sharing.mg and calls.mg
#     callees.mg       which calls are followed; summaries.mg and passing.mg say which names go in and out
#     machines.mg      the events, and the states that are worth following; partners.mg pairs events that names do not
#     starts.mg        where the search takes up an object, and what is known there; history.mg goes back to where one began
#     search.mg        the search; branches.mg says which edges it takes, frames.mg how it crosses calls, trust.mg where not
#     results.mg       what it finds; traces.mg gives each result its path, and findings.mg reports it

Package protocol [private_by_default()]!

Decl event(Protocol, Inst, Pointer, Event)
  descr [doc("An instruction does something to the object at a pointer. A handle such as a file descriptor serves as a pointer, and so does a name such as /cpu for state that has no address. A call with an event is not looked into."),
         example("protocol.event(Protocol, Inst, Pointer, Event)"), open()]
  bound [/any, /inst, fn:Union(/value, /name), /any].

Decl outcome(Outcome) descr [enum(/zero, /nonzero, /negative, /nonnegative)].

Decl event_if(Protocol, Call, Pointer, Event, Outcome)
  descr [doc("An event that happens only if the call's result is /zero, /nonzero, /negative or /nonnegative. Null is /zero."),
         example("protocol.event_if(Protocol, Call, Pointer, Event, Outcome)"), open()]
  bound [/any, /inst, fn:Union(/value, /name), /any, /outcome].

Decl step(Protocol, From, Event, To)
  descr [doc("An event takes an object from one state to another. Each object begins in /start."),
         example("protocol.step(Protocol, From, Event, To)"), open()]
  bound [/any, /any, /any, /any].

Decl must_leave(Protocol, State)
  descr [doc("A state in which an object must not be left, such as locked or open."),
         example("protocol.must_leave(Protocol, State)"), open()]
  bound [/any, /any].

Decl assume(Protocol, From, To, Value, State)
  descr [doc("Once an edge is taken, the object of a value, or of a phi at the edge's end, is in a state. It is followed from there, but not out to the function's callers."),
         example("protocol.assume(Protocol, From, To, Value, State)"), open()]
  bound [/any, /block, /block, fn:Union(/value, /list), /any].

Decl option(Protocol, Option)
  descr [doc("With /whole, any pointer into an object stands for it; otherwise each address is an object. With /null, the objects are null pointers. With /exclusive, an object is dropped once other code may reach it, and with /certain at the first branch that the facts do not decide. /wary does that only in a callee that is large, or that finds the object in memory."),
         example("protocol.option(Protocol, /whole)"), open(), words([Option], /whole, /null, /exclusive, /certain, /wary)]
  bound [/any, /name].

Decl wording(Protocol, Subject, Text)
  descr [doc("The words for an event in a path, or for a state that protocol.assume gives."),
         example("protocol.wording(Protocol, Event, Text)"), open()]
  bound [/any, /any, /string].
