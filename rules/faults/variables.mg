# What a condition reads from memory.
#
# A variable is a slot that is only loaded and stored whole; its values are followed along the
# edges that are taken. Of other memory whose address goes nowhere, we only ask whether input reaches it.

Package faults!

Decl local(Slot) descr [private()] bound [/inst].
local(Slot) :- suspect(Function), block(Block, Function), inst(Slot, Block, "alloca").

Decl variable(Slot) descr [private()] bound [/inst].
variable(Slot) :- local(Slot), !escapes(Slot), !used_in_part(Slot).

Decl used_in_part(Slot) descr [private()] bound [/inst].
used_in_part(Slot) :- local(Slot), operand(User, _, Slot), type_operand(Slot, Type), !access(User, _, Slot, Type), !marks_lifetime(User).

# Memory that only this function, or for a global nothing, may write.
Decl own(Object) descr [private()] bound [/value].
own(Slot) :- local(Slot).
own(Global) :- initializer(Global, _), property(Global, "linkage", "internal"), !flag(Global, "externally_initialized").

Decl escapes(Object) descr [private()] bound [/value].
escapes(Object) :- own(Object), base(Pointer, Object), operand(User, _, Pointer), !stays(User, Pointer).
escapes(Object) :- own(Object), base(Pointer, Object), operand(Store, 0, Pointer), inst(Store, _, "store").
escapes(Object) :- own(Object), base(Pointer, Object), initializer(_, Pointer).
escapes(Object) :- own(Object), base(Pointer, Object), operand(User, _, Pointer), flag(User, "volatile").
escapes(Object) :- own(Object), base(Pointer, Object), access(Write, "write", Pointer, _), !fills(Write, Object).

Decl stays(User, Pointer) descr [private(), deferred(), mode("+", "+")] bound [/value, /value].
stays(User, Pointer) :- access(User, _, Pointer, _).
stays(User, _) :- opcode(User, Opcode), :list:member(Opcode, ["getelementptr", "bitcast", "addrspacecast", "icmp"]).
stays(User, _) :- marks_lifetime(User).

# A write to a slot, whose operands say all that it puts there.
Decl fills(Write, Slot) descr [private()] bound [/inst, /inst].
fills(Store, Slot) :- local(Slot), base(Pointer, Slot), operand(Store, 1, Pointer), inst(Store, _, "store").
fills(Call, Slot) :- local(Slot), base(Pointer, Slot), call_arg(Call, 0, Pointer), bulk(Call, "memset", _).
fills(Call, Slot) :-
  local(Slot), base(Pointer, Slot), call_arg(Call, 0, Pointer), bulk(Call, _, _), call_arg(Call, 1, Source), into_constant(Source).

Decl fixed(Global) descr [private(), deferred(), mode("+")] bound [/value].
fixed(Global) :- flag(Global, "constant"), initializer(Global, _).

Decl filled_from(Slot, Source) descr [private()] bound [/inst, /value].
filled_from(Slot, Source) :- fills(Write, Slot), operand(Write, _, Source).

Decl given_input(Slot) descr [private(), demand([])] bound [/inst].
given_input(Slot) :- filled_from(Slot, Source), seen(Source, /input).

Decl closed_load(Load, Object) descr [private()] bound [/inst, /value].
closed_load(Load, Object) :- load_of(Load, Object), own(Object), !escapes(Object), !variable(Object).
closed_load(Load, Global) :- load_of(Load, Global), fixed(Global).

Decl load_of(Load, Object) descr [private()] bound [/inst, /value].
load_of(Load, Object) :-
  suspect(Function), block(Block, Function), inst(Load, Block, "load"), operand(Load, 0, Pointer), base(Pointer, Object).

# Variables

Decl variable_load(Load, Variable) descr [private()] bound [/inst, /inst].
variable_load(Load, Variable) :- variable(Variable), access(Load, "read", Variable, _).

Decl variable_store(Store, Variable, Value) descr [private()] bound [/inst, /inst, /value].
variable_store(Store, Variable, Value) :- variable(Variable), fills(Store, Variable), operand(Store, 0, Value).

Decl tested_variable(Variable) descr [private()] bound [/inst].
tested_variable(Variable) :- tested(Load), variable_load(Load, Variable).

Decl reassigned(Variable) descr [private()] bound [/inst].
reassigned(Variable) :- store_count(Variable, Count), Count > 1.

Decl store_count(Variable, Count) descr [private()] bound [/inst, /number].
store_count(Variable, Count) :- variable_store(_, Variable, _) |> do fn:group_by(Variable), let Count = fn:count().

# Following them costs up to stores times blocks. Where that is too much, they count as input.
Decl followed(Variable) descr [private()] bound [/inst].
followed(Variable) :-
  reassigned(Variable), tested_variable(Variable), inst(Variable, Block, _), block(Block, Function),
  reassignments(Function, Stores), blocks(Function, Blocks), fn:mult(Stores, Blocks) <= 1000000.

Decl reassignments(Function, Stores) descr [private()] bound [/function, /number].
reassignments(Function, Stores) :-
  reassigned(Variable), tested_variable(Variable), store_count(Variable, Count), inst(Variable, Block, _), block(Block, Function)
  |> do fn:group_by(Function), let Stores = fn:sum(Count).

Decl blocks(Function, Count) descr [private()] bound [/function, /number].
blocks(Function, Count) :- suspect(Function), block(_, Function) |> do fn:group_by(Function), let Count = fn:count().

Decl stores_in(Block, Variable, Stores) descr [private()] bound [/block, /inst, /list].
stores_in(Block, Variable, Stores) :-
  followed(Variable), variable_store(Store, Variable, _), inst(Store, Block, _) |> do fn:group_by(Block, Variable), let Stores = fn:collect(Store).

# The value that was last stored before a load or the end of a block, within that block.
Decl stored_before(Inst, Variable, Value) descr [private()] bound [/inst, /inst, /value].
stored_before(Inst, Variable, Value) :- last_before(Inst, Variable, Store), operand(Store, 0, Value).

Decl last_before(Inst, Variable, Store) descr [private()] bound [/inst, /inst, /inst].
last_before(Inst, Variable, fn:list:get(Stores, fn:minus(Rank, 1))) :-
  observes(Inst, Variable), inst(Inst, Block, _), stores_in(Block, Variable, Stores), Rank = fn:list:rank(Stores, Inst), Rank > 0.

Decl observes(Inst, Variable) descr [private()] bound [/inst, /inst].
observes(Load, Variable) :- tested(Load), variable_load(Load, Variable), followed(Variable).
observes(End, Variable) :- stores_in(Block, Variable, _), terminator(Block, End).

Decl reads_incoming(Load, Block, Variable) descr [private()] bound [/inst, /block, /inst].
reads_incoming(Load, Block, Variable) :- observes(Load, Variable), inst(Load, Block, "load"), !last_before(Load, Variable, _).

Decl live_in(Block, Variable) descr [private()] bound [/block, /inst].
live_in(Block, Variable) :- reads_incoming(_, Block, Variable).
live_in(From, Variable) :- live_in(To, Variable), block_edge(From, To), !stores_in(From, Variable, _).

Decl held(Load, What) descr [private(), demand([])] bound [/inst, fn:Union(/number, /name)].
held(Load, What) :- tested(Load), variable_load(Load, Variable), !reassigned(Variable), variable_store(_, Variable, Value), seen(Value, What).
held(Load, /input) :- tested(Load), variable_load(Load, Variable), reassigned(Variable), !followed(Variable).
held(Load, What) :- stored_before(Load, _, Value), inst(Load, _, "load"), seen(Value, What).
held(Load, What) :- reads_incoming(Load, Block, Variable), at_start(Block, Variable, What).

Decl at_end(Block, Variable, What) descr [private(), demand([])] bound [/block, /inst, fn:Union(/number, /name)].
at_end(Block, Variable, What) :- at_start(Block, Variable, What), !stores_in(Block, Variable, _).
at_end(Block, Variable, What) :- stored_before(End, Variable, Value), terminator(Block, End), seen(Value, What).

Decl at_start(Block, Variable, What) descr [private(), demand([])] bound [/block, /inst, fn:Union(/number, /name)].
at_start(To, Variable, What) :- at_end(From, Variable, What), taken(From, To), live_in(To, Variable).
at_start(To, Variable, /input) :- at_end(From, Variable, /input), runs(From), ends_loop(_, From, To), live_in(To, Variable).
at_start(To, Variable, What) :-
  at_end(From, Variable, What), runs(From), ends_loop(Header, From, To), live_in(To, Variable), !changed_in(Header, Variable).

Decl changed_in(Header, Variable) descr [private()] bound [/block, /inst].
changed_in(Header, Variable) :- stores_in(Block, Variable, _), cfg.in_loop(Block, Header).
