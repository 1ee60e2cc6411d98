; In a whole program, linkage lets nothing escape.
; rule: alloc.whole_program().
; rule: alloc.exported("@handler").
; query: alloc.access(Inst, _, Object, _, _)

@cell = global ptr @value
@value = global i32 0
@environ = external global ptr

define i32 @read(ptr %p) {
  %x = load i32, ptr %p        ; row: @read:%x | @value
  ret i32 %x
}

define void @handler(ptr %p) {
  %x = load i32, ptr %p        ; row: @handler:%x | /unknown
  ret void
}

define i32 @main(i32 %count, ptr %arguments) {
  %p = load ptr, ptr @cell     ; row: @main:%p | @cell
  %x = call i32 @read(ptr %p)
  %a = load ptr, ptr %arguments  ; row: @main:%a | @main:%arguments
  %e = load ptr, ptr @environ  ; row: @main:%e | @environ
  %v = load ptr, ptr %e        ; row: @main:%v | /unknown
  ret i32 %x
}
