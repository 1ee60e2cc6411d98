# How much of its scope each variable can be read in, counted in reachable instructions.

Package dbg!

Decl located(Function, Variable, CallSite)
  descr [doc("An instance to which some reachable record gives a location."),
         example("dbg.located(Function, Variable, CallSite)"),
         demand([Function])]
  bound [/function, /metadata, /any].
located(Function, Variable, CallSite) :-
  describes(Function, Record, Variable, CallSite, _), locates(Record), dbg_record(Record, Block, _), cfg.reachable(Block).

Decl unlocated(Function, Variable, CallSite)
  descr [doc("An instance that has no location anywhere in a function: a debugger always shows it as optimized out."),
         example(`dbg.unlocated(Function, Variable, _), md_string(Variable, "name", Name)`),
         demand([Function])]
  bound [/function, /metadata, /any].
unlocated(Function, Variable, CallSite) :- variable(Function, Variable, CallSite), !located(Function, Variable, CallSite).

Decl coverage(Function, Variables, Located, InScope, Covered)
  descr [doc("For each function with variables: how many instances it has, how many are located, and their sums from variable_coverage."),
         example("dbg.coverage(Function, Variables, Located, InScope, Covered)"),
         demand([Function])]
  bound [/function, /number, /number, /number, /number].
coverage(Function, Variables, Located, InScope, Covered) :-
  variable_coverage(Function, Variable, CallSite, Size, Part), located_count(Function, Variable, CallSite, One)
  |> do fn:group_by(Function), let Variables = fn:count(), let Located = fn:sum(One), let InScope = fn:sum(Size), let Covered = fn:sum(Part).

Decl located_count(Function, Variable, CallSite, Count)
  descr [private(), deferred(), mode("+", "+", "+", "-")]
  bound [/function, /metadata, /any, /number].
located_count(Function, Variable, CallSite, 1) :- located(Function, Variable, CallSite).
located_count(Function, Variable, CallSite, 0) :- !located(Function, Variable, CallSite).

Decl variable_coverage(Function, Variable, CallSite, InScope, Covered)
  descr [doc("How many instructions lie in an instance's scope, and at how many of them some part of it has a location on every path."),
         example("dbg.variable_coverage(Function, Variable, CallSite, InScope, Covered), Covered < InScope"),
         demand([Function])]
  bound [/function, /metadata, /any, /number, /number].
variable_coverage(Function, Variable, CallSite, fn:list:len(Positions), Covered) :-
  scope_of(Function, Variable, CallSite, Positions), covered(Function, Variable, CallSite, Covered).
variable_coverage(Function, Variable, CallSite, fn:list:len(Positions), 0) :-
  scope_of(Function, Variable, CallSite, Positions), !covered(Function, Variable, CallSite, _).
variable_coverage(Function, Variable, CallSite, 0, 0) :- variable(Function, Variable, CallSite), !scope_of(Function, Variable, CallSite, _).

Decl scope_of(Function, Variable, CallSite, Positions)
  descr [private(), demand([Function])]
  bound [/function, /metadata, /any, /list].
scope_of(Function, Variable, CallSite, Positions) :-
  home(Function, Variable, Scope, CallSite), scope_positions(Function, Scope, CallSite, Positions).

Decl frame_position(Function, Scope, CallSite, Position)
  descr [private(), demand([Function])]
  bound [/function, /any, /any, /number].
frame_position(Function, Scope, CallSite, Position) :- frame_of(Function, Inst, Scope, CallSite), position(Inst, Function, Position).

Decl scope_positions(Function, Scope, CallSite, Positions)
  descr [private(), demand([Function])]
  bound [/function, /any, /any, /list].
scope_positions(Function, Scope, CallSite, Positions) :-
  encloses(Function, Scope, CallSite, Inner, InnerSite), frame_position(Function, Inner, InnerSite, Position)
  |> do fn:group_by(Function, Scope, CallSite), let Positions = fn:collect(Position).

# A range covers an interval of its scope's instructions. Those of several fragments may overlap;
# with starts and ends sorted apart, each pair adds what lies past the end before it.

Decl intervals(Function, Variable, CallSite, Starts, Ends)
  descr [private(), demand([Function])]
  bound [/function, /metadata, /any, /list, /list].
intervals(Function, Variable, CallSite, Starts, Ends) :-
  piece(Function, Variable, CallSite, _, Piece), piece_range(Function, Piece, From, To, Record), locates(Record),
  scope_of(Function, Variable, CallSite, Positions), Start = fn:list:rank(Positions, From), End = fn:list:rank(Positions, To), Start < End
  |> do fn:group_by(Function, Variable, CallSite), let Starts = fn:collect(Start), let Ends = fn:collect(End).

Decl gain(Function, Variable, CallSite, Index, Count)
  descr [private(), demand([Function])]
  bound [/function, /metadata, /any, /number, /number].
gain(Function, Variable, CallSite, 0, fn:minus(fn:list:get(Ends, 0), fn:list:get(Starts, 0))) :-
  intervals(Function, Variable, CallSite, Starts, Ends).
gain(Function, Variable, CallSite, Index, fn:minus(End, fn:greatest(Start, Previous))) :-
  intervals(Function, Variable, CallSite, Starts, Ends), :list:at(Starts, Index, Start),
  End = fn:list:get(Ends, Index), :list:at(Ends, fn:minus(Index, 1), Previous).

Decl covered(Function, Variable, CallSite, Covered)
  descr [private(), demand([Function])]
  bound [/function, /metadata, /any, /number].
covered(Function, Variable, CallSite, Covered) :-
  gain(Function, Variable, CallSite, _, Count) |> do fn:group_by(Function, Variable, CallSite), let Covered = fn:sum(Count).
