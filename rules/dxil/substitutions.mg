# What a writer of LLVM 3.7 must put in the place of today's nodes and calls.

Package dxil!

Decl needs_offset(Record)
  descr [doc("A record that is written as llvm.dbg.value, which in LLVM 3.7 has a second operand, i64 0."),
         example("dxil.needs_offset(Record)")]
  bound [/record].
needs_offset(Record) :- lowered(Record, "value", _, _), !dbg_offset(Record, _).

# Links. Today code points to its debug info; in LLVM 3.7 it is the other way round.

Decl subprogram_function(Subprogram, Function)
  descr [doc("The function: field of a subprogram: the first function that has it as its !dbg."),
         example("dxil.subprogram_function(Subprogram, Function)")]
  bound [/metadata, /function].
subprogram_function(Subprogram, First) :-
  global(Function, "function", _), attachment(Function, "dbg", Subprogram)
  |> do fn:group_by(Subprogram), let First = fn:min(Function).

Decl variable_global(Variable, Global)
  descr [doc("The variable: field of a DIGlobalVariable: the only global that has it attached with an empty expression."),
         example("dxil.variable_global(Variable, Global)")]
  bound [/metadata, /global].
variable_global(Variable, Global) :- holders(Variable, 1, Global).

holders(Variable, Count, First) :-
  storage.global_piece(Global, Variable, Expression), !expression_op(Expression, 0, _)
  |> do fn:group_by(Variable), let Count = fn:count(), let First = fn:min(Global).

# Subprograms

Decl loses_distinct(Subprogram)
  descr [doc("A subprogram that is no longer distinct. One that could then merge with a look-alike stays so."),
         example("dxil.loses_distinct(Subprogram)")]
  bound [/metadata].
loses_distinct(Subprogram) :- subprogram_function(Subprogram, _), md_distinct(Subprogram).
loses_distinct(Subprogram) :- look_alikes(_, _, _, _, 1, Subprogram), md_distinct(Subprogram).

# A function: field tells a subprogram from all others, and a definition is never like a declaration.
look_alikes(Name, LinkageName, Line, IsDefinition, Count, First) :-
  subprogram_field(Subprogram, "isDefinition", IsDefinition), !subprogram_function(Subprogram, _),
  dbg.text_field(Subprogram, "name", Name), dbg.text_field(Subprogram, "linkageName", LinkageName),
  dbg.number_field(Subprogram, "line", Line)
  |> do fn:group_by(Name, LinkageName, Line, IsDefinition), let Count = fn:count(), let First = fn:min(Subprogram).

# Nodes that give way to others

Decl replacement(Node, Target)
  descr [doc("What stands in the place of a node that LLVM 3.7 lacks, at the end of any chain of such nodes: a node, or /null."),
         example("dxil.replacement(Node, Target)")]
  bound [/metadata, fn:Union(/metadata, /name)].
replacement(Node, Target) :- gives_way(Node, Target), !gives_way(Target, _).
replacement(Node, Target) :- gives_way(Node, Next), replacement(Next, Target).

Decl gives_way(Node, Next)
  descr [doc("One step of dxil.replacement. A node whose steps run in a circle has no replacement."),
         example("dxil.gives_way(Node, _), !dxil.replacement(Node, _)")]
  bound [fn:Union(/metadata, /name), fn:Union(/metadata, /name)].
gives_way(Node, fn:if(fn:md_ref(Node, Field, Next), Next, /null)) :- wraps(Node, Field).

wraps(Node, "var") :- md_node(Node, "DIGlobalVariableExpression").
wraps(Node, "scope") :- md_node(Node, "DICommonBlock").
wraps(Node, "baseType") :- md_node(Node, "DISubrangeType"), md_ref(Node, "baseType", _).
wraps(Node, "baseType") :-
  :list:member(Tag, ["DW_TAG_atomic_type", "DW_TAG_immutable_type", "DW_TAG_LLVM_ptrauth_type"]), md_keyword(Node, "tag", Tag).

Decl basic_type(Node, Encoding)
  descr [doc("A type that LLVM 3.7 lacks, and that becomes a DIBasicType of its name, size and alignment."),
         example("dxil.basic_type(Node, Encoding)")]
  bound [/metadata, /string].
basic_type(Node, "DW_ATE_unsigned") :- md_node(Node, "DISubrangeType"), !md_ref(Node, "baseType", _).
basic_type(Node, "DW_ATE_unsigned") :- md_keyword(Node, "tag", "DW_TAG_set_type").
basic_type(Node, "DW_ATE_unsigned_char") :- md_node(Node, "DIStringType").
basic_type(Node, Encoding) :- md_node(Node, "DIFixedPointType"), md_keyword(Node, "encoding", Encoding).
