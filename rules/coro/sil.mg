# Swift's boundaries. Its back end splits at these instructions, and keeps the records after them.
#
# Copies go directly after begin_apply, end_apply, abort_apply, hop_to_executor and an async apply, and at
# the top of each successor of yield, await_async_continuation and an async try_apply. Only records that are
# marked [moveable_value_debuginfo] or [moved] are copied. A noncopyable type implies the mark without
# showing it, and is not recognised.

Package coro!

boundary(Inst) :-
  sil_function(Function), block(Block, Function), inst(Inst, Block, Opcode),
  :list:member(Opcode, ["begin_apply", "end_apply", "abort_apply", "hop_to_executor", "yield", "await_async_continuation"]).
boundary(Call) :- sil_function(_), attribute(Call, "function", "async", _), inst(Call, _, _).

# An unmarked variable keeps one location for its whole function, and so does a box.
# A record that is marked [poison] overwrites its operand.
stays(Record) :- dbg.sil_record(Record), !dbg.moved(Record).
stays(Record) :- dbg.sil_record(Record), dbg_record(Record, _, "addr").
stays(Record) :- dbg.sil_record(Record), flag(Record, "poison").
