# What an [/object] holds. A shape is a debug type, a TBAA type or an IR type; this file has what
# they share, and the IR types.
#
# A shape is flattened to leaves, which are facts without a region. What lies behind a pointer,
# an array's element and a large member stay objects, so the leaves of any shape are few.

Package types!

Decl shape_size(Shape, Bytes) descr [private()] bound [/any, /number].

# Part lies within Shape. Shared is 1 if other parts may lie over it, as in a union.
Decl contains(Shape, Offset, Part, Shared) descr [private()] bound [/any, /number, /any, /number].

# Size bytes of a shape are filled with elements.
Decl repeats(Shape, Offset, Size, Element, Stride) descr [private()] bound [/any, /number, /number, /any, /number].

# A shape that is one scalar, and how well its name shows the type.
Decl scalar(Shape, Size, Type, Grade) descr [private()] bound [/any, /number, /string, /number].

# A pointer at Offset leads to one Target, for certain, and to an array of them with this Grade.
Decl points_to(Shape, Offset, Target, Grade) descr [private()] bound [/any, /number, /any, /number].

# Bytes that serve as raw storage as often as they are numbers.
Decl byte(Shape) descr [private()] bound [/any].

# One fact for a whole shape.
Decl whole(Shape, Size, Form, Type, Grade) descr [private()] bound [/any, /number, /any, /any, /number].
whole(Shape, Size, [/scalar], Type, Grade) :- scalar(Shape, Size, Type, Grade), !leads_on(Shape).
whole(Shape, Size, [/object], Shape, 0) :- shape_size(Shape, Size), Size > 0, !scalar(Shape, _, _, _).
whole(Shape, Size, [/object], Shape, 0) :- scalar(Shape, Size, _, _), leads_on(Shape).

Decl leads_on(Pointer) descr [private()] bound [/any].
leads_on(Pointer) :- points_to(Pointer, _, _, _).

Decl element(Shape, Size, Form, Type, Grade) descr [private()] bound [/any, /number, /any, /any, /number].
element(Shape, Size, Form, Type, Grade) :- whole(Shape, Size, Form, Type, Grade), !byte(Shape).
element(Shape, Size, Form, Type, fn:greatest(Grade, 2)) :- whole(Shape, Size, Form, Type, Grade), byte(Shape).

# The leaves, before the members of unions are compared.
Decl claim(Shape, Offset, Size, Form, Type, Grade, Shared)
  descr [private()] bound [/any, /number, /number, /any, /any, /number, /number].
claim(Shape, 0, Size, [/scalar], Type, Grade, 0) :- scalar(Shape, Size, Type, Grade).
claim(Shape, Offset, fn:plus(fn:mult(Others, Stride), Each), [/array, Stride, Each, Form, 1], Type, Grade, 0) :-
  repeats(Shape, Offset, Size, Element, Stride), element(Element, Each, Form, Type, Grade), Stride > 0, Size >= Each,
  Others = fn:div(fn:minus(Size, Each), Stride).
claim(Shape, Offset, Word, [/pointee, 0, Size, Form, 1], Type, Grade, 0) :-
  points_to(Shape, Offset, Target, _), element(Target, Size, Form, Type, Grade), word(Word).
claim(Shape, Offset, Word, [/pointee, 0, Endless, [/array, Stride, Size, Form, 1], 1], Type, fn:greatest(Grade, Own), 0) :-
  points_to(Shape, Offset, Target, Grade), Grade < 3, element(Target, Size, Form, Type, Own), shape_size(Target, Stride),
  word(Word), endless(Endless).
claim(Shape, fn:plus(At, Offset), Size, Form, Type, Grade, fn:greatest(Shared, Within)) :-
  contains(Shape, At, Part, Shared), small(Part), claim(Part, Offset, Size, Form, Type, Grade, Within).
claim(Shape, At, Size, [/object], Part, 0, Shared) :- contains(Shape, At, Part, Shared), !small(Part), shape_size(Part, Size).

Decl small(Shape) descr [private()] bound [/any].
small(Shape) :- shape_size(Shape, Size), Size <= 256.
small(Shape) :- repeats(Shape, _, _, _, _).

# The members of a union meet: a byte keeps its type if all that cover it agree. Elsewhere it
# "Varies", which no tree shows, but which keeps what one branch does there from being proven.

Decl overlap(Shape, Offset, Size, Form, Type, OtherForm, OtherType)
  descr [private()] bound [/any, /number, /number, /any, /any, /any, /any].
overlap(Shape, Offset, Size, Form, Type, OtherForm, OtherType) :-
  shared_claim(Shape, Own, Offset, Size, Form, Type), rival_block(Shape, Own, Offset, Size, Block),
  shared_claim(Shape, Block, Start, Length, OtherForm, OtherType), differ(Form, Type, OtherForm, OtherType),
  Start < fn:plus(Offset, Size), Offset < fn:plus(Start, Length).

# A pointer to a double is no double.
Decl differ(Form, Type, OtherForm, OtherType)
  descr [private(), deferred(), mode("+", "+", "+", "+")] bound [/any, /any, /any, /any].
differ(_, Type, _, Other) :- Type != Other.
differ(Form, Type, Other, Type) :- deep(Form), !deep(Other).

Decl shared_claim(Shape, Block, Offset, Size, Form, Type) descr [private()] bound [/any, /any, /number, /number, /any, /any].
shared_claim(Shape, Block, Offset, Size, Form, Type) :- claim(Shape, Offset, Size, Form, Type, _, 1), block_of(Offset, Size, Block).

Decl rival_block(Shape, Own, Offset, Size, Block) descr [private()] bound [/any, /any, /number, /number, /any].
rival_block(Shape, Own, Offset, Size, Block) :- shared_claim(Shape, Own, Offset, Size, _, _), Own != /large, block_near(Offset, Size, Block).
rival_block(Shape, /large, Offset, Size, Block) :- shared_claim(Shape, /large, Offset, Size, _, _), shared_block(Shape, Block).

Decl shared_block(Shape, Block) descr [private()] bound [/any, /any].
shared_block(Shape, Block) :- shared_claim(Shape, Block, _, _, _, _).

Decl deep(Form) descr [private(), deferred(), mode("+")] bound [/any].
deep(Form) :- :list:at(Form, 0, /pointee).

Decl leaf(Shape, Offset, Size, Form, Type, Grade) descr [private()] bound [/any, /number, /number, /any, /any, /number].
leaf(Shape, Offset, Size, Form, Type, Best) :-
  claim(Shape, Offset, Size, Form, Type, Grade, _), !lost(Shape, Offset, Size, Form, Type), Type != "Varies"
  |> do fn:group_by(Shape, Offset, Size, Form, Type), let Best = fn:min(Grade).
leaf(Shape, Offset, Size, [/scalar], "Varies", 0) :- lost(Shape, Offset, Size, Form, _), !deep(Form).

Decl lost(Shape, Offset, Size, Form, Type) descr [private()] bound [/any, /number, /number, /any, /any].
lost(Shape, Offset, Size, Form, Type) :- overlap(Shape, Offset, Size, Form, Type, Other, _), !deep(Form), !deep(Other).
lost(Shape, Offset, Size, Form, Type) :-
  overlap(Shape, Offset, Size, Form, Type, Other, OtherType), deep(Form), !is_pointer(Other, OtherType).

Decl is_pointer(Form, Type) descr [private()] bound [/any, /any].
is_pointer([/scalar], "Pointer").

# The facts that a shape starts as. One word goes by its leaves, which its many wrappers share.
Decl outline(Shape, Offset, Size, Form, Type, Grade) descr [private()] bound [/any, /number, /number, /any, /any, /number].
outline(Shape, Offset, Size, Form, Type, Grade) :-
  shape_size(Shape, Bytes), Bytes <= 8, leaf(Shape, Offset, Size, Form, Type, Grade).
outline(Shape, 0, Size, Form, Type, Grade) :- whole(Shape, Size, Form, Type, Grade), Size > 8.

# IR types. Frontends use integers for anything, so only a struct's own are hints, and clang
# gives a union the type of one member.

Decl float_format(Type, Format) descr [private()] bound [/type, /string].
float_format(Type, fn:string:concat("Float@", Format)) :-
  type_kind(Type, "float"), :string:captures(fn:string:concat(Type), "(\\w+)$", Parts),
  :match_entry(["half": "half", "bfloat": "bf16", "float": "float", "double": "double", "x86_fp80": "fp80", "fp128": "fp128", "ppc_fp128": "ppc128"], fn:list:get(Parts, 0), Format).

shape_size(Type, Bytes) :- layout.size(Type, Bytes), huge(Limit), Bytes < Limit.
shape_size(Type, Bytes) :- layout.scalable(Type), type_size(Type, Bytes).

scalar(Type, Size, Format, 0) :- float_format(Type, Format), type_size(Type, Size).
scalar(Type, Size, "Pointer", 3) :- type_kind(Type, "pointer"), type_size(Type, Size).
scalar(Type, 1, "Integer", 0) :- type_kind(Type, "integer"), type_bits(Type, 1).
scalar(Type, Size, "Integer", 3) :- type_kind(Type, "integer"), type_bits(Type, Bits), Bits > 1, Bits < 16, type_size(Type, Size).

contains(Struct, Offset, Field, 0) :- ir_field(Struct, Offset, Field).

Decl ir_field(Struct, Offset, Field) descr [private()] bound [/type, /number, /type].
ir_field(Struct, Offset, Field) :-
  layout.field_offset(Struct, Index, Offset), type_field(Struct, Index, Field), !ir_union(Struct), shape_size(Struct, _).

Decl ir_union(Struct) descr [private()] bound [/type].
ir_union(Struct) :- type_kind(Struct, "struct"), entity_name(Struct, Name), :string:starts_with(Name, "union.").

claim(Struct, Offset, Size, [/scalar], "Integer", 3, 0) :-
  ir_field(Struct, Offset, Field), entity_name(Struct, _), type_kind(Field, "integer"), type_size(Field, Size), Size > 1.

repeats(Array, 0, Size, Element, Stride) :-
  type_kind(Array, "array"), type_element(Array, Element), shape_size(Array, Size), shape_size(Element, Stride), Stride > 1,
  !type_kind(Element, "integer").
repeats(Vector, 0, Size, Lane, Stride) :-
  type_kind(Vector, "vector"), type_element(Vector, Lane), type_size(Vector, Size), scalar(Lane, Stride, _, _).
