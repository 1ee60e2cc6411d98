# What variables say about the values and the memory that hold them.

Package types!

# A binding is [Where, Shift, Start, Size]: Size bytes of a variable, from Start on, lie Shift bytes into
# a /value, after an /address, or /indirect: behind the pointer that lies there. Records repeat, so the
# first of those that agree stands for all.
Decl declares(Value, Type, Binding, Grade, Origin) bound [/value, /metadata, /list, /grade, /entity].
declares(Value, Type, Binding, Grade, First) :-
  described(Origin, Value, Type, Binding, Grade) |> do fn:group_by(Value, Type, Binding, Grade), let First = fn:min(Origin).

described(Record, Value, Type, Binding, fn:greatest(Grade, Doubt)) :-
  storage.piece(Record, Value, Form, Shift, Fragment), home(Value, _), binding(Form, Shift, Fragment, Binding),
  dbg_variable(Record, Variable), variable(Variable, Type, Doubt), record_grade(Record, Form, Value, Type, Grade).
described(Global, Global, Type, [/address, 0, 0, fn:endless()], Doubt) :- source.global_variable(Global, Variable), variable(Variable, Type, Doubt).
described(Function, Value, Type, [/value, 0, 0, fn:endless()], /proven) :-
  in_signature(Function, Position, Value), source.signature(Function, Position, Type), source.kind(Type, "pointer"), pointer(Value, _),
  !attribute(Function, _, "sret", _).

# What pack storage calls a part of an integer is a value that is shifted down.
Decl binding(Form, Shift, Fragment, Binding) descr [deferred(), mode("+", "+", "+", "-")].
binding(Form, Shift, Fragment, [Form, Shift, Start, Size]) :- Form != /part, modest(Shift), in_bytes(Fragment, Start, Size).
binding(/part, Shift, Fragment, [/value, fn:minus(Shift), Start, Size]) :- in_bytes(Fragment, Start, Size).

Decl in_bytes(Fragment, Start, Size) descr [deferred(), mode("+", "-", "-")].
in_bytes(/whole, 0, fn:endless()).
in_bytes([Bit, Bits], fn:div(Bit, 8), fn:div(Bits, 8)) :- modest(Bit), modest(Bits), fn:mod(Bit, 8) = 0, Bits >= 8.

in_signature(Function, 0, Result) :- result(Function, Result).
in_signature(Function, fn:plus(Index, 1), Param) :- as_in_source(Function), param(Param, Function, Index).

# An unused parameter has no record. The signature serves if the IR's parameters are the source's:
# none is a struct, and the optimizer may not change them.
as_in_source(Function) :-
  arity(Function, Last), source.signature(Function, fn:plus(Last, 1), _), !source.signature(Function, fn:plus(Last, 2), _),
  !takes_struct(Function), !linkage.internal(Function).

takes_struct(Function) :-
  analysed(Function), source.signature(Function, Index, Type), Index > 0, source.kind(Type, Kind),
  !:list:member(Kind, ["pointer", "scalar", "enum"]).

Decl variable(Variable, Type, Doubt) bound [/metadata, /metadata, /grade].
variable(Variable, Type, fn:if(fn:for_addresses(Variable), /guess, /proven)) :- source.variable_type(Variable, Type).

Decl record_grade(Record, Form, Value, Type, Grade) descr [deferred(), mode("+", "+", "+", "+", "-")] bound [/record, /name, /value, /metadata, /grade].
record_grade(Record, Form, Value, Type, fn:if(fn:makeshift(Record, Value, Type), /guess, Grade)) :- record_guard(Record, Form, Value, Grade).

# A stack slot belongs to its variable wherever the record stands.
Decl record_guard(Record, Form, Value, Grade) descr [deferred(), mode("+", "+", "+", "-")].
record_guard(Record, Form, Value, /proven) :- owns_slot(Record, Form, Value).
record_guard(Record, Form, Value, Grade) :- !owns_slot(Record, Form, Value), dbg_before(Record, Inst), guard(Inst, Value, Grade).

Decl owns_slot(Record, Form, Slot) descr [deferred(), mode("+", "+", "+")].
owns_slot(Record, Form, Slot) :- Form != /value, op(Slot, "alloca"), dbg_record(Record, _, Kind), :list:member(Kind, ["declare", "assign"]).

# Generic code moves bytes of any type through an integer variable, by memcpy or one char at a time.
# Rust's collections cast raw pointers freely, and aim them at the end of an element.
Decl makeshift(Record, Value, Type) descr [deferred(), mode("+", "+", "+")].
makeshift(_, Value, Type) :- raw(Value), integer_type(Type).
makeshift(Record, _, Type) :- raw_pointer(Type), !own_parameter(Record).

raw_pointer(Type) :- source.name(Type, Name), source.kind(Type, _), :string:matches(Name, "^(\\*const |\\*mut |NonNull<)").

# A record of a parameter of the function that it stands in, not of one that was inlined there.
Decl own_parameter(Record) descr [deferred(), mode("+")].
own_parameter(Record) :-
  dbg_variable(Record, Variable), md_number(Variable, "arg", _), md_ref(Variable, "scope", Subprogram),
  dbg_record(Record, Block, _), code(Block, Function), attachment(Function, "dbg", Subprogram).

# An integer that may hold the bytes of anything.
raw(Load) :- load(Load, _), integral(Load, _), !typed_access(Load).
raw(Slot) :- transfer(_, Slot, _, _), op(Slot, "alloca").
raw(Slot) :- store(_, Load, Slot), op(Slot, "alloca"), raw(Load), size(Load, 1).

# In memory.

assume(Address, "Pointer", Grade) :- declares(Address, _, [/address, _, _, _], Grade, _), pointer(Address, _), !certain(Address).

# A portion [Shape, Start, Size] of a variable lies at an offset of a region.
declared_at(Region, fn:plus(Delta, Shift), [Type, Start, Size], fn:greatest(Grade, Reach), Origin) :-
  declares(Address, Type, [/address, Shift, Start, Size], Grade, Origin), pointee(Address, Region, Delta, Reach).

seed([Region, fn:further(Fact, Offset)], fn:greatest(Grade, Own), Origin) :-
  declared_at(Region, Offset, [Shape, 0, Size], Grade, Origin), shape_size(Shape, Whole), Whole <= Size, outline(Shape, Fact, Own).
seed([Region, fn:further(Fact, Offset)], fn:greatest(Grade, Own), Origin) :-
  declared_at(Region, Offset, [Shape, Start, Size], Grade, Origin), shape_size(Shape, Whole), Size < Whole, cut(Shape, Start, Size, Fact, Own).
seed([Region, fn:pointer_at(fn:plus(Delta, Shift), Fact)], fn:greatest(Grade, Reach, Own), Origin) :-
  declares(Address, Shape, [/indirect, Shift, 0, Size], Grade, Origin), whole(Shape, Fact, Own), Fact = [_, Bytes, _, _], Bytes <= Size,
  pointee(Address, Region, Delta, Reach).

# The leaves of a shape within Size bytes from Start on, counted from there.
Decl cut(Shape, Start, Size, Fact, Grade) descr [deferred(), mode("+", "+", "+", "-", "-")].
cut(Shape, Start, Size, fn:further(Part, fn:minus(Start)), Grade) :- leaf(Shape, Fact, Grade), clipped(Fact, Start, fn:plus(Start, Size), Part).
cut(Shape, Start, Size, [fn:minus(First, Start), fn:minus(Last, First), /scalar, "Integer"], Grade) :-
  leaf(Shape, [At, Length, /scalar, "Integer"], Grade), First = fn:greatest(At, Start),
  Last = fn:least(fn:plus(At, Length), fn:plus(Start, Size)), First < Last.

# An array whose length is not constant, such as Fortran's x(n).
behind(Address, fn:further(Fact, Shift), fn:greatest(Grade, Own), Origin) :-
  open_array(Array, Element), declares(Address, Array, [/address, Shift, 0, Size], Grade, Origin), endless(Size), array_of(Element, Fact, Own).

open_array(Array, Element) :- used(Array), source.element(Array, Element), !source.length(Array, _), !source.descriptor(Array).

Decl array_of(Element, Fact, Grade) descr [deferred(), mode("+", "-", "-")].
array_of(Element, fn:endless_array(Stride, Fact), Grade) :- element(Element, Fact, Grade), debug_size(Element, Stride).

# A slice may be a view of a struct's member, but a parameter is nothing else to its function.
behind(Param, Fact, Grade, Record) :-
  sequence(Slice, Element), starts_in(Record, Slice, Param), own_parameter(Record), param(Param, _, _), pointer(Param, _), array_of(Element, Fact, Grade).

Decl starts_in(Record, Type, Value) descr [deferred()].
starts_in(Record, Type, Value) :- declares(Value, Type, [/value, 0, 0, _], /proven, Record).
starts_in(Record, Type, Value) :- declares(Slot, Type, [/address, 0, 0, _], /proven, Record), store(Store, Value, Slot), surely(Store, Value).

# In a value. The optimizer lets one value stand for every variable with the same bits, so a
# variable does not overrule the IR: a float stays one, and a pointer is no Integer.

held(Value, fn:minus(Shift), [Shape, Start, fn:least(Size, fn:plus(Bytes, Shift))], Grade, Origin) :-
  declares(Value, Shape, [/value, Shift, Start, Size], Grade, Origin), Shift <= 0, size(Value, Bytes), !sealed_float(Value).

held_portion(Portion) :- held(_, _, Portion, _, _).
in_portion(Portion, Fact, Grade) :- held_portion(Portion), Portion = [Shape, Start, Size], cut(Shape, Start, Size, Fact, Grade).

says(Value, fn:further(Fact, At), fn:greatest(Grade, Own), Origin) :-
  held(Value, At, Portion, Grade, Origin), !pointer(Value, _), in_portion(Portion, Fact, Own), Fact = [_, _, _, Type], !foreign(Value, Type).
says(Value, Fact, fn:greatest(Grade, Own), Origin) :-
  held(Value, 0, Portion, Grade, Origin), pointer(Value, Size), Portion = [_, _, Size], in_portion(Portion, Fact, Own),
  Fact = [0, Size, _, _], Fact != [0, Size, /scalar, "Integer"].
