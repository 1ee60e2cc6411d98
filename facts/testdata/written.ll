; Locations in written.c: as it is, as it once was, and without a checksum.

!0 = !DIFile(filename: "written.c", directory: "testdata", checksumkind: CSK_MD5, checksum: "ebcecf614ed6f9aeaffb8d72a0c98c7d")
!1 = distinct !DISubprogram(name: "greet", file: !0)
!2 = !DILocation(line: 2, column: 2, scope: !1)   ; => source_word("!2", "say", "(")
!3 = !DILocation(line: 2, column: 14, scope: !1)  ; => source_word("!3", "", "*")
!4 = !DILocation(line: 2, column: 99, scope: !1)  ; => source_word("!4"), nothing
!5 = !DILocation(line: 0, scope: !1)              ; => source_word("!5"), nothing

!6 = !DIFile(filename: "written.c", directory: "testdata", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!7 = distinct !DISubprogram(name: "greet", file: !6)
!8 = !DILocation(line: 2, column: 2, scope: !7)   ; => source_word("!8"), nothing

!9 = !DIFile(filename: "written.c", directory: "testdata")
!10 = distinct !DISubprogram(name: "greet", file: !9)
!11 = !DILocation(line: 2, column: 2, scope: !10) ; => source_word("!11"), nothing
