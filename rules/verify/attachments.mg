# The attachments and named metadata that LLVM gives a meaning: what each may be on, and the shape of its node.

Package verify!

attached(Inst, Opcode, Name, Node) :- examined_attachment(Inst, Name, Node), Name != "dbg", inst(Inst, _, Opcode), !ignored(Name, Node).

# LLVM's parser drops this attachment.
Decl ignored(Name, Node) descr [deferred(), mode("+", "+")] bound [/string, /metadata].
ignored("DIAssignID", Node) :- !md_node(Node, "DIAssignID").

goes_on(Name, Opcode) :- carriers(Names, Opcodes), among(Name, Names), among(Opcode, Opcodes).

carriers("tbaa", "load store call invoke callbr va_arg atomicrmw cmpxchg").
carriers("range", "load call invoke").
carriers("nonnull align", "load").
carriers("dereferenceable dereferenceable_or_null", "load inttoptr").
carriers("invariant.group", "load store").
carriers("memprof callsite", "call invoke callbr").
carriers("DIAssignID", "alloca store call").

metadata_conflict(Inst, Node, fn:string:concat(Opcode, " cannot have !", Name)) :- attached(Inst, Opcode, Name, Node), goes_on(Name, _), !goes_on(Name, Opcode).

describes(Name, /pointer) :- among(Name, "nonnull align dereferenceable dereferenceable_or_null").
describes("fpmath", /float_aggregate).

metadata_conflict(Inst, Node, fn:string:concat("!", Name, " needs ", Words, ", not ", Type)) :-
  attached(Inst, _, Name, Node), describes(Name, Class), value_type(Inst, Type), !is(Type, Class), class(Class, Words).

shape("nonnull", "an empty node").
shape("align", "one i64 that is a power of two").
shape(Name, "one i64") :- among(Name, "dereferenceable dereferenceable_or_null").
shape("fpmath", "one float").
shape("range", "pairs of different integers").
shape("prof", "a string first").
shape("annotation", "strings").
shape("tbaa", "a base type, an access type and an offset that leads from one to the other").
shape(Name, "a list of scopes, each with a domain") :- among(Name, "alias.scope noalias").
shape("llvm.access.group", "an empty distinct node or a list of them").

shaped(Name, Node) :- attached(_, _, Name, Node), shape(Name, _).

metadata_conflict(Inst, Node, fn:string:concat("!", Name, " needs ", Words)) :- misshapen(Name, Node), attached(Inst, _, Name, Node), shape(Name, Words).

misshapen(Name, Node) :- shaped(Name, Node), !md_node(Node, "tuple"), !without_operands(Node).
misshapen(Name, Node) :- shaped(Name, Node), without_operands(Node), !among(Name, "nonnull alias.scope noalias llvm.access.group").
misshapen("nonnull", Node) :- shaped("nonnull", Node), md_node(Node, "tuple"), md_length(Node, Length), Length > 0.
misshapen(Name, Node) :- among(Name, "align dereferenceable dereferenceable_or_null"), shaped(Name, Node), !holds_one(Node, "i64").
misshapen("align", Node) :- shaped("align", Node), number_at(Node, 0, Bytes), !alignment(Bytes).
misshapen("fpmath", Node) :- shaped("fpmath", Node), !holds_one(Node, "float").
misshapen("range", Node) :- shaped("range", Node), md_length(Node, Length), fn:mod(Length, 2) = 1.
misshapen("range", Node) :- shaped("range", Node), element(Node, Index), !integer_at(Node, Index).
misshapen("range", Node) :- shaped("range", Node), md_operand(Node, Index, Bound), fn:mod(Index, 2) = 0, md_operand(Node, fn:plus(Index, 1), Bound).
misshapen(Name, Node) :- among(Name, "range annotation"), shaped(Name, Node), md_length(Node, 0).
misshapen("prof", Node) :- shaped("prof", Node), !md_operand_string(Node, 0, _).
misshapen("annotation", Node) :- shaped("annotation", Node), md_operand(Node, _, Value), !md_operand_string(Value, 0, _).
misshapen(Name, Node) :- among(Name, "alias.scope noalias"), shaped(Name, Node), element(Node, Index), !scope_at(Node, Index).
misshapen("llvm.access.group", Node) :- shaped("llvm.access.group", Node), element(Node, Index), !access_group_at(Node, Index).

metadata_conflict(Inst, Node, fn:string:concat("the bounds of !range must have the type ", Lane)) :-
  attached(Inst, _, "range", Node), value_type(Inst, Type), layout.lane(Type, Lane), md_operand(Node, _, Bound), !value_type(Bound, Lane).
metadata_conflict(Inst, Node, "!prof on an instruction needs branch weights or a value profile") :-
  attached(Inst, _, "prof", Node), md_operand_string(Node, 0, Kind), !among(Kind, "branch_weights VP unknown"), !typed_pointers().
metadata_conflict(Call, Node, "of all calls, only an intrinsic that writes memory can have !DIAssignID") :-
  attached(Call, "call", "DIAssignID", Node), call_target(Call, Callee), !intrinsic(Callee, _).
metadata_conflict(Inst, Node, fn:string:concat("!", Name, " cannot hold a DILocation")) :-
  attached(Inst, _, Name, Node), Name != "llvm.loop", md_operand(Node, _, Location), md_node(Location, "DILocation").
metadata_conflict(Function, Node, "a declaration cannot have !prof") :- examined_attachment(Function, "prof", Node), declaration(Function, _).
metadata_conflict(Function, Node, "!prof on a function needs its entry count") :-
  examined_attachment(Function, "prof", Node), function(Function, _), !entry_count(Node).

Decl without_operands(Node) descr [deferred(), mode("+")] bound [/metadata].
without_operands(Node) :- md_node(Node, Kind), among(Kind, "DIExpression DIAssignID").

Decl entry_count(Node) descr [deferred(), mode("+")] bound [/metadata].
entry_count(Node) :- md_operand_string(Node, 0, Text), :string:ends_with(Text, "function_entry_count"), integer_at(Node, 1).
entry_count(Node) :- md_operand_string(Node, 0, "unknown").

Decl element(Node, Index) descr [deferred(), mode("+", "-")] bound [/metadata, /number].
element(Node, Index) :- md_length(Node, Length), :range(0, Length, Index).

Decl holds_one(Node, Spelling) descr [deferred(), mode("+", "+")] bound [/metadata, /string].
holds_one(Node, Spelling) :- md_length(Node, 1), md_operand(Node, 0, Value), value_type(Value, Type), fn:string:concat(Type) = Spelling.

Decl integer_at(Node, Index) descr [deferred(), mode("+", "+")] bound [/metadata, /number].
integer_at(Node, Index) :- md_operand(Node, Index, Value), constant(Value, "integer").

Decl number_at(Node, Index, Number) descr [deferred(), mode("+", "-", "-")] bound [/metadata, /number, /number].
number_at(Node, Index, Number) :- md_operand(Node, Index, Value), int_value(Value, Number).

Decl node_at(Node, Index, Element) descr [deferred(), mode("+", "-", "-")] bound [/metadata, /number, /metadata].
node_at(Node, Index, Element) :- md_operand(Node, Index, Element), md_node(Element, _).

Decl access_group_at(Node, Index) descr [deferred(), mode("+", "+")] bound [/metadata, /number].
access_group_at(Node, Index) :- md_operand(Node, Index, Group), md_distinct(Group), md_length(Group, 0).
access_group_at(Node, Index) :- md_operand(Node, Index, Group), md_distinct(Group), without_operands(Group).

# Scopes of aliasing

Decl scope_at(Node, Index) descr [deferred(), mode("+", "+")] bound [/metadata, /number].
scope_at(Node, Index) :- md_operand(Node, Index, Scope), self_named(Scope, 2), md_operand(Scope, 1, Domain), self_named(Domain, 1).

# It starts with itself or a string, and after Count elements may end with a description.
Decl self_named(Node, Count) descr [deferred(), mode("+", "+")] bound [/metadata, /number].
self_named(Node, Count) :- identified(Node), md_length(Node, Count).
self_named(Node, Count) :- identified(Node), md_length(Node, fn:plus(Count, 1)), md_operand_string(Node, Count, _).

Decl identified(Node) descr [deferred(), mode("+")] bound [/metadata].
identified(Node) :- md_operand(Node, 0, Node).
identified(Node) :- md_operand_string(Node, 0, _).

metadata_conflict(Call, List, "llvm.experimental.noalias.scope.decl needs a list of one scope") :-
  intrinsic_call(Call, _, "experimental.noalias.scope.decl"), call_arg(Call, 0, List), !declares_scope(List).
metadata_conflict(Call, List, "llvm.experimental.noalias.scope.decl needs a list of one scope") :-
  leads_to_change(List), call_arg(Call, 0, List), call(Call, Callee), intrinsic(Callee, "experimental.noalias.scope.decl"), !declares_scope(List).

Decl declares_scope(List) descr [deferred(), mode("+")] bound [fn:Union(/metadata, /value)].
declares_scope(List) :- md_length(List, 1), scope_at(List, 0).

# Branch weights

weighted(Inst, Node, Count) :-
  attached(Inst, _, "prof", Node), md_operand_string(Node, 0, "branch_weights"), first_weight(Node, First), md_length(Node, Length),
  Count = fn:minus(Length, First).

Decl first_weight(Node, Index) descr [deferred(), mode("+", "-")] bound [/metadata, /number].
first_weight(Node, fn:if(fn:md_operand_string(Node, 1, _), 2, 1)).

metadata_conflict(Inst, Node, fn:string:concat("this instruction cannot have ", Count, " branch weights")) :-
  weighted(Inst, Node, Count), !outcomes(Inst, Count).
metadata_conflict(Inst, Node, "a branch weight must be an integer") :-
  weighted(Inst, Node, _), first_weight(Node, First), element(Node, Index), Index >= First, !integer_at(Node, Index).

Decl outcomes(Inst, Count) descr [deferred(), mode("+", "+")] bound [/inst, /number].
outcomes(Branch, Count) :- successor(Branch, fn:minus(Count, 1), _), !successor(Branch, Count, _).
outcomes(Call, 1) :- call_target(Call, _).
outcomes(Select, 2) :- inst(Select, _, "select").

# Named metadata

module_flag(Module, Flag) :- examined_list(Module, "llvm.module.flags", Flag).

metadata_conflict(Flag, Module, "a module flag needs a behaviour from 1 to 8, a name and a value") :- module_flag(Module, Flag), !behaviour(Flag, _).
metadata_conflict(Flag, Module, "the value of this module flag must be an integer") :-
  module_flag(Module, Flag), behaviour(Flag, Number), Number >= 7, !integer_at(Flag, 2).
metadata_conflict(Flag, Module, "the value of this module flag must be an integer") :-
  module_flag(Module, Flag), md_operand_string(Flag, 1, "wchar_size"), !integer_at(Flag, 2).
metadata_conflict(Flag, Module, "the value of this module flag must be a node") :-
  module_flag(Module, Flag), behaviour(Flag, Number), :list:member(Number, [3, 5, 6]), !node_at(Flag, 2, _).
metadata_conflict(Flag, Module, fn:string:concat("the module flag \"", Name, "\" is there twice")) :-
  module_flag(Module, Flag), md_operand_string(Flag, 1, Name), !behaviour(Flag, 3), named_metadata(Module, "llvm.module.flags", Index, Flag),
  named_metadata(Module, "llvm.module.flags", Earlier, Other), Earlier < Index, md_operand_string(Other, 1, Name).

behaviour(Flag, Number) :- module_flag(_, Flag), md_length(Flag, 3), md_operand_string(Flag, 1, _), number_at(Flag, 0, Number), :range(1, 9, Number).

metadata_conflict(Node, Module, fn:string:concat("each element of !", Name, " must be one string")) :-
  among(Name, "llvm.ident llvm.commandline"), examined_list(Module, Name, Node), !one_string(Node).
metadata_conflict(Module, Node, "!llvm.dbg.cu can only list compile units") :- examined_list(Module, "llvm.dbg.cu", Node), !md_node(Node, "DICompileUnit").

Decl one_string(Node) descr [deferred(), mode("+")] bound [/metadata].
one_string(Node) :- md_length(Node, 1), md_operand_string(Node, 0, _).
