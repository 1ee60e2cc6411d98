# Loads and products that yield a value that the function has already seen.
#
# In `if (s->count < 8) s->items[s->count] = x`, unoptimised code loads the count twice. Two addresses are
# one place if they are computed alike. Its content is taken to change only where the text between them
# stores to it or hands it to a call.

Package extent!

reloads(Load, Value) :- era(Load, Place, Store), forwards(Store, Load, Place), ssa.input(Store, 0, Value).
reloads(Load, First) :-
  era(Load, Place, Change), !forwards(Change, Load, Place), first_load(Place, Change, Type, First), value_type(Load, Type), Load != First.

first_load(Place, Change, Type, First) :-
  era(Load, Place, Change), value_type(Load, Type) |> do fn:group_by(Place, Change, Type), let First = fn:min(Load).

# A load, and the last change of its place before it in the text.
era(Load, Place, fn:later(fn:latest(Place, Load), fn:latest(Whole, Load))) :- place(Load, "load", Place, Whole).

Decl later(One, Other, Later) descr [deferred(), mode("+", "+", "-")].
later(One, Other, fn:if(fn:precedes(One, Other), Other, One)).

# Without a change it is 0, which sorts before all instructions.
Decl latest(Place, Inst, Change) descr [deferred(), mode("+", "+", "-")].
latest(Place, Inst, fn:later(fn:latest_in(/function, Place, Inst), fn:latest_in(Block, Place, Inst))) :- inst(Inst, Block, _).

Decl latest_in(Scope, Place, Inst, Change) descr [deferred(), mode("+", "+", "+", "-")].
latest_in(Scope, Place, Inst, fn:if(fn:and(fn:changes(Place, Scope, Changes), fn:sorted.last_before(Changes, Inst, Change)), Change, 0)).

changes(Place, Scope, Changes) :-
  change(Place, Inst), inst(Inst, Block, _), felt_in(Block, Scope) |> do fn:group_by(Place, Scope), let Changes = fn:collect(Inst).

# What happens on an early way out, as after an error, does not concern the text that follows.
felt_in(Block, /function) :- block(Block, _), !last_stop(Block, _).
felt_in(Block, Scope) :- last_stop(Block, Exit), :list:member(Scope, [Block, Exit]).

last_stop(Exit, Exit) :- cfg.exit(Exit).
last_stop(Block, Exit) :- cfg.exit(Exit), block_edge(Block, Exit), terminator(Block, Jump), inst(Jump, _, "br"), !operand(Jump, 0, _).

change(Place, Store) :- place(Store, "store", Place, _).
change([/whole, Function, Name], Call) :-
  memory.may_access(Call, "write", Pointer), call_target(Call, _), base_name(Pointer, Name), cfg.function_of(Call, Function).
change([/calls, Function], Call) :- memory.may_access_others(Call, "write"), cfg.function_of(Call, Function).

# To take the stored value itself, no other code may have run, nor another store in an earlier lap.
forwards(Store, Load, Place) :-
  era(Load, Place, Store), inst(Store, _, "store"), cfg.inst_dominates(Store, Load), operand(Store, 0, Value), value_type(Value, Type), value_type(Load, Type),
  cfg.function_of(Load, Function), :precedes(fn:latest([/calls, Function], Load), Store), !loop_between(Store, Load).

Decl loop_between(Store, Load) descr [deferred(), mode("+", "+")].
loop_between(Store, Load) :- inst(Load, Block, _), cfg.innermost_loop(Block, Loop), inst(Store, Earlier, _), !cfg.dominates(Loop, Earlier).

# Products and quotients are no sums, but two of the same operands are one unknown.

recomputes(Inst, First) :- formula(Inst, Formula), first_with(Formula, First), Inst != First.

first_with(Formula, First) :- formula(Inst, Formula) |> do fn:group_by(Formula), let First = fn:min(Inst).

formula(Inst, [Opcode, Type, Left, Right]) :-
  :list:member(Opcode, ["mul", "udiv", "sdiv", "lshr", "ashr"]), inst(Inst, _, Opcode), wide(Inst), !adds(Inst, _, _, _, _), value_type(Inst, Type),
  unconverted(Inst, 0, Left), unconverted(Inst, 1, Right).

Decl unconverted(Inst, Index, Value) descr [deferred(), mode("+", "+", "-")].
unconverted(Inst, Index, fn:if(fn:converted(Operand, Source), Source, Operand)) :- ssa.input(Inst, Index, Operand).

# Names for addresses

place(Inst, Opcode, [/at, Function, Name], [/whole, Function, Whole]) :-
  plain(Inst, Opcode, Pointer), name(Pointer, Name, _), base_name(Pointer, Whole), cfg.function_of(Inst, Function).

plain(Inst, Opcode, fn:origin(Pointer)) :-
  :list:member([Opcode, Index], [["load", 0], ["store", 1]]), inst(Inst, _, Opcode), !ssa.loads(Inst, _), !ssa.assigns(Inst, _, _), !flag(Inst, "volatile"),
  operand(Inst, Index, Pointer).

Decl base_name(Pointer, Name) descr [deferred(), mode("+", "-")].
base_name(Pointer, Name) :- pointer.base(Pointer, Base), name(fn:origin(Base), Name, _).

Decl deepest_name(Depth) descr [constant(8)].

name(Value, Value, 0) :- scalar(Value), !built(Value, _, _, _).
name(/zero, /zero, 0).
name(Value, Name, Depth) :-
  built(Value, How, Left, Right), name(Left, A, LeftDepth), name(Right, B, RightDepth), Deeper = fn:plus(fn:greatest(LeftDepth, RightDepth), 1),
  [Name, Depth] = fn:if(fn:le(Deeper, fn:deepest_name()), [[How, A, B], Deeper], [Value, 0]).

built(Load, /load, Pointer, /zero) :- plain(Load, "load", Pointer).
built(Cast, /cast, Source, /zero) :- :list:member(Opcode, ["zext", "sext", "bitcast"]), inst(Cast, _, Opcode), ssa.input(Cast, 0, Source).
built(Value, [Constant, Factor], Left, Right) :- adds(Value, Constant, Left, Right, Factor), !steps(Value, _, _, _).
