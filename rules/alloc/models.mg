# What the functions of pack library do with addresses.
#
# A model applies at a site: a direct call, or the function itself, whose parameters then stand for
# the arguments of all the calls through pointers.

Package alloc!

modelled(Call, Function) :- direct(Call, Function), described(Function), !harmless(Function).
modelled(Function, Function) :- described(Function), calls.address_taken(Function), !harmless(Function).

passes(Function, Index, Param) :- modelled(Function, Function), param(Param, Function, Index).
passes(Function, Fixed, [/rest, Function]) :- modelled(Function, Function), variadic(Function, Fixed).

Decl in_slot(Site, Slot, Node) descr [deferred(), mode("+", "+", "-")].
in_slot(Site, Index, Argument) :- passes(Site, Index, Argument).
in_slot(Site, "return", fn:if(fn:declaration(Site, _), [/result, Site], Site)).

further(Site, Function, Argument) :- modelled(Site, Function), variadic(Function, Fixed), passes(Site, Index, Argument), Index >= Fixed.

# Results.

copy(Argument, Result) :- modelled(Site, Function), library.returns(Function, Index), passes(Site, Index, Argument), in_slot(Site, "return", Result).
moves(Argument, Result, fn:if(fn:may_step_back(Function), fn:anywhere(), fn:onward())) :-
  modelled(Site, Function), library.returns_into(Function, Index), passes(Site, Index, Argument), in_slot(Site, "return", Result).

may_step_back(Function) :- library.intrinsic(Function).
may_step_back(Function) :- library.provides(Function, "__dynamic_cast").

blur(Argument, Call) :- arithmetic(Function), direct(Call, Function), passes(Call, _, Argument).
fetches(Call, Table, fn:anywhere(), 1) :- modelled(Call, Function), library.intrinsic(Function), library.follows(Function, Index), passes(Call, Index, Table).

moves(Text, [/end, Site], fn:onward()) :- modelled(Site, Function), library.stores_into(Function, _, Index), passes(Site, Index, Text).
puts([/end, Site], Pointer, [0, 0, 0], Word) :- modelled(Site, Function), library.stores_into(Function, Out, _), passes(Site, Out, Pointer), word(Word).

# Any other pointer that a function gives is the library's. In a whole program, that is known memory
# wherever the library cannot be handing back something that it has kept.

gives_own(Function, "return") :-
  described(Function), !library.intrinsic(Function), global_type(Function, Signature), type_element(Signature, Result), has_pointer(Result),
  !library.returns(Function, _), !library.returns_into(Function, _), !returns_new(Function).
gives_own(Function, Index) :- library.allocates(Function, Index, _), described(Function), Index != "return", !out_allocator(Function, Index).
gives_own(Function, Index) :- library.lends(Function, Index), described(Function), Index != "return".

lends(Function) :- whole_program(), library.lends(Function, _), !may_give_back(Function).
lends(Function) :- whole_program(), library.allocates(Function, _, Family), library.handle(Family), !library.keeps(Function, _).

may_give_back(Function) :- library.provides(Function, Name), :string:ends_with(Name, "getenv"), sets_environment().

sets_environment() :- library.provides(_, "putenv").
sets_environment() :- global(_, "variable", Name), :string:matches(Name, "^_*environ$").

lent(Site) :- modelled(Site, Function), gives_own(Function, _), lends(Function).
lent(Stream) :- whole_program(), global(Stream, "variable", Name), !initializer(Stream, _), :string:matches(Name, "^(__)?std(in|out|err)p?$").
lent(Param) :- started_by_library(Main), param(Param, Main, _), pointer.is_pointer(Param).

started_by_library(Main) :- whole_program(), function(Main, "main"), !calls.address_taken(Main).

Decl own_memory(Site, Node) descr [deferred(), mode("+", "-")].
own_memory(Site, fn:if(fn:lent(Site), [/lent, Site], [/outside, Site])).

copy(Own, Result) :- modelled(Site, Function), gives_own(Function, "return"), own_memory(Site, Own), in_slot(Site, "return", Result).
puts(Own, Pointer, [0, 0, 0], fn:if(fn:library.allocates(Function, Index, _), Word, fn:record_size())) :-
  modelled(Site, Function), gives_own(Function, Index), own_memory(Site, Own), passes(Site, Index, Pointer), word(Word).
puts([/lent, Stream], Stream, [0, 0, 0], Word) :- lent(Stream), global(Stream, "variable", _), word(Word).
flow([/lent, Param], Param, [0, 0, 0]) :- lent(Param), param(Param, _, _).

# That of a struct tm.
Decl record_size(Bytes) descr [constant(56)].

# What a function keeps, or finds behind an argument, escapes. Printing only reads its list.

leak(Argument, Site) :- modelled(Site, Function), library.keeps(Function, Index), !only_for_callback(Function, Index), passes(Site, Index, Argument).
leak(Argument, Site) :-
  modelled(Site, Function), library.follows(Function, Index), !library.intrinsic(Function), !library.format(Function, _, /print),
  passes(Site, Index, Argument).
leak(Argument, Site) :- further(Site, Function, Argument), library.keeps(Function, _), !library.format(Function, _, _).

# A callback is an indirect call, if the model tells all that it gets. Otherwise unknown code calls it.

plain_callback(Function, Index) :- library.passes(Function, Index, _, _), !library.follows(Function, _), !library.never_returns(Function).

only_for_callback(Function, Index) :- plain_callback(Function, Index).
only_for_callback(Function, Index) :- plain_callback(Function, Callback), library.passes(Function, Callback, _, Index).

callback(Site, Function, Index, [/callback, Site, Index]) :- modelled(Site, Function), plain_callback(Function, Index).

dispatch(Call, Target, /callback) :- callback(Site, _, Index, Call), passes(Site, Index, Target).
passes(Call, Param, [/handed, Call, Param]) :- callback(_, Function, Index, Call), library.callback(Function, Index, Arity), :range(0, Arity, Param).
passes(Call, Param, [/handed, Call, Param]) :- callback(_, Function, Index, Call), library.passes(Function, Index, Param, _).
flow([/outside, Site], [/handed, Call, Param], [0, 0, 0]) :-
  callback(Site, Function, Index, Call), passes(Call, Param, _), !library.passes(Function, Index, Param, _).
flow(Argument, [/handed, Call, Param], Shift) :-
  callback(Site, Function, Callback, Call), library.passes(Function, Callback, Param, Index), passes(Site, Index, Argument),
  handed_at(Site, Function, Index, Shift).

Decl handed_at(Site, Function, Index, Shift) descr [deferred(), mode("+", "+", "+", "-")].
handed_at(Site, Function, Index, fn:if(
  fn:library.keeps(Function, Index), [0, 0, 0],
  fn:element_size(Site, Index, Bytes), fn:strided:multiples(Bytes, 0, fn:endless()),
  fn:onward())).

element_size(Call, Index, Bytes) :-
  callback(Call, Function, _, _), library.length(Function, Index, [_, Each]), call_arg(Call, Each, Size), int_value(Size, Bytes).

leak(Argument, Site) :- modelled(Site, Function), library.calls(Function, Index), !plain_callback(Function, Index), passes(Site, Index, Argument).
leak(Argument, Site) :-
  modelled(Site, Function), library.passes(Function, Callback, _, Index), !plain_callback(Function, Callback), passes(Site, Index, Argument).

# Bytes that are written to a file or a pipe may be read back. The node /stream holds their addresses.

transfers(Site, Function, Index, Pointer, fn:if(fn:written_length(Site, Index, Bytes), Bytes, fn:endless())) :-
  modelled(Site, Function), library.length(Function, Index, _), !library.inspects(Function), !library.copies(Function, _, _),
  !library.whole(Function), !library.format(Function, _, _), !library.calls(Function, _), !library.returns_into(Function, _),
  !library.follows(Function, _), passes(Site, Index, Pointer).

written_length(Call, Index, Bytes) :- modelled(Call, Function), library.length(Function, Index, Factors), pointer.written_product(Call, Factors, Bytes).

load([/sent, Site, Index], Pointer, [0, 0, 0], Bytes) :- transfers(Site, Function, Index, Pointer, Bytes), library.reads(Function, Index).
flow([/sent, Site, Index], /stream, [0, 0, 0]) :- transfers(Site, Function, Index, _, _), library.reads(Function, Index).
store([/received, Site], Pointer, [0, 0, 0], Bytes) :- transfers(Site, Function, Index, Pointer, Bytes), library.writes(Function, Index).
flow(/stream, [/received, Site], [0, 0, 0]) :- transfers(Site, _, _, _, _).
flow([/outside, Site], [/received, Site], [0, 0, 0]) :- transfers(Site, _, _, _, _), !whole_program().
leak([/sent, Site, Index], Site) :- transfers(Site, Function, Index, _, _), library.reads(Function, Index), !whole_program().

# Likewise, an address that is printed into a string may be parsed. The node /digits holds those.

prints_to_memory(Function) :- library.format(Function, _, /print), library.writes(Function, 0), !library.reads(Function, 0).

flow(Argument, /digits, fn:anywhere()) :- further(Site, Function, Argument), prints_to_memory(Function), may_print_address(Site, Argument).
load([/area, Site], List, fn:anywhere(), 1) :- prints_list(Site, List).
load([/printed, Site], [/area, Site], fn:anywhere(), 1) :- prints_list(Site, _).
flow([/printed, Site], /digits, fn:anywhere()) :- prints_list(Site, _).

prints_list(Site, List) :- modelled(Site, Function), prints_to_memory(Function), library.follows(Function, Index), passes(Site, Index, List).

Decl may_print_address(Site, Argument) descr [deferred(), mode("+", "+")].
may_print_address(_, Argument) :- !pointer.is_pointer(Argument), !narrow(Argument).
may_print_address(Site, _) :- !memory.prints_no(Site, "p").

copy(/digits, Result) :- modelled(Site, Function), parses_number(Function), in_slot(Site, "return", Result), !narrow(Result).
puts(/digits, Pointer, [0, 0, 0], Word) :- further(_, Function, Pointer), library.format(Function, _, /scan), word(Word).

parses_number(Function) :- library.provides(Function, Name), :string:matches(Name, "^(ato|strto|wcsto)(u?ll?|[iu]max|l?d|f)$").

# The pointers that a library function writes through.
overwritten(Pointer) :- modelled(Site, Function), library.writes(Function, Index), passes(Site, Index, Pointer).
overwritten(Pointer) :- further(Function, Function, Pointer).
overwritten(Pointer) :- further(Call, _, Pointer), memory.touches(Call, "write", Pointer).
