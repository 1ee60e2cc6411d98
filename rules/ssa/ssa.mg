# Local variables as SSA values, so that a rule gives the same answer before and after mem2reg.
#
# Unoptimised code keeps each variable in an alloca, and loads it anew for each use. This pack
# tells which value such a load yields. Where several meet, mem2reg would put a phi; here the first
# load that yields that phi stands for it, or [Variable, Block] if no load does.
#
# A variable that may not have been set has the input /undefined. Structs and arrays that are accessed in
# parts are memory, not variables. So is a local whose address is stored, unless it only goes to another
# local that is set once, as when a call is inlined. rustc allocates every local as an array of bytes; one
# that is always accessed whole, under one type, is a variable too.

Package ssa [private_by_default()]!

Decl value(Value, Origin)
  descr [doc("What a value is once locals are promoted: for a load of a variable the value that was stored or the phi that merges several, for a phi of one value that value, and otherwise itself. Each value has one Origin."),
         example(`inst(Load, _, "load"), ssa.value(Load, Origin)`),
         deferred(), mode("+", "-")]
  bound [/value, /value].
value(Value, Origin) :- copy(Value, Origin).
value(Value, Value) :- !copy(Value, _).

Decl same(Value, Other)
  descr [doc("Two values are one, once locals are promoted."),
         example(`inst(Compare, _, "icmp"), operand(Compare, 0, Left), operand(Compare, 1, Right), ssa.same(Left, Right)`),
         deferred(), mode("+", "+")]
  bound [/value, /value].
same(Value, Other) :- value(Value, Origin), value(Other, Origin).

Decl input(Inst, Index, Origin)
  descr [doc("The origin of an operand of a given instruction. Unlike ssa.uses, it stores no rows."),
         example(`inst(Compare, _, "icmp"), ssa.input(Compare, 0, Origin)`),
         deferred(), mode("+", "+", "-")]
  bound [/value, /number, /value].
input(Inst, Index, Origin) :- operand(Inst, Index, Operand), value(Operand, Origin).

Decl uses(User, Index, Origin)
  descr [doc("The relation operand, once locals are promoted. The loads and stores of variables use nothing."),
         example(`inst(Return, _, "ret"), ssa.uses(Return, 0, Origin)`)]
  bound [/value, /number, /value].
uses(User, Index, Origin) :-
  operand(User, Index, Operand), value_type(Operand, _), !address(Operand, _), !assigns(User, _, _), !copy(User, _), value(Operand, Origin).

Decl copy(Value, Origin)
  descr [doc("The rows of ssa.value whose Origin is another value."),
         example("ssa.copy(Load, Origin)")]
  bound [/value, /value].
copy(Value, Origin) :- leader(Value, Leader), value_type(Value, _), title(Leader, Origin), value_type(Origin, _), Value != Origin.

Decl phi(Phi, Block)
  descr [doc("A merge of different values at the start of a block: a phi instruction, or one that mem2reg would add."),
         example("ssa.phi(Phi, Block)")]
  bound [fn:Union(/value, /list), /block].
phi(Phi, Block) :- merge(Node, Block), !flows_only_from(Node, _), title(Node, Phi).

Decl incoming(Phi, From, Origin)
  descr [doc("The value that a row of ssa.phi takes when control comes from a reachable block. It is /undefined if nothing was stored on that way."),
         example("ssa.incoming(Phi, From, Origin)")]
  bound [fn:Union(/value, /list), /block, fn:Union(/value, /list, /name)].
incoming(Phi, From, Origin) :-
  merge_input(Node, From, Source), !flows_only_from(Node, _), title(Node, Phi), leader(Source, Leader), title(Leader, Origin).

# The graph along which values are handed on unchanged. A node that another dominates in this graph
# can only hold that one's value, so the roots of the dominator tree are the origins.

merge(Phi, Block) :- inst(Phi, Block, "phi"), cfg.reachable(Block).
merge(Join, Block) :- join(Join, _, Block).

merge_input(Phi, From, Source) :- phi_incoming(Phi, _, Source, From), cfg.reachable(From).
merge_input(Join, From, Source) :- join_input(Join, From, Definition), content(Definition, Source).

Decl content(Definition, Source)
  descr [doc("What a row of ssa.definition puts in its variable: the operand of a store, the join itself, or /undefined."),
         example("ssa.definition(Load, Definition), ssa.content(Definition, Source)"),
         deferred(), mode("+", "-")]
  bound [fn:Union(/inst, /list), fn:Union(/value, /list, /name)].
content(Store, Value) :- assigns(Store, _, Value).
content(Join, Join) :- join(Join, _, _).
content(Variable, /undefined) :- variable(Variable).

flows(Source, Node) :- merge_input(Node, _, Source).
flows(Source, Load) :- definition(Load, Definition), content(Definition, Source), Source != /undefined .

fresh(Source) :- flows(Source, _), !flows(_, Source).

Decl flows_only_from(Node, Source) descr [graph("dominators", "fresh", "flows")].

leader(Node, Node) :- flows(Node, _), !flows_only_from(Node, _).
leader(Node, Leader) :- leader(Source, Leader), flows_only_from(Node, Source).

Decl title(Leader, Origin) descr [deferred(), mode("+", "-")].
title(Leader, fn:if(fn:first_load(Leader, Load), Load, Leader)).

first_load(Join, First) :- join(Join, _, _), leader(Load, Join), loads(Load, _) |> do fn:group_by(Join), let First = fn:min(Load).
