# What comes from outside the program: its arguments and environment, files, the terminal and the network.

Package taint!

# A pack that only reads taint.input starts neither flow: the checks are described only if they are selected.
tracked(Flow) :- :list:member(Flow, [/text, /number]), finding.description("tainted-command", _).

flow.ignores_addresses(Flow) :- tracked(Flow).
flow.source(Flow, Value) :- tracked(Flow), input(Value).
flow.source_memory(Flow, Call, Buffer) :- tracked(Flow), input_buffer(Call, Buffer).

Decl input(Value)
  descr [doc("A value that an attacker chooses, with all that it points to."), example("taint.input(Value)"), open()]
  bound [/value].
input(Param) :- arguments(Param).
input(Call) :- returns_character(Name), library_call(Call, Name).

arguments(Param) :- function(Main, "main"), param(Param, Main, Index), Index > 0.

returns_character(Name) :-
  :list:member(Name, ["getchar", "getc", "fgetc", "getchar_unlocked", "getc_unlocked", "fgetc_unlocked", "getwchar", "getwc", "fgetwc", "__uflow"]).

Decl input_buffer(Call, Buffer)
  descr [doc("A call fills the memory behind an argument, or behind its result, with what an attacker chooses."), example("taint.input_buffer(Call, Buffer)"),
         open()]
  bound [/inst, /value].
input_buffer(Call, Call) :- :list:member(Name, ["getenv", "secure_getenv", "readline"]), library_call(Call, Name).
input_buffer(Call, Buffer) :- reads_into(Names, Index), :list:member(Name, Names), library_argument(Call, Name, Index, Buffer).
input_buffer(Call, Buffer) :-
  :list:member(Name, ["scanf", "fscanf", "wscanf", "fwscanf"]), library.provides(Function, Name), library.format(Function, Format, /scan),
  flow.runs_function(Call, Function), call_arg(Call, Index, Buffer), Index > Format.

reads_into(["gets", "fgets", "fgets_unlocked", "fgetws", "fread", "fread_unlocked", "getline", "getdelim", "__getdelim"], 0).
reads_into(["read", "pread", "readv", "preadv", "recv", "recvfrom", "recvmsg"], 1).

# C++ streams, other than those over a local string.
input_buffer(Call, Target) :- reads_stream(Call), call_arg(Call, 1, Target).

reads_stream(Call) :-
  declaration(Function, Symbol), :string:matches(Symbol, "^_Z(St(7getline|rs)I.*basic_istream|NSi(rsER|10_M_extractI|4readE|7getlineE))"),
  call(Call, Function), call_arg(Call, 0, Stream), !reads_string(Stream).

Decl reads_string(Stream) descr [deferred(), mode("+")].
reads_string(Stream) :- pointer.base(Stream, Local), type_operand(Local, Type), entity_name(Type, Name), :string:contains(Name, "stringstream").
