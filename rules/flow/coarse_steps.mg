# How data moves in the coarse search.

Package flow!

# Most nodes are /near or /put. Those have relations of their own, so that they are not tried on every rule.
Decl spreads(Flow, Node, Next) descr [deferred(), mode("+", "+", "-")].
Decl near_spreads(Flow, Value, Depth, Next) descr [deferred(), mode("+", "+", "+", "-")].
Decl put_spreads(Pointer, Level, Depth, Next) descr [deferred(), mode("+", "+", "+", "-")].

# The greatest depth stands for all beyond it too.
Decl deepest(Depth) descr [constant(2)].

deeper(Depth, fn:least(fn:plus(Depth, 1), fn:deepest())) :- :range(0, fn:plus(fn:deepest(), 1), Depth).

# Sources and sinks

spreads(Flow, [/source, Source], [/near, Value, Depth]) :-
  source(Flow, Source), ssa.value(Source, Value), :range(0, fn:plus(fn:if(fn:known_depth(Value, Most), Most, fn:deepest()), 1), Depth).
spreads(Flow, [/source, Inst], Next) :- source_memory(Flow, Inst, Operand), ssa.value(Operand, Pointer), takes(Inst, Pointer, Next).

known_depth(Call, 1) :- library.provides(Function, "getenv"), call(Call, Function).

near_spreads(Flow, Value, Depth, [/given, Inst, Value, Depth]) :- consumes(Inst, Value), !shielded(Flow, Inst, Value).
spreads(Flow, [/given, Inst, Value, 0], [/sink, Inst]) :- watched(Flow, Inst, Value, /value).
spreads(Flow, [/given, Inst, Pointer, Depth], [/sink, Inst]) :- watched(Flow, Inst, Pointer, /memory), reads_as_far(Inst, Pointer, Depth).

consumes(Inst, Value) :- also_used(Value, Inst).
consumes(Call, Value) :- library_call(Call, _), runs(Call), later_argument(Call, 0, Value).
consumes(Call, Value) :- unknown(Call), runs(Call), later_argument(Call, 0, Value).

Decl reads_as_far(Inst, Value, Depth) descr [deferred(), mode("+", "+", "+")].
reads_as_far(_, Value, 0) :- !pointer.is_pointer(Value).
reads_as_far(_, _, 1).
reads_as_far(Inst, Pointer, Depth) :- Depth > 1, looks_as_far(Inst, Pointer, [fn:onward()]).

# Values

near_spreads(Flow, From, Depth, [/near, To, Depth]) :- hands(Inst, From, To), !shielded(Flow, Inst, From).
near_spreads(Flow, From, Depth, [/near, Phi, Depth]) :-
  arrives(From, Block, Join, Phi), !clearing([[Block, Join], From], Flow, _), !shielded_in(Flow, Block, From).
near_spreads(Flow, From, 0, [/near, Inst, 0]) :- computed_from(Inst, From), !shielded(Flow, Inst, From).

# The parts of a struct in a register are not told apart.
hands(Inst, From, Inst) :- inst(Inst, _, Opcode), copies_operand(Opcode, Index), ssa.input(Inst, Index, From).
hands(Inst, From, Inst) :-
  :list:member(Opcode, ["extractvalue", "extractelement", "insertvalue", "insertelement", "shufflevector"]), inst(Inst, _, Opcode), ssa.uses(Inst, _, From).
hands(Pointer, From, Pointer) :- pointer.displaced(Pointer, Operand), !only_selects(Pointer, _), ssa.value(Operand, From).
hands(Pointer, From, Pointer) :- pointer.restated(Pointer, Operand), ssa.value(Operand, From).
hands(Call, Old, Call) :- library.resizes(Function, Index), library_call(Call, Function), ssa.input(Call, Index, Old).
hands(Call, From, Call) :- chained(Call, Object), ssa.value(Object, From).

computed_from(Inst, Value) :- computes(Opcode), inst(Inst, _, Opcode), ssa.uses(Inst, _, Value).
computed_from(Load, Entry) :- case_entry(Entry, Load).

# Loads and stores

near_spreads(Flow, Pointer, Depth, [/near, Load, Less]) :- loaded_from(Load, Pointer), deeper(Less, Depth), !shielded(Flow, Load, Pointer).
near_spreads(_, List, Depth, [/near, Inst, Least]) :- takes_argument(Inst, List), deeper(Less, Depth), deeper(Least, Less).
near_spreads(Flow, Value, Depth, [/put, Pointer, 1, More]) :- stored_at(Store, Value, Pointer), deeper(Depth, More), !shielded(Flow, Store, Value).
near_spreads(Flow, Value, Depth, [/field, Field, 1, More]) :- stored_in(Store, Value, Field), deeper(Depth, More), !shielded(Flow, Store, Value).

spreads(_, [/field, Field, Level, Depth], [/field, Field, 1, Depth]) :- Level > 1.
spreads(_, [/field, Field, 1, Depth], [/near, Address, Depth]) :- addresses(Address, Field).
spreads(_, [/field, Field, 1, Depth], [/near, Load, Less]) :- loads_field(Load, Field), deeper(Less, Depth).
spreads(Flow, [/field, Field, 1, Depth], [/given, Inst, Pointer, Depth]) :- reads_record(Inst, Pointer, Field), !shielded(Flow, Inst, Pointer).

takes_argument(Inst, List) :- inst(Inst, _, "va_arg"), ssa.input(Inst, 0, List).

loaded_from(Load, fn:if(fn:only_selects(Pointer, Record), Record, Pointer)) :- loads_through(Load, Pointer).
loaded_from(Call, String) :- text_of(Call, Operand), ssa.value(Operand, String).

loads_through(Load, Pointer) :- memory.loads(Load, Address, _), !ssa.loads(Load, _), runs(Load), ssa.value(Address, Pointer).

stores_value(Store, Value, Pointer) :-
  memory.stores(Store, Stored, Address, _), !ssa.assigns(Store, _, _), runs(Store), ssa.value(Stored, Value), ssa.value(Address, Pointer).

stored_in(Store, Value, Field) :- stores_value(Store, Value, _), accessed_field(Store, Field).
stored_at(Store, Value, Pointer) :- stores_value(Store, Value, Pointer), !accessed_field(Store, _).
stored_at(Call, Node, Holder) :- hooks(Call, Node, Operand, _), ssa.value(Operand, Holder).
stored_at(Global, Pointer, Global) :- initial_part(Global, _, Pointer), pointer.is_pointer(Pointer).

# A write goes back to where its pointer came from, as far as a field, and forth from each pointer on the way.

put_spreads(Pointer, _, Depth, [/near, Pointer, Depth]) :- !names_field(Pointer, _).
put_spreads(Address, Level, Depth, [/field, Field, Level, Depth]) :- names_field(Address, Field).
put_spreads(To, Level, Depth, [/put, From, Level, Depth]) :- hands(_, From, To), !names_field(To, _).
put_spreads(Phi, Level, Depth, [/put, From, Level, Depth]) :- arrives(From, _, _, Phi).
put_spreads(Load, Level, Depth, [/put, Pointer, Outer, More]) :-
  loaded_from(Load, Pointer), !is_set_by_name(Load), deeper(Level, Outer), deeper(Depth, More).
put_spreads(Load, Level, Depth, [/field, Field, Outer, More]) :- accessed_field(Load, Field), deeper(Level, Outer), deeper(Depth, More).
put_spreads(Pointer, Level, Depth, [/put, Value, Inner, Less]) :- Level > 1, kept_behind(Value, Pointer), deeper(Inner, Level), deeper(Less, Depth).
spreads(_, [/field, Field, Level, Depth], [/put, Value, Inner, Less]) :- Level > 1, kept_in(Value, Field), deeper(Inner, Level), deeper(Less, Depth).

is_set_by_name(Load) :- accessed_field(Load, Field), kept_in(_, Field).

kept_behind(Value, Base) :- stored_at(_, Value, Pointer), located(Pointer, Base, _).
kept_behind(Value, Base) :- made_by_call(/store, Value, Base, [_], _, _), value_type(Value, _).

kept_in(Value, Field) :- stored_in(_, Value, Field).
kept_in(Value, Field) :- stored_at(_, Value, Address), names_field(Address, Field).

# Functions without a body

spreads(_, [/given, Call, From, Depth], [/put, To, 1, Depth]) :- Depth > 0, block_copy(Call, From, Argument), ssa.value(Argument, To).
spreads(_, [/given, Load, _, Depth], [/near, Load, Less]) :- loaded_from(Load, _), deeper(Less, Depth).
spreads(_, [/given, Call, From, Depth], Next) :- conveys(Call, From, To), reads_as_far(Call, From, Depth), takes(Call, To, Next).
spreads(_, [/given, Call, From, Depth], Next) :- unknown(Call), reads_as_far(Call, From, Depth), output(Call, To), To != From, takes(Call, To, Next).
spreads(Flow, [/given, Inst, From, _], Next) :- extra_step(Flow, Inst, From, To), takes(Inst, To, Next).
spreads(_, [/given, First, Text, 1], [/near, Later, 1]) :- continues(Later, First), ssa.input(First, 0, Text).

Decl takes(Inst, To, Next) descr [deferred(), mode("+", "+", "-")].
takes(Inst, Inst, [/near, Inst, fn:if(fn:composite(Inst), fn:if(fn:eq(Count, 0), 0, 1), Count)]) :-
  receives(Inst, Inst, [/value, _, Path]), Count = fn:list:len(Path).
takes(Inst, Inst, [/near, Inst, 0]) :- composite(Inst).
takes(Inst, Pointer, [/put, Pointer, fn:least(fn:list:len(Trail), fn:deepest()), fn:least(fn:list:len(Path), fn:deepest())]) :-
  Pointer != Inst, fills(Inst, Pointer, Path, Trail).

spreads(_, [/given, Throw, Object, Depth], [/field, /exception, 1, Depth]) :- throws(Throw, Object).

addresses(Catch, /exception) :- catches(_, Catch).

# Calls

Decl dives(Flow, Node, Call, Entry) descr [deferred(), mode("+", "+", "-", "-")].
dives(Flow, [/near, Value, Depth], Call, [/near, Param, Depth]) :- bound_to(Call, Value, Param), !shielded(Flow, Call, Value).
dives(Flow, [/near, Value, Depth], Call, [/put, List, 1, Most]) :-
  listed_in(Call, Value, List), deeper(Depth, More), deeper(More, Most), !shielded(Flow, Call, Value).
dives(_, [/put, Call, Level, Depth], Call, [/put, Pointer, Level, Depth]) :- callee(Call, Function), result_of(Function, _, Pointer).

bound_to(Call, Value, Param) :- runs_body(Call, Function), param(Param, Function, _), binds(Call, Index, Function, Param), ssa.input(Call, Index, Value).

listed_in(Call, Value, List) :-
  starts_list(Function, _, Operand), ssa.value(Operand, List), callee(Call, Function), call_arg(Call, Index, Argument), !param(_, Function, Index),
  ssa.value(Argument, Value).

result_of(Function, Return, Value) :- returns_from(Function, _, Return), ssa.input(Return, 0, Value).

near_spreads(Flow, Value, Depth, [/result, Function, Depth]) :- result_of(Function, Return, Value), !shielded(Flow, Return, Value).

spreads(_, [/result, Function, Depth], [/put, Pointer, 1, More]) :- joins(Function, _, Operand), ssa.value(Operand, Pointer), deeper(Depth, More).
put_spreads(List, Level, Level, [/put, Pointer, 1, Depth]) :-
  Level = fn:deepest(), list_of(List, Function), listed_in(Call, Pointer, _), callee(Call, Function), :range(1, fn:plus(Level, 1), Depth).

Decl is_exit(Node) descr [deferred(), mode("+")].
is_exit([/result, _, _]).
is_exit([/put, Param, _, _]) :- param(Param, _, _).

Decl surfaces(Exit, Call, Next) descr [deferred(), mode("+", "+", "-"), mode("+", "-", "-")].
surfaces([/result, Function, Depth], Call, [/near, Call, Depth]) :- callee(Call, Function).
surfaces([/put, Param, Level, Depth], Call, [/put, Pointer, Level, Depth]) :- bound_to(Call, Pointer, Param).

# Where it stops

Decl halts(Flow, Node) descr [deferred(), mode("+", "+")].

halts(Flow, [/near, Value, _]) :- clean(Flow, Value).
halts(Flow, [/near, Pointer, 0]) :- ignores_addresses(Flow), pointer.is_pointer(Pointer).
halts(Flow, [/near, Load, 0]) :- tested_before(Flow, Load).
halts(_, [/near, Value, Depth]) :- Depth > 0, holds_no_data(Value).
halts(_, [/put, Value, _, _]) :- holds_no_data(Value).

holds_no_data(Value) :- value_type(Value, Type), !address_type(Type), !composite_type(Type).
holds_no_data(Value) :- constant(Value, _), !names_variable(Value).
holds_no_data(Global) :- global(Global, _, _), !is_variable(Global).
holds_no_data(Load) :- recycled(Load).

shielded(Flow, Inst, Value) :- clean_at(Flow, Inst, Value).
shielded(Flow, Inst, Value) :- shown_clean(Flow, Place, Value), coarse(Flow), used(Value, Inst), inst(Inst, _, _), comes_after(Place, Inst).

shielded_in(Flow, Block, Value) :-
  shown_clean(Flow, Place, Value), coarse(Flow), arrives(Value, Block, _, _), terminator(Block, Branch), comes_after(Place, Branch).

# A field that is loaded again after its test.
tested_before(Flow, Load) :-
  cleans(Flow, Place, Base, [Route, Offset, Size]), coarse(Flow), load_of([Base, Route, Offset], Load), width(Load, Size), comes_after(Place, Load).

load_of([Base, [], Offset], Load) :- loads_through(Load, Pointer), located(Pointer, Base, [Offset, Offset, 0]).
load_of([Outer, [Slot], Offset], Load) :- load_of([Inner, [], Offset], Load), direct_link(/load, Inner, Outer, Slot, _, _).

coarse(Flow) :- outgrows(Flow, _).

Decl comes_after(Place, Inst) descr [deferred(), mode("+", "+")].
comes_after([From, To], Inst) :- guard.sole_way(From, To), inst(Inst, Block, _), cfg.dominates(To, Block).
comes_after(Call, Inst) :- inst(Call, _, _), cfg.inst_dominates(Call, Inst).

# An allocator may hand out what was given back to it, but not for the sake of its contents.

may_return(Function, Value) :- result_of(Function, _, Value), pointer.is_pointer(Value), counts(Function).
may_return(Function, Source) :- may_return(Function, Pointer), pointer.derived(Pointer, Source).

counts(Function) :- function(Function, _), param(Size, Function, _), value_type(Size, Type), type_kind(Type, "integer").

allocator(Function) :- library.allocates(Function, "return", _).
allocator(Function) :- may_return(Function, Call), runs_function(Call, Callee), allocator(Callee).

recycled(Load) :- allocator(Function), may_return(Function, Load), loaded_from(Load, _).
