# What the nodes of debug info say.

Package dbg!

Decl text_field(Node, Field, Text)
  descr [doc(`A field that holds a string, or "" if it is left out.`),
         example(`md_node(Node, "DILocalVariable"), dbg.text_field(Node, "name", Name)`),
         deferred(), mode("+", "+", "-")]
  bound [/metadata, /string, /string].
text_field(Node, Field, Text) :- md_string(Node, Field, Text).
text_field(Node, Field, "") :- !md_string(Node, Field, _).

Decl number_field(Node, Field, Number)
  descr [doc("A field that holds a number, or 0 if it is left out."),
         example(`md_node(Node, "DIBasicType"), dbg.number_field(Node, "size", Bits)`),
         deferred(), mode("+", "+", "-")]
  bound [/metadata, /string, /number].
number_field(Node, Field, Number) :- md_number(Node, Field, Number).
number_field(Node, Field, 0) :- !md_number(Node, Field, _).

Decl file_name(Node, Name)
  descr [doc("The name of a node's source file without its folders, which differ from one build to the next."),
         example(`md_node(Node, "DISubprogram"), dbg.file_name(Node, Name)`),
         deferred(), mode("+", "-")]
  bound [/metadata, /string].
file_name(Node, Name) :- md_ref(Node, "file", File), base_name(File, Name).

base_name(File, Name) :- md_string(File, "filename", Path), :string:captures(Path, "([^/\\\\]*)$", [Name]).

Decl subprogram(Scope, Subprogram)
  descr [doc("The DISubprogram that a local scope is, or lies in."),
         example("di_location(_, _, _, Scope), dbg.subprogram(Scope, Subprogram)")]
  bound [/metadata, /metadata].
subprogram(Subprogram, Subprogram) :- md_node(Subprogram, "DISubprogram").
subprogram(Scope, Subprogram) :- outer_scope(Scope, Outer), subprogram(Outer, Subprogram).

outer_scope(Scope, Outer) :- md_node(Scope, "DILexicalBlock"), md_ref(Scope, "scope", Outer).
outer_scope(Scope, Outer) :- md_node(Scope, "DILexicalBlockFile"), md_ref(Scope, "scope", Outer).
