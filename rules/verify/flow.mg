# Control flow: definitions before uses, phis against predecessors, and where exceptions may go.

Package verify!

placed(Inst, Opcode, Block) :- examined_block(Block, _), inst(Inst, Block, Opcode).

conflict(Branch, Entry, "nothing may branch to the entry block") :-
  examined_body(Function), entry_block(Function, Entry), successor(Branch, _, Entry).

# Definitions before uses. Code that cannot run may use anything, and so may a debug record.

conflict(User, Value, fn:string:concat("operand ", Index, " is not defined on every path to this use")) :-
  placed(User, Opcode, Block), Opcode != "phi", operand(User, Index, Value), inst(Value, _, _),
  !cfg.earlier_in_block(Value, User), cfg.reachable(Block), !cfg.available(Value, User), !passes_metadata(User).
conflict(Phi, Value, fn:string:concat("operand ", Index, " is not defined at the end of the block that it comes from")) :-
  placed(Phi, "phi", Block), phi_incoming(Phi, Index, Value, From), inst(Value, _, _), cfg.reachable(From), !leaves(Value, From, Block).

Decl passes_metadata(Call) descr [deferred(), mode("+")] bound [/inst].
passes_metadata(Call) :- call(Call, Callee), param(Param, Callee, _), value_type(Param, Type), type_kind(Type, "metadata").

Decl leaves(Value, From, To) descr [deferred(), mode("+", "+", "+")] bound [/inst, /block, /block].
leaves(Value, From, _) :- terminator(From, Branch), cfg.available(Value, Branch).
leaves(Invoke, From, To) :- inst(Invoke, From, "invoke"), successor(Invoke, 0, To).
leaves(Branch, From, _) :- inst(Branch, From, "callbr").

# Phis

conflict(Phi, Before, "a phi must come before all else in its block") :-
  placed(Phi, "phi", _), next_inst(Before, Phi), !inst(Before, _, "phi").
conflict(Phi, Record, "a phi must come before all else in its block") :- placed(Phi, "phi", _), dbg_before(Record, Phi).
conflict(Phi, Record, "a phi must come before all else in its block") :- changed(Record), dbg_before(Record, Phi), inst(Phi, _, "phi").

edges(From, To, Count) :-
  examined_block(From, _), terminator(From, Branch), successor(Branch, _, To) |> do fn:group_by(From, To), let Count = fn:count().

entries(Phi, From, Count) :- placed(Phi, "phi", _), phi_incoming(Phi, _, _, From) |> do fn:group_by(Phi, From), let Count = fn:count().

conflict(Phi, Branch, "this phi needs one entry for each edge into its block") :-
  placed(Phi, "phi", Block), edges(From, Block, Count), !entries(Phi, From, Count), terminator(From, Branch).
conflict(Phi, Branch, "this phi has an entry for a block that does not lead to it") :-
  entries(Phi, From, _), inst(Phi, Block, _), !edges(From, Block, _), terminator(From, Branch).
flaw(Phi, "this phi has two values for one block") :- phi_values(Phi, _, First, Last), First != Last.

phi_values(Phi, From, First, Last) :-
  entries(Phi, From, Count), Count > 1, phi_incoming(Phi, _, Value, From)
  |> do fn:group_by(Phi, From), let First = fn:min(Value), let Last = fn:max(Value).

# Exceptions

pad(Inst, Opcode, Block) :- among(Opcode, "landingpad catchpad cleanuppad catchswitch"), placed(Inst, Opcode, Block).

unwinds(Invoke, 1, Block) :- placed(Invoke, "invoke", _), successor(Invoke, 1, Block).
unwinds(Inst, Index, Block) :- among(Opcode, "catchswitch cleanupret"), placed(Inst, Opcode, _), successor(Inst, Index, Block).

conflict(Pad, Before, fn:string:concat("only phis may come before a ", Opcode)) :-
  pad(Pad, Opcode, _), next_inst(Before, Pad), !inst(Before, _, "phi").
flaw(Pad, fn:string:concat("a ", Opcode, " cannot be in the entry block")) :- pad(Pad, Opcode, Block), entry_block(_, Block).
conflict(Branch, Pad, fn:string:concat("only an exception may lead to a ", Opcode)) :-
  pad(Pad, Opcode, Block), successor(Branch, Index, Block), !unwinds(Branch, Index, Block).
conflict(Inst, Block, "an exception must lead to a block that starts with a landingpad or another pad") :-
  unwinds(Inst, _, Block), !pad(_, _, Block).
conflict(Inst, Function, fn:string:concat("a function with a ", Opcode, " needs a personality")) :-
  among(Opcode, "landingpad catchpad cleanuppad catchswitch resume"), placed(Inst, Opcode, Block), block(Block, Function),
  !function_data(Function, "personality", _).

flaw(Pad, "a landingpad needs a clause, or the word cleanup") :- examined(Pad, "landingpad"), !operand(Pad, 0, _), !flag(Pad, "cleanup").
flaw(Pad, "the clauses of a landingpad must be constants") :-
  examined(Pad, "landingpad"), operand(Pad, _, Value), !constant(Value, _), !global(Value, _, _).
flaw(Pad, fn:string:concat("a ", Clause, " clause cannot have the type ", Type)) :-
  clause(Clause, Kind), typed(Pad, "landingpad", Index, Type), property(Pad, Clause, Index), !type_kind(Type, Kind).

clause("catch", "pointer").
clause("filter", "array").

exception(Function, Pad, Type) :- placed(Pad, "landingpad", Block), block(Block, Function), value_type(Pad, Type).
exception(Function, Resume, Type) :- placed(Resume, "resume", Block), block(Block, Function), operand_type(Resume, 0, Type).

first_exception(Function, First) :- exception(Function, Inst, _) |> do fn:group_by(Function), let First = fn:min(Inst).

conflict(Inst, First, fn:string:concat("the exceptions of one function must have one type, not ", Usual, " and ", Type)) :-
  first_exception(Function, First), exception(Function, First, Usual), exception(Function, Inst, Type), differ(Usual, Type).

belongs_to("catchpad", "catchswitch").
belongs_to("catchret", "catchpad").
belongs_to("cleanupret", "cleanuppad").

conflict(Inst, Token, fn:string:concat("a ", Opcode, " must name a ", Parent)) :-
  belongs_to(Opcode, Parent), examined(Inst, Opcode), operand(Inst, 0, Token), !inst(Token, _, Parent).
conflict(Branch, Pad, "only its catchswitch may lead to a catchpad") :-
  pad(Pad, "catchpad", Block), successor(Branch, _, Block), !operand(Pad, 0, Branch).
conflict(Branch, Pad, "only an invoke may lead to a landingpad") :-
  pad(Pad, "landingpad", Block), unwinds(Branch, _, Block), !inst(Branch, _, "invoke").
