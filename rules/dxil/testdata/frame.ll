; The module that the cases of records.txtar stand in. They write nodes by the names at the lines' ends.

@table = constant i32 7

define void @f(i32 %a, i32 %b, i64 %w, ptr %p) !dbg !3 {
entry:
BODY
  ret void
}

declare void @work()
declare void @fill(ptr)
declare void @yield()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "inlined", file: !1, line: 9, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "triple", size: 96)
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "triple_t", baseType: !6)
!10 = !DILocalVariable(name: "x", scope: !3, type: !5) ; $x
!11 = !DILocalVariable(name: "y", scope: !3, type: !5) ; $y
!12 = !DILocalVariable(name: "s", scope: !3, type: !7) ; $s
!13 = !DILocalVariable(name: "n", scope: !4, type: !5) ; $n
!14 = !DILabel(scope: !3, name: "again", file: !1, line: 2) ; $again
!20 = !DILocation(line: 2, scope: !3) ; $here
!21 = !DILocation(line: 3, scope: !3) ; $there
!22 = !DILocation(line: 9, scope: !4, inlinedAt: !20) ; $first
!23 = !DILocation(line: 9, scope: !4, inlinedAt: !21) ; $second
!30 = distinct !DIAssignID() ; $id0
!31 = distinct !DIAssignID() ; $id1
!32 = distinct !DIAssignID() ; $id2
