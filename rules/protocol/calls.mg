# What a call may overwrite. A name that it clobbers is gone; one that it unsettles no longer holds an object, but keeps its facts.

Package protocol!

Decl clobbers(Call, Prefix) bound [/inst, /list].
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

Decl loaded(Function, Field, Cell) bound [/function, /list, /list].
loaded(Function, Field, Cell) :- reads(Load, Pointer), field(Load, Field), cell(Pointer, Cell), !own_cell(Cell), cfg.function_of(Load, Function).

Decl own_cell(Cell) descr [deferred(), mode("+")].
own_cell([/stack, Alloca, /to, _]) :- !spilled([/stack, Alloca]).

written_argument(Function, Index, Offset) :- writes(Store, _, Pointer), place(Pointer, [/param, Index], Offset), cfg.function_of(Store, Function).
written_argument(Function, Index, Offset) :-
  modelled_call(Call, Callee), writes_argument(Call, Callee, Position), argument(Call, Position, [/param, Index], Offset), cfg.function_of(Call, Function).

Decl changes_argument(Function, Index) bound [/function, /number].
changes_argument(Function, Index) :- written_argument(Function, Index, _).
changes_argument(Caller, Own) :-
  changes_argument(Callee, Index), followed(Call, Callee), argument(Call, Index, [/param, Own], _), cfg.function_of(Call, Caller).

Decl overwrites_argument(Function, Index, Offset) bound [/function, /number, /number].
overwrites_argument(Function, Index, Offset) :- written_argument(Function, Index, Offset), is_number(Offset).
overwrites_argument(Caller, Own, fn:wrap:plus(Offset, Bytes)) :- overwrites_argument(Callee, Index, Offset), forwards(Caller, Own, Callee, Index, Bytes).

# A name that means the same when a function returns as when it was called.
Decl steady(Function, Name) descr [deferred(), mode("+", "+")].
steady(_, [/param, _]).
steady(Function, [/param, Index, /to, Offset]) :- !overwrites_argument(Function, Index, Offset).
steady(Function, [/global, Global, /to, Offset]) :- !modifies(Function, [Global, Offset]).

# Unknown code may overwrite what lies behind its arguments.
Decl unsettles(Call, Prefix) bound [/inst, /list].
unsettles(Call, Prefix) :- unknown_call(Call), argument(Call, _, Name, Offset), around(Name, Offset, Prefix).
unsettles(Call, Prefix) :- followed(Call, Callee), argument(Call, Index, Name, Offset), hands_out(Callee, Index), around(Name, Offset, Prefix).
unsettles(Call, [/global]) :- unknown_call(Call).

Decl hands_out(Function, Index) bound [/function, /number].
hands_out(Function, Index) :- unknown_call(Call), argument(Call, _, [/param, Index], 0), cfg.function_of(Call, Function).
hands_out(Caller, Own) :- hands_out(Callee, Index), forwards(Caller, Own, Callee, Index, 0).

# What lies in memory that is freed no longer keeps an object alive.
discards(Call, fn:list:append(Other, /to)) :- releases(Call, Name), synonym(Call, Name, Other).

destroys(Call, fn:list:append(Name, /to)) :- followed(Call, Callee), frees_argument(Callee, Index), argument(Call, Index, Name, _).

Decl all_destroyed(Call, Prefixes) descr [instance("list_of", {/item: "destroys"})].
Decl all_discarded(Call, Prefixes) descr [instance("list_of", {/item: "discards"})].
