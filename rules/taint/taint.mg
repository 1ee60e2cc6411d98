# Checks of C and C++ for input that is used without a test: as a command, as a format or as a size.
#
# Two flows start at the input of input.mg: /text for its characters, and /number for what is computed from them.
# Add a source, a sink or a barrier of your own to either with the relations of pack flow.

Package taint [private_by_default()]!
Use flow!

finding.description("tainted-command", "Input becomes part of a command for the shell, or names the program to run.").
finding.description("tainted-format", "Input becomes the format of printf or one of its kin, so it can read and write memory.").
finding.description("tainted-size", "Input gives the size of an allocation or a copy, and nothing has limited it.").
finding.unoptimised(Rule) :- :list:member(Rule, ["tainted-command", "tainted-format", "tainted-size"]).

flow.sink_memory(/text, Call, Command) :- runs(Call, Command).
flow.sink_memory(/text, Call, Format) :- formats(Call, Format).
flow.sink(/number, Inst, Size) :- sizes(Inst, Size, _).

fault("tainted-command", /text, Call, fn:string:concat("the command that ", Name, " runs")) :- runs(Call, _), flow.callee_name(Call, Name).
fault("tainted-format", /text, Call, fn:string:concat("the format of ", Name)) :- formats(Call, _), flow.callee_name(Call, Name).
fault("tainted-size", /number, Inst, What) :- sizes(Inst, _, What), !fills_own_size(Inst), !decoded(Inst).

finding(Rule, Inst, fn:string:concat(What, " comes from ", Input)) :- flow.nearest(Flow, Source, Inst), fault(Rule, Flow, Inst, What), called(Source, Input).
finding.step(Rule, Inst, Order, Place, Message) :- flow.path(Flow, Inst, Order, Place, Message), fault(Rule, Flow, Inst, _).

Decl called(Source, Words) descr [deferred(), mode("+", "-")].
called(Source, fn:if(fn:reads_stream(Source), "a stream", fn:flow.callee_name(Source, Name), Name, fn:arguments(Source), "the command line", "input")).

# Unlike flow.calls, these leave out a program's own function of the same name.
Decl library_call(Call, Name) descr [deferred(), mode("-", "+")].
library_call(Call, Name) :- library.provides(Function, Name), flow.runs_function(Call, Function).

Decl library_argument(Call, Name, Index, Value) descr [deferred(), mode("-", "+", "+", "-")].
library_argument(Call, Name, Index, Value) :- library_call(Call, Name), call_arg(Call, Index, Value).
