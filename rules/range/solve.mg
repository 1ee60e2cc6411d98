# The fixed point.
#
# With a range assumed for what comes round each cycle, the graph has none left, and evaluating it
# ends. So it is evaluated twice. First the nodes that cycles depend on are iterated, and what comes round is
# widened and narrowed. Then all nodes are evaluated under that result, cut down to what a counter can reach.

Package range!

Decl wanted(Node) descr [parameter()].
Decl assumed(Node, Half, Low, High) descr [parameter()].

Decl piece(Node, Half, Low, High)
  descr [fundep([Node, Half], [Low, High]), merge([Low], "min"), merge([High], "max"), widen([Low], "round_down", 40), widen([High], "round_up", 40)].
piece(Node, Half, Low, High) :- wanted(Node), given(Node, Half, Low, High).
piece(Node, Half, Low, High) :- assumed(Node, Half, Low, High).
piece(Node, Half, Low, High) :- wanted_merge(Node, Source), piece(Source, Half, Low, High).
piece(Node, Half, Low, High) :-
  wanted_conversion(Node, Operator, FromBits, Bits, Source), piece(Source, _, A, B),
  converted(Operator, FromBits, Bits, A, B, From, To), split(Bits, From, To, Half, Low, High).
piece(Node, Half, Low, High) :-
  wanted_operation(Node, Operator, Bits, Left, Right), piece(Left, _, A, B), piece(Right, _, C, D),
  computed(Operator, Bits, A, B, C, D, From, To), split(Bits, From, To, Half, Low, High).

wanted_merge(Node, Source) :- wanted(Node), merges(Node, Source).
wanted_conversion(Node, Operator, From, To, Source) :- wanted(Node), conversion(Node, Operator, From, To, Source).
wanted_operation(Node, Operator, Bits, Left, Right) :- wanted(Node), operation(Node, Operator, Bits, Left, Right).

# After a thousand conditional increments in a row, the last node would change a thousand times.
# One that keeps changing goes by powers of two, which stay within its half and its type.

Decl round_up(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
round_up(Old, New, fn:if(fn:eq(Old, New), New, fn:le(New, 0), fn:greatest(New, -1), fn:bit:or(New, fn:minus(fn:bit:floor(New), 1)))).

Decl round_down(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
round_down(Old, New, fn:bit:not(Wide)) :- round_up(fn:bit:not(Old), fn:bit:not(New), Wide).

# The cycles

feeds_cycle(Source) :- closes_cycle(_, Source).
feeds_cycle(Node) :- counted_from(Node).
feeds_cycle(Source) :- feeds_cycle(Node), depends(Node, Source).

Decl rough(Node, Half, Low, High) descr [instance("piece", {/wanted: "feeds_cycle", /assumed: "carried"})].

Decl comes_round(Node, Half, Zone, Low, High)
  descr [fundep([Node, Half, Zone], [Low, High]), merge([Low], "min"), merge([High], "max"),
         widen([Low], "jump_down", 2), widen([High], "jump_up", 2), narrow([Low], "settle", 8), narrow([High], "settle", 8)].
comes_round(Node, Half, Zone, fn:greatest(Low, Least), fn:least(High, Most)) :-
  closes_cycle(Node, Source), rough(Source, Half, Low, High), zone(Node, Zone, Least, Most), Low <= Most, Least <= High.

carried(Node, Half, fn:greatest(Low, Least), fn:least(High, Most)) :- comes_round(Node, Half, Zone, Low, High), zone(Node, Zone, Least, Most).

# A bound that has jumped over the 16 of `i != 16` cannot be narrowed back. So the numbers on each side are widened apart.

zone(Node, /all, Least, Most) :- cycle_limits(Node, Least, Most), !fence(Node, _).
zone(Node, /below, Least, fn:minus(Fence, 1)) :- fence(Node, Fence), cycle_limits(Node, Least, _), Least < Fence.
zone(Node, /at, Fence, Fence) :- fence(Node, Fence).
zone(Node, /above, fn:plus(Fence, 1), Most) :- fence(Node, Fence), cycle_limits(Node, _, Most), Fence < Most.

fence(Phi, Fence) :-
  ahead(Value, Phi, _), compared(Value, _, "ne", Bound), constant.integer(Bound, Number), bits(Phi, Bits), Signed = fn:bit:signed(Number, Bits)
  |> do fn:group_by(Phi), let Fence = fn:max(Signed).

cycle_limits(Node, Least, Most) :- closes_cycle(Node, _), merge_bits(Node, Bits), whole(Bits, Least, Most).

Decl merge_bits(Node, Bits) descr [deferred(), mode("+", "-")].
merge_bits(Value, Bits) :- bits(Value, Bits).
merge_bits([/result, Function], Bits) :- result(Function, _, Bits).

# A bound first jumps to well short of the end of a type. At the end itself, a counter that is tested
# after its step would wrap, and narrowing could not take that back.

Decl stops(Numbers)
  descr [constant([fn:shift:left(-1, 63), fn:shift:left(-1, 62), -1073741824, -16384, -64, -1, 0, 1, 64, 16384, 1073741824, fn:shift:left(1, 62), 9223372036854775807])].

Decl jump_up(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
jump_up(Old, New, fn:if(fn:eq(Old, New), New, Stop)) :- sorted.first_from(fn:stops(), New, Stop).

Decl jump_down(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
jump_down(Old, New, fn:if(fn:eq(Old, New), New, fn:sorted.last_up_to(fn:stops(), New))).

Decl settle(Old, New, Narrow) descr [deferred(), mode("+", "+", "-")].
settle(_, New, New).

# All nodes

node(Node) :- depends(Node, _).
node(Node) :- given(Node, _, _, _).

settled(Node, Half, Low, High) :- carried(Node, Half, Low, High), !limited(Node).
settled(Counter, Half, fn:greatest(Low, Least), fn:least(High, Most)) :-
  carried(Counter, Half, Low, High), swept(Counter, Half, Least, Most), Low <= Most, Least <= High.

Decl final(Node, Half, Low, High) descr [instance("piece", {/wanted: "node", /assumed: "settled"})].
