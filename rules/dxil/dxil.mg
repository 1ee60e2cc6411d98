# Lowers a module's debug info to what DXIL can express. The output is valid current LLVM IR.
#
# The stage "lower" rewrites each record by itself (records.mg, slots.mg, pieces.mg) and masks attributes
# (attributes.mg). Records that differed may then be equal, so "clean" comes after it.
#
# What only LLVM 3.7's syntax can say is derived but not applied (substitutions.mg, flags.mg, languages.mg,
# discovery.mg); pack dxil37 applies it, in stages between and after these two.
#
# What each record becomes, or the call of its intrinsic:
#
# - #dbg_value and #dbg_declare: a tail call of llvm.dbg.value or llvm.dbg.declare, which is declared if
#   need be.
# - #dbg_assign: its value or its stack slot, as slots.mg chooses. !DIAssignID attachments go.
# - #dbg_declare_value: a call of llvm.dbg.value, which holds from its place on and not in the whole scope.
# - llvm.dbg.addr: a call of llvm.dbg.value with DW_OP_deref.
# - #dbg_label: nothing. Labels leave retainedNodes too.
# - A DIArgList of one value that is used once at the start: that value. Any other, or !{}: poison for the
#   same fragment.
#
# A module with an unsplit coroutine is refused, since llc aborts on one that has lost presplitcoroutine. A
# second run changes nothing, and in a module without debug info only attributes change.
#
# The pack follows the DirectX back end's pass dxil-debug-info, except where that loses or falsifies
# information. Unlike that pass, it:
#
# - keeps the records of each inlined copy of a variable apart;
# - blanks only the field that is a DIArgList, or unwraps the list;
# - deletes a record that another expression for the same bits overwrites;
# - uses the address of an assign record where the value does not serve;
# - masks the attributes of calls and the flags of types and variables too;
# - keeps look-alike subprograms apart, and follows a chain of replacements to its end;
# - translates or blanks, in dxil37, the operators and languages that LLVM 3.7 lacks.

Package dxil [private_by_default()]!

edit.stage(10, "lower").
edit.stage(30, "clean").

edit.delete(Record) :- stage("clean"), dbg_clean.redundant(Record).

edit.refuse(Function, "DXIL has no coroutines, and llc aborts on this one without its presplitcoroutine attribute; run coro-split first") :-
  stage("lower"), function(Function, _), attribute(Function, "function", "presplitcoroutine", _).

edit.refuse(Function, "DXIL is made from LLVM IR, not from SIL") :- stage("lower"), sil_function(Function).

edit.drop_attachment(Inst, "DIAssignID") :- stage("lower"), attachment(Inst, "DIAssignID", _).

# Labels

edit.delete(Record) :- stage("lower"), dbg_record(Record, _, "label").

edit.drop_field(List, Index) :-
  stage("lower"), md_node(Label, "DILabel"), md_operand(List, Index, Label), md_ref(_, "retainedNodes", List).
