; f calls wrap, which has no code of its own, and square. wrap calls square too.
define i32 @f(i32 %x) !dbg !3 {
  %a = mul i32 %x, %x, !dbg !DILocation(line: 2, scope: !5, inlinedAt: !8)
  %b = add i32 %a, 1, !dbg !DILocation(line: 2, scope: !6, inlinedAt: !8)
  %c = mul i32 %b, %b, !dbg !DILocation(line: 2, scope: !5, inlinedAt: !9)
  ret i32 %c, !dbg !DILocation(line: 12, scope: !3)
}

; query: inlining.copy(Function, Callee, CallSite, Instructions)
; row: @f | wrap        | !7 | 2
; row: @f | square(int) | !8 | 2
; row: @f | square(int) | !9 | 1

; query: inlining.site(CallSite, Caller, File, Line)
; row: !7 | f    | a.c | 10
; row: !8 | wrap | a.c | 5
; row: !9 | f    | a.c | 11

; query: inlining.total(Callee, Copies, Instructions)
; row: square(int) | 2 | 3
; row: wrap        | 1 | 2

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "wrap", file: !1, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "square", linkageName: "_Z6squarei", file: !1, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DILexicalBlock(scope: !5, file: !1)
!7 = distinct !DILocation(line: 10, scope: !3)
!8 = distinct !DILocation(line: 5, scope: !4, inlinedAt: !7)
!9 = distinct !DILocation(line: 11, scope: !3)
!10 = !DISubroutineType(types: !{})
