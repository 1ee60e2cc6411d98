; Debug records of every kind, and the metadata that they need.

; => source_position("@counter", "count.c", 1, 0)
@counter = global i32 0, !dbg !20

; => source_position("@count", "count.c", 3, 0)
define i32 @count(i32 %n, i32 %step) !dbg !4 {
entry:
  %slot = alloca i64, align 8, !DIAssignID !15
  %kept = alloca i32, align 4
    ; => dbg_record("@count:%entry:2#0", "@count:%entry", "assign")
    ; => dbg_operand("@count:%entry:2#0", 0, "i1 poison")
    ; => dbg_assign("@count:%entry:2#0", "!15", "!DIExpression()")
    ; => dbg_address("@count:%entry:2#0", "@count:%slot")
    #dbg_assign(i1 poison, !9, !DIExpression(), !15, ptr %slot, !DIExpression(), !12)
    ; => dbg_record("@count:%entry:2#1", "@count:%entry", "declare")
    ; => dbg_variable("@count:%entry:2#1", "!10")
    ; => dbg_before("@count:%entry:2#1", "@count:%sum")
    ; => block_item("@count:%entry:2#1", "@count:%entry", 3)
    #dbg_declare(ptr %kept, !10, !DIExpression(), !12)
    ; => dbg_arg_list("@count:%entry:2#2", 2)
    ; => dbg_operand("@count:%entry:2#2", 0, "@count:%n")
    ; => dbg_operand("@count:%entry:2#2", 1, "@count:%step")
    #dbg_value(!DIArgList(i32 %n, i32 %step), !8, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !12)
  ; => inst_index("@count:%sum", 2)
  ; => block_item("@count:%sum", "@count:%entry", 5)
  ; => next_inst("@count:%kept", "@count:%sum")
  ; => dbg_location("@count:%sum", "!13")
  ; => attachment("@count:%sum", "dbg", "!13")
  ; => source_position("@count:%sum", "add.h", 21, 9)
  %sum = add i32 %n, %step, !dbg !13
    ; => dbg_expression("@count:%entry:3#0", "!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)")
    ; => md_length("!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)", 2)
    ; => expression_op("!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)", 0, "DW_OP_LLVM_convert")
    ; => expression_op("!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)", 1, "DW_OP_LLVM_fragment")
    ; => expression_arg("!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)", 0, 0, 32)
    ; => expression_arg("!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)", 0, 1, "DW_ATE_signed")
    ; => expression_arg("!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)", 1, 0, 0)
    ; => expression_arg("!DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16)", 1, 1, 16)
    #dbg_value(i32 %sum, !8, !DIExpression(DW_OP_LLVM_convert,32,DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16), !12)
    ; => dbg_operand("@count:%entry:3#1", nothing
    #dbg_value(!{}, !8, !DIExpression(), !12)
    ; => dbg_variable("@count:%entry:3#2", "!11")
    ; => dbg_expression("@count:%entry:3#2", nothing
    #dbg_label(!11, !12)
  ret i32 %sum, !dbg !12
}

; => named_metadata("records.ll", "llvm.dbg.cu", 0, "!0")
; => named_metadata("records.ll", "llvm.module.flags", 0, "!2")
; => named_metadata("records.ll", "llvm.module.flags", 1, "!3")
; => named_metadata("records.ll", "odd name", 0, "!22")
; => named_metadata("records.ll", "odd name", 1, "!23")
; => named_metadata("records.ll", "odd name", 2, "!24")
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!odd\20name = !{!22, !23, !24}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, globals: !{!20})
!1 = !DIFile(filename: "count.c", directory: "/src")
; => md_operand("!2", 0, "i32 2")
; => md_operand("!2", 2, "i32 3")
; => md_operand_string("!2", 1, "Debug Info Version")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
; => md_distinct("!4")
; => md_keyword("!4", "flags", "DIFlagPrototyped")
; => md_keyword("!4", "flags", "DIFlagAllCallsDescribed")
; => md_keyword("!4", "spFlags", "DISPFlagDefinition")
!4 = distinct !DISubprogram(name: "count", scope: null, file: !1, line: 3, type: !5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition, unit: !0)
; => md_ref("!5", "types", "!{null, !6}")
; => md_length("!{null, !6}", 2)
; => md_operand("!{null, !6}", 1, "!6")
!5 = !DISubroutineType(types: !{null, !6})
; => md_node("!6", "DIBasicType")
; => md_string("!6", "name", "int")
; => md_number("!6", "size", 32)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!8 = !DILocalVariable(name: "sum", scope: !4, file: !1, line: 4, type: !6)
!9 = !DILocalVariable(name: "slot", scope: !4, file: !1, line: 5, type: !7)
!10 = !DILocalVariable(name: "kept", scope: !4, file: !1, line: 6, type: !6)
!11 = !DILabel(scope: !4, name: "out", file: !1, line: 8)
; => di_location("!12", 7, 0, "!4")
; => inlined_at("!12", nothing
!12 = !DILocation(line: 7, scope: !4)
; => inlined_at("!13", "!14")
!13 = !DILocation(line: 21, column: 9, scope: !17, inlinedAt: !14)
!14 = distinct !DILocation(line: 4, column: 13, scope: !4)
!15 = distinct !DIAssignID()
!16 = distinct !DISubprogram(name: "add", scope: null, file: !18, line: 20, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!17 = distinct !DILexicalBlock(scope: !16, file: !18, line: 20, column: 1)
!18 = !DIFile(filename: "add.h", directory: "/src")
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "counter", scope: !0, file: !1, line: 1, type: !6, isLocal: false, isDefinition: true)
; => md_number("!22", "value", -1)
!22 = !DIEnumerator(name: "all", value: 18446744073709551615, isUnsigned: true)
; => md_number("!23", "value", 44)
; => md_ref("!23", "type", "!6")
; => md_ref("!23", "value", "i16 44")
; => int_value("i16 44", 44)
!23 = !DITemplateValueParameter(name: "N", type: !6, value: i16 44)
; => md_ref("!24", "operands", "!{!6, null}")
!24 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!6, null})
