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

# What a function keeps, or finds behind an argument, escapes, unless lent.mg or callbacks.mg tells where it goes.

leak(Argument, Site) :- modelled(Site, Function), library.keeps(Function, Index), !keeps_in_sight(Function, Index), passes(Site, Index, Argument).
leak(Argument, Site) :- modelled(Site, Function), library.follows(Function, Index), !follows_in_sight(Function), passes(Site, Index, Argument).
leak(Argument, Site) :- further(Site, Function, Argument), library.keeps(Function, _), !library.format(Function, _, _), !hands_back_only(Function, _).

keeps_in_sight(Function, Index) :- only_for_callback(Function, Index).
keeps_in_sight(Function, Index) :- hands_back_only(Function, Index).
keeps_in_sight(Function, Index) :- advanced(_, Function, _), library.keeps(Function, Index).

follows_in_sight(Function) :- library.intrinsic(Function).
follows_in_sight(Function) :- library.only_reads_behind(Function).
follows_in_sight(Function) :- advanced(_, Function, _).
follows_in_sight(Function) :- parses_options(_, Function).
follows_in_sight(Function) :- joins_threads(Function).

# The pointers that a library function writes through.
overwritten(Pointer) :- modelled(Site, Function), library.writes(Function, Index), passes(Site, Index, Pointer).
overwritten(Pointer) :- further(Function, Function, Pointer).
overwritten(Pointer) :- further(Call, _, Pointer), memory.touches(Call, "write", Pointer).
overwritten([/text, Site, Pointer]) :- advanced(Site, _, Pointer).
overwritten([/flag, Site]) :- parses_options(Site, _).
overwritten(Variable) :- lent(Variable), global(Variable, "variable", _), !read_only(Variable).
overwritten(Arguments) :- parses_options(Site, _), passes(Site, 1, Arguments).
overwritten(Text) :- tokenizes(Site), passes(Site, 0, Text).
