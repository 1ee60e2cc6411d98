# Into functions and out of them.
#
#     [/entry, Function, Port, Path]          data is at a port when a function starts
#     [/exit, Function, Port, Path, Trail]    it is in the result, or the function wrote it behind a port
#     [/shared, Global, Path]                 it is in a global, whichever function runs next
#
# A port is a parameter, a global, /further for the arguments behind "...", or /result. Data that a function
# leaves alone does not come back through an exit: it goes round the call.

Package flow!

# A call that has one target, which does not call back to it.
plain_call(Call, Callee) :- calls.target(Call, Callee), function(Callee, _), !calls.indirect(Call), runs(Call), !recursive_call(Call, Callee).

Decl recursive_call(Call, Callee) descr [deferred(), mode("+", "+")].
recursive_call(Call, Callee) :- cfg.function_of(Call, Caller), calls.component(Caller, Cycle), calls.component(Callee, Cycle).

# As pthread_create and qsort do, a library may call a function with one of its own arguments.
calls_back(Call, Function, Param, Index) :-
  library.passes(Library, Callback, Position, Index), call(Call, Library), callback(Call, Callback, Function), function(Function, _),
  param(Param, Function, Position).

# One that comes out of memory may be any whose address is taken.
callback(Call, Index, Function) :- handed_over(Call, Index, Pointer), calls.denotes(Pointer, Function).
callback(Call, Index, Function) :-
  handed_over(Call, Index, Pointer), !calls.denotes(Pointer, _), !constant(Pointer, _), !hands_through(Pointer),
  call(Call, Library), library.callback(Library, Index, Arity), calls.address_taken(Function), global_type(Function, Type), type_length(Type, Arity).

handed_over(Call, Index, Pointer) :- library.passes(Library, Index, _, _), call(Call, Library), ssa.input(Call, Index, Pointer).
handed_over(Call, Index, Input) :- handed_over(Call, Index, Pointer), hands_through(Pointer), input_of(Pointer, Input).

Decl binds(Call, Index, Function, Port) descr [deferred(), mode("+", "+", "-", "-"), mode("-", "-", "+", "+")].
binds(Call, Index, Function, Param) :- callee(Call, Function), param(Param, Function, Index).
binds(Call, Index, Function, Param) :- calls_back(Call, Function, Param, Index).

Decl runs_body(Call, Function) descr [deferred()].
runs_body(Call, Function) :- callee(Call, Function).
runs_body(Call, Function) :- calls_back(Call, Function, _, _).

# Going in

Decl enters(Node, Call, Entry) descr [deferred(), mode("+", "-", "-")].
enters([/operand, Call, Value, Path], Call, [/entry, Function, Param, Passed]) :-
  call_arg(Call, Index, Argument), ssa.value(Argument, Value), binds(Call, Index, Function, Param), passed(Call, Function, Value, Path, Param, Passed).
enters([/operand, Call, Value, Path], Call, [/entry, Function, /further, fn:list:slice(Path, Skipped, fn:list:len(Path))]) :-
  callee(Call, Function), starts_list(Function, _, _), call_arg(Call, Index, Argument), ssa.value(Argument, Value), !param(_, Function, Index),
  Skipped = fn:if(fn:composite(Value), 1, 0).

Decl passed(Call, Function, Value, Path, Param, Passed) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
passed(_, _, _, [], _, []).
passed(Call, Function, Value, Path, Param, Passed) :- Path != [], steps(Call, Function, Value, Offsets), seen_from(Path, Offsets, Passed).

# A recursion may move a pointer any number of times.
Decl steps(Call, Function, Pointer, Offsets) descr [deferred(), mode("+", "+", "+", "-")].
steps(Call, Function, Pointer, fn:if(fn:and(fn:derived(Pointer, Base, Shift), fn:param(Base, _, _), fn:recursive_call(Call, Function)), fn:repeated(Shift), [0, 0, 0])).

leads(_, [/entry, _, Param, Path], [/value, Param, Path]) :- param(Param, _, _).
leads(_, [/entry, Function, Global, Path], Held) :- global(Global, _, _), entry_block(Function, Entry), held(Global, Path, [], Entry, Held).

# Whatever the target, a va_list leads to the further arguments through one pointer.
leads(_, [/entry, Function, /further, Path], [/write, Base, Placed, [/back], Start]) :-
  starts_list(Function, Start, List), placed(List, fn:list:concat([fn:onward(), fn:onward()], Path), Base, Placed).
leads(_, [/operand, Inst, _, Path], [/value, Inst, fn:list:slice(Path, 2, fn:list:len(Path))]) :- inst(Inst, _, "va_arg"), fn:list:len(Path) >= 2.

leads(_, [/write, Base, Path, Trail, Inst], [/exit, Function, /further, Rest, Deeper]) :-
  list_of(Base, Function), :match_cons(Trail, _, Below), :match_cons(Below, /back, Deeper), :match_cons(Deeper, /back, _), !inst(Inst, _, "ret"),
  :match_cons(Path, _, Listed), unfolded(Listed, Slots), :match_cons(Slots, _, Behind), inward(Behind, [0, 0, 0], Rest).

list_of(Base, Function) :- starts_list(Function, _, List), pointer.base(List, Base).

starts_list(Function, Call, List) :- library.provides(Start, "va_start"), call(Call, Start), call_arg(Call, 0, List), cfg.function_of(Call, Function).

# Coming out

leads(_, [/operand, Return, _, Path], [/exit, Function, /result, Path, []]) :- returns_from(Function, _, Return).

finds([Flow, Function, Port, Path], Block, Index, /return) :-
  tracked(Flow, Function, Port, Path), outlives_call(Port), leaves(Function, Block, Inst), inst_index(Inst, Index).

edge(Flow, Node, [/exit, Function, Port, Path, Trail]) :- meets(Node, [Flow, Function, Port, Path], /return), Node = [/held, _, _, Trail, _], Trail != [].

leaves(Function, Block, Inst) :- :list:member(Opcode, ["ret", "resume"]), inst(Inst, Block, Opcode), constant.executable(Block), block(Block, Function).

outlives_call(Param) :- param(Param, _, _), !pointer.by_value(Param, _).
outlives_call(Global) :- global(Global, "variable", _).

Decl returns(Exit, Call, Next) descr [deferred(), mode("+", "+", "-"), mode("+", "-", "-")].
returns([/exit, Function, /result, Path, _], Call, [/value, Call, Path]) :- callee(Call, Function).
returns([/exit, Function, Global, Path, Trail], Call, [/write, Global, Path, Trail, Call]) :- global(Global, _, _), runs_body(Call, Function).
returns([/exit, Function, Param, Path, Trail], Call, [/write, Base, Placed, Trail, Call]) :-
  binds(Call, Index, Function, Param), call_arg(Call, Index, Pointer), steps(Call, Function, Pointer, Offsets), moved(Path, Offsets, Moved),
  placed(Pointer, Moved, Base, Placed), !is_literal(Base).
returns([/exit, Function, /further, Path, Trail], Call, [/write, Base, Placed, Trail, Call]) :-
  callee(Call, Function), call_arg(Call, Index, Pointer), !param(_, Function, Index), pointer.is_pointer(Pointer), placed(Pointer, Path, Base, Placed),
  !is_literal(Base).

# Any join may get the result of any thread.
escape(Flow, Exit, [/write, Base, Placed, [/back], Join]) :-
  joins(Function, Join, Pointer), reached(Flow, Exit), Exit = [/exit, Function, /result, Path, _], pointer_slot([0, 0, 0], Pointer, Slot),
  placed(Pointer, fn:list:cons(Slot, Path), Base, Placed).

joins(Function, Join, Pointer) :-
  calls(Start, "pthread_create"), calls_back(Start, Function, _, _), argument(Join, "pthread_join", 1, Pointer), !constant(Pointer, "null").

# Globals
#
# Data in a global enters the calls that may name it, as [/ambient, Call, Global, Path].

finds([Flow, Function, Global, Path], Block, Index, [/ambient, Call, Global, Path]) :-
  tracked(Flow, Function, Global, Path), call_naming(Global, Function, Call), at(Call, Block, Index).

descent(Flow, Node, Call, [/entry, Function, Global, Path]) :-
  reached(Flow, Node), Node = [/ambient, Call, Global, Path], runs_body(Call, Function), may_name(Function, Global).

call_naming(Global, Caller, Call) :- may_name(Callee, Global), runs_body(Call, Callee), cfg.function_of(Call, Caller).

may_name(Function, Global) :- holds_data(Global), mention(Global, Function, _, _, _, _).
may_name(Caller, Global) :- call_naming(Global, Caller, _).

holds_data(Global) :- tracked(_, _, Global, _), global(Global, _, _).
holds_data(Global) :- reached(_, [/shared, Global, _]).

# Nothing tells when a function runs that no other is known to call: an interrupt handler, a thread, a library's entry
# point. What it leaves in a global is there when any such function starts, and wherever code waits for another to run.

escape(Flow, Exit, [/shared, Global, Path]) :-
  rising(Flow, Exit), Exit = [/exit, Function, Global, Path, _], global(Global, _, _), spontaneous(Function), !function(Function, "main").
escape(Flow, [/source, Source], [/shared, Global, [fn:onward(), /deep]]) :-
  origin(Flow, Source), source(Flow, Source), ssa.value(Source, Global), global(Global, "variable", _).
escape(Flow, Node, Held) :-
  reached(Flow, Node), Node = [/shared, Global, Path], may_name(Function, Global), resumes(Function, Point), held(Global, Path, [], Point, Held).

spontaneous(Function) :- function(Function, _), !has_caller(Function).

has_caller(Function) :- runs_function(Call, Function), !recursive_call(Call, Function).

resumes(Function, Entry) :- spontaneous(Function), entry_block(Function, Entry).
resumes(Function, fn:if(fn:next_inst(Previous, Inst), Previous, Block)) :- waits(Inst), inst(Inst, Block, _), block(Block, Function).

waits(Load) :- :list:member(Flag, ["volatile", "atomic"]), flag(Load, Flag), inst(Load, _, "load").
waits(Inst) :- :list:member(Opcode, ["fence", "atomicrmw", "cmpxchg"]), inst(Inst, _, Opcode).
waits(Call) :- constant(Assembly, "asm"), call_target(Call, Assembly).
waits(Next) :-
  library.provides(Function, Name), :string:matches(Name, "^(pthread_(join|mutex_lock|cond_wait)|sem_wait|thrd_join|mtx_lock|pause)$"), call(Call, Function),
  cfg.next(Call, Next).
