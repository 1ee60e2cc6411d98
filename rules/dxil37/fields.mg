# The nodes of LLVM 3.7 and their fields. Every other field is dropped; nodes.mg says which get new contents.

Package dxil37!

Decl fields(Kind, Fields)
  descr [doc("A kind of node that LLVM 3.7 has, and its fields in the order in which it prints them."),
         example("dxil37.fields(Kind, Fields)")]
  bound [/string, /list].
fields(Kind, Fields) :- :list:member(Line, [
  "DIBasicType tag name size align encoding",
  "DICompileUnit language file producer isOptimized flags runtimeVersion splitDebugFilename emissionKind enums retainedTypes subprograms globals imports dwoId",
  "DICompositeType tag name scope file line baseType size align offset flags elements runtimeLang vtableHolder templateParams identifier",
  "DIDerivedType tag name scope file line baseType size align offset flags extraData",
  "DIEnumerator name value",
  "DIExpression",
  "DIFile filename directory",
  "DIGlobalVariable name linkageName scope file line type isLocal isDefinition variable declaration",
  "DIImportedEntity tag name scope entity line",
  "DILexicalBlock scope file line column",
  "DILexicalBlockFile scope file discriminator",
  "DILocalVariable tag name arg scope file line type flags",
  "DILocation line column scope inlinedAt",
  "DIModule scope name configMacros includePath isysroot",
  "DINamespace name scope file line",
  "DIObjCProperty name file line setter getter attributes type",
  "DISubprogram name linkageName scope file line type isLocal isDefinition scopeLine containingType virtuality virtualIndex flags isOptimized function templateParams declaration variables",
  "DISubrange count lowerBound",
  "DISubroutineType flags types",
  "DITemplateTypeParameter name type",
  "DITemplateValueParameter tag name type value",
  "GenericDINode tag header operands"]),
  :match_cons(fn:string:split(Line, " "), Kind, Fields).

known(Kind, Field) :- fields(Kind, Fields), :list:member(Field, Fields).

edit.field_order(Kind, Fields) :- stage("downgrade"), fields(Kind, Fields).

edit.drop_field(Node, Field) :- stage("downgrade"), md_field(Node, Field), stays(Node, Kind), !known(Kind, Field).
edit.drop_field(Node, Field) :- stage("downgrade"), loses(Node, Field), stays(Node, _).
edit.set_field(Node, Field, Text) :- stage("downgrade"), gets(Node, Field, Text), stays(Node, _).

# Nodes that go, as a whole

Decl stays(Node, Kind) descr [deferred(), mode("+", "-")] bound [/metadata, /string].
stays(Node, Kind) :- md_node(Node, Kind), !goes(Node), !rebuilt(Node, _).

goes(Node) :- dxil.replacement(Node, _).
goes(Node) :- :list:member(Kind, ["DIAssignID", "DILabel", "DIMacro", "DIMacroFile"]), md_node(Node, Kind).
goes(Node) :- md_node(Node, "DIEnumerator"), md_keyword(Node, "value", _).  # wider than 64 bits

edit.delete(Node) :- stage("downgrade"), goes(Node), ir_line(Node, _).

edit.replace_uses(Node, fn:if(fn:heir(Node, Target), Target, "null")) :- stage("downgrade"), goes(Node).

heir(Node, Target) :- dxil.replacement(Node, Target), Target != /null .

edit.replace(Node, Text) :- stage("downgrade"), rebuilt(Node, Text), ir_line(Node, _).
edit.replace_uses(Node, Text) :- stage("downgrade"), rebuilt(Node, Text), !ir_line(Node, _).

edit.refuse(Node, fn:string:concat("LLVM 3.7 has no ", Kind, ", and nothing can take the place of this one")) :-
  stage("downgrade"), md_node(Node, Kind), debug_kind(Kind), !fields(Kind, _), stays(Node, Kind), !dxil.gives_way(Node, _).
edit.refuse(Node, "LLVM 3.7 lacks this node, and what would take its place leads back to it") :-
  stage("downgrade"), dxil.gives_way(Node, _), !dxil.replacement(Node, _).
