# A module with typed pointers is from LLVM 16 or earlier, mostly 14, and must stay readable for it.

Package verify!

Decl typed_pointers()
  descr [doc("The module writes i8* and not ptr. A rewrite states this if its input does."), example("verify.typed_pointers()"), open()].
typed_pointers() :- whole(), global(Global, _, _), value_type(Global, Pointer), type_element(Pointer, _), !writes_ptr().

writes_ptr() :- operand_type(_, _, Type), opaque(Type).

Decl too_new(Entity, Word) bound [/entity, /string].

unknown_word(Entity, fn:string:concat("the LLVM of a module with typed pointers does not read ", Word)) :- typed_pointers(), too_new(Entity, Word).

too_new(Owner, "ptr") :- opaque(Type), examined_owner(Owner), mentions(Owner, Type).
too_new(Record, "debug records") :- examined_item(Record), dbg_record(Record, _, _), !dbg_intrinsic(Record, _).
too_new(Call, "a call of an intrinsic that is not declared") :- intrinsic_call(Call, Callee, _), !global_type(Callee, _).
too_new(Inst, Word) :- among(Word, "disjoint nneg nusw samesign"), flag(Inst, Word), examined_item(Inst).
too_new(Owner, Name) :-
  among(Name, `allocalign allockind allocptr captures dead_on_return dead_on_unwind initializes memory noext nofpclass
               optdebug range writable`), has(Owner, _, Name, _).

opaque(Pointer) :- type_kind(Pointer, "pointer"), !type_element(Pointer, _).
opaque(Type) :- opaque(Element), type_element(Type, Element).
opaque(Type) :- opaque(Field), type_field(Type, _, Field).

Decl mentions(Owner, Type) descr [deferred()] bound [fn:Union(/inst, /global), /type].
mentions(Global, Type) :- global_type(Global, Type).
mentions(Inst, Type) :- inst(Inst, _, _), value_type(Inst, Type).
mentions(Inst, Type) :- inst(Inst, _, _), operand_type(Inst, _, Type).
