# Writes type trees where Enzyme reads them. A wrong type there is a wrong derivative, so only
# proven entries are written, and an annotation that is there already stays.
#
# - Parameters and results of definitions, and the pointers of memcpy, memmove and memset, get
#   "enzyme_type"="{...}" if all paths start with -1. Enzyme aborts on others.
# - An alloca, load, call, invoke, extractvalue, inttoptr or atomicrmw gets !enzyme_type.
# - A memcpy, memmove or memset of a known length gets !enzyme_truetype if each byte is proven.
#
# Existing annotations are no evidence. If one contradicts a proof, the pack warns and adds nothing to that
# function. Where the two sides of a call differ, as when a pointer is cast to another struct, it warns and
# adds nothing to either function.

Package enzyme [private_by_default()]!

# Enzyme's plugin runs within the optimiser.
edit.phase("unoptimised").

edit.warn(Node, Message) :- types.malformed(Node, _), types.warning(Node, Message).

# What the pack wrote must not change what it finds the next time, so annotations are no evidence
# here. A function gets no new ones if one that it has contradicts a proof.

types.ignore_annotations().

contradicted(Value, Path, Type, Proven) :-
  types.annotation(Value, Path, Type), Type != "Anything", types.proven_tree(Value, Tree), overlapping(Tree, Path, Proven),
  Proven != Type.

Decl overlapping(Tree, Path, Type) descr [deferred(), mode("+", "+", "-")].
overlapping(Tree, Path, Type) :- types.proven_entry(Tree, Path, Type).
overlapping(Tree, Path, Type) :-
  Last = fn:minus(fn:list:len(Path), 1), :list:at(Path, Last, Offset), :match_entry([ -1: 0, 0: -1], Offset, Twin),
  types.proven_entry(Tree, fn:list:append(fn:list:slice(Path, 0, Last), Twin), Type).

disputed(Function) :- contradicted(Value, _, _, _), types.shown(Function, Value).

edit.warn(Value, fn:string:concat(Value, " is annotated ", Type, " but proven ", Proven, " at [", fn:string:join(Path, ","), "], so its function gets no new annotations")) :-
  first_contradiction(Value, [Path, Type, Proven]), types.shown(_, Value).

first_contradiction(Value, First) :-
  contradicted(Value, Path, Type, Proven), Entry = [Path, Type, Proven] |> do fn:group_by(Value), let First = fn:min(Entry).

# The two sides of a call disagree where a pointer is cast, or where a slice is part of a struct. Enzyme
# joins them, so neither function gets annotations then.

handover(Call, Callee, Outer, Inner) :-
  param(Param, Callee, Index), types.proven_tree(Param, Inner), call(Call, Callee), call_arg(Call, Index, Argument),
  types.proven_tree(Argument, Outer), Outer != Inner.
handover(Call, Callee, Outer, Inner) :-
  types.proven_result(Callee, Inner), call(Call, Callee), types.proven_tree(Call, Outer), Outer != Inner.

handed(Outer, Inner) :- handover(_, _, Outer, Inner).

disagreement(Outer, Inner, First) :-
  handed(Outer, Inner), types.proven_entry(Inner, Path, Type), overlapping(Outer, Path, Other), Type != Other,
  Type != "Anything", Other != "Anything", Entry = [Path, Other, Type]
  |> do fn:group_by(Outer, Inner), let First = fn:min(Entry).

disputed_call(Call, Callee, Entry) :- disagreement(Outer, Inner, Entry), handover(Call, Callee, Outer, Inner).
disputed_call(Call, Callee, First) :-
  types.disagreement(Call, Path, Here, There), call(Call, Callee), Entry = [Path, Here, There] |> do fn:group_by(Call, Callee), let First = fn:min(Entry).

disputed(Callee) :- disputed_call(_, Callee, _).
disputed(Caller) :- disputed_call(Call, _, _), inst(Call, Block, _), block(Block, Caller).

edit.warn(Call, fn:string:concat("[", fn:string:join(Path, ","), "] is ", Here, " here but ", There, " in ", Callee, ", so neither function gets new annotations")) :-
  disputed_call(Call, Callee, [Path, Here, There]).

Decl proven(Value, Tree) descr [deferred(), mode("+", "-")].
proven(Value, Tree) :- types.proven_tree(Value, Tree), !in_disputed(Value).

in_disputed(Value) :- disputed(Function), types.shown(Function, Value).

has_attribute(Owner, Slot) :- string_attribute(Owner, Slot, "enzyme_type", _).

# Attributes. Enzyme checks a first offset other than -1 against the size of the call's result,
# and aborts; so a value that holds several types gets none.

slot_tree(Function, Index, Tree) :- param(Param, Function, Index), proven(Param, Tree).
slot_tree(Function, "return", Tree) :- types.proven_result(Function, Tree), !disputed(Function).
slot_tree(Call, Index, Tree) :-
  transfer(Call), call_arg(Call, Index, Pointer), Index < 2, proven(Pointer, Tree), :string:contains(Tree, ",").

transfer(Call) :- declaration(Callee, Name), :string:matches(Name, "^(llvm\\.)?mem(cpy|move|set)($|\\.)"), call(Call, Callee).

Decl attribute_tree(Owner, Slot, Tree)
  descr [doc("An enzyme_type attribute that the pack writes on a function or a call."),
         example("enzyme.attribute_tree(Owner, Slot, Tree)")]
  bound [/entity, /any, /string].
attribute_tree(Owner, Slot, Tree) :-
  slot_tree(Owner, Slot, Tree), :string:starts_with(Tree, "{[-1]"), !:string:matches(Tree, "\\[\\d"), !has_attribute(Owner, Slot).

edit.set_attribute(Owner, Slot, [[/quote, "enzyme_type"], "=", [/quote, Tree]]) :- attribute_tree(Owner, Slot, Tree).

# Metadata, on the instructions whose types Enzyme cannot work out from their operands.

Decl metadata_tree(Inst, Tree)
  descr [doc("The tree that the pack attaches to an instruction as !enzyme_type."),
         example("enzyme.metadata_tree(Inst, Tree)")]
  bound [/inst, /string].
metadata_tree(Inst, Tree) :-
  :list:member(Opcode, ["alloca", "load", "call", "invoke", "extractvalue", "inttoptr", "atomicrmw"]), inst(Inst, _, Opcode),
  proven(Inst, Tree), Tree != "{}", !trivial(Opcode, Tree), !attachment(Inst, "enzyme_type", _).

trivial("alloca", "{[-1]:Pointer}").

edit.set_attachment(Inst, "enzyme_type", [/node, [Tree, []]]) :- metadata_tree(Inst, Tree).

# A node is a type, and then an offset and a node for each step that goes on from there.

attached(Tree) :- metadata_tree(_, Tree).

step(Tree, fn:list:slice(Path, 0, Last), fn:list:get(Path, Last), Path, Type) :-
  attached(Tree), types.proven_entry(Tree, Path, Type), Last = fn:minus(fn:list:len(Path), 1).

child(Tree, Prefix, [", i32 ", Offset, ", ", [/node, [Tree, Path]]]) :-
  step(Tree, Prefix, Offset, Path, _), step(Tree, Path, _, _, _).
child(Tree, Prefix, [", i32 ", Offset, ", ", [/node, Type]]) :-
  step(Tree, Prefix, Offset, Path, Type), !step(Tree, Path, _, _, _).

children(Tree, Prefix, Texts) :- child(Tree, Prefix, Text) |> do fn:group_by(Tree, Prefix), let Texts = fn:collect(Text).

edit.node(Type, ["!{!", [/quote, Type], "}"]) :- types.type_width(Type, _).
edit.node([Tree, []], ["!{!\"Unknown\"", Texts, "}"]) :- children(Tree, [], Texts).
edit.node([Tree, Path], ["!{!\"Pointer\"", Texts, "}"]) :- children(Tree, Path, Texts), Path != [].

# The derivative of a copy or a memset needs the type of each byte, and takes this list in place
# of Enzyme's own analysis. A type there lasts until the next, so no byte may be unknown.

span(Tree, Bytes) :- moved(_, Tree, Bytes).

moved(Call, Tree, Bytes) :-
  transfer(Call), types.moved(Call, Pointer, Bytes), proven(Pointer, Tree), !attachment(Call, "enzyme_truetype", _).

field(Tree, Offset, Type, Width) :-
  span(Tree, _), types.proven_entry(Tree, [_, Offset], Type), types.type_width(Type, Width).

covered(Tree, Bytes, Sum) :-
  span(Tree, Bytes), field(Tree, Offset, _, Width), Offset >= 0, fn:plus(Offset, Width) <= Bytes
  |> do fn:group_by(Tree, Bytes), let Sum = fn:sum(Width).

changes(Tree, Bytes, fn:pair(0, ["!", [/quote, Type], ", i64 0"])) :-
  span(Tree, Bytes), field(Tree, -1, Type, Width), fn:mod(Bytes, Width) = 0.
changes(Tree, Bytes, fn:pair(Offset, ["!", [/quote, Type], ", i64 ", Offset])) :-
  covered(Tree, Bytes, Bytes), field(Tree, Offset, Type, Width), Offset < Bytes,
  !field(Tree, fn:minus(Offset, Width), Type, Width).

Decl true_type(Call, Changes) descr [fundep([Call], [Changes]), merge([Changes], "min")].
true_type(Call, Changes) :- moved(Call, Tree, Bytes), change_list(Tree, Bytes, Changes).

change_list(Tree, Bytes, Changes) :- changes(Tree, Bytes, Change) |> do fn:group_by(Tree, Bytes), let Changes = fn:collect(Change).

edit.node([/true_type, Changes], ["!{", [/join, ", ", Changes], "}"]) :- true_type(_, Changes).
edit.set_attachment(Call, "enzyme_truetype", [/node, [/true_type, Changes]]) :- true_type(Call, Changes).
