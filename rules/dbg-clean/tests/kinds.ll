; query: dbg_clean.premature(Record)
; row: @f:%entry:0#0
; query: dbg_clean.overwritten(Record)
; row: @f:%entry:0#1
; query: dbg_clean.repeated(Record)
; row: @f:%entry:1#0
define void @f(i32 %a, i32 %b) !dbg !3 {
entry:
    #dbg_value(i32 poison, !5, !DIExpression(), !6)
    #dbg_value(i32 %a, !4, !DIExpression(), !6)
    #dbg_value(i32 %b, !4, !DIExpression(), !6)
  fence seq_cst
    #dbg_value(i32 %b, !4, !DIExpression(), !6)
  br label %next
next:
    #dbg_value(i32 %b, !4, !DIExpression(), !6)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocalVariable(name: "y", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
