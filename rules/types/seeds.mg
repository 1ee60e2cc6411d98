# Facts that need no others: from constants, the IR's types for memory, and what instructions demand of operands.

Package types!

Decl seed(Region, Offset, Size, Form, Type, Grade, Origin)
  descr [private()] bound [/any, /number, /number, /any, /any, /number, /entity].

# A seed about the bytes of a value. What it says of a pointer's target goes to that region.
Decl says(Value, Offset, Size, Form, Type, Grade, Origin)
  descr [private()] bound [/value, /number, /number, /any, /any, /number, /entity].
seed(Value, Offset, Size, Form, Type, Grade, Origin) :- says(Value, Offset, Size, Form, Type, Grade, Origin), !deep(Form).
seed(Value, Offset, Size, Form, Type, Grade, Origin) :-
  says(Value, Offset, Size, Form, Type, Grade, Origin), deep(Form), !wide_enough(Value, _).
behind(Value, Offset, Size, Inner, Type, Grade, Origin) :-
  says(Value, 0, _, Form, Type, Grade, Origin), target_of(Form, Offset, Size, Inner), wide_enough(Value, _).

Decl behind(Pointer, Offset, Size, Form, Type, Grade, Origin)
  descr [private(), deferred()] bound [/value, /number, /number, /any, /any, /number, /entity].
seed(Region, fn:plus(Delta, Offset), Size, Form, Type, fn:greatest(Grade, Reach, Inward, Overrun), Origin) :-
  behind(Pointer, Offset, Size, Form, Type, Grade, Origin), pointee(Pointer, Region, Delta, Reach, Stop),
  inward_grade(Region, Delta, Inward), overrun_grade(Region, Size, Type, Stop, Overrun).

# A pointer probably leads to an array of these.
Decl suggests(Pointer, Size, Form, Type) descr [private(), deferred()] bound [/value, /number, /any, /any].
behind(Pointer, 0, Size, Form, Type, 2, Pointer) :- suggests(Pointer, Size, Form, Type).
behind(Pointer, 0, Endless, [/array, Size, Size, Form, 1], Type, 2, Pointer) :-
  suggests(Pointer, Size, Form, Type), Type != "Float@fp80", endless(Endless).
behind(Pointer, 0, Endless, [/array, 16, Size, Form, 1], "Float@fp80", 2, Pointer) :-
  suggests(Pointer, Size, Form, "Float@fp80"), endless(Endless).

# An instruction needs a whole value to be an Integer or a Pointer.
Decl needs(Inst, Value, Type) descr [private(), deferred()] bound [/value, /value, /string].
says(Value, 0, Size, [/scalar], Type, Grade, Inst) :- needs(Inst, Value, Type), size(Value, Size), use_grade(Inst, Value, Grade).

Decl assume(Value, Type, Grade) descr [private(), deferred()] bound [/value, /string, /number].
seed(Value, 0, Size, [/scalar], Type, Grade, Value) :- assume(Value, Type, Grade), size(Value, Size).

# Pointers and flags.

assume(Flags, "Integer", 0) :- typed(Flags, Vector), type_kind(Vector, "vector"), type_element(Vector, Lane), type_bits(Lane, 1).

assume(Gep, "Integer", 0) :- gep(Gep, Null), constant(Null, "null"), layout.gep_offset(Gep, Bytes), Bytes != 0.
needs(Gep, Index, "Integer") :- in_bounds(Gep), operand(Gep, Position, Index), Position > 0, !literal(Index).

Decl in_bounds(Gep) descr [private()] bound [/value].
in_bounds(Gep) :- op(Gep, "getelementptr"), flag(Gep, "inbounds").

Decl address(Inst, Pointer) descr [private()] bound [/value, /value].
address(Inst, Pointer) :- access(Inst, Pointer, _).
address(Call, Pointer) :- covers(Call, Pointer, _).
address(Call, Target) :- call_target(Call, Target), home(Target, _).
address(Gep, Gep) :- in_bounds(Gep), gep(Gep, Base), !forged(Base).
address(Gep, Base) :- in_bounds(Gep), gep(Gep, Base), !forged(Base).
address(Param, Param) :- param(Param, Function, Index), attribute(Function, Index, "dereferenceable", _), analysed(Function).
address(Param, Param) :- passed_in_memory(Param, _).

Decl passed_in_memory(Param, Type) descr [private()] bound [/param, /type].
passed_in_memory(Param, Type) :-
  :list:member(Name, ["byval", "sret", "byref"]), type_attribute(Function, Index, Name, Type), analysed(Function),
  param(Param, Function, Index).

# The IR's types for memory are hints.

Decl laid_out(Pointer, Type) descr [private()] bound [/value, /type].
laid_out(Slot, Type) :- op(Slot, "alloca"), type_operand(Slot, Type).
laid_out(Global, Type) :- global(Global, "variable", _), global_type(Global, Type).
laid_out(Param, Type) :- passed_in_memory(Param, Type).
laid_out(Base, Struct) :-
  gep(Gep, Base), type_operand(Gep, Struct), type_kind(Struct, "struct"), operand(Gep, 1, First), int_value(First, 0).

behind(Pointer, 0, Size, Form, Type, 3, Pointer) :-
  laid_out(Pointer, Shape), whole(Shape, Size, Form, Type, _), leaf(Shape, _, _, _, _, _), !byte_sized(Shape),
  place(Pointer, Region, _, _), !declared(Region, _).

Decl byte_sized(Type) descr [private()] bound [/type].
byte_sized(Type) :- type_bits(Type, 8).

behind(Global, 0, 1, [/scalar], "Integer", 2, Global) :- global(Global, "variable", _), extent(Global, 1).
behind(Global, Offset, Size, Form, Type, 0, Global) :-
  flag(Global, "constant"), initializer(Global, Value), with_floats(Value), typed(Value, Shape),
  leaf(Shape, Offset, Size, Form, Type, 0).

# Constants. Zero, all ones and large numbers are valid under every reading.

Decl zeros(Constant) descr [private()] bound [/value].
zeros(Constant) :- :list:member(Kind, ["undef", "poison", "zeroinitializer", "null"]), constant(Constant, Kind).
zeros(Constant) :- float_value(Constant, 0.0).
zeros(Constant) :- number(Constant, 0).

Decl neutral(Constant) descr [private()] bound [/value].
neutral(Constant) :- zeros(Constant), !narrow_zero(Constant).
neutral(Constant) :- number(Constant, _), size(Constant, Size), Size > 1, !counts(Constant).
neutral(Pointer) :- op(Pointer, "inttoptr"), operand(Pointer, 0, Constant), literal(Constant).

Decl narrow_zero(Constant) descr [private(), deferred(), mode("+")] bound [/value].
narrow_zero(Constant) :- number(Constant, 0), size(Constant, 1).

Decl counts(Constant) descr [private()] bound [/value].
counts(Constant) :- number(Constant, Value), Value >= 1, Value <= 4096.
counts(Constant) :- number(Constant, Value), Value < -1, Value >= -8388608.
counts(Constant) :- constant(Constant, "integer"), !int_value(Constant, _), :string:contains(fn:string:concat(Constant), "-").
counts(Vector) :- vector_lane(Vector, _), uneven(Vector), integral(Vector, _), !wide_lane(Vector).

Decl wide_lane(Vector) descr [private()] bound [/value].
wide_lane(Vector) :- vector_lane(Vector, Lane), int_value(Lane, Value), Value > 4096.

assume(Constant, "Integer", 2) :- counts(Constant).
assume(Null, "Pointer", 3) :- constant(Null, "null").

# A negative number of great size is more often the bits of a float.
assume(Constant, "Integer", 3) :- number(Constant, Value), Value < -8388608.

# Instructions.

needs(Inst, Value, "Integer") :-
  :list:member(Opcode, ["sext", "sitofp", "uitofp", "alloca"]), op(Inst, Opcode), operand(Inst, 0, Value).
assume(Inst, "Integer", 0) :- :list:member(Opcode, ["sext", "fptosi", "fptoui"]), op(Inst, Opcode).
assume(Phi, "Integer", 0) :- counter(Phi, Start, _, _, _), Start >= -4096, Start <= 4096.
needs(Inst, Index, "Integer") :- lane_index(Inst, Index).

Decl lane_index(Inst, Index) descr [private()] bound [/value, /value].
lane_index(Inst, Index) :- op(Inst, "extractelement"), operand(Inst, 1, Index).
lane_index(Inst, Index) :- op(Inst, "insertelement"), operand(Inst, 2, Index).

# A root's parameters and result are what their IR types suggest.

Decl is_root(Function) descr [private()] bound [/function].
is_root(Function) :- root(Function).
is_root(Function) :- function(Function, _), !root(_), !called(Function).

Decl called(Function) descr [private()] bound [/function].
called(Function) :- invokes(Call, Function), !recurs(Call, Function).

Decl at_root(Value) descr [private()] bound [/value].
at_root(Param) :- is_root(Function), param(Param, Function, _).
at_root(Result) :- is_root(Function), result(Function, Result).

assume(Value, "Integer", 2) :- at_root(Value), integral(Value, _).
assume(Value, "Pointer", 2) :- at_root(Value), pointer(Value, _), !certain(Value).
suggests(Value, Size, [/scalar], Type) :-
  at_root(Value), typed(Value, Pointer), type_kind(Pointer, "pointer"), type_element(Pointer, Target), lane_type(Target, Lane),
  scalar(Lane, Size, Type, _), Type != "Integer".
