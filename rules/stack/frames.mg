# The frame of each routine, and what a call of it takes beyond that.
#
# A frame is the figure of -fstack-usage. The compilers leave different things out of it. LLVM omits
# the return address, pushed arguments and what realigning the stack skips. Both omit the red zone.

Package stack!

# Every rule that reads a machine_ relation asks this first, so that no back end runs in vain.
measuring() :- !estimate(), function(Function, _), !known_frame(Function, _).

Decl given(Routine, Bytes) descr [fundep([Routine], [Bytes]), merge([Bytes], "max")] bound [/any, /number].
given(Function, Bytes) :- known_frame(Function, Bytes).
given(Function, Bytes) :- known_symbol(Symbol, Bytes), global(Function, "function", Symbol), calls.denotes(Function, Function).
given(Routine, Bytes) :- known_symbol(Symbol, Bytes), symbol(Routine, Symbol).

symbol(Routine, Symbol) :- measuring(), machine_symbol(_, Routine, Symbol).

measured(Module, Routine, Bytes) :- measuring(), machine_frame(Module, Routine, Bytes).

reporter(Module, Reporter) :- measuring(), machine_reporter(Module, Reporter).

detail(Module, Routine, Name, Value) :- measuring(), machine_detail(Module, Routine, Name, Value).

Decl overhead(Bytes) descr [fundep([], [Bytes]), merge([Bytes], "max")] bound [/number].
overhead(Bytes) :- call_overhead(Bytes).
overhead(0) :- !call_overhead(_).

Decl frame(Function, Bytes)
  descr [doc("The frame of a function, as -fstack-usage gives it. If GCC has cloned the function, it is the largest of theirs."),
         example("stack.frame(Function, Bytes), Bytes > 0")]
  bound [/function, /number].
frame(Function, Bytes) :- routine_frame(Routine, Size), original(Routine, Function) |> do fn:group_by(Function), let Bytes = fn:max(Size).

Decl routine_frame(Routine, Bytes)
  descr [doc("The frame of a function, or of a routine that only the machine code has, which is a string."),
         example("stack.routine_frame(Routine, Bytes)"), fundep([Routine], [Bytes]), merge([Bytes], "max")]
  bound [fn:Union(/function, /string), /number].
routine_frame(Routine, Bytes) :- given(Routine, Bytes).
routine_frame(Routine, fn:plus(Bytes, Added)) :- measured(_, Routine, Bytes), !given(Routine, _), overhead(Added).
routine_frame(Function, fn:plus(Bytes, Added)) :- estimate(), estimated(Function, Bytes), !given(Function, _), overhead(Added).

Decl footprint(Function, Bytes)
  descr [doc("All the stack that a call of a function takes, without its callees: the frame, the return address, pushed arguments, the red zone and realignment."),
         example("stack.footprint(Function, Bytes), stack.frame(Function, Frame), Bytes > Frame"),
         fundep([Function], [Bytes]), merge([Bytes], "max")]
  bound [fn:Union(/function, /string), /number].
footprint(Routine, Bytes) :- routine_frame(Routine, Bytes).
footprint(Routine, fn:plus(Reach, Beyond, Added)) :-
  reach(Module, Routine, Reach), beyond(Module, Routine, Beyond), !given(Routine, _), overhead(Added).

# How far the frame and the slots reach below the caller's stack pointer.
Decl reach(Module, Routine, Bytes) descr [fundep([Module, Routine], [Bytes]), merge([Bytes], "max")] bound [/module, /any, /number].
reach(Module, Routine, fn:plus(Frame, Return)) :- measured(Module, Routine, Frame), return_address(Module, Return).
reach(Module, Routine, Bytes) :- detail(Module, Routine, "lowest_slot", Bytes).

by_llvm(Module) :- reporter(Module, "llvm").
by_llvm(Module) :- reporter(Module, "clang listing").

Decl return_address(Module, Bytes) descr [fundep([Module], [Bytes]), merge([Bytes], "max")] bound [/module, /number].
return_address(Module, 0) :- module(Module, _).
return_address(Module, Bytes) :- by_llvm(Module), target.family(Module, Family), :match_entry(["x86": 4, "m68k": 4, "avr": 2, "msp430": 2], Family, Bytes).
return_address(Module, 8) :- by_llvm(Module), is_x86_64(Module).
return_address(Module, 3) :- by_llvm(Module), target.cpu(Module, Cpu), :string:matches(Cpu, "^(atmega256|atxmega(128|192|256|384)|avr6|avrxmega[67])").

is_x86_64(Module) :- target.arch(Module, Arch), :string:matches(Arch, "^(x86_64|amd64)").

Decl stack_alignment(Module, Bytes) descr [fundep([Module], [Bytes]), merge([Bytes], "max")] bound [/module, /number].
stack_alignment(Module, 1) :- module(Module, _).
stack_alignment(Module, fn:div(Bits, 8)) :- data_layout_setting(Module, "stack_align", Bits).

beyond(Module, Routine, Bytes) :- omitted(Module, Routine, _, Size) |> do fn:group_by(Module, Routine), let Bytes = fn:sum(Size).

Decl omitted(Module, Routine, Kind, Bytes) descr [fundep([Module, Routine, Kind], [Bytes]), merge([Bytes], "max")] bound [/module, /any, /name, /number].
omitted(Module, Routine, /nothing, 0) :- measured(Module, Routine, _).
omitted(Module, Routine, /realignment, Bytes) :- strictest_slot(Module, Routine, Bytes), stack_alignment(Module, Usual), Bytes > Usual, Usual > 1.
omitted(Module, Routine, /arguments, fn:align_up(Bytes, Align)) :- pushed(Module, Routine, Bytes), stack_alignment(Module, Align).

# The kernel's verifier rounds each frame of a BPF program up.
omitted(Module, Routine, /rounding, fn:minus(fn:align_up(fn:greatest(Frame, 1), 32), Frame)) :- target.family(Module, "bpf"), measured(Module, Routine, Frame).

# At -Oz, code is outlined after the frames are laid out. The call and the outlined function may each save the link register.
omitted(Module, Function, /outlining, fn:mult(2, Align)) :-
  by_llvm(Module), target.family(Module, Family), :list:member(Family, ["arm", "aarch64"]), stack_alignment(Module, Align),
  measured(Module, Function, _), attribute(Function, "function", "minsize", _).

strictest_slot(Module, Routine, Bytes) :- detail(Module, Routine, "alignment", Bytes).

# Arguments are part of the frame if it has room for them below its slots, and the code does not push them.
pushed(Module, Routine, Bytes) :- detail(Module, Routine, "pushes", _), detail(Module, Routine, "call_frame", Bytes).
pushed(Module, Routine, Bytes) :-
  detail(Module, Routine, "call_frame", Bytes), detail(Module, Routine, "lowest_slot", Slots), reach(Module, Routine, Reach), fn:minus(Reach, Slots) < Bytes.
pushed(Module, Routine, Bytes) :- detail(Module, Routine, "call_frame", Bytes), measured(Module, Routine, Frame), Frame < Bytes.

# Where nothing tells how much of the red zone is used, all of it counts, once at the end of a chain.
link(Routine, fn:pair(/red_zone, Bytes)) :- unseen_red_zone(Module, Bytes), measured(Module, Routine, _), !attribute(Routine, "function", "noredzone", _).
own(fn:pair(/red_zone, Bytes), Bytes) :- unseen_red_zone(_, Bytes).

unseen_red_zone(Module, 128) :- listed(Module), is_x86_64(Module), !target.os(Module, "windows").
unseen_red_zone(Module, 288) :- reporter(Module, Reporter), Reporter != "llvm", target.arch(Module, Arch), :string:starts_with(Arch, "powerpc64").
