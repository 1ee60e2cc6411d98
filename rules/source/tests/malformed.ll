@g = global i64 0, !dbg !DIGlobalVariableExpression(var: !30, expr: !DIExpression())

; What is sound keeps its answers.
; query: source.field(Inst, _, Path)
define void @f() {
  %x = load i32, ptr @g   ; row: @f:%x | ring.fine
  ret void
}

; rule: source.wanted("!5", 0). source.wanted("!5", 4).
; query: source.field_at(_, Offset, Path, Leaf)
; row: 0 | .fine | !0

; query: source.malformed(Node, Message)
!0 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!1 = !DIDerivedType(tag: DW_TAG_typedef, name: "a", baseType: !2)     ; row: !1 | is defined in terms of itself
!2 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !1)             ; row: !2 | is defined in terms of itself
!3 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64) ; row: !3 | is defined in terms of itself
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "ring", size: 64, elements: !{!6, !7, !9, !10, !11, !12}) ; row: !5 | holds itself by value
!6 = !DIDerivedType(tag: DW_TAG_member, name: "fine", baseType: !0, size: 32)
!7 = !DIDerivedType(tag: DW_TAG_member, name: "again", baseType: !8, size: 64)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, elements: !{!DISubrange(count: 1)})  ; row: !8 | holds itself by value
!9 = !DIDerivedType(tag: DW_TAG_member, name: "far", baseType: !0, size: 32, offset: 640)        ; row: !9 | lies beyond the end of its type
!10 = !DIDerivedType(tag: DW_TAG_member, name: "huge", baseType: !0, offset: 18446744073709551615) ; row: !10 | has an impossible offset
!11 = !DIDerivedType(tag: DW_TAG_member, name: "untyped", size: 32)                              ; row: !11 | has no type
!12 = !DIDerivedType(tag: DW_TAG_member, name: "odd", baseType: !20, size: 32)                   ; row: !12 | has a baseType that is no type
!13 = !DICompositeType(tag: DW_TAG_union_type, name: "u", elements: !0)                          ; row: !13 | has elements that are no list
!20 = !DINamespace(name: "n", scope: !20)                                                        ; row: !20 | lies in its own scope
!30 = distinct !DIGlobalVariable(name: "g", type: !5)
