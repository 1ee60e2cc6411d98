# The nodes of debug info as LLVM's verifier takes them. It sees only those that the module can reach.

Package verify!

metadata_conflict(Node, Other, Message) :- metadata_changed(), misuse(Node, Other, Message), live(Node).

Decl live(Node) bound [fn:Union(/metadata, /value)].
live(Node) :- named_metadata(_, _, _, Node).
live(Node) :- attachment(_, _, Node).
live(Node) :- dbg_location(_, Node).
live(Node) :- dbg_variable(_, Node).
live(Node) :- live(Holder), md_ref(Holder, _, Node).
live(Node) :- live(Holder), md_operand(Holder, _, Node).

# What a field may refer to

sort(Kind, Kind) :- layout(Kind, _).
sort("DIExpression", "DIExpression").
sort("tuple", "list").
sort(Kind, "type") :- layout(Kind, _), :string:ends_with(Kind, "Type").
sort(Kind, "local scope") :- among(Kind, "DISubprogram DILexicalBlock DILexicalBlockFile").
sort(Kind, "scope") :- among(Kind, "DIFile DICompileUnit DINamespace DIModule DICommonBlock").
sort(Kind, "scope") :- sort(Kind, "type").
sort(Kind, "scope") :- sort(Kind, "local scope").
sort(Kind, "template parameter") :- among(Kind, "DITemplateTypeParameter DITemplateValueParameter").
sort(Kind, "local entity") :- among(Kind, "DILocalVariable DILabel DIImportedEntity DIGlobalVariableExpression").
sort(Kind, "local entity") :- sort(Kind, "type").
sort(Kind, "type or subprogram") :- sort(Kind, "type").
sort("DISubprogram", "type or subprogram").
sort(Kind, "macro") :- among(Kind, "DIMacro DIMacroFile").
sort(Kind, "bound") :- among(Kind, "DILocalVariable DIGlobalVariable DIExpression DIDerivedType").
sort(Kind, "program entity") :- layout(Kind, _), !among(Kind, "DILocation DIAssignID DIGlobalVariableExpression DIMacro DIMacroFile").

refers_to(Kind, "scope", "local scope") :- never_null(Kind, "scope").
refers_to(Kind, "scope", "scope") :-
  among(Kind, "DICommonBlock DICompositeType DIDerivedType DIGlobalVariable DIImportedEntity DINamespace DISubprogram").
refers_to(Kind, "file", "DIFile") :-
  among(Kind, "DICompileUnit DICompositeType DIDerivedType DIGlobalVariable DILabel DILocalVariable DIMacroFile DIObjCProperty DISubprogram").
refers_to(Kind, "type", "type") :- among(Kind, "DILocalVariable DIGlobalVariable DITemplateTypeParameter DITemplateValueParameter DIObjCProperty").
refers_to(Kind, Field, "type") :- among(Field, "baseType containingType vtableHolder"), has_field(Kind, Field).
refers_to(Kind, Field, "list") :- lists(Kind, Field, _).
refers_to(Kind, Field, "bound") :- among(Kind, "DISubrange DIDerivedType DICompositeType DIBasicType"), form(Kind, Field, /measure), Field != "offset".
refers_to("DICompositeType", "elements", "list").
refers_to("DICompositeType", "discriminator", "DIDerivedType").
refers_to("DILocation", "inlinedAt", "DILocation").
refers_to("DISubprogram", "type", "DISubroutineType").
refers_to("DISubprogram", "unit", "DICompileUnit").
refers_to("DISubprogram", "declaration", "DISubprogram").
refers_to("DIGlobalVariable", "declaration", "DIDerivedType").
refers_to("DIGlobalVariableExpression", "var", "DIGlobalVariable").
refers_to("DIGlobalVariableExpression", "expr", "DIExpression").
refers_to("DIImportedEntity", "entity", "program entity").

# The fields that hold a list, and the sort of its elements.
lists(Kind, "templateParams", "template parameter") :- among(Kind, "DICompositeType DISubprogram").
lists("DISubroutineType", "types", "type").
lists("DISubprogram", "thrownTypes", "type").
lists("DISubprogram", "retainedNodes", "local entity").
lists("DICompileUnit", "enums", "DICompositeType").
lists("DICompileUnit", "retainedTypes", "type or subprogram").
lists("DICompileUnit", "globals", "DIGlobalVariableExpression").
lists("DICompileUnit", "imports", "DIImportedEntity").
lists("DICompileUnit", "macros", "macro").
lists("DIMacroFile", "nodes", "macro").

Decl is_a(Node, Sort) descr [deferred(), mode("+", "+")] bound [fn:Union(/metadata, /value), /string].
is_a(Node, Sort) :- md_node(Node, Kind), sort(Kind, Sort).
is_a(Constant, "bound") :- constant(Constant, _).

misuse(Node, Target, fn:string:concat("the field ", Field, " of ", Kind, " must be a ", Sort)) :-
  debug_node(Node, Kind), refers_to(Kind, Field, Sort), md_ref(Node, Field, Target), !is_a(Target, Sort).
misuse(Node, List, fn:string:concat("each element of ", Field, " must be a ", Sort)) :-
  debug_node(Node, Kind), lists(Kind, Field, Sort), md_ref(Node, Field, List), md_node(List, "tuple"), element(List, Index),
  !lists_at(List, Index, Sort), !stands_for_void(Field, List, Index).
misuse(Type, List, "the elements of a type cannot be null") :-
  debug_node(Type, "DICompositeType"), md_ref(Type, "elements", List), md_node(List, "tuple"), element(List, Index), null_at(List, Index),
  !typed_pointers().

Decl lists_at(List, Index, Sort) descr [deferred(), mode("+", "+", "+")] bound [/metadata, /number, /string].
lists_at(List, Index, Sort) :- md_operand(List, Index, Element), is_a(Element, Sort).

Decl null_at(List, Index) descr [deferred(), mode("+", "+")] bound [/metadata, /number].
null_at(List, Index) :- !md_operand(List, Index, _), !md_operand_string(List, Index, _).

Decl stands_for_void(Field, List, Index) descr [deferred(), mode("+", "+", "+")] bound [/string, /metadata, /number].
stands_for_void("types", List, Index) :- null_at(List, Index).

# Tags

tagged(Kind, fn:string:concat("DW_TAG_", Tag)) :- tags(Kind, Tags), among(Tag, Tags).

tags("DIBasicType", "base_type unspecified_type string_type").
tags("DIDerivedType", `typedef pointer_type ptr_to_member_type reference_type rvalue_reference_type const_type immutable_type
    volatile_type restrict_type atomic_type LLVM_ptrauth_type member variable inheritance friend set_type template_alias`).
tags("DICompositeType", "array_type structure_type union_type enumeration_type class_type variant_part variant namelist").
tags("DIImportedEntity", "imported_module imported_declaration").
tags("DITemplateValueParameter", "template_value_parameter GNU_template_template_param GNU_template_parameter_pack").

misuse(Node, Node, fn:string:concat(Kind, " cannot have the tag ", Tag)) :-
  debug_node(Node, Kind), tagged(Kind, _), md_keyword(Node, "tag", Tag), !tagged(Kind, Tag).

# Kind by kind

misuse(Subprogram, Subprogram, "the definition of a subprogram needs a unit") :-
  debug_node(Subprogram, "DISubprogram"), definition(Subprogram), !md_ref(Subprogram, "unit", _).
misuse(Subprogram, Subprogram, fn:string:concat("the declaration of a subprogram cannot have a ", Field)) :-
  debug_node(Subprogram, "DISubprogram"), among(Field, "unit declaration"), md_ref(Subprogram, Field, _), !definition(Subprogram).
misuse(Subprogram, Subprogram, "only the definition of a subprogram can have DIFlagAllCallsDescribed") :-
  debug_node(Subprogram, "DISubprogram"), md_keyword(Subprogram, "flags", "DIFlagAllCallsDescribed"), !definition(Subprogram).
misuse(Subprogram, Other, "the declaration of a subprogram cannot be a definition") :-
  debug_node(Subprogram, "DISubprogram"), md_ref(Subprogram, "declaration", Other), definition(Other).
misuse(Subprogram, Subprogram, "a subprogram with a line needs a file") :-
  debug_node(Subprogram, "DISubprogram"), has_line(Subprogram), !md_ref(Subprogram, "file", _).
misuse(Block, Block, "a block with a column needs a line") :-
  debug_node(Block, "DILexicalBlock"), md_number(Block, "column", Column), Column != 0, !has_line(Block).
misuse(Node, Scope, "a location or a block must lie in the definition of a subprogram") :-
  among(Kind, "DILocation DILexicalBlock DILexicalBlockFile"), debug_node(Node, Kind), md_ref(Node, "scope", Scope),
  md_node(Scope, "DISubprogram"), !definition(Scope).
misuse(Variable, Type, "a local variable cannot have the type of a function") :-
  debug_node(Variable, "DILocalVariable"), md_ref(Variable, "type", Type), md_node(Type, "DISubroutineType").
misuse(Variable, Variable, "the definition of a global variable needs a type") :-
  debug_node(Variable, "DIGlobalVariable"), !md_ref(Variable, "type", _), !md_keyword(Variable, "isDefinition", "false").
misuse(Pair, Pair, "a DIGlobalVariableExpression needs its variable") :- debug_node(Pair, "DIGlobalVariableExpression"), !md_ref(Pair, "var", _).
misuse(Array, Array, "an array needs a base type") :-
  debug_node(Array, "DICompositeType"), md_keyword(Array, "tag", "DW_TAG_array_type"), !md_ref(Array, "baseType", _), !typed_pointers().
misuse(Type, Type, "only a variant part has a discriminator") :-
  debug_node(Type, "DICompositeType"), md_ref(Type, "discriminator", _), md_keyword(Type, "tag", Tag), Tag != "DW_TAG_variant_part".
misuse(Range, Range, "a subrange cannot have both a count and an upper bound") :-
  debug_node(Range, "DISubrange"), given(Range, "count"), given(Range, "upperBound").
misuse(Range, Range, "the count of a subrange cannot be below -1") :- debug_node(Range, "DISubrange"), md_number(Range, "count", Count), Count < -1.
misuse(Type, Type, "only a pointer or a reference has an address space") :-
  debug_node(Type, "DIDerivedType"), md_field(Type, "dwarfAddressSpace"), md_keyword(Type, "tag", Tag), !:string:matches(Tag, "pointer_type|reference_type").
misuse(File, File, "the checksum does not have the digits that its kind calls for") :-
  debug_node(File, "DIFile"), md_keyword(File, "checksumkind", Kind), md_string(File, "checksum", Digits),
  checksum_digits(Kind, Count), !:string:matches(Digits, fn:string:concat("^[0-9a-fA-F]{", Count, "}$")).
misuse(Unit, File, "the file of a compile unit needs a name") :- debug_node(Unit, "DICompileUnit"), md_ref(Unit, "file", File), md_string(File, "filename", "").
misuse(Unit, Type, "each element of enums must be an enumeration") :-
  debug_node(Unit, "DICompileUnit"), md_ref(Unit, "enums", List), md_operand(List, _, Type), md_keyword(Type, "tag", Tag), Tag != "DW_TAG_enumeration_type".

checksum_digits("CSK_MD5", 32).
checksum_digits("CSK_SHA1", 40).
checksum_digits("CSK_SHA256", 64).

Decl has_line(Node) descr [deferred(), mode("+")] bound [/metadata].
has_line(Node) :- md_number(Node, "line", Line), Line != 0.
