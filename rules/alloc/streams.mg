# Addresses that leave memory as bytes or as digits, and come back.

Package alloc!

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
