# The names that stop meaning what they did at a step. Each prefix stands for all names that begin with it.

Package protocol!

Decl ends(Step, Prefix) bound [/any, /list].
ends(Step, Prefix) :- overwrites(Step, Prefix).
ends(Step, Name) :- overwrites(Step, Part), depends_at(Step, Name, Part).

Decl overwrites(Step, Prefix) bound [/any, /list].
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
  cfg.back_edge(Latch, Header), cfg.loop_exit(Header, From, To), tests([From, To], Name, _), fn:loads_in(Name) > 0.

# Some names hold others within them: an element its index, a comparison its operands, an alias its two sides.
Decl has_part(Function, Name, Part) bound [/function, /list, /any].
has_part(Function, Name, Part) :- repeated(Function, Name), Name = [/compared, [Left, _, Right]], :list:member(Part, [Left, Right]).
has_part(Function, [/either, Ways], Name) :- either(Block, Ways), block(Block, Function), :list:member(Way, Ways), :list:member([Name, _], Way).
has_part(Function, fn:list:concat(Array, [Tag, Offset]), Index) :-
  element(Gep, Name, Offset), Offset = [_, Index, _], synonym(Gep, Name, Array), cfg.function_of(Gep, Function), :list:member(Tag, [/to, /at]).
has_part(Function, Element, Index) :-
  passes(Call, [Element, _]), last_item(Element, [_, Index, _]), cfg.function_of(Call, Function).
has_part(Function, Alias, Part) :- aliases(Step, Alias), Alias = [_, Source, Target], :list:member(Part, [Source, Target]), step_of(Step, Function).

element(Gep, Name, Offset) :- indexes(Gep, _), place(Gep, Name, Offset), Offset = [_, Index, _], Index != [/formal, _].

Decl built_from(Function, Name, Part) bound [/function, /list, /any].
built_from(Function, Name, Prefix) :- has_part(Function, Name, Part), prefix(Part, Prefix).
built_from(Function, Name, Inner) :- has_part(Function, Name, Element), built_from(Function, Element, Inner).
built_from(Function, Name, Inner) :- built_from(Function, Name, Element), has_part(Function, Element, Inner).

# Any beginning of a name that has its whole root.
Decl prefix(Name, Prefix) descr [deferred(), mode("+", "-")].
prefix(Name, fn:list:slice(Name, 0, Length)) :- :range(2, fn:plus(fn:list:len(Name), 1), Length).

# Such a name is gone when any of its roots is. The latest of them tends to be the first to go.
latest_root(Name, Latest) :- built_from(_, Name, [/value, Root]) |> do fn:group_by(Name), let Latest = fn:max(Root).

scoped_part(Scope, Name, Part) :- built_from(Function, Name, Part), Scope = fn:if(fn:latest_root(Name, Root), Root, fn:scope(Function, Name)).

Decl depends_at(Step, Name, Part) descr [deferred(), mode("+", "-", "+")].
depends_at(Step, Name, Part) :- step_block(Step, Block), part_in(Block, Name, Part).
depends_at(Step, Name, Part) :- step_of(Step, Function), scoped_part(Function, Name, Part).

part_in(Block, Name, Part) :- scoped_part(Root, Name, Part), present(Block, Root).

# After a pointer is stored or loaded, two names hold it.
Decl aliases(Inst, Alias) bound [/inst, /list].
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
