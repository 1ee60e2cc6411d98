# For NVIDIA and AMD GPUs: the rules of address spaces.
#
# Both number them alike: 0 is generic, 1 global, 3 shared by a group of threads, 4 constant and
# 5 private to a thread.

Package gpu [private_by_default()]!
Use instrumented!

Decl applies(Module) descr [doc("The modules that this pack is for."), example("gpu.applies(Module)")] bound [/module].
applies(Module) :- target.family(Module, Family), :list:member(Family, ["nvptx", "amdgpu"]).

finding.description("gpu-constant-write", "Constant memory is written.").
finding.description("gpu-space-cast", "A pointer is cast into an address space that it does not point to.").
finding.description("gpu-pointer-escapes", "An address that means something only to one thread or group is stored in global memory.").
finding.description("gpu-shared-initializer", "Shared memory cannot have an initial value.").
finding.severity(Rule, "error") :- :list:member(Rule, ["gpu-constant-write", "gpu-space-cast", "gpu-shared-initializer"]).

space(1, "global").
space(3, "shared").
space(4, "constant").
space(5, "private").

typed(Pointer, Space) :- space(Number, Space), type_addrspace(Type, Number), value_type(Pointer, Type).

# A generic pointer still points where the one that it was made from did.
points_into(Pointer, Space) :- typed(Pointer, Space).
points_into(Slot, "private") :- inst(Slot, _, "alloca").
points_into(Pointer, Space) :- points_into(Source, Space), made_from(Pointer, Source), !typed(Pointer, _).

made_from(Pointer, Source) :- pointer.written_copy(Pointer, Source).
made_from(Pointer, Source) :- pointer.displaced(Pointer, Source).

writes(Inst, Pointer) :- memory.stores(Inst, _, Pointer, _).
writes(Call, Pointer) :- memory.bulk(Call, "write", Pointer, _).

finding("gpu-constant-write", Inst, "write to constant memory") :- writes(Inst, Pointer), points_into(Pointer, "constant").

# Constant memory is a part of global memory.
overlap(Space, Space) :- space(_, Space).
overlap("global", "constant").
overlap("constant", "global").

finding("gpu-space-cast", Cast, fn:string:concat("a pointer to ", From, " memory is cast to ", To, " memory")) :-
  inst(Cast, _, "addrspacecast"), operand(Cast, 0, Source), points_into(Source, From), typed(Cast, To), !overlap(From, To).

finding("gpu-pointer-escapes", Store, fn:string:concat("a pointer to ", Space, " memory is stored in global memory")) :-
  inst(Store, _, "store"), operand(Store, 1, Address), points_into(Address, "global"),
  operand(Store, 0, Value), points_into(Value, Space), :list:member(Space, ["shared", "private"]).

finding("gpu-shared-initializer", Global, fn:string:concat("'", Name, "' is in shared memory, which cannot be initialised")) :-
  global(Global, "variable", _), typed(Global, "shared"), initializer(Global, Value),
  !constant(Value, "undef"), !constant(Value, "poison"), names.symbol(Global, Name).
