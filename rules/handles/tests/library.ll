; What the library does with a handle's memory: it copies it, only reads it, or lets others change it.
; rule: handles.source(/buffer, "@a").
; rule: handles.takes_address(/buffer, "@use", 0).
; query: handles.handle(_, Call, _, Global)
; row: @fortified:%use | @a
; row: @only_read:%use | @a
; row: @lent:%use | @a
; query: handles.problem(Call, _)
; row: @overwritten:%use
; row: @through_result:%use
; row: @kept:%use
; row: @registered:%use
@a = global i64 0

declare i32 @use(ptr)
declare ptr @__memcpy_chk(ptr, ptr, i64, i64)
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr, ptr)
declare ptr @strchr(ptr, i32) memory(argmem: read)
declare i32 @putenv(ptr)

define void @fortified() {
  %copy = alloca i64
  call ptr @__memcpy_chk(ptr %copy, ptr @a, i64 8, i64 8)
  %use = call i32 @use(ptr %copy)
  ret void
}

define void @only_read() {
  %copy = alloca i64
  %handle = load i64, ptr @a
  store i64 %handle, ptr %copy
  call i64 @strlen(ptr %copy)
  %use = call i32 @use(ptr %copy)
  ret void
}

define void @overwritten(ptr %text) {
  %copy = alloca i64
  %handle = load i64, ptr @a
  store i64 %handle, ptr %copy
  call ptr @strcpy(ptr %copy, ptr %text)
  %use = call i32 @use(ptr %copy)
  ret void
}

define void @through_result() {
  %copy = alloca i64
  %handle = load i64, ptr @a
  store i64 %handle, ptr %copy
  %found = call ptr @strchr(ptr %copy, i32 1)
  store i8 0, ptr %found
  %use = call i32 @use(ptr %copy)
  ret void
}

define void @kept() {
  %copy = alloca i64
  call i32 @putenv(ptr %copy)
  %handle = load i64, ptr @a
  store i64 %handle, ptr %copy
  %use = call i32 @use(ptr %copy)
  ret void
}

declare void @register(ptr)
declare void @lend(ptr captures(none))
declare void @refresh()

; @refresh may write through the address that @register was given.
define void @registered() {
  %copy = alloca i64
  call void @register(ptr %copy)
  %handle = load i64, ptr @a
  store i64 %handle, ptr %copy
  call void @refresh()
  %use = call i32 @use(ptr %copy)
  ret void
}

define void @lent() {
  %copy = alloca i64
  call void @lend(ptr %copy)
  %handle = load i64, ptr @a
  store i64 %handle, ptr %copy
  call void @refresh()
  %use = call i32 @use(ptr %copy)
  ret void
}
