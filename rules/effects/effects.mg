# Drops the attributes that new code may make false, and gives new calls in a funclet their bundle.
#
# An optimiser notes what a function does not do, in attributes such as memory(none), and later passes
# believe them: a counter that a rewrite adds to such a function is never seen to change. Every rewrite runs
# this pack on the functions that gain a call or an access, or in which a pointer or a callee is replaced.
# Rules that change what a function does in some other way can name it:
#
#     Use effects!
#     effects.added(Function) :- slowed(Branch), cfg.function_of(Branch, Function).
#
# Dropping is always safe, and an optimiser infers again what still holds.

Package effects [private_by_default()]!

Decl added(Function)
  descr [doc("A function that gains an access to memory or a call."), example("effects.added(Function)"), open()]
  bound [/function].

# What was inferred of a caller rests on its callees.
Decl doubted(Function) bound [/function].
doubted(Function) :- added(Function).
doubted(Caller) :- doubted_call(Call), cfg.function_of(Call, Caller).

Decl doubted_call(Call) bound [/inst].
doubted_call(Call) :- doubted(Callee), calls.denotes(Target, Callee), call_target(Call, Target).

Decl inferred(Attribute) bound [/string].
inferred(Attribute) :- :list:member(Attribute, [
  "memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly",
  "captures", "nocapture", "initializes", "nofree", "nosync", "norecurse", "speculatable", "willreturn"]).

edit.drop_attribute(Function, Slot, Name) :- doubted(Function), attribute(Function, Slot, Name, _), inferred(Name).
edit.drop_attribute(Call, Slot, Name) :- doubted_call(Call), attribute(Call, Slot, Name, _), inferred(Name).

# A call that is marked tail promises not to touch its caller's allocas, whose frame may then be gone.
Decl shares_local(Function)
  descr [doc("A function that newly passes or stores the address of an alloca."), example("effects.shares_local(Function)"), open()]
  bound [/function].

edit.drop_flag(Call, "tail") :- shares_local(Function), cfg.function_of(Call, Function), flag(Call, "tail").

Decl returns_anew(Function)
  descr [doc("A function that gains a ret, or whose ret gets another value."), example("effects.returns_anew(Function)"), open()]
  bound [/function].

Decl other_result(Owner) bound [fn:Union(/function, /inst)].
other_result(Function) :- returns_anew(Function).
other_result(Call) :- returns_anew(Callee), calls.denotes(Target, Callee), call_target(Call, Target).

edit.drop_attribute(Owner, "return", Name) :-
  other_result(Owner), attribute(Owner, "return", Name, _),
  :list:member(Name, ["range", "nonnull", "nofpclass", "noalias", "align", "dereferenceable", "dereferenceable_or_null"]).
edit.drop_attribute(Owner, Slot, Name) :-
  other_result(Owner), attribute(Owner, Slot, Name, _), :list:member(Name, ["returned", "noreturn"]).
