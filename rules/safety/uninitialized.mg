# Variables and memory that are read before anything was written to them.
#
# An optimiser removes such reads and adds harmless ones of its own, so only unoptimised functions are checked.

Package safety!

finding.description("uninitialized-read", "A variable or memory is read before it has a value.").

# A plain variable

protocol.option(/variable, /whole).
protocol.step(/variable, /start, /read, /start).
protocol.assume(/variable, From, To, Phi, /unset) :-
  reads_variable(_, Variable), ssa.join(Join, Variable, To), !outside(Variable, To), ssa.join_input(Join, From, Definition), no_value(Variable, Definition),
  stands_for(Phi, Join).
protocol.event(/variable, Load, Load, /read) :- ssa.may_be_undefined(Load), reads_variable(Load, _).

unset_read(Load) :- protocol.violation(/variable, Load, _, _).
unset_read(Load) :- reads_variable(Load, Variable), ssa.definition(Load, Definition), no_value(Variable, Definition), protocol.can_run(Load).

# What a variable held before its declaration, as on the last lap of a loop, is gone.
no_value(Variable, Variable) :- ssa.variable(Variable).
no_value(Variable, Join) :- ssa.join(Join, Variable, Block), outside(Variable, Block).

Decl outside(Variable, Block) descr [deferred(), mode("+", "+")].
outside(Variable, Block) :- names.declared_at(Variable, Record), block_item(Record, Home, _), !cfg.strictly_dominates(Home, Block).

stands_for(Join, Join) :- ssa.join(Join, _, Block), ssa.phi(Join, Block).
stands_for(Phi, Join) :- ssa.definition(Load, Join), ssa.join(Join, _, Block), ssa.value(Load, Phi), ssa.phi(Phi, Block).

# The compiler's own variables do not count, such as the result of a C function that ends without one. Nor does `(void)x`.
reads_variable(Load, Variable) :- ssa.loads(Load, Variable), operand(User, _, Load), !temporary(Variable, User).

Decl temporary(Variable, User) descr [deferred(), mode("+", "+")].
temporary(Variable, User) :- !names.declared_at(Variable, _), inst(User, _, "ret").
temporary(Variable, _) :- !names.declared_at(Variable, _), cfg.function_of(Variable, Function), declares_variables(Function).

declares_variables(Function) :- names.declared_at(Variable, _), cfg.function_of(Variable, Function).

finding("uninitialized-read", Load, fn:string:concat("'", Name, "' may not have been set")) :-
  unset_read(Load), ssa.loads(Load, Variable), names.local(Variable, Name).

# An array, a struct or an allocation, as a whole

protocol.option(/memory, Option) :- :list:member(Option, [/whole, /exclusive, /wary]).
protocol.step(/memory, /start, /read, /start).
protocol.step(/memory, /start, /create, /unset).
protocol.step(/memory, State, /write, /start) :- :list:member(State, [/start, /unset]).

protocol.event(/memory, Object, Object, /create) :- blank(Object), !declared_after(Object, _, _).
protocol.assume(/memory, From, To, Local, /unset) :- blank(Local), declared_after(Local, From, To).
protocol.event(/memory, Inst, Pointer, /read) :- reads_value(Inst, Pointer).
protocol.event(/memory, Inst, Pointer, /write) :- accesses(Inst, "write", Pointer).

# A loop that fills an array is taken to run as often as the code that reads it needs.
protocol.event(/memory, Branch, Base, /write) :-
  memory.may_access(Inst, "write", Pointer), !ssa.assigns(Inst, _, _), pointer.base(Pointer, Base), inst(Inst, Block, _),
  cfg.in_loop(Block, Header), inst(Branch, Header, "br").

declared_after(Local, From, To) :- names.declared_at(Local, Record), block_item(Record, To, _), block_edge(From, To).

blank(Object) :- new_memory(Object), cfg.function_of(Object, Function), unoptimised(Function).

unoptimised(Function) :- attribute(Function, "function", "optnone", _).
unoptimised(Function) :- ssa.variable(Variable), cfg.function_of(Variable, Function).

new_memory(Alloca) :- inst(Alloca, _, "alloca"), !ssa.variable(Alloca).
new_memory(Call) :-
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
protocol.wording(/memory, Beginning, "it is created without a value") :- :list:member(Beginning, [/create, /unset]).
protocol.wording(Protocol, /read, "it is read") :- :list:member(Protocol, [/variable, /memory]).
finding.step("uninitialized-read", Inst, Order, Place, Message) :-
  :list:member(Protocol, [/variable, /memory]), protocol.path(Protocol, Inst, Order, Place, Message).
