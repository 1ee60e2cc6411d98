define double @punned(ptr %p, i64 %n) {
  store i64 %n, ptr %p, !tbaa !3       ; related: they are Integer here
  %x = load double, ptr %p, !tbaa !5   ; finding: type-conflict: bytes that are Integer elsewhere are Float@double here
  ret double %x
}

define double @agreeing(ptr %p, double %x) {
  store double %x, ptr %p, !tbaa !5
  %y = load double, ptr %p, !tbaa !5
  ret double %y
}

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"long", !1, i64 0}
!3 = !{!2, !2, i64 0}
!4 = !{!"double", !1, i64 0}
!5 = !{!4, !4, i64 0}
