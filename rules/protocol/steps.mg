# The program as steps between points, and what each step does to names.
#
# A point is an instruction that matters, just before it runs; a block, at its end; or a function,
# once it has returned. A step is such an instruction, [Select, Truth], or an edge [From, To].

Package protocol!

stop(Store) :- writes(Store, _, _).
stop(Load) :- snapshot(Load, _).
stop(Call) :- call_target(Call, _), !idle_call(Call).
stop(Inst) :- forks(Inst, _).
stop(Return) :- inst(Return, _, "ret").
stop(Inst) :- loses_sight(Inst, _).
stop(Load) :- spills(Load, _), reads(Load, _).
stop(Inst) :- occurs(_, Inst, _, _, _).

idle_call(Call) :- library.emits_no_code(Function), call(Call, Function).

# The first point at or after an instruction.
Decl ahead(Inst, Point) descr [demand([])].
ahead(Stop, Stop) :- stop(Stop).
ahead(Last, Block) :- terminator(Block, Last), !stop(Last).
ahead(Inst, Point) :- ahead(Next, Point), next_inst(Inst, Next), !stop(Inst).

opening(Block, Point) :- cfg.first_inst(Block, First), ahead(First, Point).

beginning(Function, Point) :- entry_block(Function, Entry), opening(Entry, Point).

after(Stop, Point) :- stop(Stop), next_inst(Stop, Next), ahead(Next, Point).
after(Stop, Block) :- stop(Stop), terminator(Block, Stop), !inst(Stop, _, "ret").
after(Return, Function) :- inst(Return, _, "ret"), cfg.function_of(Return, Function).

Decl leads(Point, Step, Next) descr [demand([])].
leads(Stop, Stop, Next) :- after(Stop, Next), !forks(Stop, _).
leads(Inst, [Inst, Truth], Next) :- forks(Inst, _), truth(Truth, _), after(Inst, Next).
leads(From, [From, To], Next) :- constant.taken(From, To), opening(To, Next).

unwinds([From, To]) :- inst(Invoke, From, "invoke"), successor(Invoke, 1, To).

# The points that a function can get to, given that some of its callees never return.
Decl runs(Point) descr [demand([])].
runs(Point) :- beginning(_, Point).
runs(Next) :- runs(Point), leads(Point, _, Next), !may_not_return(Point).
runs(Next) :- runs(Call), may_not_return(Call), followed(Call, Function), runs(Function), after(Call, Next).

may_not_return(Call) :- followed(Call, _), inst(Call, _, "call").

halts(Call) :- may_not_return(Call), !returns(Call).

returns(Call) :- followed(Call, Function), runs(Function).

# Values that get a new name

carries(Store, Value, Cell) :- writes(Store, Value, Pointer), cell(Pointer, Cell).
carries([Select, Truth], Value, [/value, Select]) :- selects(Select, Truth, Value).
carries([From, To], Value, [/value, Phi]) :- merges(Phi, From, Value), ssa.phi(Phi, To).
carries(Return, Value, [/result, 0]) :- inst(Return, _, "ret"), operand(Return, 0, Value).

Decl moves(Step, Move) descr [demand([])].
moves(Step, Move) :- carries(Step, Value, Target), place(Value, Name, Offset), !number_literal(Name), renaming(Name, Offset, Target, Move).
moves([Latch, Header], [[/value, Phi, /is, [/within, Number, Number]], [/value, Phi, /is, [/within, fn:wrap:plus(Number, 1), fn:greatest_number()]]]) :-
  counted(Phi, Latch, _), ssa.phi(Phi, Header), tests(_, [/value, Phi], [/within, Number, Number]).
moves(Load, [Cell, [/value, Load]]) :- snapshot(Load, Pointer), cell(Pointer, Cell).
moves(Call, [[/value, Earlier], [/value, Call]]) :- repeats(Call, Earlier).
moves(Call, [fn:list:append(Source, /to), fn:list:append(Target, /to)]) :- memory.copies(Call, To, From, _), place(To, Target, 0), place(From, Source, 0).

Decl number_literal(Name) descr [deferred(), mode("+")].
number_literal([/literal, Constant]) :- !constant(Constant, "null").

Decl renaming(Name, Offset, Target, Move) descr [deferred(), mode("+", "+", "+", "-")].
renaming(Name, 0, Target, [Name, Target]).
renaming(Name, Offset, Target, [fn:list:concat(Name, [/at, Old]), fn:list:concat(Target, [/at, New])]) :-
  Offset != 0, :list:member([Old, New], [[Offset, 0], [/any, /any]]).

# Facts from before a step, and those that it makes true

Decl shows(Step, Fact) descr [demand([])].
shows(Step, Fact) :- tests(Step, Name, Claim), worth_knowing(Step, Name), fact(Name, Claim, Fact).
shows(Call, Fact) :- calls_parameter(Call), call_target(Call, Pointer), place(Pointer, Name, 0), fact(Name, fn:nonzero(), Fact).
shows([From, To], [/either, Ways, /is, fn:nonzero()]) :- way([From, To], _), either(To, Ways).

Decl worth_knowing(Step, Name) descr [deferred(), mode("+", "+")].
worth_knowing(_, Name) :- rooted(Name, Kind), :list:member(Kind, [/param, /global, /stack]).
worth_knowing([From, _], Name) :- root(Name, [/value, Root]), present(From, Root).
worth_knowing([Inst, _], Name) :- forks(Inst, _), inst(Inst, Block, _), root(Name, [/value, Root]), present(Block, Root).
worth_knowing([From, _], [/compared, Comparison]) :- block(From, Function), repeated(Function, [/compared, Comparison]).

Decl repeated(Function, Name) bound [/function, /list].
repeated(Function, Name) :- testers(Function, Name, Count), Count > 1.

tester(Function, Name, From) :- tests([From, _], Name, _), block(From, Function).
tester(Function, Name, From) :- half_tests([From, _], _, [Name, _]), block(From, Function).

testers(Function, Name, Count) :- tester(Function, Name, _) |> do fn:group_by(Function, Name), let Count = fn:count().

Decl sets(Step, Fact) descr [demand([])].
sets(Step, Fact) :- carries(Step, Value, Target), evident(Value, Claim), !never_tested(Step), fact(Target, Claim, Fact).
sets(Call, Fact) :- attribute(Call, "return", "nonnull", _), opaque(Call), fact([/value, Call], fn:nonzero(), Fact).
sets([Latch, Header], Fact) :- counted(Phi, Latch, Claim), ssa.phi(Phi, Header), fact([/value, Phi], Claim, Fact).

never_tested(Store) :- writes(Store, _, Pointer), field(Store, Field), Field != [_, /any], !tested_field(Field), !place(Pointer, [/stack, _], _).

tested_field(Field) :- snapshot(Load, _), field(Load, Field).
tested_field(Field) :- tests(Step, Name, _), step_of(Step, Function), loaded(Function, Field, Name).

# Names that stop meaning what they did

Decl ends(Step, Prefix) descr [demand([])].
ends(Step, Prefix) :- overwrites(Step, Prefix).
ends(Step, Name) :- overwrites(Step, Part), depends_at(Step, Name, Part).

overwrites(Store, Cell) :- writes(Store, _, Pointer), cell(Pointer, Cell).
overwrites(Store, Cell) :-
  may_hold_object(Store, Pointer), writes(Store, _, _), place(Pointer, Name, Offset), synonym(Store, Name, Other), behind(Other, Offset, Cell).
overwrites(Store, [/literal]) :- writes(Store, Value, _), constant(Value, "null").
overwrites([From, To], [/value, Root]) :- dies(From, To, Root).
overwrites([Latch, Header], [/stack, Alloca]) :- declared_in_loop(Alloca, Header), !ssa.variable(Alloca), cfg.back_edge(Latch, Header).
overwrites(Return, [Kind]) :- inst(Return, _, "ret"), :list:member(Kind, [/value, /stack, /compared, /either, /same]).
overwrites(Call, Prefix) :- clobbers(Call, Prefix).
overwrites(Call, [/literal]) :- call_arg(Call, _, Value), constant(Value, "null").

# What a loop waits for may have been changed by code that is out of sight.
overwrites([Latch, Header], fn:list:append(Name, /is)) :-
  cfg.back_edge(Latch, Header), cfg.loop_exit(Header, From, To), tests([From, To], Name, _), fn:list:len(Name) > 2.

Decl step_block(Step, Block) descr [deferred(), mode("+", "-")].
step_block(Inst, Block) :- inst(Inst, Block, _).
step_block([From, _], From) :- block(From, _).
step_block([Fork, _], Block) :- inst(Fork, Block, _).

Decl step_of(Step, Function) descr [deferred(), mode("+", "-")].
step_of(Step, Function) :- step_block(Step, Block), block(Block, Function).

# Some names hold others within them: an element its index, a comparison its operands, an alias its two sides.
has_part(Function, Name, Part) :- repeated(Function, Name), Name = [/compared, [Left, _, Right]], :list:member(Part, [Left, Right]).
has_part(Function, [/either, Ways], Name) :- either(Block, Ways), block(Block, Function), :list:member(Way, Ways), :list:member([Name, _], Way).
has_part(Function, fn:list:concat(Array, [Tag, Offset]), Index) :-
  element(Gep, Name, Offset), Offset = [_, Index, _], synonym(Gep, Name, Array), cfg.function_of(Gep, Function), :list:member(Tag, [/to, /at]).
has_part(Function, Element, Index) :-
  passes(Call, [Element, _]), last_item(Element, [_, Index, _]), cfg.function_of(Call, Function).
has_part(Function, Alias, Part) :- aliases(Step, Alias), Alias = [_, Source, Target], :list:member(Part, [Source, Target]), step_of(Step, Function).

element(Gep, Name, Offset) :- indexes(Gep, _), place(Gep, Name, Offset), Offset = [_, Index, _], Index != [/formal, _].

built_from(Function, Name, fn:list:slice(Part, 0, Length)) :- has_part(Function, Name, Part), :range(2, fn:plus(fn:list:len(Part), 1), Length).
built_from(Function, Name, Inner) :- has_part(Function, Name, Element), built_from(Function, Element, Inner).
built_from(Function, Name, Inner) :- built_from(Function, Name, Element), has_part(Function, Element, Inner).

# Such a name is gone when any of its roots is. The latest of them tends to be the first to go.
latest_root(Name, Latest) :- built_from(_, Name, [/value, Root]) |> do fn:group_by(Name), let Latest = fn:max(Root).

scoped_part(Scope, Name, Part) :- built_from(Function, Name, Part), Scope = fn:if(fn:latest_root(Name, Root), Root, fn:scope(Function, Name)).

Decl depends_at(Step, Name, Part) descr [deferred(), mode("+", "-", "+")].
depends_at(Step, Name, Part) :- step_block(Step, Block), part_in(Block, Name, Part).
depends_at(Step, Name, Part) :- step_of(Step, Function), scoped_part(Function, Name, Part).

part_in(Block, Name, Part) :- scoped_part(Root, Name, Part), present(Block, Root).

# After a pointer is stored or loaded, two names hold it.
aliases(Inst, [/same, From, To]) :-
  may_hold_object(Inst, _), moves(Inst, [Source, Target]), !rooted(Source, /literal), fn:set:prune([Source], [Target]) != [],
  :list:member([From, To], [[Source, Target], [Target, Source]]).

# Another name that a pointer has somewhere in the function.
Decl synonym(Inst, Name, Other) descr [deferred(), mode("+", "+", "-")].
synonym(Inst, Name, Other) :-
  cfg.function_of(Inst, Function), all_equated(Function, Moves), with_aliases([Name], Moves, Names), :list:member(Other, Names),
  inst(Inst, Block, _), in_scope(Block, fn:scope(Function, Other)).

equates(Function, [Source, Target]) :- aliases(Inst, [_, Source, Target]), cfg.function_of(Inst, Function).

Decl all_equated(Function, Moves) descr [instance("list_of", {/item: "equates"})].

# Names whose objects other code may reach from here on

Decl shares(Step, Prefix) descr [demand([])].
shares(Inst, Name) :- loses_sight(Inst, Name).
shares(Inst, fn:list:append(Name, /to)) :- spills(Inst, Name), stop(Inst).
shares(Store, Name) :- writes(Store, Value, Pointer), place(Value, Name, _), !number_literal(Name), !in_sight(Store, Pointer).
shares(Store, fn:list:append(Cell, /to)) :- writes(Store, Value, Pointer), pointer.is_pointer(Value), cell(Pointer, Cell).
shares([From, To], [/value, Root, /to]) :- dies(From, To, Root), pointer.is_pointer(Root).
shares([From, To], [/value, Join, /to]) :- dies(From, To, Join), ssa.join(Join, _, _).
shares(Return, [/value, Root, /to]) :- inst(Return, Block, "ret"), present(Block, Root).
shares(Step, [/param, Index, /at]) :- takes(Inst, Index), cfg.function_of(Inst, Function), way_out(Function, Step, Last), cfg.inst_reaches(Inst, Last).
shares([From, Around], Name) :- links_in(From, Linking, Name), block_edge(From, Around), Around != Linking.
shares(Call, Prefix) :- clobbers(Call, Prefix).
shares(Call, Prefix) :- exposes(Call, Prefix).
shares(Call, Prefix) :- unsettles(Call, Prefix).

# A pointer is stored in a structure if the place for it is there. That it may be missing is defensive.
links_in(From, To, Name) :-
  guard.compares_on_edge(From, To, Link, "ne", Null), constant(Null, "null"), reads(Link, _),
  inst(Store, To, "store"), writes(Store, Value, Pointer), place(Link, Holder, 0), place(Pointer, Holder, _), place(Value, Name, _), rooted(Name, /value).

# A function that keeps or frees an argument on one way to a return statement is taken to do so on all ways to it.
way_out(Function, [From, To], Branch) :-
  returns_merge(Return, Phi), ssa.phi(Phi, To), ssa.incoming(Phi, From, _), terminator(From, Branch), cfg.function_of(Return, Function).
way_out(Function, Return, Return) :- inst(Return, _, "ret"), !returns_merge(Return, _), cfg.function_of(Return, Function).

returns_merge(Return, Phi) :- inst(Return, Block, "ret"), ssa.input(Return, 0, Phi), ssa.phi(Phi, Block).

Decl in_sight(Store, Pointer) descr [deferred(), mode("+", "+")].
in_sight(_, Pointer) :- place(Pointer, [Kind, Root], Offset), is_number(Offset), !spilled([Kind, Root]).

spilled([/stack, Alloca]) :- spills(_, [/stack, Alloca]).
spilled([/stack, Alloca]) :- loses_sight(_, [/stack, Alloca]).
spilled([/stack, Alloca]) :- followed(Call, Function), argument(Call, Index, [/stack, Alloca], _), exposes_argument(Function, Index).

# Each of these as a list for each step

Decl item(Key, Item) descr [parameter()].
items(Key, Items) :- item(Key, Item) |> do fn:group_by(Key), let Items = fn:collect(Item).

Decl list_of(Key, Items) descr [deferred(), mode("+", "-")].
list_of(Key, fn:if(fn:items(Key, Items), Items, [])).

Decl all_shown(Step, Facts) descr [instance("list_of", {/item: "shows"})].
Decl all_ended(Step, Prefixes) descr [instance("list_of", {/item: "ends"})].
Decl all_moves(Step, Moves) descr [instance("list_of", {/item: "moves"})].
Decl all_set(Step, Facts) descr [instance("list_of", {/item: "sets"})].
Decl all_shared(Step, Prefixes) descr [instance("list_of", {/item: "shares"})].

Decl transition(Point, Step, Next, Shown, Ended, Moves, Set) descr [demand([])].
transition(Point, Step, Next, Shown, Ended, Moves, Set) :-
  leads(Point, Step, Next), !halts(Point), all_shown(Step, Shown), all_ended(Step, Ended), all_moves(Step, Moves), all_set(Step, Set).

Decl renamed(Before, Ended, Moves, After) descr [deferred(), mode("+", "+", "+", "-")].
renamed(Before, Ended, Moves, fn:set:union(fn:set:prune(Before, Ended), fn:set:no_longer(fn:set:rebase(Before, Moves), fn:longest()))).

# Long runs of stores pile up facts. To forget those about memory only opens more paths.
Decl most_facts(Count) descr [constant(200)].

Decl manageable(Facts, Fewer) descr [deferred(), mode("+", "-")].
manageable(Facts, fn:if(fn:le(fn:list:len(Facts), fn:most_facts()), Facts, fn:of_roots(fn:set:prune(Facts, [[/same]])))).
