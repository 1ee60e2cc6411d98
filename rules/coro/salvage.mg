# Which records LLVM's switch form can carry into its resume function as they are.
#
# The split follows a record's first operand back through arithmetic and loads, in the hope of
# reaching the frame. It takes the result of arithmetic for an address, and expects memory to
# keep what was loaded. Only a value that it cannot look into is safe from that, and passes that
# run before the split may turn most values into others.
#
# So a plain record may name a parameter, a slot that holds the variable, the result of a call that will not
# be inlined, or arithmetic on those before the first suspend. After a suspend, it must not be in a loop. An
# optnone function needs none of this.

Package coro!

# The functions that LLVM will optimise after the split.
exposed(Function) :- suspend(Inst, /switch), cfg.function_of(Inst, Function), !attribute(Function, "function", "optnone", _).

resume_block(Function, Block) :- exposed(Function), resume_position(Function, _, Inst), inst(Inst, Block, _).

# The code of the resume function.
Decl resumed(Function, Block) bound [/function, /block].
resumed(Function, Block) :- resume_block(Function, Block).
resumed(Function, Next) :- resumed(Function, Block), block_edge(Block, Next).

Decl faithful(Record) descr [deferred(), mode("+")] bound [/record].
faithful(Record) :- !dbg_arg_list(Record, _), dbg_operand(Record, 0, Value), !misread(Value).
faithful(Record) :-
  !dbg_arg_list(Record, _), dbg_operand(Record, 0, Slot), inst(Slot, _, "alloca"),
  dbg_expression(Record, Expression), dbg.dereferences(Expression).

Decl misread(Value) bound [/value].
misread(Inst) :- resumed(_, Block), inst(Inst, Block, _), !opaque(Inst).

# Unrolling or rotating a loop gives one value several places in the frame.
misread(Inst) :- resumed(_, Block), cfg.in_cycle(Block), inst(Inst, Block, _).

# Arithmetic before the first suspend is not in the resume function, so there the search ends unless it meets memory.
misread(Inst) :-
  exposed(Function), block(Block, Function), inst(Inst, Block, Opcode),
  :list:member(Opcode, ["alloca", "load", "call", "invoke"]), !opaque(Inst).
misread(User) :- exposed(_), misread(Value), operand(User, _, Value), !opaque(User).

# The result of a call that will not be inlined.
Decl opaque(Inst) descr [deferred(), mode("+")] bound [/inst].
opaque(Call) :- call(Call, Callee), out_of_line(Callee).

out_of_line(Function) :- declaration(Function, _), !library.intrinsic(Function).
out_of_line(Function) :- function(Function, _), attribute(Function, "function", "noinline", _).
