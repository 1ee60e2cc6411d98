# Whether a debugger ever shows a variable.
#
# A record is not enough. The back end drops a location that ends before any machine code has run,
# or that holds only where the variable is out of scope.
#
# Nor can it write down the address of a global that the block does not use, or a constant vector.

Package dbg!

Decl shown(Function, Variable, CallSite)
  descr [doc("An instance that has a location at some instruction in its scope that becomes machine code."),
         example("dbg.located(Function, Variable, CallSite), !dbg.shown(Function, Variable, CallSite)")]
  bound [/function, /metadata, /any].
shown(Function, Variable, CallSite) :-
  stretch_of(Function, Variable, CallSite, From, To), home(Function, Variable, CallSite, Home),
  tile(Function, Home, Start, End), code_positions(Function, Start, End, Positions), fn:sorted.count(Positions, From, To) > 0.

# Code without a source position belongs to the function at least.
shown(Function, Variable, /none) :-
  stretch_of(Function, Variable, /none, From, To), md_ref(Variable, "scope", Scope), attachment(Function, "dbg", Scope),
  unplaced_positions(Function, Positions), fn:sorted.count(Positions, From, To) > 0.

Decl stretch_of(Function, Variable, CallSite, From, To) bound [/function, /metadata, /any, /number, /number].
stretch_of(Function, Variable, CallSite, From, To) :-
  piece(Function, Variable, CallSite, _, Piece), piece_range(Function, Piece, From, To, Record), locates(Record), !inexpressible(Record).

# The back end can write down a number, but not the address of a global, nor a constant vector.
Decl inexpressible(Record) descr [deferred(), mode("+")] bound [/record].
inexpressible(Record) :- dbg_record(Record, Block, "value"), dbg_operand(Record, _, Value), symbolic(Value), !in_register(Value, Block).

Decl symbolic(Value) bound [/value].
symbolic(Global) :- dbg_operand(_, _, Global), global(Global, _, _).
symbolic(Constant) :- dbg_operand(_, _, Constant), constant(Constant, _), opcode(Constant, Opcode), Opcode != "inttoptr".
symbolic(Constant) :- dbg_operand(_, _, Constant), constant(Constant, _), value_type(Constant, Type), type_kind(Type, "vector").

# A block that uses the address of a global may well load it.
Decl in_register(Global, Block) bound [/value, /block].
in_register(Global, Block) :- symbolic(Global), global(Global, _, _), operand(Inst, _, Global), inst(Inst, Block, _).
in_register(Global, Block) :-
  symbolic(Global), global(Global, _, _), operand(Constant, _, Global), constant(Constant, _), operand(Inst, _, Constant), inst(Inst, Block, _).

Decl code_positions(Function, Start, End, Positions) descr [instance("positions_in", {/left_out: "weightless"})].

Decl unplaced_positions(Function, Positions) bound [/function, /list].
unplaced_positions(Function, Positions) :-
  block(Block, Function), inst(Inst, Block, _), !dbg_location(Inst, _), !weightless(Inst), position(Inst, Function, Position)
  |> do fn:group_by(Function), let Positions = fn:collect(Position).

# An instruction for which no machine code is made.
Decl weightless(Inst) bound [/inst].
weightless(Inst) :- inst(Inst, _, Opcode), :list:member(Opcode, ["phi", "bitcast", "unreachable", "freeze"]).
weightless(Call) :- call(Call, Callee), library.emits_no_code(Callee).
