# Names for values, by which the search knows that two are the same.
#
# A name is a root and a way through memory. With s as the first parameter, s->in->next may be
# [/param, 0, /to, 8, /to, 16]. Each load of that place has this name, as long as it is used at
# once. A load whose value is kept while memory may change is a snapshot, and a root of its own.
#
#     [/param, Index]  [/stack, Alloca]  [/global, Global]  [/literal, Constant]  [/value, Inst]  [/result, 0]
#
# What is said of a name extends its list, so that a move or an overwrite is a matter of prefixes.

Package protocol!

Decl most_loads(Count) descr [constant(3)].

# Value is Name plus Offset, which is a number of bytes or [Bytes, Index, Stride] with the name of an index.
Decl place(Value, Name, Offset) bound [/any, /list, /any].
place(Param, [/param, Index], 0) :- param(Param, Function, Index), function(Function, _).
place(Global, [/global, Global], 0) :- global(Global, _, _), !restates(Global, _).
place(Alloca, [/stack, Alloca], 0) :- inst(Alloca, _, "alloca"), !ssa.variable(Alloca).
place(Constant, [/literal, Constant], 0) :- constant(Constant, _), !restates(Constant, _), !indexes(Constant, _).
place(Inst, [/value, Inst], 0) :- opaque(Inst).
place(Join, [/value, Join], 0) :- ssa.phi(Join, _), ssa.join(Join, _, _).
place(Value, Name, Offset) :- restates(Value, Source), place(Source, Name, Offset).
place(Pointer, Name, Sum) :- indexes(Pointer, Base), place(Base, Name, Offset), adds(Pointer, Bytes), shifted(Offset, Bytes, Sum).
place(Gep, Name, Sum) :-
  indexes(Gep, Base), place(Base, Name, Offset),
  sole_index(Gep, Bytes, Index, Stride), place(Index, Plain, _), as_index(Gep, Plain, IndexName),
  Sum = fn:if(fn:is_number(Offset), [fn:wrap:plus(Offset, Bytes), IndexName, Stride], [0, [/value, Gep], 1]).
place(Gep, Name, [0, [/value, Gep], 1]) :- indexes(Gep, Base), place(Base, Name, _), !adds(Gep, _), !sole_index(Gep, _, _, _).
place(Load, fn:if(fn:near(Cell), Cell, [/value, Load]), 0) :- passing(Load, Pointer), place(Pointer, Name, Offset), behind(Name, Offset, Cell).

Decl behind(Name, Offset, Cell) descr [deferred(), mode("+", "+", "-")].
behind(Name, Offset, fn:list:concat(Name, [/to, Offset])).

Decl cell(Pointer, Cell) descr [deferred(), mode("+", "-")].
cell(Pointer, Cell) :- place(Pointer, Name, Offset), behind(Name, Offset, Cell).

Decl near(Name) descr [deferred(), mode("+")].
near(Name) :- fn:loads_in(Name) <= fn:most_loads().

Decl loads_in(Name, Loads) descr [deferred(), mode("+", "-")].
loads_in(Name, fn:minus(fn:div(fn:list:len(Name), 2), 1)).

Decl shifted(Offset, Bytes, Sum) descr [deferred(), mode("+", "+", "-")].
shifted(Offset, Bytes, fn:wrap:plus(Offset, Bytes)) :- is_number(Offset).
shifted([Fixed, Index, Stride], Bytes, [fn:wrap:plus(Fixed, Bytes), Index, Stride]).

Decl is_number(Offset) descr [deferred(), mode("+")].
is_number(Offset) :- !:precedes(fn:greatest_number(), Offset).

Decl root(Name, Root) descr [deferred(), mode("+", "-")].
root(Name, fn:list:slice(Name, 0, 2)).

Decl rooted(Name, Kind) descr [deferred(), mode("+", "-")].
rooted(Name, fn:list:get(Name, 0)).

# Of holders and facts, which are a name and two items more

Decl subject(Item, Name) descr [deferred(), mode("+", "-")].
subject(Item, fn:list:slice(Item, 0, fn:minus(fn:list:len(Item), 2))).

Decl last_item(Items, Last) descr [deferred(), mode("+", "-")].
last_item(Items, fn:list:get(Items, fn:minus(fn:list:len(Items), 1))).

# The lengths of those with no load, with one, and with the most.
Decl root_items(Count) descr [constant(4)].
Decl one_load_items(Count) descr [constant(fn:plus(fn:root_items(), 2))].
Decl most_items(Count) descr [constant(fn:plus(fn:root_items(), fn:mult(2, fn:most_loads())))].

Decl of_roots(Items, Part) descr [deferred(), mode("+", "-")].
of_roots(Items, fn:set:no_longer(Items, fn:root_items())).

Decl of_memory(Items, Part) descr [deferred(), mode("+", "-")].
of_memory(Items, fn:set:difference(Items, fn:of_roots(Items))).

Decl within_one_load(Items, Part) descr [deferred(), mode("+", "-")].
within_one_load(Items, fn:set:no_longer(Items, fn:one_load_items())).

Decl short_enough(Items, Part) descr [deferred(), mode("+", "-")].
short_enough(Items, fn:set:no_longer(Items, fn:most_items())).

Decl only_in_memory(Holders) descr [deferred(), mode("+")].
only_in_memory(Holders) :- of_roots(Holders, []).

# A conversion between integers counts as no change, which is right for flags, status codes and indices.
Decl restates(Value, Source) bound [/any, /any].
restates(Value, Source) :- converts(Value, Source), !folded(Value, _).
restates(Value, Constant) :- folded(Value, Constant).

converts(Value, Source) :- ssa.copy(Value, Source).
converts(Value, Source) :- pointer.restated(Value, Source).
converts(Cast, Source) :- only_compared(Cast), operand(Cast, 0, Source).
converts(Cast, Source) :- :list:member(Opcode, ["zext", "sext", "trunc"]), inst(Cast, _, Opcode), operand(Cast, 0, Source).

# Rust tests a pointer for null as an integer.
only_compared(Cast) :- inst(Cast, _, "ptrtoint"), !computed_with(Cast).

computed_with(Cast) :- inst(Cast, _, "ptrtoint"), operand(User, _, Cast), !inst(User, _, "icmp").
computed_with(Cast) :- inst(Cast, _, "ptrtoint"), phi_incoming(_, _, Cast, _).

folded(Value, Constant) :- constant.equals(Value, Constant), !ssa.copy(Value, _), !ssa.phi(Value, _).

Decl indexes(Pointer, Base) bound [/value, /value].
indexes(Gep, Base) :- opcode(Gep, "getelementptr"), operand(Gep, 0, Base).
indexes(Call, Argument) :- accessor(Function, Index, _), call(Call, Function), call_arg(Call, Index, Argument), !restates(Call, _).

adds(Gep, Bytes) :- layout.gep_offset(Gep, Bytes).
adds(Call, Bytes) :- accessor(Function, _, Bytes), call(Call, Function).

# A function that always returns the address of one member of its argument.
Decl accessor(Function, Index, Bytes) bound [/function, /number, /number].
accessor(Function, Index, Bytes) :- results(Function, [Result]), pointer.offset(Result, Param, Bytes), param(Param, Function, Index).

results(Function, Values) :-
  inst(Return, Block, "ret"), block(Block, Function), operand(Return, 0, Value) |> do fn:group_by(Function), let Values = fn:collect_distinct(Value).

sole_index(Gep, Bytes, Index, Stride) :- strides(Gep, 1), layout.gep_stride(Gep, _, Index, Stride), layout.gep_constant_part(Gep, Bytes).

strides(Gep, Count) :- layout.gep_stride(Gep, _, _, _) |> do fn:group_by(Gep), let Count = fn:count().

Decl opaque(Inst) bound [/inst].
opaque(Inst) :- inst(Inst, _, Opcode), Opcode != "alloca", value_type(Inst, _), !restates(Inst, _), !indexes(Inst, _), !passing(Inst, _).

# Loads and stores

Decl reads(Load, Pointer) bound [/inst, /value].
reads(Load, Pointer) :- inst(Load, _, "load"), !ssa.loads(Load, _), !restates(Load, _), operand(Load, 0, Pointer).

Decl writes(Store, Value, Pointer) bound [/inst, /value, /value].
writes(Store, Value, Pointer) :- inst(Store, _, "store"), !ssa.assigns(Store, _, _), operand(Store, 0, Value), operand(Store, 1, Pointer).

Decl passing(Load, Pointer) bound [/inst, /value].
passing(Load, Pointer) :- reads(Load, Pointer), !kept(Load), !flag(Load, "volatile"), !flag(Load, "atomic").

Decl snapshot(Load, Pointer) bound [/inst, /value].
snapshot(Load, Pointer) :- reads(Load, Pointer), !passing(Load, _), !flag(Load, "volatile"), !flag(Load, "atomic").

Decl kept(Value) bound [/value].
kept(Value) :- ssa.assigns(_, _, Value).
kept(Value) :- phi_incoming(_, _, Value, _).
kept(Value) :- operand(User, _, Value), stretch(Value, Start), !stretch(User, Start).
kept(Value) :- kept(User), operand(User, _, Value), hands_on(User).

Decl hands_on(Inst) descr [deferred(), mode("+")].
hands_on(Inst) :- restates(Inst, _).
hands_on(Inst) :- indexes(Inst, _).

# Memory does not change between two instructions of a stretch.
Decl stretch(Inst, Start) bound [/inst, /inst].
stretch(First, First) :- cfg.first_inst(_, First).
stretch(Next, fn:if(fn:may_write(Inst), Next, Start)) :- stretch(Inst, Start), next_inst(Inst, Next).

may_write(Store) :- writes(Store, _, _).
may_write(Call) :- call_target(Call, _).
