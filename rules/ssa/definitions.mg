# Which definition of a variable each load sees.
#
# A definition is a store, the alloca itself, which leaves the variable undefined, or a join
# [Variable, Block] where definitions meet. Joins lie on the iterated dominance frontier of the
# stores, and a load sees the nearest definition that dominates it.

Package ssa!

Decl definition(Load, Definition)
  descr [doc("The one definition that a reachable load of a variable sees: a store, a row of ssa.join, or the alloca if nothing was stored."),
         example("ssa.definition(Load, Definition)")]
  bound [/inst, fn:Union(/inst, /list)].
definition(Load, Definition) :- loads(Load, Variable), time_of(Load, Time), in_force(Variable, Time, Definition).

Decl join(Join, Variable, Block)
  descr [doc("A place where definitions of a variable meet, and which some load can see. Join is [Variable, Block]."),
         example("ssa.join(Join, Variable, Block)")]
  bound [/list, /inst, /block].
join(Join, Variable, Block) :- definition(_, Join), possible_join(Join, Variable, Block).
join(Join, Variable, Block) :- join_input(_, _, Join), possible_join(Join, Variable, Block).

Decl join_input(Join, From, Definition)
  descr [doc("The definition that arrives at a join from a reachable block."),
         example("ssa.join_input(Join, From, Definition)")]
  bound [/list, /block, fn:Union(/inst, /list)].
join_input(Join, From, Definition) :-
  join(Join, Variable, Block), block_edge(From, Block), terminator(From, Branch), time_of(Branch, Time), in_force(Variable, Time, Definition).

Decl reaches(Store, Load)
  descr [doc("A load of a variable may yield what a store put there. Many stores may each reach many loads; ssa.definition and ssa.join_input say the same in linear space."),
         example("ssa.assigns(Store, _, _), !ssa.reaches(Store, _)")]
  bound [/inst, /inst].
reaches(Store, Load) :- definition(Load, Store), assigns(Store, _, _).
reaches(Store, Load) :- definition(Load, Join), arrives(Store, Join).

arrives(Store, Join) :- join_input(Join, _, Store), assigns(Store, _, _).
arrives(Store, Join) :- arrives(Store, Earlier), join_input(Join, _, Earlier).

Decl may_be_undefined(Load)
  descr [doc("A load of a variable that some path reaches without a store."),
         example("ssa.may_be_undefined(Load)")]
  bound [/inst].
may_be_undefined(Load) :- definition(Load, Definition), unset(Definition).

unset(Variable) :- variable(Variable).
unset(Join) :- unset(Definition), join_input(Join, _, Definition).

# Placing joins

Decl sets(Inst, Variable) descr [deferred()].
sets(Store, Variable) :- assigns(Store, Variable, _).
sets(Variable, Variable) :- variable(Variable).

# Most variables have one store that dominates their loads, and need no join.
varies(Variable) :- stores(Variable, Count), Count > 1, loads(_, Variable).
varies(Variable) :- stores(Variable, 1), assigns(Store, Variable, _), loads(Load, Variable), !cfg.inst_dominates(Store, Load).

meets(Variable, Join) :- varies(Variable), sets(Inst, Variable), inst(Inst, Block, _), cfg.frontier(Block, Join).
meets(Variable, Join) :- meets(Variable, Block), cfg.frontier(Block, Join).

possible_join([Variable, Block], Variable, Block) :- meets(Variable, Block).

# Finding the nearest definition
#
# Number the instructions along the dominator tree. A definition is in force from its own number to the
# end of the blocks that it dominates, and a load sees the innermost of these intervals.

Decl clock(BlockNumber, Position, Time) descr [deferred(), mode("+", "+", "-")].
clock(BlockNumber, Position, fn:plus(fn:shift:left(BlockNumber, 32), Position)).

Decl time_of(Inst, Time) descr [deferred(), mode("+", "-")].
time_of(Inst, Time) :- inst(Inst, Block, _), inst_index(Inst, Index), cfg.tree(Block, _, Number, _, _), clock(Number, Index, Time).

# The position before a block's first instruction is for its joins.
begins(Variable, Time, Block, Inst) :- sets(Inst, Variable), inst(Inst, Block, _), time_of(Inst, Time).
begins(Variable, Time, Block, Join) :- possible_join(Join, Variable, Block), cfg.tree(Block, _, Number, _, _), clock(Number, -1, Time).

lasts(Variable, /defined, Start, Until) :- begins(Variable, Start, Block, _), cfg.tree(Block, _, _, Last, _), clock(fn:plus(Last, 1), -1, Until).

Decl latest(Variable, Subject, Time, Start) descr [instance("nesting.innermost", {/interval: "lasts"})].

Decl in_force(Variable, Time, Definition) descr [deferred(), mode("+", "+", "-")].
in_force(Variable, Time, Definition) :- latest(Variable, /defined, Time, Start), begins(Variable, Start, _, Definition).
