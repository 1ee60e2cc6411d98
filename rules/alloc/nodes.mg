# GNU's C++ library links the nodes of std::map, std::set and std::list in functions without a body. These only
# follow and change the links of the nodes that they are given, so the node [/linked, Call] holds all that they reach.

Package alloc!

# The first and last word of a node that are links.
node_function("^_ZSt[0-9]+_Rb_tree_(increment|decrement|insert_and_rebalance|rebalance_for_erase)", 1, 3).
node_function("^_ZNSt8__detail15_List_node_base", 0, 1).

follows_links(Call, fn:strided:multiples(Word, First, Last)) :-
  node_function(Pattern, First, Last), declaration(Function, Symbol), :string:matches(Symbol, Pattern), direct(Call, Function), word(Word).

changes_links(Call, Links) :- follows_links(Call, Links), direct(Call, Function), declaration(Function, Symbol), !:string:contains(Symbol, "crement").

copy(Node, [/linked, Call]) :- follows_links(Call, _), passes(Call, _, Node), pointer.is_pointer(Node).
fetches([/neighbour, Call], [/linked, Call], Links, Word) :- follows_links(Call, Links), word(Word).
copy([/neighbour, Call], [/linked, Call]) :- follows_links(Call, _).
copy([/linked, Call], Call) :- follows_links(Call, _).
puts([/linked, Call], [/linked, Call], Links, Word) :- changes_links(Call, Links), word(Word).
overwritten([/linked, Call]) :- changes_links(Call, _).

understood(Call) :- follows_links(Call, _).
