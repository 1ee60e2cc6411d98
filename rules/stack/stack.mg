# Stack use of functions and call chains, against a budget.
#
# A frame is the sum of a function's allocas and of the arguments that it passes by value in
# memory. IR does not show spills and saved registers, nor which slots the back end will overlay:
# allow for the former with call_overhead, or give measured frames as known_frame.

Package stack!

Decl frame_budget(Bytes)
  descr [doc("The most that one function may use. It is 4096 if no budget of either kind is set."),
         example("stack.frame_budget(Bytes)"), open()]
  bound [/number].

Decl chain_budget(Bytes)
  descr [doc("The most that a chain of calls may use."), example("stack.chain_budget(Bytes)"), open()]
  bound [/number].

Decl root_budget(Function, Bytes)
  descr [doc("The most that the chains from one function may use, such as a task with its own stack. It takes the place of chain_budget there."),
         example("stack.root_budget(Function, Bytes)"), open()]
  bound [/function, /number].

Decl call_overhead(Bytes)
  descr [doc("What to add to each computed frame for the return address, saved registers and spills."),
         example("stack.call_overhead(Bytes)"), open()]
  bound [/number].

Decl known_frame(Function, Bytes)
  descr [doc("A measured frame, which takes the place of the computed one. For a function without a body it covers all that it calls."),
         example("stack.known_frame(Function, Bytes)"), open()]
  bound [/function, /number].

# Frames

Decl slot(Function, Alloca, Bytes)
  descr [doc("An alloca of constant size that runs at most once a call, rounded up to its alignment."),
         example("stack.slot(Function, Alloca, Bytes)")]
  bound [/function, /inst, /number].
slot(Function, Alloca, fn:align_up(Bytes, Align)) :-
  layout.alloca_size(Alloca, Bytes), alignment(Alloca, Align), inst(Alloca, Block, _), block(Block, Function), !repeated(Alloca).

Decl alignment(Alloca, Bytes) descr [private(), deferred(), mode("+", "-")] bound [/inst, /number].
alignment(Alloca, Bytes) :- property(Alloca, "align", Bytes), Bytes > 0.
alignment(Alloca, 1) :- !property(Alloca, "align", _).

Decl repeated(Alloca) descr [private()] bound [/inst].
repeated(Alloca) :- late(Alloca, Block), cfg.in_cycle(Block).

Decl late(Alloca, Block) descr [private()] bound [/inst, /block].
late(Alloca, Block) :- inst(Alloca, Block, "alloca"), !entry_block(_, Block).

Decl dynamic(Function, Alloca)
  descr [doc("An alloca whose size is not constant, or that runs in a loop. It counts for nothing in a frame."),
         example("stack.dynamic(Function, Alloca)")]
  bound [/function, /inst].
dynamic(Function, Alloca) :- inst(Alloca, Block, "alloca"), !slot(_, Alloca, _), block(Block, Function).

# The calls of a function share one area for their arguments.
Decl passed(Call, Bytes) descr [private()] bound [/inst, /number].
passed(Call, Bytes) :- in_memory(Call, _, Size) |> do fn:group_by(Call), let Bytes = fn:sum(Size).

# For ARM, clang passes a struct as an array, of which registers take 16 bytes at most.
Decl in_memory(Call, Index, Bytes) descr [private()] bound [/inst, /number, /number].
in_memory(Call, Index, Bytes) :- type_attribute(Call, Index, "byval", Type), inst(Call, _, _), layout.size(Type, Bytes).
in_memory(Call, Index, Bytes) :-
  type_kind(Type, "array"), layout.size(Type, Bytes), Bytes > 16, call_arg(Call, Index, Value), value_type(Value, Type).

Decl part(Function, Kind, Bytes) descr [private()] bound [/function, /name, /number].
part(Function, /slots, Bytes) :- slot(Function, _, Size) |> do fn:group_by(Function), let Bytes = fn:sum(Size).
part(Function, /arguments, Bytes) :-
  passed(Call, Size), inst(Call, Block, _), block(Block, Function) |> do fn:group_by(Function), let Bytes = fn:max(Size).
part(Function, /overhead, Bytes) :- function(Function, _), call_overhead(Size) |> do fn:group_by(Function), let Bytes = fn:max(Size).
part(Function, /nothing, 0) :- function(Function, _).

Decl frame(Function, Bytes)
  descr [doc("The stack that a function uses itself."), example("stack.frame(Function, Bytes), Bytes > 0")]
  bound [/function, /number].
frame(Function, Bytes) :- part(Function, _, Size), !known_frame(Function, _) |> do fn:group_by(Function), let Bytes = fn:sum(Size).
frame(Function, Bytes) :- known_frame(Function, Size) |> do fn:group_by(Function), let Bytes = fn:max(Size).
