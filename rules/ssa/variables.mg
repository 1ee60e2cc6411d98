# The allocas that hold a plain variable.

Package ssa!

Decl variable(Alloca)
  descr [doc("An alloca of one element that is only loaded and stored whole, and never as volatile: one that mem2reg can promote."),
         example(`inst(Alloca, _, "alloca"), !ssa.variable(Alloca)`)]
  bound [/inst].
variable(Alloca) :- inst(Alloca, _, "alloca"), !pinned(Alloca).

Decl pinned(Alloca) descr [private()] bound [/inst].
pinned(Alloca) :- inst(Alloca, _, "alloca"), operand(Alloca, 0, Count), !int_value(Count, 1).
pinned(Alloca) :- inst(Alloca, _, "alloca"), type_operand(Alloca, Type), operand(User, Index, Alloca), !plain_use(User, Index, Type), !marker(User).

Decl plain_use(User, Index, Type) descr [private(), deferred(), mode("+", "+", "+")] bound [/value, /number, /type].
plain_use(Load, 0, Type) :- inst(Load, _, "load"), value_type(Load, Type), !flag(Load, "volatile").
plain_use(Store, 1, Type) :- inst(Store, _, "store"), operand(Store, 0, Value), value_type(Value, Type), !flag(Store, "volatile").

# With typed pointers, a lifetime marker is given a cast of the alloca.
Decl marker(User) descr [private()] bound [/value].
marker(Call) :- lifetime_call(Call).
marker(Cast) :- cast_of_alloca(Cast), !used_beyond_markers(Cast).

Decl lifetime_call(Call) descr [private()] bound [/inst].
lifetime_call(Call) :- library.marks_lifetime(Function, _, _), call(Call, Function).

Decl cast_of_alloca(Cast) descr [private()] bound [/inst].
cast_of_alloca(Cast) :-
  :list:member(Opcode, ["bitcast", "addrspacecast", "getelementptr"]), inst(Cast, _, Opcode), operand(Cast, 0, Alloca), inst(Alloca, _, "alloca").

Decl used_beyond_markers(Cast) descr [private()] bound [/inst].
used_beyond_markers(Cast) :- cast_of_alloca(Cast), operand(User, _, Cast), !lifetime_call(User).

Decl loads(Load, Variable)
  descr [doc("A load of a variable."),
         example("ssa.variable(Variable), !ssa.loads(_, Variable)")]
  bound [/inst, /inst].
loads(Load, Variable) :- variable(Variable), operand(Load, 0, Variable), inst(Load, _, "load").

Decl assigns(Store, Variable, Value)
  descr [doc("A store to a variable, and the operand that it stores."),
         example("ssa.assigns(Store, Variable, Value)")]
  bound [/inst, /inst, /value].
assigns(Store, Variable, Value) :- variable(Variable), operand(Store, 1, Variable), inst(Store, _, "store"), operand(Store, 0, Value).
