; An address goes through another module, where outside code may exchange it.
; with: inputs/swap.ll
; query: alloc.touches("@main:%x", _, Object), alloc.unknown("@main:%x", _)
; row: across_modules.ll:@mine

@mine = internal global i32 0

define i32 @main() {
  %p = call ptr @swap(ptr @mine)
  %x = load i32, ptr %p
  ret i32 %x
}

declare ptr @swap(ptr)
