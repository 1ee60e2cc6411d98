# Points in a function, and their order. A point is an instruction, the start of a block, or [/end, Block].

Package flow!

Decl at(Point, Block, Index) descr [deferred(), mode("+", "-", "-")].
at(Inst, Block, Index) :- inst(Inst, Block, _), inst_index(Inst, Index).
at(Block, Block, -1) :- block(Block, _).
at([/end, Block], Block, fn:endless()).

Decl function_at(Point, Function) descr [deferred(), mode("+", "-")].
function_at(Point, Function) :- at(Point, Block, _), block(Block, Function).

Decl home(Value, Block) descr [deferred(), mode("+", "-")].
home(Value, Block) :- made(Value, Point), at(Point, Block, _).

Decl made(Value, Since) descr [deferred(), mode("+", "-")].
made(Phi, Block) :- ssa.phi(Phi, Block).
made([/via, Call, _, _], Call).
made(Inst, Inst) :- inst(Inst, _, _), !ssa.phi(Inst, _).
made(Param, Entry) :- param(Param, Function, _), entry_block(Function, Entry).

Decl dead(Value) descr [deferred(), mode("+")].
dead(Inst) :- inst(Inst, Block, _), !constant.executable(Block).

Decl runs(Inst) descr [deferred(), mode("+")].
runs(Inst) :- inst(Inst, Block, _), constant.executable(Block).

# The blocks of a cycle all lead to each other, and its first stands for them.

Decl precedes(Earlier, Later) descr [deferred(), mode("+", "+")].
precedes(Earlier, Later) :- at(Earlier, Block, Start), at(Later, Block, Index), Start < Index.
precedes(Earlier, Later) :- at(Earlier, From, _), at(Later, To, _), cycle(From, First), cycle(To, First).
precedes(Earlier, Later) :- at(Earlier, From, _), at(Later, To, _), !share_cycle(From, To), cfg.leads_to(From, To).

Decl share_cycle(Block, Other) descr [deferred(), mode("+", "+")].
share_cycle(Block, Other) :- cycle(Block, First), cycle(Other, First).

Decl component(Block, First) descr [graph("components", "constant.taken")].

cycle(Block, First) :- constant.taken(Block, Next), component(Block, First), component(Next, First).
