# What is looked at: the entities that changed and those that depend on them, or else the whole module.

Package verify!

Decl changed(Entity)
  descr [doc("Limits the checks to what depends on some entities. A block stands for the control flow of its function, and the module for named metadata and comdats."),
         example("verify.changed(Entity)"), open()]
  bound [/entity].

Decl lost_attributes(Owner)
  descr [doc("A call or a global that has only lost attributes. That bears on no type and on no control flow."),
         example("verify.lost_attributes(Owner)"), open()]
  bound [/entity].

whole() :- !changed(_), !lost_attributes(_).

examined_global(Global, Kind) :- whole(), global(Global, Kind, _).
examined_global(Global, Kind) :- changed(Global), global(Global, Kind, _).

examined_body(Function) :- examined_global(Function, "function").
examined_body(Function) :- changed(Block), block(Block, Function).

examined_block(Block, Function) :- examined_body(Function), block(Block, Function).

examined_item(Item) :- whole(), block_item(Item, _, _).
examined_item(Item) :- changed(Item), block_item(Item, _, _).
examined_item(Inst) :- changed_value(Value), operand(Inst, _, Value), inst(Inst, _, _).
examined_item(Record) :- changed_value(Value), dbg_operand(Record, _, Value).
examined_item(Record) :- changed_value(Value), dbg_address(Record, Value).

# A function's header bears on the users of its parameters, on its calls, and on how its blocks end.
examined_item(Call) :- under_changed_header(Block), inst(Call, Block, "call").
examined_item(Inst) :- under_changed_header(Block), terminator(Block, Inst).

changed_value(Value) :- changed(Value).
changed_value(Param) :- changed(Function), param(Param, Function, _).

under_changed_header(Block) :- changed(Function), block(Block, Function).

# Constants are few, as equal ones are one, so all are looked at.
examined(Inst, Opcode) :- examined_item(Inst), inst(Inst, _, Opcode).
examined(Constant, Opcode) :- constant(Constant, "expression"), opcode(Constant, Opcode).

examined_call(Call) :- among(Opcode, "call invoke callbr"), examined(Call, Opcode).
examined_call(Call) :- lost_attributes(Call), call_target(Call, _).
examined_call(Call) :- lost_attributes(Callee), call_target(Call, Callee).

# What may have attributes or keywords.
examined_owner(Inst) :- examined_item(Inst), inst(Inst, _, _).
examined_owner(Call) :- examined_call(Call).
examined_owner(Global) :- examined_global(Global, _).
examined_owner(Global) :- lost_attributes(Global), global(Global, _, _).

Decl function_of(Item, Function) descr [deferred()] bound [fn:Union(/inst, /record), /function].
function_of(Item, Function) :- block_item(Item, Block, _), block(Block, Function).

# Metadata

changed_node(Node) :- whole(), md_node(Node, _).
changed_node(Node) :- changed(Node), md_node(Node, _).

# A node's rules look at its fields and at the elements of its lists.
examined_node(Node, Kind) :- changed_node(Node), md_node(Node, Kind).
examined_node(Node, Kind) :- metadata_changed(), changed_node(Target), md_ref(Node, _, Target), md_node(Node, Kind).
examined_node(Node, Kind) :-
  metadata_changed(), changed_node(Element), md_operand(List, _, Element), md_ref(Node, _, List), md_node(Node, Kind).

leads_to_change(Node) :- changed_node(Node).
leads_to_change(Tuple) :- metadata_changed(), leads_to_change(Element), md_operand(Tuple, _, Element).

# A rule tries a premise without variables first, and if that fails, extracts no facts for the others.
metadata_changed() :- changed_node(_).

examined_attachment(Inst, Name, Node) :- examined_item(Inst), attachment(Inst, Name, Node).
examined_attachment(Global, Name, Node) :- examined_global(Global, _), attachment(Global, Name, Node).
examined_attachment(Owner, Name, Node) :- leads_to_change(Node), attachment(Owner, Name, Node).

examined_list(Module, Name, Node) :- changed(Module), named_metadata(Module, Name, _, Node).
examined_list(Module, Name, Node) :- changed_list(Name), named_metadata(Module, Name, _, Node).

changed_list(Name) :- leads_to_change(Node), named_metadata(_, Name, _, Node).
