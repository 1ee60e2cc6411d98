# Available expressions: those that every path has computed already. It runs forward, and must hold
# for all predecessors, so paths join by intersection. A block without a row has not been reached,
# which stands for "all expressions" without listing them. In SSA form nothing kills an expression.
Package available!

Decl at_start(Block, Expressions)
  descr [doc("The expressions, each [Opcode, Left, Right], that every path to a block computes."),
         fundep([Block], [Expressions]), merge([Expressions], "intersection")]
  bound [/block, fn:List(/any)].

Decl redundant(Inst)
  descr [doc("An instruction whose expression is available at the start of its block.")]
  bound [/inst].

Decl expression(Inst, Block, Expression) descr [private()] bound [/inst, /block, fn:List(/any)].
expression(Inst, Block, [Opcode, Left, Right]) :-
  inst(Inst, Block, Opcode), :list:member(Opcode, ["add", "sub", "mul", "and", "or", "xor", "shl"]),
  operand(Inst, 0, Left), operand(Inst, 1, Right).

Decl computes(Block, Expressions) descr [private()] bound [/block, fn:List(/any)].
computes(Block, Expressions) :-
  expression(_, Block, Expression) |> do fn:group_by(Block), let Expressions = fn:collect_distinct(Expression).
computes(Block, []) :- block(Block, _), !expression(_, Block, _).

at_start(Block, []) :- entry_block(_, Block).
at_start(Block, fn:set:union(Before, Computed)) :-
  block_edge(Predecessor, Block), at_start(Predecessor, Before), computes(Predecessor, Computed).

redundant(Inst) :- expression(Inst, Block, Expression), at_start(Block, Available), :list:member(Expression, Available).
