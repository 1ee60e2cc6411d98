# What the module already tells Enzyme. It is believed, but counts as assumed.

Package types!

# An annotation is the text of a tree, or a metadata node.
Decl annotated(Value, Annotation, Origin) descr [private()] bound [/value, /any, /entity].
annotated(Inst, Node, Inst) :- attachment(Inst, "enzyme_type", Node).
annotated(Value, Text, Call) :- string_attribute(Call, Slot, "enzyme_type", Text), at_slot(Call, Slot, Value).
annotated(Value, Text, Call) :-
  string_attribute(Callee, Slot, "enzyme_type", Text), call(Call, Callee), at_slot(Call, Slot, Value).
annotated(Param, Text, Param) :- string_attribute(Function, Index, "enzyme_type", Text), param(Param, Function, Index).

Decl at_slot(Call, Slot, Value) descr [private(), deferred(), mode("+", "+", "-")] bound [/entity, /any, /value].
at_slot(Call, "return", Call) :- call_target(Call, _).
at_slot(Call, Index, Value) :- argument(Call, Index, Value).

Decl written(Annotation, Path, Type) descr [private()] bound [/any, /list, /string].
written(Text, fn:list:seconds(Steps), Type) :- written_steps(Text, _, Steps, Type).
written(Root, Path, Type) :- below_node(Root, Path, Node), md_operand_string(Node, 0, Type).

# What has a typed target is a Pointer.
written(Annotation, fn:list:slice(Path, 0, Last), "Pointer") :-
  written(Annotation, Path, Type), Type != "Unknown", Last = fn:minus(fn:list:len(Path), 1), Last > 0.

Decl written_entry(Text, Entry) descr [private()] bound [/string, /string].
written_entry(Text, Entry) :-
  string_attribute(_, _, "enzyme_type", Text), :list:at(fn:string:split(Text, "["), Index, Entry), Index > 0.

Decl written_parts(Entry, Steps, Type) descr [private()] bound [/string, /string, /string].
written_parts(Entry, fn:list:get(Parts, 0), fn:list:get(Parts, 1)) :-
  written_entry(_, Entry),
  :string:captures(Entry, "^\\s*((?:-1|\\d{1,9})(?:\\s*,\\s*(?:-1|\\d{1,9}))*)\\s*\\]\\s*:\\s*([\\w@]+)\\s*[,}]\\s*$", Parts).

Decl written_steps(Text, Entry, Steps, Type) descr [private()] bound [/string, /string, /list, /string].
written_steps(Text, Entry, Steps, Type) :-
  written_entry(Text, Entry), written_parts(Entry, Path, Type), :list:at(fn:string:split(Path, ","), Index, Piece),
  :string:captures(Piece, "(-?\\d+)", Digits), Step = fn:pair(Index, fn:string:to_number(fn:list:get(Digits, 0)))
  |> do fn:group_by(Text, Entry, Type), let Steps = fn:collect(Step).

Decl child_node(Node, Offset, Child) descr [private()] bound [/metadata, /number, /metadata].
child_node(Node, Offset, Child) :-
  tree_node(Node), md_operand(Node, Index, Step), int_value(Step, Offset), Offset >= -1, modest(Offset),
  node_at(Node, fn:plus(Index, 1), Child).

Decl tree_node(Node) descr [private()] bound [/metadata].
tree_node(Node) :- attachment(_, "enzyme_type", Node).
tree_node(Child) :- child_node(_, _, Child).

Decl node_knot(Node, First) descr [private(), graph("components", "node_edge")] bound [/metadata, /metadata].

Decl node_edge(Node, Child) descr [private()] bound [/metadata, /metadata].
node_edge(Node, Child) :- child_node(Node, _, Child).

Decl circular_node(Node) descr [private()] bound [/metadata].
circular_node(Node) :- node_edge(Node, Child), node_knot(Node, First), node_knot(Child, First).

Decl below_node(Root, Path, Node) descr [private()] bound [/metadata, /list, /metadata].
below_node(Root, [], Root) :- attachment(_, "enzyme_type", Root).
below_node(Root, fn:list:append(Path, Offset), Child) :-
  below_node(Root, Path, Node), !circular_node(Node), child_node(Node, Offset, Child), fn:list:len(Path) < 4.

malformed(Node, "this enzyme_type node is its own descendant") :- circular_node(Node).
malformed(Owner, fn:string:concat("an entry of this enzyme_type attribute is not [offsets]:Type: [", Entry)) :-
  string_attribute(Owner, _, "enzyme_type", Text), written_entry(Text, Entry), !written_parts(Entry, _, _).

# The steps of a path after the first, as a form.
Decl formed(Path, Type, Index, Size, Form) descr [private()] bound [/list, /string, /number, /number, /any].
formed(Path, Type, fn:minus(fn:list:len(Path), 1), Size, [/scalar]) :-
  written(_, Path, Type), type_width(Type, Size), Type != "Anything", fn:list:len(Path) > 0.
formed(Path, Type, fn:minus(Index, 1), Word, [/pointee, Offset, Size, Form, 1]) :-
  formed(Path, Type, Index, Size, Form), Index > 0, :list:at(Path, Index, Offset), Offset >= 0, word(Word).
formed(Path, Type, fn:minus(Index, 1), Word, [/pointee, 0, Endless, [/array, Size, Size, Form, 1], 1]) :-
  formed(Path, Type, Index, Size, Form), Index > 0, :list:at(Path, Index, -1), word(Word), endless(Endless).

Decl annotation(Value, Path, Type)
  descr [doc("An entry of an enzyme_type attribute or node that the module has for a value."),
         example("types.annotation(Value, Path, Type)")]
  bound [/value, /list, /string].
annotation(Value, Path, Type) :- annotated(Value, Annotation, _), written(Annotation, Path, Type), type_width(Type, _).

Decl ignore_annotations()
  descr [doc("State this to leave the module's enzyme_type attributes and nodes out of the analysis."),
         example("types.ignore_annotations()"), open()].

Decl annotation_says(Value, First, Size, Form, Type, Origin)
  descr [private()] bound [/value, /number, /number, /any, /string, /entity].
annotation_says(Value, First, Size, Form, Type, Origin) :-
  !ignore_annotations(), annotated(Value, Annotation, Origin), written(Annotation, Path, Type), formed(Path, Type, 0, Size, Form),
  :list:at(Path, 0, First).

says(Value, First, Size, Form, Type, 1, Origin) :-
  annotation_says(Value, First, Size, Form, Type, Origin), First >= 0, size(Value, Whole), First < Whole.
says(Value, 0, Whole, [/scalar], "Integer", 1, Origin) :-
  annotation_says(Value, -1, _, [/scalar], "Integer", Origin), size(Value, Whole).
says(Value, fn:mult(Index, Size), Size, Form, Type, 1, Origin) :-
  annotation_says(Value, -1, Size, Form, Type, Origin), Size > 1, size(Value, Whole), below(fn:div(Whole, Size), Index).

# A call of __enzyme_double(pointer, bytes) or its like. Without a count, it speaks of one element.

Decl marker(Call, Pointer, Each, Type) descr [private()] bound [/inst, /value, /number, /string].
marker(Call, Pointer, Each, Type) :- marker_type(Name, Type), type_width(Type, Each), named_call(Call, Name), argument(Call, 0, Pointer).

Decl marker_type(Name, Type) descr [private()] bound [/string, /string].
marker_type(Name, Type) :-
  callee_name(_, Name), :string:captures(Name, "__enzyme_(float|double|integer|pointer)", Parts),
  :match_entry(["float": "Float@float", "double": "Float@double", "integer": "Integer", "pointer": "Pointer"], fn:list:get(Parts, 0), Type).

Decl marked_span(Call, Span) descr [private()] bound [/inst, /number].
marked_span(Call, 0) :- marker(Call, _, _, _).
marked_span(Call, fn:minus(fn:align_up(Bytes, Each), Each)) :-
  marker(Call, _, Each, _), argument(Call, 1, Count), fixed(Count, Bytes), Bytes > 0.
marked_span(Call, Endless) :- marker(Call, _, _, _), argument(Call, 1, Count), fixed(Count, Bytes), Bytes < 0, endless(Endless).

needs(Call, Pointer, "Pointer") :- marker(Call, Pointer, _, _).
behind(Pointer, 0, Size, Form, Type, 1, Call) :-
  marker(Call, Pointer, Each, Type), marked_span(Call, Span),
  spanning(Span, Each, [/scalar], [/array, Each, Each, [/scalar], 1], Size, Form).
