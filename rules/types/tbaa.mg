# Type-based alias metadata: scalar and struct-path tags, in the old and the size-aware format,
# and !tbaa.struct. A scalar type is the shape [/tbaa, Name], and a struct type is its node.

Package types!

Decl tbaa_name(Name, Type, Bytes)
  descr [doc(`What a TBAA type of this name holds: "Integer", "Pointer" or a format such as "Float@double". Bytes is its size, or 0 for that of a pointer. A type without a row has its parent's.`),
         example(`types.tbaa_name(Name, "Pointer", _)`), open()]
  bound [/string, /string, /number].
tbaa_name(Name, "Integer", Bytes) :- :list:member(Row, [
    ["bool", 1], ["_Bool", 1], ["short", 2], ["char16_t", 2], ["wchar_t", 2], ["int", 4], ["char32_t", 4], ["long", 0], ["long long", 8], ["__int128", 16],
    ["jtbaa_arraysize", 0], ["jtbaa_arraylen", 0], ["jtbaa_memorylen", 0], ["jtbaa_arrayflags", 2], ["jtbaa_arrayoffset", 4]]),
  Name = fn:list:get(Row, 0), Bytes = fn:list:get(Row, 1).
tbaa_name(Name, "Pointer", 0) :-
  :list:member(Name, ["any pointer", "vtable pointer", "jtbaa_tag", "jtbaa_arrayptr", "jtbaa_memoryptr"]).
tbaa_name("float", "Float@float", 4).
tbaa_name("double", "Float@double", 8).
tbaa_name("_Float16", "Float@half", 2).
tbaa_name("half", "Float@half", 2).
tbaa_name("__bf16", "Float@bf16", 2).
tbaa_name("__float128", "Float@fp128", 16).
tbaa_name("long double", Format, Size) :- long_double(Format, Size).

# Tags.

Decl tag(Tag) descr [private()] bound [/metadata].
tag(Tag) :- attachment(_, "tbaa", Tag).
tag(Tag) :- copied_field(_, _, _, Tag).

Decl copied_field(List, Offset, Size, Tag) descr [private()] bound [/metadata, /number, /number, /metadata].
copied_field(List, Offset, Size, Tag) :-
  field_list(List), count_at(List, Index, Offset), fn:mod(Index, 3) = 0, count_at(List, fn:plus(Index, 1), Size),
  node_at(List, fn:plus(Index, 2), Tag).

Decl field_list(List) descr [private()] bound [/metadata].
field_list(List) :- attachment(_, "tbaa.struct", List).

Decl count_at(Node, Index, Number) descr [private(), deferred()] bound [/metadata, /number, /number].
count_at(Node, Index, Number) :- md_operand(Node, Index, Constant), int_value(Constant, Number), Number >= 0, modest(Number).

Decl node_at(Node, Index, Target) descr [private(), deferred()] bound [/metadata, /number, /metadata].
node_at(Node, Index, Target) :- md_operand(Node, Index, Target), md_node(Target, "tuple").

# A scalar tag is its own type.
Decl access_path(Tag, Base, Access, Offset) descr [private()] bound [/metadata, /metadata, /metadata, /number].
access_path(Tag, Base, Access, Offset) :- tag(Tag), node_at(Tag, 0, Base), node_at(Tag, 1, Access), count_at(Tag, 2, Offset).
access_path(Tag, Tag, Tag, 0) :- tag(Tag), md_operand_string(Tag, 0, _).

# Types.

Decl tbaa_type(Node) descr [private()] bound [/metadata].
tbaa_type(Node) :- access_path(_, Node, _, _).
tbaa_type(Node) :- access_path(_, _, Node, _).
tbaa_type(Node) :- refers(_, Node).

Decl refers(Node, Other) descr [private()] bound [/metadata, /metadata].
refers(Node, Other) :- tbaa_type(Node), node_at(Node, _, Other).

Decl knot(Node, First) descr [private(), graph("components", "refers")] bound [/metadata, /metadata].

# An anonymous root refers to itself, and to nothing else.
Decl cyclic(Node) descr [private()] bound [/metadata].
cyclic(Node) :- refers(Node, Other), knot(Node, First), knot(Other, First), node_at(Node, 1, _).

Decl old_type(Node, Name) descr [private()] bound [/metadata, /string].
old_type(Node, Name) :- tbaa_type(Node), md_operand_string(Node, 0, Name), !cyclic(Node).

Decl new_type(Node, Name, Size) descr [private()] bound [/metadata, /string, /number].
new_type(Node, Name, Size) :-
  tbaa_type(Node), node_at(Node, 0, _), count_at(Node, 1, Size), md_operand_string(Node, 2, Name), !cyclic(Node).

Decl type_name(Node, Name) descr [private()] bound [/metadata, /string].
type_name(Node, Name) :- old_type(Node, Name).
type_name(Node, Name) :- new_type(Node, Name, _).

# In the old format, a scalar's parent looks like the one field of a struct, and means the same.
Decl parent(Node, Parent) descr [private()] bound [/metadata, /metadata].
parent(Node, Parent) :- old_type(Node, _), node_at(Node, 1, Parent), md_length(Node, Length), Length <= 3, !shifted_field(Node).
parent(Node, Parent) :- new_type(Node, _, _), md_length(Node, 3), node_at(Node, 0, Parent).

Decl shifted_field(Node) descr [private()] bound [/metadata].
shifted_field(Node) :- old_type(Node, _), count_at(Node, 2, Offset), Offset > 0.

Decl known_name(Name, Type, Bytes) descr [private()] bound [/string, /string, /number].
known_name(Name, Type, Bytes) :- tbaa_name(Name, Type, Bytes), Bytes > 0, modest(Bytes).
known_name(Name, Type, Word) :- tbaa_name(Name, Type, 0), word(Word).
known_name(Name, "Integer", 1) :- type_name(_, Name), :string:matches(Name, "^(unsigned )?_BitInt\\(").
known_name(Name, "Pointer", Word) :- pointer_name(Name, _), word(Word).

# clang spells a pointer's depth and target: "p2 double" points to a "p1 double".
Decl pointer_name(Name, Target) descr [private()] bound [/string, /string].
pointer_name(Name, fn:list:get(Parts, 0)) :- spelled(Name), :string:captures(Name, "^p1 (.+)", Parts).
pointer_name(Name, fn:string:concat("p", fn:minus(Depth, 1), fn:list:get(Parts, 1))) :-
  spelled(Name), :string:captures(Name, "^p([2-9])( .+)", Parts), :string:to_number(fn:list:get(Parts, 0), Depth).

Decl spelled(Name) descr [private()] bound [/string].
spelled(Name) :- type_name(_, Name).
spelled(Name) :- pointer_name(_, Name).

scalar([/tbaa, Name], Bytes, Type, 0) :- spelled(Name), known_name(Name, Type, Bytes).
shape_size([/tbaa, Name], Bytes) :- spelled(Name), known_name(Name, _, Bytes).

points_to([/tbaa, Name], 0, [/tbaa, Target], 2) :- pointer_name(Name, Target), known_name(Target, _, _).
claim([/tbaa, Name], 0, Word, [/pointee, 0, Size, [/object], 1], Struct, 1, 0) :-
  pointer_name(Name, Target), only_struct(Target, Struct, Struct), field_end(Struct, Size), word(Word).

leads_on([/tbaa, Name]) :- pointer_name(Name, Target), only_struct(Target, Struct, Struct).

# C names a struct plainly, but a pointer to it by the mangled name.
Decl struct_name(Struct, Name) descr [private()] bound [/metadata, /string].
struct_name(Struct, Name) :- field(Struct, _, _, _), type_name(Struct, Name).
struct_name(Struct, fn:string:concat("_ZTS", fn:string:len(Name), Name)) :- field(Struct, _, _, _), type_name(Struct, Name).

Decl only_struct(Name, First, Last) descr [private()] bound [/string, /metadata, /metadata].
only_struct(Name, First, Last) :-
  struct_name(Struct, Name)
  |> do fn:group_by(Name), let First = fn:min(Struct), let Last = fn:max(Struct).

Decl shape_of(Node, Shape) descr [private()] bound [/metadata, /any].
shape_of(Node, [/tbaa, Name]) :- type_name(Node, Name), known_name(Name, _, _).
shape_of(Node, Shape) :- parent(Node, Parent), type_name(Node, Name), !known_name(Name, _, _), shape_of(Parent, Shape).
shape_of(Struct, Struct) :- field(Struct, _, _, _).

# A field of the old format has no Size of its own: 0.
Decl field(Struct, Offset, Field, Size) descr [private()] bound [/metadata, /number, /metadata, /number].
field(Struct, Offset, Field, 0) :-
  old_type(Struct, _), !parent(Struct, _), node_at(Struct, Index, Field), fn:mod(Index, 2) = 1,
  count_at(Struct, fn:plus(Index, 1), Offset).
field(Struct, Offset, Field, Size) :-
  new_type(Struct, _, _), node_at(Struct, Index, Field), Index >= 3, fn:mod(Index, 3) = 0,
  count_at(Struct, fn:plus(Index, 1), Offset), count_at(Struct, fn:plus(Index, 2), Size), Size > 0.

Decl field_end(Struct, End) descr [private(), fundep([Struct], [End]), merge([End], "max")] bound [/metadata, /number].
field_end(Struct, Size) :- new_type(Struct, _, Size), field(Struct, _, _, _).
field_end(Struct, fn:plus(Offset, 1)) :- field(Struct, Offset, _, 0).
field_end(Struct, fn:plus(Offset, Bytes)) :-
  field(Struct, Offset, Field, 0), shape_of(Field, Shape), spelled(Name), Shape = [/tbaa, Name], known_name(Name, _, Bytes).
field_end(Struct, End) :-
  field(Struct, Offset, Field, 0), shape_of(Field, Inner), field_end(Inner, Bytes), End = fn:plus(Offset, Bytes), modest(End).

shape_size(Struct, Bytes) :- field_end(Struct, Bytes).

# Bit-fields and empty bases share their offset with a neighbour, and long may be narrower than a
# pointer, so the fields meet like a union's.
contains(Struct, Offset, Shape, 1) :- field(Struct, Offset, Field, 0), shape_of(Field, Shape).
contains(Struct, Offset, Shape, 0) :- field(Struct, Offset, Field, Size), new_type(Field, _, Size), shape_of(Field, Shape).
claim(Struct, Offset, Bytes, Form, Type, Grade, 0) :-
  field(Struct, Offset, Field, Size), new_type(Field, _, Each), Size > Each, shape_of(Field, Shape),
  filled(Shape, Size, Bytes, Form, Type, Grade).

# One fact for Size bytes that are filled with a shape.
Decl filled(Shape, Size, Bytes, Form, Type, Grade)
  descr [private(), deferred(), mode("+", "+", "-", "-", "-", "-")] bound [/any, /number, /number, /any, /any, /number].
filled(Shape, Size, Size, [/scalar], "Integer", Grade) :- whole(Shape, _, [/scalar], "Integer", Grade), Size <= 32.
filled(Shape, Size, Size, [/array, 1, 1, [/scalar], 1], "Integer", Grade) :-
  whole(Shape, _, [/scalar], "Integer", Grade), Size > 32.
filled(Shape, Size, fn:least(Size, Each), Form, Type, Grade) :-
  whole(Shape, Each, Form, Type, Grade), Type != "Integer", Size < fn:mult(Each, 2).
filled(Shape, Size, fn:minus(Size, fn:mod(Size, Each)), [/array, Each, Each, Form, 1], Type, Grade) :-
  whole(Shape, Each, Form, Type, Grade), Type != "Integer", Type != "Float@fp80", Size >= fn:mult(Each, 2).

# What tags say. One on any other call, such as the int that stands for errno, says nothing.

Decl tagged(Inst, Offset, Size, Tag) descr [private()] bound [/inst, /number, /number, /metadata].
tagged(Inst, 0, Size, Tag) :- attachment(Inst, "tbaa", Tag), touches(Inst, _, Size).
tagged(Inst, Offset, fn:least(Size, fn:minus(Whole, Offset)), Tag) :-
  attachment(Inst, "tbaa.struct", List), copied_field(List, Offset, Size, Tag), touches(Inst, _, Whole), Offset < Whole, Size > 0.

# An access whose tag is not that of char, which may alias anything.
Decl typed_access(Inst) descr [private(), deferred(), mode("+")] bound [/value].
typed_access(Inst) :- attachment(Inst, "tbaa", Tag), access_path(Tag, _, Access, _), !type_name(Access, "omnipotent char").

Decl tag_fact(Tag, Size, Bytes, Form, Type, Grade) descr [private()] bound [/metadata, /number, /number, /any, /any, /number].
tag_fact(Tag, Size, Bytes, Form, Type, Grade) :- tag_filling(Tag, Size, Bytes, Form, Type, Grade), !scalar(Type, _, _, _).
tag_fact(Tag, Size, Bytes, Form, Type, Grade) :-
  tag_filling(Tag, Size, Bytes, Form, Type, Grade), scalar(Type, _, _, _), Form != [/object].
tag_fact(Tag, Size, Bytes, Form, Type, Grade) :-
  tag_filling(Tag, Size, _, [/object], Pointer, _), scalar(Pointer, _, _, _), leaf(Pointer, 0, Bytes, Form, Type, Grade).

Decl tag_filling(Tag, Size, Bytes, Form, Type, Grade) descr [private()] bound [/metadata, /number, /number, /any, /any, /number].
tag_filling(Tag, Size, Bytes, Form, Type, Grade) :-
  tagged_size(Tag, Size), access_path(Tag, _, Access, _), shape_of(Access, Shape), filled(Shape, Size, Bytes, Form, Type, Grade).

Decl tagged_size(Tag, Size) descr [private()] bound [/metadata, /number].
tagged_size(Tag, Size) :- tagged(_, _, Size, Tag).

Decl tag_says(Inst, Offset, Size, Form, Type, Grade) descr [private()] bound [/inst, /number, /number, /any, /any, /number].
tag_says(Inst, Offset, Bytes, Form, Type, Grade) :-
  tagged(Inst, Offset, Size, Tag), tag_fact(Tag, Size, Bytes, Form, Type, Grade).
tag_says(Inst, 0, Size, [/scalar], "Integer", 0) :-
  enum_tag(Tag), attachment(Inst, "tbaa", Tag), access(Inst, _, Value), integral(Value, Size).

# A C++ enum has its mangled name, and char as its parent.
Decl enum_tag(Tag) descr [private()] bound [/metadata].
enum_tag(Tag) :-
  access_path(Tag, _, Access, _), type_name(Access, Name), :string:starts_with(Name, "_ZTS"), parent(Access, _),
  !shape_of(Access, _).

seed(Region, fn:plus(Delta, Offset), Size, Form, Type, fn:greatest(Grade, Reach), Inst) :-
  tag_says(Inst, Offset, Size, Form, Type, Grade), touched(Inst, Region, Delta, Reach).
says(Value, Offset, Size, Form, Type, fn:greatest(Grade, Reach), Inst) :-
  tag_says(Inst, Offset, Size, Form, Type, Grade), Form != [/object], access(Inst, _, Value), !sealed_float(Value), !foreign(Value, Type),
  guard(Inst, Value, Reach).

# The struct that the accessed field is part of. C programs reach one struct through another that
# merely starts alike, so its other fields are not proven.
seed(Region, fn:minus(Delta, Offset), Size, [/object], Base, 1, Inst) :-
  attachment(Inst, "tbaa", Tag), access_path(Tag, Base, Access, Offset), Base != Access, field_end(Base, Size),
  touched(Inst, Region, Delta, _), !declared(Region, _), admitted(1).

# Julia tags a call with what its result points to, and a copy of unknown length has an element.
suggests(Call, Size, Form, Type) :- tagged_call(Call, Size, Form, Type), pointer(Call, _), !transfer(Call, _, _, _).
suggests(Pointer, Size, Form, Type) :- tagged_call(Call, Size, Form, Type), covers(Call, Pointer, Length), !fixed(Length, _).

Decl tagged_call(Call, Size, Form, Type) descr [private()] bound [/inst, /number, /any, /any].
tagged_call(Call, Size, Form, Type) :-
  call(Call, _), attachment(Call, "tbaa", Tag), access_path(Tag, _, Access, _), shape_of(Access, Shape),
  whole(Shape, Size, Form, Type, _).

malformed(Node, "this TBAA type is its own ancestor or field") :- cyclic(Node).
malformed(Tag, "a TBAA tag needs a base type, an access type and an offset") :- tag(Tag), !access_path(Tag, _, _, _).
malformed(Node, "a TBAA type needs a name, or a parent, a size and a name") :-
  tbaa_type(Node), !type_name(Node, _), !cyclic(Node), !refers(Node, Node), md_length(Node, Length), Length > 1.
malformed(Struct, "each field of a TBAA struct needs a type and an offset") :-
  old_type(Struct, _), md_length(Struct, Length), Length > 3, md_operand(Struct, Index, _), !sound_field(Struct, Index).
malformed(List, "!tbaa.struct needs an offset, a size and a tag for each field") :-
  field_list(List), md_length(List, Length), !sound_list(List, Length).

Decl sound_field(Struct, Index) descr [private()] bound [/metadata, /number].
sound_field(Struct, Index) :-
  old_type(Struct, _), node_at(Struct, First, _), fn:mod(First, 2) = 1, Second = fn:plus(First, 1), count_at(Struct, Second, _),
  :list:member(Index, [First, Second]).

# The triples before Index are sound. LLVM writes null for a field that has no tag.
Decl sound_list(List, Index) descr [private()] bound [/metadata, /number].
sound_list(List, 0) :- field_list(List).
sound_list(List, fn:plus(Index, 3)) :-
  sound_list(List, Index), count_at(List, Index, _), count_at(List, fn:plus(Index, 1), _), !count_at(List, fn:plus(Index, 2), _).
