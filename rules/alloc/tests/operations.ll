; Every kind of access, with its offset and size.
; query: alloc.access(Inst, Mode, Object, Offset, Size)

%pair = type { i32, i64 }
@g = internal global %pair zeroinitializer
@array = internal global [8 x i32] zeroinitializer
@other = internal alias i8, getelementptr (i8, ptr @array, i64 4)
@local = internal thread_local global i16 0

define void @f(ptr %given, i64 %n, <4 x i1> %mask) {
e:
  %slot = alloca %pair
  %load = load i64, ptr getelementptr (%pair, ptr @g, i32 0, i32 1)  ; row: @f:%load | read | @g | 4 | 8
  store i8 0, ptr @other                                  ; row: @f:%e:2 | write | @array | 4 | 1
  %rmw = atomicrmw add ptr @g, i32 1 seq_cst              ; row: @f:%rmw | read | @g | 0 | 4
                                                          ; row: @f:%rmw | write | @g | 0 | 4
  %swap = cmpxchg ptr %slot, i16 0, i16 1 seq_cst seq_cst ; row: @f:%swap | read | @f:%slot | 0 | 2
                                                          ; row: @f:%swap | write | @f:%slot | 0 | 2
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr @g, i64 12, i1 false)  ; row: @f:%e:5 | read | @g | 0 | 12
                                                                         ; row: @f:%e:5 | write | @f:%slot | 0 | 12
  call void @llvm.memset.p0.i64(ptr @array, i8 0, i64 %n, i1 false)      ; row: @f:%e:6 | write | @array | 0 | /unknown
  %element = getelementptr i32, ptr @array, i64 %n
  %indexed = load i32, ptr %element                       ; row: @f:%indexed | read | @array | /unknown | 4
  %foreign = load i32, ptr %given                         ; row: @f:%foreign | read | /unknown | /unknown | 4
  %device = load volatile i32, ptr inttoptr (i64 1073741824 to ptr)  ; row: @f:%device | read | /unknown | /unknown | 4
  %null = load i8, ptr null                               ; row: @f:%null | read | /unknown | /unknown | 1
  %mine = call ptr @llvm.threadlocal.address.p0(ptr @local)
  %thread = load i16, ptr %mine                           ; row: @f:%thread | read | @local | 0 | 2
  %masked = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr @array, <4 x i1> %mask, <4 x i32> poison)  ; row: @f:%masked | read | @array | 0 | 16
  %lanes = getelementptr i32, ptr @array, <4 x i64> <i64 0, i64 2, i64 4, i64 6>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %masked, <4 x ptr> %lanes, <4 x i1> %mask)  ; row: @f:%e:16 | write | @array | /unknown | 4
  %scalable = load <vscale x 4 x i32>, ptr @array         ; row: @f:%scalable | read | @array | 0 | /unknown
  %target = call <16 x i8> @llvm.x86.sse3.ldu.dq(ptr @array)  ; row: @f:%target | read | @array | 0 | /unknown
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.end.p0(ptr)
declare ptr @llvm.threadlocal.address.p0(ptr)
declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, <4 x i1>, <4 x i32>)
declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)
declare <16 x i8> @llvm.x86.sse3.ldu.dq(ptr) memory(argmem: read)

; query: alloc.exact(Inst, "write", Object, Offset, Size)
; row: @f:%e:2 | @array | 4 | 1
; row: @f:%rmw | @g | 0 | 4
; row: @f:%swap | @f:%slot | 0 | 2
; row: @f:%e:5 | @f:%slot | 0 | 12

; query: alloc.allocation(Object, _), !alloc.modified(Object)
; row: @local
