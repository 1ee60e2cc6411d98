; query: range.of(Value, Low, High)
; row: @f:%given | -3 | 6
; row: @f:%result | 0 | 1
; row: @f:%loaded | 10 | 39
; row: @f:%bits | 0 | 32
; row: @f:%size | 0 | 6
; row: @f:%less | 0 | 29
; row: @f:%sum | 20 | 78
; row: @f:%wrapped | 0 | 1
declare range(i32 0, 2) i32 @flag()

define void @f(i8 range(i8 -3, 7) %given, ptr %pointer) {
  %result = call i32 @flag()
  %loaded = load i32, ptr %pointer, !range !0
  %bits = call i32 @llvm.ctpop.i32(i32 %loaded)
  %size = call i8 @llvm.abs.i8(i8 %given, i1 false)
  %less = call i32 @llvm.usub.sat.i32(i32 %loaded, i32 10)
  %both = call {i32, i1} @llvm.sadd.with.overflow.i32(i32 %loaded, i32 %loaded)
  %sum = extractvalue {i32, i1} %both, 0
  %wrapped = extractvalue {i32, i1} %both, 1
  ret void
}

!0 = !{i32 10, i32 20, i32 30, i32 40}
