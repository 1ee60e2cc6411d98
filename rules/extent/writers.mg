# The instructions that may change the string in a buffer.

Package extent!

Decl home(Pointer, Buffer) descr [deferred(), mode("+", "-")].
home(Pointer, fn:if(fn:sole_target(Base, Object, _), Object, Base)) :- pointer.base(Pointer, Base).

watched(Buffer) :- reads_string(_, Pointer, _), home(Pointer, Buffer), !constant.fixed_global(Buffer, _).
watched(Buffer) :- watched(Target), copies_into(_, Target, Buffer), !constant.fixed_global(Buffer, _).

copies_into(Call, Target, Source) :-
  string_call(Call, /copy_up_to, _), call_arg(Call, 0, To), home(To, Target), call_arg(Call, 1, From), home(From, Source).

may_write(Inst, Pointer) :- memory.may_access(Inst, "write", Pointer), !ssa.assigns(Inst, _, _), !sole_callee(Inst, _).

# A pointer to one of several buffers may be written through: here, in a callee, or after it has been stored.
written_through(Base) :- may_write(_, Pointer), pointer.base(Pointer, Base).
written_through(Base) :- memory.leaks(Pointer, Store), inst(Store, _, "store"), pointer.base(Pointer, Base).
written_through(Base) :- written_through(Param), given(_, Pointer, Param), pointer.base(Pointer, Base).
written_through(Base) :- written_through(Merge), pointer.choice(Merge, Option), pointer.base(Option, Base).

given(Call, Pointer, Param) :- sole_callee(Call, Function), param(Param, Function, Index), call_arg(Call, Index, Pointer).

obscurely_writes(Call, Buffer) :-
  given(Call, Pointer, Param), written_through(Param), home(Pointer, Buffer), watched(Buffer), !sole_target(Param, Buffer, _).
obscurely_writes(Inst, Buffer) :- may_write(Inst, Pointer), pointer.base(Pointer, Merge), merged(Merge, Buffer), !home(Pointer, Buffer).
obscurely_writes(Call, Buffer) :- given(Call, Pointer, Param), written_through(Param), pointer.base(Pointer, Merge), merged(Merge, Buffer).

merged(Merge, Buffer) :- pointer.choice(Merge, Option), home(Option, Buffer), watched(Buffer), filled(Buffer), !pointer.base(Merge, Buffer).
merged(Merge, Buffer) :- merged(Inner, Buffer), pointer.base(Option, Inner), pointer.choice(Merge, Option).

writes(Inst, Buffer) :- may_write(Inst, Pointer), home(Pointer, Buffer), watched(Buffer).
writes(Inst, Buffer) :- obscurely_writes(Inst, Buffer).
writes(Call, Object) :- modifies(Function, Object), callee(Call, Function).
writes(Call, Object) :- exposed_in(Function, Object), foreign_call(Call, Function).

followed_into_callees(Object) :- watched(Object), filled(Object), pointer.object(Object, _).

modifies(Function, Object) :- writes(Inst, Object), followed_into_callees(Object), cfg.function_of(Inst, Function), !local_of(Object, Function).

Decl local_of(Object, Function) descr [deferred(), mode("+", "+")].
local_of(Alloca, Function) :- inst(Alloca, _, "alloca"), cfg.function_of(Alloca, Function).

exposed_in(Function, Buffer) :-
  reads_string(Point, Pointer, _), home(Pointer, Buffer), filled(Buffer), exposed(Buffer), cfg.function_of(Point, Function).
exposed_in(Function, Object) :- modifies(Function, Object), exposed(Object).

exposed(Buffer) :- filled(Buffer), !pointer.object(Buffer, _).
exposed(Object) :- filled(Object), alloc.escaped(Object).

foreign_call(Call, Function) :- memory.may_access_others(Call, "write"), cfg.function_of(Call, Function).

writers(Block, Buffer, Writers) :- writes(Inst, Buffer), inst(Inst, Block, _) |> do fn:group_by(Block, Buffer), let Writers = fn:collect(Inst).
