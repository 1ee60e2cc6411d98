# Which flows need a search: those with a sink that may be given something else than literals.
#
# Most formats and commands are literals that a wrapper hands on. To see that is much cheaper than to follow all input.

Package flow!

wanted(Flow) :- feeds_sink(Flow, Value), !is_literal(Value), !hands_through(Value), !dispatched(Flow, Value), !is_unset(Value).
wanted(Flow) :- feeds_sink(Flow, Value), source(Flow, Source), ssa.value(Source, Value).
wanted(Flow) :- feeds_sink(Flow, Global), initializer(Global, Content), names_variable(Content).
wanted(Flow) :- feeds_sink(Flow, Param), is_unset(Param), may_be_filled(Param).
wanted(Flow) :- dispatched(Flow, Param), calls_back(_, _, Param, _).

feeds_sink(Flow, Value) :- feeds_directly(Flow, Value).
feeds_sink(Flow, Value) :- dispatched(Flow, Param), param(Param, Function, Index), callee(Call, Function), ssa.input(Call, Index, Value).
feeds_sink(Flow, Input) :- feeds_sink(Flow, Value), hands_through(Value), input_of(Value, Input).

feeds_directly(Flow, Value) :- watched(Flow, _, Value, _).
feeds_directly(Flow, Input) :- feeds_directly(Flow, Value), hands_through(Value), input_of(Value, Input).

# The parameter of a virtual method, or of another function whose address is taken.
dispatched(Flow, Param) :- feeds_directly(Flow, Param), param(Param, Function, _), calls.address_taken(Function).

# Nothing is seen to pass this parameter, so it has only the data that its own function puts behind it.
Decl is_unset(Param) descr [deferred(), mode("+")].
is_unset(Param) :- param(Param, Function, _), !callee(_, Function), !calls_back(_, Function, _, _), !hands_through(Param).

may_be_filled(Param) :- feeds_sink(_, Param), param(Param, _, _), ssa.uses(Inst, Index, Param), !only_reads(Inst, Index).
may_be_filled(Param) :- may_be_filled(Inner), input_of(Inner, Param), param(Param, _, _).
may_be_filled(Param) :- source_memory(_, _, Pointer), ssa.value(Pointer, Param), param(Param, _, _).
may_be_filled(Param) :- step(_, _, _, Pointer), ssa.value(Pointer, Param), param(Param, _, _).

Decl only_reads(Inst, Index) descr [deferred(), mode("+", "+")].
only_reads(Comparison, _) :- inst(Comparison, _, "icmp").
only_reads(Call, Index) :- call(Call, Function), library_call(Call, Function), library.format(Function, Index, _).
only_reads(Call, Index) :- plain_call(Call, Callee), param(Param, Callee, Index), feeds_sink(_, Param).

# Values that are only ever what they were given. If that is a literal, nothing can be written behind them either.
Decl hands_through(Value) descr [deferred(), mode("+")].
hands_through(Param) :- param(Param, Function, _), calls.target(_, Function), !calls.address_taken(Function).
hands_through(Value) :- pointer.derived(Value, _).

Decl input_of(Value, Input) descr [deferred(), mode("+", "-")].
input_of(Param, Input) :- param(Param, Function, Index), calls.target(Call, Function), ssa.input(Call, Index, Input).
input_of(Pointer, Input) :- pointer.derived(Pointer, Input).
input_of(Gep, Index) :- inst(Gep, _, "getelementptr"), ssa.uses(Gep, _, Index).
