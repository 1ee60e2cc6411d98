# C++ exceptions, in a whole program. A handler gets what the program or the library has thrown, which the node /thrown holds.
# If unknown code may throw or catch too, all of that escapes. In a part of a program, the unwinder itself is unknown code.

Package alloc!

plain_exceptions() :- whole_program(), library.provides(Function, "__cxa_begin_catch"), described(Function).

thrower(Function) :- plain_exceptions(), library.provides(Function, "__cxa_throw").

catcher(Function) :- plain_exceptions(), :list:member(Name, ["__cxa_begin_catch", "__cxa_get_exception_ptr"]), library.provides(Function, Name).

keeps_in_sight(Function, Index) :- thrower(Function), library.keeps(Function, Index).
keeps_in_sight(Function, 0) :- catcher(Function).
plain_callback(Function, Index) :- thrower(Function), library.calls(Function, Index).
lends(Function) :- catcher(Function).

# A handler may ask for a base class. If it asks for a pointer, it gets that and not its address.

throws(Site, Exception) :- thrower(Function), modelled(Site, Function), passes(Site, 0, Exception).

flow(Exception, /thrown, fn:base_offsets()) :- throws(_, Exception).
load([/thrown_pointer, Site], Exception, [0, 0, 0], Word) :- throws(Site, Exception), !throws_class(Site), word(Word).
flow([/thrown_pointer, Site], /thrown, fn:base_offsets()) :- throws(Site, _).
copy(/thrown, Result) :- catcher(Function), modelled(Site, Function), in_slot(Site, "return", Result).

base_offsets(fn:if(fn:global(_, "variable", "_ZTVN10__cxxabiv121__vmi_class_type_infoE"), fn:onward(), [0, 0, 0])) :- plain_exceptions().

throws_class(Call) :- throws(Call, _), call_arg(Call, 1, Type), global(Type, _, Symbol), !:string:starts_with(Symbol, "_ZTIP").

# If nothing catches it, the library prints what(), which follows the two destructors in the vtable.

load([/vtable, Site], Exception, fn:base_offsets(), Word) :- throws(Site, Exception), word(Word).
load([/what, Site], [/vtable, Site], fn:strided:multiples(Word, 2, 2), Word) :- throws(Site, _), word(Word).
dispatch([/callback, Site, /what], [/what, Site], /callback) :- throws(Site, _).
passes([/callback, Site, /what], 0, Exception) :- throws(Site, Exception).

# The standard exceptions hold a vtable and a copy of their message.

exception_member(Function, Member) :-
  declaration(Function, Symbol),
  :string:captures(Symbol, "^_ZNSt[0-9]+(?:(?:runtime|logic|length|domain|range|overflow|underflow)_error|invalid_argument|out_of_range|exception|bad_alloc|bad_cast)(.*)", [Member]).

constructs_exception(Call, Exception) :-
  exception_member(Function, Member), :string:matches(Member, "^C[12]E(PKc|RKNSt7__cxx11|RKS_)"), direct(Call, Function), passes(Call, 0, Exception).

harmless(Function) :- exception_member(Function, Member), :string:matches(Member, "^D[012]Ev$").
understood(Call) :- constructs_exception(Call, _).
leak(Exception, Call) :- constructs_exception(Call, Exception), !plain_exceptions().
lent(Call) :- constructs_exception(Call, _), plain_exceptions().
puts([/lent, Call], Exception, [0, 0, 0], fn:mult(2, Word)) :- constructs_exception(Call, Exception), word(Word).
overwritten(Exception) :- constructs_exception(_, Exception).

library_table(Vtable) :-
  plain_exceptions(), global(Vtable, "variable", Symbol), !initializer(Vtable, _),
  :string:matches(Symbol, "^_ZTVSt[0-9]+(\\w+_error|invalid_argument|out_of_range|exception|bad_\\w+)$").

# Unknown code

meddles(Call) :- foreign_call(Call), direct(Call, Function), !attribute(Function, "function", "nounwind", _), !attribute(Call, "function", "nounwind", _).
meddles(Call) :- foreign_call(Call), direct(Call, Function), global(Function, _, Symbol), :string:contains(Symbol, "exception").

starts(Call, State, Root) :- view(/thrown, Root, _), meddles(Call), :list:member(State, [/wild, /leaked]).
entails(/leaving, Hub, State, Root) :- view(/thrown, Root, _), hub(Hub, _, _), :list:member(State, [/wild, /leaked]).
