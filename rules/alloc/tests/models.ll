; A model applies to the library's function, and not to another whose name starts like it.
; query: alloc.allocation(Object, "global"), alloc.modified(Object)

@arena = internal global i32 0     ; row: @arena
@cleared = internal global i32 0   ; row: @cleared
@misfit = internal global i32 0    ; row: @misfit
@sent = internal global i32 0      ; row: @sent
@target = internal global ptr null ; row: @target
@tag = internal global i8 0
@text = internal global [2 x i32] zeroinitializer
@pointee = internal global i8 0
@source = internal global ptr @pointee
@message = internal global ptr @sent

define void @f(ptr %p) {
  call void @_ZdlPvR5Arena(ptr %p, ptr @arena)
  call void @_ZdlPvRKSt9nothrow_t(ptr %p, ptr @tag)
  call void @bzero(ptr @cleared, i64 4)
  %length = call i64 @wcslen(ptr @text)
  call void @strlen(ptr @misfit, ptr %p)
  %count = call i64 @write(i32 1, ptr @message, i64 8)
  call void @bcopy(ptr @source, ptr @target, i64 8)
  %copied = load ptr, ptr @target
  %file = call ptr @tmpfile()
  %mine = call ptr @pool_get(i64 8)
  ret void
}

; query: alloc.points_to("@f:%copied", Object, _)
; row: @pointee

; rule: library.allocates("@pool_get", "return", "pool").
; rule: library.described("@pool_get").
; query: alloc.allocation(Object, "heap")
; row: @f:%mine

declare void @_ZdlPvR5Arena(ptr, ptr)
declare void @_ZdlPvRKSt9nothrow_t(ptr, ptr)
declare void @bzero(ptr, i64)
declare void @bcopy(ptr, ptr, i64)
declare i64 @wcslen(ptr)
declare void @strlen(ptr, ptr)
declare i64 @write(i32, ptr, i64)
declare ptr @tmpfile()
declare ptr @pool_get(i64)
