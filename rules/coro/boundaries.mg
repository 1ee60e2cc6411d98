# Where a coroutine is split, and the first place after that at which a record survives.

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

suspend(Inst, Form) :- intrinsic(Callee, Form), call(Inst, Callee), inst(Inst, Block, _), block(Block, Function), unsplit(Function).

intrinsic(Function, /switch) :- declaration(Function, "llvm.coro.suspend").
intrinsic(Function, /continuation) :- declaration(Function, Name), :string:starts_with(Name, "llvm.coro.suspend.").

Decl unsplit(Function) descr [deferred(), mode("+")] bound [/function].
unsplit(Function) :- attribute(Function, "function", "presplitcoroutine", _).
unsplit(Function) :- string_attribute(Function, "function", "coroutine.presplit", _).

# llvm.coro.suspend gives the code -1 when it suspends, 0 when it resumes and 1 when it is
# destroyed. Front ends branch on that with a switch, which passes may turn into comparisons.

dispatch(Suspend, Code, Block) :- switches(Suspend, Code, Switch, Number), case(Switch, Number, Block).
dispatch(Suspend, Code, Block) :- switches(Suspend, Code, Switch, Number), !case(Switch, Number, _), successor(Switch, 0, Block).
dispatch(Suspend, Code, Block) :-
  evaluates(Suspend, Code, Condition, Truth), operand(Branch, 0, Condition), inst(Branch, _, "br"), successor(Branch, fn:minus(1, Truth), Block).

switches(Suspend, Code, Switch, Number) :- evaluates(Suspend, Code, Value, Number), operand(Switch, 0, Value), inst(Switch, _, "switch").

Decl case(Switch, Number, Block) descr [deferred(), mode("+", "+", "-")] bound [/inst, /number, /block].
case(Switch, Number, Block) :- switch_case(Switch, Constant, Block), int_value(Constant, Number).

evaluates(Suspend, Code, Suspend, Code) :- suspend(Suspend, /switch), :list:member(Code, [0, 1, -1]).
evaluates(Suspend, Code, Wide, Code) :- evaluates(Suspend, Code, Suspend, _), operand(Wide, 0, Suspend), inst(Wide, _, "sext").
evaluates(Suspend, Code, Wide, fn:bit:and(Code, 255)) :- evaluates(Suspend, Code, Suspend, _), operand(Wide, 0, Suspend), inst(Wide, _, "zext").
evaluates(Suspend, Code, Comparison, Truth) :-
  evaluates(Suspend, Code, Value, Left), operand(Comparison, 0, Value), inst(Comparison, _, "icmp"),
  operand(Comparison, 1, Constant), int_value(Constant, Right), property(Comparison, "predicate", Predicate),
  sign_bit(Predicate, Bit), order(fn:bit:xor(Left, Bit), fn:bit:xor(Right, Bit), Order), truth(Predicate, Order, Truth).

# Flipping the sign bit turns unsigned order into signed order.
Decl sign_bit(Predicate, Bit) descr [deferred(), mode("+", "-")] bound [/string, /number].
sign_bit(Predicate, fn:bit:not(9223372036854775807)) :- :string:starts_with(Predicate, "u").
sign_bit(Predicate, 0) :- !:string:starts_with(Predicate, "u").

Decl order(Left, Right, Order) descr [deferred(), mode("+", "+", "-")] bound [/number, /number, /number].
order(Left, Right, 0) :- Left < Right.
order(Left, Right, 1) :- Left = Right.
order(Left, Right, 2) :- Left > Right.

# The result of each predicate for less, equal and greater.
Decl truth(Predicate, Order, Truth) descr [deferred(), mode("+", "+", "-")] bound [/string, /number, /number].
truth(Predicate, Order, Truth) :-
  :list:member(Row, [["eq", [0, 1, 0]], ["ne", [1, 0, 1]], ["lt", [1, 0, 0]], ["le", [1, 1, 0]], ["gt", [0, 0, 1]], ["ge", [0, 1, 1]]]),
  :string:ends_with(Predicate, fn:list:get(Row, 0)), :list:at(fn:list:get(Row, 1), Order, Truth).
