# The nodes of debug info as LLVM's parser takes them: their kinds, their fields and what each field holds.

Package verify!

metadata_flaw(Node, Message) :- metadata_changed(), malformed(Node, Message).
unknown_debug_word(Node, Message) :- metadata_changed(), unknown_in_node(Node, Message).

# A star marks a field that is required.
layout("DIAssignID", "").
layout("DIBasicType", "tag name scope file line size align dataSize encoding num_extra_inhabitants flags").
layout("DICommonBlock", "scope* declaration name file line").
layout("DICompileUnit", `language sourceLanguageName sourceLanguageVersion dialect file* producer isOptimized flags runtimeVersion
  splitDebugFilename emissionKind enums retainedTypes globals imports macros dwoId splitDebugInlining debugInfoForProfiling
  nameTableKind rangesBaseAddress sysroot sdk`).
layout("DICompositeType", `tag* name file line scope baseType size align offset flags elements runtimeLang enumKind vtableHolder
  templateParams identifier discriminator dataLocation associated allocated rank annotations num_extra_inhabitants specification bitStride`).
layout("DIDerivedType", `tag* name file line scope baseType* size align offset flags extraData dwarfAddressSpace annotations ptrAuthKey
  ptrAuthIsAddressDiscriminated ptrAuthExtraDiscriminator ptrAuthIsaPointer ptrAuthAuthenticatesNullValues`).
layout("DIEnumerator", "name* value* isUnsigned").
layout("DIFile", "filename* directory* checksumkind checksum source").
layout("DIFixedPointType", "tag name scope file line size align encoding flags kind factor numerator denominator").
layout("DIGenericSubrange", "count lowerBound upperBound stride").
layout("DIGlobalVariable", "name scope linkageName file line type isLocal isDefinition templateParams declaration align annotations").
layout("DIGlobalVariableExpression", "var* expr*").
layout("DIImportedEntity", "tag* scope* entity file line name elements").
layout("DILabel", "scope* name* file* line* column isArtificial coroSuspendIdx").
layout("DILexicalBlock", "scope* file line column").
layout("DILexicalBlockFile", "scope* file discriminator*").
layout("DILocalVariable", "scope* name arg file line type flags align annotations").
layout("DILocation", "line column scope* inlinedAt isImplicitCode atomGroup atomRank").
layout("DIMacro", "type* line name* value").
layout("DIMacroFile", "type line file* nodes").
layout("DIModule", "scope* name* configMacros includePath apinotes file line isDecl").
layout("DINamespace", "scope* name exportSymbols").
layout("DIObjCProperty", "name file line setter getter attributes type").
layout("DIStringType", "tag name stringLength stringLengthExpression stringLocationExpression size align encoding").
layout("DISubprogram", `scope name linkageName file line type isLocal isDefinition scopeLine containingType virtuality virtualIndex
  thisAdjustment flags spFlags isOptimized unit templateParams declaration retainedNodes thrownTypes annotations targetFuncName keyInstructions`).
layout("DISubrange", "count lowerBound upperBound stride").
layout("DISubrangeType", "name file line scope baseType size align flags lowerBound upperBound stride bias").
layout("DISubroutineType", "flags cc types*").
layout("DITemplateTypeParameter", "name type* defaulted").
layout("DITemplateValueParameter", "tag name type defaulted value*").
layout("GenericDINode", "tag* header operands").

has_field(Kind, fn:string:replace(Word, "*", "", 1)) :- layout(Kind, Fields), among(Word, Fields).

requires(Kind, Field) :- layout(Kind, Fields), among(Word, Fields), has_field(Kind, Field), Word = fn:string:concat(Field, "*").

debug_node(Node, Kind) :- examined_node(Node, Kind), !among(Kind, "tuple string DIExpression DIArgList").

unknown_in_node(Node, fn:string:concat("there is no node of the kind ", Kind)) :- debug_node(Node, Kind), !layout(Kind, _).
unknown_in_node(Node, fn:string:concat(Kind, " has no field ", Field)) :-
  debug_node(Node, Kind), layout(Kind, _), md_field(Node, Field), !has_field(Kind, Field).

malformed(Node, fn:string:concat(Kind, " needs the field ", Field)) :- debug_node(Node, Kind), requires(Kind, Field), !md_field(Node, Field).
malformed(Node, fn:string:concat("the field ", Field, " of ", Kind, " cannot be null")) :-
  debug_node(Node, Kind), never_null(Kind, Field), md_field(Node, Field), !given(Node, Field).
malformed(Node, fn:string:concat("this ", Kind, " must be distinct")) :- debug_node(Node, Kind), must_be_distinct(Node), !md_distinct(Node).
malformed(Unit, "a compile unit needs its language") :-
  debug_node(Unit, "DICompileUnit"), !md_field(Unit, "language"), !md_field(Unit, "sourceLanguageName").
malformed(File, "checksumkind and checksum go together") :-
  debug_node(File, "DIFile"), among(Field, "checksumkind checksum"), md_field(File, Field), among(Other, "checksumkind checksum"), !md_field(File, Other).

never_null(Kind, "scope") :- among(Kind, "DILocation DILexicalBlock DILexicalBlockFile DILocalVariable DILabel").
never_null("DICompileUnit", "file").
never_null("DISubrange", "count").

Decl must_be_distinct(Node) descr [deferred(), mode("+")] bound [/metadata].
must_be_distinct(Node) :- md_node(Node, Kind), among(Kind, "DICompileUnit DIAssignID").
must_be_distinct(Subprogram) :- definition(Subprogram).

Decl definition(Subprogram) descr [deferred(), mode("+")] bound [/metadata].
definition(Subprogram) :- md_keyword(Subprogram, "spFlags", "DISPFlagDefinition").
definition(Subprogram) :- md_number(Subprogram, "spFlags", Flags), fn:bit:and(Flags, 8) = 8.
definition(Subprogram) :- md_node(Subprogram, "DISubprogram"), !md_field(Subprogram, "spFlags"), !md_keyword(Subprogram, "isDefinition", "false").

# What fields hold

Decl given(Node, Field) descr [deferred(), mode("+", "+")] bound [/metadata, /string].
given(Node, Field) :- md_ref(Node, Field, _).
given(Node, Field) :- md_number(Node, Field, _).
given(Node, Field) :- md_string(Node, Field, _).
given(Node, Field) :- md_keyword(Node, Field, _).

usual_form(Field, /string) :- among(Field, `name linkageName filename directory checksum source producer splitDebugFilename sysroot sdk
  identifier targetFuncName configMacros includePath apinotes setter getter header`).
usual_form(Field, /number) :- among(Field, "line scopeLine column arg align runtimeVersion virtualIndex dwarfAddressSpace dwoId atomGroup atomRank").
usual_form(Field, /boolean) :- among(Field, `isOptimized isLocal isDefinition isUnsigned isImplicitCode isDecl isArtificial defaulted
  exportSymbols splitDebugInlining debugInfoForProfiling rangesBaseAddress keyInstructions`).
usual_form(Field, /node) :- among(Field, `scope file type baseType inlinedAt unit declaration containingType vtableHolder entity var expr types
  elements templateParams retainedNodes thrownTypes annotations enums retainedTypes globals imports macros nodes extraData`).
usual_form(Field, /measure) :- among(Field, "size offset count lowerBound upperBound stride").
usual_form(Field, /word) :- vocabulary(Field, _).

# The exceptions.
own_form("DICompileUnit", "flags", /string).
own_form("DILexicalBlockFile", "discriminator", /number).
own_form("DIEnumerator", "value", /integer).
own_form("DITemplateValueParameter", "value", /node).
own_form(Kind, "type", /word) :- among(Kind, "DIMacro DIMacroFile").

form(Kind, Field, Form) :- own_form(Kind, Field, Form).
form(Kind, Field, Form) :- has_field(Kind, Field), usual_form(Field, Form), !own_form(Kind, Field, _).

form_name(/string, "a string").
form_name(/number, "a number that is in range").
form_name(/integer, "an integer").
form_name(/boolean, "true or false").
form_name(/node, "a node or null").
form_name(/measure, "a number or a node").
form_name(/word, "a keyword").

malformed(Node, fn:string:concat("the field ", Field, " of ", Kind, " must be ", Words)) :-
  debug_node(Node, Kind), md_field(Node, Field), form(Kind, Field, Form), !has_form(Node, Field, Form), form_name(Form, Words).

Decl has_form(Node, Field, Form) descr [deferred(), mode("+", "+", "+")] bound [/metadata, /string, /name].
has_form(Node, Field, /string) :- md_string(Node, Field, _).
has_form(Node, Field, /number) :- bare_number(Node, Field, Number), Number >= 0, greatest(Field, Greatest), Number <= Greatest.
has_form(Node, Field, /number) :- among(Field, "dwoId atomGroup"), bare_number(Node, Field, _).
has_form(Node, Field, /integer) :- bare_number(Node, Field, _).
has_form(Node, Field, /integer) :- md_keyword(Node, Field, Digits), :string:matches(Digits, "^-?\\d+$").
has_form(Node, Field, /boolean) :- md_keyword(Node, Field, Word), among(Word, "true false").
has_form(Node, Field, /node) :- !bare_number(Node, Field, _), !md_keyword(Node, Field, _), !md_string(Node, Field, _).
has_form(Node, Field, /node) :- among(Field, "value extraData"), md_string(Node, Field, _).
has_form(Node, Field, /measure) :- !md_keyword(Node, Field, _), !md_string(Node, Field, _).
has_form(Node, Field, /word) :- md_keyword(Node, Field, _).
has_form(Node, Field, /word) :- Field != "checksumkind", bare_number(Node, Field, Number), Number >= 0.

Decl bare_number(Node, Field, Number) descr [deferred(), mode("+", "+", "-")] bound [/metadata, /string, /number].
bare_number(Node, Field, Number) :- md_number(Node, Field, Number), !md_ref(Node, Field, _).

Decl greatest(Field, Number) descr [deferred(), mode("+", "-")] bound [/string, /number].
greatest(Field, fn:if(fn:among(Field, "column arg"), 65535, fn:eq(Field, "atomRank"), 255, 4294967295)).

vocabulary("tag", "^DW_TAG_").
vocabulary("cc", "^DW_CC_").
vocabulary(Field, "^DW_LANG_") :- among(Field, "language runtimeLang").
vocabulary("virtuality", "^DW_VIRTUALITY_(none|virtual|pure_virtual)$").
vocabulary("checksumkind", "^CSK_(MD5|SHA1|SHA256)$").
vocabulary("emissionKind", "^(NoDebug|FullDebug|LineTablesOnly|DebugDirectivesOnly)$").
vocabulary("nameTableKind", "^(Default|GNU|None|Apple)$").
vocabulary("encoding", fn:string:concat(
  "^DW_ATE_(address|boolean|(complex_|imaginary_|decimal_)?float|(un)?signed(_char|_fixed)?|packed_decimal|numeric_string|",
  "edited|UTF|UCS|ASCII|HP_\\w+)$")).
vocabulary("spFlags", "^(\\d+|DISPFlag(Zero|Virtual|PureVirtual|LocalToUnit|Definition|Optimized|Pure|Elemental|Recursive|MainSubprogram|Deleted|ObjCDirect))$").
vocabulary("flags", fn:string:concat(
  "^(\\d+|DIFlag(Zero|Private|Protected|Public|FwdDecl|AppleBlock|ReservedBit4|Virtual|Artificial|Explicit|Prototyped|",
  "ObjcClassComplete|ObjectPointer|Vector|StaticMember|[LR]ValueReference|ExportSymbols|(Single|Multiple|Virtual)Inheritance|",
  "IntroducedVirtual|BitField|NoReturn|TypePassBy(Value|Reference)|EnumClass|Thunk|NonTrivial|(Big|Little)Endian|",
  "AllCallsDescribed|NameIsSimplified|IndirectVirtualBase))$")).

unknown_in_node(Node, fn:string:concat("the field ", Field, " cannot be ", Word)) :-
  debug_node(Node, _), md_keyword(Node, Field, Word), vocabulary(Field, Pattern), !:string:matches(Word, Pattern).
