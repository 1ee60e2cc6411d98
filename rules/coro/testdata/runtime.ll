; The pack must write each line that ends in "added", and no other.
; The test adds the calls of @yield as boundaries.

; Copies follow a call directly, and open both successors of an invoke.
define void @fiber(i64 %a, i64 %b, i1 %c) personality ptr @personality !dbg !10 {
entry:
    #dbg_value(i64 %a, !11, !DIExpression(), !13)
  call void @yield()
    #dbg_value(i64 %a, !11, !DIExpression(), !13) ; added
  invoke void @yield() to label %normal unwind label %pad
normal:
    #dbg_value(i64 %a, !11, !DIExpression(), !13) ; added
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
    #dbg_value(i64 %a, !11, !DIExpression(), !13) ; added
  ret void
}

; A catchswitch block can hold no record.
define void @funclets(i64 %a, i64 %b, i1 %c) personality ptr @personality !dbg !20 {
entry:
    #dbg_value(i64 %a, !21, !DIExpression(), !23)
  invoke void @yield() to label %normal unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  unreachable
normal:
    #dbg_value(i64 %a, !21, !DIExpression(), !23) ; added
  ret void
}

; Nor can the gap after a musttail call.
define void @tail() !dbg !30 {
entry:
    #dbg_value(i64 1, !31, !DIExpression(), !33)
  musttail call void @yield()
  ret void
}

declare void @yield()
declare i32 @personality(...)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "tasks.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "fiber", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, type: !4)
!13 = !DILocation(line: 1, scope: !10)
!20 = distinct !DISubprogram(name: "funclets", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "x", scope: !20, type: !4)
!23 = !DILocation(line: 1, scope: !20)
!30 = distinct !DISubprogram(name: "tail", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "x", scope: !30, type: !4)
!33 = !DILocation(line: 1, scope: !30)
