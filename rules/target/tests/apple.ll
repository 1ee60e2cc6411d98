; query: target.arch(_, Arch), target.family(_, Family), target.os(_, System)
; row: arm64 | aarch64 | macosx
; query: target.environment(_, Environment)

target triple = "arm64-apple-macosx14.0.0"
