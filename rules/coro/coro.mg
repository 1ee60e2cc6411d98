# Restates where each variable lives after every coroutine boundary.
#
# Splitting a coroutine moves the code after a boundary into a function of its own, which knows
# nothing of the records before it. A record is copied there if it holds on every path, its
# operands are available, and no record of that fragment stands there already.
#
# boundaries.mg and sil.mg find the places. The other files keep LLVM's switch form from making
# the records false: salvage.mg says which it would misread, hoisting.mg which must not move,
# pins.mg writes those in a form that stays, and guards.mg overrides those that do move.
#
# `irdl cc -p coro` runs sroa and this pack before clang optimises. Before sroa there are only declare
# records, which the split carries over by itself. A pipeline of your own can also run dce after the split:
#
#     clang++ -std=c++20 -O2 -g -Xclang -disable-llvm-passes -S -emit-llvm task.cpp -o - |
#       opt -passes=sroa -S |
#       irdl rewrite -p coro - |
#       opt -passes='default<O2>' -passes-ep-cgscc-optimizer-late='function(dce)' |
#       llc -O2 -relocation-model=pic -filetype=obj -o task.o
#
# The split makes a reload for each record of a spilled value, and later passes share its address with real
# reloads before they delete it. With dce, the machine code is the same as without the copies, and as
# without -g.
#
# Nothing is copied for a variable that is in memory under assignment tracking, and a second run adds
# nothing. The pack does not prevent the mistakes that optimisation makes in any function, such as showing
# an assignment a few instructions early.

Package coro [private_by_default()]!

# The optimiser splits coroutines, and until their locals are promoted there are only declare records.
edit.phase("unoptimised").
edit.prepare("sroa") :- boundary(_).

Decl restates(Inst, Record)
  descr [doc("The pack puts a copy of a record before an instruction at which a coroutine resumes."),
         example("coro.restates(Inst, Record), dbg_variable(Record, Variable)")]
  bound [/inst, /record].
restates(Inst, Record) :- resumes_with(Inst, Record), !dbg_before(Record, Inst), !superseded(Record, Inst).

resumes_with(Inst, Record) :-
  resume_positions(Function, Positions), dbg.range(Function, Record, From, To), portable(Record), sorted.between(Positions, From, To, Position),
  resume_position(Function, Position, Inst), !dbg.unavailable(Record, Inst).

copy(Inst, Record) :- restates(Inst, Record).

edit.copy(Place, Anchor, Record, Record) :- copy(Inst, Record), !pinned(Record), place(Inst, Place, Anchor).
edit.insert(Place, Anchor, Record, Text) :- copy(Inst, Record), pinned(Record), place(Inst, Place, Anchor), pinned_text(Record, Text).

# Copies go ahead of the records that are there.
Decl place(Inst, Place, Anchor) descr [deferred(), mode("+", "-", "-")] bound [/inst, /name, fn:Union(/inst, /block)].
place(Inst, /after, Previous) :- next_inst(Previous, Inst).
place(Inst, /start, Block) :- inst_index(Inst, 0), inst(Inst, Block, _).

resume_position(Function, Position, Inst) :- resumes(_, Inst), dbg.position(Inst, Function, Position).

resume_positions(Function, Positions) :-
  resume_position(Function, Position, _) |> do fn:group_by(Function), let Positions = fn:collect(Position).

# The split carries declare records over by itself. The variable of a linked assign record is in
# memory, where the value that a copy would announce may have been overwritten.
Decl portable(Record) descr [deferred(), mode("+")] bound [/record].
portable(Record) :-
  !dbg.declares(Record), !stays(Record),
  dbg_variable(Record, Variable), dbg.call_site(Record, CallSite), !in_memory(Variable, CallSite).

in_memory(Variable, CallSite) :- dbg.linked(Record), dbg_variable(Record, Variable), dbg.call_site(Record, CallSite).
