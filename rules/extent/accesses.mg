# How many bytes each access covers, as a sum.
#
# A function that is told how much room there is, as snprintf and read are, counts as using all of it.

Package extent!

covers(Load, "read", Pointer, [Bytes, []]) :-
  inst(Load, _, "load"), !ssa.loads(Load, _), memory.loads(Load, Pointer, Bytes), !updates(Load), Bytes != /unknown .
covers(Inst, "write", Pointer, [Bytes, []]) :-
  memory.stores(Inst, _, Pointer, Bytes), !ssa.assigns(Inst, _, _), !call_target(Inst, _), Bytes != /unknown .
covers(Call, Mode, Pointer, Bytes) :-
  library.length(Function, Index, Factors), uses_all(Function, Index, Mode), argument(Call, Function, Index, Pointer), product(Call, Factors, Bytes).
covers(Call, Mode, Pointer, Bytes) :-
  library.wide_length(Function, Index, Count), uses_all(Function, Index, Mode), argument(Call, Function, Index, Pointer),
  product(Call, [Count], Characters), library.character(Function, Unit), plus([0, []], Characters, Unit, Bytes).
covers(Call, "write", Pointer, Bytes) :-
  string_call(Call, _, Unit), leaves(Call, Length), call_arg(Call, 0, Pointer), plus([Unit, []], Length, Unit, Bytes).

# Of `a[i]++`, the write is enough.
updates(Load) :- inst(Load, Block, "load"), operand(Load, 0, Gep), inst(Gep, _, "getelementptr"), operand(Store, 1, Gep), inst(Store, Block, "store").

Decl argument(Call, Function, Index, Value) descr [deferred()].
argument(Call, Function, Index, Value) :- call(Call, Function), call_arg(Call, Index, Value).

uses_all(Function, Index, "write") :- library.writes(Function, Index).
uses_all(Function, Index, "read") :- library.reads(Function, Index), !stops_early(Function), !library.writes(Function, Index).

# These stop at a zero or at a difference.
stops_early(Function) :- library.inspects(Function).
stops_early(Function) :- library.copies(Function, _, _), !library.whole(Function), !library.wide_length(Function, 1, _).

string_call(Call, Operation, Unit) :- library.string_operation(Function, Operation), library.character(Function, Unit), call(Call, Function).

# The length of the string that a call leaves in its first argument.

leaves(Call, Length) :- string_call(Call, /copy, _), argument_length(Call, 1, Length).
leaves(Call, Length) :- appends(Call, Added), argument_length(Call, 0, Old), plus(Old, Added, 1, Length).

appends(Call, Length) :- string_call(Call, /append, _), argument_length(Call, 1, Length).
appends(Call, fn:if(fn:and(fn:eq(Limit, [Count, []]), fn:longest_source(Call, Most)), [fn:least(Count, Most), []], Limit)) :-
  string_call(Call, /append_up_to, _), product(Call, [2], Limit).

longest_source(Call, Most) :- string_call(Call, /append_up_to, Unit), call_arg(Call, 1, Source), string_length(Call, Source, Unit, _, Most).

Decl argument_length(Call, Index, Sum) descr [deferred(), mode("+", "+", "-")].
argument_length(Call, Index, fn:alone(Length)) :- call_arg(Call, Index, Pointer), length_unknown(Call, Pointer, _, Length).
