# What must be bounded from the IR when frames come from a .su file, which has nothing but their sizes.

Package stack!

listed(Module) :- reporter(Module, "clang listing").
listed(Module) :- reporter(Module, "gcc listing").

strictest_slot(Module, Function, Bytes) :-
  reporter(Module, "clang listing"), measured(Module, Function, _), slot(Function, Alloca, _), alignment(Alloca, Bytes).

# In a variadic function, GCC leaves out realignment too, and on ARM the argument registers. Those of a struct are left out as well.
strictest_slot(Module, Function, Bytes) :- listed_variadic(Module, Function), slot(Function, Alloca, _), alignment(Alloca, Bytes).
omitted(Module, Function, /registers, 16) :- listed_variadic(Module, Function), target.family(Module, "arm").
omitted(Module, Function, /registers, 16) :-
  reporter(Module, "gcc listing"), target.family(Module, "arm"), measured(Module, Function, _), takes_struct(Function).

takes_struct(Function) :- param(Param, Function, _), value_type(Param, Type), type_kind(Type, "array").
takes_struct(Function) :- param(_, Function, Index), type_attribute(Function, Index, "byval", _).

listed_variadic(Module, Function) :- reporter(Module, "gcc listing"), measured(Module, Function, _), global_type(Function, Type), flag(Type, "vararg").

# These targets push arguments. Some go in registers, so all of them together are a bound.
pushed(Module, Function, Bytes) :-
  reporter(Module, "clang listing"), return_address(Module, Word), Word > 0, measured(Module, Function, _),
  block(Block, Function), inst(Call, Block, _), argument_bytes(Call, Bytes), !fits_registers(Module, Call).

argument_bytes(Call, Bytes) :- argument_size(Call, _, Size) |> do fn:group_by(Call), let Bytes = fn:sum(Size).

Decl argument_size(Call, Index, Bytes) descr [fundep([Call, Index], [Bytes]), merge([Bytes], "max")] bound [/inst, /number, /number].
argument_size(Call, Index, Bytes) :- in_memory(Call, Index, Bytes).
argument_size(Call, Index, fn:align_up(Bytes, Word)) :-
  call_arg(Call, Index, Value), call_target(Call, Target), !library.intrinsic(Target), value_type(Value, Type), layout.size(Type, Bytes),
  module_of(Call, Module), return_address(Module, Word), Word > 0.

Decl fits_registers(Module, Call) descr [deferred(), mode("+", "+")] bound [/module, /inst].
fits_registers(Module, Call) :- is_x86_64(Module), !call_arg(Call, 6, _), !in_memory(Call, _, _).

# GCC may call a function that clang inlined, or a clone. So each of those that has a frame counts on top
# of its host's. Without debug info, nothing says which functions were inlined.
omitted(Module, Function, /inlined, Bytes) :-
  inlined(Module, Function, Routine), measured(Module, Routine, Size) |> do fn:group_by(Module, Function), let Bytes = fn:sum(Size).

# The host may have no frame, as GCC has inlined it in turn.
own(Function, Bytes) :- omitted(_, Function, /inlined, Bytes), !given(Function, _).

inlined(Module, Function, Routine) :-
  reporter(Module, "gcc listing"), dbg.frame_numbers(Function, Subprogram, CallSite, _, _), CallSite != /none,
  module_of(Function, Module), subprogram_symbol(Subprogram, Symbol), measuring(), machine_symbol(Module, Routine, Symbol).
inlined(Module, Function, Clone) :- clone(Module, Function, Clone), function(Function, _).
inlined(Module, Function, Clone) :- inlined(Module, Function, Original), clone(Module, Original, Clone).

# The only calls that a listing has lead from a function through its clones.
clone(Module, Original, Clone) :- measuring(), machine_call(Module, Original, Clone), listed(Module).

called(Routine) :- inlined(_, _, Routine), !function(Routine, _).

subprogram_symbol(Subprogram, Symbol) :- md_node(Subprogram, "DISubprogram"), md_distinct(Subprogram), md_string(Subprogram, "linkageName", Symbol).
subprogram_symbol(Subprogram, Name) :-
  md_node(Subprogram, "DISubprogram"), md_distinct(Subprogram), md_string(Subprogram, "name", Name), !md_string(Subprogram, "linkageName", _).

finding.unseen(Module, "its frames are GCC's, and without debug info nothing says which calls clang has inlined; build the IR with -g") :-
  budget(_, _), reporter(Module, "gcc listing"), !named_metadata(Module, "llvm.dbg.cu", _, _), !has_unoptimised(Module).

has_unoptimised(Module) :- attribute(Function, "function", "optnone", _), function(Function, _), module_of(Function, Module).
