; TBAA in each of its formats.
; rule: types.tbaa_name("real*4", "Float@float", 4).
; rule: Decl checked(Value) bound [/value].
; query: checked(Value), types.marked_tree(Value, Tree)

target datalayout = "e-i64:64-f80:128"

define void @old_format(ptr %scalar, ptr %field, ptr %lanes, ptr %enum, ptr %mine, ptr %char) {
  ; rule: checked("@old_format:%scalar").
  ; row: @old_format:%scalar | {[-1]:Pointer, [-1,0]:Float@double}
  ; rule: checked("@old_format:%field").
  ; row: @old_format:%field | {[-1]:Pointer, [-1,0]:Float@double?, [-1,8]:Float@float}
  ; rule: checked("@old_format:%lanes").
  ; row: @old_format:%lanes | {[-1]:Pointer, [-1,0]:Float@double, [-1,8]:Float@double}
  ; rule: checked("@old_format:%enum").
  ; row: @old_format:%enum | {[-1]:Pointer, [-1,0]:Integer, [-1,1]:Integer}
  ; rule: checked("@old_format:%mine").
  ; row: @old_format:%mine | {[-1]:Pointer, [-1,0]:Float@float}
  ; rule: checked("@old_format:%char").
  ; row: @old_format:%char | {[-1]:Pointer}
  %a = load i64, ptr %scalar, !tbaa !3
  %second = getelementptr inbounds i8, ptr %field, i64 8
  %b = load i32, ptr %second, !tbaa !8
  %c = load i128, ptr %lanes, !tbaa !4
  %d = load i16, ptr %enum, !tbaa !10
  %e = load i32, ptr %mine, !tbaa !12
  %f = load i32, ptr %char, !tbaa !2
  ret void
}

define void @pointer_tags(ptr %p, ptr %q, ptr %r) {
  %doubles = load i64, ptr %p, !tbaa !15
  ; rule: checked("@pointer_tags:%doubles").
  ; row: @pointer_tags:%doubles | {[-1]:Pointer, [-1,-1]:Pointer?, [-1,-1,-1]:Float@double?, [-1,0]:Pointer, [-1,0,-1]:Float@double?, [-1,0,0]:Float@double}
  %pair = load ptr, ptr %q, !tbaa !17
  ; rule: checked("@pointer_tags:%pair").
  ; row: @pointer_tags:%pair | {[-1]:Pointer, [-1,0]:Float@double?, [-1,8]:Float@float?}
  %tag = load i64, ptr %r, !tbaa !19
  ; rule: checked("@pointer_tags:%tag").
  ; row: @pointer_tags:%tag | {[-1]:Pointer}
  ret void
}

define void @copies(ptr %listed, ptr %sized, ptr %cleared, ptr %a, ptr %b) {
  ; rule: checked("@copies:%listed").
  ; row: @copies:%listed | {[-1]:Pointer, [-1,0]:Float@double, [-1,8]:Float@float}
  ; rule: checked("@copies:%sized").
  ; row: @copies:%sized | {[-1]:Pointer, [-1,0]:Integer, [-1,1]:Integer, [-1,8]:Float@double, [-1,16]:Float@double, [-1,24]:Float@double, [-1,32]:Pointer}
  ; rule: checked("@copies:%cleared").
  ; row: @copies:%cleared | {[-1]:Pointer, [-1,0]:Float@double, [-1,8]:Float@double, [-1,16]:Float@double}
  call void @llvm.memcpy.p0.p0.i64(ptr %listed, ptr %a, i64 12, i1 false), !tbaa.struct !20
  call void @llvm.memcpy.p0.p0.i64(ptr %sized, ptr %b, i64 40, i1 false), !tbaa !28
  call void @llvm.memset.p0.i64(ptr %cleared, i8 0, i64 24, i1 false), !tbaa !4
  ret void
}

define void @new_format(ptr %p) {
  %pointer = load i64, ptr %p, !tbaa !26
  ; rule: checked("@new_format:%pointer").
  ; row: @new_format:%pointer | {[-1]:Pointer, [-1,-1]:Float@float?, [-1,0]:Float@float}
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!1, !1, i64 0}
!3 = !{!"double", !1, i64 0}
!4 = !{!3, !3, i64 0}
!5 = !{!"float", !1, i64 0}
!6 = !{!5, !5, i64 0}
!7 = !{!"pair", !3, i64 0, !5, i64 8}
!8 = !{!7, !5, i64 8}
!9 = !{!"_ZTS5Color", !1, i64 0}
!10 = !{!9, !9, i64 0}
!11 = !{!"real*4", !0, i64 0}
!12 = !{!11, !11, i64 0}
!13 = !{!"any pointer", !1, i64 0}
!14 = !{!"p2 double", !13, i64 0}
!15 = !{!14, !14, i64 0}
!16 = !{!"p1 _ZTS4pair", !13, i64 0}
!17 = !{!16, !16, i64 0}
!18 = !{!"jtbaa_tag", !0, i64 0}
!19 = !{!18, !18, i64 0}
!20 = !{i64 0, i64 8, !4, i64 8, i64 4, !6}
!21 = !{!0, i64 1, !"omnipotent char"}
!22 = !{!21, i64 2, !"short"}
!23 = !{!21, i64 8, !"double"}
!24 = !{!21, i64 8, !"any pointer"}
!25 = !{!24, i64 8, !"p1 float"}
!26 = !{!25, !25, i64 0, i64 8}
!27 = !{!21, i64 40, !"record", !22, i64 0, i64 2, !23, i64 8, i64 24, !24, i64 32, i64 8}
!28 = !{!27, !27, i64 0, i64 40}
