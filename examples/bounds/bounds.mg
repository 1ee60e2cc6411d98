# Run-time bounds checks, except on the accesses that packs alloc and range prove safe.
#
#     irdl cc -p examples/bounds -- clang -O1 -g -c program.c
#     clang++ program.o examples/bounds/runtime/objects.cpp -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free
#
# A check asks the runtime whether an access stays in the object that its base points into. So the
# program announces its globals and the memory on its stack, and the linker shows the runtime the heap.

Package bounds [private_by_default()]!

applies(Module) :- target.pointer_bits(Module, 64).

instrumented(Function) :- function(Function, _), !attribute(Function, "function", "naked", _), !global(_, _, "bounds.start").

Decl access(Inst, Pointer, Length) descr [doc("An access other than of a plain local, and its bytes as a number or a value.")].
access(Inst, Pointer, Length) :-
  covers(Inst, Pointer, Length), value_type(Pointer, Type), type_addrspace(Type, 0), cfg.function_of(Inst, Function), instrumented(Function).

covers(Inst, Pointer, Bytes) :- memory.certain(Inst, _, Pointer, Bytes), !ssa.loads(Inst, _), !ssa.assigns(Inst, _, _).
covers(Call, Pointer, Length) :- memory.bulk(Call, _, Pointer, Length), !constant.integer(Length, _).

# The proof: from its lowest offset to its highest, the access lies in the one object that its base can point to.

Decl safe(Inst, Pointer) descr [doc("An access that needs no check.")].
safe(Inst, Pointer) :-
  access(Inst, Pointer, Length), longest(Inst, Length, Bytes), range.offset(Pointer, Base, Low, High), room(Base, Before, After),
  Low >= fn:minus(0, Before), High <= After, Bytes <= fn:minus(After, High).

longest(Inst, Bytes, Bytes) :- access(Inst, _, Bytes), !value_type(Bytes, _).
longest(Call, Length, Bytes) :- access(Call, _, Length), inst(Call, Block, _), range.unsigned_at(Block, Length, _, Bytes).

room(Object, 0, Bytes) :- pointer.size(Object, Bytes).
room(Base, Offset, fn:minus(Bytes, Offset)) :-
  pointer.base(Base, Base), alloc.points_only_to(Base, Object, Offset), Offset != /unknown, alloc.size(Object, Bytes).

# The checks

edit.insert(/before, Inst, Pointer, ["call void @bounds_check(", [/typed, Base], ", ", [/typed, Pointer], ", i64 ", Length, ")", [/location, Inst]]) :-
  access(Inst, Pointer, Length), !safe(Inst, Pointer), pointer.base(Pointer, Earliest), Base = fn:if(fn:out_of_reach(Earliest, Inst), Pointer, Earliest).

Decl out_of_reach(Value, Inst) descr [deferred(), mode("+", "+")].
out_of_reach(Value, Inst) :- inst(Value, _, _), !cfg.available(Value, Inst).

# The objects. A frame forgets its own when it returns, with those that a longjmp has left behind.

local(Alloca, Function) :- inst(Alloca, _, "alloca"), !ssa.variable(Alloca), cfg.function_of(Alloca, Function), instrumented(Function).

edit.insert(/after, Alloca, 1, [
  [/local, Alloca], " = getelementptr ", Type, ", ptr ", Alloca, ", ", fn:if(fn:operand(Alloca, 0, Count), [/typed, Count], "i64 1"), "\n",
  "call void @bounds_local(ptr ", Alloca, ", ptr ", [/local, Alloca], ")"]) :-
  local(Alloca, _), type_operand(Alloca, Type).
edit.insert(/start, Entry, 0, [[/local, "frame"], " = call i64 @bounds_enter()"]) :- local(_, Function), entry_block(Function, Entry).
edit.insert(/before, Return, 0, ["call void @bounds_leave(i64 ", [/local, "frame"], ")"]) :-
  local(_, Function), inst(Return, _, "ret"), cfg.function_of(Return, Function).

# Locals with lifetime markers could share an address.
edit.delete(Marker) :- memory.lifetime(Marker, _, _), cfg.function_of(Marker, Function), local(_, Function).

announced(Module, Calls) :-
  global(Global, "variable", _), initializer(Global, _), pointer.written_size(Global, Bytes), !flag(Global, "unnamed_addr"), !flag(Global, "thread_local"),
  module_of(Global, Module), Call = ["call void @bounds_object(ptr ", Global, ", i64 ", Bytes, ")\n"]
  |> do fn:group_by(Module), let Calls = fn:collect(Call).

edit.declare([Module, "define internal void @bounds.start() {\n", fn:if(fn:announced(Module, Calls), Calls, []), `ret void
}
declare void @bounds_check(ptr, ptr, i64)
declare void @bounds_object(ptr, i64)
declare void @bounds_local(ptr, ptr)
declare i64 @bounds_enter()
declare void @bounds_leave(i64)`]) :- module(Module, _), !global(_, _, "bounds.start").

edit.constructor([Module, "@bounds.start"], 1) :- module(Module, _), !global(_, _, "bounds.start").
