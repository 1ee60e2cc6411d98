; with: inputs/library.ll
; rule: forbidden.root("handler").
; rule: forbidden.callee("malloc").
; finding: forbidden-call: 'handler' reaches 'malloc'

declare void @grow()

define void @handler() {
  call void @grow()  ; related: 'handler' calls 'grow'
  ret void
}
