; rule: dbg.ends(Call, Pointer) :- call(Call, "@release"), call_arg(Call, 0, Pointer).

; A record that comes before its operand holds, but has no value until that is defined.
; query: dbg.holds(At, "!10", _, _, _), entity_name(At, _)
; row: @early:%late
; row: @early:%after
; query: dbg.value(At, "!10", _, _, Value), entity_name(At, _)
; row: @early:%after | @early:%late
define void @early(i32 %a) {
    #dbg_value(i32 %late, !10, !DIExpression(), !1)
  %late = add i32 %a, 1
  %after = add i32 %a, 2
  ret void
}

; A location in memory holds until the memory is released. The pointer itself lives on.
; query: dbg.holds("@freed:%before", Variable, _, _, _)
; row: !11
; row: !12
; query: dbg.holds("@freed:%after", Variable, _, _, _)
; row: !12
; query: dbg.value("@freed:%before", Variable, _, _, Value)
; row: !12 | @freed:%p
define void @freed(ptr %p) {
    #dbg_value(ptr %p, !11, !DIExpression(DW_OP_deref), !1)
    #dbg_value(ptr %p, !12, !DIExpression(), !1)
  %before = load i32, ptr %p
  call void @release(ptr %p)
  %after = add i32 %before, 1
  ret void
}

; A tracked variable is located by its slot, and its record's value may be out of date.
; query: dbg.located("@tracked", Variable, _)
; row: !13
; query: dbg.value(_, "!13", _, _, Value)
define void @tracked() {
  %slot = alloca i32, !DIAssignID !2
    #dbg_assign(i1 poison, !13, !DIExpression(), !2, ptr %slot, !DIExpression(), !1)
  store i32 1, ptr %slot, !DIAssignID !3
    #dbg_assign(i32 1, !13, !DIExpression(), !3, ptr %slot, !DIExpression(), !1)
  call void @change(ptr %slot)
  ret void
}

declare void @release(ptr)
declare void @change(ptr)

!0 = distinct !DISubprogram()
!1 = !DILocation(scope: !0)
!2 = distinct !DIAssignID()
!3 = distinct !DIAssignID()
!10 = !DILocalVariable(name: "early", scope: !0)
!11 = !DILocalVariable(name: "pointee", scope: !0)
!12 = !DILocalVariable(name: "pointer", scope: !0)
!13 = !DILocalVariable(name: "tracked", scope: !0)
