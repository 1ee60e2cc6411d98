; What holds for every caller is written, and a guess, such as that %bits is a number, is not.
; query: edit.set_attribute(Function, Slot, _)
; row: @halve | 0
; row: @halve | return

define double @halve(ptr %value) {
  %whole = load double, ptr %value
  %half = fmul double %whole, 0.5
  ret double %half
}

define void @ignore(i64 %bits) {
  ret void
}
