; A weak definition that a root reaches may give way to one in a module that is checked apart, and a pointer may lead there.
; rule: forbidden.root("main").
; rule: forbidden.callee("malloc").
; rule: forbidden.trusted("vouched").
; query: finding.wants_body(Function)

@aliased = weak alias void (), ptr @fallback   ; row: @aliased
@handler = global ptr @indirectly
@table = global ptr @elsewhere

declare i32 @atexit(ptr)                       ; row: @atexit
declare void @elsewhere()                      ; row: @elsewhere
define weak void @hook() { ret void }          ; row: @hook
define weak void @indirectly() {               ; row: @indirectly
  ret void
}
define weak void @unreached() { ret void }
define weak void @vouched() { ret void }
define linkonce_odr void @same_everywhere() { ret void }
define void @fallback() { ret void }

define i32 @main() {
  call void @hook()
  call void @aliased()
  call void @vouched()
  call void @same_everywhere()
  %target = load ptr, ptr @handler
  %result = call i32 %target()                 ; row: @main:%result
  %status = call i32 @atexit(ptr %target)      ; row: @main:%status
  %known = call i32 @atexit(ptr @fallback)
  %helper = call i32 inttoptr (i64 1 to ptr)()
  ret i32 0
}
