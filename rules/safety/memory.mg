# What the checks of this pack count as an allocation, a release and a use, through hooks too.

Package safety!

allocates(Call, Family) :- protocol.callee(Call, Function), library.allocates(Function, "return", Family).

frees(Call, Pointer) :- protocol.callee(Call, Function), library.frees(Function, Index, _), call_arg(Call, Index, Pointer).

resizes(Call, Pointer) :- protocol.callee(Call, Function), library.resizes(Function, Index), call_arg(Call, Index, Pointer).

accesses(Inst, Mode, Pointer) :- memory.touches(Inst, Mode, Pointer), !ssa.variable(Pointer), !ssa.loads(Inst, _), !ssa.assigns(Inst, _, _).
