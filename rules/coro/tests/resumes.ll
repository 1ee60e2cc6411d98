; The code of a suspend is followed through conversions, arithmetic and comparisons to its branch.
; query: coro.resumes(Suspend, Inst)
; row: @f:%code | @f:%resumed:0
; query: coro.restates(Inst, Record)
; row: @f:%resumed:0 | @f:%entry:0#0
define void @f() presplitcoroutine !dbg !3 {
entry:
    #dbg_value(i32 7, !4, !DIExpression(), !6)
  %code = call i8 @llvm.coro.suspend(token none, i1 false)
  %wide = zext i8 %code to i32
  %high = and i32 %wide, 128
  %suspended = icmp ne i32 %high, 0
  br i1 %suspended, label %leave, label %resumed
resumed:
  br label %leave
leave:
  ret void
}

declare i8 @llvm.coro.suspend(token, i1)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocalVariable(name: "y", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
