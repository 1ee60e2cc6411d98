; rule: forbidden.callee("gets").
; rule: forbidden.callee("memcpy").
; rule: forbidden.callee("a.b*").

declare void @gets()
declare void @a.bc()
declare void @axbc()

define void @f(ptr %p) {
  call void @gets()  ; finding: forbidden-call: 'gets' must not be called
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr null, i64 1, i1 false)  ; finding: forbidden-call
  call void @a.bc()  ; finding: forbidden-call
  call void @axbc()
  call void %p()
  ret void
}
