# The class of the object in a virtual call, as debug info gives it.
#
# Types start at variables and at the results of functions, and follow loads and offsets. A value may
# have several, as when it is cast or an inlined method has it for this: then each counts.

Package calls!

static_class(Object, Name) :- has_class(Object, Name), !unclear(Object).

# What is chosen among objects has all their classes, unless it has one of its own.
has_class(Object, Name) :- own_class(Object, Name).
has_class(Choice, Name) :- inherits(Choice, Option), has_class(Option, Name).

unclear(Object) :- object(Object), !own_class(Object, _), !inherits(Object, _).
unclear(Choice) :- inherits(Choice, Option), unclear(Option).

inherits(Choice, Option) :- object(Choice), !own_class(Choice, _), same_as(Choice, Option), !constant(Option, "null").

object(Object) :- may_be_vtable(_, Object).
object(Source) :- object(Object), same_as(Object, Source).

own_class(Object, Name) :-
  object(Object), points_into(Object, Type, Offset), part(Type, Offset, Class, 0), polymorphic(Class), source.qualified_name(Class, Name).

# The values whose types bear on an object's.
asked(Object) :- object(Object).
asked(Address) :- asked(Value), opcode(Value, Opcode), :list:member(Opcode, ["load", "getelementptr", "bitcast"]), operand(Value, 0, Address).

points_into(Global, Type, 0) :- asked(Global), source.global_variable(Global, Variable), source.variable_type(Variable, Type).
points_into(Slot, Type, fn:div(Bit, 8)) :- described(Slot, /address, Type, Bit).
points_into(Pointer, Pointee, 0) :- read_from(Pointer, Type, Offset), part(Type, Offset, Field, 0), source.pointee(Field, Pointee).
points_into(Cast, Type, Offset) :- asked(Cast), pointer.cast(Cast, Source), points_into(Source, Type, Offset).
points_into(Gep, Type, fn:plus(Offset, Bytes)) :-
  asked(Gep), layout.gep_constant_part(Gep, Bytes), fn:bit:signed(Bytes, 32) = Bytes, !layout.gep_stride(Gep, _, _, 1), !dead(Gep),
  operand(Gep, 0, Base), points_into(Base, Type, Offset).
points_into(Gep, Base, 0) :-
  to_virtual_base(Gep, Object, Back), points_into(Object, Type, Offset), part(Type, Offset, Class, 0), shares_vtable(Class, Heir),
  virtual_base(Heir, Back, Base).
# Storage may be used again for an object of another class.
points_into(Object, Class, 0) :-
  asked(Object), call_arg(Call, 0, Object), call(Call, Constructor), global(Constructor, _, Symbol), :string:matches(Symbol, "^_ZN.*C[12][EI]"),
  source.signature(Constructor, 1, This), source.pointee(This, Class).

# Unreachable code may compute an address from itself.
dead(Gep) :- asked(Gep), inst(Gep, Block, "getelementptr"), !cfg.reachable(Block).

# A pointer that was copied from a byte of a type.
read_from(Pointer, Type, fn:div(Bit, 8)) :- described(Pointer, /value, Type, Bit).
read_from(Load, Type, Offset) :- asked(Load), inst(Load, _, "load"), operand(Load, 0, Address), points_into(Address, Type, Offset).
read_from(Call, Type, 0) :- asked(Call), call(Call, Function), source.signature(Function, 0, Type).

described(Value, Form, Type, Bit) :-
  asked(Value), !constant(Value, _), storage.piece(Record, Value, Form, 0, Fragment), storage.start(Fragment, Bit),
  dbg_variable(Record, Variable), source.variable_type(Variable, Type).

to_virtual_base(Gep, Object, fn:minus(0, Bytes)) :-
  asked(Gep), layout.gep_stride(Gep, 1, Distance, 1), operand(Gep, 0, Object), inst(Distance, _, "load"), operand(Distance, 0, Entry),
  adds(Entry, Table, Bytes), Bytes < 0, inst(Table, _, "load"), operand(Table, 0, Object).

shares_vtable(Class, Class) :- part(_, _, Class, 0), polymorphic(Class).
shares_vtable(Class, Base) :- shares_vtable(Class, Middle), source.base(Middle, _, 0, Base).

# The members, bases and elements around a byte of a type, down to the first polymorphic class that starts
# there. Nothing tells which member of a union is in use.
part(Type, Offset, Type, Offset) :- points_into(_, Type, Offset).
part(Type, Offset, Type, Offset) :- read_from(_, Type, Offset).
part(Type, Offset, Inner, fn:minus(Within, fn:div(Start, 8))) :-
  part(Type, Offset, Outer, Within), Within >= 0, source.kind(Outer, "struct"), !starts_object(Outer, Within),
  source.part_at(Outer, fn:mult(Within, 8), _, Start, _, Inner).
part(Type, Offset, Class, Within) :- part(Type, Offset, Declared, Within), definition(Declared, Class).
part(Type, Offset, Element, fn:mod(Within, Size)) :- part(Type, Offset, Array, Within), source.element(Array, Element), source.size(Element, Size), Size > 0.
part(Pointer, Offset, Pointer, fn:mod(Offset, Size)) :-
  part(Pointer, Offset, Pointer, Offset), source.kind(Pointer, "pointer"), source.size(Pointer, Size), Size > 0.

Decl starts_object(Type, Offset) descr [deferred(), mode("+", "+")].
starts_object(Class, 0) :- polymorphic(Class).
