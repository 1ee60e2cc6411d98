# The path of each result: a shortest way through the search's own rows, in words.
#
# A node is [Frame, Point, Object]. Only the frames that lead to a result get their edges back.

Package protocol!

Decl path(Protocol, Inst, Order, Place, Message)
  descr [doc("The steps that lead to a row of protocol.violation or protocol.misuse, for finding.step."),
         example("protocol.path(Protocol, Inst, Order, Place, Message)")]
  bound [/any, /inst, /list, /inst, /string].
path(Protocol, Inst, Order, Place, Message) :- told_step([/misuse, Protocol, Inst], Order, Place, Message).

Decl left_path(Protocol, Origin, Order, Place, Message)
  descr [doc("The steps that lead to a row of protocol.left."),
         example("protocol.left_path(Protocol, Origin, Order, Place, Message)")]
  bound [/any, /inst, /list, /inst, /string].
left_path(Protocol, Origin, Order, Place, Message) :- told_step([/left, Protocol, Origin], Order, Place, Message).

Decl ends_at(Result, Node) bound [/list, /list].
ends_at([/misuse, Protocol, Inst], [Frame, Inst, Object]) :- offends(Frame, Inst, Object, _), Object = [Protocol, _, _, _].
ends_at([/misuse, Protocol, Call], [Frame, Call, Object]) :- blamed(Frame, Call, Object, _, _), Object = [Protocol, _, _, _].
ends_at([/left, Protocol, Origin], [Frame, Return, Object]) :-
  abandons(Frame, Return, Object), origin(Frame, Return, Object, Origin), Object = [Protocol, _, _, _].

Decl shown(Frame) bound [/frame].
shown(Frame) :- ends_at(_, [Frame, _, _]).
shown(Frame) :- shown(Inner), descends(Frame, _, _, Inner).
shown(Frame) :- shown([/back, Call, _]), followed(Call, Function), reached(Frame, Function, _, _), goes_out(Frame).

Decl link(From, Step, To) bound [/list, /any, /list].
link([Frame, Point, Object], Step, [Frame, Next, After]) :-
  shown(Frame), reached(Frame, Point, Object, Facts), advances(Frame, Point, Object, Facts, Step, Next, After, _).
link([Frame, Call, Object], /over, [Frame, Next, After]) :-
  shown(Frame), descends(Frame, Call, Object, Inner), Inner = [/in, Callee, Entered, _], reached(Inner, Callee, Left, Found),
  reached(Frame, Call, Object, Facts), resumes(Frame, Call, Object, Facts, Entered, Left, Found, Next, After, _).
link([Frame, Call, Object], /down, [Inner, Point, Entered]) :-
  shown(Inner), descends(Frame, Call, Object, Inner), Inner = [/in, Callee, Entered, _], beginning(Callee, Point).
link([Frame, Function, Left], /up, [[/back, Call, Verdict], Next, After]) :-
  shown([/back, Call, Verdict]), followed(Call, Function), reached(Frame, Function, Left, Found), goes_out(Frame),
  verdict(Call, Found, Verdict), comes_out(Call, Function, Left, Found, Next, After, _).

# The first leg leads from a start to the result. If that is a call, a second leg leads from there down to the event.

first_source(/first, [Frame, Point, Object]) :- shown(Frame), start(Frame, Point, Object, _).
first_edge(/first, From, To) :- link(From, _, To).
first_goal(/first, Result, Node) :- ends_at(Result, Node).

Decl first_leg(Key, Result, Index, Node) descr [instance("path.shortest", {/origin: "first_source", /edge: "first_edge", /goal: "first_goal"})].

last_index(Result, Last) :- first_leg(_, Result, Index, _) |> do fn:group_by(Result), let Last = fn:max(Index).

second_source(Result, Node) :- last_index(Result, Last), first_leg(_, Result, Last, Node), Result = [/misuse, _, _].

below(Result, Inner) :- second_source(Result, [Frame, Call, Object]), descends(Frame, Call, Object, Inner), passed_on(Inner, _, _).
below(Result, Inner) :- below(Result, Frame), descends(Frame, _, _, Inner), passed_on(Inner, _, _).

second_edge(Result, From, To) :- second_source(Result, From), link(From, /down, To).
second_edge(Result, From, To) :- below(Result, Frame), link(From, _, To), From = [Frame, _, _].

second_goal(Result, Result, [Frame, Inst, Object]) :- below(Result, Frame), offends(Frame, Inst, Object, _).
second_goal(Result, Result, Node) :- second_source(Result, Node), Node = [Frame, Inst, Object], offends(Frame, Inst, Object, _).

Decl second_leg(Key, Result, Index, Node) descr [instance("path.shortest", {/origin: "second_source", /edge: "second_edge", /goal: "second_goal"})].

visits(Result, Index, Node) :- first_leg(_, Result, Index, Node).
visits(Result, fn:plus(Last, Index), Node) :- second_leg(_, Result, Index, Node), last_index(Result, Last).

# Words

Decl told_step(Result, Order, Place, Message) bound [/list, /list, /inst, /string].
told_step(Result, [Index, 1], Place, Message) :-
  visits(Result, Index, From), visits(Result, fn:plus(Index, 1), To), link(From, Step, To), words(From, Step, To, Place, Message).
told_step(Result, [0, 0], Branch, Message) :-
  visits(Result, 0, [[/edge, From, _], _, [Protocol, State, _, _]]), terminator(From, Branch), called(Protocol, State, "the state", Message).
told_step(Result, [Index, 1], Inst, Message) :-
  visits(Result, Index, [Frame, Inst, Object]), !visits(Result, fn:plus(Index, 1), _), Result = [/misuse, Protocol, _],
  offends(Frame, Inst, Object, Event), called(Protocol, Event, "the event", Message).
told_step(Result, [Index, 1], Return, fn:string:concat("'", Name, "' returns")) :-
  Result = [/left, _, _], last_index(Result, Index), visits(Result, Index, [_, Return, _]), cfg.function_of(Return, Function), names.symbol(Function, Name).

Decl words(From, Step, To, Place, Message) descr [deferred(), mode("+", "+", "+", "-", "-")].
words(_, [From, To], _, Branch, Message) :- path.branch(From, To, Branch, Message).
words([_, Inst, [Protocol, State, _, Holders]], Inst, [_, _, [_, NewState, _, _]], Inst, Message) :-
  State != NewState, befalls(Inst, Protocol, Holders, Event, _), step(Protocol, State, Event, NewState), called(Protocol, Event, "the event", Message).
words([_, Call, [Protocol, State, _, _]], /over, [_, _, [_, NewState, _, _]], Call, fn:string:concat("within this call, ", Message)) :-
  State != NewState, entered_by(Protocol, NewState, Event), called(Protocol, Event, "the event", Message).
words([_, Call, _], /down, [[/in, Callee, _, _], _, _], Call, fn:string:concat("'", Name, "' is called")) :- names.symbol(Callee, Name).
words([_, Callee, _], /up, [[/back, Call, _], _, _], Call, fn:string:concat("'", Name, "' returns here")) :- names.symbol(Callee, Name).

entered_by(Protocol, State, First) :- step(Protocol, From, Event, State), From != State |> do fn:group_by(Protocol, State), let First = fn:min(Event).

Decl called(Protocol, Subject, Kind, Text) descr [deferred(), mode("+", "+", "+", "-")].
called(Protocol, Subject, Kind, fn:if(fn:wording(Protocol, Subject, Text), Text, fn:string:concat(Kind, " is ", Word))) :- quoted(Subject, Word).
