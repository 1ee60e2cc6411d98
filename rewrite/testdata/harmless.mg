# Random uses of every edit of control flow and of globals, none of which changes what a program prints.
# The new code checks itself as it runs, and aborts if it is reached in the wrong way or with the wrong value.
#
#     irdl rewrite --whole-program --verify -r harmless.mg -D harmless.seed=7 ir -o edited

Package harmless!

Decl seed(Seed) descr [open()] bound [/number].
Decl calm(Prefix) descr [doc("Starts the names of functions that throw nothing in the run."), open()] bound [/string].

edit.stage(1, "runtime").
edit.stage(2, "grow").
edit.stage(3, "prune").
edit.stage(4, "globals").
edit.stage(5, "add").
edit.stage(6, "drop").

Decl drawn(Entity, Lottery, Odds) descr [deferred(), mode("+", "+", "+")].
drawn(Entity, Lottery, Odds) :-
  ir_line(Entity, Line), seed(Seed), Mixed = fn:wrap:mult(fn:plus(Line, fn:mult(Seed, 7919), fn:mult(Lottery, 104729)), 6364136223846793005),
  0 = fn:mod(fn:shift:right_unsigned(fn:wrap:mult(fn:bit:xor(Mixed, fn:shift:right_unsigned(Mixed, 29)), 1442695040888963407), 33), Odds).

own(Global) :- global(Global, _, Name), !:string:starts_with(Name, "harmless."), !:string:starts_with(Name, "llvm.").
code(Inst, Block, Opcode) :- own(Function), block(Block, Function), inst(Inst, Block, Opcode), !musttail(Function).
musttail(Function) :- flag(Call, "musttail"), cfg.function_of(Call, Function).

# Conditions are true only because a new constructor has run.
edit.declare(`@harmless.ready = global i1 false
@harmless.edge = thread_local global i64 0
declare void @llvm.trap()
define void @harmless.start() {
  store i1 true, ptr @harmless.ready
  ret void
}
define void @harmless.expect(i64 %have, i64 %want) {
  %same = icmp eq i64 %have, %want
  br i1 %same, label %right, label %wrong
wrong:
  call void @llvm.trap()
  unreachable
right:
  ret void
}
define void @harmless.arrive(i64 %want) {
  %have = atomicrmw xchg ptr @harmless.edge, i64 0 monotonic
  call void @harmless.expect(i64 %have, i64 %want)
  ret void
}`) :- stage("runtime").
edit.constructor("@harmless.start", 1) :- stage("runtime").
edit.destructor("@harmless.start", 1) :- stage("runtime").

# Splits and guards

editing_flow() :- stage("grow").
editing_flow() :- stage("prune").

plain(Inst, Opcode) :- editing_flow(), code(Inst, Block, Opcode), !bypassed(Block, _), !doomed(Block), !:list:member(Opcode, ["phi", "landingpad", "alloca"]).

edit.insert(/before, Inst, 1, ["br label ", [/local, Inst], "\n", [/label, Inst]]) :- plain(Inst, _), drawn(Inst, 1, 12).

edit.guard(Inst, 1, "load volatile i1, ptr @harmless.ready", "call void @llvm.trap()\nunreachable") :- plain(Inst, _), drawn(Inst, 2, 16).
edit.guard(Inst, 2, "load volatile i1, ptr @harmless.ready", "poison") :- plain(Inst, "invoke"), drawn(Inst, 3, 3).
edit.guard(Inst, 2, "false", [/text, Inst]) :- plain(Inst, _), !terminator(_, Inst), drawn(Inst, 3, 16).
edit.insert(/after, Inst, 0, "fence syncscope(\"singlethread\") seq_cst") :- plain(Inst, "invoke"), drawn(Inst, 4, 3).

# Code on an edge leaves a mark, and a new phi at its end says which mark to expect.

marked(From, To) :- stage("grow"), code(Branch, From, _), terminator(From, Branch), successor(Branch, Index, To), drawn(Branch, fn:plus(Index, 5), 5).
mark(From, To, Line) :- marked(From, To), ir_line(From, Line).
mark(From, To, 0) :- marked(_, To), block_edge(From, To), !marked(From, To).
marks(To, Entries) :-
  mark(From, To, Mark), terminator(From, Branch), successor(Branch, _, To)
  |> do fn:group_by(To), let Entries = fn:collect(["[ ", Mark, ", ", From, " ]"]).

edit.insert_on_edge(From, To, 0, ["store volatile i64 ", Mark, ", ptr @harmless.edge"]) :- marked(From, To), mark(From, To, Mark).
edit.insert(/before, First, 0, [[/local, [To]], " = phi i64 ", [/join, ", ", Entries]]) :-
  marks(To, Entries), inst(First, To, Opcode), inst_index(First, 0), leads(Opcode).
edit.insert(/start, To, 0, [[/local, [To]], " = phi i64 ", [/join, ", ", Entries]]) :-
  marks(To, Entries), inst(First, To, Opcode), inst_index(First, 0), !leads(Opcode), !computed(To).
edit.insert(/start, To, 1, ["call void @harmless.arrive(i64 ", [/local, [To]], ")"]) :- marks(To, _), !computed(To).
edit.insert(/start, To, 1, "store volatile i64 0, ptr @harmless.edge") :- marks(To, _), computed(To).

leads("phi").
leads("landingpad").
computed(Block) :- block_address(_, Block).

# Blocks that only branch are bypassed and deleted, and so are those that cannot run.

forwards(Block, Next) :-
  stage("prune"), code(Branch, Block, "br"), inst_index(Branch, 0), !operand(Branch, 0, _), successor(Branch, 0, Next),
  !entry_block(_, Block), !computed(Block).
bypassed(Block, Next) :- forwards(Block, Next), !forwards(Next, _), drawn(Block, 1, 2).

edit.redirect(From, Block, Next) :- bypassed(Block, Next), block_edge(From, Block).
edit.delete(Block) :- bypassed(Block, _).
edit.insert_on_edge(From, Block, 0, "fence syncscope(\"singlethread\") seq_cst") :- bypassed(Block, _), block_edge(From, Block), drawn(From, 2, 3).

doomed(Block) :-
  stage("prune"), code(Trap, Block, "call"), inst_index(Trap, 0), call(Trap, Callee), global(Callee, _, "llvm.trap"),
  next_inst(Trap, End), inst(End, _, "unreachable"), !entry_block(_, Block), !forwards(_, Block), drawn(Block, 3, 2).

edit.drop_edge(From, Block) :- doomed(Block), block_edge(From, Block).
edit.delete(Block) :- doomed(Block).
edit.drop_edge(From, Pad) :-
  stage("prune"), code(Call, From, "invoke"), successor(Call, 1, Pad), call(Call, Callee), global(Callee, _, Name),
  calm(Prefix), :string:starts_with(Name, Prefix), drawn(Call, 5, 2).

# Globals

ours(Global, Name) :- own(Global), global(Global, _, Name), linkage.emitted(Global), !overridden(Global, _), Name != "main", !library.listed(Name, _).

only_called(Function) :- ours(Function, _), function(Function, _), !escapes(Function), !musttail(Function).
escapes(Function) :- function(Function, _), operand(User, Index, Function), Index >= 0, !constant(User, "blockaddress").
escapes(Function) :- function(Function, _), initializer(_, Function).
escapes(Function) :- function_data(_, _, Function).
escapes(Function) :- flag(Call, "musttail"), call(Call, Function).

cloned(Function, fn:string:concat(Name, ".twin")) :-
  stage("globals"), ours(Function, Name), function(Function, _), !jumps(Function), drawn(Function, 1, 4).
jumps(Function) :- computed(Block), block(Block, Function).

edit.clone(Function, Name) :- cloned(Function, Name).
edit.set_operand(Call, -1, [/global, Name]) :- cloned(Function, Name), call(Call, Function), drawn(Call, 6, 2).
edit.rename(Global, [Name, " renamed"]) :- stage("globals"), ours(Global, Name), Name != "", drawn(Global, 2, 3).
edit.used(Global) :- stage("drop"), ours(Global, _), global(Global, "variable", _), drawn(Global, 3, 8).
edit.set_property(Function, "section", ".text.harmless") :- stage("globals"), ours(Function, _), function(Function, _), drawn(Function, 4, 4).
edit.set_property(Global, "align", 256) :- stage("globals"), ours(Global, _), !global(Global, "alias", _), !linkage.section(Global, _), drawn(Global, 5, 4).
edit.set_property(Global, "linkage", "private") :- stage("globals"), ours(Global, _), linkage.internal(Global), drawn(Global, 6, 4).
edit.drop_flag(Global, Flag) :- stage("globals"), ours(Global, _), flag(Global, Flag), :string:ends_with(Flag, "unnamed_addr"), drawn(Global, 7, 3).
edit.set_flag(Load, "volatile") :- stage("globals"), code(Load, _, "load"), drawn(Load, 7, 20).
edit.drop_flag(Inst, "nsw") :- stage("globals"), code(Inst, _, _), flag(Inst, "nsw"), drawn(Inst, 8, 3).

# A call with another convention than its callee's would go wrong in registers.
recalled(Function) :- stage("add"), only_called(Function), global_type(Function, Type), !flag(Type, "vararg"), drawn(Function, 8, 4).
edit.set_property(Function, "cc", "fastcc") :- recalled(Function).

# Parameters. Of two new ones the first is never read, so the second must move when that is dropped.

extended(Function) :- stage("add"), only_called(Function), drawn(Function, 9, 3).
body(Function, Block) :- entry_block(Function, Block), !overridden(Function, _).
body(Function, Block) :- entry_block(Copy, Block), overridden(Copy, Function).

edit.add_param(Function, 1, "i16 signext", 0) :- extended(Function).
edit.add_param(Function, 2, "i64 noundef", 4242) :- extended(Function).
edit.add_argument(Call, 1, -1) :- extended(Function), call(Call, Function), drawn(Call, 9, 2).
edit.insert(/end, Block, 0, ["call void @harmless.expect(i64 ", [/local, 2], ", i64 4242)"]) :- extended(Function), body(Function, Block).

read(Function, Index) :- body(Function, Block), block(Block, Copy), param(Param, Copy, Index), operand(_, _, Param).
edit.drop_param(Function, Index) :-
  stage("drop"), only_called(Function), param(_, Function, Index), !read(Function, Index), drawn(Function, fn:plus(Index, 10), 2).
