# Which variables a debugger lists at an instruction. A frame is a lexical scope in one inlined
# copy of its function; it lies within the scope around it, or within the frame of its call site.

Package dbg!

Decl frame_of(Function, Inst, Scope, CallSite) bound [/function, /inst, /any, /any].
frame_of(Function, Inst, Scope, CallSite) :-
  block(Block, Function), inst(Inst, Block, _), dbg_location(Inst, Location), di_location(Location, _, _, Scope), site(Location, CallSite).

Decl outer_frame(Scope, CallSite, Outer, OuterSite) descr [deferred(), mode("+", "+", "-", "-")] bound [/metadata, /any, /metadata, /any].
outer_frame(Scope, CallSite, Outer, CallSite) :- outer_scope(Scope, Outer).
outer_frame(Scope, CallSite, Outer, OuterSite) :- !outer_scope(Scope, _), di_location(CallSite, _, _, Outer), site(CallSite, OuterSite).

# The frames that have code.
Decl frame(Function, Scope, CallSite) bound [/function, /any, /any].
frame(Function, Scope, CallSite) :- frame_of(Function, _, Scope, CallSite).
frame(Function, Outer, OuterSite) :- frame(Function, Scope, CallSite), outer_frame(Scope, CallSite, Outer, OuterSite).

# Frames are numbered depth first, so that what lies within one is an interval, however deep they nest.

Decl frame_numbers(Function, Scope, CallSite, First, Last)
  descr [doc("A lexical scope with code in a function, in the copy inlined at CallSite or /none. It has the number First, and the frames within it those up to Last."),
         example(`dbg.frame_numbers("@main", Scope, CallSite, First, Last)`)]
  bound [/function, /any, /any, /number, /number].
frame_numbers(Function, Scope, CallSite, First, Last) :- frame_tree([Function, Scope, CallSite], Function, First, Last, _).

Decl frame_number(Function, Inst, Number)
  descr [doc("The number of the innermost frame of an instruction, as in dbg.frame_numbers."),
         example(`dbg.frame_number("@main", Inst, Number)`),
         deferred()]
  bound [/function, /inst, /number].
frame_number(Function, Inst, Number) :- frame_of(Function, Inst, Scope, CallSite), frame_numbers(Function, Scope, CallSite, Number, _).

Decl frame_tree(Frame, Function, First, Last, Postorder) descr [graph("forest", "has_frames", "inner_frame")] bound [/any, /any, /number, /number, /number].

has_frames(Function) :- frame(Function, _, _).

inner_frame(Function, [Function, Scope, /none]) :- frame(Function, Scope, /none), !outer_scope(Scope, _).
inner_frame([Function, Outer, OuterSite], [Function, Scope, CallSite]) :- frame(Function, Scope, CallSite), outer_frame(Scope, CallSite, Outer, OuterSite).

# Variables

Decl variable(Function, Variable, CallSite)
  descr [doc("An instance of a source variable in a function: it has a record there, or a subprogram with code there retains it."),
         example(`dbg.variable("@main", Variable, CallSite), md_string(Variable, "name", Name)`)]
  bound [/function, /metadata, /any].
variable(Function, Variable, CallSite) :- piece(Function, Variable, CallSite, _, _).
variable(Function, Variable, CallSite) :- frame(Function, Subprogram, CallSite), retains(Subprogram, Variable).

# Up to LLVM 6 the list was called "variables".
retains(Subprogram, Variable) :-
  :list:member(Field, ["retainedNodes", "variables"]), md_ref(Subprogram, Field, Nodes),
  md_operand(Nodes, _, Variable), md_node(Variable, "DILocalVariable").

# A variable's scope, by its number. One without code has no row.
Decl home(Function, Variable, CallSite, Home) bound [/function, /metadata, /any, /number].
home(Function, Variable, CallSite, Home) :-
  variable(Function, Variable, CallSite), md_ref(Variable, "scope", Scope), frame_numbers(Function, Scope, CallSite, Home, _).

# Listing each instruction for every scope around it would be quadratic in the depth. So a scope's
# interval is cut into tiles, whose size is a power of two that divides their start. A scope
# has few tiles, and a frame lies in few, since tiles nest only if their sizes differ.

Decl tile(Function, Home, Start, End) bound [/function, /number, /number, /number].
tile(Function, Home, Home, End) :- home(Function, _, _, Home), tile_end(Function, Home, Home, End).
tile(Function, Home, Start, End) :- tile(Function, Home, _, Start), tile_end(Function, Home, Start, End).

Decl tile_end(Function, Home, Start, End) descr [deferred(), mode("+", "+", "+", "-")] bound [/function, /number, /number, /number].
tile_end(Function, Home, Start, fn:plus(Start, fn:gcd(Start, fn:bit:floor(Room)))) :-
  frame_numbers(Function, _, _, Home, Last), Start <= Last, Room = fn:plus(fn:minus(Last, Start), 1).

Decl in_tile(Function, Start, End, Number) bound [/function, /number, /number, /number].
in_tile(Function, Start, End, Number) :- used_tile(Function, Start, End), :range(Start, End, Number).

Decl used_tile(Function, Start, End) bound [/function, /number, /number].
used_tile(Function, Start, End) :- tile(Function, _, Start, End).

# The sorted positions of a tile's instructions.
Decl left_out(Inst) descr [parameter(/optional)].
positions_in(Function, Start, End, Positions) :-
  in_tile(Function, Start, End, Number), frame_position(Function, Number, Position)
  |> do fn:group_by(Function, Start, End), let Positions = fn:collect(Position).

frame_position(Function, Number, Position) :- frame_number(Function, Inst, Number), !left_out(Inst), position(Inst, Function, Position).

Decl in_scope(Inst, Variable, CallSite)
  descr [doc("An instruction's location lies in the lexical scope of an instance, or in code that was inlined there."),
         example(`inst(Inst, _, "ret"), dbg.in_scope(Inst, Variable, CallSite), !dbg.holds(Inst, Variable, CallSite, _, _)`),
         deferred()]
  bound [/inst, /metadata, /any].
in_scope(Inst, Variable, CallSite) :-
  inst(Inst, Block, _), block(Block, Function), frame_number(Function, Inst, Number),
  in_tile(Function, Start, End, Number), tile(Function, Home, Start, End), home(Function, Variable, CallSite, Home).
