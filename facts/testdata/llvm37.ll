; LLVM 3.7's text: typed pointers, intrinsics for debug info, and metadata fields that are gone since.

%struct.point = type { i32, [2 x float] }

; => value_type("@origin", "%struct.point*")
@origin = global %struct.point zeroinitializer, align 4
; => global_type("@first", "i32")
; => value_type("i32* getelementptr inbounds (%struct.point, %struct.point* @origin, i32 0, i32 0)", "i32*")
@first = alias getelementptr inbounds (%struct.point, %struct.point* @origin, i32 0, i32 0)
; => global_type("@same", "%struct.point")
@same = alias %struct.point* @origin

; => value_type("@copy", "float (%struct.point*)*")
; => attribute("@copy", 0, "byval", "")
define float @copy(%struct.point* byval %from) {
entry:
  ; => value_type("@copy:%to", "%struct.point*")
  ; => type_element("%struct.point*", "%struct.point")
  %to = alloca %struct.point, align 4
  %bytes = bitcast %struct.point* %to to i8*
  ; => call_arg("@copy:%entry:2", 0, "@copy:%bytes")
  ; => call_arg("@copy:%entry:2", 1, "i8* bitcast (%struct.point* @origin to i8*)")
  ; => call_arg("@copy:%entry:2", 2, "i64 12")
  ; => call_arg("@copy:%entry:2", 3, "i32 4")
  ; => call_arg("@copy:%entry:2", 4, "i1 false")
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* bitcast (%struct.point* @origin to i8*), i64 12, i32 4, i1 false)
  ; => value_type("@copy:%y", "float*")
  %y = getelementptr inbounds %struct.point, %struct.point* %to, i32 0, i32 1, i64 1
  ; => property("@copy:%value", "syncscope", "singlethread")
  ; => property("@copy:%value", "ordering", "acquire")
  ; => property("@copy:%value", "align", 4)
  %value = load atomic float, float* %y singlethread acquire, align 4
  ; => dbg_operand("@copy:%entry:5#0", 0, "@copy:%value")
  ; => dbg_offset("@copy:%entry:5#0", 0)
  ; => dbg_intrinsic("@copy:%entry:5#0", "@llvm.dbg.value")
  ; => dbg_expression("@copy:%entry:5#0", "!DIExpression(DW_OP_bit_piece, 0, 32)")
  ; => flag("@copy:%entry:5#0", nothing
  tail call void @llvm.dbg.value(metadata float %value, i64 0, metadata !5, metadata !6), !dbg !7
  ; => call("@copy:%entry:5", "@copy")
  call void bitcast (float (%struct.point*)* @copy to void ()*)()
  ; => call_arg("@copy:%entry:6", 0, "@copy:%to")
  call void @llvm.note(metadata %struct.point* %to)
  br label %0

; <label>:0
  ret float %value
}

declare void @llvm.memcpy.p0i8.p0i8.i64(i8* nocapture, i8* nocapture readonly, i64, i32, i1)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) nounwind readnone

!llvm.dbg.cu = !{!0}

; => md_number("!0", "emissionKind", 1)
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "point.c", directory: "/src")
!2 = !{!3}
; => md_ref("!3", "file", "!1")
; => md_ref("!3", "function", "@copy")
; => md_ref("!3", "variables", "!4")
!3 = !DISubprogram(name: "copy", file: !1, line: 2, isDefinition: true, function: float (%struct.point*)* @copy, variables: !4)
!4 = !{!5}
; => md_keyword("!5", "tag", "DW_TAG_auto_variable")
!5 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "value", scope: !3, file: !1, line: 3)
; => expression_op("!6", 0, "DW_OP_bit_piece")
!6 = !DIExpression(DW_OP_bit_piece, 0, 32)
!7 = !DILocation(line: 3, column: 5, scope: !3)
