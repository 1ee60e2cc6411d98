; With LTO, Rust's library has bodies. What it does by itself is not the project's doing.
; rule: forbidden.callee("malloc").

declare void @malloc()

define void @grow() !dbg !3 {
  call void @malloc()
  ret void
}

define void @start_up() !dbg !4 {
  call void @malloc()
  ret void
}

define void @_RNvCs1_14rustc_demangle8demangle() {
  call void @malloc()
  ret void
}

define void @main() {
  call void @start_up()
  ret void
}

define void @own() !dbg !5 {
  call void @grow()  ; finding: forbidden-call: 'malloc'
  ret void
}

!1 = !DIFile(filename: "library/std/src/rt.rs", directory: "/rustc/0123abcd")
!2 = !DIFile(filename: "src/main.rs", directory: "/home/app")
!3 = distinct !DISubprogram(name: "grow", file: !1)
!4 = distinct !DISubprogram(name: "start_up", file: !1)
!5 = distinct !DISubprogram(name: "own", file: !2)
