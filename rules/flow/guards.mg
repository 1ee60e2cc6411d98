# Where a flow stops: its barriers, and the branches that clear a value.

Package flow!

Decl blocked(Flow, Node) descr [deferred(), mode("+", "+")].
blocked(Flow, [/value, Value, _]) :- clean(Flow, Value).
blocked(Flow, [/value, Pointer, []]) :- ignores_addresses(Flow), pointer.is_pointer(Pointer).
blocked(Flow, [/held, Base, _, _, _]) :- clean(Flow, Base).
blocked(Flow, [/operand, _, Value, _]) :- clean(Flow, Value).
blocked(Flow, [/operand, Inst, Value, _]) :- clean_at(Flow, Inst, Value).

clean(Flow, Value) :- barrier(Flow, Operand), ssa.value(Operand, Value).

clean_at(Flow, Inst, Value) :- barrier_at(Flow, Inst, Operand), ssa.value(Operand, Value).
clean_at(Flow, Inst, Pointer) :- barrier_memory(Flow, Inst, Operand), ssa.value(Operand, Pointer).

# The optimiser turns a short branch into a select.
clean_at(Flow, Select, Value) :-
  tests(Flow, Condition, Truth, Tested), decides(Condition, Truth, Whole, Outcome), ssa.uses(Select, 0, Whole), inst(Select, _, "select"),
  ssa.input(Select, fn:if(fn:eq(Outcome, 1), 1, 2), Value), related(Tested, Value), !ssa.input(Select, fn:if(fn:eq(Outcome, 1), 2, 1), Value).

# If a Whole has this Outcome, a comparison or a call has that Truth.
decides(Condition, Truth, Condition, Truth) :-
  tests_here(_, _, _, _), value_type(Condition, Type), type_bits(Type, 1), inst(Condition, _, _), :range(0, 2, Truth).
decides(Condition, Truth, Whole, Outcome) :- tests_here(_, _, _, _), decides(Condition, Truth, Part, PartTruth), guard.implies(Whole, Outcome, Part, PartTruth).

# Guards

guarded(Flow, Value) :- clears(Flow, _, _, Value), made(Value, _).
guarded(Flow, Value) :- cleared_by_call(Flow, _, Value), made(Value, _).

clears(Flow, From, To, Value) :- passes_guard(Flow, From, To, Tested), related(Tested, Value).

passes_guard(Flow, From, To, Value) :- tests(Flow, Condition, Truth, Value), guard.on_edge(From, To, Condition, Truth).
passes_guard(Flow, From, To, Value) :-
  stops_at_bounds(Flow), switch_case(Switch, _, To), !successor(Switch, 0, To), inst(Switch, From, _), ssa.input(Switch, 0, Value).

# A value is clean where a condition of type i1 has this truth.
tests(Flow, Condition, Truth, Value) :- tests_here(Flow, Condition, Truth, Value).
tests(Flow, Condition, Truth, Value) :-
  vouches(Flow, Function, Index, Outcome), plain_call(Call, Function), ssa.input(Call, Index, Value), shown_by(Call, Outcome, Condition, Truth).

tests_here(Flow, Condition, Truth, Value) :-
  guard(Flow, Stated, Outcome, Operand), ssa.value(Stated, Test), ssa.value(Operand, Value), shown_by(Test, Outcome, Condition, Truth).
tests_here(Flow, Compare, Truth, Value) :- stops_at_bounds(Flow), limits(Compare, Truth, Value).

Decl shown_by(Test, Outcome, Condition, Truth) descr [deferred(), mode("+", "+", "-", "-")].
shown_by(Condition, Truth, Condition, Truth) :- value_type(Condition, Type), type_bits(Type, 1).
shown_by(Test, Outcome, Compare, Truth) :- related(Test, Result), holds_if(Compare, Truth, Result, Predicate, Bound), shows(Predicate, Bound, Outcome).

limits(Compare, Truth, Value) :-
  holds_if(Compare, Truth, Value, Predicate, Bound), :list:member(Predicate, ["eq", "ult", "ule", "slt", "sle"]),
  !constant(Value, _), !pointer.is_pointer(Value), !counts_up_to(Bound, Compare).
# The optimiser may test a range by subtracting its end.
limits(Compare, Truth, Value) :-
  holds_if(Compare, Truth, Value, Predicate, Bound), :list:member(Predicate, ["ugt", "uge"]), int_value(Bound, Number), Number < 0, inst(Value, _, "add").

holds_if(Compare, Truth, Left, Predicate, Right) :- compares_if(Compare, Truth, Left, Predicate, Right).
holds_if(Compare, Truth, Right, Mirrored, Left) :- compares_if(Compare, Truth, Left, Predicate, Right), guard.predicate(Predicate, _, Mirrored).

Decl compares_if(Compare, Truth, Left, Predicate, Right) descr [deferred()].
compares_if(Compare, 1, Left, Predicate, Right) :- inst(Compare, _, "icmp"), guard.comparison(Compare, Left, Predicate, Right).
compares_if(Compare, 0, Left, Negated, Right) :-
  inst(Compare, _, "icmp"), guard.comparison(Compare, Left, Predicate, Right), guard.predicate(Predicate, Negated, _).

Decl shows(Predicate, Bound, Outcome) descr [deferred(), mode("+", "+", "+")].
shows("eq", Bound, 0) :- number(Bound, 0).
shows(Predicate, Bound, 1) :- number(Bound, Number), constant.compares(Predicate, 0, Number, 0).

Decl number(Constant, Number) descr [deferred(), mode("+", "-")].
number(Constant, Number) :- int_value(Constant, Number).
number(Null, 0) :- constant(Null, "null").

# That a loop has counted up to a number does not limit the number.
Decl counts_up_to(Bound, Compare) descr [deferred(), mode("+", "+")].
counts_up_to(Bound, Compare) :-
  core(Bound, Counter), ssa.phi(Counter, Header), ssa.incoming(Counter, _, Stepped), variant(Stepped, Counter), inst(Compare, Block, _),
  cfg.loop_exit(Header, Block, _).

# Compilers convert a number anew for each use, and test a range by subtracting its start. Such variants share a guard.

Decl related(Value, Other) descr [deferred(), mode("+", "-")].
related(Value, Core) :- core(Value, Core).
related(Value, Other) :- core(Value, Core), variant(Other, Core).

Decl core(Value, Core) descr [deferred(), mode("+", "-")].
core(Value, fn:if(fn:variant(Value, Core), Core, Value)).

variant(Inst, Source) :- varies(Inst, Source), !varies(Source, _).
variant(Inst, Core) :- variant(Source, Core), varies(Inst, Source).

varies(Cast, Source) :- :list:member(Opcode, ["zext", "sext", "trunc", "freeze"]), inst(Cast, _, Opcode), ssa.input(Cast, 0, Source), !constant(Source, _).
varies(Inst, Source) :-
  :list:member(Opcode, ["add", "sub", "mul", "shl"]), inst(Inst, _, Opcode), operand(Inst, 1, Amount), int_value(Amount, _), ssa.input(Inst, 0, Source),
  !constant(Source, _).

# Functions that test an argument, and either return the outcome or do not return if the test fails.

tests_param(Flow, Function, Index, Condition, Truth) :- tests_here(Flow, Condition, Truth, Value), core(Value, Param), param(Param, Function, Index).

passed_edge(Flow, Function, Index, From, To) :- tests_param(Flow, Function, Index, Condition, Truth), guard.on_edge(From, To, Condition, Truth).

# Some way from the entry gets to a block without passing the test.
untested(Flow, Function, Index, Entry) :- tests_param(Flow, Function, Index, _, _), entry_block(Function, Entry), is_short(Function).
untested(Flow, Function, Index, To) :- untested(Flow, Function, Index, From), constant.taken(From, To), !passed_edge(Flow, Function, Index, From, To).

Decl most_blocks(Blocks) descr [constant(32)].

is_short(Function) :- blocks_of(Function, Count), Count <= fn:most_blocks().

blocks_of(Function, Count) :- block(_, Function) |> do fn:group_by(Function), let Count = fn:count().

tests_argument(Flow, Function, Index) :- untested(Flow, Function, Index, _), returns_from(Function, _, _).

returns_untested(Flow, Function, Index, Return) :- untested(Flow, Function, Index, Block), returns_from(Function, Block, Return).

insists(Flow, Call, Value) :-
  tests_argument(Flow, Function, Index), !returns_untested(Flow, Function, Index, _), plain_call(Call, Function), ssa.input(Call, Index, Value).

cleared_by_call(Flow, Call, Value) :- insists(Flow, Call, Tested), related(Tested, Value).

vouches(Flow, Function, Index, Outcome) :-
  returns_untested(Flow, Function, Index, Return), operand(Return, 0, Result), value_type(Result, Type), type_kind(Type, "integer"),
  :range(0, 2, Outcome), !may_answer(Flow, Function, Index, Outcome).
vouches(Flow, Function, Index, Outcome) :-
  guard(Flow, Stated, Outcome, Operand), ssa.value(Stated, Test), result_of(Function, Return, Test), inst(Return, Block, _),
  !returns_elsewhere(Function, Block),
  ssa.value(Operand, Value), core(Value, Param), param(Param, Function, Index).

# The results that a function may have without having passed its test.
answer(Flow, Function, Index, Result) :- returns_untested(Flow, Function, Index, Return), ssa.input(Return, 0, Result).
answer(Flow, Function, Index, Input) :-
  answer(Flow, Function, Index, Phi), arrives(Input, From, To, Phi), untested(Flow, Function, Index, From), !passed_edge(Flow, Function, Index, From, To).
answer(Flow, Function, Index, Input) :- answer(Flow, Function, Index, Cast), widens(Cast, Input).

Decl widens(Cast, Input) descr [deferred(), mode("+", "-")].
widens(Cast, Input) :- inst(Cast, _, Opcode), :list:member(Opcode, ["zext", "sext"]), ssa.input(Cast, 0, Input).

may_answer(Flow, Function, Index, fn:if(fn:eq(Number, 0), 0, 1)) :- answer(Flow, Function, Index, Result), int_value(Result, Number).
may_answer(Flow, Function, Index, Outcome) :-
  answer(Flow, Function, Index, Result), !int_value(Result, _), !ssa.phi(Result, _), !widens(Result, _), :range(0, 2, Outcome),
  !is_test(Flow, Function, Index, Result, Outcome).

is_test(Flow, Function, Index, Whole, Outcome) :- tests_param(Flow, Function, Index, Condition, Truth), decides(Condition, Truth, Whole, Outcome).

# Bounds without a branch

clean(Flow, Call) :- stops_at_bounds(Flow), declaration(Function, Symbol), :string:matches(Symbol, "^llvm[.][su]min[.]"), call(Call, Function).
clean_at(Flow, Inst, Value) :- stops_at_bounds(Flow), :list:member(Opcode, ["urem", "srem"]), inst(Inst, _, Opcode), ssa.input(Inst, 0, Value).
clean(Flow, Inst) :- stops_at_bounds(Flow), inst(Inst, _, "and"), operand(Inst, 1, Mask), int_value(Mask, Bits), Bits >= 0, Bits < 255.
