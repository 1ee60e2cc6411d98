# Lowers a module's debug info to what DXIL can express. The output is valid current LLVM IR.
#
# The stage "lower" rewrites each record by itself (records.mg, slots.mg, pieces.mg) and masks attributes
# (attributes.mg). Records that differed may then be equal, so "clean" comes after it.
#
# What only LLVM 3.7's syntax can say is derived but not applied (substitutions.mg, flags.mg, languages.mg,
# discovery.mg); pack dxil37 applies it, in stages between and after these two.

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
