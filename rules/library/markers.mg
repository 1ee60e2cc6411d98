# Intrinsics that only inform the optimiser.

Package library!

Decl emits_no_code(Function)
  descr [doc("An intrinsic, such as a lifetime marker or llvm.assume, whose calls become no machine code."),
         example("library.emits_no_code(Function), call(Call, Function)")]
  bound [/function].
emits_no_code(Function) :-
  declaration(Function, Symbol),
  :string:matches(Symbol, "^llvm[.](lifetime[.]|invariant[.]|assume$|experimental[.]noalias|donothing$|sideeffect$|pseudoprobe$|var[.]annotation)").
