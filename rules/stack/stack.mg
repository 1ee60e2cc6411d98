# Stack use of functions and call chains, against a budget.
#
# Frames are the back end's: see the machine_ relations. A routine is a function, or the symbol of
# one that only the machine code has, such as a clone of GCC's or a helper for division.
#
# A module gets the .su file that mentions its source, and that file must not be older than the source. Of
# several llc, the one of the module's own LLVM comes first. Nothing is run until a rule reads a frame.
#
# If several budgets apply, the smallest counts. chain_budget also applies to each calls.root. A tail call
# counts as a call. A callback counts as called from the code that it was given to, unless it has a
# root_budget or that code a known_frame. For BPF, each frame is rounded to 32 bytes, as the verifier does.
#
# GCC 10 and later report their own calls. From older ones and from .su files, every inlined function and
# clone counts on top of its host, which needs IR with -g.
#
# A call through a pointer that nothing fits or that comes from outside is stack-unknown, and so is inline
# assembly that calls or pushes. Any other unknown pointer is taken to reach the functions of its type, with
# the note stack-assumed. That note also marks a function that gives code outside an object which leads back
# to itself: this is taken to be no recursion. Recursion through a pointer is reported only on a chain with
# a budget.
#
# If such a chain calls a function that another checked module defines or overrides, or calls through a
# pointer while other modules are checked apart, the status is 2: pass --whole-program.

Package stack [private_by_default()]!
Use instrumented!

Decl frame_budget(Bytes)
  descr [doc("The most that one function may use. It is 4096 if no budget of either kind is set."),
         example("stack.frame_budget(Bytes)"), open()]
  bound [/number].

Decl chain_budget(Bytes)
  descr [doc("The most that a chain of calls may use."), example("stack.chain_budget(Bytes)"), open()]
  bound [/number].

Decl root_budget(Function, Bytes)
  descr [doc("The most that the chains from one function may use, such as a task with its own stack. It takes the place of chain_budget there."),
         example("stack.root_budget(Function, Bytes)"), open()]
  bound [/function, /number].

Decl call_overhead(Bytes)
  descr [doc("What to add to each frame that known_frame does not give."),
         example("stack.call_overhead(Bytes)"), open()]
  bound [/number].

Decl known_frame(Function, Bytes)
  descr [doc("The stack that a function uses, in place of the back end's figure. For a function without a body it covers all that it calls."),
         example("stack.known_frame(Function, Bytes)"), open()]
  bound [/function, /number].

Decl known_symbol(Symbol, Bytes)
  descr [doc(`As known_frame, for a routine that only the machine code calls, such as "memcpy" or "__aeabi_uldivmod".`),
         example("stack.known_symbol(Symbol, Bytes)"), open()]
  bound [/string, /number].

Decl unknown_frame(Bytes)
  descr [doc("What to count for a call of code that is not in the modules and has no known_frame. Without it, such a call fails a chain's budget."),
         example("stack.unknown_frame(Bytes)"), open()]
  bound [/number].

Decl estimate()
  descr [doc("State this to take frames from the IR's allocas, and run no back end. Most real frames are larger."),
         example("stack.estimate()"), open()].

# What the IR shows of a frame

Decl slot(Function, Alloca, Bytes)
  descr [doc("An alloca of constant size that runs at most once a call, rounded up to its alignment."),
         example("stack.slot(Function, Alloca, Bytes)")]
  bound [/function, /inst, /number].
slot(Function, Alloca, fn:align_up(Bytes, Align)) :-
  layout.alloca_size(Alloca, Bytes), alignment(Alloca, Align), inst(Alloca, Block, _), block(Block, Function), !repeated(Alloca).

Decl alignment(Alloca, Bytes) descr [deferred(), mode("+", "-")] bound [/inst, /number].
alignment(Alloca, Bytes) :- property(Alloca, "align", Bytes), Bytes > 0.
alignment(Alloca, 1) :- !property(Alloca, "align", _).

repeated(Alloca) :- late(Alloca, Block), cfg.in_cycle(Block).

late(Alloca, Block) :- inst(Alloca, Block, "alloca"), !entry_block(_, Block).

Decl dynamic(Function, Alloca)
  descr [doc("An alloca whose size is not constant, or that runs in a loop. It counts for nothing in a frame."),
         example("stack.dynamic(Function, Alloca)")]
  bound [/function, /inst].
dynamic(Function, Alloca) :- inst(Alloca, Block, "alloca"), !slot(_, Alloca, _), block(Block, Function).
