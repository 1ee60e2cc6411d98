; The layout is the target's, which aligns an i64 to 8 bytes where LLVM's default is 4.
target triple = "x86_64-unknown-linux-gnu"

; query: layout.alloca_size(Alloca, Bytes)
define void @f(i32 %n) {
  %pair = alloca { i32, i64 }          ; row: @f:%pair | 16
  %three = alloca i16, i32 3           ; row: @f:%three | 6
  %unsigned = alloca i16, i8 200       ; row: @f:%unsigned | 400
  %variable = alloca i16, i32 %n
  %endless = alloca i16, i64 -1
  ret void
}
