# What a call may do besides returning: end the function's run, or write memory.

Package types!

any_call(Call) :- call_target(Call, _), home(Call, _).

# A call whose callee's body is at hand, and is the one that runs.
open_call(Call, Callee) :- call(Call, Callee), invokes(Call, Callee).

# An intrinsic, or a function that the tables of library.mg describe.
library_call(Call) :- call(Call, Callee), home(Call, _), library_function(Callee).

library_function(Callee) :- intrinsic_name(Callee, _).
library_function(Callee) :- declaration(Callee, Name), library(Name, _), Name != "__kmpc_fork_call".
library_function(Callee) :- declaration(Callee, Name), numeric_name(Name), Name != "exit".
library_function(Callee) :- mathematical(Callee).
library_function(Callee) :- declaration(Callee, Name), marker_type(Name, _).

Decl promises(Call, Name) descr [deferred(), mode("+", "+")].
promises(Call, Name) :- attribute(Call, "function", Name, _).
promises(Call, Name) :- call(Call, Callee), attribute(Callee, "function", Name, _).

# Leaving. The next instruction may never run: the call exits, throws, jumps or waits for ever.

may_leave(Call) :- any_call(Call), !library_call(Call), !open_call(Call, _), !returns(Call).
may_leave(Call) :- library_call(Call), promises(Call, "noreturn").
may_leave(Call) :- matching("^llvm\\.(.*trap|coro\\.suspend.*|eh\\.sjlj\\.longjmp|experimental\\.(guard|deoptimize))$", Name), named_call(Call, Name).
may_leave(Call) :- leaving(Callee), open_call(Call, Callee), !returns(Call).
may_leave(Load) :- :list:member(Flag, ["volatile", "atomic"]), flag(Load, Flag), op(Load, "load"), home(Load, Block), cfg.innermost_loop(Block, _).

Decl returns(Call) descr [deferred(), mode("+")].
returns(Call) :- promises(Call, "willreturn"), promises(Call, "nounwind").

leaving(Function) :- may_leave(Inst), home(Inst, Block), code(Block, Function).
leaving(Function) :- endless_loop(Header), code(Header, Function).

endless_loop(Header) :- cfg.loop(Header), !cfg.loop_exit(Header, _, _).

# Writing.

# An instruction writes where a pointer points. Zeros are of every type, so they do not count.
writes_at(Store, Address) :- store(Store, Value, Address), !zeros(Value).
writes_at(Inst, Address) :- :list:member(Opcode, ["atomicrmw", "cmpxchg"]), op(Inst, Opcode), operand(Inst, 0, Address).
writes_at(Call, Destination) :- transfer(Call, Destination, _, _).
writes_at(Call, Address) :- masked(Call, Address, Value), Value != Call.
writes_at(Call, Address) :- fills(Name), named_call(Call, Name), argument(Call, 0, Address), argument(Call, 1, Byte), !zeros(Byte).
writes_at(Call, Buffer) :- fills_buffer(Name), named_call(Call, Name), argument(Call, _, Buffer), pointer(Buffer, _).

# A call may write any memory that others can reach.
may_write(Call) :- any_call(Call), !library_call(Call), !open_call(Call, _), !only_reads(Call).
may_write(Call) :- writing(Callee), open_call(Call, Callee), !only_copies(Call).

# A call of a helper whose one effect is a copy between its parameters.
only_copies(Call) :- transfer(Call, _, _, _), open_call(Call, Helper), effect_count(Helper, 1).

effect_count(Helper, Count) :-
  copying(Helper), code(Block, Helper), home(Inst, Block), has_effect(Inst) |> do fn:group_by(Helper), let Count = fn:count().

copying(Helper) :- transfer(Call, _, _, _), open_call(Call, Helper).

has_effect(Inst) :- writes_outside(Inst).
has_effect(Call) :- any_call(Call), !library_call(Call).

writes_outside(Inst) :- writes_at(Inst, Address), place(Address, _, _, Root), !fresh(Root).

Decl only_reads(Call) descr [deferred(), mode("+")].
only_reads(Call) :- :list:member(Name, ["readnone", "readonly"]), promises(Call, Name).
only_reads(Call) :- call(Call, Callee), attribute(Callee, "function", "memory", Effects), !:string:contains(Effects, "write").

writing(Function) :- may_write(Call), home(Call, Block), code(Block, Function).
writing(Function) :- writes_outside(Inst), home(Inst, Block), code(Block, Function).
