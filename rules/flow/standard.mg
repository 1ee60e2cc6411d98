# The parts of GNU's C++ library that have no body in a program.

Package flow!

# A string begins with the pointer to its text.

string_argument(Method, 0) :- declaration(Method, Symbol), :string:matches(Symbol, "^_ZNK?St7__cxx1112basic_string").
string_argument(Reader, 1) :- declaration(Reader, Symbol), :string:matches(Symbol, "^_ZSt(7getline|rs)I.*basic_string").

Decl string_method(Call, Pattern, String) descr [deferred(), mode("-", "+", "-")].
string_method(Call, Pattern, String) :-
  string_argument(Method, 0), global(Method, _, Symbol), :string:matches(Symbol, Pattern), call(Call, Method), call_arg(Call, 0, String).

text_of(Call, String) :- string_method(Call, "(7_M_dataEv|4dataEv|5c_strEv|ixE[jmy]|2atE[jmy])$", String).

link(/load, Call, Outer, Slot, [0, 0, 0], Call) :- text_of(Call, String), located(String, Outer, Offsets), pointer_slot(Offsets, Call, Slot).

known_length(Call, String, Size) :- string_method(Call, "", _), attribute(Call, Index, "dereferenceable", Size), ssa.input(Call, Index, String).

replaces(Call, String, Size) :- string_method(Call, "EE(aS|6assign|9_M_assign|5clear)E", String), width(String, Size).
replaces(Call, String, Size) :-
  string_method(Call, "10_M_replaceE", String), width(String, Size), call_arg(Call, 2, Length), inst(Length, _, "load"), operand(Length, 0, Address),
  pointer.offset(String, Base, Offset), pointer.offset(Address, Base, fn:plus(Offset, Size)), call_arg(Call, 1, Start), int_value(Start, 0).

# A short string points to a buffer within itself, and that pointer does not lead to the strings beside it.
Decl in_reach(Link, Path, Near) descr [deferred(), mode("+", "+", "-")].
in_reach(Link, Path, Path) :- !starts_short(Link).
in_reach(Link, Path, [Part]) :- starts_short(Link), :match_cons(Path, Span, Rest), itself(Rest), clipped(Span, 0, fn:short_capacity(), Part).

Decl short_capacity(Bytes) descr [constant(16)].

starts_short(Store) :-
  direct_link(/store, String, String, _, _, Store), attachment(Store, "tbaa", Tag), md_operand(Tag, 0, Type), md_operand_string(Type, 0, Name),
  :string:contains(Name, "_Alloc_hider").

# Each link of a chain such as stream << name << '\n' returns the object that it was given.
same(Call, Base, Offsets, Call) :- chained(Call, Object), located(Object, Base, Offsets).
leads(_, [/operand, Call, Object, Path], [/value, Call, Path]) :- Path != [], chained(Call, Argument), ssa.value(Argument, Object).

chained(Call, Object) :-
  declaration(Function, Symbol), chains(Pattern), :string:matches(Symbol, Pattern), call(Call, Function), pointer.is_pointer(Call), call_arg(Call, 0, Object).

chains("^_Z(NSo(ls|9_M_insert|5write|3put)|St(ls|16__ostream_insert|4endl)I.*basic_ostream)").
chains("^_ZNSt7__cxx1112basic_string.*EE(aS|pL|6assign|6append|6insert|7replace|9_M_append|10_M_replace)E").

# The nodes of a map, a set or a list are not told apart: each hangs right from the container, and is its own neighbour.

chains("^_ZSt[0-9]+_Rb_tree_(increment|decrement|rebalance_for_erase)").

hooks(Call, Node, Holder, Word) :-
  hooking(Pattern, NodeIndex, HolderIndex, Words), declaration(Function, Symbol), :string:matches(Symbol, Pattern), call(Call, Function),
  ssa.input(Call, NodeIndex, Node), call_arg(Call, HolderIndex, Holder), :list:member(Word, Words).

hooking("^_ZSt29_Rb_tree_insert_and_rebalance", 1, 3, [1, 2]).
hooking("^_ZNSt8__detail15_List_node_base7_M_hookE", 0, 1, [0, 1]).

hooked(Call, Node, Base, Slot) :-
  hooks(Call, Node, Holder, Word), width(Node, Size), Offset = fn:mult(Word, Size), located(Holder, Base, Offsets),
  slot(fn:strided:plus(Offsets, [Offset, Offset, 0]), Size, Slot).

leads(_, [/operand, Call, Node, Path], [/write, Base, fn:list:cons(Slot, Path), [/back], Call]) :- Path != [], hooked(Call, Node, Base, Slot).
link(/store, Inner, Base, Slot, Shift, Call) :- hooked(Call, Node, Base, Slot), located(Node, Inner, Shift).

only_links(Function) :- declaration(Function, Symbol), :string:matches(Symbol, "^_Z(St[0-9]+_Rb_tree_|NSt8__detail15_List_node_base)").
