# Commands and formats.

Package taint!

runs(Call, Command) :- :list:member(Name, ["system", "popen", "_popen", "wordexp"]), library_argument(Call, Name, 0, Command).
runs(Call, Program) :- starts(Name, Index), library_argument(Call, Name, Index, Program).

# To hand input to a fixed program as an argument is the safe way, unless that program runs its arguments.
runs(Call, Argument) :-
  starts(Name, Index), library_argument(Call, Name, Index, Program), !plain_program(Program), call_arg(Call, Later, Argument), Later > Index,
  pointer.is_pointer(Argument).

starts(Name, 0) :- :list:member(Name, ["execl", "execlp", "execle", "execv", "execvp", "execve", "execvpe"]).
starts(Name, 1) :- :list:member(Name, ["posix_spawn", "posix_spawnp"]).

Decl plain_program(Program) descr [deferred(), mode("+")].
plain_program(Program) :- literal(Program, Path), !:string:matches(Path, "(^|/)((ba|da|a|k|z|c|tc)?sh|env|sudo|su|ssh|xargs|busybox|perl|python[0-9.]*)\x00").

formats(Call, Format) :- library.format(Function, Index, _), flow.runs_function(Call, Function), call_arg(Call, Index, Format).

Decl literal(Pointer, Text) descr [deferred(), mode("+", "-")].
literal(Pointer, Text) :- pointer.offset(Pointer, Global, 0), constant.fixed_global(Global, Content), string_value(Content, Text).

# A number is no text: its digits mean nothing to a shell or to printf.

flow.barrier(/text, Call) :- library.derives(Function, "return", _), call(Call, Function), !pointer.is_pointer(Call).
flow.barrier(/text, Inst) :- :list:member(Opcode, ["mul", "udiv", "sdiv", "urem", "srem", "sitofp", "uitofp"]), inst(Inst, _, Opcode).
flow.barrier_at(/text, Call, Number) :- printed_with(Call, Number, Format), !pointer.is_pointer(Number), !:string:matches(Format, "%[-*$.0-9l]*[cC]").

# The further arguments of any function whose last parameter is given a format.
printed_with(Call, Argument, Format) :-
  call(Call, Function), global_type(Function, Signature), flag(Signature, "vararg"), type_length(Signature, Fixed),
  call_arg(Call, fn:minus(Fixed, 1), Pointer), literal(Pointer, Format), :string:contains(Format, "%"), call_arg(Call, Index, Argument), Index >= Fixed.

# Nor is what is computed and then stored in more than a character.
flow.barrier_at(/text, Store, Number) :-
  inst(Store, _, "store"), ssa.uses(Store, 0, Number), inst(Number, _, Opcode), arithmetic(Opcode), !memory.width(Number, 1).

arithmetic(Opcode) :- :list:member(Opcode, ["add", "sub", "shl", "lshr", "ashr", "and", "or", "xor"]).
