# Makes a program report what each of its accesses touches, and which function each of its calls
# reaches. Link the result with runtime.cpp. The module needs opaque pointers. No analysis runs here.

fresh() :- !declaration(_, "trace_access").

edit.declare(Text) :- fresh(), :list:member(Text, [
  "declare i64 @trace_enter(ptr, ptr)", "declare void @trace_leave(i64, ptr)",
  "declare void @trace_static(ptr, ptr, i64)", "declare void @trace_local(ptr, ptr, i64, i64)",
  "declare void @trace_access(i64, ptr, ptr, ptr, i64)", "declare void @trace_call(i64, ptr, ptr, i32)",
  "declare void @trace_returned(i64, ptr)", "declare void @trace_stored(i64, ptr)"]).

# The program knows an entity by a string that spells it.

name(Subject, ["ptr ", [/global, ["trace ", Subject]]]) :- named(Subject).
edit.declare([[/global, ["trace ", Subject]], " = private constant ", [/c_string, Subject]]) :- named(Subject).

named(Inst) :- probe(Inst, _, _).
named(Mode) :- probe(_, Mode, _).
named(Call) :- traced_call(Call, _).
named(Object) :- local(Object).
named(Global) :- static(Global, _).

# Each run of a function has a frame. Every report names it, so the runtime sees when longjmp or an exception has left others.

Decl frame(Text) descr [constant(["i64 ", [/local, /frame]])].

edit.insert(/start, Entry, 0, [[/local, /frame], " = call i64 @trace_enter(", Name, ", ptr ", Function, ")"]) :-
  entry_block(Function, Entry), name(Function, Name).
edit.insert(/before, Exit, 2, ["call void @trace_leave(", fn:frame(), ", ptr ", Next, ")"]) :-
  exit(Exit), traced(Exit), Next = fn:if(fn:call_target(Exit, Target), Target, "null").

exit(Call) :- flag(Call, "musttail"), inst(Call, _, _).
exit(Return) :- inst(Return, Block, "ret"), !ends_in_tail_call(Block).

ends_in_tail_call(Block) :- flag(Call, "musttail"), inst(Call, Block, _).

traced(Inst) :- static(Function, _), block(Block, Function), inst(Inst, Block, _).

# Accesses, but for those of unoptimised locals, which can touch nothing else.

probe(Inst, Mode, Pointer) :- traced(Inst), alloc.operation(Inst, Mode, Pointer, _), value_type(Pointer, "ptr"), !plain_variable(Pointer).

plain_variable(Slot) :- ssa.variable(Slot), !stored(Slot).

stored(Slot) :- ssa.variable(Slot), operand(Store, 0, Slot), inst(Store, _, "store").

given_length(Call, Length) :- memory.bulk(Call, _, _, Length), value_type(Length, "i64").

length(Inst, Length) :- given_length(Inst, Length).
length(Inst, fn:if(fn:eq(Size, /unknown), 1, Size)) :- alloc.operation(Inst, _, _, Size), !given_length(Inst, _).

edit.insert(/before, Inst, [Mode, Pointer], ["call void @trace_access(", fn:frame(), ", ", Site, ", ", How, ", ptr ", Pointer, ", i64 ", Length, ")"]) :-
  probe(Inst, Mode, Pointer), name(Inst, Site), name(Mode, How), length(Inst, Length).

# Calls

traced_call(Call, Target) :- traced(Call), call_target(Call, Target), !constant(Target, "asm"), !library.intrinsic(Target).

edit.insert(/before, Call, 1, ["call void @trace_call(", fn:frame(), ", ", Site, ", ptr ", Target, ", i32 ", Indirect, ")"]) :-
  traced_call(Call, Target), name(Call, Site), Indirect = fn:if(fn:calls.indirect(Call), 1, 0).

# Globals and functions are announced at the start, by a function that the runtime calls.

static(Global, Bytes) :-
  fresh(), global(Global, "variable", _), emitted(Global), initializer(Global, _), global_type(Global, Type), layout.size(Type, Bytes).
static(Function, 1) :- fresh(), function(Function, _), emitted(Function), !resolver(Function).
static(Function, 1) :- fresh(), declaration(Function, _), calls.address_taken(Function).

Decl emitted(Global) descr [deferred(), mode("+")].
emitted(Global) :- !property(Global, "linkage", "appending"), !property(Global, "linkage", "available_externally").

# A shared library keeps to its own copy of a template, which is not traced.
edit.set_property(Function, "visibility", "hidden") :- static(Function, _), property(Function, "linkage", "linkonce_odr").

# The loader calls it before the runtime can start.
resolver(Function) :- global(Ifunc, "ifunc", _), initializer(Ifunc, Function).

announcements(Lines) :-
  static(Global, Bytes), name(Global, Name), Line = ["  call void @trace_static(", Name, ", ptr ", Global, ", i64 ", Bytes, ")\n"]
  |> do fn:group_by(), let Lines = fn:collect(Line).
edit.declare(["define void @trace_statics() {\n", Lines, "  ret void\n}"]) :- announcements(Lines).

# Locals live until their function returns.

local(Slot) :- traced(Slot), inst(Slot, _, "alloca"), !plain_variable(Slot).
local(Param) :- static(Function, _), param(Param, Function, _), pointer.by_value(Param, _).

edit.insert(/start, Entry, Param, ["call void @trace_local(", Name, ", ptr ", Param, ", i64 1, i64 ", Bytes, ")"]) :-
  name(Param, Name), param(Param, Function, _), entry_block(Function, Entry), pointer.by_value(Param, Bytes).
edit.insert(/after, Slot, 0, ["call void @trace_local(", Name, ", ptr ", Slot, ", i64 ", Count, ", i64 ", Bytes, ")"]) :-
  name(Slot, Name), inst(Slot, _, "alloca"), Count = fn:if(fn:operand(Slot, 0, Given), Given, 1), type_operand(Slot, Type), layout.size(Type, Bytes).

# The runtime sees each block of the heap being made, and names it after the calls that hand it out.

returns_to(Call, /after, Call) :- traced_call(Call, _), inst(Call, _, "call"), !exit(Call).
returns_to(Call, /start, Normal) :- traced_call(Call, _), successor(Call, 0, Normal).

# An invoke that shares the block that it returns to has its result there only through a phi.
shares_block(Call) :- returns_to(Call, /start, Normal), inst(Call, Block, _), block_edge(Other, Normal), Other != Block.

result(Call, Call) :- traced_call(Call, _), !shares_block(Call).
result(Call, Phi) :- shares_block(Call), successor(Call, 0, Normal), inst(Phi, Normal, _), phi_incoming(Phi, _, Call, _).

out_argument(Call, Pointer) :- memory.allocates_through(Call, Pointer, _), !shares_block(Call).
out_argument(Call, Slot) :- call_arg(Call, _, Slot), inst(Slot, Entry, "alloca"), entry_block(_, Entry), !shares_block(Call).

edit.insert(Place, Anchor, 1, ["call void @trace_returned(", fn:frame(), ", ptr ", Result, ")"]) :-
  returns_to(Call, Place, Anchor), result(Call, Result), value_type(Result, "ptr").
edit.insert(Place, Anchor, 1, ["call void @trace_stored(", fn:frame(), ", ptr ", Pointer, ")"]) :-
  returns_to(Call, Place, Anchor), out_argument(Call, Pointer).
