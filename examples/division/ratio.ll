define i32 @ratio(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}
