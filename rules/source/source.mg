# Source types, as debug info describes them, for C, C++, Rust and Fortran.
#
# A type is a metadata node. It is bare unless it is a typedef, a qualifier, or a declaration
# whose definition is loaded. The relations that lead from one type to another give bare types.
# void is no type: what would lead to it has no row.
#
# Debug info may be broken. What is cyclic, or 2^56 bits or more, has no rows here and one in
# malformed, so that a recursion from a type to its parts always ends.
#
# Debug info leaves some things out:
#
# - That a struct is packed. alignment.mg infers it, and align_bounds gives the range that is left.
# - Unnamed bit-fields, which show as holes.
# - The offset of a virtual base. virtual.mg works it out. If doubt is left, as for an empty base that
#   occurs twice, the base has no offset and the class no tail padding.
# - The members of a class, in a module that lacks its constructor or vtable. With several modules, such a
#   declaration resolves to a definition that has its identifier.
#
# No smaller order is proposed for a class with virtual bases, for one whose empty bases or members could
# push each other aside, or for a struct with bit-fields on Windows.
#
# What source.field names:
#
# - The type behind an address comes from variables with debug info, function results, pointers that are
#   loaded from known fields, getelementptrs that name a struct, and TBAA tags.
# - Bit-fields that share a storage unit each have a row. A copy of a whole member names that member, and a
#   copy of unknown length the field at its first byte.
# - In a union, the path goes on into the one member that fits the access by size and kind. If several do,
#   it ends at the union.
# - An address that may lie in either of two structs has a row for each.
# - An offset beyond the struct that a pointer is declared to point to has no row, unless the IR's types or
#   a TBAA tag tell the next element from a derived struct.
#
# To name the field at an offset of your own, add to source.wanted and read source.field_at.

Package source [private_by_default()]!

Decl endless_bits(Bits) descr [constant(fn:shift:left(1, 56)), doc("More bits than any type has."), example("source.endless_bits(Bits)")].
Decl endless_bytes(Bytes) descr [constant(fn:shift:left(1, 53))].

tag(Node, Tag) :- md_keyword(Node, "tag", Tag).
tag(Node, "DW_TAG_base_type") :- md_node(Node, "DIBasicType"), !md_keyword(Node, "tag", _).
tag(Node, "DW_TAG_base_type") :- md_node(Node, "DIFixedPointType"), !md_keyword(Node, "tag", _).
tag(Node, "DW_TAG_string_type") :- md_node(Node, "DIStringType"), !md_keyword(Node, "tag", _).
tag(Node, "DW_TAG_subrange_type") :- md_node(Node, "DISubrangeType").
tag(Node, "DW_TAG_subroutine_type") :- md_node(Node, "DISubroutineType").

tag_kind(Tag, Kind) :- :match_entry([
  "DW_TAG_base_type": "scalar", "DW_TAG_enumeration_type": "enum", "DW_TAG_string_type": "string",
  "DW_TAG_pointer_type": "pointer", "DW_TAG_reference_type": "pointer", "DW_TAG_rvalue_reference_type": "pointer",
  "DW_TAG_structure_type": "struct", "DW_TAG_class_type": "struct", "DW_TAG_union_type": "union",
  "DW_TAG_array_type": "array", "DW_TAG_subroutine_type": "function", "DW_TAG_ptr_to_member_type": "member_pointer",
  "DW_TAG_unspecified_type": "other", "DW_TAG_set_type": "other"], Tag, Kind), tag(_, Tag).

Decl kind(Type, Kind)
  descr [doc(`Every bare type. Kind is "scalar", "enum", "pointer" (references too), "member_pointer", "array" (vectors too), "string", "struct" (classes and Rust's enums with data too), "union", "function" or "other".`),
         example(`source.kind(Type, "union"), source.name(Type, Name)`)]
  bound [/metadata, /string].
kind(Type, Kind) :- tag(Type, Tag), tag_kind(Tag, Kind), !defined_as(Type, _).

alias(Type) :- tag(Type, Tag), :list:member(Tag, [
  "DW_TAG_typedef", "DW_TAG_template_alias", "DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type",
  "DW_TAG_atomic_type", "DW_TAG_immutable_type", "DW_TAG_LLVM_ptrauth_type"]).
alias(Type) :- md_node(Type, "DISubrangeType").

# Up to LLVM 3.8, a type that has an identifier is referred to by that string.
Decl refers(Node, Field, Type) descr [deferred()] bound [/metadata, /string, /metadata].
refers(Node, Field, Type) :- md_ref(Node, Field, Type).
refers(Node, Field, Type) :- md_string(Node, Field, Identifier), program(Node, Program), identified(Program, Identifier, Type).

based_on(Node, Type) :- refers(Node, "baseType", Type).

Decl opaque(Type)
  descr [doc("A struct, union or enum that is only declared. It has no members, and may have no size."),
         example("source.opaque(Type), source.name(Type, Name)")]
  bound [/metadata].
opaque(Type) :- declared(Type), !defined_as(Type, _).

declared(Type) :- md_keyword(Type, "flags", "DIFlagFwdDecl"), md_node(Type, "DICompositeType").

Decl apart(Module)
  descr [doc("A module of a second program, such as an older build. Its declarations resolve only to definitions in such modules, and those of the rest never do."),
         example("source.apart(Module)"), open()]
  bound [/module].

Decl program(Node, Program) descr [deferred(), mode("+", "-")] bound [/metadata, /name].
program(Node, fn:if(fn:apart(Module), /second, /first)) :- module_of(Node, Module).

definition(Program, Identifier, First) :-
  md_string(Type, "identifier", Identifier), !declared(Type), program(Type, Program)
  |> do fn:group_by(Program, Identifier), let First = fn:min(Type).

identified(Program, Identifier, Type) :- definition(Program, Identifier, Type).
identified(Program, Identifier, Type) :-
  declared(Type), md_string(Type, "identifier", Identifier), program(Type, Program), !definition(Program, Identifier, _).

defined_as(Declared, Type) :-
  declared(Declared), md_string(Declared, "identifier", Identifier), program(Declared, Program), definition(Program, Identifier, Type).

Decl bare(Type, Bare)
  descr [doc("A type without its typedefs and qualifiers. A bare type is its own; const void has no row."),
         example(`source.name(Typedef, "size_t"), source.bare(Typedef, Bare), source.name(Bare, Name)`)]
  bound [/metadata, /metadata].
bare(Type, Type) :- kind(Type, _).
bare(Declared, Type) :- defined_as(Declared, Type), kind(Type, _).
bare(Type, Bare) :- alias(Type), based_on(Type, Next), bare(Next, Bare).

# A size or offset in bits that is small enough to compute with.
Decl stated(Node, Field, Bits) descr [deferred()] bound [/metadata, /string, /number].
stated(Node, Field, Bits) :- md_number(Node, Field, Bits), Bits >= 0, Bits < fn:endless_bits().

Decl bits(Type, Bits)
  descr [doc("The size of a bare type in bits. Functions, arrays of unknown length and most opaque types have no row."),
         example(`source.kind(Type, "scalar"), source.bits(Type, Bits)`)]
  bound [/metadata, /number].
bits(Type, Bits) :- kind(Type, _), stated(Type, "size", Bits), !unbounded(Type).
bits(Type, 0) :- unstated(Type, Kind), :list:member(Kind, ["struct", "union", "scalar"]), !declared(Type).
bits(Enum, Bits) :- unstated(Enum, "enum"), based_on(Enum, Base), bare(Base, Bare), bits(Bare, Bits).
bits(Pointer, Bits) :- unstated(Pointer, "pointer"), pointer_bits(Bits).
bits(Null, Bits) :- unstated(Null, "other"), md_string(Null, "name", "decltype(nullptr)"), pointer_bits(Bits).
bits(Array, fn:mult(Length, Bits)) :-
  unstated(Array, "array"), length(Array, Length), element(Array, Element), bits(Element, Bits),
  Length < fn:div(fn:endless_bits(), fn:greatest(Bits, 1)).

# LLVM leaves out a size of 0.
unstated(Type, Kind) :- kind(Type, Kind), !md_number(Type, "size", _), !md_ref(Type, "size", _).

pointer_bits(Widest) :- data_layout_pointer(_, 0, Bits, _, _, _) |> do fn:group_by(), let Widest = fn:max(Bits).

Decl size(Type, Bytes)
  descr [doc("The size of a type in bytes, as sizeof gives it. The type need not be bare."),
         example(`source.kind(Type, "struct"), source.name(Type, Name), source.size(Type, Bytes)`)]
  bound [/metadata, /number].
size(Type, fn:div(fn:plus(Bits, 7), 8)) :- bare(Type, Bare), bits(Bare, Bits), !padded(Type, _).
size(Type, Bytes) :- padded(Type, Bytes).

padded(Atomic, Bytes) :- promoted(Atomic, Bytes).
padded(Type, Bytes) :- padded(Next, Bytes), based_on(Type, Next), alias(Type).

Decl encoding(Type, Encoding)
  descr [doc(`How a scalar or an enum reads its bits, such as "DW_ATE_float" or "DW_ATE_signed".`),
         example(`source.encoding(Type, "DW_ATE_float"), source.bits(Type, Bits)`)]
  bound [/metadata, /string].
encoding(Type, Encoding) :- kind(Type, "scalar"), md_keyword(Type, "encoding", Encoding).
encoding(Enum, Encoding) :- kind(Enum, "enum"), based_on(Enum, Base), bare(Base, Bare), encoding(Bare, Encoding).
encoding(Enum, "DW_ATE_signed") :- kind(Enum, "enum"), !based_on(Enum, _).

Decl pointee(Pointer, Type)
  descr [doc("The bare type that a pointer or reference points to. A pointer to void has no row."),
         example("source.pointee(Pointer, Type), source.name(Type, Name)")]
  bound [/metadata, /metadata].
pointee(Pointer, Bare) :- kind(Pointer, "pointer"), based_on(Pointer, Type), bare(Type, Bare).

listed(Type, Index, Node) :- md_ref(Type, "elements", List), tag(Type, _), md_operand(List, Index, Node).

Decl enumerator(Enum, Name, Value)
  descr [doc("A constant of an enum, if its value fits 64 bits."),
         example("source.enumerator(Enum, Name, Value)")]
  bound [/metadata, /string, /number].
enumerator(Enum, Name, Value) :-
  kind(Enum, "enum"), listed(Enum, _, Node), md_string(Node, "name", Name), md_number(Node, "value", Value).

Decl template_parameter(Type, Index, Name, Argument)
  descr [doc(`A type parameter of a generic type or function, from 0, and its bare argument. Name may be "".`),
         example(`source.template_parameter(Type, _, "T", Argument)`)]
  bound [/metadata, /number, /string, /metadata].
template_parameter(Type, Index, Name, Bare) :-
  md_ref(Type, "templateParams", List), md_operand(List, Index, Parameter), md_node(Parameter, "DITemplateTypeParameter"),
  dbg.text_field(Parameter, "name", Name), refers(Parameter, "type", Argument), bare(Argument, Bare).

Decl name(Node, Name)
  descr [doc("The name of a type, member or variable, without its scope. An anonymous one has no row."),
         example(`source.kind(Type, "struct"), source.name(Type, Name)`)]
  bound [/metadata, /string].
name(Node, Name) :- md_string(Node, "name", Name), Name != "".

Decl variable_type(Variable, Type)
  descr [doc("The bare type of a DILocalVariable or DIGlobalVariable."),
         example("dbg_variable(Record, Variable), source.variable_type(Variable, Type)")]
  bound [/metadata, /metadata].
variable_type(Variable, Bare) :-
  :list:member(Kind, ["DILocalVariable", "DIGlobalVariable"]), md_node(Variable, Kind), refers(Variable, "type", Type), bare(Type, Bare).

Decl global_variable(Global, Variable)
  descr [doc("The DIGlobalVariable that a global holds from its first byte, whole."),
         example("source.global_variable(Global, Variable), source.variable_type(Variable, Type)")]
  bound [/global, /metadata].
global_variable(Global, Variable) :- storage.global_piece(Global, Variable, Expression), md_length(Expression, 0).
global_variable(Global, Variable) :-
  global(Global, "variable", _), attachment(Global, "dbg", Pair), md_ref(Pair, "var", Variable), !md_ref(Pair, "expr", _).
global_variable(Global, Variable) :- md_ref(Variable, "variable", Global), global(Global, "variable", _).

Decl signature(Function, Index, Type)
  descr [doc("The bare type of a function's result (Index 0) or of a parameter in the source (from 1). The IR's parameters may differ."),
         example("source.signature(Function, 0, Result)")]
  bound [/function, /number, /metadata].
signature(Function, Index, Bare) :-
  global(Function, "function", _), attachment(Function, "dbg", Subprogram), md_ref(Subprogram, "type", Signature),
  md_ref(Signature, "types", List), md_operand(List, Index, Type), bare(Type, Bare).
