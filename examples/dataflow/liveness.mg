# Liveness: the SSA values that may still be used. It runs backward, and holds if any successor
# needs the value, so paths join by union. A phi uses its operand at the end of the predecessor.
Package liveness!

Decl live_in(Block, Values)
  descr [doc("The values that are live at the start of a block, before its phis."),
         fundep([Block], [Values]), merge([Values], "union")]
  bound [/block, fn:List(/value)].

Decl live_out(Block, Values)
  descr [doc("The values that are live at the end of a block."),
         fundep([Block], [Values]), merge([Values], "union")]
  bound [/block, fn:List(/value)].

Decl local(Value) descr [private(), deferred(), mode("+")] bound [/value].
local(Value) :- inst(Value, _, _).
local(Value) :- param(Value, _, _).

Decl defines(Block, Values) descr [private()] bound [/block, fn:List(/value)].
defines(Block, Values) :-
  inst(Inst, Block, _) |> do fn:group_by(Block), let Values = fn:collect_distinct(Inst).

live_in(Block, Values) :-
  inst(User, Block, Opcode), Opcode != "phi", operand(User, _, Value), local(Value), !inst(Value, Block, _)
  |> do fn:group_by(Block), let Values = fn:collect_distinct(Value).
live_in(Block, fn:set:difference(Live, Defined)) :- live_out(Block, Live), defines(Block, Defined).

live_out(Block, [Value]) :- phi_incoming(_, _, Value, Block), local(Value).
live_out(Block, Live) :- block_edge(Block, Successor), live_in(Successor, Live).
