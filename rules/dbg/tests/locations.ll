; rule: named(At, Name, CallSite, Fragment, Value) :- dbg.value(At, Variable, CallSite, Fragment, Value), md_string(Variable, "name", Name).

; The record that dominates need not hold, and records may hold where none dominates.
; query: dbg.dominating("@f:%sum", "!10", _, _, Record)
; row: @f:%entry:1#0
; query: dbg.holds("@f:%sum", "!10", _, _, Record)
; query: dbg.dominating("@f:%sum", "!11", _, _, Record)
; query: dbg.holds("@f:%sum", "!11", _, _, Record)
; row: @f:%left:0#1

; query: named("@f:%sum", Name, CallSite, Fragment, Value)
; row: agreed | /none | /whole   | @f:%b
; row: pair   | /none | [32, 32] | i32 9
; row: inner  | !22   | /whole   | @f:%a
; row: inner  | !23   | /whole   | @f:%b

; A declare holds even before its place. Its operand is an address, and no value.
; query: dbg.holds("@f:%slot", Variable, _, _, Record), dbg_operand(Record, 0, Address)
; row: !13 | @f:%entry:1#1 | @f:%slot

; query: dbg.inlined_through("!23", Call)
; row: !22
; row: !23

; query: dbg.in_scope("@f:%sum", Variable, CallSite), md_string(Variable, "name", "inner")
; row: !16 | !22
; query: dbg.in_scope(Inst, "!14", _)
; row: @f:%left:0

; One variable has only poison, one has only an unreachable record, and one is only retained.
; query: dbg.unlocated(Function, Variable, CallSite)
; row: @f | !14 | /none
; row: @f | !15 | /none
; row: @f | !17 | !22

; query: dbg.variable_coverage("@f", Variable, CallSite, InScope, Covered)
; row: !10 | /none | 5 | 3
; row: !11 | /none | 5 | 4
; row: !12 | /none | 5 | 5
; row: !13 | /none | 5 | 5
; row: !14 | /none | 1 | 0
; row: !15 | /none | 5 | 0
; row: !16 | !22   | 1 | 1
; row: !16 | !23   | 0 | 0
; row: !17 | !22   | 1 | 0
; query: dbg.coverage(Function, Variables, Located, InScope, Covered)
; row: @f | 9 | 6 | 28 | 18
define i32 @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
  %slot = alloca i32
    #dbg_value(i32 %a, !10, !DIExpression(), !20)
    #dbg_declare(ptr %slot, !13, !DIExpression(), !20)
    #dbg_value(i32 8, !12, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !20)
    #dbg_value(i32 9, !12, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !20)
    #dbg_value(i32 poison, !14, !DIExpression(), !21)
    #dbg_label(!18, !20)
  br i1 %c, label %left, label %right, !dbg !20
left:
    #dbg_value(i32 %b, !10, !DIExpression(), !20)
    #dbg_value(i32 %b, !11, !DIExpression(), !20)
    #dbg_value(i32 7, !12, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !20)
  br label %join, !dbg !21
right:
  call void @llvm.dbg.value(metadata i32 %b, metadata !11, metadata !DIExpression()), !dbg !20
  br label %join, !dbg !20
dead:
    #dbg_value(i32 1, !15, !DIExpression(), !20)
  br label %join, !dbg !20
join:
    #dbg_value(i32 %a, !16, !DIExpression(), !24)
    #dbg_value(i32 %b, !16, !DIExpression(), !25)
  %sum = add i32 %a, %b, !dbg !24
  ret i32 %sum, !dbg !20
}

!3 = distinct !DISubprogram(name: "f")
!4 = distinct !DILexicalBlock(scope: !3)
!5 = distinct !DISubprogram(name: "helper", retainedNodes: !{!16, !17})
!10 = !DILocalVariable(name: "changed", scope: !3)
!11 = !DILocalVariable(name: "agreed", scope: !3)
!12 = !DILocalVariable(name: "pair", scope: !3)
!13 = !DILocalVariable(name: "declared", scope: !3)
!14 = !DILocalVariable(name: "poisoned", scope: !4)
!15 = !DILocalVariable(name: "unreached", scope: !3)
!16 = !DILocalVariable(name: "inner", scope: !5)
!17 = !DILocalVariable(name: "dropped", scope: !5)
!18 = !DILabel(name: "start", scope: !3)
!20 = !DILocation(line: 1, scope: !3)
!21 = !DILocation(line: 2, scope: !4)
!22 = distinct !DILocation(line: 3, scope: !3)
!23 = distinct !DILocation(line: 9, scope: !5, inlinedAt: !22)
!24 = !DILocation(line: 8, scope: !5, inlinedAt: !22)
!25 = !DILocation(line: 8, scope: !5, inlinedAt: !23)
