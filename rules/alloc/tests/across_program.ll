; In a whole program, nothing else comes back from the other module.
; with: inputs/swap.ll
; rule: alloc.whole_program().
; query: alloc.access("@main:%x", _, Object, _, _)
; row: across_program.ll:@mine

@mine = internal global i32 0

define i32 @main() {
  %p = call ptr @swap(ptr @mine)
  %x = load i32, ptr %p
  ret i32 %x
}

declare ptr @swap(ptr)
