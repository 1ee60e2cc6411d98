; A conflict names both origins, and stays in its function.
; query: types.conflict(Value, Path, Type, Origin, OtherType, OtherOrigin, Mark)
; row: @puns:%p | [ -1, 0] | Float@float | @puns:%0:0 | Integer | @puns:%n | proven
; row: @by_tag:%p | [ -1, 0] | Float@double | @by_tag:%double:0 | Float@float | @by_tag:%single:0 | assumed
; rule: Decl checked(Value) bound [/value].
; query: checked(Value), types.marked_tree(Value, Tree)

target datalayout = "e-i64:64"

define void @puns(ptr %p, float %x, double %y) {
  ; rule: checked("@puns:%p").
  ; row: @puns:%p | {[-1]:Pointer, [-1,8]:Float@double}
  store float %x, ptr %p
  %n = load i32, ptr %p, !tbaa !2
  ; rule: checked("@puns:%n").
  ; row: @puns:%n | {[-1]:Integer?}
  %next = getelementptr inbounds i8, ptr %p, i64 8
  store double %y, ptr %next
  ret void
}

define void @calls_it(ptr %p, ptr %copy, float %x) {
  ; rule: checked("@calls_it:%p").
  ; row: @calls_it:%p | {[-1]:Pointer, [-1,0]:Float@float?, [-1,8]:Float@double?}
  ; rule: checked("@calls_it:%copy").
  ; row: @calls_it:%copy | {[-1]:Pointer, [-1,0]:Float@float?, [-1,8]:Float@double?}
  store float %x, ptr %p
  call void @puns(ptr %p, float %x, double 1.0)
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %p, i64 16, i1 false)
  ret void
}

define void @by_tag(ptr %p, i1 %tag, float %x) {
  ; rule: checked("@by_tag:%p").
  ; row: @by_tag:%p | {[-1]:Pointer}
  br i1 %tag, label %single, label %double
single:
  store float %x, ptr %p
  ret void
double:
  store double 1.0, ptr %p
  ret void
}

; A guess yields without a conflict.
define float @guess(i32 %bits) {
  ; rule: checked("@guess:%bits").
  ; row: @guess:%bits | {[-1]:Float@float}
  %x = bitcast i32 %bits to float
  ret float %x
}

; A union is read as a float and then given a pointer.
define void @reuses(ptr %p, ptr %out) {
  %old = load double, ptr %p
  ; rule: checked("@reuses:%old").
  ; row: @reuses:%old | {[-1]:Float@double?}
  store double %old, ptr %out
  store ptr %p, ptr %p
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
