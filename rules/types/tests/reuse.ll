; A buffer that is converted in place is no proven array of either type for those who get it.
; query: types.entry("@convert:%out", Path, "Integer", "proven")

define void @convert(ptr %out, ptr %values) !dbg !3 {
    #dbg_declare(ptr %values, !5, !DIExpression(), !DILocation(line: 1, scope: !3))
  %whole = load i64, ptr %values
  %real = sitofp i64 %whole to double
  store double %real, ptr %values
  store ptr %values, ptr %out
  ret void
}

; query: types.conflict("@convert:%values", Path, _, _, _, _, _)
; row: [ -1, 0]

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "convert.f90", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "convert", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "values", arg: 2, scope: !3, type: !6)
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, elements: !{!DISubrange()})
!7 = !DIBasicType(name: "integer", size: 64, encoding: DW_ATE_signed)
