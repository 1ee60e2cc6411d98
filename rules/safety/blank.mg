# An array, a struct or an allocation that is read before any of it was written.

Package safety!

protocol.option(/memory, Option) :- :list:member(Option, [/whole, /exclusive, /wary]).
protocol.step(/memory, /start, /read, /start).
protocol.step(/memory, /start, /create, /unset).
protocol.step(/memory, State, /write, /start) :- :list:member(State, [/start, /unset]).

protocol.event(/memory, Object, Object, /create) :- blank(Object), !declared_after(Object, _, _).
protocol.assume(/memory, From, To, Local, /unset) :- blank(Local), declared_after(Local, From, To).
protocol.event(/memory, Inst, Pointer, /read) :- reads_value(Inst, Pointer).
protocol.event(/memory, Inst, Pointer, /write) :- accesses(Inst, "write", Pointer).

# A loop that fills an array is taken to run as often as the code that reads it needs.
protocol.event(/memory, Branch, Array, /write) :- fills(Header, Array), inst(Branch, Header, "br").

finding("uninitialized-read", Inst, "nothing has been written to this memory") :- protocol.misuse(/memory, Inst, _, _).

protocol.wording(/memory, Beginning, "it is created without a value") :- :list:member(Beginning, [/create, /unset]).
protocol.wording(/memory, /read, "it is read").
finding.step("uninitialized-read", Inst, Order, Place, Message) :- protocol.path(/memory, Inst, Order, Place, Message).

Decl fills(Header, Array) bound [/block, fn:Union(/value, /list)].
fills(Header, Array) :-
  memory.may_access(Inst, "write", Pointer), !ssa.assigns(Inst, _, _), pointer.base(Pointer, Array),
  inst(Inst, Block, _), cfg.in_loop(Block, Header).

Decl declared_after(Local, From, To) bound [/value, /block, /block].
declared_after(Local, From, To) :- names.declared_at(Local, Record), block_item(Record, To, _), block_edge(From, To).

Decl blank(Object) bound [/inst].
blank(Object) :- new_memory(Object), cfg.function_of(Object, Function), unoptimised(Function).

unoptimised(Function) :- attribute(Function, "function", "optnone", _).
unoptimised(Function) :- ssa.variable(Variable), cfg.function_of(Variable, Function).

new_memory(Alloca) :- inst(Alloca, _, "alloca"), !ssa.variable(Alloca).
new_memory(Call) :-
  allocates(Call, Family), !library.handle(Family), protocol.callee(Call, Function),
  library.allocation_size(Function, _), !library.zeroes(Function), !library.copies(Function, "return", _).

# To copy bytes is not to use them, and a bit field is written by reading its neighbours.
Decl reads_value(Inst, Pointer) bound [/inst, /value].
reads_value(Load, Pointer) :- accesses(Load, "read", Pointer), inst(Load, _, "load"), used(Load), !merges_bits(Load).
reads_value(Call, Pointer) :- accesses(Call, "read", Pointer), call(Call, Function), reads_string(Function), !accesses(Call, "write", Pointer).

reads_string(Function) :- library.inspects(Function).
reads_string(Function) :- library.copies_string(Function, _, _).
reads_string(Function) :- library.format(Function, _, /print).

used(Value) :- ssa.uses(_, _, Value).
used(Value) :- ssa.incoming(_, _, Value).

merges_bits(Load) :- operand(Masked, 0, Load), inst(Masked, _, "and"), operand(Merged, 0, Masked), inst(Merged, _, "or").
