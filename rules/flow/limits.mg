# The bounds of the exact search, and the sources that outgrow them.
#
# In an interpreter or a database most data may be anywhere, and the paths to it are countless. So a node with a path must be
# admitted. If one is refused, coarse.mg starts again from the sources that led to it.

Package flow!

Decl max_depth(Spans)
  descr [doc("Through how many pointers from a variable data is followed. It is 4 unless a rule states it."),
         example("flow.max_depth(Spans)"), open()]
  bound [/number].

Decl max_places(Paths)
  descr [doc("In how many places behind one pointer data is followed, and how many pointers may have more than a few. It is 64 unless a rule states it."),
         example("flow.max_places(Paths)"), open()]
  bound [/number].

depth_limit(Most) :- max_depth(Spans) |> do fn:group_by(), let Most = fn:max(Spans).
depth_limit(4) :- !max_depth(_).

place_limit(Most) :- max_places(Paths) |> do fn:group_by(), let Most = fn:max(Paths).
place_limit(64) :- !max_places(_).

Decl rationed(Node, Base, Path) descr [deferred(), mode("+", "-", "-")].
rationed([/value, Base, Path], Base, Path) :- Path != [].
rationed([/write, Base, Path, _, _], Base, Path).
rationed([/entry, _, Global, Path], Global, Path) :- global(Global, _, _).
rationed([/shared, Global, Path], Global, Path).

Decl is_rationed(Node) descr [deferred(), mode("+")].
is_rationed(Node) :- rationed(Node, _, _).

request(Flow, Base, Path, Node) :- offered(Flow, Node), rationed(Node, Base, Path).

Decl too_deep(Path) descr [deferred(), mode("+")].
too_deep(Path) :- depth_limit(Most), :list:at(Path, Most, _), :list:at(Path, fn:plus(Most, fn:if(fn:is_folded(Path), 1, 0)), Span), Span != /deep .

# The union of two sets, or [/many] if that is past the limit.
Decl gather(First, Second, Both) descr [deferred(), mode("+", "+", "-")].
gather(First, Second, fn:if(fn:or(fn:eq(First, [/many]), fn:eq(Second, [/many]), fn:gt(fn:list:len(Union), Most)), [/many], Union)) :-
  Union = fn:set:union(First, Second), place_limit(Most).

Decl places(Flow, Base, Depth, Paths) descr [fundep([Flow, Base, Depth], [Paths]), merge([Paths], "gather")].
places(Flow, Base, fn:list:len(Path), [Path]) :- request(Flow, Base, Path, _), !too_deep(Path).

# A pointer with more than a few places is crowded. Where many are, the data is everywhere, and the search stops.

Decl few(Paths) descr [constant(4)].

Decl crowded(Flow, Bases) descr [fundep([Flow], [Bases]), merge([Bases], "gather")].
crowded(Flow, []) :- origin(Flow, _).
crowded(Flow, [Base]) :- places(Flow, Base, _, Paths), !are_few(Paths).
crowded(Flow, [Base]) :- request(Flow, Base, Path, _), too_deep(Path).

Decl are_few(Paths) descr [deferred(), mode("+")].
are_few(Paths) :- Paths != [/many], fn:list:len(Paths) <= fn:few().

# A lattice keeps its keys, so what came in time stays admitted.

Decl has_room(Flow, Answer) descr [fundep([Flow], [Answer]), merge([Answer], "min")].
has_room(Flow, fn:if(fn:eq(Bases, [/many]), /no, /yes)) :- crowded(Flow, Bases).

Decl has_place(Flow, Base, Path, Mark) descr [fundep([Flow, Base, Path], [Mark]), merge([Mark], "max")].
has_place(Flow, Base, Path, /placed) :- places(Flow, Base, _, Paths), Paths != [/many], :list:member(Path, Paths).

Decl admitted(Flow, Node, Mark) descr [fundep([Flow, Node], [Mark]), merge([Mark], "max")].
admitted(Flow, Node, /admitted) :- request(Flow, Base, Path, Node), has_place(Flow, Base, Path, _), has_room(Flow, /yes).

refused(Flow, Node) :- searched(), request(Flow, _, _, Node), !admitted(Flow, Node, _).

Decl cut_short(Flow, Node) descr [demand([])].
cut_short(Flow, Node) :- refused(Flow, Node).
cut_short(Flow, Node) :- cut_short(Flow, Next), edge(Flow, Node, Next).
cut_short(Flow, Node) :- cut_short(Flow, Entry), descent(Flow, Node, _, Entry).
cut_short(Flow, Node) :- cut_short(Flow, Next), escape(Flow, Node, Next).

outgrows(Flow, Source) :- origin(Flow, Source), cut_short(Flow, [/source, Source]).

Decl widespread(Flow)
  descr [doc("The data of a flow fills so many structures that the exact search has stopped, as in a decoder, an interpreter or a database."),
         example("flow.widespread(Flow)")]
  bound [/any].
widespread(Flow) :- searched(), has_room(Flow, /no).
