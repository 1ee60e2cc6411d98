; Clang's -O2, without -g, of an isr that calls a static lock() and an external unlock().
; rule: forbidden.callee("lock").
; rule: forbidden.callee("unlock").
; rule: forbidden.callee("malloc").
; finding: unseen: no module has 'lock'
@depth = global i32 0

declare void @unlock()

define void @isr() local_unnamed_addr {
  store i32 1, ptr @depth
  call void @unlock()  ; finding: forbidden-call
  ret void
}
