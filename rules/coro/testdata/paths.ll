; The pack must write each line that ends in "added" and remove each that ends in "removed".

; The last record of each variable is copied whole, also from a dominator and after a second suspend.
define void @last(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !10 {
entry:
    #dbg_value(i64 %a, !11, !DIExpression(), !13)
  call void @use(i64 %a)
    #dbg_value(i64 %b, !11, !DIExpression(DW_OP_not, DW_OP_stack_value), !14)
    #dbg_value(i64 7, !12, !DIExpression(), !13)
  br label %next
next:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %b, !11, !DIExpression(DW_OP_not, DW_OP_stack_value), !14) ; added
    #dbg_value(i64 7, !12, !DIExpression(), !13) ; added
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %again ]
again:
    #dbg_value(i64 %b, !11, !DIExpression(DW_OP_not, DW_OP_stack_value), !14) ; added
    #dbg_value(i64 7, !12, !DIExpression(), !13) ; added
  br label %leave
leave:
  ret void
}

; Poison hides the value before it, and is copied like any other.
define void @killed(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !20 {
entry:
    #dbg_value(i64 %a, !21, !DIExpression(), !23)
  call void @use(i64 %a)
    #dbg_value(i64 poison, !21, !DIExpression(), !23)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 poison, !21, !DIExpression(), !23) ; added
  br label %leave
leave:
  ret void
}

; One arm changes x, so the dominating record is stale after the join.
define void @reassigned(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !30 {
entry:
    #dbg_value(i64 %a, !31, !DIExpression(), !33)
    #dbg_value(i64 %b, !32, !DIExpression(), !33)
  br i1 %c, label %left, label %right
left:
    #dbg_value(i64 %b, !31, !DIExpression(), !33)
  br label %join
right:
  br label %join
join:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %b, !32, !DIExpression(), !33) ; added
  br label %leave
leave:
  ret void
}

; One arm kills x, and only the other sets y.
define void @half(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !40 {
entry:
    #dbg_value(i64 %a, !41, !DIExpression(), !43)
  br i1 %c, label %left, label %right
left:
    #dbg_value(i64 poison, !41, !DIExpression(), !43)
  br label %join
right:
    #dbg_value(i64 %b, !42, !DIExpression(), !43)
  br label %join
join:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
  br label %leave
leave:
  ret void
}

; Both arms agree on x, though no record dominates. They read y's operand in different ways.
define void @agreed(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !50 {
entry:
  br i1 %c, label %left, label %right
left:
    #dbg_value(i64 %a, !51, !DIExpression(), !53)
    #dbg_value(i64 %b, !52, !DIExpression(), !53)
  br label %join
right:
    #dbg_value(i64 %a, !51, !DIExpression(), !54)
    #dbg_value(i64 %b, !52, !DIExpression(DW_OP_not, DW_OP_stack_value), !53)
  br label %join
join:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %a, !51, !DIExpression(), !53) ; added
  br label %leave
leave:
  ret void
}

; The body changes x after the suspend, and leaves y alone.
define void @loop(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !60 {
entry:
    #dbg_value(i64 %a, !61, !DIExpression(), !63)
    #dbg_value(i64 %b, !62, !DIExpression(), !63)
  br label %head
head:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %b, !62, !DIExpression(), !63) ; added
  call void @use(i64 %a)
    #dbg_value(i64 %b, !61, !DIExpression(), !63) ; removed
    #dbg_value(!DIArgList(i1 false, i64 %b, i64 %b), !61, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !63) ; added
  br i1 %c, label %head, label %leave
leave:
  ret void
}

; The resume block is also entered without a suspend, with another x. Copies go after its phis.
define void @ready(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !70 {
entry:
    #dbg_value(i64 %a, !71, !DIExpression(), !73)
    #dbg_value(i64 %b, !72, !DIExpression(), !73)
  br i1 %c, label %resume, label %wait
wait:
    #dbg_value(i64 %b, !71, !DIExpression(), !73)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
  %p = phi i64 [ 0, %entry ], [ 1, %wait ]
    #dbg_value(i64 %b, !72, !DIExpression(), !73) ; added
  br label %leave
leave:
  ret void
}

; A newer fragment ends those that it overlaps. Others stay, in their order.
define void @fragments(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !80 {
entry:
    #dbg_value(i64 %a, !81, !DIExpression(), !83)
    #dbg_value(i32 1, !82, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !83)
    #dbg_value(i32 2, !82, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !83)
  call void @use(i64 %a)
    #dbg_value(i32 3, !81, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !83)
    #dbg_value(i16 4, !82, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !83)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i32 2, !82, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !83) ; added
    #dbg_value(i32 3, !81, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !83) ; added
    #dbg_value(i16 4, !82, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !83) ; added
  br label %leave
leave:
  ret void
}

; A record of the whole ends the fragments.
define void @whole(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !90 {
entry:
    #dbg_value(i32 3, !91, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !93)
  call void @use(i64 %a)
    #dbg_value(i64 %a, !91, !DIExpression(), !93)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(!DIArgList(i1 false, i64 %a, i64 %a), !91, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !93) ; added
  br label %leave
leave:
  ret void
}

; Each inlined copy of a variable has a location of its own.
define void @inlined(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !100 {
entry:
    #dbg_value(i64 %a, !101, !DIExpression(), !105)
    #dbg_value(i64 %b, !101, !DIExpression(), !106)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %a, !101, !DIExpression(), !105) ; added
    #dbg_value(i64 %b, !101, !DIExpression(), !106) ; added
  br label %leave
leave:
  ret void
}

; Lists agree only if all their elements do.
define void @lists(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !110 {
entry:
  br i1 %c, label %left, label %right
left:
    #dbg_value(!DIArgList(i64 %a, i64 %b), !111, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !113)
    #dbg_value(!DIArgList(i64 %a, i64 1), !112, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !113)
  br label %join
right:
    #dbg_value(!DIArgList(i64 %a, i64 %b), !111, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !113)
    #dbg_value(!DIArgList(i64 %a, i64 2), !112, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !113)
  br label %join
join:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(!DIArgList(i1 false, i64 %a, i64 %b, i64 %a, i64 %b), !111, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_LLVM_arg, 3, DW_OP_LLVM_arg, 4, DW_OP_plus, DW_OP_stack_value), !113) ; added
  br label %leave
leave:
  ret void
}

; A record may come before its operand, but a copy may not.
define void @early(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !120 {
entry:
    #dbg_value(i64 %late, !121, !DIExpression(), !123)
    #dbg_value(i64 %soon, !122, !DIExpression(), !123)
  %soon = add i64 %a, 1
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %soon, !122, !DIExpression(), !123) ; added
  %late = add i64 %a, 2
  br label %leave
leave:
  ret void
}

; x is read from a slot that dies and comes back. y is only its address.
define void @lifetime(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !130 {
entry:
  %slot = alloca i64
    #dbg_value(ptr %slot, !131, !DIExpression(DW_OP_deref), !133)
    #dbg_value(ptr %slot, !132, !DIExpression(), !133)
  call void @llvm.lifetime.end.p0(ptr %slot)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(!DIArgList(i1 false, ptr %slot, ptr %slot), !132, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !133) ; added
  call void @llvm.lifetime.start.p0(ptr %slot)
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %again ]
again:
    #dbg_value(ptr %slot, !131, !DIExpression(DW_OP_deref), !133) ; added
    #dbg_value(!DIArgList(i1 false, ptr %slot, ptr %slot), !132, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !133) ; added
  br label %leave
leave:
  ret void
}

; A record that stands at the resume point needs no copy, whether it repeats or replaces.
define void @present(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !140 {
entry:
    #dbg_value(i64 %a, !141, !DIExpression(), !143)
    #dbg_value(i64 %a, !142, !DIExpression(), !143)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %a, !141, !DIExpression(), !143)
    #dbg_value(i64 %b, !142, !DIExpression(), !143)
  br label %leave
leave:
  ret void
}

; The split carries a declare over. The slot of a tracked assignment may have changed since its record.
define void @memory(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !150 {
entry:
  %slot = alloca i64
  %other = alloca i64
    #dbg_declare(ptr %slot, !151, !DIExpression(), !153)
  store i64 %a, ptr %other, !DIAssignID !157
    #dbg_assign(i64 %a, !152, !DIExpression(), !157, ptr %other, !DIExpression(), !153)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
  br label %leave
leave:
  ret void
}

; An assign record whose store is gone is as a value record.
define void @unlinked(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !160 {
entry:
    #dbg_assign(i64 %a, !161, !DIExpression(), !167, ptr poison, !DIExpression(), !163)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_assign(i64 %a, !161, !DIExpression(), !167, ptr poison, !DIExpression(), !163) ; added
  br label %leave
leave:
  ret void
}

; Unreachable code gets no copies, and its records do not count.
define void @unreachable(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !170 {
entry:
    #dbg_value(i64 %a, !171, !DIExpression(), !173)
  br label %join
dead:
    #dbg_value(i64 %b, !171, !DIExpression(), !173)
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %never ]
never:
  br label %join
join:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %a, !171, !DIExpression(), !173) ; added
  br label %leave
leave:
  ret void
}

; Only a coroutine that is yet to be split has boundaries.
define void @plain(i64 %a, i64 %b, i1 %c) !dbg !180 {
entry:
    #dbg_value(i64 %a, !181, !DIExpression(), !183)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
  br label %leave
leave:
  ret void
}

declare void @use(i64)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "tasks.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "last", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, type: !4)
!12 = !DILocalVariable(name: "y", scope: !10, type: !4)
!13 = !DILocation(line: 1, scope: !10)
!14 = !DILocation(line: 2, scope: !10)
!20 = distinct !DISubprogram(name: "killed", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "x", scope: !20, type: !4)
!23 = !DILocation(line: 1, scope: !20)
!30 = distinct !DISubprogram(name: "reassigned", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "x", scope: !30, type: !4)
!32 = !DILocalVariable(name: "y", scope: !30, type: !4)
!33 = !DILocation(line: 1, scope: !30)
!40 = distinct !DISubprogram(name: "half", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocalVariable(name: "x", scope: !40, type: !4)
!42 = !DILocalVariable(name: "y", scope: !40, type: !4)
!43 = !DILocation(line: 1, scope: !40)
!50 = distinct !DISubprogram(name: "agreed", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocalVariable(name: "x", scope: !50, type: !4)
!52 = !DILocalVariable(name: "y", scope: !50, type: !4)
!53 = !DILocation(line: 1, scope: !50)
!54 = !DILocation(line: 2, scope: !50)
!60 = distinct !DISubprogram(name: "loop", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!61 = !DILocalVariable(name: "x", scope: !60, type: !4)
!62 = !DILocalVariable(name: "y", scope: !60, type: !4)
!63 = !DILocation(line: 1, scope: !60)
!70 = distinct !DISubprogram(name: "ready", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!71 = !DILocalVariable(name: "x", scope: !70, type: !4)
!72 = !DILocalVariable(name: "y", scope: !70, type: !4)
!73 = !DILocation(line: 1, scope: !70)
!80 = distinct !DISubprogram(name: "fragments", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!81 = !DILocalVariable(name: "x", scope: !80, type: !4)
!82 = !DILocalVariable(name: "y", scope: !80, type: !4)
!83 = !DILocation(line: 1, scope: !80)
!90 = distinct !DISubprogram(name: "whole", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!91 = !DILocalVariable(name: "x", scope: !90, type: !4)
!93 = !DILocation(line: 1, scope: !90)
!100 = distinct !DISubprogram(name: "inlined", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!101 = !DILocalVariable(name: "x", scope: !100, type: !4)
!103 = !DILocation(line: 1, scope: !100)
!104 = !DILocation(line: 2, scope: !100)
!105 = !DILocation(line: 1, scope: !100, inlinedAt: !103)
!106 = !DILocation(line: 1, scope: !100, inlinedAt: !104)
!110 = distinct !DISubprogram(name: "lists", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!111 = !DILocalVariable(name: "x", scope: !110, type: !4)
!112 = !DILocalVariable(name: "y", scope: !110, type: !4)
!113 = !DILocation(line: 1, scope: !110)
!120 = distinct !DISubprogram(name: "early", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!121 = !DILocalVariable(name: "x", scope: !120, type: !4)
!122 = !DILocalVariable(name: "y", scope: !120, type: !4)
!123 = !DILocation(line: 1, scope: !120)
!130 = distinct !DISubprogram(name: "lifetime", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!131 = !DILocalVariable(name: "x", scope: !130, type: !4)
!132 = !DILocalVariable(name: "y", scope: !130, type: !4)
!133 = !DILocation(line: 1, scope: !130)
!140 = distinct !DISubprogram(name: "present", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!141 = !DILocalVariable(name: "x", scope: !140, type: !4)
!142 = !DILocalVariable(name: "y", scope: !140, type: !4)
!143 = !DILocation(line: 1, scope: !140)
!150 = distinct !DISubprogram(name: "memory", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!151 = !DILocalVariable(name: "x", scope: !150, type: !4)
!152 = !DILocalVariable(name: "y", scope: !150, type: !4)
!153 = !DILocation(line: 1, scope: !150)
!157 = distinct !DIAssignID()
!160 = distinct !DISubprogram(name: "unlinked", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!161 = !DILocalVariable(name: "x", scope: !160, type: !4)
!163 = !DILocation(line: 1, scope: !160)
!167 = distinct !DIAssignID()
!170 = distinct !DISubprogram(name: "unreachable", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!171 = !DILocalVariable(name: "x", scope: !170, type: !4)
!173 = !DILocation(line: 1, scope: !170)
!180 = distinct !DISubprogram(name: "plain", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!181 = !DILocalVariable(name: "x", scope: !180, type: !4)
!183 = !DILocation(line: 1, scope: !180)
