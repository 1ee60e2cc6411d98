; The troubles that Enzyme's users report, one function each. Those about annotations are in the
; enzyme pack's tests.
; query: types.conflict(Value, Path, Type, Origin, OtherType, OtherOrigin, Mark)
; row: @selects_a_union:%either | [0] | Float@double | @selects_a_union:%same | Integer | @selects_a_union:%converted | assumed
; query: types.malformed(Node, Message)
; rule: Decl checked(Value) bound [/value].
; query: checked(Value), types.marked_tree(Value, Tree)

target datalayout = "e-i64:64"

%struct.point = type { double, float }
%struct.view = type { ptr, [2 x double] }
%struct.tracker = type { i16, %struct.view }

; A function that only copies a struct.
define void @copies_a_struct(ptr %to, ptr %from) !dbg !20 {
  ; rule: checked("@copies_a_struct:%to").
  ; row: @copies_a_struct:%to | {[-1]:Pointer, [-1,0]:Float@double, [-1,8]:Float@float}
    #dbg_value(ptr %from, !21, !DIExpression(), !22)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 16, i1 false)
  ret void
}

; The copy in vector<int>::resize has no known length.
define void @resizes(ptr %vector, i64 %bytes) !dbg !23 {
    #dbg_value(ptr %vector, !24, !DIExpression(), !25)
  %old = load ptr, ptr %vector
  %new = call ptr @_Znwm(i64 %bytes)
  ; rule: checked("@resizes:%new").
  ; row: @resizes:%new | {[-1]:Pointer, [-1,-1]:Integer?}
  call void @llvm.memmove.p0.p0.i64(ptr %new, ptr %old, i64 %bytes, i1 false)
  ret void
}

; Only the struct type of a getelementptr says what is cleared and copied.
define void @clears_and_copies(ptr %tracker, ptr %copy) {
  ; rule: checked("@clears_and_copies:%copy").
  ; row: @clears_and_copies:%copy | {[-1]:Pointer, [-1,0]:Pointer?, [-1,8]:Float@double?, [-1,16]:Float@double?}
  %view = getelementptr inbounds %struct.tracker, ptr %tracker, i64 0, i32 1
  ; rule: checked("@clears_and_copies:%view").
  ; row: @clears_and_copies:%view | {[-1]:Pointer, [-1,0]:Pointer?, [-1,8]:Float@double?, [-1,16]:Float@double?}
  call void @llvm.memset.p0.i64(ptr %view, i8 0, i64 24, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %view, i64 24, i1 false)
  ret void
}

define void @extracts() {
  %pair = call [2 x float] @returns_pair()
  %second = extractvalue [2 x float] %pair, 1
  ; rule: checked("@extracts:%second").
  ; row: @extracts:%second | {[-1]:Float@float}
  ret void
}

; What has a typed target is a pointer.
define void @loads_an_address(ptr %matrix) {
  %data = load i64, ptr %matrix
  ; rule: checked("@loads_an_address:%data").
  ; row: @loads_an_address:%data | {[-1]:Pointer?, [-1,0]:Float@double?}
  call void @wants_doubles(ptr %matrix)
  ret void
}

; A table is one stride, whatever its length.
@table = constant [100000000 x double] zeroinitializer
; rule: checked("@table").
; row: @table | {[-1]:Pointer, [-1,-1]:Float@double}

define void @looks_up() {
  %bits = load i64, ptr getelementptr inbounds (i8, ptr @table, i64 700000000)
  ; rule: checked("@looks_up:%bits").
  ; row: @looks_up:%bits | {[-1]:Float@double}
  ret void
}

; Ten steps along a list are still typed, though no path is longer than six.
define void @walks_a_list(ptr %n0) !dbg !26 {
    #dbg_value(ptr %n0, !27, !DIExpression(), !28)
  %n1 = load ptr, ptr %n0
  %n2 = load ptr, ptr %n1
  %n3 = load ptr, ptr %n2
  %n4 = load ptr, ptr %n3
  %n5 = load ptr, ptr %n4
  %n6 = load ptr, ptr %n5
  %n7 = load ptr, ptr %n6
  %n8 = load ptr, ptr %n7
  %n9 = load ptr, ptr %n8
  %n10 = load ptr, ptr %n9
  %value = getelementptr inbounds i8, ptr %n10, i64 8
  %bits = load i64, ptr %value
  ; rule: checked("@walks_a_list:%bits").
  ; row: @walks_a_list:%bits | {[-1]:Float@double}
  ret void
}

; The tag of errno is no conflict and no warning.
define void @sets_errno(double %x) {
  %y = call double @tanh(double %x), !tbaa !34
  ; rule: checked("@sets_errno:%y").
  ; row: @sets_errno:%y | {[-1]:Float@double}
  ret void
}

; A float or an integer, by a flag. Each branch keeps its type.
define double @selects_a_union(i1 %is_float, double %x, double %y) {
entry:
  %float = bitcast double %x to i64
  ; rule: checked("@selects_a_union:%float").
  ; row: @selects_a_union:%float | {[-1]:Float@double}
  %int = fptosi double %y to i64
  ; rule: checked("@selects_a_union:%int").
  ; row: @selects_a_union:%int | {[-1]:Integer}
  %either = select i1 %is_float, i64 %float, i64 %int
  ; rule: checked("@selects_a_union:%either").
  ; row: @selects_a_union:%either | {}
  br i1 %is_float, label %as_float, label %as_int
as_float:
  %same = bitcast i64 %either to double
  ; rule: checked("@selects_a_union:%same").
  ; row: @selects_a_union:%same | {[-1]:Float@double}
  ret double %same
as_int:
  %converted = sitofp i64 %either to double
  ret double %converted
}

; A usize may hold an address.
define double @keeps_an_address(ptr %p) !dbg !29 {
  %address = ptrtoint ptr %p to i64
  ; rule: checked("@keeps_an_address:%address").
  ; row: @keeps_an_address:%address | {[-1]:Pointer, [-1,0]:Float@double}
    #dbg_value(i64 %address, !30, !DIExpression(), !31)
  %x = load double, ptr %p
  ret double %x
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare ptr @_Znwm(i64)
declare [2 x float] @returns_pair()
declare void @wants_doubles(ptr "enzyme_type"="{[-1,0,0]:Float@double}")
declare double @tanh(double)

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DIFile(filename: "reports.c", directory: "/")
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!3 = !DISubroutineType(types: !{null})
!4 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!5 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DIBasicType(name: "usize", size: 64, encoding: DW_ATE_unsigned)
!8 = !DICompositeType(tag: DW_TAG_structure_type, name: "point", size: 128, elements: !{!9, !10})
!9 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !4, size: 64)
!10 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !5, size: 32, offset: 64)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!13 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<int>", size: 192, elements: !{!14})
!14 = !DIDerivedType(tag: DW_TAG_member, name: "start", baseType: !12, size: 64)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!16 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 128, elements: !{!17, !18})
!17 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !19, size: 64)
!18 = !DIDerivedType(tag: DW_TAG_member, name: "value", baseType: !4, size: 64, offset: 64)
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64)
!20 = distinct !DISubprogram(name: "copies_a_struct", type: !3, spFlags: DISPFlagDefinition, unit: !2)
!21 = !DILocalVariable(name: "from", scope: !20, type: !11)
!22 = !DILocation(line: 1, scope: !20)
!23 = distinct !DISubprogram(name: "resizes", type: !3, spFlags: DISPFlagDefinition, unit: !2)
!24 = !DILocalVariable(name: "this", scope: !23, type: !15)
!25 = !DILocation(line: 1, scope: !23)
!26 = distinct !DISubprogram(name: "walks_a_list", type: !3, spFlags: DISPFlagDefinition, unit: !2)
!27 = !DILocalVariable(name: "head", scope: !26, type: !19)
!28 = !DILocation(line: 1, scope: !26)
!29 = distinct !DISubprogram(name: "keeps_an_address", type: !3, spFlags: DISPFlagDefinition, unit: !2)
!30 = !DILocalVariable(name: "end", scope: !29, type: !7)
!31 = !DILocation(line: 1, scope: !29)
!32 = !{!"Simple C/C++ TBAA"}
!33 = !{!"int", !32, i64 0}
!34 = !{!33, !33, i64 0}
