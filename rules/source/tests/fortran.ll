; type :: cell
;   integer(1) :: tag;  real(8) :: grid(3, 2:5);  character(5) :: name;  real(8), allocatable :: rest(:)
; end type
target datalayout = "e-i64:64"
%_QMmTcell = type { i8, [4 x [3 x double]], [5 x i8], { ptr, i64, i32, i8, i8, i8, i8, [1 x [3 x i64]] } }

; query: source.field(Inst, _, Path)
define void @clear(ptr %cell, i64 %i) {
  %grid = getelementptr %_QMmTcell, ptr %cell, i32 0, i32 1
  %at = getelementptr double, ptr %grid, i64 %i
  %old = load double, ptr %at                                  ; row: @clear:%old | cell.grid[]
  %rest = getelementptr %_QMmTcell, ptr %cell, i32 0, i32 3
  %base = load ptr, ptr %rest                                  ; row: @clear:%base | cell.rest
  ret void
}

; query: source.member(_, Member, Offset, Bits, _), source.spelling(Member, Type)
; row: !4 |    0 |   8 | integer(kind=1)
; row: !5 |   64 | 768 | real(kind=8)(3,4)
; row: !6 |  832 |  40 | character(5)
; row: !7 |  896 | 384 | real(kind=8)(:)

; query: source.length(Array, Length), source.size(Array, Bytes)
; row: !10 | 12 | 96

; query: source.descriptor(Array)
; row: !12

; query: source.smaller_size(Type, Bytes)
; row: !3 | 152

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug, retainedTypes: !{!3})
!1 = !DIFile(filename: "m.f90", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "cell", size: 1280, elements: !{!4, !5, !6, !7})
!4 = !DIDerivedType(tag: DW_TAG_member, name: "tag", baseType: !8, size: 8, align: 8)
!5 = !DIDerivedType(tag: DW_TAG_member, name: "grid", baseType: !10, size: 768, align: 64, offset: 64)
!6 = !DIDerivedType(tag: DW_TAG_member, name: "name", baseType: !11, size: 40, align: 8, offset: 832)
!7 = !DIDerivedType(tag: DW_TAG_member, name: "rest", baseType: !12, size: 384, align: 64, offset: 896)
!8 = !DIBasicType(name: "integer(kind=1)", size: 8, encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "real(kind=8)", size: 64, encoding: DW_ATE_float)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, elements: !{!DISubrange(count: 3), !DISubrange(lowerBound: 2, upperBound: 5)})
!11 = !DIStringType(size: 40, encoding: DW_ATE_ASCII)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, elements: !{!13}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!13 = !DISubrange(count: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 32, DW_OP_deref))
