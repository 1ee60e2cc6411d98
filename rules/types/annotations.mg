# What the module already tells Enzyme. It is believed, but counts as assumed.

Package types!

# An annotation is the text of a tree, or a metadata node.
annotated(Inst, Node, Inst) :- attachment(Inst, "enzyme_type", Node).
annotated(Value, Text, Call) :- string_attribute(Call, Slot, "enzyme_type", Text), at_slot(Call, Slot, Value).
annotated(Value, Text, Call) :-
  string_attribute(Callee, Slot, "enzyme_type", Text), call(Call, Callee), at_slot(Call, Slot, Value).
annotated(Param, Text, Param) :- string_attribute(Function, Index, "enzyme_type", Text), param(Param, Function, Index).

Decl at_slot(Call, Slot, Value) descr [deferred(), mode("+", "+", "-")].
at_slot(Call, "return", Call) :- call_target(Call, _).
at_slot(Call, Index, Value) :- argument(Call, Index, Value).

written(Text, fn:list:seconds(Steps), Type) :- written_steps(Text, _, Steps, Type).
written(Root, Path, Type) :- below_node(Root, Path, Node), md_operand_string(Node, 0, Type).

# What has a typed target is a Pointer.
written(Annotation, fn:list:slice(Path, 0, Last), "Pointer") :-
  written(Annotation, Path, Type), Type != "Unknown", Last = fn:minus(fn:list:len(Path), 1), Last > 0.

written_entry(Text, Entry) :-
  string_attribute(_, _, "enzyme_type", Text), :list:at(fn:string:split(Text, "["), Index, Entry), Index > 0.

written_parts(Entry, Steps, Type) :-
  written_entry(_, Entry),
  :string:captures(Entry, "^\\s*((?:-1|\\d{1,9})(?:\\s*,\\s*(?:-1|\\d{1,9}))*)\\s*\\]\\s*:\\s*([\\w@]+)\\s*[,}]\\s*$", [Steps, Type]).

written_steps(Text, Entry, Steps, Type) :-
  written_entry(Text, Entry), written_parts(Entry, Path, Type), :list:at(fn:string:split(Path, ","), Index, Piece),
  :string:captures(Piece, "(-?\\d+)", [Digits]), Step = fn:pair(Index, fn:string:to_number(Digits))
  |> do fn:group_by(Text, Entry, Type), let Steps = fn:collect(Step).

child_node(Node, Offset, Child) :-
  tree_node(Node), md_operand(Node, Index, Step), int_value(Step, Offset), Offset >= -1, modest(Offset),
  node_at(Node, fn:plus(Index, 1), Child).

tree_node(Node) :- attachment(_, "enzyme_type", Node).
tree_node(Child) :- child_node(_, _, Child).

Decl node_knot(Node, First) descr [graph("components", "node_edge")].

node_edge(Node, Child) :- child_node(Node, _, Child).

circular_node(Node) :- node_edge(Node, Child), node_knot(Node, First), node_knot(Child, First).

below_node(Root, [], Root) :- attachment(_, "enzyme_type", Root).
below_node(Root, fn:list:append(Path, Offset), Child) :-
  below_node(Root, Path, Node), !circular_node(Node), child_node(Node, Offset, Child), fn:list:len(Path) < 4.

malformed(Node, "this enzyme_type node is its own descendant") :- circular_node(Node).
malformed(Owner, fn:string:concat("an entry of this enzyme_type attribute is not [offsets]:Type: [", Entry)) :-
  string_attribute(Owner, _, "enzyme_type", Text), written_entry(Text, Entry), !written_parts(Entry, _, _).

# The steps of a path after the one at Index, as a fact at offset 0.
formed(Path, Type, fn:minus(fn:list:len(Path), 1), [0, Size, /scalar, Type]) :-
  written(_, Path, Type), type_width(Type, Size), Type != "Anything", fn:list:len(Path) > 0.
formed(Path, Type, fn:minus(Index, 1), fn:pointer_at(0, Target)) :-
  formed(Path, Type, Index, Fact), Index > 0, :list:at(Path, Index, Offset), Fact = [_, Size, _, _],
  Target = fn:if(fn:eq(Offset, -1), fn:endless_array(Size, Fact), fn:further(Fact, Offset)).

Decl annotation(Value, Path, Type)
  descr [doc("An entry of an enzyme_type attribute or node that the module has for a value."),
         example("types.annotation(Value, Path, Type)")]
  bound [/value, /list, /string].
annotation(Value, Path, Type) :- annotated(Value, Annotation, _), written(Annotation, Path, Type), type_width(Type, _).

Decl ignore_annotations()
  descr [doc("State this to leave the module's enzyme_type attributes and nodes out of the analysis."),
         example("types.ignore_annotations()"), open()].

annotation_says(Value, First, Fact, Origin) :-
  !ignore_annotations(), annotated(Value, Annotation, Origin), written(Annotation, Path, Type), formed(Path, Type, 0, Fact), :list:at(Path, 0, First).

says(Value, fn:further(Fact, First), /conditional, Origin) :- annotation_says(Value, First, Fact, Origin), First >= 0, First < fn:size(Value).
says(Value, [0, fn:size(Value), /scalar, "Integer"], /conditional, Origin) :- annotation_says(Value, -1, [_, _, /scalar, "Integer"], Origin).
says(Value, fn:further(Fact, fn:mult(Index, Size)), /conditional, Origin) :-
  annotation_says(Value, -1, Fact, Origin), Fact = [_, Size, _, _], Size > 1, below(fn:div(fn:size(Value), Size), Index).

# A call of __enzyme_double(pointer, bytes) or its like. Without a count, it speaks of one element.

marker(Call, Pointer, Each, Type) :- marker_type(Name, Type), type_width(Type, Each), named_call(Call, Name), argument(Call, 0, Pointer).

marker_type(Name, Type) :-
  callee_name(_, Name), :string:captures(Name, "__enzyme_(float|double|integer|pointer)", [Word]),
  :match_entry(["float": "Float@float", "double": "Float@double", "integer": "Integer", "pointer": "Pointer"], Word, Type).

marked_span(Call, 0) :- marker(Call, _, _, _).
marked_span(Call, fn:minus(fn:align_up(Bytes, Each), Each)) :-
  marker(Call, _, Each, _), argument(Call, 1, Count), fixed(Count, Bytes), Bytes > 0.
marked_span(Call, fn:endless()) :- marker(Call, _, _, _), argument(Call, 1, Count), fixed(Count, Bytes), Bytes < 0.

needs(Call, Pointer, "Pointer") :- marker(Call, Pointer, _, _).
behind(Pointer, Fact, /conditional, Call) :-
  marker(Call, Pointer, Each, Type), marked_span(Call, Span), spanning(0, Span, [/array, Each, Each, /scalar, 1], Type, Fact).
