# Debug info against the code: which function a subprogram describes, and whose subprogram a location is in.

Package verify!

subprogram(Function, Subprogram) :- function(Function, _), attachment(Function, "dbg", Subprogram), md_node(Subprogram, "DISubprogram").

metadata_conflict(Function, Node, "!dbg on a function needs a DISubprogram") :-
  examined_attachment(Function, "dbg", Node), function(Function, _), !md_node(Node, "DISubprogram").
metadata_conflict(Function, Node, "the subprogram of a function with a body must be distinct") :-
  examined_attachment(Function, "dbg", Node), subprogram(Function, Node), !md_distinct(Node).
metadata_conflict(Function, Node, "the subprogram of a declaration cannot be distinct") :-
  examined_attachment(Function, "dbg", Node), declaration(Function, _), md_distinct(Node).
metadata_conflict(Function, Other, "two functions cannot have one subprogram") :-
  examined_attachment(Function, "dbg", Node), subprogram(Function, Node), subprogram(Other, Node), Function != Other.
metadata_conflict(Variable, Node, "!dbg on a variable needs a DIGlobalVariableExpression") :-
  examined_attachment(Variable, "dbg", Node), global(Variable, "variable", _), !md_node(Node, "DIGlobalVariableExpression").

# A change to a scope, a variable, a type or a function's subprogram may bear on any instruction or record.
located(Item) :- !other_dialect(), examined_item(Item).
located(Item) :- !other_dialect(), under_changed_header(Block), block_item(Item, Block, _).
located(Item) :- changed_node(Node), dbg_location(Item, Node).
located(Record) :- changed_node(Node), dbg_variable(Record, Node).
located(Record) :- changed_node(Node), dbg_assign(Record, Node, _).
located(Item) :- debug_info_changed(), block_item(Item, _, _).

debug_info_changed() :- !other_dialect(), changed_node(Node), !md_node(Node, "tuple").

location(Item, Location) :- located(Item), dbg_location(Item, Location).
location(Inst, Location) :- examined_attachment(Inst, "llvm.loop", Loop), md_operand(Loop, Index, Location), Index > 0, md_node(Location, "DILocation").
location(Inst, Location) :-
  debug_info_changed(), attachment(Inst, "llvm.loop", Loop), md_operand(Loop, Index, Location), Index > 0, md_node(Location, "DILocation").

has_locations() :- location(_, _).

metadata_conflict(Item, Node, "a location must be a DILocation") :- location(Item, Node), !md_node(Node, "DILocation").

# The subprogram that a location is in, once inlining is taken into account.
Decl host(Location, Subprogram) bound [/metadata, /metadata].
host(Location, Subprogram) :- di_location(Location, _, _, Scope), !inlined_at(Location, _), dbg.subprogram(Scope, Subprogram).
host(Location, Subprogram) :- host(CallSite, Subprogram), inlined_at(Location, CallSite).

metadata_conflict(Item, Location, "this location is in the subprogram of another function") :-
  has_locations(), location(Item, Location), function_of(Item, Function), subprogram(Function, Own), host(Location, Subprogram), Subprogram != Own,
  !may_stray(Item).
metadata_conflict(Item, Location, "the scopes of this location lead to no subprogram") :-
  has_locations(), location(Item, Location), di_location(Location, _, _, _), !host(Location, _), function_of(Item, Function), subprogram(Function, _).

# LLVM does not ask this of a record, and now turns the calls of debug intrinsics into records as it reads them.
Decl may_stray(Item) descr [deferred(), mode("+")] bound [fn:Union(/inst, /record)].
may_stray(Record) :- dbg_record(Record, _, _), !typed_pointers().

conflict(Call, Callee, "a call that may be inlined needs a !dbg in a function with debug info; add [/location, Inst] to its text") :-
  examined_call(Call), !dbg_location(Call, _), call_target(Call, Callee), subprogram(Callee, _), !linkage.replaceable(Callee),
  function_of(Call, Caller), subprogram(Caller, _), global_type(Callee, Signature), !departs_from(Call, Signature),
  value_type(Call, Type), type_element(Signature, Type).

metadata_conflict(Subprogram, Node, "a subprogram can only retain what lies in it") :-
  debug_info_changed(), md_ref(Subprogram, "retainedNodes", List), md_operand(List, _, Node), md_ref(Node, "scope", Scope),
  among(Kind, "DILocalVariable DILabel DIImportedEntity"), md_node(Node, Kind), !dbg.subprogram(Scope, Subprogram), live(Subprogram), !typed_pointers().
