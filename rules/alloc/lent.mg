# The library's own memory. In a part of a program it is /unknown, since other code may use the library too. In a whole
# program it is one more object, /library, wherever the library cannot be handing back something that has escaped to it.
# Results name it after the call, global or parameter that lends it.

Package alloc!

gives_own(Function, "return") :-
  described(Function), !library.intrinsic(Function), global_type(Function, Signature), type_element(Signature, Result), has_pointer(Result),
  !library.returns(Function, _), !library.returns_into(Function, _), !returns_new(Function).
gives_own(Function, Index) :- library.allocates(Function, Index, _), described(Function), Index != "return", !out_allocator(Function, Index).
gives_own(Function, Index) :- library.lends(Function, Index), described(Function), Index != "return".

lends(Function) :- whole_program(), library.lends(Function, _), !may_give_other(Function).
lends(Function) :- whole_program(), library.allocates(Function, _, Family), library.handle(Family), !library.keeps(Function, _).

may_give_other(Function) :- library.provides(Function, Name), :string:ends_with(Name, "getenv"), sets_environment().

# Mapped memory that can be executed holds unknown code.
may_give_other(Function) :- :list:member(Name, ["mmap", "mremap"]), library.provides(Function, Name), maps_code().

Decl executable(Protection) descr [constant(4)].
maps_code() :- library.provides(_, "mprotect").
maps_code() :- library.provides(Function, "mmap"), direct(Call, Function), call_arg(Call, 2, Protection), !denies_execution(Protection).

Decl denies_execution(Protection) descr [deferred(), mode("+")].
denies_execution(Protection) :- int_value(Protection, Bits), fn:bit:and(Bits, fn:executable()) = 0.

sets_environment() :- library.provides(_, "putenv").
sets_environment() :- global(_, "variable", Name), :string:matches(Name, "^_*environ$").

lent(Site) :- modelled(Site, Function), gives_own(Function, _), lends(Function).
lent(Global) :- whole_program(), global(Global, "variable", Name), !initializer(Global, _), library_variable(Pattern), :string:matches(Name, Pattern).
lent(Param) :- started_by_library(Main), param(Param, Main, _), pointer.is_pointer(Param).

# The streams, the variables of getopt, and the C++ ABI's descriptions of types.
library_variable("^((__)?std(in|out|err)p?|opt(arg|ind|err|opt)|__dso_handle|_ZT([IS]|VN10__cxxabiv1).*)$").

started_by_library(Main) :- whole_program(), function(Main, "main"), !calls.address_taken(Main).

Decl own_memory(Site, Node) descr [deferred(), mode("+", "-")].
own_memory(Site, fn:if(fn:lent(Site), [/lent, Site], [/outside, Site])).

copy(Own, Result) :- modelled(Site, Function), gives_own(Function, "return"), own_memory(Site, Own), in_slot(Site, "return", Result).
puts(Own, Pointer, [0, 0, 0], fn:if(fn:library.allocates(Function, Index, _), Word, fn:record_size())) :-
  modelled(Site, Function), gives_own(Function, Index), own_memory(Site, Own), passes(Site, Index, Pointer), word(Word).
puts([/lent, Global], Global, [0, 0, 0], Bytes) :-
  lent(Global), global(Global, "variable", Name), global_type(Global, Type), has_pointer(Type),
  Bytes = fn:if(fn:string:starts_with(Name, "_ZT"), fn:endless(), fn:word()).
flow([/lent, Param], Param, [0, 0, 0]) :- lent(Param), param(Param, _, _).

# That of a struct tm.
Decl record_size(Bytes) descr [constant(56)].

# A function that only may return an argument does not let it go.

hands_back_only(Function, Index) :- lends(Function), library.may_return(Function, Index).

blur(Argument, Result) :- modelled(Site, Function), hands_back_only(Function, Index), passes(Site, Index, Argument), in_slot(Site, "return", Result).
blur(Argument, Result) :- further(Site, Function, Argument), hands_back_only(Function, _), in_slot(Site, "return", Result).

# The later calls of strtok go on in the text of the first.
blur(Argument, /tokens) :- tokenizes(Site), passes(Site, 0, Argument).
copy(/tokens, Result) :- tokenizes(Site), in_slot(Site, "return", Result).

tokenizes(Site) :- library.provides(Function, "strtok"), lends(Function), modelled(Site, Function).

# A cursor, such as that of strsep or getline, is loaded, moved on and stored again.

advanced(Site, Function, Pointer) :- whole_program(), modelled(Site, Function), library.advances(Function, Index), passes(Site, Index, Pointer).

lends(Function) :- advanced(_, Function, _).
lent(Site) :- advanced(Site, _, _).
fetches([/text, Site, Pointer], Pointer, [0, 0, 0], Word) :- advanced(Site, _, Pointer), word(Word).
moves([/text, Site, Pointer], [/rest_of_text, Site, Pointer], fn:onward()) :- advanced(Site, _, Pointer).
moves(Text, [/rest_of_text, Site, Pointer], fn:onward()) :- advanced(Site, Function, Pointer), library.keeps(Function, Index), passes(Site, Index, Text).
copy([/lent, Site], [/rest_of_text, Site, Pointer]) :- advanced(Site, Function, Pointer), !gives_own(Function, "return").
puts([/rest_of_text, Site, Pointer], Pointer, [0, 0, 0], Word) :- advanced(Site, _, Pointer), word(Word).
copy([/rest_of_text, Site, Pointer], Result) :- advanced(Site, Function, Pointer), gives_own(Function, "return"), in_slot(Site, "return", Result).

# getopt reorders its arguments, and points optarg into one. It sets the flags that a table of long options names.

parses_options(Site, Function) :-
  whole_program(), library.provides(Function, Name), :string:starts_with(Name, "getopt"), modelled(Site, Function).

fetches([/option, Site], Arguments, fn:onward(), Word) :- parses_options(Site, _), passes(Site, 1, Arguments), word(Word).
puts([/option, Site], Arguments, fn:onward(), Word) :- parses_options(Site, _), passes(Site, 1, Arguments), word(Word).
moves([/option, Site], [/option_value, Site], fn:onward()) :- parses_options(Site, _).
puts([/option_value, Site], Variable, [0, 0, 0], Word) :- parses_options(Site, _), global(Variable, "variable", "optarg"), word(Word).
fetches([/flag, Site], Table, fn:onward(), Word) :- parses_options(Site, _), passes(Site, 3, Table), word(Word).

# What a thread returns goes to whoever joins it.

joins_threads(Function) :- whole_program(), library.provides(Function, "pthread_join"), described(Function), !has_other_join().

has_other_join() :- declaration(Function, Name), :string:matches(Name, "^pthread_(exit|[a-z]+join_np)$"), !library.intrinsic(Function).

puts(/joined, Pointer, [0, 0, 0], Word) :- joins_threads(Function), modelled(Site, Function), passes(Site, 1, Pointer), word(Word).
