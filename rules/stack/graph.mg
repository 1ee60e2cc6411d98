# Which routine may be on the stack above which.
#
# GCC inlines and clones in its own way, so the calls of its routines are those that it reports. For
# all others they are the IR's, and those that the back end adds. Some nodes are no routine: a group of
# calls.may_call, which leads to its members; /outside, for code that no module has; and a red zone.

Package stack!

reported(Routine) :- reporter(Module, "gcc"), measured(Module, Routine, _).

direct(Caller, Callee) :- measuring(), machine_call(Module, Caller, Callee), !aliased(Callee, _), !listed(Module).
direct(Caller, Function) :- measuring(), machine_call(_, Caller, Alias), aliased(Alias, Function).
direct(Caller, Callee) :- calls.edge(Caller, Callee), !reported(Caller), !library.intrinsic(Callee).
direct(Thunk, Function) :-
  reporter(_, "gcc"), function(Thunk, Name),
  :string:captures(Name, "^_ZT(?:c(?:hn?[0-9]+_|vn?[0-9]+_n?[0-9]+_))?(?:hn?[0-9]+_|vn?[0-9]+_n?[0-9]+_)(.*)$", [Rest]),
  symbol(Function, fn:string:concat("_Z", Rest)).

aliased(Routine, Function) :- symbol(Routine, Symbol), !calls.denotes(_, Routine), global(Alias, "alias", Symbol), calls.denotes(Alias, Function).

# The IR's call for one that a routine makes through a pointer. GCC's are found by their lines.
pointer_call(Function, Call) :- calls.indirect(Call), cfg.function_of(Call, Function), !reported(Function).
pointer_call(Routine, Call) :- reported_pointer(Module, Routine, Line), pointer_line(Module, Line, Call).
pointer_call(Function, Call) :- reported_pointer(_, Function, _), calls.indirect(Call), cfg.function_of(Call, Function).

reported_pointer(Module, Routine, Line) :- measuring(), machine_indirect_call(Module, Routine, Line).

pointer_line(Module, Line, Call) :- calls.indirect(Call), source_position(Call, _, Line, _), module_of(Call, Module).

link(Caller, Callee) :- direct(Caller, Callee).
link(Routine, Callee) :- pointer_call(Routine, Call), calls.target(Call, Callee).
link(Routine, [/pointer, Set]) :- pointer_call(Routine, Call), calls.group(Call, [/pointer, Set]).
link([/pointer, Set], Function) :- calls.member([/pointer, Set], Function).

# Clang may have resolved a call that GCC leaves to a pointer, and kept neither the pointer nor the address.
# Such a call may reach every routine whose address GCC takes, and any call may reach those that only GCC takes.
unmatched_pointer(Routine) :- reported_pointer(Module, Routine, Line), !pointer_line(Module, Line, _).

link(Routine, [/pointer, /any]) :- unmatched_pointer(Routine).
link([/pointer, /any], /outside) :- unmatched_pointer(_).
link([/pointer, /any], Routine) :- detail(_, Routine, "address_taken", _).
link([/pointer, /any], Function) :- reported_pointer(_, _, _), calls.address_taken(Function).
link(Routine, [/pointer, Module]) :- reported_pointer(Module, Routine, _).
link([/pointer, Module], Routine) :- detail(Module, Routine, "address_taken", _), !calls.address_taken(Routine).
link(Routine, [/pointer, /nameless]) :- reported_pointer(_, Routine, _).
link([/pointer, /nameless], Routine) :- detail(_, Routine, "address_taken", _), !function(Routine, _).

# The compilers have different symbols for lambdas and OpenMP's regions. Clang's stand for all that only GCC has.
link(Function, [/pointer, /nameless]) :-
  reporter(Module, "gcc"), calls.address_taken(Function), function(Function, Symbol), module_of(Function, Module),
  !routine_frame(Function, _), !:string:starts_with(Symbol, "_ZT").

# Code outside may call the functions that it is handed, as qsort does. One with a budget of its own has its own stack.
hands_over(Caller, Call, [/callback, Set]) :- calls.group(Call, [/callback, Set]), !covered(Call), cfg.function_of(Call, Caller).

covered(Call) :- calls.may_hand_over(Call, Receiver), !unseen(Receiver).

called_back([/callback, Set], Callback) :- calls.member([/callback, Set], Callback), !root_budget(Callback, _).

link(Caller, Group) :- hands_over(Caller, _, Group), called_back(Group, _).
link(Routine, Group) :-
  hands_over(_, Call, Group), called_back(Group, _), calls.target(Call, Receiver), direct(Routine, Receiver), !calls.edge(Routine, Receiver).
link(Group, Callback) :- called_back(Group, Callback).

link(Callee, /outside) :- unseen(Callee).
link(Routine, /outside) :- pointer_call(Routine, Call), leaves(Call).
link(Function, /outside) :- opaque_assembly(Function, _).

# Inline assembly that calls or pushes.
opaque_assembly(Function, Call) :-
  call_target(Call, Assembly), constant(Assembly, "asm"), cfg.function_of(Call, Function), !given(Function, _),
  :string:matches(fn:string:concat(Assembly), `(?i)("|;|:|0A|09) *([re]?i?call[lq]?|bl[xr]?|jalr?|v?push[lq]?)([ .]|.09)`).

# A routine that has no code in the modules.
unseen(Function) :- declaration(Function, _), !routine_frame(Function, _), !library.intrinsic(Function).
unseen(Function) :- property(Function, "linkage", "available_externally"), function(Function, _), !routine_frame(Function, _).
unseen(Routine) :- symbol(Routine, _), !routine_frame(Routine, _), !aliased(Routine, _).

# Strong components. A link to itself puts a node in the graph even if no call involves it.

node_link(From, To) :- link(From, To).
node_link(Function, Function) :- calls.denotes(_, Function).
node_link(Routine, Routine) :- routine_frame(Routine, _).

Decl component(Node, Leader) descr [graph("components", "node_link")] bound [/any, /any].

# The IR's call for a link, or for two with a pointer between them.
Decl site(Caller, Callee, Call) descr [deferred(), mode("+", "+", "-")] bound [/any, /any, /inst].
site(Caller, Callee, Call) :- calls.site(Call, Caller, Callee).
site(Caller, Callee, Call) :- pointer_call(Caller, Call), calls.group(Call, Group), calls.member(Group, Callee).
site(Caller, Callee, Call) :- hands_over(Caller, Call, Group), called_back(Group, Callee).
