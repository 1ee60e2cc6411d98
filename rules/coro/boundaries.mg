# Where a coroutine is split, and the first place after that at which a record survives.
#
# LLVM's intrinsics count in presplitcoroutine functions. After llvm.coro.suspend, copies go at the top of
# the blocks that resume and that clean up. After the retcon and async forms they follow the next
# instruction, or open its successors, since the split loses records directly after the call.

Package coro!

Decl boundary(Inst)
  descr [doc("An instruction at which a coroutine will be split. Add those of your own runtime: copies then follow it directly, or open its successors."),
         example("coro.boundary(Inst)"),
         open()]
  bound [/inst].
boundary(Inst) :- suspend(Inst, _).

Decl resumes(Boundary, Inst)
  descr [doc("The records before Inst are the first that survive the split at Boundary."),
         example("coro.resumes(Boundary, Inst)")]
  bound [/inst, /inst].
resumes(Boundary, Inst) :- landing(Boundary, Inst), !suspended_before(Inst), !unbroken(Inst).

landing(Boundary, Inst) :- boundary(Boundary), !suspend(Boundary, _), follows(Boundary, Inst).

# Records between an intrinsic and the next instruction stay behind in the part that suspends.
landing(Suspend, Inst) :- suspend(Suspend, _), !dispatch(Suspend, _, _), next_inst(Suspend, Next), follows(Next, Inst).
landing(Suspend, Inst) :- dispatch(Suspend, Code, Block), !dispatch(Suspend, -1, Block), Code >= 0, opens(Block, Inst).

suspended_before(Inst) :- suspend(Suspend, _), next_inst(Suspend, Inst).

# Nothing may stand between a musttail call and its return.
Decl unbroken(Inst) descr [deferred(), mode("+")] bound [/inst].
unbroken(Inst) :- next_inst(Call, Inst), flag(Call, "musttail").

Decl follows(Inst, Next) descr [deferred(), mode("+", "-")] bound [/inst, /inst].
follows(Inst, Next) :- next_inst(Inst, Next), !leading(Next).
follows(Inst, Next) :- successor(Inst, _, Block), opens(Block, Next).

# The first instruction of a block that a record may precede. A catchswitch block has none.
Decl opens(Block, Inst) descr [deferred(), mode("+", "-")] bound [/block, /inst].
opens(Block, Inst) :- inst(Inst, Block, _), inst_index(Inst, 0), !leading(Inst).
opens(Block, Inst) :- inst(Last, Block, _), leading(Last), next_inst(Last, Inst), !leading(Inst).

Decl leading(Inst) descr [deferred(), mode("+")] bound [/inst].
leading(Inst) :- inst(Inst, _, Opcode), :list:member(Opcode, ["phi", "landingpad", "catchpad", "cleanuppad", "catchswitch"]).

# LLVM's intrinsics

suspend(Inst, Form) :- intrinsic(Callee, Form), call(Inst, Callee), cfg.function_of(Inst, Function), unsplit(Function).

intrinsic(Function, /switch) :- declaration(Function, "llvm.coro.suspend").
intrinsic(Function, /continuation) :- declaration(Function, Name), :string:starts_with(Name, "llvm.coro.suspend.").

Decl unsplit(Function) descr [deferred(), mode("+")] bound [/function].
unsplit(Function) :- attribute(Function, "function", "presplitcoroutine", _).
unsplit(Function) :- string_attribute(Function, "function", "coroutine.presplit", _).

# llvm.coro.suspend gives the code -1 when it suspends, 0 when it resumes and 1 when it is
# destroyed. Front ends branch on that with a switch, which passes may turn into comparisons.

dispatch(Suspend, Code, Block) :- evaluates(Suspend, Code, Condition, Number), operand(Branch, 0, Condition), constant.branches_to(Branch, Number, Block).

evaluates(Suspend, Code, Suspend, Code) :- suspend(Suspend, /switch), :list:member(Code, [0, 1, -1]).
evaluates(Suspend, Code, Inst, Result) :-
  suspend(Suspend, /switch), evaluates(Suspend, Code, Value, Number), constant.step(Inst, Value), constant.maps(Inst, Value, Number, Result).
