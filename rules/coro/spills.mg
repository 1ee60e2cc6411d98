# Which values the switch form keeps in its frame.
#
# A leg is a region that no suspend interrupts, and goes by its first block. A value is spilled if
# an instruction of another leg uses it. A record does not count as a use, nor does dead code, and
# the split computes a cheap value anew rather than spill it.

Package coro!

# The functions that LLVM will optimise after the split.
Decl exposed(Function) descr [private()] bound [/function].
exposed(Function) :- suspend(Inst, /switch), inst(Inst, Block, _), block(Block, Function), !attribute(Function, "function", "optnone", _).

Decl starts_leg(Function, Block) descr [private()] bound [/function, /block].
starts_leg(Function, Block) :- exposed(Function), entry_block(Function, Block).
starts_leg(Function, Block) :- exposed(Function), block(Block, Function), inst(Inst, Block, _), resumes(_, Inst).
starts_leg(Function, Join) :- starts_leg(Function, Block), cfg.frontier(Block, Join).

Decl leg_of(Function, Block, Leg) descr [private()] bound [/function, /block, /block].
leg_of(Function, Leg, Leg) :- starts_leg(Function, Leg).
leg_of(Function, Block, Leg) :- leg_of(Function, Dominator, Leg), cfg.idom(Block, Dominator), !starts_leg(Function, Block).

Decl next_leg(Function, Leg, Next) descr [private()] bound [/function, /block, /block].
next_leg(Function, Leg, Next) :- leg_of(Function, Block, Leg), block_edge(Block, Next), starts_leg(Function, Next).

Decl defined_in(Function, Value, Leg) descr [private(), deferred(), mode("+", "+", "+")] bound [/function, /value, /block].
defined_in(Function, Value, Leg) :- inst(Value, Block, _), leg_of(Function, Block, Leg).
defined_in(Function, Value, Leg) :- param(Value, Function, _), entry_block(Function, Leg).

# The resume function holds the code of all legs but the first. A copy that names an unspilled
# value of one of them would read whatever its register holds at the time.
Decl stranded(Record) descr [private(), demand([])] bound [/record].
stranded(Record) :- late(Function, Value, _), dbg_operand(Record, _, Value), !spilled(Function, Value).

Decl late(Function, Value, Leg) descr [private()] bound [/function, /inst, /block].
late(Function, Value, Leg) :- leg_of(Function, Block, Leg), !entry_block(Function, Leg), inst(Value, Block, _), dbg_operand(_, _, Value).

Decl spilled(Function, Value) descr [private()] bound [/function, /inst].
spilled(Function, Value) :-
  late(Function, Value, Leg), !recomputed(Value), used_in(Value, Block), leg_of(Function, Block, Other), Other != Leg.

Decl recomputed(Inst) descr [private(), deferred(), mode("+")] bound [/inst].
recomputed(Inst) :- inst(Inst, _, Opcode), cheap(Opcode).

Decl cheap(Opcode) descr [private()] bound [/string].
cheap(Opcode) :-
  :list:member(Opcode, ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
    "fadd", "fsub", "fmul", "fdiv", "frem", "icmp", "fcmp", "select", "getelementptr", "trunc", "zext", "sext", "fptrunc", "fpext",
    "fptoui", "fptosi", "uitofp", "sitofp", "ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast"]).

Decl removable(Opcode) descr [private()] bound [/string].
removable(Opcode) :- cheap(Opcode).
removable(Opcode) :-
  :list:member(Opcode, ["phi", "load", "fneg", "freeze", "extractvalue", "insertvalue", "extractelement", "insertelement", "shufflevector"]).

Decl live(Value) descr [private(), demand([])] bound [/value].
live(Inst) :- exposed(Function), block(Block, Function), inst(Inst, Block, Opcode), !removable(Opcode).
live(Value) :- live(User), operand(User, _, Value), inst(Value, _, _).

Decl used_in(Value, Block) descr [private(), deferred(), mode("+", "-")] bound [/inst, /block].
used_in(Value, Block) :- operand(User, _, Value), inst(User, Block, Opcode), Opcode != "phi", live(User).
used_in(Value, Block) :- phi_incoming(Phi, _, Value, Block), live(Phi).
