# Two bounds on the size of sets, without which the cost is a program's objects times its accesses.
# Past either, the objects escape and /unknown stands for them, so the result stays sound.

Package alloc!

Decl limit(Objects)
  descr [doc("How many objects a load may find in one place before they all escape. About 32 times as many may flow into one pointer. It is 32 unless a rule states it."),
         example("alloc.limit(Objects)"),
         open()]
  bound [/number].

greatest_limit(Most) :- limit(Objects) |> do fn:group_by(), let Most = fn:max(Objects).
greatest_limit(32) :- !limit(_).

# The union of two sets, or [/many] if that is past the limit.
Decl gather(First, Second, Both) descr [deferred(), mode("+", "+", "-")].
gather([/many], Second, [/many]) :- Second != [].
gather(First, [/many], [/many]) :- First != [].
gather(First, Second, Both) :-
  First != [/many], Second != [/many], Both = fn:set:union(First, Second), greatest_limit(Most), fn:list:len(Both) <= Most.
gather(First, Second, [/many]) :-
  First != [/many], Second != [/many], greatest_limit(Most), fn:list:len(fn:set:union(First, Second)) > Most.

# The objects under one load. A constant table is exempt: it grows with the text, not with the analysis.

Decl occupants(Written, Objects) descr [fundep([Written], [Objects]), merge([Objects], "gather")].
occupants(Cell, [Object]) :- stored(Cell, Object, _), Cell = fn:pair(Holder, _), !read_only(Holder).

Decl crowd(Read, Objects) descr [fundep([Read], [Objects]), merge([Objects], "gather")].
crowd(Read, Objects) :- sees(Read, Written), occupants(Written, Objects).

admitted(Read, Object) :- crowd(Read, Objects), Objects != [/many], :list:member(Object, Objects).

yields_wild(Read) :- crowd(Read, [/many]).
leaked_cell(Written) :- crowd(Read, [/many]), sees(Read, Written).

# The objects that flow into one root. Along a chain of calls all sets grow at once, so to count
# them in the fixed point would cost the bound for each root. A sample of one in 32 goes ahead instead.

sources(Roots) :- address(Node, _), view(Node, Root, _), root_flow(Root, _, _) |> do fn:group_by(), let Roots = fn:collect_distinct(Root).

# Multiples of the golden ratio spread the sample evenly, whatever period the text has.
Decl golden_ratio(Fraction) descr [constant(-7046029254386353131)].
Decl sample(Root, Sources) descr [demand([]), fundep([Root], [Sources]), merge([Sources], "gather")].
sample(Root, [Index]) :-
  sources(Roots), :list:at(Roots, Index, Root), fn:shift:right_unsigned(fn:wrap:mult(Index, fn:golden_ratio()), 59) = 31.
sample(To, Sources) :- sample(From, Sources), root_flow(From, To, _).

flooded(Root) :- sample(Root, [/many]).

wild(Root) :- flooded(Root).
leaked(From) :- flooded(To), root_flow(From, To, _).
