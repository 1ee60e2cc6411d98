# What the checks of this pack count as an allocation, a release and a use, through hooks too.

Package safety!

Decl allocates(Call, Family) bound [/inst, /string].
allocates(Call, Family) :- protocol.callee(Call, Function), library.allocates(Function, "return", Family), !managed(Family).

Decl frees(Call, Pointer) bound [/inst, /value].
frees(Call, Pointer) :-
  protocol.callee(Call, Function), library.frees(Function, Index, Family), !managed(Family), call_arg(Call, Index, Pointer).

Decl resizes(Call, Pointer) bound [/inst, /value].
resizes(Call, Pointer) :- allocates(Call, _), protocol.callee(Call, Function), library.resizes(Function, Index), call_arg(Call, Index, Pointer).

# The compiler sees to these.
managed("exception").
managed("__rust_alloc").

# A read or a write of anything but a plain variable.
Decl accesses(Inst, Mode, Pointer) bound [/inst, /string, /value].
accesses(Inst, Mode, Pointer) :- memory.touches(Inst, Mode, Pointer), !ssa.variable(Pointer), !ssa.loads(Inst, _), !ssa.assigns(Inst, _, _).

# A call that frees its argument, itself or in a callee.
Decl disposes(Call, Origin) bound [/inst, fn:Union(/value, /list)].
disposes(Call, Origin) :- frees(Call, Pointer), pointer.base(Pointer, Origin).
disposes(Call, Origin) :- disposes(_, Param), hands_to(Call, Origin, Param).

Decl hands_to(Call, Origin, Param) bound [/inst, /value, /value].
hands_to(Call, Origin, Param) :-
  protocol.callee(Call, Function), function(Function, _), param(Param, Function, Index), ssa.input(Call, Index, Origin).

Decl null(Constant) bound [/value].
null(Constant) :- constant(Constant, "null").
