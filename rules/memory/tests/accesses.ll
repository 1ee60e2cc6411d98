; query: memory.access(Inst, Mode, Pointer, Size), cfg.function_of(Inst, "@instructions")
; row: @instructions:%load | read | @instructions:%p | 3
; row: @instructions:%update | read | @instructions:%p | 2
; row: @instructions:%update | write | @instructions:%p | 2
; row: @instructions:%swap | read | @instructions:%p | 8
; row: @instructions:%swap | write | @instructions:%p | 8
; row: @instructions:%next | read | @instructions:%p | /unknown
; row: @instructions:%next | write | @instructions:%p | /unknown
; row: @instructions:%scalable | read | @instructions:%p | /unknown
; row: @instructions:%masked | read | @instructions:%p | 16
; row: @instructions:%gathered | read | @instructions:%lanes | 4
; row: @instructions:%passed | read | @instructions:%p | 24
; query: memory.certain(Inst, "write", _, Bytes)
; row: @instructions:%update | 2
; row: @library:%entry:0 | 12
; row: @library:%entry:1 | 200
; query: memory.access(Inst, "write", Pointer, Size), cfg.function_of(Inst, "@library")
; row: @library:%entry:0 | @library:%to | 12
; row: @library:%entry:1 | @library:%to | 200
; row: @library:%items | @library:%to | 40
; row: @library:%items | @library:%from | /unknown
; row: @library:%counted | @library:%to | /unknown
; row: @library:%scanned | @library:%to | /unknown
; query: memory.copies(Call, To, From, Size)
; row: @library:%entry:0 | @library:%to | @library:%from | 12
; query: memory.may_access(Call, Mode, _), cfg.function_of(Call, "@attributes")
; row: @attributes:%any | read
; row: @attributes:%any | write
; row: @attributes:%looks | read
; row: @attributes:%sets | write
; query: memory.may_access_others(Call, Mode), cfg.function_of(Call, "@attributes")
; row: @attributes:%any | read
; row: @attributes:%any | write
; row: @attributes:%sets | read
; row: @attributes:%elsewhere | read
; row: @attributes:%elsewhere | write
; query: memory.lifetime(_, Event, Pointer)
; row: /end | @locals:%private
; row: /start | @locals:%private
; query: pointer.object(Object, /stack), memory.escapes(Object)
; row: @locals:%stored
; query: pointer.object(Object, /stack), memory.address_taken(Object)
; row: @locals:%stored
; row: @locals:%lent
target datalayout = "e-i64:64"

@count = constant [6 x i8] c"%d%hn\00"
@show = constant [3 x i8] c"%s\00"

define void @instructions(ptr %p, <4 x ptr> %lanes, <4 x i1> %mask) {
  %load = load i24, ptr %p
  %update = atomicrmw add ptr %p, i16 1 monotonic
  %swap = cmpxchg ptr %p, i64 0, i64 1 monotonic monotonic
  %next = va_arg ptr %p, i32
  %scalable = load <vscale x 2 x i32>, ptr %p
  %masked = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> %mask, <4 x i32> poison)
  %gathered = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %lanes, <4 x i1> %mask, <4 x i32> poison)
  %passed = call i32 @takes_struct(ptr byval([3 x i64]) %p)
  ret void
}

define void @library(ptr %to, ptr %from) {
entry:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 12, i1 false)
  call void @llvm.memset.p0.i8(ptr %to, i8 0, i8 -56, i1 false)
  %items = call i64 @fread(ptr %to, i64 4, i64 10, ptr %from)
  %counted = call i32 (ptr, ...) @printf(ptr @count, i32 1, ptr %to)
  %shown = call i32 (ptr, ...) @printf(ptr @show, ptr %to)
  %scanned = call i32 (ptr, ptr, ...) @__isoc99_sscanf(ptr %from, ptr @show, ptr %to)
  ret void
}

define void @attributes(ptr %p) {
  %any = call i32 @unknown(ptr %p)
  %looks = call i32 @unknown(ptr %p) memory(argmem: read)
  %sets = call i32 @unknown(ptr writeonly %p) memory(read, argmem: readwrite)
  %elsewhere = call i32 @unknown(ptr %p) memory(readwrite, argmem: none)
  %nothing = call i32 @unknown(ptr %p) memory(none)
  ret void
}

define void @locals(ptr %out) {
  %private = alloca [4 x i8]
  %stored = alloca [4 x i8]
  %lent = alloca [4 x i8]
  call void @llvm.lifetime.start.p0(ptr %private)
  %shown = call i32 (ptr, ...) @printf(ptr @show, ptr %private)
  %inside = getelementptr i8, ptr %stored, i64 1
  %old = cmpxchg ptr %out, ptr null, ptr %inside monotonic monotonic
  %result = call i32 @unknown(ptr captures(none) %lent)
  call void @llvm.lifetime.end.p0(ptr %private)
  ret void
}

declare i32 @takes_struct(ptr byval([3 x i64]))
declare i32 @unknown(ptr)
declare i64 @fread(ptr, i64, i64, ptr)
declare i32 @printf(ptr, ...)
declare i32 @__isoc99_sscanf(ptr, ptr, ...)
