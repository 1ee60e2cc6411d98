; query: call(Call, "@use"), call_arg(Call, 0, Pointer), pointer.base(Pointer, Base), !pointer.offset(Pointer, _, _) |> do fn:group_by(Pointer, Base)
; row: @f:%walking | @f:%array
; row: @f:%found | @f:%text
; query: call(Call, "@use"), call_arg(Call, 0, Pointer), pointer.offset(Pointer, Base, Bytes) |> do fn:group_by(Pointer, Base, Bytes)
; row: @inner | @table | 8
; row: @f:%indexed | @f:%array | 12
; row: @f:%agreed | @f:%array | 12
; row: @f:%beyond | @f:%either | 1
; row: @f:%copied | @f:%heap | 0
; query: pointer.size(Object, Bytes)
; row: @table | 16
; row: @f:%passed | 6
; row: @f:%array | 40
; row: @f:%slot | 8
; row: @f:%three | 8
; row: @f:%counted | 6
; row: @f:%heap | 15
@table = global [4 x i32] zeroinitializer
@replaceable = weak global i32 0
@unbounded = external global [0 x i32]
@inner = alias i32, getelementptr (i8, ptr @table, i64 8)

define void @f(i1 %which, ptr %text, ptr byval([3 x i16]) %passed) {
entry:
  %array = alloca [10 x i32]
  %slot = alloca ptr
  %three = alloca i64
  store i64 3, ptr %three
  %index = load i64, ptr %three
  %counted = alloca i16, i64 %index
  call void @use(ptr @inner)
  %indexed = getelementptr i32, ptr %array, i64 %index
  call void @use(ptr %indexed)
  %bytes = getelementptr i8, ptr %array, i64 12
  %agreed = select i1 %which, ptr %indexed, ptr %bytes
  call void @use(ptr %agreed)
  %either = select i1 %which, ptr %array, ptr %text
  %beyond = getelementptr i8, ptr %either, i64 1
  call void @use(ptr %beyond)
  %found = call ptr @strchr(ptr %text, i32 47)
  call void @use(ptr %found)
  %heap = call ptr @calloc(i64 %index, i64 5)
  %copied = call ptr @strcpy(ptr %heap, ptr %text)
  call void @use(ptr %copied)
  store ptr %array, ptr %slot
  br label %loop
loop:
  %walking = load ptr, ptr %slot
  call void @use(ptr %walking)
  %next = getelementptr i32, ptr %walking, i64 1
  store ptr %next, ptr %slot
  br label %loop
}

declare void @use(ptr)
declare ptr @strchr(ptr, i32)
declare ptr @strcpy(ptr, ptr)
declare ptr @calloc(i64, i64)
