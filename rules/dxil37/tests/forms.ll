; LLVM 3.7 can add to an address and name a piece, but cannot multiply.
; rule: kept(Record) :- dbg_expression(Record, Expression), !dxil37.inexpressible(Expression).
; query: kept(Record)
; row: @f:%entry:0#0
; query: dxil37.language(Unit, Field, Language)
; row: !0 | language | DW_LANG_C11
define void @f(ptr %p, i32 %n) !dbg !3 {
entry:
    #dbg_value(ptr %p, !4, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_deref, DW_OP_LLVM_fragment, 0, 32), !6)
    #dbg_value(i32 %n, !5, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !6)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C17, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocalVariable(name: "y", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
