# The values that a condition is seen to have: numbers, or /input for anything that comes from
# outside the function. Arithmetic on numbers alone gives neither, so the sets stay small.

Package faults!

Decl tested(Value) descr [private()] bound [/value].
tested(Condition) :- choice(_, _, Condition).
tested(Source) :- computed(Value), operand(Value, _, Source).
tested(Source) :- tested(Phi), phi_incoming(Phi, _, Source, _).
tested(Source) :- tested(Load), closed_load(Load, Object), filled_from(Object, Source).
tested(Pointer) :- tested(Load), closed_load(Load, _), operand(Load, 0, Pointer).
tested(Source) :- tested_variable(Variable), variable_store(_, Variable, Source).

Decl computed(Value) descr [private()] bound [/value].
computed(Value) :- tested(Value), opcode(Value, Opcode), !:list:member(Opcode, ["phi", "alloca"]), !fetches(Opcode).
computed(Call) :- tested(Call), pure_call(Call), !fixed_result(Call, _).

Decl fetches(Opcode) descr [private()] bound [/string].
fetches(Opcode) :- :list:member(Opcode, ["load", "call", "invoke", "callbr", "atomicrmw", "cmpxchg", "va_arg", "landingpad"]).

Decl seen(Value, What) descr [private(), demand([])] bound [/value, fn:Union(/number, /name)].
seen(Value, /input) :- tested(Value), param(Value, _, _).
seen(Value, /input) :-
  tested(Value), inst(Value, _, Opcode), fetches(Opcode), !variable_load(Value, _), !closed_load(Value, _), !pure_call(Value).
seen(Value, /input) :- computed(Value), operand(Value, _, Source), seen(Source, /input).
seen(Load, /input) :- closed_load(Load, _), operand(Load, 0, Pointer), seen(Pointer, /input).
seen(Load, /input) :- closed_load(Load, Object), given_input(Object).
# Only an optimiser makes a counter a phi, and it has dropped the branches that the counter rules out.
seen(Phi, /input) :- tested(Phi), inst(Phi, Header, "phi"), cfg.loop(Header).

seen(Value, Number) :- tested(Value), int_value(Value, Number).
seen(Call, Number) :- tested(Call), fixed_result(Call, Number).
seen(Load, Number) :- closed_load(Load, Global), operand(Load, 0, Global), initializer(Global, Value), int_value(Value, Number).
seen(Phi, What) :- seen(Source, What), phi_incoming(Phi, _, Source, From), inst(Phi, Block, _), tested(Phi), taken(From, Block).
seen(Load, What) :- held(Load, What).

seen(Value, Number) :- keeps(Value, Source, Most), seen(Source, Number), is_number(Number), Number >= 0, Number <= Most.
seen(Value, fn:minus(1, Truth)) :- negation(Value, Source), seen(Source, Truth), is_number(Truth).
seen(Compare, Truth) :- order(Compare, Order), property(Compare, "predicate", Predicate), outcome(Predicate, Order, Truth).

Decl is_number(What) descr [private(), deferred(), mode("+")] bound [fn:Union(/number, /name)].
is_number(What) :- What != /input .

# A cast leaves the numbers from 0 to Most as they are.
Decl keeps(Cast, Source, Most) descr [private()] bound [/value, /value, /number].
keeps(Cast, Source, Most) :- operation(Cast, "zext", Source), Most = 9223372036854775807.
keeps(Cast, Source, Most) :- operation(Cast, "sext", Source), value_type(Source, Type), largest(Type, Most), Most > 1.
keeps(Cast, Source, Most) :- operation(Cast, "trunc", Source), value_type(Cast, Type), largest(Type, Most).

Decl operation(Value, Opcode, First) descr [private(), deferred()] bound [/value, /string, /value].
operation(Value, Opcode, First) :- computed(Value), opcode(Value, Opcode), operand(Value, 0, First).

Decl largest(Type, Most) descr [private(), deferred(), mode("+", "-")] bound [/type, /number].
largest(Type, fn:greatest(1, fn:shift:right(9223372036854775807, fn:minus(64, fn:least(Bits, 64))))) :- type_bits(Type, Bits).

Decl negation(Value, Source) descr [private()] bound [/value, /value].
negation(Value, Source) :- operation(Value, "xor", Source), operand(Value, 1, True), int_value(True, 1), value_type(True, Type), type_bits(Type, 1).

# The sign of the difference of a comparison's operands.
Decl order(Compare, Sign) descr [private(), demand([])] bound [/value, /number].
order(Compare, Sign) :-
  operation(Compare, "icmp", Left), operand(Compare, 1, Right), seen(Left, A), seen(Right, B), is_number(A), is_number(B),
  bias(Compare, Bias), sign(fn:bit:xor(A, Bias), fn:bit:xor(B, Bias), Sign).
order(Compare, 1) :- operation(Compare, "icmp", Pointer), base(Pointer, _), operand(Compare, 1, Null), constant(Null, "null").

# With the top bit flipped, signed numbers are in the order of unsigned ones.
Decl bias(Compare, Bits) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
bias(Compare, fn:bit:not(9223372036854775807)) :- property(Compare, "predicate", Predicate), :string:starts_with(Predicate, "u").
bias(Compare, 0) :- property(Compare, "predicate", Predicate), !:string:starts_with(Predicate, "u").

Decl sign(A, B, Sign) descr [private(), deferred(), mode("+", "+", "-")] bound [/number, /number, /number].
sign(A, B, -1) :- A < B.
sign(A, B, 0) :- A = B.
sign(A, B, 1) :- A > B.

Decl outcome(Predicate, Sign, Truth) descr [private()] bound [/string, /number, /number].
outcome(Predicate, fn:minus(Index, 1), Truth) :-
  :list:member(Row, [
    fn:pair(["eq"], [0, 1, 0]), fn:pair(["slt", "ult"], [1, 0, 0]), fn:pair(["sgt", "ugt"], [0, 0, 1]),
    fn:pair(["ne"], [1, 0, 1]), fn:pair(["sge", "uge"], [0, 1, 1]), fn:pair(["sle", "ule"], [1, 1, 0])]),
  :list:member(Predicate, fn:pair:fst(Row)), :list:at(fn:pair:snd(Row), Index, Truth).

# Calls whose result depends on their operands alone

Decl suspect_call(Call, Callee) descr [private()] bound [/inst, /global].
suspect_call(Call, Callee) :- suspect(Caller), block(Block, Caller), inst(Call, Block, _), call(Call, Callee).

Decl pure_call(Call) descr [private()] bound [/inst].
pure_call(Call) :- suspect_call(Call, Callee), function(Callee, _), !fetches_input(Callee).
pure_call(Call) :-
  suspect_call(Call, Callee), declaration(Callee, Name), :string:matches(Name, "^(strn?len|strn?cmp|memcmp|llvm[.](expect|is[.]constant)[.].*)$"),
  !passes_memory(Call).

Decl fixed_result(Call, Number) descr [private()] bound [/inst, /number].
fixed_result(Call, Number) :- pure_call(Call), call(Call, Callee), entry_block(Callee, Entry), result(_, Entry, Value), int_value(Value, Number).

Decl fetches_input(Function) descr [private()] bound [/function].
fetches_input(Function) :-
  suspect_call(_, Function), block(Block, Function), inst(Inst, Block, Opcode), fetches(Opcode), !loads_slot(Inst), !marks_lifetime(Inst).

Decl loads_slot(Inst) descr [private(), deferred(), mode("+")] bound [/inst].
loads_slot(Load) :- inst(Load, _, "load"), operand(Load, 0, Slot), inst(Slot, _, "alloca").

Decl passes_memory(Call) descr [private()] bound [/inst].
passes_memory(Call) :- suspect_call(Call, _), call_arg(Call, _, Pointer), value_type(Pointer, Type), type_kind(Type, "pointer"), !into_constant(Pointer).

Decl into_constant(Pointer) descr [private(), deferred(), mode("+")] bound [/value].
into_constant(Pointer) :- base(Pointer, Global), fixed(Global).
