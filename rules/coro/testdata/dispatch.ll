; The pack must write each line that ends in "added", and no other.
; Copies open the blocks that resume and clean up, and not the one that returns to the caller.

; coro.save, coro.await.suspend and coro.end are no boundaries.
define void @switched(ptr %frame, i64 %a) presplitcoroutine !dbg !10 {
entry:
    #dbg_value(i64 %a, !11, !DIExpression(), !13)
  %save = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr null, ptr %frame, ptr @wrapper)
  %how = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume  i8 1, label %cleanup ]
resume:
    #dbg_value(i64 %a, !11, !DIExpression(), !13) ; added
  br label %leave
cleanup:
    #dbg_value(i64 %a, !11, !DIExpression(), !13) ; added
  br label %leave
leave:
  call void @llvm.coro.end(ptr null, i1 false, token none)
  call void @use(i64 %a)
  ret void
}

; The code is widened, and the default cleans up.
define void @widened(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !20 {
entry:
    #dbg_value(i64 %a, !21, !DIExpression(), !23)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  %wide = sext i8 %how to i32
  switch i32 %wide, label %cleanup [ i32 -1, label %leave  i32 0, label %resume ]
resume:
    #dbg_value(i64 %a, !21, !DIExpression(), !23) ; added
  br label %leave
cleanup:
    #dbg_value(i64 %a, !21, !DIExpression(), !23) ; added
  br label %leave
leave:
  ret void
}

; Widened without its sign, -1 is 255.
define void @unsigned(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !30 {
entry:
    #dbg_value(i64 %a, !31, !DIExpression(), !33)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  %wide = zext i8 %how to i32
  switch i32 %wide, label %resume [ i32 255, label %leave  i32 1, label %cleanup ]
resume:
    #dbg_value(i64 %a, !31, !DIExpression(), !33) ; added
  br label %leave
cleanup:
    #dbg_value(i64 %a, !31, !DIExpression(), !33) ; added
  br label %leave
leave:
  ret void
}

; A comparison has taken the place of the switch.
define void @compared(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !40 {
entry:
    #dbg_value(i64 %a, !41, !DIExpression(), !43)
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  %destroyed = icmp ult i8 %how, 2
  br i1 %destroyed, label %cleanup, label %leave
cleanup:
    #dbg_value(i64 %a, !41, !DIExpression(), !43) ; added
  br label %leave
leave:
  ret void
}

; With no branch that the rules can follow, copies go one instruction later.
define void @opaque(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !50 {
entry:
    #dbg_value(i64 %a, !51, !DIExpression(), !53)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @use(i64 %a)
    #dbg_value(i64 %a, !51, !DIExpression(), !53) ; added
  br label %leave
leave:
  ret void
}

declare void @use(i64)
declare void @wrapper(ptr, ptr)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "tasks.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "switched", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, type: !4)
!13 = !DILocation(line: 1, scope: !10)
!20 = distinct !DISubprogram(name: "widened", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "x", scope: !20, type: !4)
!23 = !DILocation(line: 1, scope: !20)
!30 = distinct !DISubprogram(name: "unsigned", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "x", scope: !30, type: !4)
!33 = !DILocation(line: 1, scope: !30)
!40 = distinct !DISubprogram(name: "compared", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocalVariable(name: "x", scope: !40, type: !4)
!43 = !DILocation(line: 1, scope: !40)
!50 = distinct !DISubprogram(name: "opaque", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocalVariable(name: "x", scope: !50, type: !4)
!53 = !DILocation(line: 1, scope: !50)
