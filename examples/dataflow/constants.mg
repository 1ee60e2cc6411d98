# Conditional constant propagation, for integer add, sub, mul and icmp eq. A value without a row
# has not been reached, /top is any value, and a number is the same on every path that can run.
Package constants!

Decl value(Value, Constant)
  descr [doc("What an integer value is known to be: a number, or /top."),
         fundep([Value], [Constant]), merge([Constant], "flat")]
  bound [/value, fn:Union(/number, /name)].

Decl executable(Block)
  descr [doc("A block that can run, given the branches on constants.")]
  bound [/block].

Decl taken(From, To) descr [private()] bound [/block, /block].

executable(Block) :- entry_block(_, Block).
executable(Block) :- taken(_, Block).

# Every rule that fires for a number has a twin for /top, or the analysis would not be monotone.
taken(From, To) :- executable(From), block_edge(From, To), !tests(From, _).
taken(From, To) :- executable(From), tests(From, Condition), value(Condition, /top), block_edge(From, To).
taken(From, To) :- executable(From), tests(From, Condition), value(Condition, 1), way(From, 0, To).
taken(From, To) :- executable(From), tests(From, Condition), value(Condition, 0), way(From, 1, To).

Decl tests(Block, Condition) descr [private()] bound [/block, /value].
tests(Block, Condition) :- inst(Branch, Block, "br"), operand(Branch, 0, Condition).

Decl way(From, Index, To) descr [private()] bound [/block, /number, /block].
way(From, Index, To) :- terminator(From, Branch), successor(Branch, Index, To).

value(Constant, Number) :- int_value(Constant, Number).
value(Constant, /top) :- constant(Constant, _), !int_value(Constant, _).
value(Value, /top) :- param(Value, _, _).
value(Value, /top) :- global(Value, _, _).
value(Inst, /top) :- inst(Inst, Block, Opcode), executable(Block), Opcode != "phi", !folds(Inst, _, _, _, _).
value(Phi, Known) :- phi_incoming(Phi, _, Value, From), inst(Phi, Block, _), taken(From, Block), value(Value, Known).
value(Inst, Result) :-
  folds(Inst, Opcode, Bits, Left, Right), inst(Inst, Block, _), executable(Block),
  value(Left, A), value(Right, B), result(Opcode, Bits, A, B, Result).

Decl folds(Inst, Opcode, Bits, Left, Right) descr [private()] bound [/inst, /string, /number, /value, /value].
folds(Inst, Opcode, Bits, Left, Right) :-
  inst(Inst, _, Opcode), :list:member(Opcode, ["add", "sub", "mul"]),
  value_type(Inst, Type), type_bits(Type, Bits), Bits > 1, Bits <= 64,
  operand(Inst, 0, Left), operand(Inst, 1, Right).
folds(Inst, "eq", 1, Left, Right) :-
  inst(Inst, _, "icmp"), property(Inst, "predicate", "eq"), operand(Inst, 0, Left), operand(Inst, 1, Right).

Decl result(Opcode, Bits, A, B, Result)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-")]
  bound [/string, /number, /any, /any, /any].
result(_, _, /top, _, /top).
result(_, _, _, /top, /top).
result("add", Bits, A, B, fn:bit:signed(fn:wrap:plus(A, B), Bits)) :- A != /top, B != /top .
result("sub", Bits, A, B, fn:bit:signed(fn:wrap:minus(A, B), Bits)) :- A != /top, B != /top .
result("mul", Bits, A, B, fn:bit:signed(fn:wrap:mult(A, B), Bits)) :- A != /top, B != /top .
result("eq", _, A, A, 1) :- A != /top .
result("eq", _, A, B, 0) :- A != B, A != /top, B != /top .
