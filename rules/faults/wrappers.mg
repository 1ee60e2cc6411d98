# An allocator with a body may put a header before what it returns, or slack after it. If all its
# results come from allocators without a body, it shows how much. Otherwise nothing is known.

Package faults!

Decl wrapped(Call, Wrapper) descr [private()] bound [/inst, /function].
wrapped(Call, Wrapper) :- allocation(Call, Wrapper), function(Wrapper, _), pointer.written_size(Call, _).

# A value that is one of several others.
Decl alternative(Value, Source) descr [private(), deferred(), mode("+", "-")] bound [/value, /value].
alternative(Phi, Source) :- phi_incoming(Phi, _, Source, _).
alternative(Select, Source) :- inst(Select, _, "select"), operand(Select, Index, Source), Index > 0.
alternative(Load, Source) :- ssa.loads(Load, Variable), ssa.assigns(_, Variable, Source).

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
may_hide_header(Wrapper) :- returns_part(Wrapper, _, Inner, _), allocation(Inner, Allocator), !headerless(Allocator).

# The most bytes that follow the result of one call.
Decl room(Call, Bytes) descr [private()] bound [/inst, /number].
room(Call, Bytes) :-
  wrapped(Call, Wrapper), !unexplained(Wrapper), !incalculable(Call), returns_part(Wrapper, _, Inner, Offset), inner_size(Call, Inner, Size),
  Left = fn:minus(Size, Offset) |> do fn:group_by(Call), let Bytes = fn:max(Left).

Decl inner_size(Call, Inner, Bytes) descr [private()] bound [/inst, /inst, /number].
inner_size(Call, Inner, Bytes) :- amount(Call, Size, Bytes), factor(Inner, 0, Size), !factor(Inner, 1, _).
inner_size(Call, Inner, fn:mult(Count, Bytes)) :- amount(Call, First, Count), factor(Inner, 0, First), factor(Inner, 1, Second), amount(Call, Second, Bytes).

Decl factor(Call, Position, Argument) descr [private()] bound [/inst, /number, /value].
factor(Call, Position, Argument) :-
  allocation(Call, Allocator), library.allocation_size(Allocator, Factors), :list:at(Factors, Position, Index), call_arg(Call, Index, Argument).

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
computed_amount(Call, Param, Number) :- follows(Call, Param), param(Param, _, Index), call_arg(Call, Index, Argument), constant.written(Argument, Number).
computed_amount(Call, Value, Number) :- follows(Call, Value), alternative(Value, Source), amount(Call, Source, Number).
computed_amount(Call, Cast, Number) :- follows(Call, Cast), operand(Cast, 0, Source), amount(Call, Source, Before), constant.converts(Cast, Before, Number).
computed_amount(Call, Value, Number) :-
  follows(Call, Value), arithmetic(Value), operand(Value, 0, Left), operand(Value, 1, Right),
  amount(Call, Left, One), amount(Call, Right, Other), calculated(Value, One, Other, Number).

Decl follows(Call, Value) descr [private(), demand([])] bound [/inst, /value].
follows(Call, Value) :- wrapped(Call, Wrapper), !intricate(Wrapper), sizing(Wrapper, Value), !global(Value, _, _).

Decl calculated(Inst, One, Other, Result) descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/value, /number, /number, /number].
calculated(Inst, One, Other, Result) :- One >= 0, constant.folds(Inst, One, Other, Result).
calculated(Maximum, One, Other, fn:greatest(One, Other)) :- call(Maximum, _), One >= 0, Other >= 0.

Decl incalculable(Call) descr [private()] bound [/inst].
incalculable(Call) :- follows(Call, Value), !amount(Call, Value, _).
