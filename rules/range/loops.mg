# How often loops run.
#
# A counter is a phi to which each lap adds one constant. It goes one way until it wraps, so the laps
# follow from where it starts and from the numbers with which a test lets it stay in the loop.

Package range!

Decl laps(Loop, Least, Most)
  descr [doc("Between entering a loop and leaving it, control goes back to its header so many times. LLVM calls this the backedge-taken count. A loop without a known bound has no row."),
         example("range.laps(Loop, Least, Most)")]
  bound [/block, /number, /number].
laps(Loop, fn:if(fn:fewest_laps(Loop, Least), fn:least(Least, Most), 0), Most) :- final_laps(Loop, Most), repeats(Loop).
laps(Loop, 0, 0) :- cfg.loop(Loop), !repeats(Loop).

repeats(Loop) :- cfg.back_edge(Latch, Loop), constant.taken(Latch, Loop).

Decl trip_count(Loop, Count)
  descr [doc("How often the body of a loop runs, if that is always the same: 100 for `for (i = 0; i < 100; i++)`, whether the test stands at the top or at the bottom."),
         example("range.trip_count(Loop, Count)")]
  bound [/block, /number].
trip_count(Loop, fn:if(fn:cfg.back_edge(From, Loop), fn:plus(Laps, 1), Laps)) :- laps(Loop, Laps, Laps), sole_exit(Loop, [From, _]).

Decl counter(Counter, Loop, Step)
  descr [doc("A row of ssa.phi at the header of a loop, to which each lap adds the same number."),
         example("range.counter(Counter, Loop, Step)")]
  bound [fn:Union(/value, /list), /block, /number].
counter(Counter, Loop, Step) :- steps(Counter, Loop, [Step]), Step != /irregular, Step != 0, Step != fn:least_number().

steps(Phi, Loop, Steps) :-
  ahead(Phi, Phi, 0), ssa.phi(Phi, Loop), cfg.back_edge(Latch, Loop), ssa.incoming(Phi, Latch, Next), Step = fn:if(fn:ahead(Next, Phi, By), By, /irregular)
  |> do fn:group_by(Phi, Loop), let Steps = fn:collect_distinct(Step).

ahead(Phi, Phi, 0) :- cfg.loop(Loop), ssa.phi(Phi, Loop), varies(Phi, Bits), Bits > 1.
ahead(Value, Phi, fn:bit:signed(fn:wrap:plus(Offset, Number), Bits)) :- ahead(Source, Phi, Offset), shifts(Value, Source, Number), bits(Phi, Bits).

# The tests that every lap passes

stays(Value, Place, Loop) :- counter(Counter, Loop, _), ahead(Value, Counter, _), tested(Value, Place), on_every_lap(Place, Loop).

Decl on_every_lap(Place, Loop) descr [deferred(), mode("+", "+")].
on_every_lap([Latch, Loop], Loop) :- cfg.sole_latch(Loop, Latch).
on_every_lap([From, To], Loop) :- guard.sole_way(From, To), To != Loop, cfg.on_every_lap(To, Loop).

exits(Loop, Edges) :- cfg.loop_exit(Loop, From, To), Edge = [From, To] |> do fn:group_by(Loop), let Edges = fn:collect_distinct(Edge).
sole_exit(Loop, Edge) :- exits(Loop, [Edge]).

# The value in the first lap, and the fixed number that ends the loop when the value meets it.

input([/start, Counter], Source) :- counter(Counter, Loop, _), arrives(Counter, From, Loop, Source), !retreats(From, Loop).
operation([/first, Value], "add", Bits, [/start, Counter], [/number, Offset]) :- stays(Value, _, _), ahead(Value, Counter, Offset), bits(Value, Bits).

ends_at(Value, Loop, End) :-
  stays(Value, [From, To], Loop), compared(Value, [From, To], "ne", Bound), !changes_in(Bound, Loop), version(From, Bound, End).

Decl changes_in(Value, Loop) descr [deferred(), mode("+", "+")].
changes_in(Inst, Loop) :- inst(Inst, Block, _), !ssa.phi(Inst, _), !constant.integer(Inst, _), cfg.dominates(Loop, Block).
changes_in(Phi, Loop) :- ssa.phi(Phi, Block), !constant.integer(Phi, _), cfg.dominates(Loop, Block).

counted_from([/start, Counter]) :- counter(Counter, _, _).
counted_from([/first, Value]) :- stays(Value, _, _).
counted_from([Value, Place, 0]) :- stays(Value, Place, _).
counted_from(End) :- ends_at(_, _, End).

# Counting
#
# Flipping the top bit turns the unsigned order into the signed one, and flipping all bits turns
# counting down into counting up. So only one case is left.

moves(Value, Bits, Stride, Flip) :-
  stays(Value, _, _), ahead(Value, Counter, _), counter(Counter, _, Step), bits(Value, Bits), Stride = fn:abs(Step),
  whole(Bits, Top, _), :list:member(Order, [0, Top]), Flip = fn:if(fn:lt(Step, 0), fn:bit:not(Order), Order).

Decl ranges(Node, Half, Low, High) descr [parameter()].

seen_as(Node, Flip) :- moves(Value, _, _, Flip), Node = [/first, Value].
seen_as([Value, Place, 0], Flip) :- moves(Value, _, _, Flip), tested(Value, Place).

flipped(Node, Flip, Low, High) :-
  seen_as(Node, Flip), ranges(Node, _, From, To), :list:member(End, [From, To]), Flipped = fn:bit:xor(End, Flip)
  |> do fn:group_by(Node, Flip), let Low = fn:min(Flipped), let High = fn:max(Flipped).

enough_laps(Loop, Laps) :-
  stays(Value, Place, Loop), moves(Value, Bits, Stride, Flip), whole(Bits, _, Most),
  flipped([/first, Value], Flip, First, Latest), flipped([Value, Place, 0], Flip, _, Last), Last < Most, strides(First, fn:plus(Last, 1), Stride, Laps),
  fn:if(fn:eq(First, Latest), fn:wrap:plus(First, fn:wrap:mult(fn:minus(Laps, 1), Stride)), Last) <= fn:minus(Most, Stride).
enough_laps(Loop, 0) :- stays(Value, Place, Loop), !ranges([Value, Place, 0], _, _, _).
enough_laps(Loop, fn:div(Most, Stride)) :- distance(Value, Loop, _, Least, Most), Least >= 0, moves(Value, _, Stride, _), lands(Least, Most, Stride).

distance(Value, Loop, End, Least, Most) :-
  ends_at(Value, Loop, End), ranges([/first, Value], _, A, B), ranges(End, _, C, D), bits(Value, Bits), ahead(Value, Counter, _), counter(Counter, _, Step),
  [P, Q, R, S] = fn:if(fn:gt(Step, 0), [C, D, A, B], [A, B, C, D]), difference(Bits, P, Q, R, S, From, To), split(Bits, From, To, _, Low, High),
  unsigned(Low, Bits, Near), unsigned(High, Bits, Far)
  |> do fn:group_by(Value, Loop, End), let Least = fn:min(Near), let Most = fn:max(Far).

Decl lands(Least, Most, Stride) descr [deferred(), mode("+", "+", "+")].
lands(_, _, 1).
lands(Distance, Distance, Stride) :- fn:mod(Distance, Stride) = 0.

# How many strides it takes from one number to reach or pass another, if 64 bits can count them.
Decl strides(From, To, Stride, Count) descr [deferred(), mode("+", "+", "+", "-")].
strides(From, To, _, 0) :- From >= To.
strides(From, To, Stride, fn:plus(fn:div(fn:minus(Gap, 1), Stride), 1)) :- From < To, Gap = fn:wrap:minus(To, From), Gap > 0.

most_laps(Loop, Most) :- enough_laps(Loop, Laps) |> do fn:group_by(Loop), let Most = fn:min(Laps).

Decl rough_laps(Loop, Most) descr [instance("most_laps", {/ranges: "rough"})].
Decl final_laps(Loop, Most) descr [instance("most_laps", {/ranges: "final"})].
Decl final_flipped(Node, Flip, Low, High) descr [instance("flipped", "final_laps")].

fewest_laps(Loop, Least) :-
  sole_exit(Loop, Exit), stays(Value, _, Loop), moves(Value, _, Stride, Flip),
  final_flipped([/first, Value], Flip, _, First), final_flipped([Value, Exit, 0], Flip, Last, _), strides(First, Last, Stride, Laps)
  |> do fn:group_by(Loop), let Least = fn:max(Laps).

# The laps in turn limit every counter of the loop, tested or not.

limited(Counter) :- travels(Counter, _, _).

travels(Counter, Step, Laps) :- counter(Counter, Loop, Step), rough_laps(Loop, Laps), Laps <= fn:div(fn:shift:left(1, 62), fn:abs(Step)).

swept(Counter, Half, Low, High) :-
  travels(Counter, Step, Laps), Laps > 0, rough([/start, Counter], _, A, B), bits(Counter, Bits), Farthest = fn:mult(Step, Laps),
  wrapped(Bits, fn:wrap:plus(A, fn:least(Step, Farthest)), fn:wrap:plus(fn:minus(B, A), fn:abs(fn:minus(Farthest, Step))), From, To),
  split(Bits, From, To, Half, Low, High).
