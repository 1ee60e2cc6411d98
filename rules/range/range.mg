# The numbers that each integer may be at each place, and how often loops run.
#
#     nodes.mg        the graph of what is computed from what; calls.mg carries it across functions
#     guards.mg       a test gives its operands new nodes in the code that it guards
#     arithmetic.mg   what each operation makes of two intervals
#     solve.mg        the fixed point, with widening and narrowing
#     loops.mg        counters, and how far they get
#     pointers.mg     the offsets that indices add up to
#
# A range is two intervals: one of the negative numbers, and one of the others. Within such a half the
# signed and the unsigned order agree, so one range serves both. Arithmetic wraps, whatever nsw and nuw
# promise. Integers of more than 64 bits and vectors have no range, and memory may hold any number.
#
# The tests run seeded programs, compiled at -O0 and -O2, and hold each value against its range. They also
# compare laps and counters with LLVM's scalar evolution.

Package range [private_by_default()]!

Decl at(Block, Value, Low, High)
  descr [doc("Whenever a block runs, an integer lies between two signed numbers, given the tests on the way there. True is 1. Code that is seen never to run may have no row."),
         example(`inst(Gep, Block, "getelementptr"), operand(Gep, _, Index), range.at(Block, Index, Low, High)`),
         deferred(), mode("+", "+", "-", "-")]
  bound [/block, /value, /number, /number].
at(Block, Value, Low, High) :- version(Block, Value, Node), signed_hull(Node, Low, High).

Decl on_edge(From, To, Value, Low, High)
  descr [doc("As range.at, when control goes from one block to another."),
         example("phi_incoming(Phi, _, Value, From), inst(Phi, To, _), range.on_edge(From, To, Value, Low, High)"),
         deferred(), mode("+", "+", "+", "-", "-")]
  bound [/block, /block, /value, /number, /number].
on_edge(From, To, Value, Low, High) :- ssa.value(Value, Origin), version_on([From, To], Origin, Node), signed_hull(Node, Low, High).

Decl of(Value, Low, High)
  descr [doc("The range of an instruction in its own block, or of a parameter."),
         example(`inst(Load, _, "load"), range.of(Load, Low, High)`)]
  bound [/value, /number, /number].
of(Inst, Low, High) :- inst(Inst, Block, _), bits(Inst, _), at(Block, Inst, Low, High).
of(Param, Low, High) :- param(Param, _, _), signed_hull(Param, Low, High).

Decl unsigned_at(Block, Value, Low, High)
  descr [doc("As range.at, but read without a sign, as a size is. A value that may be 2^63 or more has no row."),
         example("memory.bulk(Call, _, _, Length), inst(Call, Block, _), range.unsigned_at(Block, Length, Low, High)"),
         deferred(), mode("+", "+", "-", "-")]
  bound [/block, /value, /number, /number].
unsigned_at(Block, Value, Low, High) :- version(Block, Value, Node), unsigned_hull(Node, Low, High), Low >= 0.

Decl may_be(Block, Value, Number)
  descr [doc("An integer may be this signed number when a block runs. This knows more than range.at, such as that a tested value is not 0."),
         example(`inst(Divide, Block, "sdiv"), operand(Divide, 1, Divisor), range.may_be(Block, Divisor, 0)`),
         deferred(), mode("+", "+", "+")]
  bound [/block, /value, /number].
may_be(Block, Value, Number) :-
  version(Block, Value, Node), bits(Value, Bits), final(Node, _, Low, High), Signed = fn:if(fn:eq(Bits, 1), fn:minus(0, Number), Number),
  Low <= Signed, Signed <= High.

Decl never_taken(From, To)
  descr [doc("An edge whose test no numbers in the ranges of its operands pass."),
         example("range.never_taken(From, To)")]
  bound [/block, /block].
never_taken(From, To) :- tested(Value, [From, To]), block(To, _), !final([Value, [From, To], 0], _, _, _).

Decl executable(Block)
  descr [doc("A block that can run, given the branches that constants and ranges decide."),
         example("block(Block, _), !range.executable(Block)")]
  bound [/block].
executable(Block) :- entry_block(_, Block).
executable(To) :- executable(From), constant.taken(From, To), !never_taken(From, To).

Decl assume(Value, Low, High)
  descr [doc("State that a parameter, a load or the result of a call always lies between two signed numbers. Of several rows, all hold."),
         example("range.assume(Value, Low, High)"), open()]
  bound [/value, /number, /number].

signed_hull(Node, Low, High) :-
  final(Node, _, From, To), node_bits(Node, Bits), Least = fn:if(fn:eq(Bits, 1), fn:abs(From), From), Most = fn:if(fn:eq(Bits, 1), fn:abs(To), To)
  |> do fn:group_by(Node), let Low = fn:min(Least), let High = fn:max(Most).

unsigned_hull(Node, Low, High) :-
  final(Node, _, From, To), node_bits(Node, Bits), unsigned(From, Bits, Least), unsigned(To, Bits, Most)
  |> do fn:group_by(Node), let Low = fn:min(Least), let High = fn:max(Most).

Decl node_bits(Node, Bits) descr [deferred(), mode("+", "-")].
node_bits(Value, Bits) :- bits(Value, Bits).
node_bits([Value, _, 0], Bits) :- bits(Value, Bits).
