# Does all that pack dxil does, and writes the debug info as LLVM 3.7 reads it. Instructions stay as they are.
#
# The stage "operands" (records.mg, attributes.mg) can make records redundant, so it comes before
# dxil's "clean". The stage "downgrade" comes last, and changes only how things are written.
#
# Every field that dxil37.fields does not list is dropped, and a kind of node that the pack does not know is
# an error.
#
# Records and expressions:
#
# - DW_OP_plus_uconst becomes DW_OP_plus, and DW_OP_LLVM_fragment DW_OP_bit_piece. Expressions are numbered
#   nodes.
# - A record with any other operator but DW_OP_deref becomes undef for the same piece. So does poison.
#
# Functions and variables:
#
# - The !dbg of a function or a global becomes the field function: or variable:, as in i32 (ptr)* @f. A
#   global that holds a ptr is ptr @g. Other attachments of variables and declared functions go.
# - A DILocalVariable is tagged DW_TAG_arg_variable or DW_TAG_auto_variable.
# - retainedNodes: becomes variables:. Imports and types in it move to the unit's lists.
# - A DIGlobalVariableExpression gives way to its variable, and a DICommonBlock to its scope.
# - A global variable without a name is named after its symbol, or <unnamed>.
# - captures(none) becomes nocapture, and memory(...) readnone, readonly and argmemonly as far as they hold.
#
# Types:
#
# - A DISubrangeType and an atomic, immutable or ptrauth type give way to their base type. A DISubrangeType
#   without one, and a set, string or fixed-point type, become a DIBasicType of the same name, size and
#   alignment.
# - A variant part becomes a structure of the discriminator and the overlapping alternatives. Which value
#   selects which is lost.
# - A static member becomes a member, a template alias a typedef, and a namelist an empty structure.
# - A class or union without a file gets the first unit's.
# - A subrange without a constant count gets the count that constant bounds give, or -1. One without a lower
#   bound gets 1 if the language of every unit counts from 1.
# - Sizes and offsets that are not constant, macros, and enumerators over 64 bits go.
#
# The module:
#
# - A later language becomes the nearest: C11 for C23, C++14 for C++20, C++ for HLSL, and C if none is near.
# - emissionKind: becomes a number, and a Dwarf Version above 4 becomes 4.
# - Module flags that merge by Max or Min merge by Warning. DWARF64 and debug-info-assignment-tracking go.

Package dxil37 [private_by_default()]!

Use dxil!

edit.stage(20, "operands").
edit.stage(40, "downgrade").

has_debug_info(Module) :- module(Module, _), md_node(_, Kind), debug_kind(Kind).

Decl debug_kind(Kind) descr [deferred(), mode("+")] bound [/string].
debug_kind(Kind) :- Kind != "tuple", Kind != "string".

edit.unverifiable("dxil37 writes debug info in the form of LLVM 3.7, which later versions do not read; use -p dxil for current LLVM") :-
  stage("downgrade"), has_debug_info(_).
