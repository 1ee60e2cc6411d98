# A module with typed pointers must keep to them.

Package verify!

Decl typed_pointers()
  descr [doc("The module writes i8* and not ptr. A rewrite states this if its input does."), example("verify.typed_pointers()"), open()].
typed_pointers() :- whole(), global(Global, _, _), value_type(Global, Pointer), type_element(Pointer, _), !writes_ptr().

writes_ptr() :- operand_type(_, _, Type), opaque(Type).

too_new(Owner, "ptr") :- typed_pointers(), opaque(Type), examined_owner(Owner), mentions(Owner, Type).

opaque(Pointer) :- type_kind(Pointer, "pointer"), !type_element(Pointer, _).
opaque(Type) :- opaque(Element), type_element(Type, Element).
opaque(Type) :- opaque(Field), type_field(Type, _, Field).

Decl mentions(Owner, Type) descr [deferred()] bound [fn:Union(/inst, /global), /type].
mentions(Global, Type) :- global_type(Global, Type).
mentions(Inst, Type) :- inst(Inst, _, _), value_type(Inst, Type).
mentions(Inst, Type) :- inst(Inst, _, _), operand_type(Inst, _, Type).
