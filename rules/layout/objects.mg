# The sizes of stack slots.

Package layout!

Decl alloca_size(Alloca, Bytes)
  descr [doc("The bytes that an alloca reserves, if its type has a size and its count is constant."),
         example("layout.alloca_size(Alloca, Bytes)")]
  bound [/inst, /number].
alloca_size(Alloca, Bytes) :- inst(Alloca, _, "alloca"), !operand(Alloca, 0, _), type_operand(Alloca, Type), size(Type, Bytes).
alloca_size(Alloca, fn:mult(Count, Bytes)) :-
  inst(Alloca, _, "alloca"), operand(Alloca, 0, Operand), constant.written(Operand, Count), type_operand(Alloca, Type), size(Type, Bytes),
  Count < fn:div(fn:too_large(), fn:greatest(Bytes, 1)).
