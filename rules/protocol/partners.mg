# Events whose partner names the object in another way.
#
# In `lock(get()); unlock(get());` the two pointers are different values, and so they are in `locks[h % 8]` without
# optimisation. Such events are lopsided: their function does nothing else under that name. Two of them are
# taken to meet one object if their pointers are written alike. None of this concerns the option /whole.

Package protocol!

Decl named_event(Function, Protocol, Holder, Inst, Pointer, Event) bound [/function, /any, /list, /inst, /any, /any].
named_event(Function, Protocol, Holder, Inst, Pointer, Event) :-
  occurs(Protocol, Inst, Pointer, Event, _), !option(Protocol, /whole), holder(Protocol, Pointer, Holder), cfg.function_of(Inst, Function).

Decl paired(Function, Protocol, Holder) bound [/function, /any, /list].
paired(Function, Protocol, Holder) :- kinds_of_event(Function, Protocol, Holder, Events), Events != [_].

kinds_of_event(Function, Protocol, Holder, Events) :-
  named_event(Function, Protocol, Holder, _, _, Event)
  |> do fn:group_by(Function, Protocol, Holder), let Events = fn:collect_distinct(Event).

Decl lopsided(Protocol, Inst, Pointer, Event) bound [/any, /inst, /any, /any].
lopsided(Protocol, Inst, Pointer, Event) :-
  named_event(Function, Protocol, Holder, Inst, Pointer, Event), !paired(Function, Protocol, Holder), !makes(Inst, Holder).

# Pointers that are computed anew

Decl written_alike(Protocol, Inst, Pointer, Spelling) bound [/any, /inst, /any, /list].
written_alike(Protocol, Inst, Pointer, Spelling) :-
  spelled_event(Protocol, Inst, Pointer, Event, Spelling), spelled_event(Protocol, _, _, Other, Spelling), Other != Event.

spelled_event(Protocol, Inst, Pointer, Event, Spelling) :-
  recomputable(Protocol, Inst, Pointer, Event), ssa.value(Pointer, Origin), spelling(Origin, Spelling), Spelling = [_, _, _, _].

recomputable(Protocol, Inst, Pointer, Event) :-
  lopsided(Protocol, Inst, Pointer, Event), mentions(Pointer, Root), expression(Root, _), !inst(Root, _, "load"), !has_object_event(Root).

has_object_event(Call) :- occurs(_, Call, Call, _, _).

# An instruction of at most three inputs, and its callee or opcode.
Decl expression(Inst, Operator) descr [deferred(), mode("+", "-")].
expression(Call, Function) :- direct(Call, Function), !call_arg(Call, 3, _), !library.allocates(Function, _, _).
expression(Inst, Opcode) :- inst(Inst, _, Opcode), !:list:member(Opcode, ["call", "invoke", "phi", "alloca"]), !operand(Inst, 3, _).

part_of_pointer(Origin) :- recomputable(_, _, Pointer, _), ssa.value(Pointer, Origin).
part_of_pointer(Input) :- part_of_pointer(Inst), expression(Inst, _), :range(0, 3, Index), input(Inst, Index, Input).

Decl input(Inst, Index, Input) descr [deferred(), mode("+", "+", "-")].
input(Inst, Index, fn:if(fn:ssa.input(Inst, Index, Value), Value, /none)).

spelling(Leaf, Leaf) :- part_of_pointer(Leaf), !expression(Leaf, _).
spelling(Inst, [Operator, First, Second, Third]) :-
  part_of_pointer(Inst), expression(Inst, Operator),
  spelling(fn:input(Inst, 0), First), spelling(fn:input(Inst, 1), Second), spelling(fn:input(Inst, 2), Third).

# Where the events lie in callees, as for `queue->mutex.lock()` with a smart pointer, a getter is taken to repeat its result.

Decl repeats(Call, Earlier) bound [/inst, /inst].
repeats(Call, Earlier) :- gets(Call, Request), gets(Earlier, Request), :precedes(Earlier, Call).

gets(Call, [Caller, Getter, Arguments]) :- getter_arguments(Call, Arguments), followed(Call, Getter), cfg.function_of(Call, Caller).

getter_arguments(Call, Arguments) :-
  calls_getter(Call), argument(Call, Index, Name, Offset), Argument = [Index, Name, Offset]
  |> do fn:group_by(Call), let Arguments = fn:collect(Argument).

calls_getter(Call) :-
  touches(Wrapper, Index, /at, _), followed(User, Wrapper), argument(User, Index, [/value, Call], _),
  followed(Call, Getter), !modifies(Getter, _).

# Objects that have other names, which the search does not know

# A loop does one thing to each element, and other code does the rest.
Decl sweeps(Protocol, Inst) bound [/any, /inst].
sweeps(Protocol, Inst) :-
  lopsided(Protocol, Inst, Pointer, _), !written_alike(Protocol, Inst, Pointer, _),
  inst(Inst, Block, _), cfg.innermost_loop(Block, Header), moves_with(Pointer, Header).

Decl moves_with(Pointer, Header) descr [deferred(), mode("+", "+")].
moves_with(Pointer, Header) :- mentions(Pointer, Phi), ssa.phi(Phi, Header).
moves_with(Pointer, Header) :- place(Pointer, _, [_, [/value, Index], _]), inst(Index, Block, _), cfg.in_loop(Block, Header).

Decl elusive(Protocol, Inst) bound [/any, /inst].
elusive(Protocol, Inst) :- sweeps(Protocol, Inst).

# Two objects are taken in the order of their addresses, and given back under their own names.
elusive(Protocol, Inst) :-
  lopsided(Protocol, Inst, Pointer, Event), place(Pointer, [/value, Choice], _), pointer.choice(Choice, Option), place(Option, Name, _),
  cfg.function_of(Inst, Function), named_event(Function, Protocol, Holder, _, _, Other), Other != Event, subject(Holder, Name),
  !paired(Function, Protocol, Holder).
