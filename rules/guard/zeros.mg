# Whether a test has shown a value to be 0 or null, or not to be.

Package guard!

Decl nonzero(Block, Value)
  descr [doc("Whenever a block runs, a test has shown that a value is not 0 or null. A test of an extension or a cast of it counts too."),
         example(`inst(Load, Block, "load"), operand(Load, 0, Pointer), guard.nonzero(Block, Pointer)`),
         deferred(), mode("-", "+")]
  bound [/block, /value].
nonzero(Block, Value) :- core(Value, Core), truth_from(First, Core, 1), cfg.dominates(First, Block).

Decl zero(Block, Value)
  descr [doc("Whenever a block runs, a test has shown that a value is 0 or null."),
         example(`inst(Load, Block, "load"), operand(Load, 0, Pointer), guard.zero(Block, Pointer)`),
         deferred(), mode("-", "+")]
  bound [/block, /value].
zero(Block, Value) :- core(Value, Core), truth_from(First, Core, 0), cfg.dominates(First, Block).

# As in C, a value is true if it is not 0.
truth_from(Block, Core, Truth) :- holds_from(Block, Condition, Truth), core(Condition, Core).
truth_from(Block, Core, 0) :- compares_from(Block, Value, "eq", Bound), number(Bound, 0), core(Value, Core).
truth_from(Block, Core, 1) :-
  compares_from(Block, Value, Predicate, Bound), number(Bound, Number), constant.compares(Predicate, 0, Number, 0), core(Value, Core).

Decl number(Constant, Number) descr [deferred(), mode("+", "-")].
number(Constant, Number) :- int_value(Constant, Number), !boolean(Constant).
number(Null, 0) :- constant(Null, "null").

# A value without the conversions that keep 0 apart from all else.
Decl core(Value, Core) descr [deferred(), mode("+", "-")].
core(Value, fn:if(fn:converted_from(Origin, First), First, Origin)) :- ssa.value(Value, Origin).

converted_from(Cast, Source) :- keeps_zero(Cast, Source), !keeps_zero(Source, _).
converted_from(Cast, First) :- converted_from(Source, First), keeps_zero(Cast, Source).

keeps_zero(Cast, Source) :- :list:member(Opcode, ["zext", "sext", "bitcast", "freeze"]), inst(Cast, _, Opcode), ssa.input(Cast, 0, Source).
keeps_zero(Cast, Source) :- inst(Cast, _, "trunc"), :list:member(Flag, ["nuw", "nsw"]), flag(Cast, Flag), ssa.input(Cast, 0, Source).
keeps_zero(Cast, Source) :-
  :list:member(Opcode, ["ptrtoint", "inttoptr"]), inst(Cast, _, Opcode), ssa.input(Cast, 0, Source), memory.width(Cast, Bytes), memory.width(Source, Bytes).
