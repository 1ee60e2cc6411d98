# What a call may do besides returning: end the function's run, or write memory.

Package types!

any_call(Call) :- call_target(Call, _), home(Call, _).

# A call whose callee's body is at hand, and is the one that runs.
open_call(Call, Callee) :- call(Call, Callee), invokes(Call, Callee).

# A plain function comes back, and writes only through its arguments. Not each that has a model does: think of raise or of a lock.
plain_function(Callee) :- library.intrinsic(Callee).
plain_function(Callee) :- library.inspects(Callee).
plain_function(Callee) :- library.whole(Callee).
plain_function(Callee) :- library.allocates(Callee, _, _), library.described(Callee).
plain_function(Callee) :- library.frees(Callee, _, _), library.described(Callee).
plain_function(Callee) :- library.described(Callee), param(Param, Callee, _), value_type(Param, Type), float_format(Type, _).
plain_function(Callee) :- signature(Callee, _), declaration(Callee, Name), Name != "__kmpc_fork_call".
plain_function(Callee) :- declaration(Callee, Name), :string:matches(Name, "^(__nv_|omp_get_|__powi)|__enzyme_(float|double|integer|pointer)").

plain_call(Call) :- plain_function(Callee), call(Call, Callee), home(Call, _).
unknown_call(Call) :- any_call(Call), !plain_call(Call), !open_call(Call, _).

Decl promises(Call, Name) descr [deferred(), mode("+", "+")].
promises(Call, Name) :- attribute(Call, "function", Name, _).
promises(Call, Name) :- call(Call, Callee), attribute(Callee, "function", Name, _).

# Leaving. The next instruction may never run: the call exits, throws, jumps or waits for ever.

may_leave(Call) :- unknown_call(Call), !returns(Call).
may_leave(Call) :- library.never_returns(Callee), call(Call, Callee), home(Call, _).
may_leave(Call) :- call_like("^llvm\\.(.*trap|coro\\.suspend.*|eh\\.sjlj\\.longjmp|experimental\\.(guard|deoptimize))$", Call).
may_leave(Call) :- leaving(Callee), open_call(Call, Callee), !returns(Call).
may_leave(Load) :- :list:member(Flag, ["volatile", "atomic"]), flag(Load, Flag), op(Load, "load"), home(Load, Block), cfg.innermost_loop(Block, _).

Decl returns(Call) descr [deferred(), mode("+")].
returns(Call) :- promises(Call, "willreturn"), promises(Call, "nounwind").

leaving(Function) :- may_leave(Inst), unit(Inst, Function).
leaving(Function) :- cfg.loop(Header), !cfg.loop_exit(Header, _, _), code(Header, Function).

# Writing.

# An instruction writes where a pointer points. Zeros are of every type, so they do not count.
writes_at(Inst, Address) :- memory.touches(Inst, "write", Address), home(Inst, _), !clears(Inst), !unknown_call(Inst).
writes_at(Call, Destination) :- transfer(Call, Destination, _, _).
writes_at(Call, Buffer) :- call_like("^P?MPI_", Call), argument(Call, _, Buffer), pointer(Buffer, _).

clears(Store) :- store(Store, Value, _), zeros(Value), op(Store, "store").
clears(Call) :- library.fills(Callee, _), call(Call, Callee), argument(Call, 1, Byte), zeros(Byte).

# A call may write any memory that others can reach.
may_write(Call) :- unknown_call(Call), memory.may_access_others(Call, "write").
may_write(Call) :- unknown_call(Call), memory.may_access(Call, "write", _).
may_write(Call) :- writing(Callee), open_call(Call, Callee), !only_copies(Call).

writing(Function) :- may_write(Call), unit(Call, Function).
writing(Function) :- writes_outside(Inst), unit(Inst, Function).

writes_outside(Inst) :- writes_at(Inst, Address), place(Address, _, _, Root), !fresh(Root).

# A call of a helper whose one effect is a copy between its parameters.
only_copies(Call) :- transfer(Call, _, _, _), open_call(Call, Helper), effect_count(Helper, 1).

copying(Helper) :- transfer(Call, _, _, _), open_call(Call, Helper).

effect_count(Helper, Count) :- copying(Helper), unit(Inst, Helper), has_effect(Inst) |> do fn:group_by(Helper), let Count = fn:count().

has_effect(Inst) :- writes_outside(Inst).
has_effect(Call) :- any_call(Call), !plain_call(Call).
