# The streams of GNU's C++ library, in a whole program. A stream holds pointers into itself and into the library's
# memory, and does not keep the text that it is given. That fails once the program has a stream buffer or a facet of
# its own, which would get the text: then these functions are unknown code, as are all those not named here.
#
# As for printf and fgets, text holds no raw bytes of an address. Those go through read and write.

Package alloc!

plain_streams() :- whole_program(), declaration(_, Symbol), :string:matches(Symbol, "^_ZN?K?(S[iod]|St.*(ios|stream))"), !extends_streams(), !replaces_new().

extends_streams() :- calls.address_taken(Function), global(Function, _, Symbol), :string:matches(Symbol, "^_ZNK?St.*basic_(stream|file|string)buf").
extends_streams() :- global(_, _, Symbol), :string:matches(Symbol, "^_Z(N|TIN)St6locale5(facet|_Impl)").

# The standard streams, and the tables of the classes.
library_table(Global) :-
  plain_streams(), global(Global, "variable", Name), !initializer(Global, _),
  :string:matches(Name, "^_Z(St[34]c(in|out|err|log)$|T[TV](S[iod]$|N?St(7__cxx11)?[0-9]+basic_(ios|[a-z]*stream|[a-z]+buf)I))").

# A role tells what a function does with the arguments that are not streams.
stream_functions(/print, "^_Z(NSo(ls|9_M_insertI.E)E([a-z]|PKv|RSoT_)$|NSo9_M_insertIPKvE|NSo3putE|St16__ostream_insertIc|StlsI(cS|S)t11char_traits)").
stream_functions(/scan, "^_ZNSi(rsER[a-z]$|10_M_extractI.E|3getE(v|Rc)$|7getlineE)").
stream_functions(/write, "^_ZNSo5writeE").
stream_functions(/read, "^_ZNSi(4read|8readsome)E").
stream_functions(/scan_string, "^_ZSt(7getline|rs)IcSt11char_traitsIcESaIcEE.*__cxx1112basic_string").
stream_functions(/manipulate, "^_ZNS(ols|irs)EPF").
stream_functions(/manage, "^_Z(St(4endl|5flush|2ws)Ic|NS[iod](5flush|4peek|6ignore|5unget|5tell[gp]|5seek[gp]|[CD][12])E|NKSt5ctypeIcE13_M_widen_initE)").
stream_functions(/manage, "^_ZNSt(8ios_base|6locale)[CD][12]Ev$|^_ZNSt12__basic_fileIcED[12]E|^_ZNKSt12__basic_fileIcE7is_openE").
stream_functions(/manage, "^_ZNK?St9basic_iosIcSt11char_traitsIcEE(4init|5clear|8setstate|7rdstate|4good|3eof|4fail|3bad|cvb|nt|5widen|4fill|[CD][12])E").
stream_functions(/manage, "^_ZNK?St(7__cxx11)?[0-9]+basic_([io]?fstream|[io]?stringstream|filebuf|stringbuf)Ic\\w*?EE([CD][12]|4open|5close|7is_open|7_M_sync)E").
stream_functions(/give_string, "^_ZNKSt7__cxx11[0-9]+basic_([io]?stringstream|stringbuf)Ic\\w*EE3strEv$").

# A constructor that is given another stream or a buffer is left out.
stream_call(Call, Role) :-
  plain_streams(), stream_functions(Role, Pattern), declaration(Function, Symbol), :string:matches(Symbol, Pattern), direct(Call, Function),
  !:string:matches(Symbol, "C[12]E[OP]S"), !allocates_unseen(Function, Role).

# Only direct calls are followed, and a function that fills a string allocates at all its calls.
Decl allocates_unseen(Function, Role) descr [deferred(), mode("+", "+")].
allocates_unseen(Function, Role) :- :list:member(Role, [/scan_string, /give_string]), calls.address_taken(Function).

understood(Call) :- stream_call(Call, _).
lent(Call) :- stream_call(Call, _).

stream(Call, Stream) :- stream_call(Call, Role), passes(Call, fn:if(fn:eq(Role, /give_string), 1, 0), Stream).
stream(Call, Buffer) :- manages(Call, "4initE"), passes(Call, 1, Buffer).

Decl manages(Call, Pattern) descr [deferred(), mode("-", "+")].
manages(Call, Pattern) :- stream_call(Call, /manage), direct(Call, Function), declaration(Function, Symbol), :string:matches(Symbol, Pattern).

# That of std::fstream, which is the largest.
Decl stream_size(Bytes) descr [constant(528)].

changed_stream(Call, Stream) :- stream(Call, Stream), !lent(Stream).

blur(Stream, [/inside, Call]) :- changed_stream(Call, Stream).
copy([/lent, Call], [/inside, Call]) :- stream_call(Call, _).
fetches([/held, Call, Stream], Stream, [0, 0, 0], fn:stream_size()) :- sets_up(Call), changed_stream(Call, Stream).
blur([/held, Call, Stream], [/inside, Call]) :- sets_up(Call), changed_stream(Call, Stream).
puts([/inside, Call], Stream, [0, 0, 0], fn:stream_size()) :- sets_up(Call), changed_stream(Call, Stream).
overwritten(Stream) :- stream(_, Stream).
copy(Stream, Call) :- stream(Call, Stream), pointer.is_pointer(Call).

# Every stream gets its buffer by a constructor or by init, so these stand for all later changes to its pointers.
sets_up(Call) :- manages(Call, "(C[12]|4init|7_M_sync)E"), !manages(Call, "locale").

# As with printf and scanf, an address may be printed and parsed again.

flow(Argument, /digits, fn:anywhere()) :- stream_call(Call, /print), passes(Call, 1, Argument), !narrow(Argument), !prints_text(Call).
puts(/digits, Pointer, [0, 0, 0], Word) :- stream_call(Call, /scan), passes(Call, 1, Pointer), word(Word).
overwritten(Pointer) :- stream_call(Call, /scan), passes(Call, 1, Pointer).

prints_text(Call) :- stream_call(Call, /print), direct(Call, Function), declaration(Function, Symbol), :string:starts_with(Symbol, "_ZSt").

edits(Call, 1) :- stream_call(Call, /scan_string).
edits(Call, 0) :- stream_call(Call, /give_string).

# Raw bytes go to the node /stream, as those of fwrite do.

raw_bytes(Call, Role, Pointer, fn:if(fn:constant.written(Length, Bytes), Bytes, fn:endless())) :-
  :list:member(Role, [/read, /write]), stream_call(Call, Role), passes(Call, 1, Pointer), call_arg(Call, 2, Length).

load([/sent, Call, 1], Pointer, [0, 0, 0], Bytes) :- raw_bytes(Call, /write, Pointer, Bytes).
flow([/sent, Call, 1], /stream, [0, 0, 0]) :- raw_bytes(Call, /write, _, _).
store(/stream, Pointer, [0, 0, 0], Bytes) :- raw_bytes(_, /read, Pointer, Bytes).
overwritten(Pointer) :- raw_bytes(_, /read, Pointer, _).

# A string stream may start with those of a string, and give them to another. Inlined code takes them from the library's buffer.

given_string(Call, String) :- stream_call(_, /read), manages(Call, "string.*C[12]ERKNS_12basic_string"), passes(Call, 1, String).
raw_bytes(Call, /write, [/text_of, Call, String], fn:endless()) :- given_string(Call, String), stream_call(Call, /manage).
raw_bytes(Call, /write, Text, fn:endless()) :- stream_call(_, /read), manages(Call, "7_M_syncE"), passes(Call, 1, Text).
flow(/stream, [/characters, Call], [0, 0, 0]) :- stream_call(Call, /give_string).
store(/stream, [/lent, Call], [0, 0, 0], 1) :- stream_call(Call, /write), has_string_streams().

has_string_streams() :- global(_, _, Symbol), :string:matches(Symbol, "basic_([io]?stringstream|stringbuf)").

# A manipulator is called with the stream, or a base of it. Those of the library do no more than the functions above.

manipulates(Call, [/callback, Call, 1]) :- stream_call(Call, /manipulate), call_arg(Call, 1, Manipulator), !library_manipulator(Manipulator).

library_manipulator(Function) :- declaration(Function, Symbol), :string:matches(Symbol, "^_ZSt(4endl|5flush|2ws)Ic").

dispatch(Callback, Manipulator, /callback) :- manipulates(Call, Callback), passes(Call, 1, Manipulator).
passes(Callback, 0, [/handed, Callback, 0]) :- manipulates(_, Callback).
blur(Stream, [/handed, Callback, 0]) :- manipulates(Call, Callback), stream(Call, Stream).
