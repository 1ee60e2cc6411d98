; rule: Use resolve_calls!
; query: calls.indirect(Call), calls.target(Call, Callee)

@operations = internal constant { ptr, ptr } { ptr @choose, ptr @close }
@hook = global ptr @close

define internal ptr @choose() {
  ret ptr @chosen
}

define internal i32 @chosen() {
  ret i32 0
}

define internal i32 @close() {
  ret i32 0
}

define void @f(ptr %given) {
  %first = load ptr, ptr @operations
  %second = call ptr %first()    ; row: @f:%second | @choose
  %x = call i32 %second()        ; row: @f:%x | @chosen
  %hooked = load ptr, ptr @hook
  %y = call i32 %hooked()        ; row: @f:%y | @close
  %z = call i32 %given()
  ret void
}

; Other code may set the hook, so the call through it stays unresolved though it has a target.
; query: calls.unresolved(Call, _)
; row: @f:%y
; row: @f:%z
