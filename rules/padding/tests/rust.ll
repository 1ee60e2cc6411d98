; A #[repr(C)] struct as rustc describes it: with no file or line.
target datalayout = "e-m:e-i64:64"

; query: finding("struct-padding", Site, _), finding.related("struct-padding", Site, _, Place, Note)
; row: !11 | !11 | put 'wide' at offset 0
; row: !11 | !11 | put 'first' at offset 8
; row: !11 | !11 | put 'last' at offset 9

!0 = !DIFile(filename: "<unknown>", directory: "")
!1 = !DICompositeType(tag: DW_TAG_structure_type, name: "Packet", file: !0, size: 192, align: 64, elements: !2)
!2 = !{!3, !4, !5}
!3 = !DIDerivedType(tag: DW_TAG_member, name: "first", scope: !1, file: !0, baseType: !6, size: 8, align: 8)
!4 = !DIDerivedType(tag: DW_TAG_member, name: "wide", scope: !1, file: !0, baseType: !7, size: 64, align: 64, offset: 64)
!5 = !DIDerivedType(tag: DW_TAG_member, name: "last", scope: !1, file: !0, baseType: !6, size: 8, align: 8, offset: 128)
!6 = !DIBasicType(name: "u8", size: 8, encoding: DW_ATE_unsigned)
!7 = !DIBasicType(name: "f64", size: 64, encoding: DW_ATE_float)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&Packet", baseType: !1, size: 64, align: 64)
!9 = distinct !DISubprogram(name: "send", file: !12, line: 4)
!10 = !DILocalVariable(name: "value", scope: !9, file: !13, line: 900, type: !1)
!11 = !DILocalVariable(name: "packet", scope: !9, file: !12, line: 4, type: !8)
!12 = !DIFile(filename: "src/main.rs", directory: "/project")
!13 = !DIFile(filename: "/rustc/0123/library/core/src/mem/mod.rs", directory: "")
