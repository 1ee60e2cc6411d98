# A frame as the IR shows it: the allocas, and the arguments that are passed by value in memory.
#
# That lacks the return address, saved registers, spills and padding, so it counts only under stack.estimate.

Package stack!

# The calls of a function share one area for their arguments.
passed(Call, Bytes) :- in_memory(Call, _, Size) |> do fn:group_by(Call), let Bytes = fn:sum(Size).

# For ARM, clang passes a struct as an array, of which registers take 16 bytes at most.
in_memory(Call, Index, Bytes) :- type_attribute(Call, Index, "byval", Type), inst(Call, _, _), layout.size(Type, Bytes).
in_memory(Call, Index, Bytes) :-
  type_kind(Type, "array"), layout.size(Type, Bytes), Bytes > 16, call_arg(Call, Index, Value), value_type(Value, Type).

part(Function, /slots, Bytes) :- slot(Function, _, Size) |> do fn:group_by(Function), let Bytes = fn:sum(Size).
part(Function, /arguments, Bytes) :-
  passed(Call, Size), cfg.function_of(Call, Function) |> do fn:group_by(Function), let Bytes = fn:max(Size).
part(Function, /nothing, 0) :- function(Function, _).

estimated(Function, Bytes) :- part(Function, _, Size) |> do fn:group_by(Function), let Bytes = fn:sum(Size).
