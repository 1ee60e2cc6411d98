; As rustc writes its locals. One that is read in halves, or under two types, is memory.
; query: ssa.variable(Variable), ssa.variable_type(Variable, Type)
; row: @f:%whole | ptr
; query: ssa.copy(Load, Origin)
; row: @f:%loaded | @f:%p
define ptr @f(ptr %p) {
  %whole = alloca [8 x i8]
  %halves = alloca [8 x i8]
  %transmuted = alloca [8 x i8]
  %short = alloca [4 x i8]
  store ptr %p, ptr %whole
  store i32 0, ptr %halves
  store ptr %p, ptr %transmuted
  store ptr %p, ptr %short
  %bits = load i64, ptr %transmuted
  %loaded = load ptr, ptr %whole
  ret ptr %loaded
}
