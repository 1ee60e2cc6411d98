# The fixed point.
#
# An edge stays within one function. A call has one for each way through its callee, from an entry to an exit, so
# data comes back only to the call that passed it in. Data whose source is in the function, or in one that has returned
# to it, is rising: it may return to any caller.

Package flow!

# A flow needs no search unless it has a source, and a sink that may be given something else than literals.
origin(Flow, Source) :- source(Flow, Source), wanted(Flow), !dead(Source).
origin(Flow, Inst) :- source_memory(Flow, Inst, _), wanted(Flow), !dead(Inst).

wanted(Flow) :- feeds_sink(Flow, Value), !is_literal(Value), !hands_through(Value).
wanted(Flow) :- feeds_sink(Flow, Value), source(Flow, Source), ssa.value(Source, Value).
wanted(Flow) :- feeds_sink(Flow, Global), initializer(Global, Content), names_variable(Content).

feeds_sink(Flow, Value) :- watched(Flow, _, Value, _).
feeds_sink(Flow, Input) :- feeds_sink(Flow, Value), hands_through(Value), input_of(Value, Input).

# Values that are only ever what they were given. If that is a literal, nothing can be written behind them either.
Decl hands_through(Value) descr [deferred(), mode("+")].
hands_through(Param) :- param(Param, Function, _), calls.target(_, Function), !calls.address_taken(Function).
hands_through(Value) :- pointer.derived(Value, _).

Decl input_of(Value, Input) descr [deferred(), mode("+", "-")].
input_of(Param, Input) :- param(Param, Function, Index), calls.target(Call, Function), ssa.input(Call, Index, Input).
input_of(Pointer, Input) :- pointer.derived(Pointer, Input).
input_of(Gep, Index) :- inst(Gep, _, "getelementptr"), ssa.uses(Gep, _, Index).

Decl reached(Flow, Node) descr [demand([])].
reached(Flow, [/source, Source]) :- origin(Flow, Source).
reached(Flow, Node) :- offered(Flow, Node), !is_rationed(Node).
reached(Flow, Node) :- admitted(Flow, Node, _).

offered(Flow, Node) :- edge(Flow, _, Node), !blocked(Flow, Node).
offered(Flow, Node) :- escape(Flow, _, Node), !blocked(Flow, Node).
offered(Flow, Entry) :- descent(Flow, _, _, Entry).

Decl edge(Flow, Node, Next) descr [demand([])].
edge(Flow, Node, Next) :- reached(Flow, Node), leads(Flow, Node, Next).
edge(Flow, Node, Next) :- descent(Flow, Node, Call, Entry), ends_in(Flow, Entry, Exit), returns(Exit, Call, Next).

descent(Flow, Node, Call, Entry) :- reached(Flow, Node), enters(Node, Call, Entry).

ends_in(Flow, Exit, Exit) :- reached(Flow, Exit), Exit = [/exit, _, _, _, _].
ends_in(Flow, Node, Exit) :- edge(Flow, Node, Next), ends_in(Flow, Next, Exit).

rising(Flow, [/source, Source]) :- origin(Flow, Source).
rising(Flow, Next) :- rising(Flow, Node), edge(Flow, Node, Next).
rising(Flow, Next) :- escape(Flow, _, Next).

escape(Flow, Exit, Next) :- rising(Flow, Exit), returns(Exit, _, Next).
