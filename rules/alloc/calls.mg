# The constraints of calls. accepts, returns and binds say once what calling a function means.
# Direct calls use them here, and indirect.mg for each target that it finds.

Package alloc!

Decl passes(Call, Index, Node) bound [/any, /number, /any].
passes(Call, Index, Argument) :- call_arg(Call, Index, Argument), !inert(Argument).

Decl accepts(Function, Index, Node) descr [deferred(), mode("+", "+", "-")].
accepts(Function, Index, Node) :- receives(Function, Index, Node).
accepts(Function, Index, [/rest, Function]) :- variadic(Function, Fixed), Index >= Fixed.

receives(Function, Index, Param) :- analysed(Function), param(Param, Function, Index), !pointer.by_value(Param, _).
receives(Function, Index, [/incoming, Param]) :- pointer.by_value(Param, _), param(Param, Function, Index).

analysed(Function) :- function(Function, _).
analysed(Function) :- modelled(Function, Function).

Decl returns(Function, Node) descr [deferred(), mode("+", "-")].
returns(Function, [/result, Function]) :- analysed(Function), !allocator(Function).

gives(Function, Value) :- inst(Return, Block, "ret"), operand(Return, 0, Value), !inert(Value), block(Block, Function).

# The result of a call that may allocate is its new memory, and whatever else the callee returns.
Decl result(Call, Node) descr [deferred(), mode("+", "-")].
result(Call, fn:if(fn:may_allocate(Call), [/other, Call], Call)).

flow([/other, Call], Call, [0, 0, 0]) :- may_allocate(Call).
flow([/new, Call], Call, [0, 0, 0]) :- may_allocate(Call), !stores_new_only(Call).

stores_new_only(Call) :- direct(Call, Function), out_allocator(Function, _), !returns_new(Function).

# The flows that each call of an allocator, a wrapper or a variadic function has for itself.
Decl binds(Call, Function, From, To, Shift) descr [deferred(), mode("+", "+", "-", "-", "-")].
binds(Call, Function, [/spilled, Call], [/rest, Function], [0, 0, 0]) :- variadic(Function, Fixed), spills(Call, Index, _, _), Index >= Fixed.
binds(Call, Function, [/new, Call], [/out, Call, Index], [0, 0, 0]) :- out_allocator(Function, Index).
binds(Call, Function, Argument, [/other, Call], [Bytes, Bytes, 0]) :- hands_back(Function, Index, Bytes), passes(Call, Index, Argument).

calls_body(Call, Function) :- direct(Call, Function), function(Function, _).

flow(Argument, Node, [0, 0, 0]) :- calls_body(Call, Function), passes(Call, Index, Argument), accepts(Function, Index, Node).
flow(From, To, [0, 0, 0]) :- calls_body(Call, Function), !inlined(Function), returns(Function, From), result(Call, To).
flow(From, To, Shift) :- calls_body(Call, Function), binds(Call, Function, From, To, Shift).
flow([/new, Call], [/out, Call, Index], [0, 0, 0]) :- direct(Call, Function), out_allocator(Function, Index).

stores_new(Call, Index) :- direct(Call, Function), out_allocator(Function, Index).
stores_new(Call, Index) :- may_call_allocator(Call, Function), out_allocator(Function, Index).
store([/out, Call, Index], Pointer, [0, 0, 0], Word) :- stores_new(Call, Index), call_arg(Call, Index, Pointer), word(Word).

# A call through a pointer, and what its targets must fit.
Decl dispatch(Call, Target, Signature) bound [/any, /any, /any].
dispatch(Call, Target, Signature) :- calls.signature(Call, Signature), call_target(Call, Target).

# A function that may have callers other than its direct calls.
exposed(Function) :- function(Function, _), exported(Function).
exposed(Function) :- analysed(Function), operand(_, Index, Function), Index >= 0.
exposed(Function) :- analysed(Function), initializer(_, Function).
exposed(Function) :- function(Function, _), function_data(_, _, Function).
exposed(Function) :- function(Function, _), thunk_call(Call, _), direct(Call, Function).

entrance(Function, Node) :- exposed(Function), receives(Function, _, Node).
entrance(Function, [/rest, Function]) :- exposed(Function), variadic(Function, _).

# Unknown code.

foreign_call(Call) :- direct(Call, Function), opaque(Function), !understood(Call).
foreign_call(Call) :- call_target(Call, Target), constant(Target, "asm").
foreign_call(Call) :- call_target(Call, Alias), global(Alias, "alias", _), foreign(Alias).

leak(Argument, Call) :- foreign_call(Call), passes(Call, _, Argument).
leak(Operand, Call) :- bundle(Call, Bundle, Tag), bundle_operand(Call, Bundle, _, Operand), !harmless_call(Call), Tag != "funclet".
leak([/new, Call], Call) :- direct(Call, Function), sizes_result(Function).
flow([/outside, Call], Result, [0, 0, 0]) :- foreign_call(Call), !allocating_call(Call), result(Call, Result).

allocating_call(Call) :- direct(Call, Function), allocates(Function).

Decl harmless_call(Call) descr [deferred(), mode("+")].
harmless_call(Call) :- direct(Call, Function), harmless(Function).

# Variable arguments. Whatever the target, va_start makes the list point into one allocation
# that holds them all, so the code that a front end writes for va_arg needs no rule of its own.

variadic(Function, Fixed) :-
  global(Function, "function", _), global_type(Function, Signature), flag(Signature, "vararg"), type_length(Signature, Fixed).

# That of AArch64 and SystemZ, which is the largest.
Decl va_list_size(Bytes) descr [constant(32)].

starts_list(Call, List) :- library.provides(Function, "va_start"), modelled(Call, Function), call_arg(Call, 0, List).

blur([/new, Call], [/cursor, Call]) :- starts_list(Call, _).
puts([/cursor, Call], List, [0, 0, 0], fn:va_list_size()) :- starts_list(Call, List).
puts([/rest, Function], [/cursor, Call], [0, 0, 0], 1) :- starts_list(Call, _), cfg.function_of(Call, Function).
fetches([/cursor, Inst], List, [0, 0, 0], fn:va_list_size()) :- inst(Inst, _, "va_arg"), operand(Inst, 0, List).
fetches(Inst, [/cursor, Inst], [0, 0, 0], 1) :- inst(Inst, _, "va_arg").

# A byval argument lies among the others.
spills(Call, Index, Pointer, fn:onward()) :- attribute(Call, Index, "byval", _), passes(Call, Index, Pointer).
load([/spilled, Call, Index], Pointer, Shift, 1) :- spills(Call, Index, Pointer, Shift).
flow([/spilled, Call, Index], [/spilled, Call], [0, 0, 0]) :- spills(Call, Index, _, _).

# A musttail call hands on variable arguments that it does not name.
thunk_call(Call, Function) :- flag(Call, "musttail"), cfg.function_of(Call, Function), variadic(Function, _).
leak([/rest, Function], Call) :- thunk_call(Call, Function).
leak(Target, Call) :- thunk_call(Call, _), call_target(Call, Target).
