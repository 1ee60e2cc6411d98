# Facts that need no others: from constants, the IR's types for memory, and what instructions demand of operands.

Package types!

# Origin is the instruction, parameter, global or debug record that a conflict names.
Decl seed(Claim, Grade, Origin) bound [/list, /grade, /entity].

# Most rules speak of a value instead, in one of five ways.

# A fact about its bytes. What that says of a pointer's target goes to the target's region.
Decl says(Value, Fact, Grade, Origin) bound [/value, /fact, /grade, /entity].
seed([Value, Fact], Grade, Origin) :- says(Value, Fact, Grade, Origin), !deep(Fact).
seed([Value, Fact], Grade, Origin) :- says(Value, Fact, Grade, Origin), deep(Fact), !wide_enough(Value, _).
behind(Value, [Offset, Size, Inner, Type], Grade, Origin) :-
  says(Value, [0, _, [/pointee, Offset, Size, Inner, _], Type], Grade, Origin), wide_enough(Value, _).

# A fact about what it points to.
Decl behind(Pointer, Fact, Grade, Origin) descr [deferred()] bound [/value, /fact, /grade, /entity].
seed([Region, [fn:plus(Delta, Offset), Size, Form, Type]], fn:greatest(Grade, Reach, fn:inward_grade(Region, Delta), Overrun), Origin) :-
  behind(Pointer, [Offset, Size, Form, Type], Grade, Origin), pointee(Pointer, Region, Delta, Reach), overrun_grade(Region, Delta, Size, Type, Overrun).

# It probably points to an array of such elements.
Decl suggests(Pointer, Element) bound [/value, /fact].
behind(Pointer, Element, /guess, Pointer) :- suggests(Pointer, Element).
behind(Pointer, fn:endless_array(fn:if(fn:eq(Type, "Float@fp80"), 16, Size), Element), /guess, Pointer) :-
  suggests(Pointer, Element), Element = [_, Size, _, Type].

# An instruction needs all of it to be an Integer or a Pointer.
Decl needs(Inst, Value, Type) descr [deferred()] bound [/value, /value, /string].
seed([Value, [0, Size, /scalar, Type]], Grade, Inst) :- needs(Inst, Value, Type), size(Value, Size), use_grade(Inst, Value, Grade).

# All of it is one, wherever it is used.
Decl assume(Value, Type, Grade) descr [deferred()] bound [/value, /string, /grade].
seed([Value, [0, Size, /scalar, Type]], Grade, Value) :- assume(Value, Type, Grade), size(Value, Size).

# Pointers and flags.

assume(Flags, "Integer", /proven) :- typed(Flags, Vector), type_kind(Vector, "vector"), type_element(Vector, Lane), type_bits(Lane, 1).

assume(Gep, "Integer", /proven) :- gep(Gep, Null), constant(Null, "null"), layout.gep_offset(Gep, Bytes), Bytes != 0.
needs(Gep, Index, "Integer") :- in_bounds(Gep), operand(Gep, Position, Index), Position > 0, !literal(Index).

in_bounds(Gep) :- op(Gep, "getelementptr"), flag(Gep, "inbounds").

# An instruction takes a value for an address.
address(Inst, Pointer) :- access(Inst, Pointer, _).
address(Call, Pointer) :- covers(Call, Pointer, _).
address(Call, Target) :- call_target(Call, Target), home(Target, _).
address(Gep, Gep) :- in_bounds(Gep), gep(Gep, Base), !forged(Base).
address(Gep, Base) :- in_bounds(Gep), gep(Gep, Base), !forged(Base).
address(Param, Param) :- param(Param, Function, Index), attribute(Function, Index, "dereferenceable", _), analysed(Function).
address(Param, Param) :- passed_in_memory(Param, _).

passed_in_memory(Param, Type) :-
  :list:member(Name, ["byval", "sret", "byref"]), type_attribute(Function, Index, Name, Type), analysed(Function),
  param(Param, Function, Index).

# The IR's types for memory are hints.

laid_out(Slot, Type) :- op(Slot, "alloca"), type_operand(Slot, Type).
laid_out(Global, Type) :- global(Global, "variable", _), global_type(Global, Type).
laid_out(Param, Type) :- passed_in_memory(Param, Type).
laid_out(Base, Struct) :-
  gep(Gep, Base), type_operand(Gep, Struct), type_kind(Struct, "struct"), operand(Gep, 1, First), int_value(First, 0).

behind(Pointer, Fact, /hint, Pointer) :-
  laid_out(Pointer, Shape), whole(Shape, Fact, _), leaf(Shape, _, _), !type_bits(Shape, 8), place(Pointer, Region, _, _), !declared(Region, _).

behind(Global, [0, 1, /scalar, "Integer"], /guess, Global) :- global(Global, "variable", _), extent(Global, 1).
behind(Global, Fact, /proven, Global) :-
  flag(Global, "constant"), initializer(Global, Value), with_floats(Value), typed(Value, Shape), leaf(Shape, Fact, /proven).

# Constants. Zero, all ones and large numbers are valid under every reading.

zeros(Constant) :- :list:member(Kind, ["undef", "poison", "zeroinitializer", "null"]), constant(Constant, Kind).
zeros(Constant) :- float_value(Constant, 0.0).
zeros(Constant) :- number(Constant, 0).

neutral(Constant) :- zeros(Constant), !narrow_zero(Constant).
neutral(Constant) :- number(Constant, _), size(Constant, Size), Size > 1, !counts(Constant).
neutral(Pointer) :- op(Pointer, "inttoptr"), operand(Pointer, 0, Constant), literal(Constant).

Decl narrow_zero(Constant) descr [deferred(), mode("+")].
narrow_zero(Constant) :- number(Constant, 0), size(Constant, 1).

# A constant that looks like a count.
counts(Constant) :- number(Constant, Value), Value >= 1, Value <= 4096.
counts(Constant) :- number(Constant, Value), Value < -1, Value >= -8388608.
counts(Constant) :- constant(Constant, "integer"), !int_value(Constant, _), :string:contains(fn:string:concat(Constant), "-").
counts(Vector) :- vector_lane(Vector, _), uneven(Vector), integral(Vector, _), !wide_lane(Vector).

wide_lane(Vector) :- vector_lane(Vector, Lane), int_value(Lane, Value), Value > 4096.

assume(Constant, "Integer", /guess) :- counts(Constant).
assume(Null, "Pointer", /hint) :- constant(Null, "null").

# A negative number of great size is more often the bits of a float.
assume(Constant, "Integer", /hint) :- number(Constant, Value), Value < -8388608.

# Instructions.

needs(Inst, Value, "Integer") :-
  :list:member(Opcode, ["sext", "sitofp", "uitofp", "alloca"]), op(Inst, Opcode), operand(Inst, 0, Value).
assume(Inst, "Integer", /proven) :- :list:member(Opcode, ["sext", "fptosi", "fptoui"]), op(Inst, Opcode).
assume(Phi, "Integer", /proven) :- counter(Phi, Start, _, _, _), Start >= -4096, Start <= 4096.
needs(Call, Length, "Integer") :- memory.bulk(Call, _, _, Length), home(Call, _).
needs(Inst, Index, "Integer") :- lane_index(Inst, Index).

lane_index(Inst, Index) :- op(Inst, "extractelement"), operand(Inst, 1, Index).
lane_index(Inst, Index) :- op(Inst, "insertelement"), operand(Inst, 2, Index).

# A root's parameters and result are what their IR types suggest.

is_root(Function) :- root(Function).
is_root(Function) :- function(Function, _), !root(_), !called(Function).

called(Function) :- invokes(Call, Function), !recurs(Call, Function).

at_root(Param) :- is_root(Function), param(Param, Function, _).
at_root(Result) :- is_root(Function), result(Function, Result).

assume(Value, "Integer", /guess) :- at_root(Value), integral(Value, _).
assume(Value, "Pointer", /guess) :- at_root(Value), pointer(Value, _), !certain(Value).
suggests(Value, [0, Size, /scalar, Type]) :-
  at_root(Value), typed(Value, Pointer), type_kind(Pointer, "pointer"), type_element(Pointer, Target), layout.lane(Target, Lane),
  scalar(Lane, Size, Type, _), Type != "Integer".
