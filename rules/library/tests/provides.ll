; rule: library.stands_for("vendor_copy", "memcpy").

; query: library.provides(Function, "memcpy")
declare ptr @__memcpy_chk(ptr, ptr, i64, i64)                   ; row: @__memcpy_chk
declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)   ; row: @llvm.memcpy.inline.p0.p0.i64
declare ptr @vendor_copy(ptr, ptr, i64)                         ; row: @vendor_copy

define internal ptr @memcpy.inline(ptr %to, ptr %from, i64 %size) {  ; row: @memcpy.inline
  ret ptr %to
}

; The program's own has the name, but not the model.
define ptr @memcpy(ptr %to, ptr %from, i64 %size) {
  ret ptr null
}

; query: library.source_name("@memcpy", Name)
; row: memcpy
