# The single steps by which one pointer is made from another. An analysis that wants another
# closure than pointer.base builds it from these.

Package pointer!

Decl cast(Pointer, Source)
  descr [doc("A pointer that is another under a new type or name: a bitcast or addrspacecast, as instruction or constant, an alias, or a wrapper such as no_cfi."),
         example("pointer.cast(Pointer, Source)")]
  bound [/value, /value].
cast(Cast, Source) :- retypes(Cast), is_pointer(Cast), operand(Cast, 0, Source).
cast(Alias, Source) :- global(Alias, "alias", _), initializer(Alias, Source).
cast(Wrapper, Source) :- :list:member(Kind, ["dso_local_equivalent", "no_cfi", "ptrauth"]), constant(Wrapper, Kind), operand(Wrapper, 0, Source).

# Most modules have none, and then no types are read.
retypes(Cast) :- opcode(Cast, "bitcast").
retypes(Cast) :- opcode(Cast, "addrspacecast").

Decl restated(Pointer, Source)
  descr [doc("A pointer that its own instruction makes from another, with the same address: a cast, a freeze, or a call that returns its argument."),
         example("pointer.restated(Pointer, Source)")]
  bound [/value, /value].
restated(Pointer, Source) :- cast(Pointer, Source).
restated(Freeze, Source) :- inst(Freeze, _, "freeze"), is_pointer(Freeze), operand(Freeze, 0, Source).
restated(Call, Source) :- library.returned(Call, Source), is_pointer(Call).

Decl copy(Pointer, Source)
  descr [doc("A pointer with the address of another: a row of pointer.restated, or a load of an unoptimised local."),
         example("pointer.copy(Pointer, Source)")]
  bound [/value, /value].
copy(Pointer, Source) :- restated(Pointer, Source).
copy(Load, Source) :- ssa.copy(Load, Source), is_pointer(Load).

Decl written_copy(Pointer, Source)
  descr [doc("The rows of pointer.copy that need no control flow: of the unoptimised locals, only those with one store count, whether or not that has run."),
         example("pointer.written_copy(Pointer, Source)")]
  bound [/value, /value].
written_copy(Pointer, Source) :- restated(Pointer, Source).
written_copy(Load, Source) :- ssa.sole_value(Load, Source), is_pointer(Source).

Decl displaced(Pointer, Source)
  descr [doc("A pointer into the same object as another: a getelementptr, or the result of a function such as strchr, which may also be null."),
         example("pointer.displaced(Pointer, Source)")]
  bound [/value, /value].
displaced(Gep, Source) :- opcode(Gep, "getelementptr"), operand(Gep, 0, Source).
displaced(Call, Source) :- library.returns_into(Function, Index), call(Call, Function), call_arg(Call, Index, Source), !library.returned(Call, _).

Decl step(Pointer, Source, Bytes)
  descr [doc("A row of pointer.copy or pointer.displaced, with the bytes that it adds or /unknown. An index counts if pack constant knows it."),
         example("pointer.step(Pointer, Source, Bytes)")]
  bound [/value, /value, fn:Union(/number, /name)].
step(Pointer, Source, 0) :- copy(Pointer, Source).
step(Pointer, Source, fn:if(fn:displacement(Pointer, Bytes), Bytes, /unknown)) :- displaced(Pointer, Source).

displacement(Gep, Bytes) :- layout.gep_offset(Gep, Bytes).
displacement(Gep, fn:wrap:plus(Fixed, Indexed)) :- indexed_part(Gep, Indexed), layout.gep_constant_part(Gep, Fixed).

indexed_part(Gep, Bytes) :-
  index_term(Gep, _, Term), !has_unknown_index(Gep) |> do fn:group_by(Gep), let Bytes = fn:sum(Term).

has_unknown_index(Gep) :- layout.gep_stride(Gep, Position, _, _), !index_term(Gep, Position, _).

index_term(Gep, Position, fn:mult(Number, Stride)) :-
  layout.gep_stride(Gep, Position, Index, Stride), constant.integer(Index, Number), modest(Number), modest(Stride),
  value_type(Index, Type), !type_bits(Type, 1).

# Small enough that a sum of products cannot overflow.
Decl modest(Number) descr [deferred(), mode("+")].
modest(Number) :- fn:bit:signed(Number, 28) = Number.

Decl choice(Pointer, Option)
  descr [doc("A select of pointers or a row of ssa.phi, and one of its inputs as ssa.incoming gives them."),
         example("pointer.choice(Pointer, Option)")]
  bound [fn:Union(/value, /list), fn:Union(/value, /list, /name)].
choice(Select, Option) :- opcode(Select, "select"), is_pointer(Select), operand(Select, Index, Option), Index > 0.
choice(Phi, Option) :- ssa.incoming(Phi, _, Option), is_pointer(Phi).
choice(Join, Option) :- ssa.incoming(Join, _, Option), ssa.join(Join, Variable, _), ssa.variable_type(Variable, Type), pointer_type(Type).

Decl derived(Pointer, Source)
  descr [doc("Any single step: a row of pointer.copy, pointer.displaced or pointer.choice."),
         example("pointer.derived(Pointer, Source)")]
  bound [fn:Union(/value, /list), fn:Union(/value, /list, /name)].
derived(Pointer, Source) :- copy(Pointer, Source).
derived(Pointer, Source) :- displaced(Pointer, Source).
derived(Pointer, Option) :- choice(Pointer, Option).
