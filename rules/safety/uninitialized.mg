# Variables that are read before they were set. The object is the missing value, as it enters a merge of definitions.
#
# An optimiser removes such reads and adds harmless ones of its own, so only unoptimised functions are checked.

Package safety!

finding.description("uninitialized-read", "A variable or memory is read before it has a value.").

protocol.option(/variable, /whole).
protocol.step(/variable, /start, /read, /start).
protocol.assume(/variable, From, To, Phi, /unset) :- enters_unset(Join, From, To), stands_for(Phi, Join).
protocol.event(/variable, Load, Load, /read) :- ssa.may_be_undefined(Load), reads_variable(Load, _).

Decl enters_unset(Join, From, To) bound [/list, /block, /block].
enters_unset(Join, From, To) :-
  reads_variable(_, Variable), ssa.join(Join, Variable, To), !outside(Variable, To),
  ssa.join_input(Join, From, Definition), no_value(Variable, Definition).

Decl unset_read(Load) bound [/inst].
unset_read(Load) :- protocol.violation(/variable, Load, _, _).
unset_read(Load) :- reads_variable(Load, Variable), ssa.definition(Load, Definition), no_value(Variable, Definition), protocol.can_run(Load).

# What a variable held before its declaration, as on the last lap of a loop, is gone.
no_value(Variable, Variable) :- ssa.variable(Variable).
no_value(Variable, Join) :- ssa.join(Join, Variable, Block), outside(Variable, Block).

Decl outside(Variable, Block) descr [deferred(), mode("+", "+")].
outside(Variable, Block) :- names.declared_at(Variable, Record), block_item(Record, Home, _), !cfg.strictly_dominates(Home, Block).

# The value by which the pack ssa knows a join.
stands_for(Join, Join) :- ssa.join(Join, _, Block), ssa.phi(Join, Block).
stands_for(Phi, Join) :- ssa.definition(Load, Join), ssa.join(Join, _, Block), ssa.value(Load, Phi), ssa.phi(Phi, Block).

# The compiler's own variables do not count, such as the result of a C function that ends without one. Nor does `(void)x`.
Decl reads_variable(Load, Variable) bound [/inst, /inst].
reads_variable(Load, Variable) :- ssa.loads(Load, Variable), operand(User, _, Load), !temporary(Variable, User).

Decl temporary(Variable, User) descr [deferred(), mode("+", "+")].
temporary(Variable, User) :- !names.declared_at(Variable, _), inst(User, _, "ret").
temporary(Variable, _) :- !names.declared_at(Variable, _), cfg.function_of(Variable, Function), declares_variables(Function).

declares_variables(Function) :- names.declared_at(Variable, _), cfg.function_of(Variable, Function).

finding("uninitialized-read", Load, fn:string:concat("'", Name, "' may not have been set")) :-
  unset_read(Load), ssa.loads(Load, Variable), names.local(Variable, Name).

protocol.wording(/variable, /unset, "it has no value on this way").
protocol.wording(/variable, /read, "it is read").
finding.step("uninitialized-read", Inst, Order, Place, Message) :- protocol.path(/variable, Inst, Order, Place, Message).
