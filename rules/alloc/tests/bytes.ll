; The byte type of LLVM 23 carries addresses through its insertions and extractions.
; query: alloc.touches(Inst, "write", Object)

@a = internal global i8 0

define void @f() {
  %wide = bitinsert b128 poison, ptr @a, i32 64
  %p = bitextract ptr, b128 %wide, i32 64
  store i8 1, ptr %p  ; row: @f:%0:2 | @a
  ret void
}
