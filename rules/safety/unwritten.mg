# The part of an array or a struct that is read, though nothing in the program can write it.
#
# This holds whatever the order of the accesses. An object counts only if all pointers into it stay in sight.

Package safety!

# Every pointer into a local or an allocation, as far as it is handed to functions or put in other locals.
Decl points(Base, Object, Offset) descr [fundep([Base, Object], [Offset]), merge([Offset], "flat")] bound [fn:Union(/value, /list), /inst, /any].
points(Object, Object, 0) :- blank(Object).
points(Base, Object, Offset) :- points(Source, Object, Start), hands(Source, Bytes, Base), added(Start, Bytes, Offset).
points(Base, Object, Offset) :- points(Source, Object, Start), puts(Source, Bytes, Holder), fetches(Holder, Base), added(Start, Bytes, Offset).

Decl added(Start, Bytes, Sum) descr [deferred(), mode("+", "+", "-")].
added(Start, Bytes, fn:if(fn:or(fn:eq(Start, /top), fn:eq(Bytes, /top)), /top, fn:wrap:plus(Start, Bytes))).

Decl from_base(Pointer, Base, Bytes) descr [deferred(), mode("+", "-", "-")].
from_base(Pointer, Base, fn:if(fn:pointer.offset(Pointer, Base, Bytes), Bytes, /top)) :- pointer.base(Pointer, Base).

Decl passed(Pointer, Call, Param) bound [/value, /inst, /value].
passed(Pointer, Call, Param) :- call(Call, Function), function(Function, _), call_arg(Call, Index, Pointer), param(Param, Function, Index).

hands(Source, Bytes, Param) :- passed(Pointer, _, Param), from_base(Pointer, Source, Bytes).

puts(Source, Bytes, Holder) :- put(Pointer, _, Holder), from_base(Pointer, Source, Bytes).

# A holder is a pointer variable whose address is taken.
Decl put(Pointer, Store, Holder) bound [/value, /inst, /inst].
put(Pointer, Store, Holder) :-
  memory.stores(Store, Pointer, Holder, _), inst(Holder, _, "alloca"), !ssa.variable(Holder), ssa.variable_type(Holder, Type), type_kind(Type, "pointer").

names_holder(Holder, Holder) :- put(_, _, Holder).
names_holder(Holder, Param) :- names_holder(Holder, Base), hands(Base, _, Param).

fetches(Holder, Load) :- names_holder(Holder, Base), pointer.base(Pointer, Base), accesses(Load, "read", Pointer), pointer.base(Load, Load).

# A pointer goes anywhere else.
Decl strays(Base) bound [fn:Union(/value, /list)].
strays(Base) :- memory.leaks(Pointer, User), !passed(Pointer, User, _), !put(Pointer, User, _), pointer.base(Pointer, Base).
strays(Base) :- pointer.choice(Merge, Pointer), pointer.base(Pointer, Base), !pointer.base(Merge, Base).
strays(Base) :- memory.may_access(Call, "write", Pointer), !memory.touches(Call, "write", Pointer), !passed(Pointer, Call, _), pointer.base(Pointer, Base).

Decl out_of_sight(Object) bound [/inst].
out_of_sight(Object) :- points(Base, Object, _), strays(Base).
out_of_sight(Object) :- held_behind(Object, Base), strays(Base).
out_of_sight(Object) :- held_behind(Object, Base), put(Pointer, _, _), pointer.base(Pointer, Base).

held_behind(Object, Base) :- points(Source, Object, _), puts(Source, _, Holder), names_holder(Holder, Base).

Decl writer(Object, Inst) bound [/inst, /inst].
writer(Object, Inst) :-
  points(Base, Object, _), !out_of_sight(Object), pointer.base(Pointer, Base), accesses(Inst, "write", Pointer), inst(Inst, Block, _),
  constant.executable(Block).

# The least and the greatest offset from its base that a pointer takes.
Decl spans(Pointer, Low, High) bound [fn:Union(/value, /list), /number, /number].
spans(Base, 0, 0) :- points(Base, Object, _), writer(Object, _).
spans(Pointer, Low, High) :- spans(Source, Low, High), pointer.copy(Pointer, Source).
spans(Gep, fn:wrap:plus(Low, Bytes), fn:wrap:plus(High, Bytes)) :- spans(Source, Low, High), operand(Gep, 0, Source), layout.gep_offset(Gep, Bytes).
spans(Gep, fn:wrap:plus(Start, fn:wrap:mult(First, Stride)), fn:wrap:plus(Start, fn:wrap:mult(Last, Stride))) :-
  spans(Source, Offset, Offset), operand(Gep, 0, Source), layout.gep_constant_part(Gep, Fixed), Start = fn:wrap:plus(Offset, Fixed),
  sweeps(Gep, First, Last, Stride).

# The one index of a getelementptr is the counter of a loop, and takes each of these values.
sweeps(Gep, First, Last, Stride) :-
  indexed(Gep, Index, Stride), widened(Index, Counter), range.counter(Counter, Loop, _), range.trip_count(Loop, _),
  inst(Gep, Block, _), cfg.back_edge(Latch, Loop), cfg.dominates(Block, Latch), range.at(Block, Index, First, Last).

indexed(Gep, Index, Stride) :-
  layout.gep_stride(Gep, Position, Index, Stride), !other_index(Gep, Position), pointer.base(Gep, Base), points(Base, Object, _), writer(Object, _).

Decl other_index(Gep, Position) descr [deferred(), mode("+", "+")].
other_index(Gep, Position) :- layout.gep_stride(Gep, Other, _, _), Other != Position.

Decl widened(Index, Counter) descr [deferred(), mode("+", "-")].
widened(Index, Counter) :- ssa.value(Index, Counter).
widened(Index, Counter) :- inst(Index, _, Opcode), :list:member(Opcode, ["sext", "zext"]), ssa.input(Index, 0, Counter).

# An access of so many bytes begins at an offset from Low to High.
Decl touches_part(Inst, Mode, Object, Low, High, Bytes) bound [/inst, /string, /inst, /number, /number, /any].
touches_part(Inst, Mode, Object, fn:wrap:plus(Start, Low), fn:wrap:plus(Start, High), Bytes) :-
  spans(Pointer, Low, High), memory.access(Inst, Mode, Pointer, Bytes), Bytes != /unknown, pointer.base(Pointer, Base), points(Base, Object, Start),
  Start != /top .

Decl may_be_written(Object, Offset, Bytes) descr [deferred(), mode("+", "+", "+")].
may_be_written(Object, _, _) :- writer(Object, Inst), !touches_part(Inst, "write", Object, _, _, _).
may_be_written(Object, Offset, Bytes) :-
  writer(Object, Inst), touches_part(Inst, "write", Object, Low, High, Size), Low < fn:wrap:plus(Offset, Bytes), Offset < fn:wrap:plus(High, Size).

# A function that serves several objects may read that part of the others only.
Decl unwritten(Load, Object, Offset) bound [/inst, /inst, /number].
unwritten(Load, Object, Offset) :-
  touches_part(Load, "read", Object, Low, High, Bytes), writer(Object, _),
  inst(Load, _, "load"), reads_value(Load, Pointer), protocol.can_run(Load),
  pointer.base(Pointer, Base), !serves_others(Base, Object),
  :list:member(Offset, [Low, High]), !may_be_written(Object, Offset, Bytes).

Decl serves_others(Base, Object) descr [deferred(), mode("+", "+")].
serves_others(Base, Object) :- points(Base, Other, _), Other != Object.
serves_others(Param, Object) :- hands(Source, _, Param), !points(Source, Object, _).

finding("uninitialized-read", Load, fn:string:concat("nothing writes this memory at offset ", Offset)) :-
  unwritten(Load, _, Any) |> do fn:group_by(Load), let Offset = fn:max(Any).
finding.step("uninitialized-read", Load, [0, 0], Object, "it is created without a value") :- unwritten(Load, Object, _).
finding.step("uninitialized-read", Load, [1, 0], Store, "this writes another part of it") :- unwritten(Load, Object, _), first_writer(Object, Store).
finding.step("uninitialized-read", Load, [2, 0], Load, "it is read") :- unwritten(Load, _, _).

first_writer(Object, First) :- writer(Object, Inst) |> do fn:group_by(Object), let First = fn:min(Inst).
