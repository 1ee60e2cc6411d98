# In LLVM 3.7 a compile unit lists its subprograms. They come in the order in which LLVM's
# DebugInfoFinder meets them: depth first, through the units and then through the code.

Package dxil!

Decl unit_subprogram(Unit, Order, Subprogram)
  descr [doc("The subprograms: list of a compile unit, by ascending Order, which has gaps."),
         example("dxil.unit_subprogram(Unit, Order, Subprogram)")]
  bound [/metadata, /number, /metadata].
unit_subprogram(Unit, Order, Subprogram) :- md_ref(Subprogram, "unit", Unit), walk(Subprogram, Order, _, _).

Decl walk(Node, Preorder, Last, Postorder) descr [graph("depth_first", "start", "step")] bound [/any, /number, /number, /number].

start(Module) :- module(Module, _).

# The search takes successors in the order of their values: a node of rank 0 as it is, and then pairs that start with their ranks.
step(From, To) :- leads(From, 0, To).
step(From, fn:pair(Rank, To)) :- leads(From, Rank, To), Rank != 0.
step(fn:pair(Rank, To), To) :- leads(_, Rank, To), Rank != 0.

leads(Module, [0, Index], Unit) :- named_metadata(Module, "llvm.dbg.cu", Index, Unit).
leads(Module, [1], Function) :- global(Function, "function", _), module_of(Function, Module).
leads(Function, 0, Subprogram) :- global(Function, "function", _), attachment(Function, "dbg", Subprogram).
leads(Function, 1, Entry) :- entry_block(Function, Entry).
leads(Record, 0, Variable) :- dbg_variable(Record, Variable).
leads(Record, 1, Location) :- dbg_variable(Record, _), dbg_location(Record, Location).
leads(Inst, 0, Location) :- inst(Inst, _, _), dbg_location(Inst, Location).
leads(Tuple, Index, Element) :- md_operand(Tuple, Index, Element).
leads(Node, Rank, Target) :-
  md_ref(Node, Field, Target), md_node(Node, Kind), followed(Kind, Field, Rank), !unit_as_scope(Field, Target).

# Instructions and records are in order as they are. Their function's entry block stands for its body.
step(Entry, Item) :- dbg_location(Item, _), block_item(Item, Block, _), block(Block, Function), entry_block(Function, Entry).

Decl unit_as_scope(Field, Target) descr [deferred(), mode("+", "+")] bound [/string, /any].
unit_as_scope("scope", Unit) :- md_node(Unit, "DICompileUnit").

followed(Kind, Field, Rank) :- :list:member(Row, [
  ["DICompileUnit", "globals", "enums", "retainedTypes", "imports"],
  ["DIGlobalVariableExpression", "var"], ["DIGlobalVariable", "scope", "type"], ["DILocalVariable", "scope", "type"],
  ["DIImportedEntity", "entity"], ["DILocation", "scope", "inlinedAt"],
  ["DISubprogram", "scope", "unit", "type", "templateParams", "retainedNodes"],
  ["DILexicalBlock", "scope"], ["DILexicalBlockFile", "scope"], ["DINamespace", "scope"], ["DIModule", "scope"],
  ["DICommonBlock", "scope"], ["DISubrangeType", "scope"], ["DIDerivedType", "scope", "baseType"],
  ["DICompositeType", "scope", "baseType", "elements"], ["DISubroutineType", "types"],
  ["DITemplateTypeParameter", "type"], ["DITemplateValueParameter", "type"]]),
  :match_cons(Row, Kind, Fields), :list:at(Fields, Rank, Field).
