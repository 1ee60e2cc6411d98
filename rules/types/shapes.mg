# What an /object holds. A shape is a debug type, a TBAA type or an IR type; this file has what
# they share, and the IR types.
#
# A shape is flattened to leaves, which are facts without a region. What lies behind a pointer,
# an array's element and a large member stay objects, so the leaves of any shape are few.

Package types!

# Each kind of shape describes itself with the next seven relations.

Decl shape_size(Shape, Bytes) bound [/any, /number].

# A shape that is one scalar, and how well its name shows the type.
Decl scalar(Shape, Size, Type, Grade) bound [/any, /number, /string, /grade].

# Part lies within Shape. It is /shared if other parts may lie over it, as in a union.
Decl sharing(Sharing) descr [enum(/alone, /shared)].
Decl contains(Shape, Offset, Part, Sharing) bound [/any, /number, /any, /sharing].

# Size bytes of a shape are filled with elements.
Decl repeats(Shape, Size, Element, Stride) bound [/any, /number, /any, /number].

# A pointer at Offset leads to one Target, for certain, and to an array of them with some grade.
Decl points_to(Shape, Offset, Target) bound [/any, /number, /any].
Decl points_to_array(Shape, Offset, Target, Grade) bound [/any, /number, /any, /grade].
points_to(Shape, Offset, Target) :- points_to_array(Shape, Offset, Target, _).

# Bytes that serve as raw storage as often as they are numbers.
Decl byte(Shape) bound [/any].

# One fact for a whole shape.
Decl whole(Shape, Fact, Grade) bound [/any, /fact, /grade].
whole(Shape, [0, Size, /scalar, Type], Grade) :- scalar(Shape, Size, Type, Grade), !leads_on(Shape).
whole(Shape, [0, Size, /object, Shape], /proven) :- shape_size(Shape, Size), Size > 0, !scalar(Shape, _, _, _).
whole(Shape, [0, Size, /object, Shape], /proven) :- scalar(Shape, Size, _, _), leads_on(Shape).

leads_on(Pointer) :- points_to(Pointer, _, _).

element(Shape, Fact, fn:if(fn:byte(Shape), fn:greatest(Grade, /guess), Grade)) :- whole(Shape, Fact, Grade).

# The leaves, before the members of unions are compared.
Decl part(Shape, Fact, Grade, Sharing) bound [/any, /fact, /grade, /sharing].
part(Shape, [0, Size, /scalar, Type], Grade, /alone) :- scalar(Shape, Size, Type, Grade).
part(Shape, [0, fn:plus(fn:mult(Others, Stride), Each), [/array, Stride, Each, Form, 1], Type], Grade, /alone) :-
  repeats(Shape, Size, Element, Stride), element(Element, [_, Each, Form, Type], Grade), Stride > 0, Size >= Each,
  Others = fn:div(fn:minus(Size, Each), Stride).
part(Shape, fn:pointer_at(Offset, Fact), Grade, /alone) :- points_to(Shape, Offset, Target), element(Target, Fact, Grade).
part(Shape, fn:pointer_at(Offset, fn:endless_array(Stride, Fact)), fn:greatest(Grade, Own), /alone) :-
  points_to_array(Shape, Offset, Target, Grade), element(Target, Fact, Own), shape_size(Target, Stride).
part(Shape, fn:further(Fact, At), Grade, fn:greatest(Sharing, Within)) :-
  contains(Shape, At, Part, Sharing), small(Part), part(Part, Fact, Grade, Within).
part(Shape, [At, Size, /object, Part], /proven, Sharing) :- contains(Shape, At, Part, Sharing), !small(Part), shape_size(Part, Size).

small(Shape) :- shape_size(Shape, Size), Size <= 256.
small(Shape) :- repeats(Shape, _, _, _).

# The members of a union meet: a byte keeps its type if all that cover it agree. Elsewhere it
# "Varies", which no tree shows, but which keeps what one branch does there from being proven.

Decl leaf(Shape, Fact, Grade) bound [/any, /fact, /grade].
leaf(Shape, Fact, Best) :-
  part(Shape, Fact, Grade, _), !lost(Shape, Fact), Fact = [_, _, _, Type], Type != "Varies"
  |> do fn:group_by(Shape, Fact), let Best = fn:min(Grade).
leaf(Shape, [Offset, Size, /scalar, "Varies"], /proven) :- lost(Shape, Fact), !deep(Fact), Fact = [Offset, Size, _, _].

lost(Shape, Fact) :-
  shared_part(Shape, Own, Fact), rival_block(Shape, Own, Fact, Block), shared_part(Shape, Block, Other), overlap(Fact, Other), defeats(Other, Fact).

# A pointer's target is lost to anything but a plain Pointer or the same target. It defeats only other targets.
Decl defeats(Other, Fact) descr [deferred(), mode("+", "+")].
defeats(Other, Fact) :- Other = [_, _, _, OtherType], Fact = [_, _, _, Type], OtherType != Type, !deep(Fact), !deep(Other).
defeats(Other, Fact) :- deep(Fact), Other != [_, _, /scalar, "Pointer"], Fact = [_, _, _, Type], Other != [_, _, [/pointee, _, _, _, _], Type].

shared_part(Shape, Block, Fact) :- part(Shape, Fact, _, /shared), Fact = [Offset, Size, _, _], block_of(Offset, Size, Block).
shared_block(Shape, Block) :- shared_part(Shape, Block, _).

Decl rival_block(Shape, Own, Fact, Block) descr [deferred(), mode("+", "+", "+", "-")].
rival_block(_, Own, [Offset, Size, _, _], Block) :- Own != /large, block_near(Offset, Size, Block).
rival_block(Shape, /large, _, Block) :- shared_block(Shape, Block).

# The facts that a shape starts as. One word goes by its leaves, which its many wrappers share.
outline(Shape, Fact, Grade) :- shape_size(Shape, Bytes), Bytes <= 8, leaf(Shape, Fact, Grade).
outline(Shape, Fact, Grade) :- whole(Shape, Fact, Grade), Fact = [_, Size, _, _], Size > 8.

# IR types. Frontends use integers for anything, so only a struct's own are hints, and clang
# gives a union the type of one member.

float_format(Type, fn:string:concat("Float@", Format)) :-
  type_kind(Type, "float"), :string:captures(fn:string:concat(Type), "(\\w+)$", [Keyword]),
  :match_entry(["half": "half", "bfloat": "bf16", "float": "float", "double": "double", "x86_fp80": "fp80", "fp128": "fp128", "ppc_fp128": "ppc128"], Keyword, Format).

shape_size(Type, Bytes) :- layout.size(Type, Bytes), Bytes < fn:huge().
shape_size(Type, Bytes) :- layout.scalable(Type), type_size(Type, Bytes).

scalar(Type, Size, Format, /proven) :- float_format(Type, Format), type_size(Type, Size).
scalar(Type, Size, "Pointer", /hint) :- type_kind(Type, "pointer"), type_size(Type, Size).
scalar(Type, 1, "Integer", /proven) :- type_kind(Type, "integer"), type_bits(Type, 1).
scalar(Type, Size, "Integer", /hint) :- type_kind(Type, "integer"), type_bits(Type, Bits), Bits > 1, Bits < 16, type_size(Type, Size).

contains(Struct, Offset, Field, /alone) :- ir_field(Struct, Offset, Field).

ir_field(Struct, Offset, Field) :-
  layout.field_offset(Struct, Index, Offset), type_field(Struct, Index, Field), !ir_union(Struct), shape_size(Struct, _).

ir_union(Struct) :- type_kind(Struct, "struct"), entity_name(Struct, Name), :string:starts_with(Name, "union.").

part(Struct, [Offset, Size, /scalar, "Integer"], /hint, /alone) :-
  ir_field(Struct, Offset, Field), entity_name(Struct, _), type_kind(Field, "integer"), type_size(Field, Size), Size > 1.

repeats(Array, Size, Element, Stride) :-
  type_kind(Array, "array"), type_element(Array, Element), shape_size(Array, Size), shape_size(Element, Stride), Stride > 1,
  !type_kind(Element, "integer").
repeats(Vector, Size, Lane, Stride) :-
  type_kind(Vector, "vector"), type_element(Vector, Lane), type_size(Vector, Size), scalar(Lane, Stride, _, _).
