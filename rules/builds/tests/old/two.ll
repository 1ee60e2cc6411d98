define void @before() {
  ret void
}
