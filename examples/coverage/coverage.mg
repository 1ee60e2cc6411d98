# Edge coverage for libFuzzer: a counter of 8 bits at the entry of each function, and on each edge that a branch chooses.
#
#     irdl cc -p examples/coverage -- clang -O1 -g -c examples/coverage/testdata/maze.c
#     clang -fsanitize=fuzzer maze.o -o maze && ./maze
#
# It is what clang's -fsanitize-coverage=inline-8bit-counters does. A program links without a fuzzer too.

Package coverage [private_by_default()]!

covered(Function) :-
  function(Function, _), linkage.emitted(Function), !global(_, _, "coverage.counters"),
  !attribute(Function, "function", "naked", _), !attribute(Function, "function", "nosanitize_coverage", _).

# An edge that is the only way out of its block is taken whenever that runs, and so tells nothing new.
chosen(From, To) :- covered(Function), block(From, Function), block_edge(From, To), forks(From), !holds_no_code(To).

forks(Block) :- exits(Block, Count), Count > 1.
joins(Block) :- entries(Block, Count), Count > 1.
exits(From, Count) :- block_edge(From, _) |> do fn:group_by(From), let Count = fn:count().
entries(To, Count) :- block_edge(_, To) |> do fn:group_by(To), let Count = fn:count().

holds_no_code(Block) :- inst(_, Block, "catchswitch").
holds_no_code(Block) :- inst(Inst, Block, "unreachable"), inst_index(Inst, 0).

# Where an edge is the only way into a block, the block's counter serves.
Decl site(Site) descr [doc("A place that gets a counter: [Block] for a block's start, or [From, To] for an edge.")].
site([Block]) :- covered(Function), entry_block(Function, Block).
site([To]) :- chosen(_, To), !joins(To).
site([From, To]) :- chosen(From, To), joins(To).

sites(Module, Sites) :- site(Site), :list:at(Site, 0, Block), module_of(Block, Module) |> do fn:group_by(Module), let Sites = fn:collect(Site).

counter(Site, ["ptr getelementptr (i8, ptr @coverage.counters, i64 ", Index, ")"]) :- sites(_, Sites), :list:at(Sites, Index, Site).

increment(Site, [
  [/local, [Site, "old"]], " = load i8, ", Counter, "\n",
  [/local, [Site, "new"]], " = add i8 ", [/local, [Site, "old"]], ", 1\n",
  "store i8 ", [/local, [Site, "new"]], ", ", Counter]) :-
  counter(Site, Counter).

edit.insert(/start, Block, 0, Code) :- increment([Block], Code).
edit.insert_on_edge(From, To, 0, Code) :- increment([From, To], Code).

# Each module tells the fuzzer of its counters before main runs.
edit.declare([Module,
              "@coverage.counters = internal global [", Count, ` x i8] zeroinitializer
declare extern_weak void @__sanitizer_cov_8bit_counters_init(ptr, ptr)
define internal void @coverage.start() {
  %fuzzing = icmp ne ptr @__sanitizer_cov_8bit_counters_init, null
  br i1 %fuzzing, label %register, label %done
register:
  call void @__sanitizer_cov_8bit_counters_init(ptr @coverage.counters, ptr getelementptr (i8, ptr @coverage.counters, i64 `, Count, `))
  br label %done
done:
  ret void
}`]) :-
  sites(Module, Sites), Count = fn:list:len(Sites).

edit.constructor([Module, "@coverage.start"], 2) :- sites(Module, _).
