; query: verify.fault(Entity, Message, Other)
; row: @early:%twice | operand 0 is not defined on every path to this use | @early:%once
; row: @loops:%again:0 | nothing may branch to the entry block | @loops:%entry
define i32 @early(i32 %n) {
  %twice = add i32 %once, 1
  %once = add i32 %n, 1
  ret i32 %twice
}

define void @loops() {
entry:
  br label %again
again:
  br label %entry
}

; Code that cannot run may use anything.
define i32 @dead() {
  ret i32 0
never:
  %twice = add i32 %once, 1
  %once = add i32 1, 1
  ret i32 %twice
}
