; The pairs of accesses that may overlap, where nothing is known of what the pointers lead to.
; rule: overlap(First, Second) :- inst(First, Block, "load"), inst(Second, Block, "load"), :precedes(First, Second), alloc.may_overlap(First, Second).
; query: overlap(First, Second)

@small = global i32 0

define void @one_base(ptr %p) {
  %low = load i32, ptr %p
  %at4 = getelementptr i8, ptr %p, i64 4
  %high = load i32, ptr %at4
  %both = load i64, ptr %p  ; row: @one_base:%low | @one_base:%both
  ret void                  ; row: @one_base:%high | @one_base:%both
}

define void @scaled_indices(ptr %p, i64 %i, i64 %j) {
  %masked = and i64 %i, 4080
  %shifted = shl i64 %j, 4
  %one = getelementptr i8, ptr %p, i64 %masked
  %other = getelementptr i8, ptr %p, i64 %shifted
  %at8 = getelementptr i8, ptr %other, i64 8
  %key = load i64, ptr %one
  %value = load i64, ptr %at8
  %again = load i64, ptr %other  ; row: @scaled_indices:%key | @scaled_indices:%again
  ret void
}

define void @field_past_an_object(ptr %p) {
  %at4 = getelementptr inbounds i8, ptr %p, i64 4
  %global = load i32, ptr @small
  %field = load i32, ptr %at4
  %start = load i32, ptr %p  ; row: @field_past_an_object:%global | @field_past_an_object:%start
  ret void
}

define void @own_local(ptr %p) {
  %local = alloca i32
  call void @own_local(ptr %local)
  %mine = load i32, ptr %local
  %given = load i32, ptr %p
  ret void
}

define void @types(ptr %p, ptr %q, ptr %r) {
  %int = load i32, ptr %p, !tbaa !4
  %float = load float, ptr %q, !tbaa !5
  %char = load i8, ptr %r, !tbaa !6  ; row: @types:%int | @types:%char
  ret void                           ; row: @types:%float | @types:%char
}

define void @recycled(ptr %free, ptr %fresh, i1 %some) {
  %link = load i32, ptr %free, !tbaa !4
  %block = select i1 %some, ptr %free, ptr %fresh
  %field = load float, ptr %block, !tbaa !5  ; row: @recycled:%link | @recycled:%field
  ret void
}

define void @common_header(ptr %p, ptr %q, ptr %r) {
  %any = load i32, ptr %p, !tbaa !9
  %special = load i32, ptr %q, !tbaa !10  ; row: @common_header:%any | @common_header:%special
  %further = load i32, ptr %r, !tbaa !11
  ret void
}

; query: inst(Address, _, "getelementptr"), alloc.may_alias(Address, "@scaled_indices:%one"), cfg.function_of(Address, "@scaled_indices")
; row: @scaled_indices:%one
; row: @scaled_indices:%other

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = !{!"header", !2, i64 0}
!8 = !{!"table", !2, i64 0, !2, i64 4}
!9 = !{!7, !2, i64 0}
!10 = !{!8, !2, i64 0}
!11 = !{!8, !2, i64 4}
