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
  descr [doc("In how many places behind one pointer data is followed. It is 64 unless a rule states it."),
         example("flow.max_places(Paths)"), open()]
  bound [/number].

Decl max_work(Places)
  descr [doc("At about how many places in all the exact search follows the data of a flow. It is 8,000, plus 20 for each source, unless a rule states it."),
         example("flow.max_work(Places)"), open()]
  bound [/number].

depth_limit(Most) :- max_depth(Spans) |> do fn:group_by(), let Most = fn:max(Spans).
depth_limit(4) :- !max_depth(_).

place_limit(Most) :- max_places(Paths) |> do fn:group_by(), let Most = fn:max(Paths).
place_limit(64) :- !max_places(_).

work_limit(Most) :- max_work(Places) |> do fn:group_by(), let Most = fn:max(Places).
work_limit(fn:plus(8000, fn:mult(20, Sources))) :- !max_work(_), origins(Sources).

origins(Count) :- origin(_, _) |> do fn:group_by(), let Count = fn:count().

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

# A recursion cannot count its rows, so this gathers one in so many, chosen by their lines and offsets. The sample is full when the work is spent.
Decl sample(Flow, Share, Nodes) descr [fundep([Flow, Share], [Nodes]), merge([Nodes], "gather")].
sample(Flow, Share, []) :- origin(Flow, _), sampling_step(Share, _).
sample(Flow, Share, [Node]) :-
  request(Flow, _, Path, Node), share_of(Path, Share), sampling_step(Share, Step), line_of(Node, Line), :match_cons(Path, [[Offset, _, _], _, _, _], _),
  fn:mod(fn:plus(Line, Offset, fn:list:len(Path)), Step) = 0.

# Long paths have a smaller share of their own, so that one tree does not use up what all other data needs.
Decl share_of(Path, Share) descr [deferred(), mode("+", "-")].
share_of(Path, fn:if(fn:or(fn:is_folded(Path), fn:gt(fn:list:len(Path), 3)), /long, /short)).

sampling_step(/short, fn:greatest(fn:div(Work, Size), 1)) :- work_limit(Work), place_limit(Size).
sampling_step(/long, fn:greatest(fn:div(Work, Size, 4), 1)) :- work_limit(Work), place_limit(Size).

Decl line_of(Node, Line) descr [deferred(), mode("+", "-")].
line_of([/value, Value, _], fn:position(Value)).
line_of([/write, Base, _, _, Inst], fn:plus(fn:position(Base), fn:position(Inst))).
line_of([/entry, Function, Global, _], fn:plus(fn:position(Function), fn:position(Global))).

Decl position(Value, Line) descr [deferred(), mode("+", "-")].
position(Value, Line) :- made(Value, Point), ir_line(fn:if(fn:terminator(Point, Last), Last, Point), Line).
position(Global, Line) :- global(Global, _, _), ir_line(Global, Line).

# A lattice keeps its keys, so what came in time stays admitted.

Decl has_room(Flow, Share, Answer) descr [fundep([Flow, Share], [Answer]), merge([Answer], "min")].
has_room(Flow, Share, fn:if(fn:eq(Nodes, [/many]), /no, /yes)) :- sample(Flow, Share, Nodes).

Decl has_place(Flow, Base, Path, Mark) descr [fundep([Flow, Base, Path], [Mark]), merge([Mark], "max")].
has_place(Flow, Base, Path, /placed) :- places(Flow, Base, _, Paths), Paths != [/many], :list:member(Path, Paths).

Decl admitted(Flow, Node, Mark) descr [fundep([Flow, Node], [Mark]), merge([Mark], "max")].
admitted(Flow, Node, /admitted) :- request(Flow, Base, Path, Node), has_place(Flow, Base, Path, _), share_of(Path, Share), has_room(Flow, Share, /yes).

refused(Flow, Node) :- searched(), request(Flow, _, _, Node), !admitted(Flow, Node, _).

cut_short(Flow, Node) :- refused(Flow, Node).
cut_short(Flow, Node) :- cut_short(Flow, Next), edge(Flow, Node, Next).
cut_short(Flow, Node) :- cut_short(Flow, Entry), descent(Flow, Node, _, Entry).
cut_short(Flow, Node) :- cut_short(Flow, Next), escape(Flow, Node, Next).

outgrows(Flow, Source) :- origin(Flow, Source), cut_short(Flow, [/source, Source]), !abandoned(Flow).

abandoned(Flow) :- ends_if_widespread(Flow), widespread(Flow).

Decl gave_up(Flow, Source)
  descr [doc("A source of a flow that flow.ends_if_widespread has ended. It may reach more sinks than flow.reaches lists."),
         example("flow.gave_up(Flow, Source)")]
  bound [/any, /value].
gave_up(Flow, Source) :- abandoned(Flow), origin(Flow, Source), cut_short(Flow, [/source, Source]).

Decl widespread(Flow)
  descr [doc("The data of a flow fills so many structures that the exact search has stopped, as in a decoder, an interpreter or a database."),
         example("flow.widespread(Flow)")]
  bound [/any].
widespread(Flow) :- searched(), has_room(Flow, /short, /no).
