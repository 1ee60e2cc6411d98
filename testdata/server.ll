; ModuleID = 'server.c'
source_filename = "server.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.conn = type { i8, %struct.stats, ptr, i8 }
%struct.stats = type { i32, i64 }

@verbose = dso_local local_unnamed_addr global i32 1, align 4, !dbg !0
@requests = dso_local local_unnamed_addr global i64 0, align 8, !dbg !21
@first = internal global %struct.conn zeroinitializer, align 8, !dbg !5
@second = internal global { i8, [7 x i8], %struct.stats, ptr, i8, [7 x i8] } { i8 0, [7 x i8] zeroinitializer, %struct.stats zeroinitializer, ptr @first, i8 0, [7 x i8] zeroinitializer }, align 8, !dbg !23

; Function Attrs: nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #0 !dbg !36 {
entry:
    #dbg_value(ptr @second, !40, !DIExpression(), !42)
  br label %for.body, !dbg !43

for.cond.cleanup:                                 ; preds = %for.body
  ret i32 0, !dbg !44

for.body:                                         ; preds = %entry, %for.body
  %conn.03 = phi ptr [ @second, %entry ], [ %2, %for.body ]
    #dbg_value(ptr %conn.03, !40, !DIExpression(), !42)
  %call = tail call fastcc i64 @serve(ptr noundef %conn.03), !dbg !45
  %0 = load i64, ptr @requests, align 8, !dbg !48, !tbaa !49
  %add = add nsw i64 %0, %call, !dbg !51
  store i64 %add, ptr @requests, align 8, !dbg !52, !tbaa !49
    #dbg_value(ptr getelementptr inbounds nuw (i8, ptr @first, i64 8), !53, !DIExpression(), !60)
    #dbg_value(i64 0, !59, !DIExpression(), !60)
  %1 = load i32, ptr getelementptr inbounds nuw (i8, ptr @first, i64 8), align 8, !dbg !62, !tbaa !63
  %inc.i = add nsw i32 %1, 1, !dbg !65
  store i32 %inc.i, ptr getelementptr inbounds nuw (i8, ptr @first, i64 8), align 8, !dbg !66, !tbaa !63
  %next = getelementptr inbounds nuw i8, ptr %conn.03, i64 24, !dbg !67
  %2 = load ptr, ptr %next, align 8, !dbg !68, !tbaa !69
    #dbg_value(ptr %2, !40, !DIExpression(), !42)
  %tobool.not = icmp eq ptr %2, null, !dbg !73
  br i1 %tobool.not, label %for.cond.cleanup, label %for.body, !dbg !74, !llvm.loop !75
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind uwtable
define internal fastcc range(i64 0, -9223372036854775808) i64 @serve(ptr noundef nonnull captures(none) %conn) unnamed_addr #2 !dbg !80 {
entry:
  %buffer = alloca [4096 x i8], align 16, !DIAssignID !92
    #dbg_assign(i1 poison, !85, !DIExpression(), !92, ptr %buffer, !DIExpression(), !93)
    #dbg_value(ptr %conn, !84, !DIExpression(), !93)
  call void @llvm.lifetime.start.p0(ptr nonnull %buffer) #4, !dbg !94
    #dbg_value(i64 0, !89, !DIExpression(), !93)
  %call4 = call i64 @receive(ptr noundef nonnull %buffer, i64 noundef 4096) #4, !dbg !95
  %cmp5 = icmp sgt i64 %call4, 0, !dbg !97
  br i1 %cmp5, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !98

for.body.lr.ph:                                   ; preds = %entry
  %stats = getelementptr inbounds nuw i8, ptr %conn, i64 8
  %bytes.i = getelementptr inbounds nuw i8, ptr %conn, i64 16
  br label %for.body, !dbg !98

for.cond.cleanup:                                 ; preds = %if.end, %entry
  %total.0.lcssa = phi i64 [ 0, %entry ], [ %add, %if.end ], !dbg !93
  call void @llvm.lifetime.end.p0(ptr nonnull %buffer) #4, !dbg !99
  ret i64 %total.0.lcssa, !dbg !100

for.body:                                         ; preds = %for.body.lr.ph, %if.end
  %call7 = phi i64 [ %call4, %for.body.lr.ph ], [ %call, %if.end ]
  %total.06 = phi i64 [ 0, %for.body.lr.ph ], [ %add, %if.end ]
    #dbg_value(i64 %total.06, !89, !DIExpression(), !93)
  %add = add nuw nsw i64 %call7, %total.06, !dbg !101
    #dbg_value(i64 %add, !89, !DIExpression(), !93)
    #dbg_value(ptr %stats, !53, !DIExpression(), !103)
    #dbg_value(i64 %call7, !59, !DIExpression(), !103)
  %0 = load i32, ptr %stats, align 8, !dbg !105, !tbaa !63
  %inc.i = add nsw i32 %0, 1, !dbg !106
  store i32 %inc.i, ptr %stats, align 8, !dbg !107, !tbaa !63
  %1 = load i64, ptr %bytes.i, align 8, !dbg !108, !tbaa !109
  %add.i = add nsw i64 %1, %call7, !dbg !110
  store i64 %add.i, ptr %bytes.i, align 8, !dbg !111, !tbaa !109
  %2 = load i32, ptr @verbose, align 4, !dbg !112, !tbaa !32
  %tobool.not = icmp eq i32 %2, 0, !dbg !114
  br i1 %tobool.not, label %if.end, label %if.then, !dbg !115

if.then:                                          ; preds = %for.body
  call fastcc void @report(ptr noundef %conn), !dbg !116
  br label %if.end, !dbg !116

if.end:                                           ; preds = %if.then, %for.body
    #dbg_value(i64 %add, !89, !DIExpression(), !93)
  %call = call i64 @receive(ptr noundef nonnull %buffer, i64 noundef 4096) #4, !dbg !117
    #dbg_value(i64 %call, !90, !DIExpression(), !118)
  %cmp = icmp sgt i64 %call, 0, !dbg !119
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !120, !llvm.loop !121
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare !dbg !124 i64 @receive(ptr noundef, i64 noundef) local_unnamed_addr #3

; Function Attrs: noinline nounwind uwtable
define internal fastcc void @report(ptr noundef nonnull captures(none) initializes((16, 24)) %conn) unnamed_addr #2 !dbg !128 {
entry:
  %line = alloca [256 x i8], align 16, !DIAssignID !137
    #dbg_assign(i1 poison, !133, !DIExpression(), !137, ptr %line, !DIExpression(), !138)
    #dbg_value(ptr %conn, !132, !DIExpression(), !138)
  call void @llvm.lifetime.start.p0(ptr nonnull %line) #4, !dbg !139
  %stats = getelementptr inbounds nuw i8, ptr %conn, i64 8, !dbg !140
  %0 = load i32, ptr %stats, align 8, !dbg !141, !tbaa !142
  %rem = srem i32 %0, 10, !dbg !143
  %1 = trunc nsw i32 %rem to i8, !dbg !144
  %conv = add nsw i8 %1, 48, !dbg !144
  store i8 %conv, ptr %line, align 16, !dbg !145, !tbaa !146, !DIAssignID !147
    #dbg_assign(i8 %conv, !133, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !147, ptr %line, !DIExpression(), !138)
  %arrayidx1 = getelementptr inbounds nuw i8, ptr %line, i64 1, !dbg !148
  store i8 0, ptr %arrayidx1, align 1, !dbg !149, !tbaa !146, !DIAssignID !150
    #dbg_assign(i8 0, !133, !DIExpression(DW_OP_LLVM_fragment, 8, 8), !150, ptr %arrayidx1, !DIExpression(), !138)
  call void @emit(ptr noundef nonnull %line) #4, !dbg !151
  %bytes = getelementptr inbounds nuw i8, ptr %conn, i64 16, !dbg !152
  store i64 0, ptr %bytes, align 8, !dbg !153, !tbaa !154
  call void @llvm.lifetime.end.p0(ptr nonnull %line) #4, !dbg !155
  ret void, !dbg !156
}

declare !dbg !157 void @emit(ptr noundef) local_unnamed_addr #3

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!25, !26, !27, !28, !29, !30, !31}
!llvm.errno.tbaa = !{!32}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "verbose", scope: !2, file: !3, line: 11, type: !15, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "server.c", directory: ".", checksumkind: CSK_MD5, checksum: "8a5cca1b02257374a8f2e226f7ac3a4d")
!4 = !{!0, !5, !21, !23}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "first", scope: !2, file: !3, line: 10, type: !7, isLocal: true, isDefinition: true)
!7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "conn", file: !3, line: 5, size: 320, elements: !8)
!8 = !{!9, !11, !18, !20}
!9 = !DIDerivedType(tag: DW_TAG_member, name: "open", scope: !7, file: !3, line: 5, baseType: !10, size: 8)
!10 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "stats", scope: !7, file: !3, line: 5, baseType: !12, size: 128, offset: 64)
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "stats", file: !3, line: 4, size: 128, elements: !13)
!13 = !{!14, !16}
!14 = !DIDerivedType(tag: DW_TAG_member, name: "packets", scope: !12, file: !3, line: 4, baseType: !15, size: 32)
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "bytes", scope: !12, file: !3, line: 4, baseType: !17, size: 64, offset: 64)
!17 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!18 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !7, file: !3, line: 5, baseType: !19, size: 64, offset: 192)
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
!20 = !DIDerivedType(tag: DW_TAG_member, name: "busy", scope: !7, file: !3, line: 5, baseType: !10, size: 8, offset: 256)
!21 = !DIGlobalVariableExpression(var: !22, expr: !DIExpression())
!22 = distinct !DIGlobalVariable(name: "requests", scope: !2, file: !3, line: 12, type: !17, isLocal: false, isDefinition: true)
!23 = !DIGlobalVariableExpression(var: !24, expr: !DIExpression())
!24 = distinct !DIGlobalVariable(name: "second", scope: !2, file: !3, line: 10, type: !7, isLocal: true, isDefinition: true)
!25 = !{i32 7, !"Dwarf Version", i32 5}
!26 = !{i32 2, !"Debug Info Version", i32 3}
!27 = !{i32 1, !"wchar_size", i32 4}
!28 = !{i32 8, !"PIC Level", i32 2}
!29 = !{i32 7, !"PIE Level", i32 2}
!30 = !{i32 7, !"uwtable", i32 2}
!31 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!32 = !{!33, !33, i64 0}
!33 = !{!"int", !34, i64 0}
!34 = !{!"omnipotent char", !35, i64 0}
!35 = !{!"Simple C/C++ TBAA"}
!36 = distinct !DISubprogram(name: "main", scope: !3, file: !3, line: 37, type: !37, scopeLine: 37, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !39, keyInstructions: true)
!37 = !DISubroutineType(types: !38)
!38 = !{!15}
!39 = !{!40}
!40 = !DILocalVariable(name: "conn", scope: !41, file: !3, line: 38, type: !19)
!41 = distinct !DILexicalBlock(scope: !36, file: !3, line: 38, column: 3)
!42 = !DILocation(line: 0, scope: !41)
!43 = !DILocation(line: 38, column: 3, scope: !41, atomGroup: 14, atomRank: 1)
!44 = !DILocation(line: 42, column: 1, scope: !36, atomGroup: 7, atomRank: 1)
!45 = !DILocation(line: 39, column: 17, scope: !46)
!46 = distinct !DILexicalBlock(scope: !47, file: !3, line: 38, column: 62)
!47 = distinct !DILexicalBlock(scope: !41, file: !3, line: 38, column: 3)
!48 = !DILocation(line: 39, column: 14, scope: !46)
!49 = !{!50, !50, i64 0}
!50 = !{!"long", !34, i64 0}
!51 = !DILocation(line: 39, column: 14, scope: !46, atomGroup: 4, atomRank: 2)
!52 = !DILocation(line: 39, column: 14, scope: !46, atomGroup: 4, atomRank: 1)
!53 = !DILocalVariable(name: "stats", arg: 1, scope: !54, file: !3, line: 14, type: !57)
!54 = distinct !DISubprogram(name: "count", scope: !3, file: !3, line: 14, type: !55, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !58, keyInstructions: true)
!55 = !DISubroutineType(types: !56)
!56 = !{null, !57, !17}
!57 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!58 = !{!53, !59}
!59 = !DILocalVariable(name: "size", arg: 2, scope: !54, file: !3, line: 14, type: !17)
!60 = !DILocation(line: 0, scope: !54, inlinedAt: !61)
!61 = distinct !DILocation(line: 40, column: 5, scope: !46)
!62 = !DILocation(line: 15, column: 17, scope: !54, inlinedAt: !61)
!63 = !{!64, !33, i64 0}
!64 = !{!"stats", !33, i64 0, !50, i64 8}
!65 = !DILocation(line: 15, column: 17, scope: !54, inlinedAt: !61, atomGroup: 1, atomRank: 2)
!66 = !DILocation(line: 15, column: 17, scope: !54, inlinedAt: !61, atomGroup: 1, atomRank: 1)
!67 = !DILocation(line: 38, column: 56, scope: !47)
!68 = !DILocation(line: 38, column: 56, scope: !47, atomGroup: 5, atomRank: 2)
!69 = !{!70, !71, i64 24}
!70 = !{!"conn", !34, i64 0, !64, i64 8, !71, i64 24, !34, i64 32}
!71 = !{!"p1 _ZTS4conn", !72, i64 0}
!72 = !{!"any pointer", !34, i64 0}
!73 = !DILocation(line: 38, column: 3, scope: !41, atomGroup: 2, atomRank: 1)
!74 = !DILocation(line: 38, column: 3, scope: !41, atomGroup: 3, atomRank: 1)
!75 = distinct !{!75, !76, !77, !78, !79}
!76 = !DILocation(line: 38, column: 3, scope: !41)
!77 = !DILocation(line: 41, column: 3, scope: !41)
!78 = !{!"llvm.loop.mustprogress"}
!79 = !{!"llvm.loop.unroll.disable"}
!80 = distinct !DISubprogram(name: "serve", scope: !3, file: !3, line: 26, type: !81, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !83, keyInstructions: true)
!81 = !DISubroutineType(types: !82)
!82 = !{!17, !19}
!83 = !{!84, !85, !89, !90}
!84 = !DILocalVariable(name: "conn", arg: 1, scope: !80, file: !3, line: 26, type: !19)
!85 = !DILocalVariable(name: "buffer", scope: !80, file: !3, line: 27, type: !86)
!86 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 32768, elements: !87)
!87 = !{!88}
!88 = !DISubrange(count: 4096)
!89 = !DILocalVariable(name: "total", scope: !80, file: !3, line: 28, type: !17)
!90 = !DILocalVariable(name: "size", scope: !91, file: !3, line: 29, type: !17)
!91 = distinct !DILexicalBlock(scope: !80, file: !3, line: 29, column: 3)
!92 = distinct !DIAssignID()
!93 = !DILocation(line: 0, scope: !80)
!94 = !DILocation(line: 27, column: 3, scope: !80)
!95 = !DILocation(line: 29, column: 27, scope: !96, atomGroup: 10, atomRank: 2)
!96 = distinct !DILexicalBlock(scope: !91, file: !3, line: 29, column: 3)
!97 = !DILocation(line: 29, column: 59, scope: !96, atomGroup: 11, atomRank: 1)
!98 = !DILocation(line: 29, column: 3, scope: !91, atomGroup: 12, atomRank: 1)
!99 = !DILocation(line: 35, column: 1, scope: !80)
!100 = !DILocation(line: 34, column: 3, scope: !80, atomGroup: 9, atomRank: 1)
!101 = !DILocation(line: 30, column: 11, scope: !102, atomGroup: 5, atomRank: 2)
!102 = distinct !DILexicalBlock(scope: !96, file: !3, line: 29, column: 65)
!103 = !DILocation(line: 0, scope: !54, inlinedAt: !104)
!104 = distinct !DILocation(line: 31, column: 5, scope: !102)
!105 = !DILocation(line: 15, column: 17, scope: !54, inlinedAt: !104)
!106 = !DILocation(line: 15, column: 17, scope: !54, inlinedAt: !104, atomGroup: 1, atomRank: 2)
!107 = !DILocation(line: 15, column: 17, scope: !54, inlinedAt: !104, atomGroup: 1, atomRank: 1)
!108 = !DILocation(line: 16, column: 16, scope: !54, inlinedAt: !104)
!109 = !{!64, !50, i64 8}
!110 = !DILocation(line: 16, column: 16, scope: !54, inlinedAt: !104, atomGroup: 2, atomRank: 2)
!111 = !DILocation(line: 16, column: 16, scope: !54, inlinedAt: !104, atomGroup: 2, atomRank: 1)
!112 = !DILocation(line: 32, column: 9, scope: !113)
!113 = distinct !DILexicalBlock(scope: !102, file: !3, line: 32, column: 9)
!114 = !DILocation(line: 32, column: 9, scope: !113, atomGroup: 6, atomRank: 2)
!115 = !DILocation(line: 32, column: 9, scope: !113, atomGroup: 6, atomRank: 1)
!116 = !DILocation(line: 32, column: 18, scope: !113)
!117 = !DILocation(line: 29, column: 27, scope: !96, atomGroup: 2, atomRank: 2)
!118 = !DILocation(line: 0, scope: !91)
!119 = !DILocation(line: 29, column: 59, scope: !96, atomGroup: 3, atomRank: 1)
!120 = !DILocation(line: 29, column: 3, scope: !91, atomGroup: 4, atomRank: 1)
!121 = distinct !{!121, !122, !123, !78, !79}
!122 = !DILocation(line: 29, column: 3, scope: !91)
!123 = !DILocation(line: 33, column: 3, scope: !91)
!124 = !DISubprogram(name: "receive", scope: !3, file: !3, line: 7, type: !125, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!125 = !DISubroutineType(types: !126)
!126 = !{!17, !127, !17}
!127 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!128 = distinct !DISubprogram(name: "report", scope: !3, file: !3, line: 19, type: !129, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !131, keyInstructions: true)
!129 = !DISubroutineType(types: !130)
!130 = !{null, !19}
!131 = !{!132, !133}
!132 = !DILocalVariable(name: "conn", arg: 1, scope: !128, file: !3, line: 19, type: !19)
!133 = !DILocalVariable(name: "line", scope: !128, file: !3, line: 20, type: !134)
!134 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 2048, elements: !135)
!135 = !{!136}
!136 = !DISubrange(count: 256)
!137 = distinct !DIAssignID()
!138 = !DILocation(line: 0, scope: !128)
!139 = !DILocation(line: 20, column: 3, scope: !128)
!140 = !DILocation(line: 21, column: 25, scope: !128)
!141 = !DILocation(line: 21, column: 31, scope: !128)
!142 = !{!70, !33, i64 8}
!143 = !DILocation(line: 21, column: 39, scope: !128)
!144 = !DILocation(line: 21, column: 13, scope: !128, atomGroup: 1, atomRank: 2)
!145 = !DILocation(line: 21, column: 11, scope: !128, atomGroup: 1, atomRank: 1)
!146 = !{!34, !34, i64 0}
!147 = distinct !DIAssignID()
!148 = !DILocation(line: 21, column: 45, scope: !128)
!149 = !DILocation(line: 21, column: 53, scope: !128, atomGroup: 2, atomRank: 1)
!150 = distinct !DIAssignID()
!151 = !DILocation(line: 22, column: 3, scope: !128)
!152 = !DILocation(line: 23, column: 15, scope: !128)
!153 = !DILocation(line: 23, column: 21, scope: !128, atomGroup: 3, atomRank: 1)
!154 = !{!70, !50, i64 16}
!155 = !DILocation(line: 24, column: 1, scope: !128)
!156 = !DILocation(line: 24, column: 1, scope: !128, atomGroup: 4, atomRank: 1)
!157 = !DISubprogram(name: "emit", scope: !3, file: !3, line: 8, type: !158, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!158 = !DISubroutineType(types: !159)
!159 = !{null, !160}
!160 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !161, size: 64)
!161 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !10)
