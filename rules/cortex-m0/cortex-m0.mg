# For Cortex-M0 and M0+: no double arithmetic, 64-bit division or atomic updates.
#
# The core has no instruction for any of them, so each links a routine of its own, and the
# compiler says nothing.

Package cortex_m0 [private_by_default()]!
Use instrumented!

Decl applies(Module) descr [doc("The modules that this pack is for."), example("cortex_m0.applies(Module)")] bound [/module].
applies(Module) :- target.arch(Module, Arch), :list:member(Arch, ["thumbv6m", "armv6m"]).

finding.description("m0-double", "Arithmetic on double is done in software, which is large and slow.").
finding.description("m0-division", "64-bit division calls a routine of the runtime library.").
finding.description("m0-atomic", "An atomic update needs a routine that masks interrupts.").

Decl double(Value) descr [deferred(), mode("+")].
double(Value) :- value_type(Value, Type), layout.lane(Type, Lane), type_kind(Lane, "float"), type_bits(Lane, 64).

# Loading, storing and passing a double costs nothing special.
computes(Inst) :- :list:member(Opcode, ["fadd", "fsub", "fmul", "fdiv", "frem", "fcmp"]), inst(Inst, _, Opcode), operand(Inst, 0, Value), double(Value).
computes(Call) :-
  declaration(Callee, Name), :string:matches(Name, "^llvm[.].*[.](v[0-9]+)?f64"),
  !:string:matches(Name, "^llvm[.](fabs|copysign|is|masked|ssa|arithmetic|fake|experimental[.]constrained[.](fpext|fptrunc|[su]itofp|fpto[su]i))[.]"),
  call(Call, Callee).

finding("m0-double", Inst, "double arithmetic is done in software; use float") :- computes(Inst).

# A conversion that serves such arithmetic goes away with it.
finding("m0-double", Inst, "conversion to double is done in software; use float") :-
  :list:member(Opcode, ["fpext", "sitofp", "uitofp"]), inst(Inst, _, Opcode), double(Inst), !feeds_arithmetic(Inst).
finding("m0-double", Inst, "conversion from double is done in software; use float") :-
  :list:member(Opcode, ["fptrunc", "fptosi", "fptoui"]), inst(Inst, _, Opcode), operand(Inst, 0, Value), double(Value), !computes(Value).

feeds_arithmetic(Value) :- computes(Inst), operand(Inst, _, Value).

# Dividing by a power of two is a shift.
Decl shifts(Inst) descr [deferred(), mode("+")].
shifts(Inst) :- operand(Inst, 1, Divisor), int_value(Divisor, Value), Value > 0, fn:bit:floor(Value) = Value.

finding("m0-division", Inst, "64-bit division is done in software") :-
  :list:member(Opcode, ["sdiv", "udiv", "srem", "urem"]), inst(Inst, _, Opcode),
  value_type(Inst, Type), type_bits(Type, 64), !shifts(Inst).

finding("m0-atomic", Inst, "this core cannot update memory atomically") :- :list:member(Opcode, ["atomicrmw", "cmpxchg"]), inst(Inst, _, Opcode).
finding("m0-atomic", Call, "this core cannot update memory atomically") :-
  declaration(Callee, Name), :string:captures(Name, "^__(atomic|sync)_(fetch_|.*_fetch|exchange|.*compare_)", _), call(Call, Callee).
