; A line that ends in "goes" must be deleted, and every other must stay.

define ptr @continuation(ptr %buffer, i32 %a) presplitcoroutine !dbg !10 {
  %id = call token @llvm.coro.id.retcon.once(i32 64, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
    #dbg_value(i32 %a, !11, !DIExpression(), !13)
  %unwinds = call i1 (...) @llvm.coro.suspend.retcon.i1(), !dbg !13
    #dbg_value(i32 %a, !11, !DIExpression(), !13)
  call void @use(i32 %a), !dbg !13
  ; Only these two reach the continuation.
    #dbg_value(i32 %a, !11, !DIExpression(), !13)
    #dbg_value(i32 poison, !12, !DIExpression(), !13)
  call void @use(i32 %a), !dbg !13
    #dbg_value(i32 %a, !11, !DIExpression(), !13) ; goes
  call void @use(i32 %a), !dbg !13
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}

define void @switched(i32 %a) presplitcoroutine !dbg !20 {
    #dbg_value(i32 %a, !21, !DIExpression(), !23)
  %how = call i8 @llvm.coro.suspend(token none, i1 false), !dbg !23
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i32 %a, !21, !DIExpression(), !23)
  call void @use(i32 %a), !dbg !23
  br label %leave
leave:
  ret void
}

declare void @use(i32)
declare void @prototype(ptr, i1)
declare ptr @malloc(i64)
declare void @free(ptr)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "coroutines.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "continuation", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, type: !5)
!12 = !DILocalVariable(name: "y", scope: !10, type: !5)
!13 = !DILocation(line: 1, scope: !10)
!20 = distinct !DISubprogram(name: "switched", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "x", scope: !20, type: !5)
!23 = !DILocation(line: 2, scope: !20)
