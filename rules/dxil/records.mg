# DXIL has two debug intrinsics, llvm.dbg.value and llvm.dbg.declare, and each takes one value.

Package dxil!

Decl lowered(Record, Intrinsic, Operand, Expression)
  descr [doc(`A call that a record becomes: Intrinsic is "value" or "declare", and Operand and Expression are texts, as in an edit.`),
         example("dxil.lowered(Record, Intrinsic, Operand, Expression)"),
         deferred()]
  bound [/record, /string, /any, /any].
lowered(Record, "value", [/typed, Value], Expression) :-
  gives_value(Record), !dbg_arg_list(Record, _), dbg_operand(Record, 0, Value), dbg_expression(Record, Expression).
lowered(Record, Intrinsic, Operand, Expression) :- reworked(Record, Intrinsic, Operand, Expression).
lowered(Record, "declare", [/text, Record, "value"], Expression) :-
  dbg_record(Record, _, "declare"), dbg_expression(Record, Expression).

# A declare_value record gives a value for the variable's whole scope. It has no intrinsic;
# a value record says the same from its own place on.
Decl gives_value(Record) descr [deferred()] bound [/record].
gives_value(Record) :- dbg_record(Record, _, "value").
gives_value(Record) :- dbg_record(Record, _, "declare_value").
gives_value(Record) :- dbg_record(Record, _, "assign"), !in_slot(Record, _).

reworked(Record, "value", [/typed, Value], fn:expression(fn:list:concat(Steps, Piece))) :-
  unwrappable(Record), gives_value(Record), dbg_operand(Record, 0, Value),
  dbg_expression(Record, Expression), computation(Expression, Steps), piece(Record, Piece).
reworked(Record, "value", "i1 poison", fn:expression(Piece)) :- inexpressible(Record), gives_value(Record), piece(Record, Piece).
reworked(Record, "declare", [/typed, Slot], fn:expression(Piece)) :- declares_slot(Record, Slot), piece(Record, Piece).
reworked(Record, "value", [/typed, Address], fn:expression(fn:list:concat(Steps, Load))) :-
  in_memory(Record, Address, Path), computation(Path, Steps), load(Record, Load).

Decl expression(Words, Text) descr [deferred(), mode("+", "-")] bound [/list, /list].
expression(Words, ["!DIExpression(", [/join, ", ", Words], ")"]).

Decl piece(Record, Words) descr [deferred(), mode("+", "-")] bound [/record, /list].
piece(Record, Words) :- dbg_expression(Record, Expression), dbg.fragment_words(Expression, Words).

Decl load(Record, Words) descr [deferred(), mode("+", "-")] bound [/record, /list].
load(Record, fn:list:cons("DW_OP_deref", Piece)) :- !in_parts(Record), piece(Record, Piece).
load(Record, ["DW_OP_deref", "DW_OP_LLVM_fragment", From, Bits]) :- part(Record, 0, From, Bits).
load(Record, ["DW_OP_plus_uconst", Offset, "DW_OP_deref", "DW_OP_LLVM_fragment", From, Bits]) :-
  part(Record, Offset, From, Bits), Offset > 0.

# The variable is at the address that the expression Path computes from Address.
in_memory(Record, Address, Path) :- in_slot(Record, Address), !always_in_slot(Record, _), dbg_assign(Record, _, Path).
in_memory(Record, Address, Path) :- dbg_record(Record, _, "addr"), dbg_operand(Record, 0, Address), dbg_expression(Record, Path).

# Lists of values. One with a single value, which the expression uses only at its start, is that value.

unwrappable(Record) :- dbg_arg_list(Record, 1), dbg_expression(Record, Expression), !late_argument(Expression).

late_argument(Expression) :- expression_op(Expression, Index, "DW_OP_LLVM_arg"), Index > 0.

inexpressible(Record) :- dbg_arg_list(Record, _), !unwrappable(Record).
inexpressible(Record) :- dbg_expression(Record, _), !dbg_operand(Record, 0, _).

# What an expression computes from its one operand, as a list of texts.
Decl computation(Expression, Words) descr [deferred(), mode("+", "-")] bound [/metadata, /list].
computation(Expression, fn:if(fn:steps(Expression, Words), Words, [])).

steps(Expression, Words) :-
  dbg.computation_word(Expression, Index, Position, Text), !expression_op(Expression, Index, "DW_OP_LLVM_arg"),
  Word = fn:pair([Index, Position], Text)
  |> do fn:group_by(Expression), let Words = fn:collect(Word).

# Edits. A call that needs no change keeps its text.

settled(Record) :- dbg_intrinsic(Record, Callee), target(Callee), !reworked(Record, _, _, _).

target(Function) :- declaration(Function, "llvm.dbg.value").
target(Function) :- declaration(Function, "llvm.dbg.declare").

Decl call_text(Record, Text) descr [deferred()] bound [/record, /list].
call_text(Record, ["tail call void @llvm.dbg.", Intrinsic, "(metadata ", Operand, ", metadata ", Variable, ", metadata ", Expression, ")", [/location, Record]]) :-
  lowered(Record, Intrinsic, Operand, Expression), dbg_variable(Record, Variable).

edit.replace(Record, Text) :-
  stage("lower"), call_text(Record, Text), !settled(Record), !dbg_offset(Record, _), !in_parts(Record).

edit.insert(/after, Record, 0, Text) :- stage("lower"), in_parts(Record), call_text(Record, Text).
edit.delete(Record) :- stage("lower"), in_parts(Record).

edit.set_field(Record, "value", Operand) :- stage("lower"), dbg_offset(Record, _), reworked(Record, _, Operand, _).
edit.set_field(Record, "expression", Expression) :- stage("lower"), dbg_offset(Record, _), reworked(Record, _, _, Expression).

edit.delete(Record) :- stage("lower"), always_in_slot(Record, _), !declares_slot(Record, _).

# Declarations

needed("value") :- gives_value(_).
needed("declare") :- dbg_record(_, _, "declare").
needed(Intrinsic) :- reworked(_, Intrinsic, _, _).

Decl declared(Name) descr [deferred(), mode("+")] bound [/string].
declared(Name) :- declaration(Function, Name), global_type(Function, _).

edit.declare(["declare void @", Name, "(metadata, metadata, metadata) nounwind ", Effects]) :-
  stage("lower"), needed(Intrinsic), Name = fn:string:concat("llvm.dbg.", Intrinsic), !declared(Name), no_effects(Effects).

# Before LLVM 16 there is no memory attribute.
no_effects(fn:if(fn:has_old_effects(), "readnone", "memory(none)")) :- function(_, _).

has_old_effects() :- function(Function, _), value_type(Function, Pointer), type_element(Pointer, _).
has_old_effects() :- :list:member(Name, ["readnone", "readonly", "argmemonly"]), global(Function, "function", _), attribute(Function, "function", Name, _).

edit.delete(Function) :-
  stage("lower"), :list:member(Name, ["llvm.dbg.addr", "llvm.dbg.assign", "llvm.dbg.label"]), declaration(Function, Name).
