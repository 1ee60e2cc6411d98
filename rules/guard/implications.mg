# Taking a condition apart: what its being true or false shows of other conditions.

Package guard!

Decl boolean(Value) descr [deferred(), mode("+")].
boolean(Value) :- value_type(Value, Type), type_bits(Type, 1).

Decl opposite(Truth, Other) bound [/number, /number].
opposite(0, 1).
opposite(1, 0).

Decl implies(Condition, Truth, Part, PartTruth) bound [/value, /number, /value, /number].
implies(And, 1, Part, 1) :- inst(And, _, "and"), boolean(And), either_input(And, Part, _).
implies(Or, 0, Part, 0) :- inst(Or, _, "or"), boolean(Or), either_input(Or, Part, _).
implies(Not, Truth, Part, Other) :- inst(Not, _, "xor"), boolean(Not), either_input(Not, Part, True), int_value(True, 1), opposite(Truth, Other).
implies(Condition, Truth, Part, Truth) :- carries(Condition, Part), boolean(Condition), opposite(Truth, _).
implies(Compare, Truth, Part, PartTruth) :-
  carries(Wide, Part), comparison_with_zero(Compare, Wide, Predicate), opposite(PartTruth, _), constant.compares(Predicate, PartTruth, 0, Truth).

# A select whose one arm cannot be the result has taken the other.
implies(Select, Truth, Part, PartTruth) :-
  inst(Select, _, "select"), boolean(Select), arm(Select, Avoided, Constant), int_value(Constant, Other), opposite(Truth, Other),
  opposite(Avoided, PartTruth), input(Select, 0, Part).
implies(Select, Truth, Part, Truth) :-
  inst(Select, _, "select"), boolean(Select), arm(Select, Avoided, Constant), int_value(Constant, Other), opposite(Truth, Other),
  opposite(Avoided, Taken), arm(Select, Taken, Part).

# So it is with a phi, and what held on the way to it holds too.
implies(Phi, Truth, Part, Truth) :- came_from(Phi, Truth, From), ssa.incoming(Phi, From, Part), boolean(Part), !constant(Part, _).
implies(Phi, Truth, Part, PartTruth) :- passed(Phi, Truth, From, To), selects(From, To, Part, PartTruth), boolean(Part).

Decl either_input(Inst, One, Other) descr [deferred(), mode("+", "-", "-")].
either_input(Inst, One, Other) :- input(Inst, 0, One), input(Inst, 1, Other).
either_input(Inst, One, Other) :- input(Inst, 1, One), input(Inst, 0, Other).

Decl arm(Select, Truth, Value) descr [deferred(), mode("+", "-", "-")].
arm(Select, 1, Value) :- input(Select, 1, Value).
arm(Select, 0, Value) :- input(Select, 2, Value).

comparison_with_zero(Compare, Value, Predicate) :-
  :list:member(Predicate, ["eq", "ne"]), property(Compare, "predicate", Predicate), inst(Compare, _, "icmp"),
  either_input(Compare, Value, Zero), int_value(Zero, 0).

# An integer that is nonzero exactly if a condition is true, as a bool in a local or under __builtin_expect is.
carries(Value, Condition) :- relays(Value, Condition), boolean(Condition).
carries(Value, Condition) :- carries(Source, Condition), relays(Value, Source).

relays(Cast, Source) :- :list:member(Opcode, ["zext", "sext", "trunc"]), inst(Cast, _, Opcode), input(Cast, 0, Source).
relays(Call, Source) :- library.returned(Call, Argument), ssa.value(Argument, Source).

may_come_from(Phi, Truth, From) :- ssa.incoming(Phi, From, Value), boolean(Phi), opposite(Truth, Other), !int_value(Value, Other).

sources(Phi, Truth, Count) :- may_come_from(Phi, Truth, _) |> do fn:group_by(Phi, Truth), let Count = fn:count().

# What comes round a loop is of the last iteration, and says nothing of this one's values.
came_from(Phi, Truth, From) :- sources(Phi, Truth, 1), may_come_from(Phi, Truth, From), ssa.phi(Phi, Block), way_in(From, Block).

# The edges that must have been taken since the dominator of the phi's block.
passed(Phi, Truth, From, Block) :- came_from(Phi, Truth, From), ssa.phi(Phi, Block).
passed(Phi, Truth, From, Block) :- visited(Phi, Truth, Block), sole_way(From, Block).

visited(Phi, Truth, From) :- came_from(Phi, Truth, From), ssa.phi(Phi, Join), !cfg.idom(Join, From).
visited(Phi, Truth, Dominator) :- visited(Phi, Truth, Block), cfg.idom(Block, Dominator), ssa.phi(Phi, Join), !cfg.idom(Join, Dominator).
