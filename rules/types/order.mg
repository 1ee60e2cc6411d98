# Which instructions are sure to follow which, and in what order they can run.
#
# What an instruction shows about a value is proven only if it runs each time that the value is
# computed. So it must post-dominate the value where every way out counts: a return, a failed check,
# a call that may not return, and the next round of the value's loop.

Package types!

# The control flow without cycles. A back edge leads to [/again, Header], and that to the loop's exits.
Decl forward(From, To) descr [private()] bound [/any, /any].
forward(From, Next) :- code(From, _), block_edge(From, To), arrival(From, To, Next).
forward([/again, Header], Next) :- code(Header, _), cfg.loop_exit(Header, From, To), arrival(From, To, Next).

Decl arrival(From, To, Node) descr [private(), deferred(), mode("+", "+", "-")] bound [/block, /block, /any].
arrival(From, To, To) :- !cfg.back_edge(From, To).
arrival(From, To, [/again, To]) :- cfg.back_edge(From, To).

Decl start(Entry) descr [private()] bound [/any].
start(Entry) :- analysed(Function), entry_block(Function, Entry).

Decl visit(Node, First, Last, Postorder)
  descr [private(), graph("depth_first", "start", "forward")] bound [/any, /number, /number, /number].

# Times grow along those edges, and leave room for the instructions of each block.
Decl starts(Node, Time) descr [private()] bound [/any, /number].
starts(Node, fn:minus(0, fn:shift:left(Postorder, 28))) :- visit(Node, _, _, Postorder).

Decl moment(Value, Time) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
moment(Inst, fn:plus(Start, Index, 1)) :- inst_index(Inst, Index), inst(Inst, Block, _), starts(Block, Start).
moment(Param, Start) :- param(Param, Function, _), entry_block(Function, Entry), starts(Entry, Start).

# The time by which a round of a block's innermost loop is over.
Decl round_ends(Block, Time) descr [private()] bound [/block, /number].
round_ends(Block, Time) :- cfg.innermost_loop(Block, Header), starts([/again, Header], Time).
round_ends(Block, Never) :- code(Block, _), !cfg.innermost_loop(Block, _), endless(Never).

# A node that closes a cycle which is no natural loop.
Decl tangle(Node) descr [private()] bound [/any].
tangle(Node) :- forward(Node, Next), starts(Node, Time), starts(Next, Earlier), Earlier <= Time.

# A stretch is a part of a block that runs to its end. The first is named by the block, and each
# other by the instruction before it, which may leave.

Decl breaks(Block, Insts) descr [private()] bound [/block, /list].
breaks(Block, Insts) :- may_leave(Inst), home(Inst, Block) |> do fn:group_by(Block), let Insts = fn:collect(Inst).

Decl stretch_edge(Stretch, Next) descr [private()] bound [/any, /any].
stretch_edge(Node, Next) :- forward(Node, Next), !breaks(Node, _), !tangle(Node), !impossible(Next).
stretch_edge(fn:list:get(Insts, fn:minus(fn:list:len(Insts), 1)), Next) :-
  breaks(Block, Insts), forward(Block, Next), !tangle(Block), !impossible(Next).

# A bare `unreachable` promises that no run gets there.
Decl impossible(Block) descr [private()] bound [/any].
impossible(Block) :- inst(Inst, Block, "unreachable"), inst_index(Inst, 0).

Decl stretch(Stretch) descr [private()] bound [/any].
stretch(Node) :- starts(Node, _).
stretch(Inst) :- may_leave(Inst).

Decl exit(Stretch) descr [private()] bound [/any].
exit(Stretch) :- stretch(Stretch), !stretch_edge(Stretch, _).

Decl reversed(Next, Stretch) descr [private()] bound [/any, /any].
reversed(Next, Stretch) :- stretch_edge(Stretch, Next).

Decl followed_by(Stretch, Next) descr [private(), graph("dominators", "exit", "reversed")] bound [/any, /any].

Decl last(Stretch) descr [private()] bound [/any].
last(Stretch) :- stretch(Stretch), !followed_by(Stretch, _).

Decl follows(Next, Stretch) descr [private()] bound [/any, /any].
follows(Next, Stretch) :- followed_by(Stretch, Next).

# A stretch is sure to follow those whose numbers lie from its First to its Last.
Decl numbered(Stretch, First, Last, Postorder)
  descr [private(), graph("depth_first", "last", "follows")] bound [/any, /number, /number, /number].

# The numbers of the stretch that a value is in, the time of its block, and the end of its round.
Decl span(Value, First, Last, Time, Until) descr [private()] bound [/value, /number, /number, /number, /number].
span(Value, First, Last, Time, Until) :- whole_block(Block, First, Last, Time, Until), home(Value, Block).
span(Value, First, Last, Time, Until) :-
  breaks(Block, Insts), starts(Block, Time), round_ends(Block, Until), home(Value, Block),
  stretch_at(Block, Insts, fn:list:rank(Insts, Value), Stretch), numbered(Stretch, First, Last, _).
span(Global, -1, -1, 0, Never) :- global(Global, _, _), endless(Never).
span(Constant, -1, -1, 0, Never) :- constant(Constant, "expression"), endless(Never).

Decl whole_block(Block, First, Last, Time, Until) descr [private()] bound [/block, /number, /number, /number, /number].
whole_block(Block, First, Last, Time, Until) :-
  round_ends(Block, Until), !breaks(Block, _), starts(Block, Time), numbered(Block, First, Last, _).

Decl stretch_at(Block, Breaks, Passed, Stretch)
  descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/block, /list, /number, /any].
stretch_at(Block, _, 0, Block).
stretch_at(_, Breaks, Passed, fn:list:get(Breaks, fn:minus(Passed, 1))) :- Passed > 0.

# A call that may leave has a value only in the stretch that follows it.
Decl resumes(Call, Number) descr [private()] bound [/value, /number].
resumes(Call, Number) :- may_leave(Call), !op(Call, "invoke"), numbered(Call, Number, _, _).
resumes(Invoke, Number) :- op(Invoke, "invoke"), successor(Invoke, 0, Next), numbered(Next, Number, _, _).

Decl surely(Inst, Value) descr [private(), deferred(), mode("+", "+")] bound [/value, /value].
surely(Inst, Value) :-
  span(Inst, First, Last, Time, _), span(Value, Number, _, _, Until), First <= Number, Number <= Last, Time < Until,
  !resumes(Value, _).
surely(Inst, Call) :-
  resumes(Call, Number), span(Inst, First, Last, Time, _), span(Call, _, _, _, Until), First <= Number, Number <= Last, Time < Until.
surely(Value, Value).

# The grade of what an instruction shows about a value.
Decl guard(Inst, Value, Grade) descr [private(), deferred(), mode("+", "+", "-")] bound [/value, /value, /number].
guard(Inst, Value, Grade) :- surely(Inst, Value), grade(/proven, Grade).
guard(Inst, Value, Grade) :- !surely(Inst, Value), learns_from_branches(Value), grade(/conditional, Grade).

# Enzyme keeps to one type for stack slots and globals even without strict aliasing.
Decl learns_from_branches(Value) descr [private(), deferred(), mode("+")] bound [/value].
learns_from_branches(Value) :- !strict_aliasing("off"), !literal(Value).
learns_from_branches(Slot) :- strict_aliasing("off"), op(Slot, "alloca").
learns_from_branches(Global) :- strict_aliasing("off"), global(Global, "variable", _).

# The optimizer moves arithmetic out of branches, and then selects the result. Such an instruction
# runs on bytes of any type, so it shows what its operands are only if its result is sure to be used.

Decl pure(Inst) descr [private()] bound [/value].
pure(Inst) :-
  :list:member(Opcode, [
    "fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor", "icmp", "sext", "zext", "trunc",
    "getelementptr", "bitcast", "ptrtoint", "inttoptr", "freeze", "select", "phi",
    "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue"]),
  inst(Inst, Block, Opcode), optimized(Block).
pure(Call) :- library_call(Call), size(Call, _), promises(Call, "speculatable"), inst(Call, Block, _), optimized(Block).

Decl optimized(Block) descr [private()] bound [/block].
optimized(Block) :- code(Block, Function), !attribute(Function, "function", "optnone", _).

# The arms of a select, and the conditions of `&&` and `||`, may go unused.
Decl optional(User, Index) descr [private()] bound [/value, /number].
optional(Select, Index) :- op(Select, "select"), :list:member(Index, [1, 2]).
optional(Test, Index) :-
  :list:member(Opcode, ["and", "or"]), op(Test, Opcode), typed(Test, Type), type_bits(Type, 1), :list:member(Index, [0, 1]).

Decl consumes(User, Inst) descr [private()] bound [/value, /value].
consumes(User, Inst) :- pure(Inst), operand(User, Index, Inst), !optional(User, Index), surely(User, Inst), !op(User, "phi").
consumes(Phi, Inst) :- choice(Phi, Inst, Branch), op(Phi, "phi"), pure(Inst), !conditional(Branch), surely(Branch, Inst).

Decl consumed(Inst) descr [private()] bound [/value].
consumed(Inst) :- pure(Inst), !operand(_, _, Inst).
consumed(Inst) :- consumes(User, Inst), !pure(User).
consumed(Inst) :- consumed(User), consumes(User, Inst).
consumed(Inst) :- choice(Phi, Inst, Branch), round_trip(Phi, Branch), pure(Inst), surely(Branch, Inst).

Decl speculated(Inst) descr [private()] bound [/value].
speculated(Inst) :- pure(Inst), !consumed(Inst).

# The grade of what an instruction's kind shows about an operand, or about its result.
Decl use_grade(Inst, Value, Grade) descr [private(), deferred(), mode("+", "+", "-")] bound [/value, /value, /number].
use_grade(Inst, Value, Grade) :- !speculated(Inst), guard(Inst, Value, Grade).
use_grade(Inst, Inst, Grade) :- speculated(Inst), grade(/proven, Grade).
use_grade(Inst, Value, Grade) :- speculated(Inst), Inst != Value, learns_from_branches(Value), grade(/conditional, Grade).
