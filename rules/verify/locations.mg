# Debug info against the code: whose subprogram a location is in, what a record names, and its expression.

Package verify!

Decl subprogram(Function, Subprogram) descr [private()] bound [/global, /metadata].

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

# A change to a scope, a variable or a type may bear on any instruction or record.
Decl located(Item) descr [private()] bound [fn:Union(/inst, /record)].

located(Item) :- !other_dialect(), examined_item(Item).
located(Item) :- changed_node(Node), dbg_location(Item, Node).
located(Record) :- changed_node(Node), dbg_variable(Record, Node).
located(Record) :- changed_node(Node), dbg_assign(Record, Node, _).
located(Item) :- debug_info_changed(), block_item(Item, _, _).

Decl debug_info_changed() descr [private()].

debug_info_changed() :- !other_dialect(), changed_node(Node), !md_node(Node, "tuple").

Decl location(Item, Location) descr [private()] bound [fn:Union(/inst, /record), /metadata].

location(Item, Location) :- located(Item), dbg_location(Item, Location).
location(Inst, Location) :- examined_attachment(Inst, "llvm.loop", Loop), md_operand(Loop, Index, Location), Index > 0, md_node(Location, "DILocation").
location(Inst, Location) :-
  debug_info_changed(), attachment(Inst, "llvm.loop", Loop), md_operand(Loop, Index, Location), Index > 0, md_node(Location, "DILocation").

metadata_conflict(Item, Node, "a location must be a DILocation") :- location(Item, Node), !md_node(Node, "DILocation").

# The subprogram that a local scope lies in.
Decl home(Scope, Subprogram) descr [private(), demand([])] bound [/metadata, /metadata].

home(Subprogram, Subprogram) :- md_node(Subprogram, "DISubprogram").
home(Block, Subprogram) :- home(Scope, Subprogram), encloses(Scope, Block).

Decl encloses(Scope, Block) descr [private()] bound [fn:Union(/metadata, /value), /metadata].

encloses(Scope, Block) :- among(Kind, "DILexicalBlock DILexicalBlockFile"), md_node(Block, Kind), md_ref(Block, "scope", Scope).

# The subprogram that a location is in, once inlining is taken into account.
Decl host(Location, Subprogram) descr [private(), demand([])] bound [/metadata, /metadata].

host(Location, Subprogram) :- di_location(Location, _, _, Scope), !inlined_at(Location, _), home(Scope, Subprogram).
host(Location, Subprogram) :- host(CallSite, Subprogram), inlined_at(Location, CallSite).

metadata_conflict(Item, Location, "this location is in the subprogram of another function") :-
  location(Item, Location), function_of(Item, Function), subprogram(Function, Own), host(Location, Subprogram), Subprogram != Own,
  !may_stray(Item).
metadata_conflict(Item, Location, "the scopes of this location lead to no subprogram") :-
  location(Item, Location), di_location(Location, _, _, _), !host(Location, _), function_of(Item, Function), subprogram(Function, _).

# LLVM does not ask this of a record, and now turns the calls of debug intrinsics into records as it reads them.
Decl may_stray(Item) descr [private(), deferred(), mode("+")] bound [fn:Union(/inst, /record)].

may_stray(Record) :- dbg_record(Record, _, _), !typed_pointers().

conflict(Call, Callee, "a call that may be inlined needs a !dbg in a function with debug info; add [/location, Inst] to its text") :-
  examined_call(Call), !dbg_location(Call, _), call_target(Call, Callee), subprogram(Callee, _), !replaceable(Callee),
  function_of(Call, Caller), subprogram(Caller, _), global_type(Callee, Signature), !departs_from(Call, Signature),
  value_type(Call, Type), type_element(Signature, Type).

metadata_conflict(Subprogram, Node, "a subprogram can only retain what lies in it") :-
  debug_info_changed(), md_ref(Subprogram, "retainedNodes", List), md_operand(List, _, Node), md_ref(Node, "scope", Scope),
  among(Kind, "DILocalVariable DILabel DIImportedEntity"), md_node(Node, Kind), !home(Scope, Subprogram), live(Subprogram), !typed_pointers().

# Records

Decl record(Record, Kind, Variable) descr [private()] bound [/record, /string, /metadata].

record(Record, Kind, Variable) :- located(Record), dbg_record(Record, _, Kind), dbg_variable(Record, Variable).

metadata_conflict(Record, Node, "a debug record needs a DILocalVariable") :- record(Record, Kind, Node), Kind != "label", !md_node(Node, "DILocalVariable").
metadata_conflict(Record, Node, "a label record needs a DILabel") :- record(Record, "label", Node), !md_node(Node, "DILabel").
metadata_conflict(Record, Node, "a debug record needs a DIExpression") :- record(Record, _, _), expression_of(Record, Node), !md_node(Node, "DIExpression").
metadata_flaw(Record, "a call of a debug intrinsic needs a !dbg") :- record(Record, _, _), !dbg_location(Record, _).
metadata_conflict(Record, Variable, "the variable and the location of this record are in different subprograms") :-
  record(Record, _, Variable), md_ref(Variable, "scope", Scope), home(Scope, Subprogram),
  dbg_location(Record, Location), di_location(Location, _, _, Place), home(Place, Other), Other != Subprogram.
metadata_flaw(Record, fn:string:concat("a declare record needs a pointer or an integer, not ", Type)) :-
  record(Record, "declare", _), operand_type(Record, 0, Type), !is(Type, /exchangeable), !dbg_arg_list(Record, _), !dbg_intrinsic(Record, _).
metadata_conflict(Record, Id, "an assign record needs a DIAssignID") :- record(Record, "assign", _), dbg_assign(Record, Id, _), !md_node(Id, "DIAssignID").
metadata_conflict(Record, Inst, "an assign record and its instruction must be in one function") :-
  examined_assignment(Record, Inst), function_of(Record, Function), !function_of(Inst, Function).
flaw(Record, "a module cannot have both debug records and calls of debug intrinsics") :-
  written_as(/call), written_as(/record), examined_item(Record), dbg_record(Record, _, _).

Decl written_as(Form) descr [private()] bound [/name].

written_as(/call) :- dbg_intrinsic(_, _).
written_as(/record) :- dbg_record(Record, _, _), !dbg_intrinsic(Record, _).

Decl examined_assignment(Record, Inst) descr [private()] bound [/record, fn:Union(/inst, /global)].

examined_assignment(Record, Inst) :- record(Record, "assign", _), dbg_assign(Record, Id, _), attachment(Inst, "DIAssignID", Id).
examined_assignment(Record, Inst) :- attached(Inst, _, "DIAssignID", Id), dbg_assign(Record, Id, _).

Decl expression_of(Record, Expression) descr [private(), deferred()] bound [/record, /metadata].

expression_of(Record, Expression) :- dbg_expression(Record, Expression).
expression_of(Record, Expression) :- dbg_assign(Record, _, Expression).

Decl argument(Function, Number, Variable) descr [private()] bound [/function, /number, /metadata].

argument(Function, Number, Variable) :-
  describes_code(Function), subprogram(Function, _), function_of(Record, Function), dbg_variable(Record, Variable),
  md_number(Variable, "arg", Number), Number > 0, dbg_location(Record, Location), !inlined_at(Location, _).

Decl describes_code(Function) descr [private()] bound [/function].

describes_code(Function) :- record(Record, _, _), function_of(Record, Function).

metadata_conflict(Function, Variable, fn:string:concat("two variables claim to be argument ", Number)) :-
  argument(Function, Number, Variable), argument(Function, Number, Other), Other != Variable, !look_alike(Variable, Other).

# Nodes with one text are one node to LLVM. These may be.
Decl look_alike(Variable, Other) descr [private(), deferred(), mode("+", "+")] bound [/metadata, /metadata].

look_alike(Variable, Other) :-
  !md_distinct(Variable), !md_distinct(Other), md_ref(Variable, "scope", Scope), md_ref(Other, "scope", Scope),
  md_string(Variable, "name", Name), md_string(Other, "name", Name).

# Expressions

Decl operator(Pattern, Arguments) descr [private()] bound [/string, /number].

operator("^DW_OP_(LLVM_(fragment|convert|extract_bits_[sz]ext)|bregx)$", 2).
operator("^DW_OP_(const[su]|plus_uconst|deref_size|regx|breg\\d+|LLVM_(tag_offset|entry_value|arg))$", 1).
operator(fn:string:concat(
  "^DW_OP_(plus|minus|mul|div|mod|or|and|xor|shl|shr|shra|not|neg|abs|deref|xderef|dup|swap|over|rot|drop|eq|ne|gt|ge|lt|le|",
  "lit0|reg\\d+|stack_value|push_object_address|LLVM_implicit_pointer)$"), 0).

Decl arity(Operator, Arguments) descr [private()] bound [/string, /number].

arity(Operator, Arguments) :- step(_, _, Operator), operator(Pattern, Arguments), :string:matches(Operator, Pattern).

Decl step(Expression, Index, Operator) descr [private()] bound [/metadata, /number, /string].

step(Expression, Index, Operator) :- examined_expression(Expression), expression_op(Expression, Index, Operator), !numeric(Expression).

Decl examined_expression(Expression) descr [private()] bound [/metadata].

examined_expression(Expression) :- record(Record, _, _), expression_of(Record, Expression).
examined_expression(Expression) :- debug_node(Node, _), md_ref(Node, "expr", Expression).

# Operators may be written as numbers, which the facts do not tell from arguments.
Decl numeric(Expression) descr [private(), deferred(), mode("+")] bound [/metadata].

numeric(Expression) :- expression_op(Expression, 0, Operator), :string:to_number(Operator, _).

unknown_debug_word(Expression, fn:string:concat("an expression cannot use ", Operator)) :- step(Expression, _, Operator), !arity(Operator, _).
metadata_flaw(Expression, fn:string:concat(Operator, " takes ", Count, " arguments")) :-
  step(Expression, Index, Operator), arity(Operator, Count), Count > 0, !expression_arg(Expression, Index, fn:minus(Count, 1), _).
metadata_flaw(Expression, fn:string:concat(Operator, " takes ", Count, " arguments")) :-
  step(Expression, Index, Operator), arity(Operator, Count), expression_arg(Expression, Index, Count, Extra), :range(0, 6, Extra).
metadata_flaw(Expression, "a fragment must end its expression") :- step(Expression, Index, "DW_OP_LLVM_fragment"), step(Expression, fn:plus(Index, 1), _).
metadata_flaw(Expression, "only a fragment can follow DW_OP_stack_value") :-
  step(Expression, Index, "DW_OP_stack_value"), step(Expression, fn:plus(Index, 1), Next), Next != "DW_OP_LLVM_fragment".

Decl fragment(Record, Variable, Offset, Bits) descr [private()] bound [/record, /metadata, /number, /number].

fragment(Record, Variable, Offset, Bits) :-
  step(Expression, Index, "DW_OP_LLVM_fragment"), dbg_expression(Record, Expression), record(Record, _, Variable),
  expression_arg(Expression, Index, 0, Offset), expression_arg(Expression, Index, 1, Bits), !md_keyword(Variable, "flags", "DIFlagArtificial").

metadata_conflict(Record, Variable, "this fragment does not lie within its variable") :-
  fragment(Record, Variable, Offset, Bits), variable_bits(Variable, Size), fn:wrap:plus(Offset, Bits) > Size.
metadata_conflict(Record, Variable, "a fragment cannot be all of its variable") :- fragment(Record, Variable, 0, Bits), variable_bits(Variable, Bits).

Decl variable_bits(Variable, Bits) descr [private(), deferred(), mode("+", "-")] bound [/metadata, /number].

variable_bits(Variable, Bits) :- type_of(Variable, Type), md_number(Type, "size", Bits), Bits > 0.

# A variable's type, and those behind it for as long as they have no size.
Decl type_of(Variable, Type) descr [private()] bound [/metadata, fn:Union(/metadata, /value)].

type_of(Variable, Type) :- fragment(_, Variable, _, _), md_ref(Variable, "type", Type).
type_of(Variable, Base) :- fragment(_, Variable, _, _), type_of(Variable, Type), md_node(Type, "DIDerivedType"), !md_field(Type, "size"), md_ref(Type, "baseType", Base).
