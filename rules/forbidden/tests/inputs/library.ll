declare ptr @malloc(i64)

define void @grow() {
  %memory = call ptr @malloc(i64 1)
  ret void
}
