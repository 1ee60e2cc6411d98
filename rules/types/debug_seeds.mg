# What variables say about the values and the memory that hold them.

Package types!

# A piece of a variable, in bytes, and whether the record's operand is its /value or its /address.
Decl reading(Expression, How, Shift, Start, Size) descr [private()] bound [/metadata, /name, /number, /number, /number].
reading(Expression, How, Shift, 0, Endless) :-
  computes(Expression, End, How, Shift), md_length(Expression, End), endless(Endless).
reading(Expression, How, Shift, fn:div(Bit, 8), fn:div(Bits, 8)) :-
  computes(Expression, End, How, Shift), expression_op(Expression, End, "DW_OP_LLVM_fragment"),
  expression_arg(Expression, End, 0, Bit), expression_arg(Expression, End, 1, Bits),
  Bit >= 0, modest(Bit), modest(Bits), fn:mod(Bit, 8) = 0, Bits >= 8.

# The operators before End leave the operand alone, add to it, or read what it points to.
Decl computes(Expression, End, How, Shift) descr [private()] bound [/metadata, /number, /name, /number].
computes(Expression, 0, /value, 0) :- dbg_expression(_, Expression).
computes(Expression, 1, /value, Shift) :-
  expression_op(Expression, 0, "DW_OP_plus_uconst"), expression_arg(Expression, 0, 0, Shift), Shift > 0, modest(Shift).
computes(Expression, fn:plus(Index, 1), /address, Shift) :-
  computes(Expression, Index, /value, Shift), expression_op(Expression, Index, "DW_OP_deref").

# The optimizer describes a piece that it has cut out of an integer by a shift and a truncation.
computes(Expression, fn:plus(Index, 3), /value, Shift) :-
  shifts_down(Expression, Index, Shift), expression_op(Expression, Index, "DW_OP_LLVM_convert"),
  expression_op(Expression, fn:plus(Index, 1), "DW_OP_LLVM_convert"),
  expression_op(Expression, fn:plus(Index, 2), "DW_OP_stack_value"),
  expression_op(Expression, fn:plus(Index, 3), "DW_OP_LLVM_fragment"), expression_arg(Expression, fn:plus(Index, 1), 0, Bits),
  expression_arg(Expression, fn:plus(Index, 3), 1, Bits), expression_arg(Expression, Index, 0, Whole), Whole > Bits.

# Shift counts down, to tell it from one that is added to an address.
Decl shifts_down(Expression, Index, Shift) descr [private()] bound [/metadata, /number, /number].
shifts_down(Expression, 0, 0) :- expression_op(Expression, 0, "DW_OP_LLVM_convert"), data_layout_setting(_, "endian", "little").
shifts_down(Expression, 2, fn:div(Bits, -8)) :-
  expression_op(Expression, 0, "DW_OP_constu"), expression_arg(Expression, 0, 0, Bits), Bits > 0, Bits < 128, fn:mod(Bits, 8) = 0,
  expression_op(Expression, 1, "DW_OP_shr"), data_layout_setting(_, "endian", "little").

# What a record's kind adds: a declare gives an address, so with a deref that of a pointer.
Decl locates(Kind, How, Where) descr [private()] bound [/string, /name, /name].
locates(Kind, How, How) :- :list:member(Kind, ["value", "assign", "declare_value"]), :list:member(How, [/value, /address]).
locates(Kind, /value, /address) :- :list:member(Kind, ["declare", "addr"]).
locates(Kind, /address, /indirect) :- :list:member(Kind, ["declare", "addr"]).

# The bytes from Start to End of a Type lie in a value, at an address, or behind the pointer there.
Decl described(Origin, Value, Type, Where, Shift, Piece, Grade)
  descr [private()] bound [/entity, /value, /metadata, /name, /number, /any, /number].
described(Record, Value, Type, Where, Shift, fn:pair(Start, Size), fn:greatest(Grade, Doubt, Raw)) :-
  recorded(Record, Kind, Value, Expression), reading(Expression, How, Shift, Start, Size), locates(Kind, How, Where),
  dbg_variable(Record, Variable), variable(Variable, Type, Doubt), record_guard(Record, Kind, Value, Grade),
  rawness(Record, Value, Type, Raw).
described(Global, Global, Type, /address, 0, fn:pair(0, Endless), Doubt) :-
  source.global_variable(Global, Variable), variable(Variable, Type, Doubt), endless(Endless).
described(Function, Result, Type, /value, 0, fn:pair(0, Endless), 0) :-
  result(Function, Result), source.signature(Function, 0, Type), source.kind(Type, "pointer"), pointer(Result, _),
  endless(Endless), !attribute(Function, _, "sret", _).

described(Function, Param, Type, /value, 0, fn:pair(0, Endless), 0) :-
  as_in_source(Function), param(Param, Function, Index), source.signature(Function, fn:plus(Index, 1), Type),
  source.kind(Type, "pointer"), pointer(Param, _), endless(Endless).

# An unused parameter has no record. The signature serves if the IR's parameters are the source's:
# none is a struct, and the optimizer may not change them.
Decl as_in_source(Function) descr [private()] bound [/function].
as_in_source(Function) :-
  arity(Function, Last), source.signature(Function, fn:plus(Last, 1), _), !source.signature(Function, fn:plus(Last, 2), _),
  !takes_struct(Function), !is_local(Function), !attribute(Function, _, "sret", _).

Decl takes_struct(Function) descr [private()] bound [/function].
takes_struct(Function) :-
  analysed(Function), source.signature(Function, Index, Type), Index > 0, source.kind(Type, Kind),
  !:list:member(Kind, ["pointer", "scalar", "enum"]).

Decl recorded(Record, Kind, Value, Expression) descr [private(), deferred()] bound [/record, /string, /value, /metadata].
recorded(Record, Kind, Value, Expression) :-
  dbg_record(Record, _, Kind), dbg_operand(Record, 0, Value), home(Value, _), !dbg_arg_list(Record, _),
  dbg_expression(Record, Expression).
recorded(Record, "declare", Address, Expression) :-
  dbg_assign(Record, _, Plain), md_length(Plain, 0), dbg_address(Record, Address), op(Address, "alloca"),
  dbg_expression(Record, Expression).

Decl variable(Variable, Type, Doubt) descr [private()] bound [/metadata, /metadata, /number].
variable(Variable, Type, 0) :- source.variable_type(Variable, Type), !for_addresses(Variable).
variable(Variable, Type, 2) :- for_addresses(Variable), source.variable_type(Variable, Type).

# Generic code moves bytes of any type through an integer variable, by memcpy or one char at a time.
# Rust's collections cast raw pointers freely, and aim them at the end of an element.
Decl rawness(Record, Value, Type, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/record, /value, /metadata, /number].
rawness(Record, Value, Type, 2) :- makeshift(Record, Value, Type).
rawness(Record, Value, Type, 0) :- !makeshift(Record, Value, Type).

Decl makeshift(Record, Value, Type) descr [private(), deferred(), mode("+", "+", "+")] bound [/record, /value, /metadata].
makeshift(_, Value, Type) :- raw(Value), integer_type(Type).
makeshift(Record, _, Type) :- raw_pointer(Type), !own_parameter(Record).

Decl raw_pointer(Type) descr [private()] bound [/metadata].
raw_pointer(Type) :- source.name(Type, Name), source.kind(Type, _), :string:matches(Name, "^(\\*const |\\*mut |NonNull<)").

# A record of a parameter of the function that it stands in, not of one that was inlined there.
Decl own_parameter(Record) descr [private(), deferred(), mode("+")] bound [/record].
own_parameter(Record) :-
  dbg_variable(Record, Variable), md_number(Variable, "arg", _), md_ref(Variable, "scope", Subprogram),
  dbg_record(Record, Block, _), code(Block, Function), attachment(Function, "dbg", Subprogram).

Decl raw(Value) descr [private()] bound [/value].
raw(Load) :- load(Load, _), integral(Load, _), !typed_access(Load).
raw(Slot) :- transfer(_, Slot, _, _), op(Slot, "alloca").
raw(Slot) :- store(_, Load, Slot), op(Slot, "alloca"), raw(Load), size(Load, 1).

# A stack slot belongs to its variable wherever the record stands.
Decl record_guard(Record, Kind, Value, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/record, /string, /value, /number].
record_guard(Record, Kind, Value, Grade) :-
  dbg_before(Record, Inst), guard(Inst, Value, Grade), !owns_slot(Kind, Value).
record_guard(Record, Kind, Value, 0) :- owns_slot(Kind, Value), dbg_record(Record, _, _).

Decl owns_slot(Kind, Slot) descr [private()] bound [/string, /value].
owns_slot("declare", Slot) :- op(Slot, "alloca").

# Records repeat, so the first of those that agree stands for all.
Decl declares(Value, Type, Where, Shift, Start, Size, Grade, Origin)
  descr [private()] bound [/value, /metadata, /name, /number, /number, /number, /number, /entity].
declares(Value, Type, Where, Shift, Start, Size, Grade, First) :-
  described(Origin, Value, Type, Where, Shift, Piece, Grade), :match_pair(Piece, Start, Size)
  |> do fn:group_by(Value, Type, Where, Shift, Start, Size, Grade), let First = fn:min(Origin).

# In memory.

assume(Address, "Pointer", Grade) :- declares(Address, _, /address, _, _, _, Grade, _), pointer(Address, _), !certain(Address).

Decl declared_at(Region, Offset, Type, Start, Size, Grade, Origin)
  descr [private()] bound [/any, /number, /metadata, /number, /number, /number, /entity].
declared_at(Region, fn:plus(Delta, Shift), Type, Start, Size, fn:greatest(Grade, Reach), Origin) :-
  declares(Address, Type, /address, Shift, Start, Size, Grade, Origin), pointee(Address, Region, Delta, Reach, _).

seed(Region, fn:plus(Offset, At), Bytes, Form, Type, fn:greatest(Grade, Own), Origin) :-
  declared_at(Region, Offset, Shape, 0, Size, Grade, Origin), outline(Shape, At, Bytes, Form, Type, Own),
  shape_size(Shape, Whole), Whole <= Size.
seed(Region, fn:plus(Offset, At), Bytes, Form, Type, fn:greatest(Grade, Own), Origin) :-
  declared_at(Region, Offset, Shape, Start, Size, Grade, Origin), shape_size(Shape, Whole), Size < Whole,
  cut(Shape, Start, Size, At, Bytes, Form, Type, Own).
seed(Region, fn:plus(Delta, Shift), Word, [/pointee, 0, Bytes, Form, 1], Type, fn:greatest(Grade, Reach, Own), Origin) :-
  declares(Address, Shape, /indirect, Shift, 0, Size, Grade, Origin), whole(Shape, Bytes, Form, Type, Own), Bytes <= Size,
  pointee(Address, Region, Delta, Reach, _), word(Word).

# An array whose length is not constant, such as Fortran's x(n).
behind(Address, Shift, Endless, [/array, Stride, Each, Form, 1], Type, fn:greatest(Grade, Own), Origin) :-
  open_array(Array, Element), declares(Address, Array, /address, Shift, 0, Endless, Grade, Origin), endless(Endless),
  element(Element, Each, Form, Type, Own), debug_size(Element, Stride).

# A slice may be a view of a struct's member, but a parameter is nothing else to its function.
behind(Param, 0, Endless, [/array, Stride, Each, Form, 1], Type, Own, Record) :-
  sequence(Slice, Element), starts_in(Record, Slice, Param), own_parameter(Record), param(Param, _, _), pointer(Param, _),
  element(Element, Each, Form, Type, Own), debug_size(Element, Stride), endless(Endless).

Decl starts_in(Record, Type, Value) descr [private(), deferred()] bound [/entity, /metadata, /value].
starts_in(Record, Type, Value) :- declares(Value, Type, /value, 0, 0, _, 0, Record).
starts_in(Record, Type, Value) :- declares(Slot, Type, /address, 0, 0, _, 0, Record), store(Store, Value, Slot), guard(Store, Value, 0).

Decl open_array(Array, Element) descr [private()] bound [/metadata, /metadata].
open_array(Array, Element) :- used(Array), source.element(Array, Element), !source.length(Array, _), !source.descriptor(Array).

# The leaves of a shape within a window.
Decl cut(Shape, Start, Size, Offset, Bytes, Form, Type, Grade)
  descr [private(), deferred(), mode("+", "+", "+", "-", "-", "-", "-", "-")]
  bound [/any, /number, /number, /number, /number, /any, /any, /number].
cut(Shape, Start, Size, fn:minus(Offset, Start), Bytes, Form, Type, Grade) :-
  leaf(Shape, At, Length, Whole, Type, Grade), clipped(At, Length, Whole, Start, fn:plus(Start, Size), Offset, Bytes, Form).
cut(Shape, Start, Size, fn:minus(First, Start), Bytes, [/scalar], "Integer", Grade) :-
  leaf(Shape, At, Length, [/scalar], "Integer", Grade), First = fn:greatest(At, Start),
  Bytes = fn:minus(fn:least(fn:plus(At, Length), fn:plus(Start, Size)), First), Bytes > 0.

# In a value. The optimizer lets one value stand for every variable with the same bits, so a
# variable does not overrule the IR: a float stays one, and a pointer is no Integer.

Decl in_value(Shape, Start, Size, Offset, Bytes, Form, Type, Grade)
  descr [private()] bound [/metadata, /number, /number, /number, /number, /any, /any, /number].
in_value(Shape, Start, Size, Offset, Bytes, Form, Type, Grade) :-
  held(_, _, Shape, Start, Size, _, _), cut(Shape, Start, Size, Offset, Bytes, Form, Type, Grade).

Decl held(Value, At, Shape, Start, Size, Grade, Origin)
  descr [private()] bound [/value, /number, /metadata, /number, /number, /number, /entity].
held(Value, fn:minus(0, Shift), Shape, Start, fn:least(Size, fn:plus(Bytes, Shift)), Grade, Origin) :-
  declares(Value, Shape, /value, Shift, Start, Size, Grade, Origin), Shift <= 0, size(Value, Bytes), !sealed_float(Value).

says(Value, fn:plus(At, Offset), Bytes, Form, Type, fn:greatest(Grade, Own), Origin) :-
  held(Value, At, Shape, Start, Size, Grade, Origin), in_value(Shape, Start, Size, Offset, Bytes, Form, Type, Own),
  !pointer(Value, _), !foreign(Value, Type).
says(Value, 0, Size, Form, Type, fn:greatest(Grade, Own), Origin) :-
  held(Value, 0, Shape, Start, Size, Grade, Origin), pointer(Value, Size), in_value(Shape, Start, Size, 0, Size, Form, Type, Own),
  !says_number(Form, Type).

Decl says_number(Form, Type) descr [private()] bound [/any, /any].
says_number([/scalar], "Integer").
