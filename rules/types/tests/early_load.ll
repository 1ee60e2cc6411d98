; A load that only feeds an arm of a select may have read another member of a union.
; query: inst(Load, _, "load"), types.proven_tree(Load, Tree)
; row: @choose:%early | {}
; row: @choose:%plain | {[-1]:Integer}

define i64 @choose(ptr %either, ptr %count, i1 %integral) {
  %early = load i64, ptr %either, !tbaa !0
  %plain = load i64, ptr %count, !tbaa !0
  store volatile i64 %plain, ptr %count
  %chosen = select i1 %integral, i64 %early, i64 %plain
  ret i64 %chosen
}

!0 = !{!1, !1, i64 0}
!1 = !{!"long", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"Simple C/C++ TBAA"}
