# Splitting a coroutine moves the code after a suspend point into a function of
# its own, which knows nothing of the records before it. A record that looks
# like a repeat may be the only one there.

Package dbg_clean!

# Records are not compared across a fence. The instruction after a suspend point
# is one too: the split loses the records between the two, so those cannot stand
# in for later ones.

fence(Inst) :- coro.boundary(Inst).
fence(Next) :- coro.boundary(Inst), next_inst(Inst, Next).

last_fence(Next, Fence) :- fence(Fence), next_inst(Fence, Next).
last_fence(Next, Fence) :- last_fence(Inst, Fence), !fence(Inst), next_inst(Inst, Next).

past_fence(Record, Fence) :- last_fence(Inst, Fence), dbg_before(Record, Inst).
