# How long the root of a name is of use. What is said of a dead one is dropped, so that more paths meet in one row.

Package protocol!

# A variable that is declared in a loop keeps nothing for the next lap.
declared_in_loop(Alloca, Header) :- names.declared_at(Alloca, Record), block_item(Record, Block, _), cfg.in_loop(Block, Header).

merges(Phi, From, Value) :- ssa.incoming(Phi, From, Value), !lapsed(Phi).

lapsed([Variable, Header]) :- declared_in_loop(Variable, Header).

Decl uses(Block, Root) bound [/block, /any].
uses(Block, Root) :-
  inst(User, Block, Opcode), Opcode != "phi", !ssa.assigns(User, _, _), !ssa.copy(User, _), operand(User, _, Operand), mentions(Operand, Root).
uses(Block, Root) :- merges(_, Block, Value), mentions(Value, Root).
uses(Block, Root) :- occurs(_, Load, Load, _, _), inst(Load, Block, _), mentions(Load, Root).
uses(Block, Root) :- awaited(Block, Root).
uses(Block, Other) :- uses(Block, Flag), opposite_flags(Flag, Other).
uses(Block, Earlier) :- repeats(Call, Earlier), inst(Call, Block, _).

Decl mentions(Value, Root) bound [/any, /any].
mentions(Value, Root) :- place(Value, Name, _), rooted(Name, /value), Root = fn:list:get(Name, 1).
mentions(Value, Root) :- place(Value, _, [_, Index, _]), rooted(Index, /value), Root = fn:list:get(Index, 1).

defines(Block, Phi) :- ssa.phi(Phi, Block).
defines(Block, Inst) :- mentions(_, Inst), inst(Inst, Block, _), !ssa.phi(Inst, _).

Decl live(Block, Root) bound [/block, /any].
live(Block, Root) :- uses(Block, Root), !defines(Block, Root).
live(From, Root) :- live(To, Root), block_edge(From, To), !defines(From, Root).

Decl present(Block, Root) bound [/block, /any].
present(Block, Root) :- live(Block, Root).
present(Block, Root) :- defines(Block, Root).

Decl dies(From, To, Root) bound [/block, /block, /any].
dies(From, To, Root) :- constant.taken(From, To), present(From, Root), !live(To, Root).

# A name with a value as its root means something only where that is present, and any other all through its function.
Decl scope(Function, Name, Scope) descr [deferred(), mode("+", "+", "-")].
scope(Function, Name, fn:if(fn:rooted(Name, /value), fn:list:get(Name, 1), Function)).

Decl in_scope(Block, Scope) bound [/block, /any].
in_scope(Block, Root) :- present(Block, Root).
in_scope(Block, Function) :- block(Block, Function).
