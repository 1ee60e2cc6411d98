# What a condition reads from memory.
#
# The values of a variable are followed along the edges that are taken. Of other memory whose
# address goes nowhere, we only ask whether input reaches it.

Package faults!

# Variables. A load or a join reads definitions, which are stores and joins, as in pack ssa.

reads(Load, Definition) :- has_suspects(), ssa.definition(Load, Definition).
reads(Join, Definition) :- has_suspects(), ssa.join_input(Join, _, Definition).

has_suspects() :- suspect(_).

content(Definition, Source) :- reads(_, Definition), ssa.content(Definition, Source), Source != /undefined .

Decl place(Node, Block) descr [deferred(), mode("+", "-")].
place(Inst, Block) :- inst(Inst, Block, _).
place(Join, Block) :- ssa.join(Join, _, Block).

tested(Source) :- tested(Reader), reads(Reader, Definition), content(Definition, Source).

arrives(Load, Definition) :- tested(Load), ssa.definition(Load, Definition).
arrives(Join, Definition) :- tested_join(Join, Block), ssa.join_input(Join, From, Definition), taken(From, Block).
arrives(Join, Definition) :- tested_join(Join, Block), ssa.join_input(Join, From, Definition), runs(From), ends_loop(_, From, Block).

receives(Reader, Source, Definition) :- arrives(Reader, Definition), content(Definition, Source).

seen(Reader, /input) :- receives(Reader, Source, _), seen(Source, /input).
seen(Reader, What) :- receives(Reader, Source, Definition), current(Reader, Definition), !crowded(Reader), seen(Source, What).
seen(Join, Number) :- crowded(Join), receives(Join, Source, Definition), current(Join, Definition), common(Number), seen(Source, Number).

# Only a loop's first round is seen, so its numbers hold after it only if that round can leave.
current(Reader, Definition) :- tested(Reader), reads(Reader, Definition), !after_loop(Reader, Definition, _).
current(Reader, Definition) :- way_out(Reader, Definition, From, To), taken(From, To).

after_loop(Reader, Definition, Header) :-
  tested(Reader), reads(Reader, Definition), place(Definition, Inside), cfg.in_loop(Inside, Header), place(Reader, Block), !cfg.in_loop(Block, Header).

way_out(Reader, Definition, From, To) :-
  after_loop(Reader, Definition, Header), !after_other_loop(Reader, Definition, Header), cfg.loop_exit(Header, From, To), place(Reader, Block),
  gets_to(To, Block).

Decl after_other_loop(Reader, Definition, Header) descr [deferred(), mode("+", "+", "+")].
after_other_loop(Reader, Definition, Header) :- after_loop(Reader, Definition, Other), Other != Header.

Decl gets_to(From, To) descr [deferred(), mode("+", "+")].
gets_to(Block, Block).
gets_to(From, To) :- cfg.leads_to(From, To).

# Each join may hold the numbers of all the others. Where they are too many, only input and the commonest
# numbers pass, so a branch that another number would choose is not followed.
common(Number) :- :range(-1, 4, Number).

crowded(Join) :- tested_join(Join, Block), block(Block, Function), tested_joins(Function, Count), Count > 1000.

tested_join(Join, Block) :- tested(Join), ssa.join(Join, _, Block).

tested_joins(Function, Count) :- tested_join(_, Block), block(Block, Function) |> do fn:group_by(Function), let Count = fn:count().

# Other memory

local(Slot) :- suspect(Function), block(Block, Function), inst(Slot, Block, "alloca").

# Memory that only this function, or for a global nothing, may write.
own(Slot) :- local(Slot).
own(Global) :- initializer(Global, _), property(Global, "linkage", "internal"), !flag(Global, "externally_initialized").

escapes(Object) :- own(Object), base(Pointer, Object), operand(User, _, Pointer), !stays(User, Pointer).
escapes(Object) :- own(Object), base(Pointer, Object), memory.stores(_, Pointer, _, _).
escapes(Object) :- own(Object), base(Pointer, Object), initializer(_, Pointer).
escapes(Object) :- own(Object), base(Pointer, Object), operand(User, _, Pointer), flag(User, "volatile").
escapes(Object) :- own(Object), base(Pointer, Object), writes(Write, Pointer), !fills(Write, Object).

Decl stays(User, Pointer) descr [deferred(), mode("+", "+")].
stays(User, Pointer) :- access(User, _, Pointer, _).
stays(User, Pointer) :- memory.bulk(User, _, Pointer, _).
stays(User, _) :- opcode(User, Opcode), :list:member(Opcode, ["getelementptr", "bitcast", "addrspacecast", "icmp"]).
stays(User, _) :- memory.lifetime(User, _, _).

# A write to a slot, whose operands say all that it puts there.
fills(Store, Slot) :- local(Slot), base(Pointer, Slot), operand(Store, 1, Pointer), inst(Store, _, "store").
fills(Call, Slot) :- local(Slot), base(Pointer, Slot), memory.bulk(Call, "write", Pointer, _), !memory.bulk(Call, "read", _, _).
fills(Call, Slot) :- local(Slot), base(Pointer, Slot), memory.bulk(Call, "write", Pointer, _), memory.bulk(Call, "read", Source, _), into_constant(Source).

filled_from(Slot, Source) :- fills(Write, Slot), operand(Write, _, Source).

given_input(Slot) :- filled_from(Slot, Source), seen(Source, /input).

closed_load(Load, Object) :- load_of(Load, Object), own(Object), !escapes(Object), !ssa.variable(Object).
closed_load(Load, Global) :- load_of(Load, Global), constant.fixed_global(Global, _).

load_of(Load, Object) :-
  suspect(Function), block(Block, Function), inst(Load, Block, "load"), operand(Load, 0, Pointer), base(Pointer, Object).
