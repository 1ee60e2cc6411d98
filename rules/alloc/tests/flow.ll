; Each value whose name starts with "is" points to exactly these.
; rule: probe(Name, Object, Offset) :- entity_name(Pointer, Name), :string:starts_with(Name, "is."), alloc.points_to(Pointer, Object, Offset).
; query: probe(Name, Object, Offset)

%two = type { ptr, ptr }
%fenced = type { ptr, [4 x ptr], ptr }
@a = internal global [16 x i8] zeroinitializer
@b = internal global [16 x i8] zeroinitializer
@c = internal global [16 x i8] zeroinitializer
@nested = internal global { i64, [2 x %two] } { i64 ptrtoint (ptr @c to i64), [2 x %two] [%two { ptr @a, ptr null }, %two { ptr @a, ptr getelementptr (i8, ptr @b, i64 3) }] }

define void @values(i1 %which, i64 %n) {
entry:
  %is.select = select i1 %which, ptr @a, ptr @b    ; row: is.select | @a | 0
                                                   ; row: is.select | @b | 0
  %number = ptrtoint ptr @a to i64
  %sum = add i64 %number, 5
  %is.sum = inttoptr i64 %sum to ptr               ; row: is.sum | @a | 5
  %tagged = or i64 %number, 1
  %is.tagged = inttoptr i64 %tagged to ptr         ; row: is.tagged | @a | /unknown
  %is.indexed = getelementptr i8, ptr @b, i64 %number  ; row: is.indexed | @b | /unknown
  %is.from_null = getelementptr i8, ptr null, i64 %number  ; row: is.from_null | @a | /unknown
  %is.given = inttoptr i64 %n to ptr               ; row: is.given | /unknown | /unknown
  %far = addrspacecast ptr @c to ptr addrspace(1)
  %is.cast = addrspacecast ptr addrspace(1) %far to ptr  ; row: is.cast | @c | 0
  %packed = insertvalue { ptr, i1 } poison, ptr @c, 0
  %is.unpacked = extractvalue { ptr, i1 } %packed, 0     ; row: is.unpacked | @c | 0
  br label %loop
loop:
  %is.stepping = phi ptr [ @a, %entry ], [ %next, %loop ]  ; row: is.stepping | @a | /unknown
  %is.circling = phi ptr [ @b, %entry ], [ %same, %loop ]  ; row: is.circling | @b | 0
  %next = getelementptr i8, ptr %is.stepping, i64 4
  %same = select i1 %which, ptr %is.circling, ptr null
  br label %loop
}

define void @memory(i64 %n) {
  %s = alloca %two
  %t = alloca %two
  %u = alloca %fenced
  %s1 = getelementptr %two, ptr %s, i32 0, i32 1
  store ptr @a, ptr %s
  store ptr @b, ptr %s1
  %is.first = load ptr, ptr %s                     ; row: is.first | @a | 0
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %s, i64 16, i1 false)
  %t1 = getelementptr i8, ptr %t, i64 8
  %is.copied = load ptr, ptr %t1                   ; row: is.copied | @b | 0
  %is.initial = load ptr, ptr getelementptr (i8, ptr @nested, i64 32)  ; row: is.initial | @b | 3
  %is.punned = load ptr, ptr @nested               ; row: is.punned | @c | 0
  %column = getelementptr %two, ptr getelementptr (i8, ptr @nested, i64 8), i64 %n
  %is.column = load ptr, ptr %column               ; row: is.column | @a | 0
  %slot = getelementptr inbounds %fenced, ptr %u, i32 0, i32 1, i64 %n
  %after = getelementptr %fenced, ptr %u, i32 0, i32 2
  store ptr @a, ptr %u
  store ptr @b, ptr %slot
  store ptr @c, ptr %after
  %is.before = load ptr, ptr %u                    ; row: is.before | @a | 0
  %is.after = load ptr, ptr %after                 ; row: is.after | @c | 0
  ret void
}

define internal ptr @second(ptr %ignored, ptr %is.parameter) {  ; row: is.parameter | @b | 0
  ret ptr %is.parameter
}

define internal ptr @variadic(ptr %fixed, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %is.extra = va_arg ptr %list, ptr                ; row: is.extra | @c | 0
  ret ptr null
}

define internal void @by_value(ptr byval(%two) %is.own) {  ; row: is.own | @by_value:%is.own | 0
  %is.inside = load ptr, ptr %is.own               ; row: is.inside | @a | 0
  ret void
}

define void @calls() {
  %is.result = call ptr @second(ptr @a, ptr @b)    ; row: is.result | @b | 0
  call ptr (ptr, ...) @variadic(ptr @a, ptr @c)
  call void @by_value(ptr byval(%two) getelementptr (i8, ptr @nested, i64 8))
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.va_start.p0(ptr)

; query: alloc.escaped(Object), alloc.allocation(Object, _)

; query: alloc.offsets(Store, "write", "@memory:%u", First, Last, Stride), Stride > 0, operand(Store, 0, "@b")
; row: @memory:%0:17 | 8 | 32 | 8
