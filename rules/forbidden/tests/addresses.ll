; rule: forbidden.callee("gets").
; rule: forbidden.trusted("self_test").
; finding: forbidden-call: 'gets' must not be called

module asm "trampoline:"
module asm "  jmp gets@PLT"

declare void @gets()
declare void @keep(ptr)

@readers = global { i32, [1 x ptr] } { i32 1, [1 x ptr] [ptr @gets] }  ; finding: forbidden-possible: the address of 'gets' is taken
@llvm.used = appending global [1 x ptr] [ptr @gets]

define void @setup() {
  call void @keep(ptr @gets)  ; finding: forbidden-possible
  call void asm "nop\0A\09bl gets", ""()  ; finding: forbidden-call
  call void asm "# gets nothing", ""()
  ret void
}

define void @self_test() {
  call void @keep(ptr @gets)
  ret void
}
