# Makes a program report which allocation each of its accesses touches, and which function each
# of its indirect calls calls. Link the result with runtime.cpp. The module needs opaque pointers.

fresh() :- !declaration(_, "trace_access").

edit.declare(Text) :- fresh(), :list:member(Text, [
  "declare void @trace_access(ptr, ptr, ptr, i64)", "declare void @trace_static(ptr, ptr, i64)",
  "declare void @trace_heap(ptr, ptr, i64, i64)", "declare void @trace_free(ptr)",
  "declare void @trace_stack(ptr, ptr, i64, i64)", "declare i64 @trace_enter()", "declare void @trace_leave(i64)"]).

# The program knows an entity by a string that spells it.

name(Subject, ["ptr ", [/global, ["trace ", Subject]]]) :- named(Subject).
edit.declare([[/global, ["trace ", Subject]], " = private constant ", [/c_string, Subject]]) :- named(Subject).

named(Inst) :- probe(Inst, _, _).
named(Mode) :- probe(_, Mode, _).
named(Object) :- fresh(), alloc.allocation(Object, _).
named(Function) :- static(Function, _).

# Accesses and indirect calls. A copy of no bytes touches nothing, so the length goes along.

probe(Inst, Mode, Pointer) :- fresh(), alloc.operation(Inst, Mode, Pointer, _), value_type(Pointer, "ptr").
probe(Call, "call", Pointer) :- fresh(), calls.indirect(Call), call_target(Call, Pointer).

given_length(Call, Length) :- alloc.operation(Call, _, _, _), call(Call, _), call_arg(Call, 2, Length), value_type(Length, "i64").
length(Inst, Length) :- given_length(Inst, Length).
length(Inst, 1) :- probe(Inst, _, _), !given_length(Inst, _).

edit.insert(/before, Inst, [Mode, Pointer], ["call void @trace_access(", Site, ", ", How, ", ptr ", Pointer, ", i64 ", Length, ")"]) :-
  probe(Inst, Mode, Pointer), name(Inst, Site), name(Mode, How), length(Inst, Length).

# Globals and functions are announced at the start, by a function that the runtime calls.

static(Global, Bytes) :-
  fresh(), global(Global, "variable", _), !property(Global, "linkage", "appending"),
  global_type(Global, Type), layout.size(Type, Bytes), !property(Global, "linkage", "available_externally").
static(Function, 1) :- fresh(), function(Function, _), !property(Function, "linkage", "available_externally").
static(Function, 1) :- fresh(), declaration(Function, _), operand(_, Index, Function), Index >= 0.

announcements(Lines) :-
  static(Global, Bytes), name(Global, Name), Line = ["  call void @trace_static(", Name, ", ptr ", Global, ", i64 ", Bytes, ")\n"]
  |> do fn:group_by(), let Lines = fn:collect(Line).
edit.declare(["define void @trace_statics() {\n", Lines, "  ret void\n}"]) :- announcements(Lines).

# Locals live until their function returns.

edit.insert(/start, Entry, 0, [[/local, /mark], " = call i64 @trace_enter()"]) :- fresh(), entry_block(_, Entry).
edit.insert(/before, Return, 0, ["call void @trace_leave(i64 ", [/local, /mark], ")"]) :- fresh(), inst(Return, _, "ret").

edit.insert(/start, Entry, Param, ["call void @trace_stack(", Name, ", ptr ", Param, ", i64 1, i64 ", Bytes, ")"]) :-
  name(Param, Name), param(Param, Function, _), entry_block(Function, Entry), alloc.size(Param, Bytes).
edit.insert(/after, Slot, 0, ["call void @trace_stack(", Name, ", ptr ", Slot, ", i64 ", Count, ", i64 ", Bytes, ")"]) :-
  name(Slot, Name), count(Slot, Count), type_operand(Slot, Type), layout.size(Type, Bytes).

count(Slot, Count) :- inst(Slot, _, "alloca"), operand(Slot, 0, Count).
count(Slot, 1) :- inst(Slot, _, "alloca"), !operand(Slot, 0, _).

# The heap. A size is one argument or the product of two.

allocates(Call, Function) :- fresh(), alloc.allocation(Call, "heap"), callee(Call, Function).
callee(Call, Function) :- call(Call, Function).
callee(Call, Function) :- alloc.callee(Call, Function).

factors(Call, First, Last) :-
  allocates(Call, Function), alloc.size_argument(Function, Index)
  |> do fn:group_by(Call), let First = fn:min(Index), let Last = fn:max(Index).
size(Call, ["i64 1, i64 ", Size]) :- factors(Call, Index, Index), call_arg(Call, Index, Size).
size(Call, ["i64 ", Count, ", i64 ", Size]) :-
  factors(Call, First, Last), First != Last, call_arg(Call, First, Count), call_arg(Call, Last, Size).

returned(Call, /after, Call) :- size(Call, _), inst(Call, _, "call").
returned(Call, /start, Normal) :- size(Call, _), successor(Call, 0, Normal).

edit.refuse(Call, "this invoke shares the block that it returns to; run opt -passes=break-crit-edges first") :-
  returned(Call, /start, Normal), inst(Call, Block, _), block_edge(Other, Normal), Other != Block.

edit.insert(Place, Anchor, 1, ["call void @trace_heap(", Name, ", ptr ", Call, ", ", Size, ")"]) :-
  returned(Call, Place, Anchor), value_type(Call, "ptr"), name(Call, Name), size(Call, Size).
edit.insert(Place, Anchor, 1, [Block, " = load ptr, ptr ", Out, "\ncall void @trace_heap(", Name, ", ptr ", Block, ", ", Size, ")"]) :-
  returned(Call, Place, Anchor), allocates(Call, Function), alloc.out_allocator(Function, Index), call_arg(Call, Index, Out),
  name(Call, Name), size(Call, Size), Block = [/local, Call].

edit.insert(/before, Call, 0, ["call void @trace_free(ptr ", Block, ")"]) :-
  fresh(), call(Call, Function), declaration(Function, Name), :string:matches(Name, "^(free$|realloc$|_Zd[la]Pv)"),
  call_arg(Call, 0, Block).
