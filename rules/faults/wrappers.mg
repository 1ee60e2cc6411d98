# An allocator with a body may put a header before what it returns, or slack after it. If all its
# results come from allocators without a body, it shows how much. Otherwise nothing is known.

Package faults!

Decl wrapped(Call, Wrapper) descr [private()] bound [/inst, /function].
wrapped(Call, Wrapper) :- requested(Call, _), allocation(Call, Wrapper), function(Wrapper, _).

# A value that is one of several others.
Decl alternative(Value, Source) descr [private(), deferred(), mode("+", "-")] bound [/value, /value].
alternative(Phi, Source) :- phi_incoming(Phi, _, Source, _).
alternative(Select, Source) :- inst(Select, _, "select"), operand(Select, Index, Source), Index > 0.
alternative(Load, Source) :-
  inst(Load, _, "load"), operand(Load, 0, Slot), plain_slot(Slot), operand(Store, 1, Slot), inst(Store, _, "store"), operand(Store, 0, Source).

Decl plain_slot(Slot) descr [private()] bound [/inst].
plain_slot(Slot) :- wrapper_slot(Slot), !shared_slot(Slot).

Decl wrapper_slot(Slot) descr [private()] bound [/inst].
wrapper_slot(Slot) :- wrapped(_, Wrapper), block(Block, Wrapper), inst(Slot, Block, "alloca").

Decl shared_slot(Slot) descr [private()] bound [/inst].
shared_slot(Slot) :- wrapper_slot(Slot), lets_out(Slot).

Decl yields(Wrapper, Value) descr [private()] bound [/function, /value].
yields(Wrapper, Value) :- wrapped(_, Wrapper), block(Block, Wrapper), result(_, Block, Value).
yields(Wrapper, Source) :- yields(Wrapper, Value), alternative(Value, Source).

Decl returns_part(Wrapper, Value, Inner, Offset) descr [private()] bound [/function, /value, /inst, /number].
returns_part(Wrapper, Value, Inner, Offset) :-
  yields(Wrapper, Value), base(Value, Inner), allocation(Inner, Allocator), declaration(Allocator, _), offset(Value, Offset).

Decl unexplained(Wrapper) descr [private()] bound [/function].
unexplained(Wrapper) :- yields(Wrapper, Value), !returns_part(Wrapper, Value, _, _), !constant(Value, "null"), !alternative(Value, _).

Decl header(Wrapper, Bytes) descr [private()] bound [/function, /number].
header(Wrapper, Bytes) :-
  returns_part(Wrapper, _, _, Offset), !unexplained(Wrapper), !may_hide_header(Wrapper) |> do fn:group_by(Wrapper), let Bytes = fn:max(Offset).

Decl may_hide_header(Wrapper) descr [private()] bound [/function].
may_hide_header(Wrapper) :- returns_part(Wrapper, _, Inner, _), allocation(Inner, Allocator), !standard_allocator(Allocator).

# The most bytes that follow the result of one call.
Decl room(Call, Bytes) descr [private()] bound [/inst, /number].
room(Call, Bytes) :-
  wrapped(Call, Wrapper), !unexplained(Wrapper), !incalculable(Call), returns_part(Wrapper, _, Inner, Offset), inner_size(Call, Inner, Size),
  Left = fn:minus(Size, Offset) |> do fn:group_by(Call), let Bytes = fn:max(Left).

Decl inner_size(Call, Inner, Bytes) descr [private()] bound [/inst, /inst, /number].
inner_size(Call, Inner, Bytes) :- amount(Call, Size, Bytes), factor(Inner, 0, Size), !factor(Inner, 1, _).
inner_size(Call, Inner, fn:mult(Count, Bytes)) :- amount(Call, First, Count), factor(Inner, 0, First), factor(Inner, 1, Second), amount(Call, Second, Bytes).

# The sizes that the wrapper computes from the constants of one call

Decl sizing(Wrapper, Value) descr [private()] bound [/function, /value].
sizing(Wrapper, Size) :- returns_part(Wrapper, _, Inner, _), factor(Inner, _, Size).
sizing(Wrapper, Source) :- sizing(Wrapper, Value), alternative(Value, Source).
sizing(Wrapper, Source) :- sizing(Wrapper, Value), arithmetic(Value), operand(Value, _, Source).

Decl arithmetic(Inst) descr [private(), deferred(), mode("+")] bound [/value].
arithmetic(Inst) :- inst(Inst, _, Opcode), :list:member(Opcode, ["add", "sub", "mul", "udiv", "and", "or", "shl", "lshr", "zext", "sext"]).
arithmetic(Call) :- call(Call, Intrinsic), declaration(Intrinsic, Symbol), :string:starts_with(Symbol, "llvm.umax.").

# Each choice can multiply the amounts, so the wrapper must be a simple one.
Decl intricate(Wrapper) descr [private()] bound [/function].
intricate(Wrapper) :- sizing(Wrapper, Value), arithmetic(Value), inst(Value, Block, _), cfg.in_cycle(Block).
intricate(Wrapper) :- steps(Wrapper, Count), Count > 32.

Decl steps(Wrapper, Count) descr [private()] bound [/function, /number].
steps(Wrapper, Count) :- sizing(Wrapper, _) |> do fn:group_by(Wrapper), let Count = fn:count().

Decl amount(Call, Value, Number) descr [private(), demand([])] bound [/inst, /value, /number].
amount(Call, Value, Number) :- computed_amount(Call, Value, Number), Number < 2147483648, Number > -2147483648.

Decl computed_amount(Call, Value, Number) descr [private(), demand([])] bound [/inst, /value, /number].
computed_amount(Call, Constant, Number) :- follows(Call, Constant), int_value(Constant, Number).
computed_amount(Call, Param, Number) :- follows(Call, Param), param(Param, _, Index), call_arg(Call, Index, Argument), small(Argument, Number).
computed_amount(Call, Value, Number) :- follows(Call, Value), alternative(Value, Source), amount(Call, Source, Number).
computed_amount(Call, Value, Number) :- follows(Call, Value), arithmetic(Value), !operand(Value, 1, _), operand(Value, 0, Source), amount(Call, Source, Number).
computed_amount(Call, Value, Number) :-
  follows(Call, Value), arithmetic(Value), opcode(Value, Opcode), operand(Value, 0, Left), operand(Value, 1, Right),
  amount(Call, Left, A), amount(Call, Right, B), calculated(Opcode, A, B, Number).

Decl follows(Call, Value) descr [private(), demand([])] bound [/inst, /value].
follows(Call, Value) :- wrapped(Call, Wrapper), !intricate(Wrapper), sizing(Wrapper, Value), !global(Value, _, _).

Decl calculated(Opcode, A, B, Result) descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/string, /number, /number, /number].
calculated("add", A, B, fn:plus(A, B)) :- A >= 0.
calculated("sub", A, B, fn:minus(A, B)) :- A >= B.
calculated("mul", A, B, fn:mult(A, B)) :- A >= 0.
calculated("udiv", A, B, fn:div(A, B)) :- A >= 0, B > 0.
calculated("and", A, B, fn:bit:and(A, B)) :- A >= 0.
calculated("or", A, B, fn:bit:or(A, B)) :- A >= 0.
calculated("shl", A, B, fn:shift:left(A, B)) :- A >= 0, B >= 0, B < 32.
calculated("lshr", A, B, fn:shift:right(A, B)) :- A >= 0, B >= 0, B < 32.
calculated("call", A, B, fn:greatest(A, B)) :- A >= 0, B >= 0.

Decl incalculable(Call) descr [private()] bound [/inst].
incalculable(Call) :- follows(Call, Value), !amount(Call, Value, _).
