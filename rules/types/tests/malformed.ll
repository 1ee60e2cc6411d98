; Broken metadata is named, and the rest is analysed.
; query: types.malformed(Node, Message)
; row: @f:%0:7 | an entry of this enzyme_type attribute is not [offsets]:Type: [x]:Integer}
; row: !2 | this TBAA type is its own ancestor or field
; row: !3 | this TBAA type is its own ancestor or field
; row: !5 | this TBAA type is its own ancestor or field
; row: !7 | a TBAA tag needs a base type, an access type and an offset
; row: !8 | each field of a TBAA struct needs a type and an offset
; row: !10 | !tbaa.struct needs an offset, a size and a tag for each field
; row: !11 | this enzyme_type node is its own descendant
; row: !12 | this debug info holds itself by value
; row: !14 | this debug info is defined in terms of itself
; rule: Decl checked(Value) bound [/value].
; query: checked(Value), types.marked_tree(Value, Tree)

target datalayout = "e-i64:64"

define void @f(ptr %a, ptr %b, ptr %c, ptr %d, ptr %sound) {
  ; rule: checked("@f:%a").
  ; row: @f:%a | {[-1]:Pointer}
  ; rule: checked("@f:%d").
  ; row: @f:%d | {[-1]:Pointer}
  ; rule: checked("@f:%sound").
  ; row: @f:%sound | {[-1]:Pointer, [-1,0]:Float@double}
  %x = load i64, ptr %sound, !tbaa !1
  %loop = load i64, ptr %a, !tbaa !4
  %nest = load i64, ptr %b, !tbaa !6
  %short = load i64, ptr %c, !tbaa !7
  %odd = load i64, ptr %c, !tbaa !9
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 8, i1 false), !tbaa.struct !10
    #dbg_declare(ptr %d, !16, !DIExpression(), !18)
    #dbg_declare(ptr %d, !17, !DIExpression(), !18)
  %tree = load i64, ptr %c, !enzyme_type !11
  call void @g(ptr "enzyme_type"="{[-1]:Pointer, [x]:Integer}" %c)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @g(ptr)

!0 = !{!"root"}
!1 = !{!"double", !0}
!2 = !{!"one", !3, i64 0}
!3 = !{!"other", !2, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!"nest", !1, i64 0, !5, i64 8}
!6 = !{!5, !5, i64 0}
!7 = !{!1}
!8 = !{!"odd", !1, i64 0, !1, i64 -8}
!9 = !{!8, !0, i64 0}
!10 = !{i64 0, i64 8}
!11 = !{!"Pointer", i32 0, !11}
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "s", size: 128, elements: !{!13})
!13 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !12, size: 64, offset: 64)
!14 = distinct !DIDerivedType(tag: DW_TAG_typedef, name: "t", baseType: !14)
!15 = distinct !DISubprogram(name: "f")
!16 = !DILocalVariable(name: "held", scope: !15, type: !12)
!17 = !DILocalVariable(name: "named", scope: !15, type: !14)
!18 = !DILocation(line: 1, scope: !15)
