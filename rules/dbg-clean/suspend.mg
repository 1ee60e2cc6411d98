# Splitting a coroutine moves the code after a suspend point into a function of
# its own, which knows nothing of the records before it. A record that looks
# like a repeat may be the only one there.

Package dbg_clean!

Decl suspend(Inst)
  descr [
    doc("An instruction at which a coroutine will be split. Records after it stay though they repeat earlier ones. Add those of your own runtime."),
    example("dbg_clean.suspend(Inst)"),
    open()
  ]
  bound [/inst].

suspend(Inst) :- suspend_intrinsic(Callee), call(Inst, Callee).

Decl suspend_intrinsic(Function) descr [private()] bound [/function].

suspend_intrinsic(Function) :- declaration(Function, Name), :string:starts_with(Name, "llvm.coro.suspend").

# Records are not compared across a fence. The instruction after a suspend point
# is one too: the split loses the records between the two, so those cannot stand
# in for later ones.

Decl fence(Inst) descr [private()] bound [/inst].

fence(Inst) :- suspend(Inst).
fence(Next) :- suspend(Inst), next_inst(Inst, Next).

Decl last_fence(Inst, Fence) descr [private()] bound [/inst, /inst].

last_fence(Next, Fence) :- fence(Fence), next_inst(Fence, Next).
last_fence(Next, Fence) :- last_fence(Inst, Fence), !fence(Inst), next_inst(Inst, Next).

Decl past_fence(Record, Fence) descr [private()] bound [/record, /inst].

past_fence(Record, Fence) :- last_fence(Inst, Fence), dbg_before(Record, Inst).
