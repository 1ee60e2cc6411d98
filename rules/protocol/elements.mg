# Elements that a function chooses by one of its parameters, as in `lock_bucket(table, i)`.
#
# Such an index is named [/formal, Param], which no other function can mistake for a parameter of its own.

Package protocol!

Decl as_index(Inst, Name, Index) descr [deferred(), mode("+", "+", "-")].
as_index(_, Name, Name) :- Name != [/param, _].
as_index(Inst, [/param, Position], [/formal, Param]) :- cfg.function_of(Inst, Function), param(Param, Function, Position).

Decl chosen_element(Function, Holder) bound [/function, /list].
chosen_element(Function, Holder) :- meets(Inst, _, Holder, _, _), chosen_by(Holder, _, _, _), cfg.function_of(Inst, Function).
chosen_element(Caller, Outer) :- same_element(Call, Outer, _), chosen_by(Outer, _, _, _), cfg.function_of(Call, Caller).

Decl chosen_by(Holder, Fixed, Param, Stride) descr [deferred(), mode("+", "-", "-", "-")].
chosen_by(Holder, Fixed, Param, Stride) :- last_item(Holder, [Fixed, [/formal, Param], Stride]).

# The caller's name for a callee's element.
Decl same_element(Call, Outer, Inner) bound [/inst, /list, /list].
same_element(Call, fn:list:concat(Array, [/at, Offset]), Inner) :-
  array_at(Call, Inner, Array, Bytes), chosen_by(Inner, Fixed, Param, Stride), param(Param, _, Position), call_arg(Call, Position, Index),
  element_offset(Call, fn:wrap:plus(Fixed, Bytes), Index, Stride, Offset).

array_at(Call, Inner, Array, Bytes) :-
  chosen_element(Callee, Inner), followed(Call, Callee), cfg.function_of(Call, Caller), !same_cycle(Caller, Callee),
  subject(Inner, Name), in_caller(Call, Name, Array, Bytes).

Decl in_caller(Call, Name, Outer, Bytes) descr [deferred(), mode("+", "+", "-", "-")].
in_caller(_, Name, Name, 0) :- rooted(Name, /global).
in_caller(Call, [/param, Index], Outer, Bytes) :- argument(Call, Index, Outer, Bytes), is_number(Bytes).
in_caller(Call, [/param, Index, /to, Field], Cell, 0) :-
  argument(Call, Index, Name, Offset), is_number(Field), shifted(Offset, Field, Sum), behind(Name, Sum, Cell).

Decl element_offset(Call, Fixed, Index, Stride, Offset) descr [deferred(), mode("+", "+", "+", "+", "-")].
element_offset(_, Fixed, Index, Stride, fn:wrap:plus(Fixed, fn:wrap:mult(Number, Stride))) :- constant.integer(Index, Number).
element_offset(Call, Fixed, Index, Stride, [Fixed, fn:as_index(Call, Name), Stride]) :- !constant.integer(Index, _), place(Index, Name, _).

# What would come back from a call with the callee's parameter still in it.
Decl foreign(Call, Holder) bound [/inst, /list].
foreign(Call, fn:list:concat(Array, [/at, fn:last_item(Inner)])) :- array_at(Call, Inner, Array, _).

Decl all_foreign(Call, Holders) descr [instance("list_of", {/item: "foreign"})].
