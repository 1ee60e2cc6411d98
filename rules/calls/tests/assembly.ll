module asm "trampoline:"
module asm "  jmp landing"

declare void @trampoline()
declare void @landing()
declare void @schedule()
declare void @given()

; query: calls.may_call(Call, Function)
define void @f() {
entry:
  call void asm "nop\0A\09bl schedule", ""()  ; row: @f:%entry:0 | @schedule
  call void asm "blx $0", "r"(ptr @given)    ; row: @f:%entry:1 | @given
  ; row: @f:%entry:2 | @trampoline
  ; row: @f:%entry:2 | @landing
  call void @trampoline()
  ret void
}
