# The choices that the text itself has, which need none of this pack's work on locals.

Package ssa!

Decl option(Choice, Value)
  descr [doc("A phi instruction or a select, and one of the values that it chooses from."),
         example("ssa.option(Choice, Value)"), deferred()]
  bound [/value, /value].
option(Phi, Value) :- phi_incoming(Phi, _, Value, _).
option(Select, Value) :- opcode(Select, "select"), operand(Select, Index, Value), Index > 0.
