# Does all that pack dxil does, and writes the debug info as LLVM 3.7 reads it. Instructions stay as they are.
#
# The stage "operands" (records.mg, attributes.mg) can make records redundant, so it comes before
# dxil's "clean". The stage "downgrade" comes last, and changes only how things are written.

Package dxil37 [private_by_default()]!

Use dxil!

edit.stage(20, "operands").
edit.stage(40, "downgrade").

has_debug_info(Module) :- module(Module, _), md_node(_, Kind), debug_kind(Kind).

Decl debug_kind(Kind) descr [deferred(), mode("+")] bound [/string].
debug_kind(Kind) :- Kind != "tuple", Kind != "string".

edit.unverifiable("dxil37 writes debug info in the form of LLVM 3.7, which later versions do not read; use -p dxil for current LLVM") :-
  stage("downgrade"), has_debug_info(_).
