; rule: effects.added("@leaf").
; query: edit.drop_attribute(Owner, Slot, Name)
; row: @leaf | 0 | readonly
; row: @leaf | function | memory
; row: @top | function | willreturn
; row: @top:%value | function | memory

define i32 @leaf(ptr noundef readonly %p) nounwind memory(argmem: read) {
  %value = load i32, ptr %p
  ret i32 %value
}

define i32 @top(ptr %p) willreturn {
  %value = call i32 @leaf(ptr %p) memory(read)
  ret i32 %value
}

define void @unrelated() memory(none) {
  ret void
}
