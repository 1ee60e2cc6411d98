; The pack must write each line that ends in "added" and remove each that ends in "removed".

; x changes from suspend to suspend. Its first value is the anchor, and later ones are pinned.
; Where paths disagree, poison hides the anchor, but not before x has been assigned.
define void @changing(i64 %a, i64 %b, i1 %c) presplitcoroutine !dbg !10 {
entry:
  %how0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how0, label %leave [ i8 0, label %start ]
start:
  %first = call i64 @read()
    #dbg_value(i64 %first, !11, !DIExpression(), !13)
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %leave [ i8 0, label %one ]
one:
    #dbg_value(i64 %first, !11, !DIExpression(), !13) ; added
  %second = call i64 @read(i64 %first)
    #dbg_value(i64 %second, !11, !DIExpression(DW_OP_not, DW_OP_stack_value), !13) ; removed
    #dbg_value(!DIArgList(i1 false, i64 %second, i64 %second), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_not, DW_OP_stack_value), !13) ; added
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(!DIArgList(i1 false, i64 %second, i64 %second), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_not, DW_OP_stack_value), !13) ; added
  %third = call i64 @read(i64 %second)
  br i1 %c, label %arm, label %join
arm:
    #dbg_value(i64 3, !11, !DIExpression(), !13)
  br label %join
join:
  %how3 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how3, label %leave [ i8 0, label %three ]
three:
    #dbg_value(i64 poison, !11, !DIExpression(), !13) ; added
  br label %leave
leave:
  ret void
}

; x takes a spilled value after the suspend. That record would move, and leave the copy in force.
define void @reloaded(i64 %a, i64 %b) presplitcoroutine !dbg !20 {
entry:
    #dbg_value(i64 %a, !21, !DIExpression(), !23)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %a, !21, !DIExpression(), !23) ; added
  %ignored = call i64 @read()
    #dbg_value(i64 %b, !21, !DIExpression(), !23) ; removed
    #dbg_value(!DIArgList(i1 false, i64 %b, i64 %b), !21, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !23) ; added
  br label %leave
leave:
  ret void
}

; Overlapping fragments would meet at the entry, so neither is an anchor.
define void @overlapping(i64 %a, i32 %b) presplitcoroutine !dbg !30 {
entry:
    #dbg_value(i64 %a, !31, !DIExpression(), !33)
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %leave [ i8 0, label %one ]
one:
    #dbg_value(!DIArgList(i1 false, i64 %a, i64 %a), !31, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !33) ; added
  %half = call i32 @read()
    #dbg_value(i32 %half, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33) ; removed
    #dbg_value(!DIArgList(i1 false, i32 %half, i32 %half), !31, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 32), !33) ; added
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(!DIArgList(i1 false, i32 %half, i32 %half), !31, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 32), !33) ; added
  %ignored = call i64 @read(i32 %half)
  br label %leave
leave:
  ret void
}

; A record that stands after llvm.coro.begin may reach the resume function's entry, so x has no anchor, and needs poison.
; y is assigned after a call, which keeps its records away from there.
define void @lingering(ptr %memory, i1 %c) presplitcoroutine !dbg !50 {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
    #dbg_value(i64 1, !51, !DIExpression(), !53)
  %value = call i64 @read()
    #dbg_value(i64 1, !52, !DIExpression(), !53)
  br i1 %c, label %arm, label %join
arm:
    #dbg_value(i64 2, !51, !DIExpression(), !53)
    #dbg_value(i64 2, !52, !DIExpression(), !53)
  br label %join
join:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 poison, !51, !DIExpression(), !53) ; added
  br label %leave
leave:
  ret void
}

; The anchor does not hold on the empty path to the join, whose records LLVM may drop.
define void @meeting(i64 %a, i1 %c) presplitcoroutine !dbg !90 {
entry:
    #dbg_value(i64 %a, !91, !DIExpression(), !93)
  br i1 %c, label %left, label %right
left:
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %leave [ i8 0, label %one ]
one:
    #dbg_value(i64 %a, !91, !DIExpression(), !93) ; added
  br label %join
right:
    #dbg_value(i64 5, !91, !DIExpression(), !93)
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(i64 5, !91, !DIExpression(), !93) ; added
  br label %join
join:
    #dbg_value(i64 poison, !91, !DIExpression(), !93) ; added
  %ignored = call i64 @read(i64 %a)
  br label %leave
leave:
  ret void
}

; A vector cannot be pinned, so x is poison once it no longer has its anchor. y does not vary.
define void @wide(<4 x i32> %a, <4 x i32> %b) presplitcoroutine !dbg !100 {
entry:
    #dbg_value(<4 x i32> %a, !101, !DIExpression(), !103)
    #dbg_value(<4 x i32> %a, !102, !DIExpression(), !103)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(<4 x i32> %a, !101, !DIExpression(), !103) ; added
    #dbg_value(<4 x i32> %a, !102, !DIExpression(), !103) ; added
  %ignored = call i64 @read()
    #dbg_value(<4 x i32> %b, !101, !DIExpression(), !103) ; removed
    #dbg_value(<4 x i32> poison, !101, !DIExpression(), !103) ; added
  br label %leave
leave:
  ret void
}

; x keeps a value that a phi has taken, and a copy after that phi could be given the phi.
define void @superseded(ptr %p, i1 %c) presplitcoroutine !dbg !110 {
entry:
  %start = load i64, ptr %p
    #dbg_value(i64 %start, !111, !DIExpression(), !113)
  br label %loop
loop:
  %current = phi i64 [ %start, %entry ], [ %next, %resume ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
  %next = load i64, ptr %p
  br i1 %c, label %loop, label %leave
leave:
  ret void
}

; A value that a loop carries is pinned even if it is the first.
define void @looping(i1 %c) presplitcoroutine !dbg !80 {
entry:
    #dbg_value(i64 0, !81, !DIExpression(), !83)
  br label %loop
loop:
  %x = phi i64 [ 0, %entry ], [ %next, %resume ]
    #dbg_value(i64 %x, !81, !DIExpression(), !83) ; removed
    #dbg_value(!DIArgList(i1 false, i64 %x, i64 %x), !81, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !83) ; added
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(!DIArgList(i1 false, i64 %x, i64 %x), !81, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !83) ; added
  %next = call i64 @read(i64 %x)
  br i1 %c, label %loop, label %leave
leave:
  ret void
}

; The split would take a sum in resumed code for an address, and repeat a load. It cannot see into a call.
define void @misread(i64 %a, ptr %p) presplitcoroutine !dbg !60 {
entry:
  %loaded = load i64, ptr %p
  %derived = add i64 %loaded, 1
    #dbg_value(i64 %derived, !61, !DIExpression(), !63)
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %leave [ i8 0, label %one ]
one:
    #dbg_value(!DIArgList(i1 false, i64 %derived, i64 %derived), !61, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !63) ; added
  %sum = add i64 %a, 15
    #dbg_value(i64 %sum, !62, !DIExpression(), !63) ; removed
    #dbg_value(!DIArgList(i1 false, i64 %sum, i64 %sum), !62, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !63) ; added
  %called = call i64 @read(i64 %sum)
    #dbg_value(i64 %called, !64, !DIExpression(), !63)
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(!DIArgList(i1 false, i64 %derived, i64 %derived), !61, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !63) ; added
    #dbg_value(!DIArgList(i1 false, i64 %sum, i64 %sum), !62, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_stack_value), !63) ; added
    #dbg_value(i64 %called, !64, !DIExpression(), !63) ; added
  br label %leave
leave:
  ret void
}

; SROA leaves an optnone function alone.
define void @unoptimised(i64 %a, i64 %b) presplitcoroutine noinline optnone !dbg !40 {
entry:
    #dbg_value(i64 %a, !41, !DIExpression(), !43)
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %leave [ i8 0, label %one ]
one:
    #dbg_value(i64 %a, !41, !DIExpression(), !43) ; added
  %ignored = call i64 @read()
    #dbg_value(i64 %b, !41, !DIExpression(), !43)
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(i64 %b, !41, !DIExpression(), !43) ; added
  br label %leave
leave:
  ret void
}

declare i64 @read()
declare ptr @llvm.coro.begin(token, ptr)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "tasks.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "changing", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, type: !4)
!13 = !DILocation(line: 1, scope: !10)
!20 = distinct !DISubprogram(name: "reloaded", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "x", scope: !20, type: !4)
!23 = !DILocation(line: 1, scope: !20)
!30 = distinct !DISubprogram(name: "overlapping", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "x", scope: !30, type: !4)
!33 = !DILocation(line: 1, scope: !30)
!40 = distinct !DISubprogram(name: "unoptimised", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocalVariable(name: "x", scope: !40, type: !4)
!43 = !DILocation(line: 1, scope: !40)
!50 = distinct !DISubprogram(name: "lingering", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocalVariable(name: "x", scope: !50, type: !4)
!52 = !DILocalVariable(name: "y", scope: !50, type: !4)
!53 = !DILocation(line: 1, scope: !50)
!60 = distinct !DISubprogram(name: "misread", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!61 = !DILocalVariable(name: "x", scope: !60, type: !4)
!62 = !DILocalVariable(name: "y", scope: !60, type: !4)
!63 = !DILocation(line: 1, scope: !60)
!64 = !DILocalVariable(name: "z", scope: !60, type: !4)
!80 = distinct !DISubprogram(name: "looping", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!81 = !DILocalVariable(name: "x", scope: !80, type: !4)
!83 = !DILocation(line: 1, scope: !80)
!90 = distinct !DISubprogram(name: "meeting", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!91 = !DILocalVariable(name: "x", scope: !90, type: !4)
!93 = !DILocation(line: 1, scope: !90)
!100 = distinct !DISubprogram(name: "wide", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!101 = !DILocalVariable(name: "x", scope: !100, type: !4)
!102 = !DILocalVariable(name: "y", scope: !100, type: !4)
!103 = !DILocation(line: 1, scope: !100)
!110 = distinct !DISubprogram(name: "superseded", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!111 = !DILocalVariable(name: "x", scope: !110, type: !4)
!113 = !DILocation(line: 1, scope: !110)
