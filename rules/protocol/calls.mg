# What a call may overwrite, and how names are carried into a function and back.

Package protocol!

Decl clobbers(Call, Prefix) descr [demand([])].
clobbers(Call, Prefix) :-
  modelled_call(Call, Function), !releases(Call, _), writes_argument(Call, Function, Index), argument(Call, Index, Name, Offset), around(Name, Offset, Prefix).
clobbers(Call, [/stack, Alloca, /to]) :- unknown_call(Call), argument(Call, _, [/stack, Alloca], _).
clobbers(Call, [/stack, Alloca, /to]) :- alters(Call, [/stack, Alloca]).
clobbers(Call, Cell) :- followed(Call, Callee), inst(Call, Block, _), watched(Block, Field, Cell), modifies(Callee, Field).
clobbers(Call, Cell) :- followed(Call, Callee), argument(Call, Index, Name, Offset), overwrites_argument(Callee, Index, 0), behind(Name, Offset, Cell).

Decl may_write_through(Function, Index) descr [deferred(), mode("+", "+")].
may_write_through(Function, Index) :- changes_argument(Function, Index).
may_write_through(Function, Index) :- exposes_argument(Function, Index).
may_write_through(Function, Index) :- !param(_, Function, Index).

Decl writes_argument(Call, Function, Index) descr [deferred(), mode("+", "+", "-")].
writes_argument(_, Function, Index) :- library.writes(Function, Index).
writes_argument(Call, Function, Index) :- call_arg(Call, Index, Pointer), !param(_, Function, Index), memory.touches(Call, "write", Pointer).

Decl around(Name, Offset, Prefix) descr [deferred(), mode("+", "+", "-")].
around(Name, 0, fn:list:append(Name, /to)).
around(Name, Offset, Prefix) :- Offset != 0, behind(Name, Offset, Prefix).

watched(Block, Field, Cell) :- loaded_in(Scope, Field, Cell), in_scope(Block, Scope), has_call(Block).

has_call(Block) :- followed(Call, _), inst(Call, Block, _).

loaded_in(fn:scope(Function, Cell), Field, Cell) :- loaded(Function, Field, Cell), !out_parameter(Field, Cell).

# A callee is taken to write `*status` only if it is given that pointer.
Decl out_parameter(Field, Cell) descr [deferred(), mode("+", "+")].
out_parameter([_, /any], [/param, _, /to, 0]).

loaded(Function, Field, Cell) :- reads(Load, Pointer), field(Load, Field), cell(Pointer, Cell), !own_cell(Cell), cfg.function_of(Load, Function).

Decl own_cell(Cell) descr [deferred(), mode("+")].
own_cell([/stack, Alloca, /to, _]) :- !spilled([/stack, Alloca]).

written_argument(Function, Index, Offset) :- writes(Store, _, Pointer), place(Pointer, [/param, Index], Offset), cfg.function_of(Store, Function).
written_argument(Function, Index, Offset) :-
  modelled_call(Call, Callee), writes_argument(Call, Callee, Position), argument(Call, Position, [/param, Index], Offset), cfg.function_of(Call, Function).

Decl changes_argument(Function, Index) descr [demand([])].
changes_argument(Function, Index) :- written_argument(Function, Index, _).
changes_argument(Caller, Own) :-
  changes_argument(Callee, Index), followed(Call, Callee), argument(Call, Index, [/param, Own], _), cfg.function_of(Call, Caller).

Decl overwrites_argument(Function, Index, Offset) descr [demand([])].
overwrites_argument(Function, Index, Offset) :- written_argument(Function, Index, Offset), is_number(Offset).
overwrites_argument(Caller, Own, fn:wrap:plus(Offset, Bytes)) :- overwrites_argument(Callee, Index, Offset), forwards(Caller, Own, Callee, Index, Bytes).

# A name that means the same when a function returns as when it was called.
Decl steady(Function, Name) descr [deferred(), mode("+", "+")].
steady(_, [/param, _]).
steady(Function, [/param, Index, /to, Offset]) :- !overwrites_argument(Function, Index, Offset).
steady(Function, [/global, Global, /to, Offset]) :- !modifies(Function, [Global, Offset]).

# Unknown code may overwrite what lies behind its arguments.
Decl unsettles(Call, Prefix) descr [demand([])].
unsettles(Call, Prefix) :- unknown_call(Call), argument(Call, _, Name, Offset), around(Name, Offset, Prefix).
unsettles(Call, Prefix) :- followed(Call, Callee), argument(Call, Index, Name, Offset), hands_out(Callee, Index), around(Name, Offset, Prefix).
unsettles(Call, [/global]) :- unknown_call(Call).

Decl hands_out(Function, Index) descr [demand([])].
hands_out(Function, Index) :- unknown_call(Call), argument(Call, _, [/param, Index], 0), cfg.function_of(Call, Function).
hands_out(Caller, Own) :- hands_out(Callee, Index), forwards(Caller, Own, Callee, Index, 0).

# What lies in memory that is freed no longer keeps an object alive.
discards(Call, fn:list:append(Other, /to)) :- releases(Call, Name), synonym(Call, Name, Other).

destroys(Call, fn:list:append(Name, /to)) :- followed(Call, Callee), frees_argument(Callee, Index), argument(Call, Index, Name, _).

Decl all_destroyed(Call, Prefixes) descr [instance("list_of", {/item: "destroys"})].
Decl all_discarded(Call, Prefixes) descr [instance("list_of", {/item: "discards"})].

# Into a function and back

Decl passes(Call, Move) descr [demand([])].
passes(Call, [[/global], [/global]]) :- followed(Call, _).
passes(Call, Move) :- followed(Call, _), argument(Call, Index, Name, Offset), !number_literal(Name), renaming(Name, Offset, [/param, Index], Move).
passes(Call, [fn:list:concat(Name, [Tag, Outer]), [/param, Index, Tag, Inner]]) :-
  followed(Call, Callee), argument(Call, Index, Name, Offset), Offset != 0, touches(Callee, Index, Tag, Inner), shifted(Offset, Inner, Outer).
passes(Call, [Cell, [/param, Index, /to, 0]]) :- followed(Call, _), argument(Call, Index, Name, Offset), Offset != 0, behind(Name, Offset, Cell).
passes(Call, [Outer, Inner]) :- same_element(Call, Outer, Inner).

passes_back(Call, [Inner, Outer]) :- passes(Call, [Outer, Inner]), !rooted(Outer, /literal).
passes_back(Call, [[/result, 0], [/value, Call]]) :- followed(Call, _), opaque(Call).

gives(Call, Fact) :- followed(Call, _), call_arg(Call, Index, Value), evident(Value, Claim), fact([/param, Index], Claim, Fact).

# The holders that matter to a function, and the facts. Each list is of moves that change nothing.
wants(Function, [Prefix, Prefix]) :- param(_, Function, Index), followed(_, Function), Prefix = [/param, Index, /at, /any].
wants(Function, [Prefix, Prefix]) :- touches(Function, Index, Tag, Offset), Prefix = [/param, Index, Tag, Offset].
wants(Function, [Prefix, Prefix]) :- uses_global(Function, Global), Prefix = [/global, Global].
wants(Function, [Prefix, Prefix]) :- param(_, Function, Index), hands_on_argument(Function, Index), Prefix = [/param, Index, /at].
wants(Function, [Holder, Holder]) :- chosen_element(Function, Holder).

# An object that must be freed is also lost if the memory that holds it is.
wants_owned(Function, Move) :- wants(Function, Move).
wants_owned(Function, [Prefix, Prefix]) :- frees_argument(Function, Index), Prefix = [/param, Index, /to].

hands_on_argument(Function, Index) :- exposes_argument(Function, Index).
hands_on_argument(Function, Index) :- inst(Return, _, "ret"), operand(Return, 0, Value), place(Value, [/param, Index], _), cfg.function_of(Return, Function).

inquires(Function, [Prefix, Prefix]) :- asks(Function, Name), Prefix = fn:list:append(Name, /is).

telling(Call, [Fact, Fact]) :- followed(Call, _), Fact = [/result, 0, /is, fn:zero()].
telling(Call, [Prefix, Prefix]) :- followed(Call, Callee), selector(Callee, Index), argument(Call, Index, [/param, _], 0), Prefix = [/param, Index, /is].

# A parameter that is compared with a number other than 0.
selector(Function, Index) :- tests(Step, [/param, Index], Claim), particular(Claim), Claim != fn:zero(), step_of(Step, Function).
selector(Caller, Own) :- selector(Callee, Index), forwards(Caller, Own, Callee, Index, 0).

exposes(Call, Prefix) :- followed(Call, Callee), argument(Call, Index, Name, Offset), exposes_argument(Callee, Index), around(Name, Offset, Prefix).

alters(Call, Name) :- followed(Call, Callee), argument(Call, Index, Name, _), may_write_through(Callee, Index).

Decl all_unsettled(Call, Prefixes) descr [instance("list_of", {/item: "unsettles"})].
Decl all_passed(Call, Moves) descr [instance("list_of", {/item: "passes"})].
Decl all_passed_back(Call, Moves) descr [instance("list_of", {/item: "passes_back"})].
Decl all_given(Call, Facts) descr [instance("list_of", {/item: "gives"})].
Decl all_wanted(Function, Moves) descr [instance("list_of", {/item: "wants"})].
Decl all_wanted_owned(Function, Moves) descr [instance("list_of", {/item: "wants_owned"})].
Decl all_telling(Call, Moves) descr [instance("list_of", {/item: "telling"})].
Decl all_inquired(Function, Moves) descr [instance("list_of", {/item: "inquires"})].

# What a caller's facts tell a callee.
Decl told(Call, Callee, Facts, Told) descr [deferred(), mode("+", "+", "+", "-")].
told(Call, Callee, Facts, fn:set:rebase(fn:set:union(fn:set:rebase(Facts, Passed), Given), Inquired)) :-
  all_passed(Call, Passed), all_given(Call, Given), all_inquired(Callee, Inquired).
