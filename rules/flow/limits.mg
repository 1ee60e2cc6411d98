# The two bounds of the search, and the places where it met them.

Package flow!

Decl max_depth(Spans)
  descr [doc("Through how many pointers from a variable data is followed. It is 4 unless a rule states it."),
         example("flow.max_depth(Spans)"), open()]
  bound [/number].

Decl max_places(Paths)
  descr [doc("In how many places behind one pointer data is followed, for each depth. It is 64 unless a rule states it."),
         example("flow.max_places(Paths)"), open()]
  bound [/number].

depth_limit(Most) :- max_depth(Spans) |> do fn:group_by(), let Most = fn:max(Spans).
depth_limit(4) :- !max_depth(_).

place_limit(Most) :- max_places(Paths) |> do fn:group_by(), let Most = fn:max(Paths).
place_limit(64) :- !max_places(_).

Decl rationed(Node, Base, Path) descr [deferred(), mode("+", "-", "-")].
rationed([/value, Base, Path], Base, Path) :- Path != [].
rationed([/write, Base, Path, _, _], Base, Path).

Decl is_rationed(Node) descr [deferred(), mode("+")].
is_rationed(Node) :- rationed(Node, _, _).

request(Flow, Base, Path, Node) :- offered(Flow, Node), rationed(Node, Base, Path).

Decl too_deep(Path) descr [deferred(), mode("+")].
too_deep(Path) :- depth_limit(Most), :list:at(Path, Most, Span), Span != /deep .

# Each base may have a few places. It may have more as long as few bases do, which is what keeps the work in an
# interpreter or a database, where most data may be anywhere, in step with the size of the code.

Decl few(Paths) descr [constant(3)].

Decl places(Flow, Base, Depth, Paths) descr [fundep([Flow, Base, Depth], [Paths]), merge([Paths], "gather")].
places(Flow, Base, fn:list:len(Path), [Path]) :- request(Flow, Base, Path, _), !too_deep(Path).

Decl crowded(Flow, Bases) descr [fundep([Flow], [Bases]), merge([Bases], "gather")].
crowded(Flow, [Base]) :- places(Flow, Base, _, Paths), fn:list:len(Paths) > fn:few().

Decl gather(First, Second, Both) descr [deferred(), mode("+", "+", "-")].
gather(First, Second, fn:if(fn:or(fn:eq(First, [/many]), fn:eq(Second, [/many]), fn:gt(fn:list:len(Union), Most)), [/many], Union)) :-
  Union = fn:set:union(First, Second), place_limit(Most).

# A lattice keeps its keys, so the paths that came in time stay admitted.
Decl admitted(Flow, Base, Path, Mark) descr [fundep([Flow, Base, Path], [Mark]), merge([Mark], "max")].
admitted(Flow, Base, Path, /admitted) :- places(Flow, Base, _, Paths), Paths != [/many], fn:list:len(Paths) <= fn:few(), :list:member(Path, Paths).
admitted(Flow, Base, Path, /admitted) :-
  crowded(Flow, Bases), :list:member(Base, Bases), places(Flow, Base, _, Paths), Paths != [/many], :list:member(Path, Paths).

Decl gave_up(Flow, Place, Limit)
  descr [doc("A flow was not followed further from an instruction, a parameter or a block, for its /depth or its many /places. It may reach more sinks than flow.reaches lists."),
         example("flow.gave_up(Flow, Place, Limit)")]
  bound [/any, /entity, /name].
gave_up(Flow, Place, fn:if(fn:too_deep(Path), /depth, /places)) :-
  searched(), request(Flow, Base, Path, Node), !reached(Flow, Node), !unrolled(Flow, Base, Path), place_of(Node, Place).

# A list or a tree has data at every depth. The last steps of its path are followed from the same pointer, and a loop over it finds those.
Decl unrolled(Flow, Base, Path) descr [deferred(), mode("+", "+", "+")].
unrolled(Flow, Base, Path) :-
  too_deep(Path), :list:at(Path, Index, Slot), :list:at(Path, Again, Slot), Index < Again,
  admitted(Flow, Base, fn:list:concat(fn:list:slice(Path, 0, Index), fn:list:slice(Path, Again, fn:list:len(Path))), _).

Decl place_of(Node, Place) descr [deferred(), mode("+", "-")].
place_of([/write, _, _, _, Inst], Inst).
place_of([/value, Value, _], Value) :- value_type(Value, _).
place_of([/value, [_, Block], _], Block).
