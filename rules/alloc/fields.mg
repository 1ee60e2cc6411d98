# The field in the source that an access names. Pack source reads it off the types along the
# address. The variable that an allocation holds tells more: it names the field behind a plain
# int pointer, and the struct around the one that a function was given.

Package alloc!

Decl variable(Object, Variable)
  descr [doc("The DIGlobalVariable or DILocalVariable that an allocation holds, whole."),
         example("alloc.variable(Object, Variable), source.name(Variable, Name)")]
  bound [/value, /metadata].
variable(Global, Variable) :- source.global_variable(Global, Variable).
variable(Object, Variable) :- storage.piece(Record, Object, /address, 0, /whole), evident(Object, _), dbg_variable(Record, Variable).

# Where an operation lies in the struct, or the array of structs, that an allocation holds.
in_record(Inst, Mode, Object, Record, Offset) :- offsets(Inst, Mode, Object, Offset, _, 0), holds_record(Object, Record, /one).
in_record(Inst, Mode, Object, Record, fn:mod(fn:plus(fn:mod(First, Size), Size), Size)) :-
  offsets(Inst, Mode, Object, First, _, Stride), holds_record(Object, Record, /array), source.size(Record, Size), Size > 0,
  fn:mod(Stride, Size) = 0.

holds_record(Object, Type, /one) :- variable(Object, Variable), source.variable_type(Variable, Type), source.kind(Type, "struct").
holds_record(Object, Element, /array) :-
  variable(Object, Variable), source.variable_type(Variable, Type), source.element(Type, Element), source.kind(Element, "struct").

source.wanted(Record, Offset) :- in_record(_, _, _, Record, Offset).

variable_field(Inst, Mode, Object, fn:string:concat(Title, Path)) :-
  in_record(Inst, Mode, Object, Record, Offset), source.field_at(Record, Offset, Path, Leaf), source.title(Record, Title),
  spans(Inst, Mode, _, Bytes), source.size(Leaf, Size), Bytes <= Size, !ambiguous(Record, Offset).

# Members of a union, and bit-fields, share bytes. The instruction itself tells them apart.
ambiguous(Record, Offset) :- inside(Record, Offset, Type, _), source.kind(Type, "union").
ambiguous(Record, Offset) :- inside(Record, Offset, Type, _), source.variant(Type, _, _, _).
ambiguous(Record, Offset) :-
  inside(Record, Offset, Type, Bit), source.part_at(Type, Bit, Member, _, _, _), source.bit_field(Member).

inside(Record, Offset, Record, fn:mult(Offset, 8)) :- in_record(_, _, _, Record, Offset), Offset >= 0.
inside(Record, Offset, Inner, fn:minus(Bit, Start)) :-
  inside(Record, Offset, Type, Bit), source.kind(Type, "struct"), !source.variant(Type, _, _, _),
  source.part_at(Type, Bit, _, Start, _, Inner).
inside(Record, Offset, Element, fn:mod(Bit, Bits)) :-
  inside(Record, Offset, Array, Bit), source.element(Array, Element), source.bits(Element, Bits), Bits > 0.

Decl field(Inst, Mode, Object, Field)
  descr [doc(`A source field that an access of an Object touches, where debug info tells: the outermost struct known and a path, such as "queue.slots[].key". Object may be /unknown.`),
         example("alloc.access(Inst, Mode, Object, Offset, Size), alloc.field(Inst, Mode, Object, Field)")]
  bound [/inst, /string, fn:Union(/value, /name), /string].
field(Inst, Mode, Object, Field) :- variable_field(Inst, Mode, Object, Field).
field(Inst, Mode, Object, Field) :-
  touches(Inst, Mode, Object), !variable_field(Inst, Mode, Object, _), source.field(Inst, Mode, Field).
field(Inst, Mode, /unknown, Field) :- unknown(Inst, Mode), source.field(Inst, Mode, Field).
