# Which instructions are sure to follow which, and in what order they can run.
#
# What an instruction shows about a value is proven only if it runs each time that the value is
# computed. So it must post-dominate the value where every way out counts: a return, a failed check,
# a call that may not return, and the next round of the value's loop.

Package types!

# The control flow without cycles. A back edge leads to [/again, Header], and that to the loop's exits.
forward(From, Next) :- code(From, _), block_edge(From, To), arrival(From, To, Next).
forward([/again, Header], Next) :- code(Header, _), cfg.loop_exit(Header, From, To), arrival(From, To, Next).

Decl arrival(From, To, Node) descr [deferred(), mode("+", "+", "-")].
arrival(From, To, To) :- !cfg.back_edge(From, To).
arrival(From, To, [/again, To]) :- cfg.back_edge(From, To).

start(Entry) :- analysed(Function), entry_block(Function, Entry).

Decl visit(Node, First, Last, Postorder) descr [graph("depth_first", "start", "forward")].

# Times grow along those edges, and leave room for the instructions of each block.
starts(Node, fn:minus(0, fn:shift:left(Postorder, 28))) :- visit(Node, _, _, Postorder).

Decl moment(Value, Time) descr [deferred(), mode("+", "-")].
moment(Inst, fn:plus(Start, Index, 1)) :- inst_index(Inst, Index), inst(Inst, Block, _), starts(Block, Start).
moment(Param, Start) :- param(Param, Function, _), entry_block(Function, Entry), starts(Entry, Start).

# The time by which a round of a block's innermost loop is over.
round_ends(Block, Time) :- cfg.innermost_loop(Block, Header), starts([/again, Header], Time).
round_ends(Block, fn:endless()) :- code(Block, _), !cfg.innermost_loop(Block, _).

# A node that closes a cycle which is no natural loop.
tangle(Node) :- forward(Node, Next), starts(Node, Time), starts(Next, Earlier), Earlier <= Time.

# A stretch is a part of a block that runs to its end. The first is named by the block, and each
# other by the instruction before it, which may leave.

breaks(Block, Insts) :- may_leave(Inst), home(Inst, Block) |> do fn:group_by(Block), let Insts = fn:collect(Inst).

stretch_edge(Node, Next) :- forward(Node, Next), !breaks(Node, _), !tangle(Node), !impossible(Next).
stretch_edge(fn:list:get(Insts, fn:minus(fn:list:len(Insts), 1)), Next) :-
  breaks(Block, Insts), forward(Block, Next), !tangle(Block), !impossible(Next).

# A bare `unreachable` promises that no run gets there.
impossible(Block) :- inst(Inst, Block, "unreachable"), inst_index(Inst, 0).

stretch(Node) :- starts(Node, _).
stretch(Inst) :- may_leave(Inst).

exit(Stretch) :- stretch(Stretch), !stretch_edge(Stretch, _).

reversed(Next, Stretch) :- stretch_edge(Stretch, Next).

Decl followed_by(Stretch, Next) descr [graph("dominators", "exit", "reversed")].

last(Stretch) :- stretch(Stretch), !followed_by(Stretch, _).

follows(Next, Stretch) :- followed_by(Stretch, Next).

# A stretch is sure to follow those whose numbers lie from its First to its Last.
Decl numbered(Stretch, First, Last, Postorder) descr [graph("depth_first", "last", "follows")].

# A span [First, Last, Time, Until] has the numbers of a stretch, the time of its block, and the end of its round.
Decl span(Span) descr [record([/number, /number, /number, /number])].

Decl span_of(Stretch, Block, Span) descr [deferred(), mode("+", "+", "-")].
span_of(Stretch, Block, [First, Last, Time, Until]) :- numbered(Stretch, First, Last, _), starts(Block, Time), round_ends(Block, Until).

whole_block(Block, fn:span_of(Block, Block)) :- code(Block, _), !breaks(Block, _).

Decl runs_in(Value, Span) bound [/value, /span].
runs_in(Value, Span) :- home(Value, Block), whole_block(Block, Span).
runs_in(Value, fn:span_of(fn:if(fn:eq(Passed, 0), Block, fn:list:get(Insts, fn:minus(Passed, 1))), Block)) :-
  breaks(Block, Insts), home(Value, Block), Passed = fn:list:rank(Insts, Value).
runs_in(Global, fn:outside()) :- global(Global, _, _).
runs_in(Constant, fn:outside()) :- constant(Constant, "expression").

Decl outside(Span) descr [constant([ -1, -1, 0, fn:endless()])].

# A call that may leave has a value only in the stretch that follows it.
resumes(Call, fn:span_of(fn:if(fn:successor(Call, 0, Next), Next, Call), Block)) :- home(Call, Block), interrupts(Call).

interrupts(Call) :- may_leave(Call).
interrupts(Invoke) :- op(Invoke, "invoke").

known_from(Value, Span) :- runs_in(Value, Span), !interrupts(Value).
known_from(Call, Span) :- resumes(Call, Span).

Decl sure_after(Span, Start) descr [deferred(), mode("+", "+")].
sure_after([First, Last, Time, _], [Number, _, _, Until]) :- First <= Number, Number <= Last, Time < Until.

# An instruction runs each time that a value is computed.
Decl surely(Inst, Value) descr [deferred(), mode("+", "+")].
surely(Inst, Value) :- sure_after(fn:runs_in(Inst), fn:known_from(Value)).
surely(Value, Value).

# The grade of what an instruction shows about a value.
Decl guard(Inst, Value, Grade) descr [deferred(), mode("+", "+", "-")] bound [/value, /value, /grade].
guard(Value, Value, /proven).
guard(Inst, Value, Grade) :-
  Inst != Value, runs_in(Inst, Span), known_from(Value, Start), Grade = fn:if(fn:sure_after(Span, Start), /proven, /conditional),
  !shielded(Value, Grade).
guard(Inst, Value, /conditional) :- never_runs(Inst), !literal(Value), !shielded(Value, /conditional).

never_runs(Inst) :- code(Block, _), !starts(Block, _), home(Inst, Block).

# Without strict aliasing a value learns nothing from a branch. Enzyme keeps to one type for stack slots and globals even then.
shielded(Value, /conditional) :- !branches_count(), size(Value, _), !op(Value, "alloca"), !global(Value, "variable", _).

# The optimizer moves arithmetic out of branches, and then selects the result. Such an instruction
# runs on bytes of any type, so it shows what its operands are only if its result is sure to be used.

pure(Inst) :-
  :list:member(Opcode, [
    "fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor", "icmp", "sext", "zext", "trunc",
    "getelementptr", "bitcast", "ptrtoint", "inttoptr", "freeze", "select", "phi",
    "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue"]),
  inst(Inst, Block, Opcode), optimized(Block).
pure(Call) :- plain_call(Call), size(Call, _), promises(Call, "speculatable"), inst(Call, Block, _), optimized(Block).

optimized(Block) :- code(Block, Function), !attribute(Function, "function", "optnone", _).

# The arms of a select, and the conditions of `&&` and `||`, may go unused.
optional(Select, Index) :- op(Select, "select"), :list:member(Index, [1, 2]).
optional(Test, Index) :-
  :list:member(Opcode, ["and", "or"]), op(Test, Opcode), typed(Test, Type), type_bits(Type, 1), :list:member(Index, [0, 1]).

consumes(User, Inst) :- pure(Inst), operand(User, Index, Inst), !optional(User, Index), surely(User, Inst), !op(User, "phi").
consumes(Phi, Inst) :- choice(Phi, Inst, Branch), op(Phi, "phi"), pure(Inst), !conditional(Branch), surely(Branch, Inst).

consumed(Inst) :- pure(Inst), !operand(_, _, Inst).
consumed(Inst) :- consumes(User, Inst), !pure(User).
consumed(Inst) :- consumed(User), consumes(User, Inst).
consumed(Inst) :- choice(Phi, Inst, Branch), round_trip(Phi, Branch), pure(Inst), surely(Branch, Inst).

speculated(Inst) :- pure(Inst), !consumed(Inst).

# The grade of what an instruction's kind shows about an operand, or about its result.
Decl use_grade(Inst, Value, Grade) descr [deferred(), mode("+", "+", "-")] bound [/value, /value, /grade].
use_grade(Inst, Value, Grade) :-
  guard(Inst, Value, Own), Grade = fn:if(fn:and(fn:ne(Inst, Value), fn:speculated(Inst)), /conditional, Own), !shielded(Value, Grade).
