# Which flows need a search: those with a sink that may be given something else than literals.
#
# Most formats and commands are literals that a wrapper hands on. To see that is much cheaper than to follow all input.

Package flow!

wanted(Flow) :- feeds_sink(Flow, Value), !is_literal(Value), !hands_through(Value), !dispatched(Flow, Value).
wanted(Flow) :- feeds_sink(Flow, Value), source(Flow, Source), ssa.value(Source, Value).
wanted(Flow) :- feeds_sink(Flow, Global), initializer(Global, Content), names_variable(Content).
wanted(Flow) :- dispatched(Flow, Param), param(Param, Function, _), !callee(_, Function).
wanted(Flow) :- dispatched(Flow, Param), calls_back(_, _, Param, _).

feeds_sink(Flow, Value) :- feeds_directly(Flow, Value).
feeds_sink(Flow, Value) :- dispatched(Flow, Param), param(Param, Function, Index), callee(Call, Function), ssa.input(Call, Index, Value).
feeds_sink(Flow, Input) :- feeds_sink(Flow, Value), hands_through(Value), input_of(Value, Input).

feeds_directly(Flow, Value) :- watched(Flow, _, Value, _).
feeds_directly(Flow, Input) :- feeds_directly(Flow, Value), hands_through(Value), input_of(Value, Input).

# The parameter of a virtual method, or of another function whose address is taken.
dispatched(Flow, Param) :- feeds_directly(Flow, Param), param(Param, Function, _), calls.address_taken(Function).

# Values that are only ever what they were given. If that is a literal, nothing can be written behind them either.
Decl hands_through(Value) descr [deferred(), mode("+")].
hands_through(Param) :- param(Param, Function, _), calls.target(_, Function), !calls.address_taken(Function).
hands_through(Value) :- pointer.derived(Value, _).

Decl input_of(Value, Input) descr [deferred(), mode("+", "-")].
input_of(Param, Input) :- param(Param, Function, Index), calls.target(Call, Function), ssa.input(Call, Index, Input).
input_of(Pointer, Input) :- pointer.derived(Pointer, Input).
input_of(Gep, Index) :- inst(Gep, _, "getelementptr"), ssa.uses(Gep, _, Index).
