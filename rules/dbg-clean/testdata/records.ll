; A line that ends in "goes" must be deleted, and every other must stay.

define void @overwritten(i32 %a, i32 %b) !dbg !10 {
  call void @use(i32 %a), !dbg !13
    #dbg_value(i32 %a, !11, !DIExpression(), !13) ; goes
    #dbg_value(i32 %a, !12, !DIExpression(), !13)
    #dbg_label(!14, !13)
    #dbg_value(i32 %b, !11, !DIExpression(), !13)
  call void @use(i32 %a), !dbg !13
  ; Another expression for the same bits overwrites too.
    #dbg_value(i32 %a, !11, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !13) ; goes
    #dbg_value(i32 %a, !11, !DIExpression(), !13)
  call void @use(i32 %a), !dbg !13
  ; So does a larger fragment, or the whole.
    #dbg_value(i8 1, !11, !DIExpression(DW_OP_LLVM_fragment, 16, 8), !13) ; goes
    #dbg_value(i8 2, !11, !DIExpression(DW_OP_LLVM_fragment, 24, 8), !13)
    #dbg_value(i16 3, !11, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !13)
    #dbg_value(i16 4, !11, !DIExpression(DW_OP_LLVM_fragment, 8, 16), !13)
    #dbg_value(i8 5, !12, !DIExpression(DW_OP_LLVM_fragment, 8, 8), !13) ; goes
    #dbg_value(i32 6, !12, !DIExpression(), !13)
    #dbg_value(i8 7, !12, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !13)
  ret void, !dbg !13
}

define void @repeated(i32 %a, i32 %b) !dbg !20 {
    #dbg_value(i32 %a, !21, !DIExpression(), !23)
  call void @use(i32 %a), !dbg !23
    #dbg_value(i32 %b, !21, !DIExpression(), !23) ; goes
    #dbg_value(i32 %a, !21, !DIExpression(), !24) ; goes
  call void @use(i32 %a), !dbg !23
    #dbg_value(i32 %a, !21, !DIExpression(), !23) ; goes
  call void @use(i32 %a), !dbg !23
    #dbg_value(i8 0, !21, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !23)
  call void @use(i32 %a), !dbg !23
    #dbg_value(i32 %a, !21, !DIExpression(), !23)
  br label %next, !dbg !23
next:
    #dbg_value(i32 %a, !21, !DIExpression(), !23)
  call void @use(i32 %a), !dbg !23
    #dbg_value(!DIArgList(i32 %a, i32 %a), !21, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !23)
  call void @use(i32 %a), !dbg !23
    #dbg_value(!DIArgList(i32 %a, i32 %b), !21, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !23)
  call void @use(i32 %a), !dbg !23
    #dbg_value(!DIArgList(i32 %a, i32 %b), !21, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !23) ; goes
  ret void, !dbg !23
}

define void @premature(i32 %a) !dbg !30 {
    #dbg_value(i32 poison, !31, !DIExpression(), !33) ; goes
    #dbg_value(i32 %a, !32, !DIExpression(), !33) ; goes
    #dbg_value(i32 undef, !32, !DIExpression(), !33) ; goes
  call void @use(i32 %a), !dbg !33
    #dbg_value(!{}, !31, !DIExpression(), !33) ; goes
  call void @use(i32 %a), !dbg !33
    #dbg_value(i32 %a, !31, !DIExpression(), !33)
  call void @use(i32 %a), !dbg !33
    #dbg_value(i32 poison, !31, !DIExpression(), !33)
  br label %next, !dbg !33
next:
    #dbg_value(i32 poison, !32, !DIExpression(), !33)
  ret void, !dbg !33
}

; Two inlined copies of one variable have nothing to do with each other.
define void @inlined(i32 %a) !dbg !40 {
    #dbg_value(i32 %a, !21, !DIExpression(), !41)
    #dbg_value(i32 %a, !21, !DIExpression(), !42)
  call void @use(i32 %a), !dbg !41
    #dbg_value(i32 0, !21, !DIExpression(), !42)
  call void @use(i32 %a), !dbg !41
    #dbg_value(i32 %a, !21, !DIExpression(), !41) ; goes
    #dbg_value(i32 poison, !21, !DIExpression(), !45) ; goes
  ret void, !dbg !43
}

define void @tracked(i32 %a) !dbg !50 {
  %slot = alloca i32, !DIAssignID !54
    #dbg_assign(i1 poison, !51, !DIExpression(), !54, ptr %slot, !DIExpression(), !53)
    #dbg_declare(ptr %slot, !52, !DIExpression(), !53)
    #dbg_declare(ptr %slot, !52, !DIExpression(), !53)
  store i32 %a, ptr %slot, !DIAssignID !55
    #dbg_assign(i32 %a, !51, !DIExpression(), !55, ptr %slot, !DIExpression(), !53)
  ; This moves the variable from its slot to a register.
    #dbg_value(i32 %a, !51, !DIExpression(), !53)
  store i32 %a, ptr %slot, !DIAssignID !56
    #dbg_assign(i32 0, !51, !DIExpression(), !57, ptr %slot, !DIExpression(), !53) ; goes
    #dbg_assign(i32 %a, !51, !DIExpression(), !56, ptr %slot, !DIExpression(), !53)
  call void @use(i32 %a), !dbg !53
    #dbg_value(i32 %a, !51, !DIExpression(), !53)
  ret void, !dbg !53
}

declare void @use(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "records.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "overwritten", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, type: !5)
!12 = !DILocalVariable(name: "y", scope: !10, type: !5)
!13 = !DILocation(line: 1, scope: !10)
!14 = !DILabel(scope: !10, name: "here", file: !1, line: 1)
!20 = distinct !DISubprogram(name: "repeated", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "x", scope: !20, type: !5)
!23 = !DILocation(line: 2, scope: !20)
!24 = !DILocation(line: 3, scope: !20) ; goes
!30 = distinct !DISubprogram(name: "premature", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "x", scope: !30, type: !5)
!32 = !DILocalVariable(name: "y", scope: !30, type: !5)
!33 = !DILocation(line: 4, scope: !30)
!40 = distinct !DISubprogram(name: "inlined", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocation(line: 2, scope: !20, inlinedAt: !43)
!42 = !DILocation(line: 2, scope: !20, inlinedAt: !44)
!43 = distinct !DILocation(line: 5, scope: !40)
!44 = distinct !DILocation(line: 6, scope: !40)
!45 = !DILocation(line: 2, scope: !20, inlinedAt: !46) ; goes
!46 = distinct !DILocation(line: 7, scope: !40) ; goes
!50 = distinct !DISubprogram(name: "tracked", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocalVariable(name: "x", scope: !50, type: !5)
!52 = !DILocalVariable(name: "y", scope: !50, type: !5)
!53 = !DILocation(line: 8, scope: !50)
!54 = distinct !DIAssignID()
!55 = distinct !DIAssignID()
!56 = distinct !DIAssignID()
!57 = distinct !DIAssignID() ; goes
