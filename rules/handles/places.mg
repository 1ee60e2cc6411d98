# The memory that handles pass through. Each pointer is a base plus a constant offset. Locals
# and what parameters point to are traced in order of execution, as long as every write to them
# is in sight.

Package handles!

derives(Base, Gep, Offset) :- layout.gep_offset(Gep, Offset), operand(Gep, 0, Base).
derives(Pointer, Cast, 0) :-
  :list:member(Opcode, ["bitcast", "addrspacecast"]), opcode(Cast, Opcode), operand(Cast, 0, Pointer), pointer(Cast).
derives(Global, Alias, 0) :- global(Alias, "alias", _), initializer(Alias, Global).
derives(Pointer, Load, 0) :-
  spill(Store, Slot), operand(Store, 0, Pointer), operand(Load, 0, Slot), inst(Load, _, "load"), pointer(Load).

pointer(Value) :- type_kind(Type, "pointer"), value_type(Value, Type).

# Unoptimised code keeps each pointer parameter in a local that it only loads.
spill(Store, Slot) :-
  other_uses(Slot, 1), operand(Store, 1, Slot), inst(Store, _, "store"), operand(Store, 0, Pointer), pointer(Pointer).

other_uses(Slot, Count) :-
  inst(Slot, _, "alloca"), operand(User, _, Slot), !inst(User, _, "load"), !marker(User)
  |> do fn:group_by(Slot), let Count = fn:count().

marker(Call) :- call(Call, Function), declaration(Function, Name), :string:starts_with(Name, "llvm.lifetime.").

Decl place(Pointer, Base, Offset) bound [/value, /value, /number].
place(Base, Base, 0) :- pointer(Base), !derives(_, Base, _).
place(To, Base, fn:wrap:plus(Before, Offset)) :- place(From, Base, Before), derives(From, To, Offset).

local(Slot) :- inst(Slot, _, "alloca").
local(Param) :- helper(Function), param(Param, Function, _), pointer(Param).

# A function whose body is traced.
helper(Function) :- function(Function, _), !described(Function).

described(Function) :- parameter(_, Function, _).
described(Function) :- assigns(Function).
described(Function) :- keeps(Function), declaration(Function, _).

passes(Call, Argument, Param) :-
  direct(Call, Function), helper(Function), call_arg(Call, Index, Argument), param(Param, Function, Index).

choice(Phi, Option) :- phi_incoming(Phi, _, Option, _).
choice(Select, Option) :- opcode(Select, "select"), operand(Select, Index, Option), Index > 0.

# Writes. Content is [/value, Value], [/copy, Pointer], [/callee, Param], [/computed] or [/memory].
# A Size of 0 means that the write may or may not reach any byte.

Decl write(Inst, Pointer, Size, Content) bound [/inst, /value, /number, /list].
write(Store, Pointer, Size, [/value, Value]) :-
  inst(Store, _, "store"), operand(Store, 1, Pointer), operand(Store, 0, Value), width(Value, Size).
write(Call, Target, Size, [/copy, Source]) :- block_write(Call, /copy, Target, Size), call_arg(Call, 1, Source), Size > 0.
write(Call, Target, 0, [/copy, Source]) :- block_write(Call, /copy, Target, 0), call_arg(Call, 1, Source).
write(Call, Target, 0, [/memory]) :- block_write(Call, _, Target, 0).
write(Call, Target, Size, [/value, Byte]) :- block_write(Call, /fill, Target, Size), call_arg(Call, 1, Byte).
write(Call, Target, 1, [/copy, Source]) :- assignment(Call, Target, Source), copies_from(Source).
write(Call, Target, 1, [/value, Handle]) :- assignment(Call, Target, Handle), !copies_from(Handle).
write(Call, Pointer, 0, [/memory]) :- unknown_use(Call, Pointer).
write(Call, Pointer, Size, [/computed]) :- returns_through(Call, Index, Size), call_arg(Call, Index, Pointer).
write(Call, Pointer, 0, [/callee, Param]) :- passes(Call, Pointer, Param), changed_at(Param, _), !by_value(Param).

Decl width(Value, Size) descr [deferred(), mode("+", "-")] bound [/value, /number].
width(Value, Size) :- value_type(Value, Type), layout.store_size(Type, Size).
width(Value, 0) :- value_type(Value, Type), !layout.store_size(Type, _).

returns_through(Call, Index, Size) :-
  result_parameter(Function, Index, Type), !helper(Function), layout.size(Type, Size), direct(Call, Function).

result_parameter(Function, Index, Type) :- param(_, Function, Index), type_attribute(Function, Index, "sret", Type).
result_parameter(Function, Index, Type) :-
  param(Param, Function, Index), attribute(Function, Index, "sret", _), value_type(Param, Pointer), type_element(Pointer, Type).

by_value(Param) :- attribute(Function, Index, "byval", _), param(Param, Function, Index).

assignment(Call, Target, Source) :-
  assigns(Function), direct(Call, Function), call_arg(Call, 0, Target), call_arg(Call, 1, Source).

# A pointer points to the handle, unless the APIs pass none by address.
Decl copies_from(Source) descr [deferred(), mode("+")] bound [/value].
copies_from(Source) :- pointer(Source), takes_address(_, _, _).

block_write(Call, Kind, Target, Size) :-
  block_call(Call, Kind, Length), call_arg(Call, 0, Target), int_value(Length, Size), Size > 0.
block_write(Call, Kind, Target, 0) :- block_call(Call, Kind, Length), call_arg(Call, 0, Target), !int_value(Length, _).

block_call(Call, Kind, Length) :-
  declaration(Function, Name), :string:captures(Name, "^(?:llvm[.])?mem(cpy|move|set)(?:[.]|$)", Groups),
  :match_entry(["cpy": /copy, "move": /copy, "set": /fill], fn:list:get(Groups, 0), Kind), direct(Call, Function),
  call_arg(Call, 2, Length).

unknown_use(Call, Pointer) :- call_arg(Call, Index, Pointer), pointer(Pointer), !understood(Call, Index).
unknown_use(Update, Pointer) :-
  :list:member(Opcode, ["atomicrmw", "cmpxchg"]), inst(Update, _, Opcode), operand(Update, 0, Pointer).

Decl understood(Call, Index) descr [deferred(), mode("+", "+")] bound [/inst, /number].
understood(Call, Index) :- direct(Call, Function), Index >= 0, described(Function).
understood(Call, Index) :- direct(Call, Function), helper(Function), param(_, Function, Index).
understood(Call, Index) :-
  direct(Call, Function), :list:member(Slot, [Index, "function"]), attribute(Function, Slot, "readonly", _).
understood(Call, Index) :-
  direct(Call, Function), Index >= 0, attribute(Function, "function", "memory", Effects), !:string:contains(Effects, "write").
understood(Call, Index) :- returns_through(Call, Index, _).
understood(Call, Index) :- attribute(Call, Index, "byval", _).
understood(Call, Index) :- block_call(Call, _, _), Index >= 0.
understood(Call, Index) :- marker(Call), Index >= 0.

# A base is exposed where its address goes out of sight, or into a pointer that is written through
# and is not known to be it.

changed_at(Base, Inst) :- write(Inst, Pointer, _, _), place(Pointer, Base, _).
changed_at(Base, Where) :- exposed_at(Base, Where).

exposed_at(Base, User) :-
  operand(User, Index, Pointer), place(Pointer, Base, _), !plain_use(User, Index), !derives(Pointer, User, _).
exposed_at(Base, Global) :- global(Global, "variable", _), initializer(Global, Pointer), place(Pointer, Base, _).
exposed_at(Base, Other) :- blends(Base, Other), changed_at(Other, _).
exposed_at(Base, Call) :- passes(Call, Pointer, Param), exposed_at(Param, _), place(Pointer, Base, _).
exposed_at(Param, Inst) :- write(Inst, Pointer, _, _), place(Pointer, Param, Offset), Offset < 0, param(Param, _, _).
exposed_at(Param, Call) :- shares(Call, Base, Param), shares(Call, Base, Other), Other != Param, changed_at(Other, _).

shares(Call, Base, Param) :- passes(Call, Pointer, Param), place(Pointer, Base, _), !constant(Base, _).

blends(Base, Choice) :- choice(Choice, Pointer), place(Pointer, Base, _).
blends(Base, Gep) :- opcode(Gep, "getelementptr"), !layout.gep_offset(Gep, _), operand(Gep, 0, Pointer), place(Pointer, Base, _).

Decl plain_use(User, Index) descr [deferred(), mode("+", "+")] bound [/value, /number].
plain_use(User, Index) :-
  opcode(User, Opcode), Index >= -1, :list:member(Opcode, ["load", "icmp", "phi", "select", "getelementptr", "call", "invoke"]).
plain_use(Store, 1) :- opcode(Store, "store").
plain_use(Store, 0) :- spill(Store, _).
plain_use(List, Index) :- Index >= 0, initializer(Global, List), property(Global, "linkage", "appending").
