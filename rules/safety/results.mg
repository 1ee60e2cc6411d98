# Which pointers that functions return need a test for null. The callers' own habits are the evidence.

Package safety!

Decl result(Function, Value) bound [/function, /any].
result(Function, Value) :- inst(Return, _, "ret"), ssa.input(Return, 0, Value), pointer.is_pointer(Value), cfg.function_of(Return, Function).
result(Function, Value) :- result(Function, Phi), ssa.incoming(Phi, _, Value).

Decl may_return_null(Function) bound [/function].
may_return_null(Function) :- result(Function, Null), null(Null).
may_return_null(Function) :- result(Function, Phi), ssa.phi(Phi, _), tested(Phi), !returns_parameter(Function).
may_return_null(Function) :- result(Function, Call), call(Call, Callee), may_return_null(Callee).

returns_parameter(Function) :- result(Function, Param), param(Param, _, _).

tested(Pointer) :- null(Null), operand(Compare, 1, Null), inst(Compare, _, "icmp"), ssa.input(Compare, 0, Pointer).
tested(Pointer) :- tested(Phi), ssa.incoming(Phi, _, Pointer).

relied_on(Pointer) :- used_in(Pointer, _).
relied_on(Pointer) :- hands_to(_, Pointer, Param), used_in(Param, _), !tested(Param).

# A function can return null, as a search does. Several callers test its result, and they are at least half. Just one relies on it.
Decl lone_trusting_call(Call) bound [/inst].
lone_trusting_call(Call) :-
  caller(Function, /trusting, Call), callers(Function, /trusting, 1),
  callers(Function, /testing, Testing), Testing > 1,
  callers(Function, /any, All), fn:mult(2, Testing) >= All.

Decl caller(Function, Habit, Call) bound [/function, /name, /inst].
caller(Function, /any, Call) :- may_return_null(Function), call(Call, Function).
caller(Function, /testing, Call) :- caller(Function, /any, Call), tested(Call).
caller(Function, /trusting, Call) :- caller(Function, /any, Call), !tested(Call), relied_on(Call).

callers(Function, Habit, Count) :- caller(Function, Habit, _) |> do fn:group_by(Function, Habit), let Count = fn:count().

# A function that returns what it keeps in memory may make that on first use. Its callers may know that it exists.
Decl makes_on_first_use(Function) bound [/function].
makes_on_first_use(Function) :-
  result(Function, Load), accesses(Load, "read", Pointer), pointer.base(Pointer, Base), !pointer.object(Base, /stack), !unlinked(Load).

# A pool takes the block that it returns off a list.
unlinked(Block) :- result(_, Block), pointer.base(Link, Block), accesses(Next, "read", Link), memory.stores(_, Next, _, _).
