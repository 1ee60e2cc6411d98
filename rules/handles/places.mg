# The memory that handles pass through. Each pointer is a base plus a constant offset. Locals
# and what parameters point to are traced in order of execution, as long as every write to them
# is in sight.

Package handles!

derives(Base, Gep, Offset) :- layout.gep_offset(Gep, Offset), operand(Gep, 0, Base).
derives(Pointer, Copy, 0) :- pointer.written_copy(Copy, Pointer).

# Unoptimised code keeps each pointer parameter in a local that it only loads.
spill(Store) :- ssa.assigns(Store, Variable, _), !reassigned_local(Variable).

reassigned_local(Variable) :- ssa.loads(Load, Variable), !ssa.sole_value(Load, _).

place(Base, Base, 0) :- pointer.is_pointer(Base), !derives(_, Base, _).
place(To, Base, fn:wrap:plus(Before, Offset)) :- place(From, Base, Before), derives(From, To, Offset).

local(Slot) :- inst(Slot, _, "alloca").
local(Param) :- helper(Function), param(Param, Function, _), pointer.is_pointer(Param).

# A function whose body is traced.
helper(Function) :- function(Function, _), !described(Function).

described(Function) :- parameter(_, Function, _).
described(Function) :- assigns(Function).
described(Function) :- keeps(Function), declaration(Function, _).

passes(Call, Argument, Param) :-
  direct(Call, Function), helper(Function), call_arg(Call, Index, Argument), param(Param, Function, Index).

# What a write leaves: a value, a copy of what a pointer points to, what a helper puts behind its parameter, or no handle that is known.
Decl content(Content) descr [union([/value, /value], [/copy, /value], [/callee, /param], [/computed], [/memory])].

# A Size that is /unknown means that the write may or may not reach any byte.
Decl write(Inst, Pointer, Size, Content) bound [/inst, /value, fn:Union(/number, /name), /content].
write(Store, Pointer, Size, [/value, Value]) :- inst(Store, _, "store"), memory.stores(Store, Value, Pointer, Size).
write(Call, Target, Size, [/copy, Source]) :- block_write(Call, Target, Size), memory.bulk(Call, "read", Source, _).
write(Call, Target, Size, [/value, Byte]) :- block_write(Call, Target, Size), fill(Call, Byte).
write(Call, Target, Size, [/computed]) :- block_write(Call, Target, Size), !fill(Call, _), !memory.bulk(Call, "read", _, _).
write(Call, Target, /unknown, [/memory]) :- block_write(Call, Target, /unknown).
write(Call, Target, 1, fn:if(fn:copies_from(Source), [/copy, Source], [/value, Source])) :- assignment(Call, Target, Source).
write(Call, Pointer, /unknown, [/memory]) :- unknown_write(Call, Pointer).
write(Call, Pointer, Size, [/computed]) :- returns_through(Call, Index, Size), call_arg(Call, Index, Pointer).
write(Call, Pointer, /unknown, [/callee, Param]) :- passes(Call, Pointer, Param), changed_at(Param, _), !pointer.object(Param, /stack).

returns_through(Call, Index, Size) :-
  result_parameter(Function, Index, Type), !helper(Function), layout.size(Type, Size), direct(Call, Function).

result_parameter(Function, Index, Type) :- param(_, Function, Index), type_attribute(Function, Index, "sret", Type).
result_parameter(Function, Index, Type) :-
  param(Param, Function, Index), attribute(Function, Index, "sret", _), value_type(Param, Pointer), type_element(Pointer, Type).

assignment(Call, Target, Source) :-
  assigns(Function), direct(Call, Function), call_arg(Call, 0, Target), call_arg(Call, 1, Source).

# A pointer points to the handle, unless the APIs pass none by address.
Decl copies_from(Source) descr [deferred(), mode("+")] bound [/value].
copies_from(Source) :- pointer.is_pointer(Source), takes_address(_, _, _).

block_write(Call, Target, Size) :- memory.bulk(Call, "write", Target, Length), int_value(Length, Size), Size > 0.
block_write(Call, Target, /unknown) :- memory.bulk(Call, "write", Target, Length), !int_value(Length, _).

fill(Call, Byte) :- library.fills(Function, _), call(Call, Function), call_arg(Call, 1, Byte), call_arg(Call, 2, _).

unknown_write(Update, Pointer) :- memory.stores(Update, _, Pointer, _), !inst(Update, _, "store").
unknown_write(Call, Pointer) :- memory.may_access(Call, "write", Pointer), call_arg(Call, Index, Pointer), !understood(Call, Index).

Decl understood(Call, Index) descr [deferred(), mode("+", "+")] bound [/inst, /number].
understood(Call, _) :- direct(Call, Function), described(Function).
understood(Call, Index) :- direct(Call, Function), helper(Function), param(_, Function, Index).
understood(Call, Index) :- returns_through(Call, Index, _).
understood(Call, _) :- block_write(Call, _, _).

# A base is exposed where its address goes out of sight, or into a pointer that is written through
# and is not known to be it.

changed_at(Base, Inst) :- write(Inst, Pointer, _, _), place(Pointer, Base, _).
changed_at(Base, Where) :- exposed_at(Base, Where).

exposed_at(Base, User) :-
  operand(User, Index, Pointer), place(Pointer, Base, _), !plain_use(User, Index), !derives(Pointer, User, _).
exposed_at(Base, Global) :- global(Global, "variable", _), initializer(Global, Pointer), place(Pointer, Base, _).
exposed_at(Base, Call) :- call_arg(Call, Index, Pointer), !understood(Call, Index), memory.leaks(Pointer, Call), place(Pointer, Base, _).
exposed_at(Base, Other) :- blends(Base, Other), changed_at(Other, _).
exposed_at(Base, Call) :- passes(Call, Pointer, Param), exposed_at(Param, _), place(Pointer, Base, _).
exposed_at(Param, Inst) :- write(Inst, Pointer, _, _), place(Pointer, Param, Offset), Offset < 0, param(Param, _, _).
exposed_at(Param, Call) :- shares(Call, Base, Param), shares(Call, Base, Other), Other != Param, changed_at(Other, _).

shares(Call, Base, Param) :- passes(Call, Pointer, Param), place(Pointer, Base, _), !constant(Base, _).

blends(Base, Choice) :- ssa.option(Choice, Pointer), place(Pointer, Base, _).
blends(Base, Inner) :- pointer.displaced(Inner, Pointer), !layout.gep_offset(Inner, _), place(Pointer, Base, _).

Decl plain_use(User, Index) descr [deferred(), mode("+", "+")] bound [/value, /number].
plain_use(User, Index) :-
  opcode(User, Opcode), Index >= -1, :list:member(Opcode, ["load", "icmp", "phi", "select", "getelementptr", "call", "invoke"]).
plain_use(Store, 1) :- opcode(Store, "store").
plain_use(Store, 0) :- spill(Store).
plain_use(List, Index) :- Index >= 0, initializer(Global, List), property(Global, "linkage", "appending").
