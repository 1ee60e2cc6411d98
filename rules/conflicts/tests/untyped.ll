; Nothing here says that %n is a number, and not the bits of a double.
; finding: unseen: neither debug info for types nor TBAA
define double @punned(ptr %p, i64 %n) {
  store i64 %n, ptr %p
  %x = load double, ptr %p
  ret double %x
}
