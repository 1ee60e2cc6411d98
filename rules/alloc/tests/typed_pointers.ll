; With 32-bit pointers, fields four bytes apart are distinct.
; query: alloc.access(Inst, "read", Object, Offset, Size)
target datalayout = "e-p:32:32"

%two = type { i32*, i32* }
@a = internal global i32 0
@b = internal global i32 0
@both = internal global %two { i32* @a, i32* @b }

define i32 @f() {
e:
  %copy = alloca %two
  %bytes = bitcast %two* %copy to i8*
  call void @llvm.memcpy.p0i8.p0i8.i32(i8* %bytes, i8* bitcast (%two* @both to i8*), i32 8, i32 4, i1 false)  ; row: @f:%e:2 | @both | 0 | 8
  %field = getelementptr %two, %two* %copy, i32 0, i32 1
  %p = load i32*, i32** %field  ; row: @f:%p | @f:%copy | 4 | 4
  %x = load i32, i32* %p        ; row: @f:%x | @b | 0 | 4
  ret i32 %x
}

declare void @llvm.memcpy.p0i8.p0i8.i32(i8*, i8*, i32, i32, i1)
