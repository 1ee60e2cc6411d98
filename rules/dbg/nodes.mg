# What the nodes of debug info say.

Package dbg!

Decl text_field(Node, Field, Text)
  descr [doc(`A field that holds a string, or "" if it is left out.`),
         example(`md_node(Node, "DILocalVariable"), dbg.text_field(Node, "name", Name)`),
         deferred(), mode("+", "+", "-")]
  bound [/metadata, /string, /string].
text_field(Node, Field, fn:if(fn:md_string(Node, Field, Text), Text, "")).

Decl number_field(Node, Field, Number)
  descr [doc("A field that holds a number, or 0 if it is left out."),
         example(`md_node(Node, "DIBasicType"), dbg.number_field(Node, "size", Bits)`),
         deferred(), mode("+", "+", "-")]
  bound [/metadata, /string, /number].
number_field(Node, Field, fn:if(fn:md_number(Node, Field, Number), Number, 0)).

Decl file_name(Node, Name)
  descr [doc("The name of a node's source file without its folders, which differ from one build to the next."),
         example(`md_node(Node, "DISubprogram"), dbg.file_name(Node, Name)`),
         deferred(), mode("+", "-")]
  bound [/metadata, /string].
file_name(Node, Name) :- md_ref(Node, "file", File), base_name(File, Name).

base_name(File, Name) :- md_string(File, "filename", Path), :string:captures(Path, "([^/\\\\]*)$", [Name]).

Decl variable_bits(Variable, Bits)
  descr [doc("The size of a variable, as LLVM takes it for its fragments: that of its type, behind any typedefs and qualifiers."),
         example("dbg_variable(Record, Variable), dbg.variable_bits(Variable, Bits)"),
         deferred(), mode("+", "-")]
  bound [/metadata, /number].
variable_bits(Variable, Bits) :- md_ref(Variable, "type", Type), type_size(Type, Bits), Bits > 0.

type_size(Type, Bits) :- md_number(Type, "size", Bits).
type_size(Type, Bits) :- sized_as(Type, Base), type_size(Base, Bits).

sized_as(Type, Base) :- md_node(Type, "DIDerivedType"), !md_number(Type, "size", _), md_ref(Type, "baseType", Base).

Decl subprogram(Scope, Subprogram)
  descr [doc("The DISubprogram that a local scope is, or lies in."),
         example("di_location(_, _, _, Scope), dbg.subprogram(Scope, Subprogram)")]
  bound [/metadata, /metadata].
subprogram(Subprogram, Subprogram) :- md_node(Subprogram, "DISubprogram").
subprogram(Scope, Subprogram) :- outer_scope(Scope, Outer), subprogram(Outer, Subprogram).

outer_scope(Scope, Outer) :- md_node(Scope, "DILexicalBlock"), md_ref(Scope, "scope", Outer).
outer_scope(Scope, Outer) :- md_node(Scope, "DILexicalBlockFile"), md_ref(Scope, "scope", Outer).
