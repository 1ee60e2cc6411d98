# What the checks of this pack count as an allocation, a release and a use, through hooks too.

Package safety!

allocates(Call, Family) :- protocol.callee(Call, Function), library.allocates(Function, "return", Family), !managed(Family).

frees(Call, Pointer) :- protocol.callee(Call, Function), library.frees(Function, Index, Family), !managed(Family), call_arg(Call, Index, Pointer).

resizes(Call, Pointer) :- protocol.callee(Call, Function), library.resizes(Function, Index), allocates(Call, _), call_arg(Call, Index, Pointer).

# The compiler sees to these.
managed("exception").
managed("__rust_alloc").

accesses(Inst, Mode, Pointer) :- memory.touches(Inst, Mode, Pointer), !ssa.variable(Pointer), !ssa.loads(Inst, _), !ssa.assigns(Inst, _, _).
