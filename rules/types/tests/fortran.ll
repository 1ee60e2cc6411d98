; A dummy array of explicit shape, as flang describes x(n), is proven to hold its elements.
; query: types.proven_tree("@scale:%x", Tree)

define void @scale(ptr %x) !dbg !3 {  ; row: {[-1]:Pointer, [-1,-1]:Float@double}
    #dbg_declare(ptr %x, !5, !DIExpression(), !DILocation(line: 1, scope: !3))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "scale.f90", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "scale", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !6)
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, elements: !{!DISubrange(count: !8)})
!7 = !DIBasicType(name: "real", size: 64, encoding: DW_ATE_float)
!8 = !DILocalVariable(name: "extent", scope: !3, flags: DIFlagArtificial)
