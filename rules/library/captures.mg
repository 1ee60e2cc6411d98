# What attributes promise about the pointers that a call is given.

Package library!

Decl uncaptured(Call, Index)
  descr [doc("An attribute of a call or its callee says that nothing can use an argument through a copy once the call has ended."),
         example("call_arg(Call, Index, _), library.uncaptured(Call, Index)"), deferred(), mode("+", "+")]
  bound [/inst, /number].
uncaptured(Call, Index) :- promises_no_copy(Call, Index).
uncaptured(Call, Index) :- call(Call, Function), promises_no_copy(Function, Index).

Decl promises_no_copy(Owner, Index) descr [deferred(), mode("+", "+")].
promises_no_copy(Owner, Index) :- attribute(Owner, Index, "nocapture", _).
promises_no_copy(Owner, Index) :- attribute(Owner, Index, "captures", Parts), :list:member(Parts, ["none", "address", "address_is_null"]).
