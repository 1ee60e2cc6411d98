# Compares a run of an instrumented program with what the packs alloc and calls derive for the original.
# The goal missed(Inst, What, Which, Offset) has no rows if they foresaw all that happened.

# An access touched an allocation at an offset. Origin is a number that stands for the allocation's names.
Decl observed(Inst, Mode, Origin, Offset) bound [/inst, /string, /number, /number].
# A global, a local, or a call that handed out the address of a new block plus Shift.
Decl named(Origin, Object, Shift) bound [/number, /value, /number].
# A block was handed on by a further call, as xmalloc hands on that of malloc.
Decl renamed(Origin, Later) bound [/number, /number].
# An access outside all named allocations, or a call of a function that the module does not name.
Decl foreign(Inst, Mode) bound [/inst, /string].
# Two accesses touched one byte, in one run of their function.
Decl met(Inst, Other) bound [/inst, /inst].
# An indirect call reached a function.
Decl called(Call, Function) bound [/inst, /function].
# Code outside called a function. Call was the last call of that thread, or is the function itself if there was none.
Decl entered(Call, Function) bound [/value, /function].

# Accesses. The analysis may know a block by any of the names that it has or will get.

had(Origin, Object, Shift) :- named(Origin, Object, Shift), alloc.allocation(Object, _).
had(Later, Object, Shift) :- had(Origin, Object, Shift), renamed(Origin, Later).

gets(Origin, Object, Shift) :- named(Origin, Object, Shift), alloc.allocation(Object, _).
gets(Origin, Object, Shift) :- gets(Later, Object, Shift), renamed(Origin, Later).

is(Origin, Object, Shift) :- had(Origin, Object, Shift).
is(Origin, Object, Shift) :- gets(Origin, Object, Shift).
# A wrapper may free a block that it could have handed on. That still has the names of the wrapper's calls.
is(Origin, Object, Shift) :-
  named(Origin, Call, Shift), !had(Origin, _, _), !gets(Origin, _, _), alloc.points_to(Call, Object, _), alloc.allocation(Object, "heap").

listed(Inst, Mode, Origin, Offset) :-
  observed(Inst, Mode, Origin, Offset), is(Origin, Object, Shift), alloc.offsets(Inst, Mode, Object, First, Last, Stride),
  :list:member(Start, [Offset, fn:minus(Offset, Shift)]), First <= Start, Start <= Last, fn:mod(fn:minus(Start, First), fn:greatest(Stride, 1)) = 0.

# What /unknown stands for: escaped allocations, and blocks that a library has made, as fopen does.
outside(Origin) :- is(Origin, Object, _), alloc.escaped(Object).
outside(Origin) :- named(Origin, _, _), !had(Origin, _, _).

covered(Inst, Mode, Origin) :- observed(Inst, Mode, Origin, _), alloc.unknown(Inst, Mode), outside(Origin).
covered(Inst, Mode, Origin) :- observed(Inst, Mode, Origin, _), !had(Origin, _, _), alloc.touches(Inst, Mode, Call), makes_text(Call).

# The runtime does not see which member of std::string has allocated a text.
makes_text(Call) :- alloc.out_allocator(Function, _), declaration(Function, _), !library.described(Function), call(Call, Function).

missed(Inst, Mode, Object, Offset) :-
  observed(Inst, Mode, Origin, Offset), !listed(Inst, Mode, Origin, Offset), !covered(Inst, Mode, Origin), named(Origin, Object, _).

# The runtime does not know where variable arguments lie, nor the memory of a library.
unannounced(Object) :- alloc.allocation(Object, Kind), !:list:member(Kind, ["global", "stack", "heap"]).
unannounced(Global) :- global(Global, "variable", _), !initializer(Global, _).
unannounced(Call) :- makes_text(Call).

may_be_foreign(Inst, Mode) :- foreign(Inst, Mode), alloc.unknown(Inst, Mode).
may_be_foreign(Inst, Mode) :- foreign(Inst, Mode), unannounced(Object), alloc.touches(Inst, Mode, Object).
may_be_foreign(Call, "call") :- foreign(Call, "call"), alloc.unknown_call(Call).

missed(Inst, Mode, /unknown, 0) :- foreign(Inst, Mode), !may_be_foreign(Inst, Mode).

# Pairs of accesses. Offsets from one base are compared for one value of it, which a loop may change.

missed(Inst, "overlap", Other, 0) :- met(Inst, Other), !alloc.may_overlap(Inst, Other), !steps_in_loop(Inst, Other).

steps_in_loop(Inst, Other) :-
  met(Inst, Other), alloc.operation(Inst, _, Pointer, _), alloc.operation(Other, _, OtherPointer, _),
  pointer.base(Pointer, Base), pointer.base(OtherPointer, Base), cfg.inst_reaches(Inst, Inst).

# Calls

missed(Call, "call", Function, 0) :- called(Call, Function), !calls.may_call(Call, Function).

# A callback that a library keeps, as atexit does, has its edge at the call that hands it over.
missed(Call, "callback", Function, 0) :- entered(Call, Function), !calls.may_call(Call, Function), !kept(Function), !started(Function).

kept(Function) :- calls.calls_back(Call, Function), calls.may_call(Call, Receiver), declaration(Receiver, _), !forgets(Receiver).

forgets(Receiver) :- library.described(Receiver), !library.keeps(Receiver, _).

started(Function) :- function(Function, _), alloc.exported(Function).
started(Function) :- global(_, "variable", Name), :string:starts_with(Name, "llvm.global_"), denoted(Name, Function).

denoted(Name, Function) :- global(List, "variable", Name), initializer(List, Entries), operand(Entries, _, Entry), operand(Entry, 1, Function).
