# Variables and memory that are read before anything was written to them. Optimisers remove such reads of variables.

Package safety!

finding.description("uninitialized-read", "A variable or memory is read before it has a value.").

# A plain variable

protocol.option(/variable, /whole).
protocol.step(/variable, /start, /read, /start).
protocol.assume(/variable, From, To, Phi, /unset) :- ssa.incoming(Phi, From, /undefined), ssa.phi(Phi, To).
protocol.event(/variable, Load, Load, /read) :- ssa.may_be_undefined(Load), !only_returned(Load).

unset_read(Load) :- protocol.violation(/variable, Load, _, _).
unset_read(Load) :- ssa.definition(Load, Variable), ssa.variable(Variable), protocol.can_run(Load).

# A C function may end without a result if its callers use none.
only_returned(Load) :- operand(Return, 0, Load), inst(Return, _, "ret"), ssa.loads(Load, Variable), !names.declared_at(Variable, _).

finding("uninitialized-read", Load, fn:string:concat("'", Name, "' may not have been set")) :- unset_read(Load), ssa.loads(Load, Variable), names.local(Variable, Name).

# An array, a struct or an allocation, as a whole

protocol.option(/memory, Option) :- :list:member(Option, [/whole, /exclusive]).
protocol.step(/memory, /start, /read, /start).
protocol.step(/memory, /start, /create, /unset).
protocol.step(/memory, State, /write, /start) :- :list:member(State, [/start, /unset]).

protocol.event(/memory, Object, Object, /create) :- blank(Object).
protocol.event(/memory, Inst, Pointer, /read) :- reads_value(Inst, Pointer).
protocol.event(/memory, Inst, Pointer, /write) :- accesses(Inst, "write", Pointer).

# A loop that fills an array is taken to run as often as the code that reads it needs.
protocol.event(/memory, Entry, Base, /write) :-
  accesses(Inst, "write", Pointer), pointer.base(Pointer, Base), inst(Inst, Block, _), cfg.in_loop(Block, Header), cfg.first_inst(Header, Entry).

blank(Alloca) :- inst(Alloca, _, "alloca"), !ssa.variable(Alloca).
blank(Call) :-
  allocates(Call, Family), !library.handle(Family), protocol.callee(Call, Function),
  library.allocation_size(Function, _), !library.zeroes(Function), !library.copies(Function, "return", _).

# To copy bytes is not to use them, and a bit field is written by reading its neighbours.
reads_value(Load, Pointer) :- accesses(Load, "read", Pointer), inst(Load, _, "load"), used(Load), !merges_bits(Load).
reads_value(Call, Pointer) :- accesses(Call, "read", Pointer), call(Call, Function), reads_string(Function), !accesses(Call, "write", Pointer).

reads_string(Function) :- library.inspects(Function).
reads_string(Function) :- library.copies_string(Function, _, _).
reads_string(Function) :- library.format(Function, _, /print).

used(Value) :- ssa.uses(_, _, Value).
used(Value) :- ssa.incoming(_, _, Value).

merges_bits(Load) :- operand(Masked, 0, Load), inst(Masked, _, "and"), operand(Merged, 0, Masked), inst(Merged, _, "or").

finding("uninitialized-read", Inst, "nothing has been written to this memory") :- protocol.misuse(/memory, Inst, _, _).

protocol.wording(/variable, /unset, "it has no value on this way").
protocol.wording(/memory, /create, "it is created without a value").
protocol.wording(Protocol, /read, "it is read") :- :list:member(Protocol, [/variable, /memory]).
finding.step("uninitialized-read", Inst, Order, Place, Message) :-
  :list:member(Protocol, [/variable, /memory]), protocol.path(Protocol, Inst, Order, Place, Message).
