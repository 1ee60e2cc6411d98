; The pack must write each line that ends in "added", and no other.

target triple = "x86_64-unknown-linux-gnu"

@descriptor = global <{ i32, i32 }> <{ i32 0, i32 32 }>

; The split loses the records directly after the call, so y's is restated too.
define ptr @retcon(ptr %buffer, i64 %a) presplitcoroutine !dbg !10 {
entry:
  %id = call token @llvm.coro.id.retcon.once(i32 64, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
    #dbg_value(i64 %a, !11, !DIExpression(), !13)
  %unwinds = call i1 (...) @llvm.coro.suspend.retcon.i1(), !dbg !13
    #dbg_value(i64 5, !12, !DIExpression(), !13)
  call void @use(i64 %a), !dbg !13
    #dbg_value(i64 %a, !11, !DIExpression(), !13) ; added
    #dbg_value(i64 5, !12, !DIExpression(), !13) ; added
  call void @use(i64 %a), !dbg !13
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}

; A branch follows the call, so copies open its targets.
define ptr @branching(ptr %buffer, i64 %a) presplitcoroutine !dbg !20 {
entry:
  %id = call token @llvm.coro.id.retcon.once(i32 64, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
    #dbg_value(i64 %a, !21, !DIExpression(), !23)
  %unwinds = call i1 (...) @llvm.coro.suspend.retcon.i1(), !dbg !23
  br i1 %unwinds, label %cleanup, label %resume
resume:
    #dbg_value(i64 %a, !21, !DIExpression(), !23) ; added
  call void @use(i64 %a), !dbg !23
  br label %end
cleanup:
    #dbg_value(i64 %a, !21, !DIExpression(), !23) ; added
  call void @use(i64 %a), !dbg !23
  br label %end
end:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}

; An invoke follows the call. Copies go after the landing pad.
define ptr @invoking(ptr %buffer, i64 %a) presplitcoroutine personality ptr @personality !dbg !30 {
entry:
  %id = call token @llvm.coro.id.retcon.once(i32 64, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
    #dbg_value(i64 %a, !31, !DIExpression(), !33)
  %unwinds = call i1 (...) @llvm.coro.suspend.retcon.i1(), !dbg !33
  invoke void @use(i64 %a) to label %normal unwind label %pad, !dbg !33
normal:
    #dbg_value(i64 %a, !31, !DIExpression(), !33) ; added
  call void @use(i64 %a), !dbg !33
  br label %end
pad:
  %caught = landingpad { ptr, i32 } cleanup
    #dbg_value(i64 %a, !31, !DIExpression(), !33) ; added
  call void @use(i64 %a), !dbg !33
  br label %end
end:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}

; The boundary is the intrinsic, and not the tail call that it dispatches to.
define swifttailcc void @async(ptr swiftasync %context, i64 %a) presplitcoroutine !dbg !40 {
entry:
  %id = call token @llvm.coro.id.async(i32 32, i32 16, i32 0, ptr @descriptor)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
    #dbg_value(i64 %a, !41, !DIExpression(), !43)
  call swifttailcc void @jump(ptr @prototype, ptr %context), !dbg !43
  %next = call ptr @llvm.coro.async.resume()
  %resumed = call { ptr } (i32, ptr, ptr, ...) @llvm.coro.suspend.async.sl_p0s(i32 0, ptr %next, ptr @identity, ptr @jump, ptr %next, ptr %context), !dbg !43
  call void @use(i64 %a), !dbg !43
    #dbg_value(i64 %a, !41, !DIExpression(), !43) ; added
  call void @use(i64 %a), !dbg !43
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %frame, i1 false)
  unreachable
}

define ptr @identity(ptr %context) {
  ret ptr %context
}

define swifttailcc void @jump(ptr %target, ptr %context) {
  musttail call swifttailcc void %target(ptr swiftasync %context)
  ret void
}

declare void @use(i64)
declare void @prototype(ptr, i1)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @personality(...)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_Swift, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "tasks.swift", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "retcon", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, type: !4)
!12 = !DILocalVariable(name: "y", scope: !10, type: !4)
!13 = !DILocation(line: 1, scope: !10)
!20 = distinct !DISubprogram(name: "branching", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "x", scope: !20, type: !4)
!23 = !DILocation(line: 1, scope: !20)
!30 = distinct !DISubprogram(name: "invoking", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "x", scope: !30, type: !4)
!33 = !DILocation(line: 1, scope: !30)
!40 = distinct !DISubprogram(name: "async", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocalVariable(name: "x", scope: !40, type: !4)
!43 = !DILocation(line: 1, scope: !40)
