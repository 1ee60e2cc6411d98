# Taking a condition apart: what its being true or false shows of other conditions.

Package guard!

Decl boolean(Value) descr [deferred(), mode("+")].
boolean(Value) :- value_type(Value, Type), type_bits(Type, 1).

opposite(0, 1).
opposite(1, 0).

Decl implies(Condition, Truth, Part, PartTruth)
  descr [doc("If a value of type i1 has one truth, another that it is made from has the other."),
         example("guard.implies(Condition, 1, Part, PartTruth)")]
  bound [/value, /number, /value, /number].
implies(And, 1, Part, 1) :- inst(And, _, "and"), boolean(And), :range(0, 2, Index), ssa.input(And, Index, Part).
implies(Or, 0, Part, 0) :- inst(Or, _, "or"), boolean(Or), :range(0, 2, Index), ssa.input(Or, Index, Part).

# Had the part been otherwise, so would the condition.
implies(Condition, Truth, Part, PartTruth) :-
  encodes(Condition, Part, Otherwise, Result), boolean(Condition), opposite(Result, Truth), opposite(Otherwise, PartTruth).

# A select whose one arm cannot be the result has taken the other.
implies(Select, Truth, Part, Truth) :-
  arm(Select, Avoided, Constant), boolean(Select), int_value(Constant, Other), opposite(Truth, Other), opposite(Avoided, Taken), arm(Select, Taken, Part).

# So it is with a phi, and what held on the way to it holds too.
implies(Phi, Truth, Part, Truth) :- came_from(Phi, Truth, Phi, From), ssa.incoming(Phi, From, Part), boolean(Part), !constant(Part, _).
implies(Condition, Truth, Part, PartTruth) :- passed(Condition, Truth, From, To), selects(From, To, Part, PartTruth), boolean(Part).

arm(Select, 1, Value) :- inst(Select, _, "select"), ssa.input(Select, 1, Value).
arm(Select, 0, Value) :- inst(Select, _, "select"), ssa.input(Select, 2, Value).

# A value that is a certain number if a choice went one way: if a condition had that truth, or if control came to a phi
# from that block. Such are a bool in a local, a flag, the argument of __builtin_expect and the tag of Rust's Option.

Decl encodes(Value, Choice, Way, Number) bound [/value, /value, fn:Union(/number, /block), /number].
encodes(Select, Condition, Truth, Number) :- arm(Select, Truth, Constant), int_value(Constant, Number), ssa.input(Select, 0, Condition).
encodes(Phi, Phi, From, Number) :- ssa.incoming(Phi, From, Constant), int_value(Constant, Number), value_type(Phi, _).
encodes(Inst, Condition, Truth, Result) :- step(Inst, Operand, Condition), boolean(Condition), opposite(Truth, _), constant.maps(Inst, Operand, Truth, Result).
encodes(Inst, Choice, Way, Result) :-
  encodes(Source, Choice, Way, Number), !boolean(Source), step(Inst, Operand, Source), feeds_test(Inst), constant.maps(Inst, Operand, Number, Result).

step(Inst, Operand, Origin) :-
  value_type(Operand, Type), type_kind(Type, "integer"), !constant(Operand, _), constant.step(Inst, Operand), ssa.value(Operand, Origin).

feeds_test(Inst) :- step(Inst, _, _), boolean(Inst).
feeds_test(Value) :- inst(Switch, _, "switch"), ssa.input(Switch, 0, Value).
feeds_test(Source) :- feeds_test(Inst), step(Inst, _, Source).

# The ways into a phi that leave a condition free to have a truth.

depends_on(Condition, Phi) :- encodes(Condition, Phi, From, _), block(From, _), boolean(Condition).

may_come_from(Condition, Truth, Phi, From) :-
  depends_on(Condition, Phi), ssa.incoming(Phi, From, _), opposite(Truth, Other), !encodes(Condition, Phi, From, Other).

sources(Condition, Truth, Count) :- may_come_from(Condition, Truth, _, _) |> do fn:group_by(Condition, Truth), let Count = fn:count().

# What comes round a loop is of the last iteration, and says nothing of this one's values.
came_from(Condition, Truth, Phi, From) :- sources(Condition, Truth, 1), may_come_from(Condition, Truth, Phi, From), ssa.phi(Phi, Block), way_in(From, Block).

# The edges that must have been taken since the dominator of the phi's block.
passed(Condition, Truth, From, Block) :- came_from(Condition, Truth, Phi, From), ssa.phi(Phi, Block).
passed(Condition, Truth, From, Block) :- visited(Condition, Truth, _, Block), sole_way(From, Block).

visited(Condition, Truth, Join, From) :- came_from(Condition, Truth, Phi, From), ssa.phi(Phi, Join), !cfg.idom(Join, From).
visited(Condition, Truth, Join, Dominator) :- visited(Condition, Truth, Join, Block), cfg.idom(Block, Dominator), !cfg.idom(Join, Dominator).
