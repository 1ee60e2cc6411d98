; against: old/salvage.ll

define i32 @f(i32 %n) !dbg !3 {
    #dbg_value(i32 %n, !4, !DIExpression(), !7)
    #dbg_value(i32 poison, !5, !DIExpression(), !7)
    #dbg_value(i32 %n, !6, !DIExpression(), !7)
  ret i32 %n, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "kept", scope: !3, file: !1, line: 2)
!5 = !DILocalVariable(name: "lost", scope: !3, file: !1, line: 3)  ; finding: lost-variable: 'lost' no longer has a location in 'f'
!6 = !DILocalVariable(name: "moved", scope: !3, file: !1, line: 5)
!7 = !DILocation(line: 1, scope: !3)
