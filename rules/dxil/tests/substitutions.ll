; The substitutions are there to query, on a module that nothing has lowered.

@count = global i32 0, !dbg !10

; query: dxil.needs_offset(Record)
define void @f(i32 %a, ptr %p) !dbg !2 {
entry:
    #dbg_value(i32 %a, !4, !DIExpression(), !5) ; row: @f:%entry:0#0
    #dbg_declare(ptr %p, !4, !DIExpression(), !5)
  ret void, !dbg !6
}

!llvm.dbg.cu = !{!0}

; query: dxil.language(Unit, Language)
; row: !0 | DW_LANG_C17
; row: !20 | 0
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201200, file: !1, globals: !{!10})
!20 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 202311, file: !1)
!1 = !DIFile(filename: "f.c", directory: "/")

; query: dxil.subprogram_function(Subprogram, Function)
; row: !2 | @f
; query: dxil.loses_distinct(Subprogram)
; row: !2
; row: !3
; query: dxil.flags(Node, Names), :list:member(Name, Names)
; row: !2 | ["DIFlagPrototyped"] | DIFlagPrototyped
; query: dxil.subprogram_field("!2", Field, Word)
; row: isLocal | true
; row: isDefinition | true
; row: isOptimized | false
; query: dxil.unit_subprogram("!0", _, Subprogram)
; row: !2
; row: !3
!2 = distinct !DISubprogram(name: "f", flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagPure, unit: !0)
!3 = distinct !DISubprogram(name: "inlined", unit: !0)
!4 = !DILocalVariable(name: "a", scope: !2, type: !12)
!5 = !DILocation(line: 1, scope: !2)
!6 = !DILocation(line: 2, scope: !3, inlinedAt: !5)

; query: dxil.variable_global(Variable, Global)
; row: !11 | @count
; query: dxil.replacement(Node, Target)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression()) ; row: !10 | !11
!11 = distinct !DIGlobalVariable(name: "count", scope: !14, type: !12)
!12 = !DISubrangeType(name: "digit", size: 32, baseType: !13) ; row: !12 | !13
!14 = !DICommonBlock(scope: !2, name: "shared") ; row: !14 | !2

; query: dxil.basic_type(Node, Encoding)
!13 = !DISubrangeType(name: "word", size: 32) ; row: !13 | DW_ATE_unsigned
