# What each integer is computed from.
#
# A node is a value as pack ssa gives it, or a list that names one of this pack's own. It is an
# operation on two nodes, a conversion of one, a merge of its inputs, or a leaf with a given range.

Package range!

bits(Value, Bits) :- value_type(Value, Type), small_integer(Type, Bits).
bits(Join, Bits) :- ssa.phi(Join, _), ssa.join(Join, Variable, _), ssa.variable_type(Variable, Type), small_integer(Type, Bits).

small_integer(Type, Bits) :- type_kind(Type, "integer"), type_bits(Type, Bits), Bits <= 64.

Decl varies(Value, Bits) descr [deferred(), mode("+", "-")].
varies(Value, Bits) :- bits(Value, Bits), !constant.integer(Value, _), !assume(Value, _, _).

Decl operand_node(Inst, Index, Node) descr [deferred(), mode("+", "+", "-")].
operand_node(Inst, Index, Node) :- inst(Inst, Block, _), operand(Inst, Index, Operand), bits(Operand, _), version(Block, Operand, Node).

# Operations

operation(Value, Operator, Bits, Left, Right) :-
  computes(Value, Operator, Inst), varies(Value, Bits), operand_node(Inst, 0, Left), operand_node(Inst, 1, Right).

computes(Inst, Opcode, Inst) :-
  :list:member(Opcode, ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "sdiv", "srem", "udiv", "urem"]), inst(Inst, _, Opcode).
computes(Call, Name, Call) :- intrinsic(Call, Name), :list:member(Name, ["smin", "smax", "umin", "umax", "usub.sat"]).
computes(Result, Operator, Call) :-
  intrinsic(Call, Name), :string:captures(Name, "^[su](add|sub|mul)[.]with[.]overflow$", [Operator]),
  operand(Result, 0, Call), inst(Result, _, "extractvalue"), !bits(Result, 1).

intrinsic(Call, Name) :- declaration(Function, Symbol), :string:captures(Symbol, "^llvm[.](.*)[.]i[0-9]+$", [Name]), call(Call, Function).

conversion(Inst, Operator, From, To, Source) :-
  converts(Inst, Operator), varies(Inst, To), operand(Inst, 0, Operand), bits(Operand, From), operand_node(Inst, 0, Source).

converts(Cast, Opcode) :- :list:member(Opcode, ["trunc", "zext", "sext"]), inst(Cast, _, Opcode).
converts(Call, "abs") :- intrinsic(Call, "abs").

# Merges

input(Freeze, Source) :- inst(Freeze, _, "freeze"), varies(Freeze, _), operand_node(Freeze, 0, Source).
input(Call, Source) :-
  library.returned(Call, Argument), varies(Call, Bits), bits(Argument, Bits), inst(Call, Block, _), version(Block, Argument, Source).
input(Select, Source) :- arm(Select, Truth, Value), version_on([Select, Truth], Value, Source).
input(Phi, Source) :- arrives(Phi, From, Block, Source), !retreats(From, Block).

arm(Select, Truth, Value) :-
  inst(Select, _, "select"), varies(Select, _), :list:member([Index, Truth], [[1, 1], [2, 0]]), ssa.input(Select, Index, Value).

arrives(Phi, From, Block, Source) :-
  ssa.phi(Phi, Block), varies(Phi, Bits), ssa.incoming(Phi, From, Value), constant.taken(From, Block),
  version_on([From, Block], fn:if(fn:eq(Value, /undefined), [/any, Bits], Value), Source).

goes_round(Phi, Source) :- arrives(Phi, From, Block, Source), retreats(From, Block).

retreats(From, To) :- block_edge(From, To), search(From, _, _, Earlier), search(To, _, _, Later), Earlier <= Later.

entry(Block) :- entry_block(_, Block).
Decl search(Block, Preorder, Last, Postorder) descr [graph("depth_first", "entry", "block_edge")].

# Cycles. Each has an input that goes round a loop, or one that is handed across a call.

depends(Node, Source) :- operation(Node, _, _, Source, _).
depends(Node, Source) :- operation(Node, _, _, _, Source).
depends(Node, Source) :- conversion(Node, _, _, _, Source).
depends(Node, Source) :- input(Node, Source).
depends(Node, Source) :- may_close_cycle(Node, Source).

may_close_cycle(Node, Source) :- goes_round(Node, Source).
may_close_cycle(Node, Source) :- hands(Node, Source).

Decl component(Node, Least) descr [graph("components", "depends")].

closes_cycle(Node, Source) :- may_close_cycle(Node, Source), component(Node, Least), component(Source, Least).

merges(Node, Source) :- input(Node, Source).
merges(Node, Source) :- may_close_cycle(Node, Source), !closes_cycle(Node, Source).

# Leaves

leaf(Value, Bits) :- bits(Value, Bits), !ssa.copy(Value, _), !depends(Value, _).
leaf([/any, Bits], Bits) :- small_integer(_, Bits).

given(Leaf, Half, Low, High) :- leaf(Leaf, Bits), !known(Leaf, _, _), whole(Bits, From, To), split(Bits, From, To, Half, Low, High).
given(Leaf, Half, Low, High) :- known(Leaf, From, To), leaf(Leaf, Bits), split(Bits, From, To, Half, Low, High).

known(Value, Signed, Signed) :- constant.integer(Value, Number), bits(Value, Bits), Signed = fn:bit:signed(Number, Bits).
known(Value, Low, High) :- stated(Value, Low, High), Low <= High, !constant.integer(Value, _).
known(Value, Low, High) :- annotated(Value, Low, High), !stated(Value, _, _), !constant.integer(Value, _).

stated(Value, Low, High) :-
  limit(Value, From, To), bits(Value, Bits), Bits > 1, whole(Bits, Least, Most), Above = fn:greatest(From, Least), Below = fn:least(To, Most)
  |> do fn:group_by(Value), let Low = fn:max(Above), let High = fn:min(Below).

limit(Value, Low, High) :- assume(Value, Low, High).
limit(Call, Low, High) :- returns(Function, Low, High), call(Call, Function).
limit(Call, 0, Bits) :- intrinsic(Call, Name), :list:member(Name, ["ctpop", "ctlz", "cttz"]), bits(Call, Bits), Bits > 2.

# LLVM's ranges leave out their second number, and may wrap.
annotated(Value, fn:bit:signed(Start, Bits), fn:bit:signed(fn:wrap:minus(Until, 1), Bits)) :- promised(Value, Start, Until), bits(Value, Bits).

promised(Inst, Start, Until) :-
  attachment(Inst, "range", Node), md_operand(Node, Index, First), fn:mod(Index, 2) = 0, md_operand(Node, fn:plus(Index, 1), End),
  int_value(First, Start), int_value(End, Until).
promised(Value, Start, Until) :-
  attribute(Owner, Slot, "range", Text), attributed(Owner, Slot, Value), :string:captures(Text, " (.*), (.*)$", [First, End]),
  :string:to_number(First, Start), :string:to_number(End, Until).

Decl attributed(Owner, Slot, Value) descr [deferred(), mode("+", "+", "-")].
attributed(Function, Index, Param) :- param(Param, Function, Index).
attributed(Call, "return", Call).
attributed(Function, "return", Call) :- call(Call, Function).
