; rule: project.foreign_path("/third_party/").
; query: function(Function, _), project.foreign(Function)

define void @own() !dbg !10 { ret void }
define void @system() !dbg !11 { ret void }  ; row: @system
define void @relative() !dbg !12 { ret void }  ; row: @relative
define void @crate() !dbg !13 { ret void }  ; row: @crate
define void @standard() !dbg !14 { ret void }  ; row: @standard
define void @vendored() !dbg !15 { ret void }  ; row: @vendored
define void @undescribed() { ret void }

; query: project.runtime(Function), function(Function, _)
; row: @standard

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !20, emissionKind: LineTablesOnly)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DISubroutineType(types: !{})
!10 = distinct !DISubprogram(name: "own", file: !20, type: !2, spFlags: DISPFlagDefinition, unit: !0)
!11 = distinct !DISubprogram(name: "system", file: !21, type: !2, spFlags: DISPFlagDefinition, unit: !0)
!12 = distinct !DISubprogram(name: "relative", file: !22, type: !2, spFlags: DISPFlagDefinition, unit: !0)
!13 = distinct !DISubprogram(name: "crate", file: !23, type: !2, spFlags: DISPFlagDefinition, unit: !0)
!14 = distinct !DISubprogram(name: "standard", file: !24, type: !2, spFlags: DISPFlagDefinition, unit: !0)
!15 = distinct !DISubprogram(name: "vendored", file: !25, type: !2, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DIFile(filename: "src/a.c", directory: "/home/me/app")
!21 = !DIFile(filename: "/usr/include/stdio.h", directory: "")
!22 = !DIFile(filename: "vector", directory: "/usr/include/c++/14")
!23 = !DIFile(filename: "src/lib.rs", directory: "/home/me/.cargo/registry/src/x")
!24 = !DIFile(filename: "/rustc/abc/library/core/src/ptr.rs", directory: "")
!25 = !DIFile(filename: "third_party/z.c", directory: "/home/me/app")
