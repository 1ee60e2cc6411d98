; Without debug info, a call that a header or the compiler renamed may be a forbidden one.
; rule: forbidden.callee(Name) :- :list:member(Name, ["siglongjmp", "getline", "bcopy", "bzero", "abs", "htons", "getc_unlocked"]).

define void @f(ptr %p, ptr %q, i64 %n, i32 %i, i16 %s) {
  %line = call i64 @__getdelim(ptr %p, ptr %q, i32 10, ptr %q)  ; finding: forbidden-possible: 'getline'
  %field = call i64 @__getdelim(ptr %p, ptr %q, i32 44, ptr %q)
  %moved = call ptr @__memmove_chk(ptr %p, ptr %q, i64 %n, i64 8)  ; finding: forbidden-possible: 'bcopy'
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)  ; finding: forbidden-possible: 'bcopy'
  %cleared = call ptr @__memset_chk(ptr %p, i32 0, i64 %n, i64 8)  ; finding: forbidden-possible: 'bzero'
  %filled = call ptr @__memset_chk(ptr %p, i32 1, i64 %n, i64 8)
  %size = call i32 @llvm.abs.i32(i32 %i, i1 true)  ; finding: forbidden-possible: 'abs'
  %port = call i16 @llvm.bswap.i16(i16 %s)         ; finding: forbidden-possible: 'htons'
  %byte = call i32 @__uflow(ptr %p)                ; finding: forbidden-possible: 'getc_unlocked'
  call void @__longjmp_chk(ptr %p, i32 1)          ; finding: forbidden-possible: 'siglongjmp'
  unreachable
}

declare i64 @__getdelim(ptr, ptr, i32, ptr)
declare ptr @__memmove_chk(ptr, ptr, i64, i64)
declare ptr @__memset_chk(ptr, i32, i64, i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare i32 @llvm.abs.i32(i32, i1)
declare i16 @llvm.bswap.i16(i16)
declare i32 @__uflow(ptr)
declare void @__longjmp_chk(ptr, i32)
