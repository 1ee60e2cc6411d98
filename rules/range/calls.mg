# Ranges across calls. All calls of a function are merged.

Package range!

Decl returns(Function, Low, High)
  descr [doc("A function without a body returns a signed number between these two. Some of the C library's are built in."),
         example("range.returns(Function, Low, High)"), open()]
  bound [/function, /number, /number].
returns(Function, -1, 255) :- library_function(Function, ["getc", "fgetc", "getchar", "getc_unlocked", "fgetc_unlocked", "getchar_unlocked"]).
returns(Function, 0, 2147483647) :- library_function(Function, ["rand", "rand_r", "random"]).

Decl library_function(Function, Names) descr [deferred(), mode("-", "+")].
library_function(Function, Names) :- :list:member(Name, Names), library.provides(Function, Name), library.described(Function).

Decl counts_up_to(Function, Index)
  descr [doc("A function that returns a count of at most one of its arguments, as fread does, or else -1."),
         example("range.counts_up_to(Function, Index)")]
  bound [/function, /number].
counts_up_to(Function, 1) :- library_function(Function, ["strnlen", "wcsnlen"]).
counts_up_to(Function, 2) :- library_function(Function, ["fread", "fwrite"]), library.length(Function, 0, [1, 2]).
counts_up_to(Function, 2) :- may_fail(Function).

may_fail(Function) :- library_function(Function, ["read", "pread", "recv", "recvfrom", "readlink", "write", "pwrite", "send", "sendto"]).

operation([/count, Call], "ule", Bits, [/any, Bits], Limit) :-
  counts_up_to(Function, Index), call(Call, Function), varies(Call, Bits), operand_node(Call, Index, Limit), !truncates(Call, Function).
input(Call, [/count, Call]) :- operation([/count, Call], _, _, _, _).
input(Call, /failure) :- operation([/count, Call], _, _, _, _), call(Call, Function), may_fail(Function).
given(/failure, /negative, -1, -1).

# With MSG_TRUNC, recv returns the length of a datagram that did not fit.
Decl truncates(Call, Function) descr [deferred(), mode("+", "+")].
truncates(Call, Function) :- library_function(Function, ["recv", "recvfrom"]), call_arg(Call, 3, Flags), !constant.integer(Flags, 0).
truncates(Call, Function) :- library_function(Function, ["recv", "recvfrom"]), call_arg(Call, 4, Flags), bits(Flags, _).

# Parameters, where all calls are in sight, and results, where the body is the one that runs.

hands(Param, Source) :- param(Param, Function, Index), closed(Function), varies(Param, _), call(Call, Function), operand_node(Call, Index, Source).
hands([/result, Function], Source) :- result(Function, Return, _), operand_node(Return, 0, Source).

input(Call, [/result, Function]) :- result(Function, _, Bits), call(Call, Function), varies(Call, Bits), !library.returned(Call, _).

result(Function, Return, Bits) :-
  inst(Return, Block, "ret"), operand(Return, 0, Value), bits(Value, Bits), constant.executable(Block), block(Block, Function),
  !linkage.replaceable(Function).

closed(Function) :- function(Function, _), linkage.internal(Function), !exposed(Function).

exposed(Function) :- function(Function, _), operand(_, Index, Function), Index != -1.
exposed(Function) :- function(Function, _), initializer(_, Function).
exposed(Function) :- call(Call, Function), param(Param, Function, Index), bits(Param, Bits), !passes(Call, Index, Bits).

Decl passes(Call, Index, Bits) descr [deferred(), mode("+", "+", "+")].
passes(Call, Index, Bits) :- call_arg(Call, Index, Argument), bits(Argument, Bits).
