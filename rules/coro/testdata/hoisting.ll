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
    #dbg_value(!DIArgList(i1 false, i64 %second), !11, !DIExpression(DW_OP_LLVM_arg, 1, DW_OP_not, DW_OP_stack_value), !13) ; added
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(!DIArgList(i1 false, i64 %second), !11, !DIExpression(DW_OP_LLVM_arg, 1, DW_OP_not, DW_OP_stack_value), !13) ; added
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
    #dbg_value(!DIArgList(i1 false, i64 %b), !21, !DIExpression(DW_OP_LLVM_arg, 1), !23) ; added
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
    #dbg_value(!DIArgList(i1 false, i64 %a), !31, !DIExpression(DW_OP_LLVM_arg, 1), !33) ; added
  %half = call i32 @read()
    #dbg_value(i32 %half, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33) ; removed
    #dbg_value(!DIArgList(i1 false, i32 %half), !31, !DIExpression(DW_OP_LLVM_arg, 1, DW_OP_LLVM_fragment, 0, 32), !33) ; added
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(!DIArgList(i1 false, i32 %half), !31, !DIExpression(DW_OP_LLVM_arg, 1, DW_OP_LLVM_fragment, 0, 32), !33) ; added
  %ignored = call i64 @read(i32 %half)
  br label %leave
leave:
  ret void
}

; Nothing uses %dead after the second suspend, so it will not be in the frame. A phi's use counts.
define void @unspilled() presplitcoroutine !dbg !50 {
entry:
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %leave [ i8 0, label %one ]
one:
  %dead = call i64 @read()
  %live = call i64 @read(i64 %dead)
    #dbg_value(i64 %dead, !51, !DIExpression(), !53)
    #dbg_value(i64 %live, !52, !DIExpression(), !53)
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
    #dbg_value(i64 %live, !52, !DIExpression(), !53) ; added
  br label %leave
leave:
  %result = phi i64 [ 0, %entry ], [ %dead, %one ], [ %live, %two ]
  %ignored = call i64 @read(i64 %result)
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
    #dbg_value(!DIArgList(i1 false, i64 %x), !81, !DIExpression(DW_OP_LLVM_arg, 1), !83) ; added
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(!DIArgList(i1 false, i64 %x), !81, !DIExpression(DW_OP_LLVM_arg, 1), !83) ; added
  %next = call i64 @read(i64 %x)
  br i1 %c, label %loop, label %leave
leave:
  ret void
}

; A sum of two variables will become a list by itself, so its record is not pinned.
define void @summed(i64 %a, i64 %b) presplitcoroutine !dbg !70 {
entry:
    #dbg_value(i64 %a, !71, !DIExpression(), !73)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resume ]
resume:
    #dbg_value(i64 %a, !71, !DIExpression(), !73) ; added
  %sum = add i64 %a, %b
    #dbg_value(i64 %sum, !71, !DIExpression(), !73)
  br label %leave
leave:
  ret void
}

; The frame will not hold a value that only dead code uses, or one that the split computes anew.
define void @recomputed() presplitcoroutine !dbg !60 {
entry:
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %leave [ i8 0, label %one ]
one:
  %unused = call i64 @read()
  %base = call i64 @read()
  %sum = add i64 %base, 15
    #dbg_value(i64 %unused, !61, !DIExpression(), !63)
    #dbg_value(i64 %sum, !62, !DIExpression(), !63)
  %how2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how2, label %leave [ i8 0, label %two ]
two:
  %dead = add i64 %unused, 1
  %ignored = call i64 @read(i64 %sum)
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
!50 = distinct !DISubprogram(name: "unspilled", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocalVariable(name: "x", scope: !50, type: !4)
!52 = !DILocalVariable(name: "y", scope: !50, type: !4)
!53 = !DILocation(line: 1, scope: !50)
!60 = distinct !DISubprogram(name: "recomputed", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!61 = !DILocalVariable(name: "x", scope: !60, type: !4)
!62 = !DILocalVariable(name: "y", scope: !60, type: !4)
!63 = !DILocation(line: 1, scope: !60)
!70 = distinct !DISubprogram(name: "summed", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!71 = !DILocalVariable(name: "x", scope: !70, type: !4)
!73 = !DILocation(line: 1, scope: !70)
!80 = distinct !DISubprogram(name: "looping", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!81 = !DILocalVariable(name: "x", scope: !80, type: !4)
!83 = !DILocation(line: 1, scope: !80)
