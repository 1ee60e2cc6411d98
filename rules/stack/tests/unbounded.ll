; rule: stack.estimate().
; query: stack.depth(Function, Bytes), Bytes > 0
; row: @ping | 72
; row: @pong | 72
; row: @detour | 72
; row: @by_value | 48
; row: @huge | 5000

define void @self() {
  call void @self()  ; finding: stack-recursion: 'self' is recursive
  call void @self()
  ret void
}

define void @ping() {
  %slot = alloca i64
  call void @detour()
  call void @pong()  ; finding: stack-recursion: 'ping' is recursive
  ret void
}

define void @detour() {
  call void @pong()
  ret void
}

define void @pong() {
  %slot = alloca i8, align 16
  call void @by_value(ptr null)
  call void @ping()  ; related: 'pong' calls 'ping'
  ret void
}

declare void @receive(ptr byval([48 x i8]))

define void @by_value(ptr %p) {
  call void @receive(ptr byval([48 x i8]) %p)
  call void @receive(ptr byval([48 x i8]) %p)
  ret void
}

define void @growing(i32 %n) {
entry:
  %sized = alloca i8, i32 %n  ; finding: stack-dynamic: has no constant size
  br label %loop
loop:
  %again = alloca i8          ; finding: stack-dynamic: repeated in a loop
  br label %loop
}

define void @huge() {         ; finding: stack-frame: the budget is 4096
  %slot = alloca [5000 x i8]  ; related: '%slot' takes 5000 bytes
  ret void
}
