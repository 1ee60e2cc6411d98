# Type-based alias metadata: scalar and struct-path tags, in the old and the size-aware format,
# and !tbaa.struct. A scalar type is the shape [/tbaa, Name], and a struct type is its node.
#
# Julia's tags and the targets in clang's "p1 double" are read too. A tag on a call such as tanh is about
# errno, and says nothing.

Package types!

Decl tbaa_name(Name, Type, Bytes)
  descr [doc(`What a TBAA type of this name holds: "Integer", "Pointer" or a format such as "Float@double". Bytes is its size, or 0 for that of a pointer. A type without a row has its parent's.`),
         example(`types.tbaa_name(Name, "Pointer", _)`), open()]
  bound [/string, /string, /number].
tbaa_name(Name, "Integer", Bytes) :- :list:member([Name, Bytes], [
  ["bool", 1], ["_Bool", 1], ["short", 2], ["char16_t", 2], ["wchar_t", 2], ["char32_t", 4], ["long", 0], ["long long", 8], ["__int128", 16],
  ["jtbaa_arraysize", 0], ["jtbaa_arraylen", 0], ["jtbaa_memorylen", 0], ["jtbaa_arrayflags", 2], ["jtbaa_arrayoffset", 4]]).
tbaa_name("int", "Integer", Bytes) :- int_size(Bytes).
tbaa_name(Name, "Pointer", 0) :-
  :list:member(Name, ["any pointer", "vtable pointer", "jtbaa_tag", "jtbaa_arrayptr", "jtbaa_memoryptr"]).
tbaa_name(Name, Type, fn:type_width(Type)) :- :list:member([Name, Type], [
  ["float", "Float@float"], ["double", "Float@double"], ["_Float16", "Float@half"], ["half", "Float@half"], ["__bf16", "Float@bf16"], ["__float128", "Float@fp128"]]).
tbaa_name("long double", Format, Size) :- long_double(Format, Size).

# Tags.

tag(Tag) :- attachment(_, "tbaa", Tag).
tag(Tag) :- copied_field(_, _, _, Tag).

copied_field(List, Offset, Size, Tag) :-
  field_list(List), count_at(List, Index, Offset), fn:mod(Index, 3) = 0, count_at(List, fn:plus(Index, 1), Size),
  node_at(List, fn:plus(Index, 2), Tag).

field_list(List) :- attachment(_, "tbaa.struct", List).

Decl count_at(Node, Index, Number) descr [deferred()].
count_at(Node, Index, Number) :- md_operand(Node, Index, Constant), int_value(Constant, Number), Number >= 0, modest(Number).

Decl node_at(Node, Index, Target) descr [deferred()].
node_at(Node, Index, Target) :- md_operand(Node, Index, Target), md_node(Target, "tuple").

# A scalar tag is its own type.
access_path(Tag, Base, Access, Offset) :- tag(Tag), node_at(Tag, 0, Base), node_at(Tag, 1, Access), count_at(Tag, 2, Offset).
access_path(Tag, Tag, Tag, 0) :- tag(Tag), md_operand_string(Tag, 0, _).

# Types.

tbaa_type(Node) :- access_path(_, Node, _, _).
tbaa_type(Node) :- access_path(_, _, Node, _).
tbaa_type(Node) :- refers(_, Node).

refers(Node, Other) :- tbaa_type(Node), node_at(Node, _, Other).

Decl knot(Node, First) descr [graph("components", "refers")].

# An anonymous root refers to itself, and to nothing else.
cyclic(Node) :- refers(Node, Other), knot(Node, First), knot(Other, First), node_at(Node, 1, _).

old_type(Node, Name) :- tbaa_type(Node), md_operand_string(Node, 0, Name), !cyclic(Node).

new_type(Node, Name, Size) :-
  tbaa_type(Node), node_at(Node, 0, _), count_at(Node, 1, Size), md_operand_string(Node, 2, Name), !cyclic(Node).

type_name(Node, Name) :- old_type(Node, Name).
type_name(Node, Name) :- new_type(Node, Name, _).

# In the old format, a scalar's parent looks like the one field of a struct, and means the same.
parent(Node, Parent) :- old_type(Node, _), node_at(Node, 1, Parent), md_length(Node, Length), Length <= 3, !shifted_field(Node).
parent(Node, Parent) :- new_type(Node, _, _), md_length(Node, 3), node_at(Node, 0, Parent).

shifted_field(Node) :- old_type(Node, _), count_at(Node, 2, Offset), Offset > 0.

known_name(Name, Type, Bytes) :- tbaa_name(Name, Type, Bytes), Bytes > 0, modest(Bytes).
known_name(Name, Type, Word) :- tbaa_name(Name, Type, 0), word(Word).
known_name(Name, "Integer", 1) :- type_name(_, Name), :string:matches(Name, "^(unsigned )?_BitInt\\(").
known_name(Name, "Pointer", Word) :- pointer_name(Name, _), word(Word).

# clang spells a pointer's depth and target: "p2 double" points to a "p1 double".
pointer_name(Name, Target) :- spelled(Name), :string:captures(Name, "^p1 (.+)", [Target]).
pointer_name(Name, fn:string:concat("p", fn:minus(fn:string:to_number(Depth), 1), Rest)) :-
  spelled(Name), :string:captures(Name, "^p([2-9])( .+)", [Depth, Rest]).

spelled(Name) :- type_name(_, Name).
spelled(Name) :- pointer_name(_, Name).

scalar([/tbaa, Name], Bytes, Type, /proven) :- spelled(Name), known_name(Name, Type, Bytes).
shape_size([/tbaa, Name], Bytes) :- spelled(Name), known_name(Name, _, Bytes).

points_to_array([/tbaa, Name], 0, [/tbaa, Target], /guess) :- pointer_name(Name, Target), known_name(Target, _, _).
part([/tbaa, Name], fn:pointer_at(0, [0, Size, /object, Struct]), /conditional, /alone) :-
  pointer_name(Name, Target), only_struct(Target, Struct, Struct), field_end(Struct, Size).

leads_on([/tbaa, Name]) :- pointer_name(Name, Target), only_struct(Target, Struct, Struct).

# C names a struct plainly, but a pointer to it by the mangled name.
struct_name(Struct, Name) :- field(Struct, _, _, _), type_name(Struct, Name).
struct_name(Struct, fn:string:concat("_ZTS", fn:string:len(Name), Name)) :- field(Struct, _, _, _), type_name(Struct, Name).

only_struct(Name, First, Last) :- struct_name(Struct, Name) |> do fn:group_by(Name), let First = fn:min(Struct), let Last = fn:max(Struct).

shape_of(Node, [/tbaa, Name]) :- type_name(Node, Name), known_name(Name, _, _).
shape_of(Node, Shape) :- parent(Node, Parent), type_name(Node, Name), !known_name(Name, _, _), shape_of(Parent, Shape).
shape_of(Struct, Struct) :- field(Struct, _, _, _).

# A field of the old format has no Size of its own: 0.
field(Struct, Offset, Field, 0) :-
  old_type(Struct, _), !parent(Struct, _), node_at(Struct, Index, Field), fn:mod(Index, 2) = 1,
  count_at(Struct, fn:plus(Index, 1), Offset).
field(Struct, Offset, Field, Size) :-
  new_type(Struct, _, _), node_at(Struct, Index, Field), Index >= 3, fn:mod(Index, 3) = 0,
  count_at(Struct, fn:plus(Index, 1), Offset), count_at(Struct, fn:plus(Index, 2), Size), Size > 0.

Decl field_end(Struct, End) descr [fundep([Struct], [End]), merge([End], "max")].
field_end(Struct, Size) :- new_type(Struct, _, Size), field(Struct, _, _, _).
field_end(Struct, fn:plus(Offset, 1)) :- field(Struct, Offset, _, 0).
field_end(Struct, fn:plus(Offset, Bytes)) :- field(Struct, Offset, Field, 0), shape_of(Field, [/tbaa, Name]), known_name(Name, _, Bytes).
field_end(Struct, End) :-
  field(Struct, Offset, Field, 0), shape_of(Field, Inner), field_end(Inner, Bytes), End = fn:plus(Offset, Bytes), modest(End).

shape_size(Struct, Bytes) :- field_end(Struct, Bytes).

# Bit-fields and empty bases share their offset with a neighbour, and long may be narrower than a
# pointer, so the fields meet like a union's.
contains(Struct, Offset, Shape, /shared) :- field(Struct, Offset, Field, 0), shape_of(Field, Shape).
contains(Struct, Offset, Shape, /alone) :- field(Struct, Offset, Field, Size), new_type(Field, _, Size), shape_of(Field, Shape).
part(Struct, fn:further(Fact, Offset), Grade, /alone) :-
  field(Struct, Offset, Field, Size), new_type(Field, _, Each), Size > Each, shape_of(Field, Shape), filled(Shape, Size, Fact, Grade).

# One fact for Size bytes that are filled with a shape.
Decl filled(Shape, Size, Fact, Grade) descr [deferred(), mode("+", "+", "-", "-")].
filled(Shape, Size, [0, Size, fn:if(fn:le(Size, 32), /scalar, [/array, 1, 1, /scalar, 1]), "Integer"], Grade) :-
  whole(Shape, [_, _, /scalar, "Integer"], Grade).
filled(Shape, Size, [0, fn:least(Size, Each), Form, Type], Grade) :-
  whole(Shape, [_, Each, Form, Type], Grade), Type != "Integer", Size < fn:mult(Each, 2).
filled(Shape, Size, [0, fn:minus(Size, fn:mod(Size, Each)), [/array, Each, Each, Form, 1], Type], Grade) :-
  whole(Shape, [_, Each, Form, Type], Grade), Type != "Integer", Type != "Float@fp80", Size >= fn:mult(Each, 2).

# What tags say. One on any other call, such as the int that stands for errno, says nothing.

tagged(Inst, 0, Size, Tag) :- attachment(Inst, "tbaa", Tag), touches(Inst, _, Size).
tagged(Inst, Offset, fn:least(Size, fn:minus(Whole, Offset)), Tag) :-
  attachment(Inst, "tbaa.struct", List), copied_field(List, Offset, Size, Tag), touches(Inst, _, Whole), Offset < Whole, Size > 0.

# An access whose tag is not that of char, which may alias anything.
Decl typed_access(Inst) descr [deferred(), mode("+")].
typed_access(Inst) :- attachment(Inst, "tbaa", Tag), access_path(Tag, _, Access, _), !type_name(Access, "omnipotent char").

access_shape(Tag, Shape) :- access_path(Tag, _, Access, _), shape_of(Access, Shape).

tagged_size(Tag, Size) :- tagged(_, _, Size, Tag).
tag_filling(Tag, Size, Fact, Grade) :- tagged_size(Tag, Size), access_shape(Tag, Shape), filled(Shape, Size, Fact, Grade).

# A pointer with a target goes by its leaves.
tag_fact(Tag, Size, Fact, Grade) :- tag_filling(Tag, Size, Fact, Grade), !one_pointer(Fact, _).
tag_fact(Tag, Size, Leaf, Grade) :- tag_filling(Tag, Size, Fact, _), one_pointer(Fact, Pointer), leaf(Pointer, Leaf, Grade).

Decl one_pointer(Fact, Shape) descr [deferred(), mode("+", "-")].
one_pointer([_, _, /object, Shape], Shape) :- scalar(Shape, _, _, _).

Decl tag_says(Inst, Fact, Grade) bound [/inst, /fact, /grade].
tag_says(Inst, fn:further(Fact, Offset), fn:greatest(Grade, fn:tag_grade(Inst))) :- tagged(Inst, Offset, Size, Tag), tag_fact(Tag, Size, Fact, Grade).
tag_says(Inst, [0, Size, /scalar, "Integer"], fn:tag_grade(Inst)) :-
  enum_tag(Tag), attachment(Inst, "tbaa", Tag), access(Inst, _, Value), integral(Value, Size).

# An optimiser may load both arms of a choice with their tags, though only the chosen one has that type.
Decl tag_grade(Inst, Grade) descr [deferred(), mode("+", "-")] bound [/inst, /grade].
tag_grade(Inst, /proven) :- !loaded_early(Inst).
tag_grade(Inst, /conditional) :- loaded_early(Inst).

loaded_early(Load) :-
  optional(Select, Index), op(Select, "select"), operand(Select, Index, Load), inst(Load, Block, "load"), optimized(Block), !needed_anyway(Load).

Decl needed_anyway(Load) descr [deferred(), mode("+")].
needed_anyway(Load) :- operand(User, Index, Load), inst(User, _, _), !optional(User, Index).

# A C++ enum has its mangled name, and char as its parent.
enum_tag(Tag) :-
  access_path(Tag, _, Access, _), type_name(Access, Name), :string:starts_with(Name, "_ZTS"), parent(Access, _),
  !shape_of(Access, _).

tagged_place(Inst, Region, Delta, Reach) :- tagged(Inst, _, _, _), touched(Inst, Region, Delta, Reach).

seed([Region, fn:further(Fact, Delta)], fn:greatest(Grade, Reach), Inst) :- tag_says(Inst, Fact, Grade), tagged_place(Inst, Region, Delta, Reach).
says(Value, Fact, fn:greatest(Grade, Reach), Inst) :-
  tag_says(Inst, Fact, Grade), Fact = [_, _, Form, Type], Form != /object, access(Inst, _, Value), !sealed_float(Value), !foreign(Value, Type),
  guard(Inst, Value, Reach).
says(Call, Fact, /guess, Call) :-
  masked(Call, _, Call), attachment(Call, "tbaa", Tag), access_shape(Tag, Shape), size(Call, Size), filled(Shape, Size, Fact, _).

# The struct that the accessed field is part of. C programs reach one struct through another that
# merely starts alike, so its other fields are not proven.
seed([Region, [fn:minus(Delta, Offset), Size, /object, Base]], /conditional, Inst) :-
  attachment(Inst, "tbaa", Tag), access_path(Tag, Base, Access, Offset), Base != Access, field_end(Base, Size),
  tagged_place(Inst, Region, Delta, _), !declared(Region, _), branches_count().

# Julia tags a call with what its result points to, and a copy of unknown length has an element.
suggests(Call, Element) :- tagged_call(Call, Element), pointer(Call, _), !transfer(Call, _, _, _).
suggests(Pointer, Element) :- tagged_call(Call, Element), covers(Call, Pointer, Length), !fixed(Length, _).

tagged_call(Call, Element) :- call(Call, _), attachment(Call, "tbaa", Tag), access_shape(Tag, Shape), whole(Shape, Element, _).

# Broken metadata.

malformed(Node, "this TBAA type is its own ancestor or field") :- cyclic(Node).
malformed(Tag, "a TBAA tag needs a base type, an access type and an offset") :- tag(Tag), !access_path(Tag, _, _, _).
malformed(Node, "a TBAA type needs a name, or a parent, a size and a name") :-
  tbaa_type(Node), !type_name(Node, _), !cyclic(Node), !refers(Node, Node), md_length(Node, Length), Length > 1.
malformed(Struct, "each field of a TBAA struct needs a type and an offset") :-
  old_type(Struct, _), md_length(Struct, Length), Length > 3, md_operand(Struct, Index, _), !sound_field(Struct, Index).
malformed(List, "!tbaa.struct needs an offset, a size and a tag for each field") :-
  field_list(List), md_length(List, Length), !sound_list(List, Length).

sound_field(Struct, Index) :-
  old_type(Struct, _), node_at(Struct, First, _), fn:mod(First, 2) = 1, Second = fn:plus(First, 1), count_at(Struct, Second, _),
  :list:member(Index, [First, Second]).

# The triples before Index are sound. LLVM writes null for a field that has no tag.
sound_list(List, 0) :- field_list(List).
sound_list(List, fn:plus(Index, 3)) :-
  sound_list(List, Index), count_at(List, Index, _), count_at(List, fn:plus(Index, 1), _), !count_at(List, fn:plus(Index, 2), _).
