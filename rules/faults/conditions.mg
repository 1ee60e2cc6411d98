# The values that a condition is seen to have: numbers, or /input for anything that comes from
# outside the function. Arithmetic on numbers alone gives neither, so the sets stay small.

Package faults!

tested(Condition) :- choice(_, _, Condition).
tested(Source) :- computed(Value), operand(Value, _, Source).
tested(Source) :- tested(Phi), phi_incoming(Phi, _, Source, _).
tested(Source) :- tested(Load), closed_load(Load, Object), filled_from(Object, Source).
tested(Pointer) :- tested(Load), closed_load(Load, _), operand(Load, 0, Pointer).

computed(Value) :- tested(Value), opcode(Value, Opcode), !:list:member(Opcode, ["phi", "alloca"]), !fetches(Opcode).
computed(Call) :- tested(Call), pure_call(Call), !fixed_result(Call, _).

fetches(Opcode) :- :list:member(Opcode, ["load", "call", "invoke", "callbr", "atomicrmw", "cmpxchg", "va_arg", "landingpad"]).

seen(Value, /input) :- tested(Value), param(Value, _, _).
seen(Value, /input) :-
  tested(Value), inst(Value, _, Opcode), fetches(Opcode), !ssa.loads(Value, _), !closed_load(Value, _), !pure_call(Value).
seen(Value, /input) :- computed(Value), operand(Value, _, Source), seen(Source, /input).
seen(Load, /input) :- closed_load(Load, _), operand(Load, 0, Pointer), seen(Pointer, /input).
seen(Load, /input) :- closed_load(Load, Object), given_input(Object).
# Only an optimiser makes a counter a phi, and it has dropped the branches that the counter rules out.
seen(Phi, /input) :- tested(Phi), inst(Phi, Header, "phi"), cfg.loop(Header).

seen(Value, Number) :- tested(Value), int_value(Value, Number).
seen(Call, Number) :- tested(Call), fixed_result(Call, Number).
seen(Load, Number) :- closed_load(Load, Global), operand(Load, 0, Global), initializer(Global, Value), int_value(Value, Number).
seen(Phi, What) :- seen(Source, What), phi_incoming(Phi, _, Source, From), inst(Phi, Block, _), tested(Phi), taken(From, Block).

seen(Cast, Result) :- computed(Cast), operand(Cast, 0, Source), number(Source, Number), constant.converts(Cast, Number, Result).
seen(Test, Truth) :- decides(Test, Left, Right), number(Left, One), number(Right, Other), constant.folds(Test, One, Other, Truth).
seen(Compare, Truth) :-
  decides(Compare, Pointer, Null), base(Pointer, _), constant(Null, "null"), property(Compare, "predicate", Predicate),
  constant.compares(Predicate, 1, 0, Truth).

Decl number(Value, Number) bound [/value, /number].
number(Value, Number) :- seen(Value, Number), Number != /input, value_type(Value, _).

# A comparison, or logic on the results of others.
decides(Test, Left, Right) :- computed(Test), inst(Test, _, _), value_type(Test, Type), type_bits(Type, 1), operand(Test, 0, Left), operand(Test, 1, Right).

# Calls whose result depends on their operands alone

suspect_call(Call, Callee) :- suspect(Caller), cfg.function_of(Call, Caller), call(Call, Callee).

pure_call(Call) :- suspect_call(Call, Callee), function(Callee, _), !fetches_input(Callee).
pure_call(Call) :- suspect_call(Call, Callee), library.inspects(Callee), !passes_memory(Call).
pure_call(Call) :- suspect_call(Call, Callee), declaration(Callee, Name), :string:matches(Name, "^llvm[.](expect|is[.]constant)[.]"), !passes_memory(Call).

fixed_result(Call, Number) :- pure_call(Call), call(Call, Callee), entry_block(Callee, Entry), result(_, Entry, Value), int_value(Value, Number).

fetches_input(Function) :-
  suspect_call(_, Function), block(Block, Function), inst(Inst, Block, Opcode), fetches(Opcode), !loads_slot(Inst), !memory.lifetime(Inst, _, _).

Decl loads_slot(Inst) descr [deferred(), mode("+")].
loads_slot(Load) :- inst(Load, _, "load"), operand(Load, 0, Slot), inst(Slot, _, "alloca").

passes_memory(Call) :- suspect_call(Call, _), call_arg(Call, _, Pointer), pointer.is_pointer(Pointer), !into_constant(Pointer).

Decl into_constant(Pointer) descr [deferred(), mode("+")].
into_constant(Pointer) :- base(Pointer, Global), constant.fixed_global(Global, _).
