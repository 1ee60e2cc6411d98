# The field in the source that an access names, from debug info. There are two witnesses: the
# variable that an allocation holds, and the declared type of the pointer that the address is
# computed from. Only the second knows the heap. Neither says anything of soundness: an access
# through a cast, or through a pointer that debug info has lost, has no field.

Package alloc!

Decl variable(Object, Variable)
  descr [doc("The DIGlobalVariable or DILocalVariable that an allocation holds, whole."),
         example("alloc.variable(Object, Variable), source.name(Variable, Name)")]
  bound [/value, /metadata].
variable(Object, Variable) :- lives_at(Object, Variable), evident(Object, _).

Decl lives_at(Pointer, Variable) descr [private()] bound [/value, /metadata].
lives_at(Global, Variable) :- source.global_variable(Global, Variable).
lives_at(Pointer, Variable) :- dbg_record(Record, _, "declare"), whole(Record, Variable), dbg_operand(Record, 0, Pointer).
lives_at(Pointer, Variable) :-
  dbg_address(Record, Pointer), dbg_assign(Record, _, Expression), md_length(Expression, 0), whole(Record, Variable).

Decl whole(Record, Variable) descr [private(), deferred(), mode("+", "-")] bound [/record, /metadata].
whole(Record, Variable) :- dbg_expression(Record, Expression), md_length(Expression, 0), dbg_variable(Record, Variable).

# A pointer lies Offset bytes into a Type, if all variable indices are 0. Indexed is 1 if one
# of those may move it within the type.
Decl typed(Pointer, Type, Offset, Indexed) descr [private()] bound [/value, /metadata, /number, /number].
typed(Pointer, Unit, 0, 0) :- lives_at(Pointer, Variable), source.variable_type(Variable, Type), unit(Type, Unit), !inert(Pointer).
typed(Pointer, Unit, 0, 0) :- declared_as(Pointer, PointerType), source.pointee(PointerType, Type), unit(Type, Unit).
typed(Cast, Type, Offset, Indexed) :- typed(Pointer, Type, Offset, Indexed), recast(Pointer, Cast).
typed(Gep, Type, Sum, fn:greatest(Before, Indexed)) :-
  typed(Base, Type, Offset, Before), derived(Base, Gep, Step, Stride), extent(Type, Size),
  wrapped(Gep, Size, fn:wrap:plus(Offset, Step), Sum), Sum >= 0, Sum < 4294967296, Indexed = fn:least(fn:mod(Stride, Size), 1).

# An array counts as its element.
Decl unit(Type, Unit) descr [private(), deferred(), mode("+", "-")] bound [/metadata, /metadata].
unit(Array, Element) :- source.element(Array, Element).
unit(Type, Type) :- !source.element(Type, _).

Decl declared_as(Pointer, Type) descr [private()] bound [/value, /metadata].
declared_as(Pointer, Type) :-
  :list:member(Kind, ["value", "assign"]), dbg_record(Record, _, Kind), whole(Record, Variable), dbg_operand(Record, 0, Pointer),
  !inert(Pointer), source.variable_type(Variable, Type), source.kind(Type, "pointer").
declared_as(Call, Type) :- direct(Call, Function), source.signature(Function, 0, Type).
declared_as(Load, Leaf) :- typed(Pointer, Type, Offset, _), pointer_load(Load, Pointer), starts_with(Type, fn:mult(Offset, 8), Leaf).

Decl pointer_load(Load, Pointer) descr [private()] bound [/inst, /value].
pointer_load(Load, Pointer) :- inst(Load, _, "load"), pointer(Load), operand(Load, 0, Pointer).

Decl recast(Pointer, Cast) descr [private()] bound [/value, /value].
recast(Pointer, Cast) :- :list:member(Opcode, ["bitcast", "addrspacecast"]), opcode(Cast, Opcode), operand(Cast, 0, Pointer).
recast(Pointer, Call) :- models(Call, /same), operand(Call, 0, Pointer).

# Stride divides those of all variable indices. Unreachable code may step a pointer from itself.
Decl derived(Base, Gep, Step, Stride) descr [private()] bound [/value, /value, /number, /number].
derived(Base, Gep, Step, fn:list:get(Shift, 2)) :-
  layout.gep_constant_part(Gep, Step), gep_shift(Gep, Shift), operand(Gep, 0, Base), !dead(Gep).

Decl dead(Inst) descr [private(), deferred(), mode("+")] bound [/value].
dead(Inst) :- inst(Inst, Block, _), !cfg.reachable(Block).

Decl extent(Type, Bytes) descr [private()] bound [/metadata, /number].
extent(Type, Bytes) :- source.size(Type, Bytes), Bytes > 0.

# In an array of the type, each element is like the first.
Decl wrapped(Gep, Size, Offset, Inner) descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/value, /number, /number, /number].
wrapped(Gep, Size, Offset, fn:mod(fn:plus(fn:mod(Offset, Size), Size), Size)) :- steps_by(Gep, Size).
wrapped(Gep, Size, Offset, Offset) :- !steps_by(Gep, Size).

Decl steps_by(Gep, Bytes) descr [private()] bound [/value, /number].
steps_by(Gep, Bytes) :- opcode(Gep, "getelementptr"), type_operand(Gep, Type), layout.size(Type, Bytes).
steps_by(Gep, Bytes) :- layout.gep_result_type(Gep, Type), type_operand(Gep, Array), type_element(Array, Type), layout.size(Type, Bytes).

# The pointer type that starts at a bit of a type, at any depth. Of a union, any member counts.

Decl probe(Type, Bit) descr [private()] bound [/metadata, /number].
probe(Type, fn:mult(Offset, 8)) :- typed(Pointer, Type, Offset, _), pointer_load(_, Pointer).
probe(Inner, InnerBit) :- descends(_, _, Inner, InnerBit).

Decl descends(Type, Bit, Inner, InnerBit) descr [private()] bound [/metadata, /number, /metadata, /number].
descends(Type, Bit, Inner, fn:minus(Bit, Start)) :- probe(Type, Bit), source.part_at(Type, Bit, _, Start, _, Inner).
descends(Array, Bit, Element, fn:mod(Bit, fn:mult(Size, 8))) :- probe(Array, Bit), source.element(Array, Element), extent(Element, Size).

Decl starts_with(Type, Bit, Pointer) descr [private()] bound [/metadata, /number, /metadata].
starts_with(Type, 0, Type) :- probe(Type, 0), source.kind(Type, "pointer").
starts_with(Type, Bit, Pointer) :- descends(Type, Bit, Inner, InnerBit), starts_with(Inner, InnerBit, Pointer).

# Where an operation starts, in a struct or union. An array of them counts as its element.

Decl in_record(Type, Offset, Record, Inner)
  descr [private(), deferred(), mode("+", "+", "-", "-")] bound [/metadata, /number, /metadata, /number].
in_record(Type, Offset, Type, Offset) :- record(Type).
in_record(Array, Offset, Element, fn:mod(Offset, Size)) :- source.element(Array, Element), record(Element), extent(Element, Size).

Decl record(Type) descr [private()] bound [/metadata].
record(Type) :- :list:member(Kind, ["struct", "union"]), source.kind(Type, Kind).

Decl by_object(Inst, Mode, Object, Record, Offset) descr [private()] bound [/inst, /string, /value, /metadata, /number].
by_object(Inst, Mode, Object, Record, Inner) :-
  offsets(Inst, Mode, Object, Offset, _, 0), Offset >= 0,
  variable(Object, Variable), source.variable_type(Variable, Type), in_record(Type, Offset, Record, Inner).

Decl by_pointer(Inst, Mode, Record, Offset) descr [private()] bound [/inst, /string, /metadata, /number].
by_pointer(Inst, Mode, Record, Offset) :- pointer_place(Inst, Mode, Record, Offset, 0).
by_pointer(Inst, Mode, Record, Offset) :-
  pointer_place(Inst, Mode, Record, Offset, 1), source.field_at(Record, Offset, Path, _), :string:contains(Path, "[]").

Decl pointer_place(Inst, Mode, Record, Offset, Indexed) descr [private()] bound [/inst, /string, /metadata, /number, /number].
pointer_place(Inst, Mode, Type, Offset, Indexed) :- spans(Inst, Mode, Pointer, _), typed(Pointer, Type, Offset, Indexed), record(Type).

source.wanted(Record, Offset) :- by_object(_, _, _, Record, Offset).
source.wanted(Record, Offset) :- pointer_place(_, _, Record, Offset, _).

Decl spelled(Record, Offset, Field) descr [private()] bound [/metadata, /number, /string].
spelled(Record, Offset, fn:string:concat(Title, Path)) :- source.field_at(Record, Offset, Path, _), source.name(Record, Title).

Decl field(Inst, Mode, Object, Field)
  descr [doc(`The field at which an access of an Object starts, where debug info tells: the outermost known type and a path, such as "queue.slots[].key". Object may be /unknown.`),
         example("alloc.access(Inst, Mode, Object, Offset, Size), alloc.field(Inst, Mode, Object, Field)")]
  bound [/inst, /string, fn:Union(/value, /name), /string].
field(Inst, Mode, Object, Field) :- by_object(Inst, Mode, Object, Record, Offset), spelled(Record, Offset, Field).
field(Inst, Mode, Object, Field) :- outermost(Inst, Mode, Field), touches(Inst, Mode, Object), !by_object(Inst, Mode, Object, _, _).
field(Inst, Mode, /unknown, Field) :- outermost(Inst, Mode, Field), unknown(Inst, Mode).

Decl outermost(Inst, Mode, Field) descr [private()] bound [/inst, /string, /string].
outermost(Inst, Mode, fn:list:get(Best, 2)) :- largest_view(Inst, Mode, Best).

Decl largest_view(Inst, Mode, View) descr [private()] bound [/inst, /string, /any].
largest_view(Inst, Mode, Best) :-
  by_pointer(Inst, Mode, Record, Offset), extent(Record, Size), spelled(Record, Offset, Field), View = [Size, fn:string:len(Field), Field]
  |> do fn:group_by(Inst, Mode), let Best = fn:max(View).

# Every member that an operation's bytes overlap. A run of bits is narrowed to each part that it meets.

Decl run(Inst, Mode, Run) descr [private()] bound [/inst, /string, /list].
run(Inst, Mode, [Record, fn:mult(Offset, 8), fn:mult(fn:plus(Offset, fn:least(Bytes, Endless)), 8)]) :-
  starts_in(Inst, Mode, Record, Offset), spans(Inst, Mode, _, Bytes), Bytes > 0, endless(Endless).

Decl starts_in(Inst, Mode, Record, Offset) descr [private()] bound [/inst, /string, /metadata, /number].
starts_in(Inst, Mode, Record, Offset) :- by_object(Inst, Mode, _, Record, Offset).
starts_in(Inst, Mode, Record, Offset) :- by_pointer(Inst, Mode, Record, Offset).

Decl within(Run, Type, From, To) descr [private()] bound [/list, /metadata, /number, /number].
within(Run, fn:list:get(Run, 0), fn:list:get(Run, 1), fn:list:get(Run, 2)) :- run(_, _, Run).
within(Run, Inner, fn:greatest(fn:minus(From, Start), 0), fn:least(fn:minus(To, Start), Bits)) :- meets(Run, _, From, To, _, Start, Bits, Inner).
within(Run, Element, First, Last) :- in_elements(Run, Element, First, Last, Bits), Last <= Bits.
within(Run, Element, 0, Bits) :- in_elements(Run, Element, _, Last, Bits), Last > Bits.

Decl in_elements(Run, Element, From, To, Bits) descr [private()] bound [/list, /metadata, /number, /number, /number].
in_elements(Run, Element, First, fn:plus(First, fn:minus(To, From)), Bits) :-
  within(Run, Array, From, To), source.element(Array, Element), extent(Element, Size), Bits = fn:mult(Size, 8), First = fn:mod(From, Bits).

# A short run looks its bytes up; a long one tries all members and bases.
Decl meets(Run, Owner, From, To, Part, Start, Bits, Inner)
  descr [private()] bound [/list, /metadata, /number, /number, /metadata, /number, /number, /metadata].
meets(Run, Owner, From, To, Part, Start, Bits, Inner) :-
  within(Run, Owner, From, To), record(Owner), small(Step), Bit = fn:plus(From, Step), Bit < To, source.part_at(Owner, Bit, Part, Start, Bits, Inner).
meets(Run, Owner, From, To, Part, Start, Bits, Inner) :-
  within(Run, Owner, From, To), fn:minus(To, From) > 64, part(Owner, Part, Start, Bits, Inner), Start < To, From < fn:plus(Start, Bits).

Decl small(Bit) descr [private()] bound [/number].
small(0).
small(fn:plus(Bit, 1)) :- small(Bit), Bit < 63.

Decl part(Owner, Part, Start, Bits, Inner) descr [private()] bound [/metadata, /metadata, /number, /number, /metadata].
part(Owner, Part, Start, Bits, Inner) :- source.member(Owner, Part, Start, Bits, Inner).
part(Owner, Part, Start, Bits, Inner) :- source.base(Owner, Part, Start, Inner), source.bits(Inner, Bits).

Decl member(Inst, Mode, Struct, Member)
  descr [doc("A member whose bytes an operation covers, at any depth, by its name and that of its struct, class or union. A copy of a struct covers them all."),
         example(`alloc.member(Inst, "write", Struct, Member)`)]
  bound [/inst, /string, /string, /string].
member(Inst, Mode, Struct, Name) :- run(Inst, Mode, Run), covers(Run, Struct, Name).

Decl covers(Run, Struct, Member) descr [private()] bound [/list, /string, /string].
covers(Run, Struct, Name) :- meets(Run, Owner, _, _, Part, _, _, _), source.name(Part, Name), source.name(Owner, Struct).
