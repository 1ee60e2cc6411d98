# The bounds of the search, and the places where it met them.
#
# In an interpreter or a database most data may be anywhere, and the paths to it are countless. So a node with a path must be
# admitted. The search goes breadth first, which makes it the longest ways that are lost.

Package flow!

Decl max_depth(Spans)
  descr [doc("Through how many pointers from a variable data is followed. It is 4 unless a rule states it."),
         example("flow.max_depth(Spans)"), open()]
  bound [/number].

Decl max_places(Paths)
  descr [doc("In how many places behind one pointer data is followed, and how many pointers may have more than a few. It is 64 unless a rule states it."),
         example("flow.max_places(Paths)"), open()]
  bound [/number].

Decl max_work(Steps)
  descr [doc("About how many steps a flow may take before it stops. It is 50,000, plus one for every four instructions and 20 for each source, unless a rule states it."),
         example("flow.max_work(Steps)"), open()]
  bound [/number].

depth_limit(Most) :- max_depth(Spans) |> do fn:group_by(), let Most = fn:max(Spans).
depth_limit(4) :- !max_depth(_).

place_limit(Most) :- max_places(Paths) |> do fn:group_by(), let Most = fn:max(Paths).
place_limit(64) :- !max_places(_).

work_limit(Most) :- max_work(Steps) |> do fn:group_by(), let Most = fn:max(Steps).
work_limit(fn:plus(50000, fn:div(Count, 4), fn:mult(20, Sources))) :- !max_work(_), instructions(Count), origins(Sources).

origins(Count) :- origin(_, _) |> do fn:group_by(), let Count = fn:count().

instructions(Count) :- inst(_, _, _) |> do fn:group_by(), let Count = fn:count().

Decl rationed(Node, Base, Path) descr [deferred(), mode("+", "-", "-")].
rationed([/value, Base, Path], Base, Path) :- Path != [].
rationed([/write, Base, Path, _, _], Base, Path).
rationed([/entry, _, Global, Path], Global, Path) :- global(Global, _, _).
rationed([/shared, Global, Path], Global, Path).

Decl is_rationed(Node) descr [deferred(), mode("+")].
is_rationed(Node) :- rationed(Node, _, _).

request(Flow, Base, Path, Node) :- offered(Flow, Node), rationed(Node, Base, Path).

Decl too_deep(Path) descr [deferred(), mode("+")].
too_deep(Path) :- depth_limit(Most), :list:at(Path, Most, Span), Span != /deep .

# The union of two sets, or [/many] if that is past the limit.
Decl gather(First, Second, Both) descr [deferred(), mode("+", "+", "-")].
gather(First, Second, fn:if(fn:or(fn:eq(First, [/many]), fn:eq(Second, [/many]), fn:gt(fn:list:len(Union), Most)), [/many], Union)) :-
  Union = fn:set:union(First, Second), place_limit(Most).

Decl places(Flow, Base, Depth, Paths) descr [fundep([Flow, Base, Depth], [Paths]), merge([Paths], "gather")].
places(Flow, Base, fn:list:len(Path), [Path]) :- request(Flow, Base, Path, _), !too_deep(Path).

# A pointer with more than a few places is crowded. Where many are, the data is everywhere, and most ways that are still to be found cannot happen.

Decl few(Paths) descr [constant(4)].

Decl crowded(Flow, Bases) descr [fundep([Flow], [Bases]), merge([Bases], "gather")].
crowded(Flow, [Base]) :- places(Flow, Base, Depth, Paths), Depth > 1, !are_few(Paths).
crowded(Flow, [Base]) :- request(Flow, Base, Path, _), too_deep(Path), !repeats_slot(Path).

Decl are_few(Paths) descr [deferred(), mode("+")].
are_few(Paths) :- Paths != [/many], fn:list:len(Paths) <= fn:few().

Decl repeats_slot(Path) descr [deferred(), mode("+")].
repeats_slot(Path) :- :list:at(Path, Index, Slot), :list:at(Path, Again, Slot), Index < Again.

# A recursion cannot count its rows, so this gathers a sample of the steps, which is full when the work is spent.

Decl spent(Flow, Sample) descr [fundep([Flow], [Sample]), merge([Sample], "gather")].
spent(Flow, [[Node, Next]]) :- edge(Flow, Node, Next), costs(Next, Inst), sampled(Node, Inst).
spent(Flow, [[Node, Next]]) :- escape(Flow, Node, Next), costs(Next, Inst), sampled(Node, Inst).
spent(Flow, [[Node, Entry]]) :- descent(Flow, Node, Call, Entry), sampled(Entry, Call).

Decl costs(Node, Inst) descr [deferred(), mode("+", "-")].
costs([/operand, Inst, _, _], Inst).
costs([/value, Call, _], Call) :- call_target(Call, _).
costs([/ambient, Call, _, _], Call).
costs([/write, _, _, _, Inst], Inst).

# Multiples of the golden ratio spread the sample evenly, whatever period the text has.
Decl golden_ratio(Fraction) descr [constant(-7046029254386353131)].

Decl sampled(Node, Inst) descr [deferred(), mode("+", "+")].
sampled(Node, Inst) :-
  ir_line(Inst, Line), Mixed = fn:plus(fn:mult(Line, 1009), fn:if(fn:salt(Node, Salt), Salt, 0)), work_limit(Work), place_limit(Size),
  fn:mod(fn:shift:right_unsigned(fn:wrap:mult(Mixed, fn:golden_ratio()), 32), fn:greatest(Work, 1)) < Size.

# One instruction may have thousands of steps, which must not all be in the sample or out of it together.
Decl salt(Node, Number) descr [deferred(), mode("+", "-")].
salt([/held, _, Path, _, Since], Number) :- salted(Since, Path, Number).
salt([/entry, Function, _, Path], Number) :- salted(Function, Path, Number).
salt([/exit, Function, _, Path, _], Number) :- salted(Function, Path, Number).

Decl salted(Entity, Path, Number) descr [deferred(), mode("+", "+", "-")].
salted(Entity, Path, fn:plus(fn:mult(Line, 31), fn:mod(Offset, 4096))) :- ir_line(Entity, Line), :match_cons(Path, [[Offset, _, _], _, _, _], _).
salted(Entity, [], Line) :- ir_line(Entity, Line).

# How much a flow may still spend.
Decl supply(Supply) descr [enum(/ample, /low, /spent)].

Decl budget(Flow, Supply) descr [fundep([Flow], [Supply]), merge([Supply], "max")] bound [/name, /supply].
budget(Flow, /ample) :- origin(Flow, _).
budget(Flow, /low) :- crowded(Flow, [/many]).
budget(Flow, /spent) :- spent(Flow, [/many]).

# A flow that is low on its budget keeps to the bytes right behind each pointer. A lattice keeps its keys, so what came in time stays admitted.

Decl has_place(Flow, Base, Path, Mark) descr [fundep([Flow, Base, Path], [Mark]), merge([Mark], "max")].
has_place(Flow, Base, Path, /placed) :- places(Flow, Base, _, Paths), Paths != [/many], :list:member(Path, Paths).

Decl admitted(Flow, Node, Mark) descr [fundep([Flow, Node], [Mark]), merge([Mark], "max")].
admitted(Flow, Node, /admitted) :- request(Flow, Base, Path, Node), has_place(Flow, Base, Path, _), budget(Flow, Supply), affords(Supply, Path).

Decl affords(Supply, Path) descr [deferred(), mode("+", "+")].
affords(/ample, _).
affords(/low, [_]).

Decl gave_up(Flow, Place, Limit)
  descr [doc("A flow was not followed further from an instruction, a parameter or a block, for its /depth, its many /places or the /work that it had taken. It may reach more sinks than flow.reaches lists."),
         example("flow.gave_up(Flow, Place, Limit)")]
  bound [/name, /entity, /name].
gave_up(Flow, Place, fn:if(fn:too_deep(Path), /depth, fn:budget(Flow, /spent), /work, /places)) :-
  searched(), request(Flow, Base, Path, Node), !admitted(Flow, Node, _), !unrolled(Flow, Base, Path), place_of(Node, Place).

# A list, a tree or a pointer back to an owner has data at every depth. A shorter path is followed from the same
# pointer, and a loop or a recursion over the structure finds that.
Decl unrolled(Flow, Base, Path) descr [deferred(), mode("+", "+", "+")].
unrolled(Flow, Base, Path) :-
  too_deep(Path), :list:at(Path, From, _), :list:at(Path, To, _), From < To,
  has_place(Flow, Base, fn:list:concat(fn:list:slice(Path, 0, From), fn:list:slice(Path, To, fn:list:len(Path))), _).

Decl place_of(Node, Place) descr [deferred(), mode("+", "-")].
place_of([/write, _, _, _, Inst], Inst).
place_of([/value, Value, _], Value) :- value_type(Value, _).
place_of([/value, [_, Block], _], Block).
place_of([/entry, Function, _, _], Function).
place_of([/shared, Global, _], Global).
