# The program as steps between points.
#
# A point is an instruction that matters, just before it runs; a block, at its end; or a function,
# once it has returned. A step is such an instruction, [Select, Truth], or an edge [From, To].

Package protocol!

Decl stop(Inst) bound [/inst].
stop(Store) :- writes(Store, _, _).
stop(Load) :- snapshot(Load, _).
stop(Call) :- call_target(Call, _), !idle_call(Call).
stop(Inst) :- forks(Inst, _).
stop(Return) :- inst(Return, _, "ret").
stop(Inst) :- loses_sight(Inst, _).
stop(Load) :- spills(Load, _), reads(Load, _).
stop(Inst) :- occurs(_, Inst, _, _, _).

idle_call(Call) :- library.emits_no_code(Function), call(Call, Function).

# The first point at or after an instruction.
Decl ahead(Inst, Point) bound [/inst, /any].
ahead(Stop, Stop) :- stop(Stop).
ahead(Last, Block) :- terminator(Block, Last), !stop(Last).
ahead(Inst, Point) :- ahead(Next, Point), next_inst(Inst, Next), !stop(Inst).

opening(Block, Point) :- cfg.first_inst(Block, First), ahead(First, Point).

Decl beginning(Function, Point) bound [/function, /any].
beginning(Function, Point) :- entry_block(Function, Entry), opening(Entry, Point).

Decl after(Stop, Point) bound [/inst, /any].
after(Stop, Point) :- stop(Stop), next_inst(Stop, Next), ahead(Next, Point).
after(Stop, Block) :- stop(Stop), terminator(Block, Stop), !inst(Stop, _, "ret").
after(Return, Function) :- inst(Return, _, "ret"), cfg.function_of(Return, Function).

Decl leads(Point, Step, Next) bound [/any, /any, /any].
leads(Stop, Stop, Next) :- after(Stop, Next), !forks(Stop, _).
leads(Inst, [Inst, Truth], Next) :- forks(Inst, _), truth(Truth, _), after(Inst, Next).
leads(From, [From, To], Next) :- constant.taken(From, To), opening(To, Next).

unwinds([From, To]) :- inst(Invoke, From, "invoke"), successor(Invoke, 1, To).

# The points that a function can get to, given that some of its callees never return.
Decl runs(Point) bound [/any].
runs(Point) :- beginning(_, Point).
runs(Next) :- runs(Point), leads(Point, _, Next), !may_not_return(Point).
runs(Next) :- runs(Call), may_not_return(Call), followed(Call, Function), runs(Function), after(Call, Next).

may_not_return(Call) :- followed(Call, _), inst(Call, _, "call").

halts(Call) :- may_not_return(Call), !returns(Call).

returns(Call) :- followed(Call, Function), runs(Function).

Decl step_block(Step, Block) descr [deferred(), mode("+", "-")].
step_block(Inst, Block) :- inst(Inst, Block, _).
step_block([From, _], From) :- block(From, _).
step_block([Fork, _], Block) :- inst(Fork, Block, _).

Decl step_of(Step, Function) descr [deferred(), mode("+", "-")].
step_of(Step, Function) :- step_block(Step, Block), block(Block, Function).
