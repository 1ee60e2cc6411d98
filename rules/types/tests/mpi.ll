; query: param(Param, _, _), types.entry(Param, [ -1, -1], Type, _)
; row: @spread:%values | Float@float
; row: @spread:%counts | Integer
; row: @spread:%starts | Integer
; row: @spread:%mine | Float@float

declare i32 @MPI_Scatterv(ptr, ptr, ptr, i32, ptr, i32, i32, i32, i32)

define void @spread(ptr %values, ptr %counts, ptr %starts, ptr %mine) {
  call i32 @MPI_Scatterv(ptr %values, ptr %counts, ptr %starts, i32 1275069450, ptr %mine, i32 4, i32 1275069450, i32 0, i32 1140850688)
  ret void
}
