# What keeps an unknown from growing or shrinking.
#
# A test gives a slack: a sum that is at least 0 beyond its edge, as n - lap - 1 is for `i < n`. A site is
# [Block, Next]: a block, and the successor, call or arm that the search came back from, or /any.

Package extent!

slack([From, To], Slack) :-
  difference(From, To, Predicate, Gap), side(Predicate, Sign, Least), plus([fn:minus(0, Least), []], Gap, Sign, Raw), reduced(Raw, Slack).

slack([From, To], Slack) :-
  guard.compares_on_edge(From, To, Left, Predicate, _), :list:member(Predicate, ["ult", "ule"]), !pointer.is_pointer(Left), sum(Left, Raw), reduced(Raw, Slack).

# Several cases of a switch lead here.
slack([From, To], Slack) :-
  case_span(From, To, Value, Low, High), Low < High, sum(Value, Sum), Sum != [_, []],
  :list:member([Constant, Sign], [[High, -1], [fn:minus(0, Low), 1]]), plus([Constant, []], Sum, Sign, Raw), reduced(Raw, Slack).

case_span(From, To, Value, Low, High) :-
  switch_case(Switch, Case, To), !successor(Switch, 0, To), number(Case, Number), inst(Switch, From, _), ssa.input(Switch, 0, Value)
  |> do fn:group_by(From, To, Value), let Low = fn:min(Number), let High = fn:max(Number).

# Sums see through memory where ranges do not, so they decide some more tests.
ruled_out(Block) :-
  guard.compares_from(Block, Left, Predicate, Right), !number(Left, _), sum(Left, [One, []]), sum(Right, [Other, []]),
  constant.compares(Predicate, One, Other, 0).
ruled_out(Block) :- ruled_out(Above), cfg.idom(Block, Above).

# Right minus Left, times the sign, is at least so much.
side(Predicate, 1, 1) :- :list:member(Predicate, ["slt", "ult"]).
side(Predicate, 1, 0) :- :list:member(Predicate, ["sle", "ule", "eq"]).
side(Predicate, -1, 1) :- :list:member(Predicate, ["sgt", "ugt"]).
side(Predicate, -1, 0) :- :list:member(Predicate, ["sge", "uge", "eq"]).

difference(From, To, Predicate, Gap) :-
  guard.compares_on_edge(From, To, Left, Predicate, Right), sum(Left, A), compared_sum(Predicate, Right, B), plus(B, A, -1, Gap), Gap != [_, []].

# A loop that looks for the end of a string compares its lap with the length.
difference(From, To, fn:if(fn:eq(Predicate, "ne"), "ult", "eq"), Gap) :-
  scans(Load, Loop, Entry, String), guard.compares_on_edge(From, To, Load, Predicate, Zero), number(Zero, 0), :list:member(Predicate, ["eq", "ne"]),
  length_unknown(Entry, String, 1, Length), plus(fn:alone(Length), fn:alone([/lap, Loop]), -1, Gap).

Decl compared_sum(Predicate, Value, Sum) descr [deferred(), mode("+", "+", "-")].
compared_sum(Predicate, Value, Sum) :- sum(Value, Sum), !unsigned_constant(Predicate, Value).
compared_sum(Predicate, Value, [Number, []]) :- unsigned_constant(Predicate, Value), constant.natural(Value, Number), small_constant(Number).

Decl unsigned_constant(Predicate, Value) descr [deferred(), mode("+", "+")].
unsigned_constant(Predicate, Value) :- number(Value, _), :string:starts_with(Predicate, "u").

# A loop that ends when its counter meets a bound comes at that from one side.
slack([From, To], Slack) :-
  difference(From, To, "ne", Gap), Gap = [_, Terms], has_term(Terms, [/lap, Loop], Factor), cfg.loop_exit(Loop, From, _),
  plus([ -1, []], Gap, fn:if(fn:lt(Factor, 0), 1, -1), Raw), reduced(Raw, Slack).

Decl reduced(Slack, Reduced) descr [deferred(), mode("+", "-")].
reduced([Constant, [[A, Factor]]], [fn:floored(Constant, Divisor), [[A, fn:div(Factor, Divisor)]]]) :- Divisor = fn:abs(Factor).
reduced([Constant, [[A, First], [B, Second]]], [fn:floored(Constant, Divisor), [[A, fn:div(First, Divisor)], [B, fn:div(Second, Divisor)]]]) :-
  Divisor = fn:gcd(First, Second).
reduced([Constant, Terms], [Constant, Terms]) :- fn:list:len(Terms) > 2.

Decl floored(Number, Divisor, Quotient) descr [deferred(), mode("+", "+", "-")].
floored(Number, Divisor, fn:div(fn:if(fn:lt(Number, 0), fn:minus(Number, fn:minus(Divisor, 1)), Number), Divisor)).

# The limits of each unknown, and the edge beyond which they hold

Decl direction(Factor, Direction) descr [deferred(), mode("+", "-")].
direction(Factor, fn:if(fn:gt(Factor, 0), /up, /down)).

limit(Unknown, fn:direction(fn:minus(0, Factor)), Edge, Edge, Slack) :-
  slack(Edge, Slack), Slack = [_, Terms], has_term(Terms, Unknown, Factor), !much_tested(Unknown), !outer_lap(Unknown, Terms).
limit([/lap, Loop], /down, /everywhere, /nature, fn:alone([/lap, Loop])) :- steps(_, Loop, _, _).

# A lap begins only if the one before it passed the tests on its way round.
limit([/lap, Loop], /up, /everywhere, Edge, [fn:minus(Constant, Factor), Terms]) :-
  slack(Edge, [Constant, Terms]), has_term(Terms, [/lap, Loop], Factor), Factor < 0, !outer_lap([/lap, Loop], Terms),
  cfg.sole_latch(Loop, Latch), passed([Latch, Loop], Edge).

# An inner loop runs only in those laps of the outer one in which its own first lap passes the test.
limit([/lap, Outer], fn:direction(fn:minus(0, Factor)), Edge, Edge, Slack) :-
  may_be_skipped(_, Edge, Slack), Slack = [_, Terms], has_term(Terms, [/lap, Outer], Factor), !outer_lap([/lap, Outer], Terms).

may_be_skipped(Loop, [From, To], Slack) :-
  slack([From, To], [Constant, Terms]), has_term(Terms, [/lap, Loop], Factor), Factor < 0, cfg.loop_exit(Loop, From, _), !outer_lap([/lap, Loop], Terms),
  Others = fn:set:difference(Terms, [[[/lap, Loop], Factor]]), has_term(Others, [/lap, _], _), reduced([Constant, Others], Slack), !always_holds(Slack).

Decl always_holds(Slack) descr [deferred(), mode("+")].
always_holds([Constant, [[[/lap, _], 1]]]) :- Constant >= 0.
always_holds([Constant, [[[/lap, Loop], -1]]]) :- range.trip_count(Loop, Count), fn:minus(Count, 1) <= Constant.

# In `j < i`, it is j that follows i.
Decl outer_lap(Unknown, Terms) descr [deferred(), mode("+", "+")].
outer_lap([/lap, Loop], Terms) :- has_term(Terms, [/lap, Inner], _), cfg.strictly_dominates(Loop, Inner).

# Remainders, minima and counts of input are limits too.
limit([/value, Inst], /up, /everywhere, /nature, Slack) :-
  at_most(Inst, Bound, Less), sum(Bound, Sum), plus(Sum, [Less, [[[/value, Inst], 1]]], -1, Slack).

at_most(Inst, Divisor, 1) :- :list:member(Opcode, ["urem", "srem"]), inst(Inst, _, Opcode), ssa.input(Inst, 1, Divisor).
at_most(Call, Operand, 0) :-
  declaration(Function, Symbol), :string:matches(Symbol, "^llvm[.][su]min[.]"), call(Call, Function), call_arg(Call, _, Argument),
  Operand = fn:origin(Argument).
at_most(Call, Count, 0) :- range.counts_up_to(Function, Index), call(Call, Function), ssa.input(Call, Index, Count).

# At a site

Decl passed(Site, Edge) descr [deferred(), mode("+", "+")].
passed(_, /everywhere).
passed(Edge, Edge).
passed([Block, _], [From, To]) :- guard.comes_before(From, To, First), cfg.dominates(First, Block).

Decl limit_at(Site, Unknown, Direction, Test, Slack) descr [deferred(), mode("+", "+", "+", "-", "-")].
limit_at(Site, Unknown, Direction, Test, Slack) :- limit(Unknown, Direction, Edge, Test, Slack), passed(Site, Edge).

Decl tightest(Site, Unknown, Direction, Test, Slack) descr [deferred(), mode("+", "+", "+", "-", "-")].
tightest(Site, Unknown, Direction, Test, Slack) :-
  limit_at(Site, Unknown, Direction, Test, Slack), !undercut(Site, Unknown, Direction, Slack), !excluded(Site, Unknown, Slack),
  !tested_in_disguise(Site, Unknown).

Decl undercut(Site, Unknown, Direction, Slack) descr [deferred(), mode("+", "+", "+", "+")].
undercut(Site, Unknown, Direction, [Constant, Terms]) :- limit_at(Site, Unknown, Direction, _, [Less, Terms]), Less < Constant.
undercut(Site, [/value, Value], /up, [Most, [[_, -1]]]) :- between(Site, Value, _, High), High < Most.
undercut(_, [/lap, Loop], /up, [Most, [[_, -1]]]) :- range.laps(Loop, _, Laps), Laps < Most.

# Sums drop extensions, so a value that is extended with zeros is read without a sign.
Decl between(Site, Value, Low, High) descr [deferred(), mode("+", "+", "-", "-")].
between(Site, Value, Low, High) :- signed_between(Site, Value, Low, High), !needs_all_bits(Value, Low).
between(Site, Value, Low, High) :-
  signed_between(Site, Value, Least, _), needs_all_bits(Value, Least), Site = [Block, _], range.unsigned_at(Block, Value, Low, High).

Decl needs_all_bits(Value, Least) descr [deferred(), mode("+", "+")].
needs_all_bits(Value, Least) :- Least < 0, signless(Value, _).

Decl signed_between(Site, Value, Low, High) descr [deferred(), mode("+", "+", "-", "-")].
signed_between([From, To], Value, Low, High) :- block_edge(From, To), range.on_edge(From, To, Value, Low, High).
signed_between([Block, Next], Value, Low, High) :- !block_edge(Block, Next), range.at(Block, Value, Low, High).

signless(Value, Bits) :- read_without_sign(Source, Bits), sum(Source, fn:alone([/value, Value])), width(Value, Bits).

read_without_sign(Source, Bits) :- zero_extends(_, Source, Bits).
read_without_sign(Option, Bits) :- signless(Phi, Bits), Bits < 32, option(Phi, _, _, Option).
read_without_sign(Argument, Bits) :-
  signless(Param, Bits), Bits < 32, param(Param, Function, Index), sole_callee(Call, Function), ssa.input(Call, Index, Argument).

Decl width(Value, Bits) descr [deferred(), mode("+", "-")].
width(Value, Bits) :- value_type(Value, Type), type_bits(Type, Bits).
width(Join, Bits) :- ssa.join(Join, Variable, _), ssa.variable_type(Variable, Type), type_bits(Type, Bits).

# In `i <= 8 && i != 8`, the limit is not reached.
Decl excluded(Site, Unknown, Slack) descr [deferred(), mode("+", "+", "+")].
excluded(Site, Unknown, Slack) :- hole(Unknown, Slack, Edge), passed(Site, Edge).

hole(Unknown, Slack, [From, To]) :-
  difference(From, To, "ne", Gap), :list:member(Sign, [1, -1]), plus([0, []], Gap, Sign, Raw), reduced(Raw, Slack), Slack = [_, Terms],
  has_term(Terms, Unknown, _), !much_tested(Unknown).

# A test of n / 8 or of valid(n) may limit n in ways that sums do not show.
Decl tested_in_disguise(Site, Unknown) descr [deferred(), mode("+", "+")].
tested_in_disguise(Site, Unknown) :- disguise(Unknown, Edge), passed(Site, Edge).

disguise(Unknown, Edge) :- tested(Edge, Inst), computed_from(Inst, Unknown), !much_tested(Unknown).
disguise(Unknown, /everywhere) :- much_tested(Unknown).

tested_on([From, To], Unknown) :- difference(From, To, _, [_, Terms]), has_term(Terms, Unknown, _).

tested(Edge, Value) :- tested_on(Edge, [/value, Value]).
tested([From, To], Call) :- guard.on_edge(From, To, Call, _), call_target(Call, _).

computed_from(Inst, Unknown) :-
  tested(_, Inst), inst(Inst, _, Opcode), !:list:member(Opcode, ["load", "phi"]), !library_call(Inst), ssa.uses(Inst, _, Operand), !pointer.is_pointer(Operand),
  sum(Operand, [_, Terms]), has_term(Terms, Unknown, _).

library_call(Call) :- library.described(Function), call(Call, Function).

Decl unhindered(Site, Unknown, Direction) descr [deferred(), mode("+", "+", "+")].
unhindered(Site, Unknown, Direction) :- !limit_at(Site, Unknown, Direction, _, _), !tested_in_disguise(Site, Unknown), !has_hole(Site, Unknown).

# Tests against 0 and -1 look for failure, not for size.
Decl has_hole(Site, Unknown) descr [deferred(), mode("+", "+")].
has_hole(Site, Unknown) :- hole(Unknown, Slack, Edge), Slack != [0, [_]], Slack != [1, [_]], Slack != [ -1, [_]], passed(Site, Edge).

# What decides whether a block runs: one unknown, or /top for several. One that runs in every call has no row.
# Laps do not count, nor does a test whether a parameter or new memory is null.

Decl depends_on(Block, Unknown) descr [fundep([Block], [Unknown]), merge([Unknown], "flat")].
depends_on(Block, Unknown) :- cfg.controls(Branch, Block), decided_by(Branch, Unknown).
depends_on(Block, Unknown) :- depends_on(Branch, Unknown), cfg.controls(Branch, Block).

decided_by(Block, Unknown) :- forks(Block), tested_on([Block, _], Unknown), Unknown != [/lap, _], !null_test(Block).
decided_by(Block, /top) :- forks(Block), !difference(Block, _, _, _).

forks(Block) :- constant.taken(Block, One), constant.taken(Block, Other), One != Other, !ends_in_invoke(Block).

ends_in_invoke(Block) :- inst(_, Block, "invoke").

null_test(Block) :-
  guard.compares_on_edge(Block, _, Pointer, "eq", Null), constant(Null, "null"), sum(Pointer, fn:alone([/value, Base])), given_or_new(Base).

given_or_new(Param) :- param(Param, _, _).
given_or_new(Call) :- size(Call, _), call_target(Call, _).
