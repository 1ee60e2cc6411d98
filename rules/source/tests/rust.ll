; enum Signal { Idle, Level(f64), Pulse { high: f32, low: f32 } }
; struct Node { next: Option<&Node>, signal: Signal }
target datalayout = "e-i64:64-i128:128"

; query: source.field(Inst, _, Path)
define void @walk(ptr %node) !dbg !3 {
  #dbg_value(ptr %node, !4, !DIExpression(), !5)
  %next = load ptr, ptr %node                 ; row: @walk:%next | demo::Node.next.Some.__0
  %signal = getelementptr i8, ptr %next, i64 8
  %tag = load i32, ptr %signal                 ; row: @walk:%tag | demo::Node.signal.<discriminant>
  %payload = getelementptr i8, ptr %next, i64 16
  %volts = load double, ptr %payload         ; row: @walk:%volts | demo::Node.signal.Level.__0
  %bottom = load float, ptr %payload          ; row: @walk:%bottom | demo::Node.signal.Pulse.low
  %bytes = load i16, ptr %payload             ; row: @walk:%bytes | demo::Node.signal
  ret void
}

; query: source.variant_value(Variant, Value), source.name(Variant, Name)
; row: !23 | 0 | Idle
; row: !24 | 1 | Level
; row: !25 | 2 | Pulse
; row: !43 | 0 | None

; query: source.discriminant(Enum, Offset, Bits, _)
; row: !20 | 0 | 32
; row: !40 | 0 | 64

; query: source.template_parameter(Type, Index, Name, Argument)
; row: !40 | 0 | T | !14

; What lies between the fields of a variant is no hole.
; query: source.padding(Type, Bits)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "demo.rs", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "walk", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "node", arg: 1, scope: !3, type: !14)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DINamespace(name: "demo", scope: null)
!7 = !DIBasicType(name: "f64", size: 64, encoding: DW_ATE_float)
!8 = !DIBasicType(name: "f32", size: 32, encoding: DW_ATE_float)
!9 = !DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)
!10 = !DIBasicType(name: "u64", size: 64, encoding: DW_ATE_unsigned)
!11 = !DICompositeType(tag: DW_TAG_structure_type, name: "Node", scope: !6, size: 192, align: 64, elements: !{!12, !13})
!12 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !40, size: 64, align: 64)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "signal", baseType: !20, size: 128, align: 64, offset: 64)
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&demo::Node", baseType: !11, size: 64, align: 64)
!20 = !DICompositeType(tag: DW_TAG_structure_type, name: "Signal", scope: !6, size: 128, align: 64, elements: !{!21})
!21 = !DICompositeType(tag: DW_TAG_variant_part, size: 128, align: 64, elements: !{!23, !24, !25}, discriminator: !22)
!22 = !DIDerivedType(tag: DW_TAG_member, baseType: !9, size: 32, align: 32, flags: DIFlagArtificial)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "Idle", baseType: !26, size: 128, align: 64, extraData: i32 0)
!24 = !DIDerivedType(tag: DW_TAG_member, name: "Level", baseType: !27, size: 128, align: 64, extraData: i32 1)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "Pulse", baseType: !29, size: 128, align: 64, extraData: i32 2)
!26 = !DICompositeType(tag: DW_TAG_structure_type, name: "Idle", scope: !20, size: 128, align: 64, elements: !{})
!27 = !DICompositeType(tag: DW_TAG_structure_type, name: "Level", scope: !20, size: 128, align: 64, elements: !{!28})
!28 = !DIDerivedType(tag: DW_TAG_member, name: "__0", baseType: !7, size: 64, align: 64, offset: 64)
!29 = !DICompositeType(tag: DW_TAG_structure_type, name: "Pulse", scope: !20, size: 128, align: 64, elements: !{!30, !31})
!30 = !DIDerivedType(tag: DW_TAG_member, name: "high", baseType: !8, size: 32, align: 32, offset: 32)
!31 = !DIDerivedType(tag: DW_TAG_member, name: "low", baseType: !8, size: 32, align: 32, offset: 64)
!40 = !DICompositeType(tag: DW_TAG_structure_type, name: "Option<&demo::Node>", size: 64, align: 64, elements: !{!41}, templateParams: !{!48})
!41 = !DICompositeType(tag: DW_TAG_variant_part, size: 64, align: 64, elements: !{!43, !44}, discriminator: !42)
!42 = !DIDerivedType(tag: DW_TAG_member, baseType: !10, size: 64, align: 64, flags: DIFlagArtificial)
!43 = !DIDerivedType(tag: DW_TAG_member, name: "None", baseType: !45, size: 64, align: 64, extraData: i64 0)
!44 = !DIDerivedType(tag: DW_TAG_member, name: "Some", baseType: !46, size: 64, align: 64)
!45 = !DICompositeType(tag: DW_TAG_structure_type, name: "None", scope: !40, size: 64, align: 64, elements: !{})
!46 = !DICompositeType(tag: DW_TAG_structure_type, name: "Some", scope: !40, size: 64, align: 64, elements: !{!47})
!47 = !DIDerivedType(tag: DW_TAG_member, name: "__0", baseType: !14, size: 64, align: 64)
!48 = !DITemplateTypeParameter(name: "T", type: !14)
