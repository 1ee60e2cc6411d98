# Debug records, and the calls of intrinsics that stand for them: what each names must fit together.

Package verify!

metadata_conflict(Entity, Other, Message) :- has_records(), bad_record(Entity, Other, Message).

has_records() :- record(_, _, _).
has_records() :- attached(_, _, "DIAssignID", _).

record(Record, Kind, Variable) :- located(Record), dbg_record(Record, _, Kind), dbg_variable(Record, Variable).

bad_record(Record, Node, "a debug record needs a DILocalVariable") :- record(Record, Kind, Node), Kind != "label", !md_node(Node, "DILocalVariable").
bad_record(Record, Node, "a label record needs a DILabel") :- record(Record, "label", Node), !md_node(Node, "DILabel").
bad_record(Record, Node, "a debug record needs a DIExpression") :- record(Record, _, _), expression_of(Record, Node), !md_node(Node, "DIExpression").
bad_record(Record, Record, "a call of a debug intrinsic needs a !dbg") :- record(Record, _, _), !dbg_location(Record, _).
bad_record(Record, Variable, "the variable and the location of this record are in different subprograms") :-
  record(Record, _, Variable), md_ref(Variable, "scope", Scope), dbg.subprogram(Scope, Subprogram),
  dbg_location(Record, Location), di_location(Location, _, _, Place), dbg.subprogram(Place, Other), Other != Subprogram.
bad_record(Record, Record, fn:string:concat("a declare record needs a pointer or an integer, not ", Type)) :-
  record(Record, "declare", _), operand_type(Record, 0, Type), !is(Type, /exchangeable), !dbg_arg_list(Record, _), !dbg_intrinsic(Record, _).
bad_record(Record, Id, "an assign record needs a DIAssignID") :- record(Record, "assign", _), dbg_assign(Record, Id, _), !md_node(Id, "DIAssignID").
bad_record(Record, Inst, "an assign record and its instruction must be in one function") :-
  examined_assignment(Record, Inst), function_of(Record, Function), !function_of(Inst, Function).
flaw(Record, "a module cannot have both debug records and calls of debug intrinsics") :-
  written_as(/call), written_as(/record), examined_item(Record), dbg_record(Record, _, _).

written_as(/call) :- dbg_intrinsic(_, _).
written_as(/record) :- dbg_record(Record, _, _), !dbg_intrinsic(Record, _).

examined_assignment(Record, Inst) :- record(Record, "assign", _), dbg_assign(Record, Id, _), attachment(Inst, "DIAssignID", Id).
examined_assignment(Record, Inst) :- attached(Inst, _, "DIAssignID", Id), dbg_assign(Record, Id, _).

Decl expression_of(Record, Expression) descr [deferred()] bound [/record, /metadata].
expression_of(Record, Expression) :- dbg_expression(Record, Expression).
expression_of(Record, Expression) :- dbg_assign(Record, _, Expression).

argument(Function, Number, Variable) :-
  describes_code(Function), subprogram(Function, _), function_of(Record, Function), dbg_variable(Record, Variable),
  md_number(Variable, "arg", Number), Number > 0, dbg_location(Record, Location), !inlined_at(Location, _).

describes_code(Function) :- record(Record, _, _), function_of(Record, Function).

bad_record(Function, Variable, fn:string:concat("two variables claim to be argument ", Number)) :-
  argument(Function, Number, Variable), argument(Function, Number, Other), Other != Variable, !look_alike(Variable, Other).

# Nodes with one text are one node to LLVM. These may be.
Decl look_alike(Variable, Other) descr [deferred(), mode("+", "+")] bound [/metadata, /metadata].
look_alike(Variable, Other) :-
  !md_distinct(Variable), !md_distinct(Other), md_ref(Variable, "scope", Scope), md_ref(Other, "scope", Scope),
  md_string(Variable, "name", Name), md_string(Other, "name", Name).
