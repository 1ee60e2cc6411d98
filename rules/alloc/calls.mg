# The constraints of calls. accepts, returns and binds say once what calling a function means.
# Direct calls use them here, and indirect.mg for each target that it finds.

Package alloc!

Decl accepts(Function, Index, Node) descr [deferred(), mode("+", "+", "-")].
accepts(Function, Index, Node) :- receives(Function, Index, Node).
accepts(Function, Index, [/rest, Function]) :- variadic(Function, Fixed), Index >= Fixed.

Decl returns(Function, Node) descr [deferred(), mode("+", "-")].
returns(Function, [/result, Function]) :- function(Function, _), !allocator(Function).

# The flows that each call of an allocator or a variadic function has for itself.
Decl binds(Call, Function, From, To) descr [deferred(), mode("+", "+", "-", "-")].
binds(Call, Function, [/spilled, Call], [/rest, Function]) :-
  variadic(Function, Fixed), spills(Call, Index, _, _), Index >= Fixed.
binds(Call, Function, [/new, Call], Call) :- returns_new(Function).
binds(Call, Function, [/new, Call], [/out, Call, Index]) :- out_allocator(Function, Index).
binds(Call, Function, Argument, [/old, Call]) :- reallocator(Function, Index), passes(Call, Index, Argument).

copy(Argument, Node) :- direct(Call, Function), passes(Call, Index, Argument), accepts(Function, Index, Node).
copy(Node, Call) :- direct(Call, Function), returns(Function, Node).
copy(From, To) :- direct(Call, Function), binds(Call, Function, From, To).

passes(Call, Index, Argument) :- call_arg(Call, Index, Argument), !inert(Argument).

receives(Function, Index, Param) :- function(Function, _), param(Param, Function, Index), !pointer.by_value(Param, _).
receives(Function, Index, [/incoming, Param]) :- pointer.by_value(Param, _), param(Param, Function, Index).

copy(Value, [/result, Function]) :- inst(Return, Block, "ret"), operand(Return, 0, Value), block(Block, Function).

stores_new(Call, Index) :- direct(Call, Function), out_allocator(Function, Index).
stores_new(Call, Index) :- calls.indirect(Call), out_allocator(_, Index).
store([/out, Call, Index], Pointer, [0, 0, 0], Word) :- stores_new(Call, Index), call_arg(Call, Index, Pointer), word(Word).

# Unknown code.

foreign_call(Call) :- direct(Call, Function), opaque(Function), !spelled_out_call(Call, _).
foreign_call(Call) :- call_target(Call, Target), constant(Target, "asm").
foreign_call(Call) :- call_target(Call, Alias), global(Alias, "alias", _), foreign(Alias).

leak(Argument) :- foreign_call(Call), passes(Call, _, Argument).
leak(Operand) :- bundle(Call, Bundle, Tag), bundle_operand(Call, Bundle, _, Operand), !harmless_call(Call), Tag != "funclet".
leak([/new, Call]) :- direct(Call, Function), sizes_result(Function).
copy(/unknown, Call) :- foreign_call(Call), !evident(Call, "heap").

Decl harmless_call(Call) descr [deferred(), mode("+")].
harmless_call(Call) :- direct(Call, Function), harmless(Function).

# Intrinsics and the C library.

copy(Argument, Call) :- spelled_out_call(Call, Function), library.returns(Function, Index), passes(Call, Index, Argument).
flow(Argument, Call, fn:onward()) :- returns_part(Call, Function, Argument), !library.intrinsic(Function).
blur(Argument, Call) :- returns_part(Call, Function, Argument), library.intrinsic(Function).
blur(Argument, Call) :- arithmetic(Function), direct(Call, Function), passes(Call, _, Argument).
load(Call, Table, fn:anywhere(), 1) :- spelled_out_call(Call, Function), library.follows(Function, Index), passes(Call, Index, Table).

returns_part(Call, Function, Argument) :- spelled_out_call(Call, Function), library.returns_into(Function, Index), passes(Call, Index, Argument).

# Variable arguments. Whatever the target, va_start makes the list point into one allocation
# that holds them all, so the code that a front end writes for va_arg needs no rule of its own.

variadic(Function, Fixed) :-
  function(Function, _), global_type(Function, Signature), flag(Signature, "vararg"), type_length(Signature, Fixed).

# That of AArch64 and SystemZ, which is the largest.
Decl va_list_size(Bytes) descr [constant(32)].

starts_list(Call, List) :- library.provides(Function, "va_start"), spelled_out_call(Call, Function), call_arg(Call, 0, List).

blur([/new, Call], [/cursor, Call]) :- starts_list(Call, _).
store([/cursor, Call], List, [0, 0, 0], fn:va_list_size()) :- starts_list(Call, List).
store([/rest, Function], [/cursor, Call], [0, 0, 0], 1) :- starts_list(Call, _), cfg.function_of(Call, Function).
load([/cursor, Inst], List, [0, 0, 0], fn:va_list_size()) :- inst(Inst, _, "va_arg"), operand(Inst, 0, List).
load(Inst, [/cursor, Inst], [0, 0, 0], 1) :- inst(Inst, _, "va_arg").

# A byval argument lies among the others.
spills(Call, Index, Pointer, fn:onward()) :- attribute(Call, Index, "byval", _), passes(Call, Index, Pointer).
load([/spilled, Call, Index], Pointer, Shift, 1) :- spills(Call, Index, Pointer, Shift).
copy([/spilled, Call, Index], [/spilled, Call]) :- spills(Call, Index, _, _).

# A musttail call hands on variable arguments that it does not name.
thunk_call(Call, Function) :- flag(Call, "musttail"), inst(Call, Block, _), block(Block, Function), variadic(Function, _).
leak([/rest, Function]) :- thunk_call(_, Function).
leak(Target) :- thunk_call(Call, _), call_target(Call, Target).
