# Where a flow stops: its barriers, and the branches that clear a value.

Package flow!

Decl blocked(Flow, Node) descr [deferred(), mode("+", "+")].
blocked(Flow, [/value, Value, _]) :- clean(Flow, Value).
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

decides(Condition, Truth, Condition, Truth) :- tests(_, Condition, Truth, _).
decides(Condition, Truth, Whole, Outcome) :- decides(Condition, Truth, Part, PartTruth), guard.implies(Whole, Outcome, Part, PartTruth).

# Guards

guarded(Flow, Value) :- clears(Flow, _, _, Value), made(Value, _).

clears(Flow, From, To, Value) :- passes_guard(Flow, From, To, Tested), related(Tested, Value).

passes_guard(Flow, From, To, Value) :- tests(Flow, Condition, Truth, Value), guard.on_edge(From, To, Condition, Truth).
passes_guard(Flow, From, To, Value) :- stops_at_bounds(Flow), switch_case(Switch, _, To), !successor(Switch, 0, To), inst(Switch, From, _), ssa.input(Switch, 0, Value).

# A value is clean where a condition of type i1 has this truth.
tests(Flow, Condition, Outcome, Value) :- stated(Flow, Condition, Outcome, Value), value_type(Condition, Type), type_bits(Type, 1).
tests(Flow, Compare, Truth, Value) :-
  stated(Flow, Test, Outcome, Value), related(Test, Result), holds_if(Compare, Truth, Result, Predicate, Bound), shows(Predicate, Bound, Outcome).
tests(Flow, Compare, Truth, Value) :-
  stops_at_bounds(Flow), holds_if(Compare, Truth, Value, Predicate, Bound), :list:member(Predicate, ["eq", "ult", "ule", "slt", "sle"]),
  !constant(Value, _), !pointer.is_pointer(Value), !counts_up_to(Bound, Compare).

stated(Flow, Origin, Outcome, Value) :- guard(Flow, Test, Outcome, Operand), ssa.value(Test, Origin), ssa.value(Operand, Value).

holds_if(Compare, Truth, Left, Predicate, Right) :- compares_if(Compare, Truth, Left, Predicate, Right).
holds_if(Compare, Truth, Right, Mirrored, Left) :- compares_if(Compare, Truth, Left, Predicate, Right), guard.predicate(Predicate, _, Mirrored).

Decl compares_if(Compare, Truth, Left, Predicate, Right) descr [deferred()].
compares_if(Compare, 1, Left, Predicate, Right) :- inst(Compare, _, "icmp"), guard.comparison(Compare, Left, Predicate, Right).
compares_if(Compare, 0, Left, Negated, Right) :- inst(Compare, _, "icmp"), guard.comparison(Compare, Left, Predicate, Right), guard.predicate(Predicate, Negated, _).

Decl shows(Predicate, Bound, Outcome) descr [deferred(), mode("+", "+", "+")].
shows("eq", Bound, 0) :- number(Bound, 0).
shows(Predicate, Bound, 1) :- number(Bound, Number), constant.compares(Predicate, 0, Number, 0).

Decl number(Constant, Number) descr [deferred(), mode("+", "-")].
number(Constant, Number) :- int_value(Constant, Number).
number(Null, 0) :- constant(Null, "null").

# That a loop has counted up to a number does not limit the number.
Decl counts_up_to(Bound, Compare) descr [deferred(), mode("+", "+")].
counts_up_to(Bound, Compare) :-
  core(Bound, Counter), ssa.phi(Counter, Header), ssa.incoming(Counter, _, Stepped), variant(Stepped, Counter), inst(Compare, Block, _), cfg.loop_exit(Header, Block, _).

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
  :list:member(Opcode, ["add", "sub", "mul", "shl"]), inst(Inst, _, Opcode), operand(Inst, 1, Amount), int_value(Amount, _), ssa.input(Inst, 0, Source), !constant(Source, _).

# Bounds without a branch

clean(Flow, Call) :- stops_at_bounds(Flow), declaration(Function, Symbol), :string:matches(Symbol, "^llvm[.][su]min[.]"), call(Call, Function).
clean_at(Flow, Inst, Value) :- stops_at_bounds(Flow), :list:member(Opcode, ["urem", "srem"]), inst(Inst, _, Opcode), ssa.input(Inst, 0, Value).
clean(Flow, Inst) :- stops_at_bounds(Flow), inst(Inst, _, "and"), operand(Inst, 1, Mask), int_value(Mask, Bits), Bits >= 0, Bits < 255.
