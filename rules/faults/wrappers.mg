# An allocator with a body may put a header before what it returns, or slack after it. If all its
# results come from exact allocators, it shows how much. Otherwise nothing is known.

Package faults!

wrapped(Call, Wrapper) :- allocation(Call, Wrapper), function(Wrapper, _), pointer.written_size(Call, _).

# A value that is one of several others.
Decl alternative(Value, Source) descr [deferred(), mode("+", "-")].
alternative(Choice, Source) :- ssa.option(Choice, Source).
alternative(Load, Source) :- ssa.loads(Load, Variable), ssa.assigns(_, Variable, Source).

yields(Wrapper, Value) :- allocation(_, Wrapper), block(Block, Wrapper), result(_, Block, Value).
yields(Wrapper, Source) :- yields(Wrapper, Value), alternative(Value, Source).

returns_part(Wrapper, Value, Inner, Offset) :-
  yields(Wrapper, Value), base(Value, Inner), allocation(Inner, Allocator), exact(Allocator), offset(Value, Offset).
returns_part(Wrapper, Load, Inner, 0) :- yields(Wrapper, Load), received(Load, Inner).

# A call of posix_memalign stores its result in a local, which holds nothing else but null.
received(Load, Inner) :-
  yields(_, Load), inst(Load, _, "load"), operand(Load, 0, Slot), inst(Slot, _, "alloca"), memory.allocates_through(Inner, Slot, _), !reused(Slot).

reused(Slot) :-
  memory.allocates_through(Inner, Slot, _), operand(User, _, Slot), User != Inner, !inst(User, _, "load"), !memory.lifetime(User, _, _), !clears(User).

Decl clears(Store) descr [deferred(), mode("+")].
clears(Store) :- inst(Store, _, "store"), operand(Store, 0, Null), constant(Null, "null").

# An allocator that gives just what was asked for: it has no body, or hands its own arguments on to one that has none.
exact(Allocator) :- allocation(_, Allocator), declaration(Allocator, _).
exact(Wrapper) :- hands_on(Wrapper, _, _), !does_more(Wrapper).

hands_on(Wrapper, Inner, Allocator) :-
  yields(Wrapper, Inner), allocation(Inner, Allocator), declaration(Allocator, _), factors(Inner, [Size]),
  library.allocation_size(Wrapper, [Index]), param(Param, Wrapper, Index), is_always(Size, Param).

does_more(Wrapper) :- yields(Wrapper, Value), !hands_on(Wrapper, Value, _), !constant(Value, "null"), !alternative(Value, _).

Decl is_always(Value, Param) descr [deferred(), mode("+", "+")].
is_always(Param, Param).
is_always(Load, Param) :- ssa.sole_value(Load, Param).

unexplained(Wrapper) :- yields(Wrapper, Value), !returns_part(Wrapper, Value, _, _), !constant(Value, "null"), !alternative(Value, _).

header(Wrapper, Bytes) :-
  returns_part(Wrapper, _, _, Offset), !unexplained(Wrapper), !may_hide_header(Wrapper) |> do fn:group_by(Wrapper), let Bytes = fn:max(Offset).

may_hide_header(Wrapper) :- returns_part(Wrapper, _, Inner, _), allocation(Inner, Allocator), !headerless(Allocator).

# The most bytes that follow the result of one call.
room(Call, Bytes) :-
  wrapped(Call, Wrapper), !unexplained(Wrapper), !incalculable(Call), returns_part(Wrapper, _, Inner, Offset), inner_size(Call, Inner, Size),
  Left = fn:minus(Size, Offset) |> do fn:group_by(Call), let Bytes = fn:max(Left).

inner_size(Call, Inner, Bytes) :- factors(Inner, [Size]), amount(Call, Size, Bytes).
inner_size(Call, Inner, fn:mult(Count, Bytes)) :- factors(Inner, [First, Second]), amount(Call, First, Count), amount(Call, Second, Bytes).

# The arguments whose product an allocation asks for.
factors(Call, [Size]) :- call(Call, Allocator), library.allocation_size(Allocator, [Index]), call_arg(Call, Index, Size).
factors(Call, [First, Second]) :-
  allocation(Call, Allocator), library.allocation_size(Allocator, [One, Other]), call_arg(Call, One, First), call_arg(Call, Other, Second).

# The sizes that the wrapper computes from the constants of one call

sizing(Wrapper, Size) :- returns_part(Wrapper, _, Inner, _), factors(Inner, Sizes), :list:member(Size, Sizes).
sizing(Wrapper, Source) :- sizing(Wrapper, Value), alternative(Value, Source).
sizing(Wrapper, Source) :- sizing(Wrapper, Value), arithmetic(Value), operand(Value, _, Source).

Decl arithmetic(Inst) descr [deferred(), mode("+")].
arithmetic(Inst) :- inst(Inst, _, Opcode), :list:member(Opcode, ["add", "sub", "mul", "udiv", "and", "or", "shl", "lshr", "zext", "sext"]).
arithmetic(Call) :- call(Call, Intrinsic), declaration(Intrinsic, Symbol), :string:starts_with(Symbol, "llvm.umax.").

# Each choice can multiply the amounts, so the wrapper must be a simple one.
intricate(Wrapper) :- sizing(Wrapper, Value), arithmetic(Value), inst(Value, Block, _), cfg.in_cycle(Block).
intricate(Wrapper) :- steps(Wrapper, Count), Count > 32.

steps(Wrapper, Count) :- sizing(Wrapper, _) |> do fn:group_by(Wrapper), let Count = fn:count().

# Amounts fit in 32 bits, so that no product overflows.
amount(Call, Value, Number) :- computed_amount(Call, Value, Number), fn:bit:signed(Number, 32) = Number.

computed_amount(Call, Constant, Number) :- follows(Call, Constant), int_value(Constant, Number).
computed_amount(Call, Param, Number) :- follows(Call, Param), param(Param, _, Index), call_arg(Call, Index, Argument), constant.written(Argument, Number).
computed_amount(Call, Value, Number) :- follows(Call, Value), alternative(Value, Source), amount(Call, Source, Number).
computed_amount(Call, Cast, Number) :- follows(Call, Cast), operand(Cast, 0, Source), amount(Call, Source, Before), constant.converts(Cast, Before, Number).
computed_amount(Call, Value, Number) :-
  follows(Call, Value), arithmetic(Value), operand(Value, 0, Left), operand(Value, 1, Right),
  amount(Call, Left, One), amount(Call, Right, Other), One >= 0, constant.folds(Value, One, Other, Number).

follows(Call, Value) :- wrapped(Call, Wrapper), !intricate(Wrapper), sizing(Wrapper, Value), !global(Value, _, _).

incalculable(Call) :- follows(Call, Value), !amount(Call, Value, _).
