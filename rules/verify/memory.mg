# Addresses, and the instructions that use memory.

Package verify!

flaw(User, fn:string:concat("an index must be an integer or a vector of integers, not ", Type)) :-
  typed(User, "getelementptr", Index, Type), Index > 0, !is(Type, /integers).
flaw(User, fn:string:concat("getelementptr cannot step through ", Type, ", which has no size")) :-
  unsized(Type), type_operand(User, Type), examined(User, "getelementptr"), operand(User, 1, _).
flaw(User, "the vectors of a getelementptr must have one length") :-
  lanes(Type, Count), Count != 0, typed(User, "getelementptr", _, Type), value_type(User, Result), !lanes(Result, Count).

# The type that an index of a getelementptr selects from. Index 1 steps over whole objects.
indexed(User, 2, Type) :- examined(User, "getelementptr"), operand(User, 2, _), type_operand(User, Type).
indexed(User, Next, Part) :- steps_to(User, Index, Part), Next = fn:plus(Index, 1), operand(User, Next, _).

steps_to(User, Index, Element) :- indexed(User, Index, Type), sequence(Type, Element).
steps_to(User, Index, Field) :-
  indexed(User, Index, Struct), type_kind(Struct, "struct"), operand(User, Index, Value), field_number(Value, Number), type_field(Struct, Number, Field).

Decl field_number(Constant, Number) descr [deferred(), mode("+", "-")] bound [/value, /number].
field_number(Constant, Number) :- int_value(Constant, Number), value_type(Constant, Type), type_bits(Type, 32).
field_number(Vector, Number) :- mask(Vector), operand(Vector, 0, Element), int_value(Element, Number).
field_number(Vector, 0) :- mask(Vector), constant(Vector, "zeroinitializer").

flaw(User, fn:string:concat("operand ", Index, " selects nothing in ", Type, "; a struct's index must be a constant i32 that is in range")) :-
  indexed(User, Index, Type), !steps_to(User, Index, _).

flaw(Alloca, fn:string:concat("alloca needs a type with a size, not ", Type)) :- unsized(Type), type_operand(Alloca, Type), examined(Alloca, "alloca").

# With typed pointers, the pointer says what is accessed.

flaw(User, fn:string:concat(Pointer, " does not point to ", Type)) :-
  pointee(Pointer, Pointee), accesses(User, Pointer, Type), Pointee != Type.

Decl accesses(User, Pointer, Type) descr [deferred()] bound [fn:Union(/inst, /constant), /type, /type].
accesses(Load, Pointer, Type) :- typed(Load, "load", 0, Pointer), value_type(Load, Type).
accesses(Store, Pointer, Type) :- typed(Store, "store", 1, Pointer), operand_type(Store, 0, Type).
accesses(Update, Pointer, Type) :- among(Opcode, "cmpxchg atomicrmw"), typed(Update, Opcode, 0, Pointer), operand_type(Update, 1, Type).
accesses(User, Pointer, Type) :- typed(User, "getelementptr", 0, Pointer), type_operand(User, Type).

# Atomic operations

ordered(Inst, Opcode, Ordering) :- property(Inst, "ordering", Ordering), examined(Inst, Opcode).

forbids("load", Ordering) :- among(Ordering, "release acq_rel").
forbids("store", Ordering) :- among(Ordering, "acquire acq_rel").
forbids("fence", "monotonic").
forbids(Opcode, "unordered") :- among(Opcode, "fence cmpxchg atomicrmw").

flaw(Inst, fn:string:concat(Opcode, " cannot have the ordering ", Ordering)) :- ordered(Inst, Opcode, Ordering), forbids(Opcode, Ordering).
flaw(Inst, fn:string:concat("a cmpxchg that fails cannot have the ordering ", Ordering)) :-
  examined(Inst, "cmpxchg"), property(Inst, "failure_ordering", Ordering), among(Ordering, "unordered release acq_rel").
flaw(Inst, "only an atomic access has an ordering") :- ordered(Inst, Opcode, _), among(Opcode, "load store"), !flag(Inst, "atomic").
flaw(Inst, fn:string:concat("an atomic access needs its ", Name)) :-
  flag(Inst, "atomic"), examined(Inst, _), among(Name, "ordering align"), !property(Inst, Name, _).
flaw(Inst, fn:string:concat("an atomic access needs ", Words, ", not ", Type)) :-
  ordered(Inst, _, _), accesses(Inst, _, Type), !is(Type, /atomic), class(/atomic, Words).

updates("xchg", /atomic).
updates(Operation, /integer) :- among(Operation, "add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat").
updates(Operation, /floats) :- among(Operation, "fadd fsub fmax fmin fmaximum fminimum fmaximumnum fminimumnum").

flaw(Inst, fn:string:concat("atomicrmw ", Operation, " needs ", Words, ", not ", Type)) :-
  typed(Inst, "atomicrmw", 1, Type), property(Inst, "operation", Operation), updates(Operation, Class), !is(Type, Class), class(Class, Words).
unknown_word(Inst, fn:string:concat("atomicrmw has no operation ", Operation)) :-
  examined(Inst, "atomicrmw"), property(Inst, "operation", Operation), !updates(Operation, _).
