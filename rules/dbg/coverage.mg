# How much of its scope each variable can be read in, counted in reachable instructions.

Package dbg!

Decl located(Function, Variable, CallSite)
  descr [doc("An instance to which some reachable record gives a location."),
         example("dbg.located(Function, Variable, CallSite)")]
  bound [/function, /metadata, /any].
located(Function, Variable, CallSite) :-
  describes(Function, Record, Variable, CallSite, _), locates(Record), dbg_record(Record, Block, _), cfg.reachable(Block).

Decl unlocated(Function, Variable, CallSite)
  descr [doc("An instance that has no location anywhere in a function: a debugger always shows it as optimized out."),
         example(`dbg.unlocated(Function, Variable, _), md_string(Variable, "name", Name)`)]
  bound [/function, /metadata, /any].
unlocated(Function, Variable, CallSite) :- variable(Function, Variable, CallSite), !located(Function, Variable, CallSite).

Decl coverage(Function, Variables, Located, InScope, Covered)
  descr [doc("For each function with variables: how many instances it has, how many are located, and their sums from variable_coverage."),
         example("dbg.coverage(Function, Variables, Located, InScope, Covered)")]
  bound [/function, /number, /number, /number, /number].
coverage(Function, Variables, Located, InScope, Covered) :-
  variable_coverage(Function, Variable, CallSite, Size, Part), One = fn:if(fn:located(Function, Variable, CallSite), 1, 0)
  |> do fn:group_by(Function), let Variables = fn:count(), let Located = fn:sum(One), let InScope = fn:sum(Size), let Covered = fn:sum(Part).

Decl variable_coverage(Function, Variable, CallSite, InScope, Covered)
  descr [doc("How many instructions lie in an instance's scope, and at how many of them some part of it has a location on every path."),
         example("dbg.variable_coverage(Function, Variable, CallSite, InScope, Covered), Covered < InScope")]
  bound [/function, /metadata, /any, /number, /number].
variable_coverage(Function, Variable, CallSite, InScope, Covered) :-
  scope_size(Function, Variable, CallSite, InScope), covered(Function, Variable, CallSite, Covered).
variable_coverage(Function, Variable, CallSite, InScope, 0) :- scope_size(Function, Variable, CallSite, InScope), !covered(Function, Variable, CallSite, _).
variable_coverage(Function, Variable, CallSite, 0, 0) :- variable(Function, Variable, CallSite), !scope_size(Function, Variable, CallSite, _).

Decl scope_size(Function, Variable, CallSite, Size) descr [deferred()] bound [/function, /metadata, /any, /number].
scope_size(Function, Variable, CallSite, Size) :- home(Function, Variable, CallSite, Home), home_size(Function, Home, Size).

Decl home_size(Function, Home, Size) bound [/function, /number, /number].
home_size(Function, Home, Size) :-
  home_positions(Function, Home, Positions), Count = fn:list:len(Positions) |> do fn:group_by(Function, Home), let Size = fn:sum(Count).

# The positions of a scope's instructions, as one sorted list for each of its tiles.
Decl home_positions(Function, Home, Positions) bound [/function, /number, /list].
home_positions(Function, Home, Positions) :- tile(Function, Home, Start, End), tile_positions(Function, Start, End, Positions).

Decl tile_positions(Function, Start, End, Positions) descr [instance("positions_in", {})].

# The ranges of several fragments may overlap. With starts and ends sorted apart, each pair adds what lies past the end before it.

Decl intervals(Function, Variable, CallSite, Starts, Ends) bound [/function, /metadata, /any, /list, /list].
intervals(Function, Variable, CallSite, Starts, Ends) :-
  piece(Function, Variable, CallSite, _, Piece), piece_range(Function, Piece, From, To, Record), locates(Record)
  |> do fn:group_by(Function, Variable, CallSite), let Starts = fn:collect(From), let Ends = fn:collect(To).

Decl gain(Starts, Ends, From, To) descr [deferred(), mode("+", "+", "-", "-")] bound [/list, /list, /number, /number].
gain(Starts, Ends, fn:list:get(Starts, 0), fn:list:get(Ends, 0)).
gain(Starts, Ends, fn:greatest(Start, Previous), To) :-
  :list:at(Starts, Index, Start), To = fn:list:get(Ends, Index), :list:at(Ends, fn:minus(Index, 1), Previous), To > Previous.

Decl covered(Function, Variable, CallSite, Covered) bound [/function, /metadata, /any, /number].
covered(Function, Variable, CallSite, Covered) :-
  intervals(Function, Variable, CallSite, Starts, Ends), home(Function, Variable, CallSite, Home), home_positions(Function, Home, Positions),
  gain(Starts, Ends, From, To), sorted.count(Positions, From, To, Count)
  |> do fn:group_by(Function, Variable, CallSite), let Covered = fn:sum(Count).
