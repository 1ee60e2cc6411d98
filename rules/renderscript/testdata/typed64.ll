; The 64-bit form, with typed pointers. One temporary serves two allocations, a copy goes into a
; parameter, and the attributes of the pointer must not stay on the number.

%struct.rs_allocation.1 = type { i64*, i64*, i64*, i64* }
@a = common global %struct.rs_allocation.1 zeroinitializer
@b = common global %struct.rs_allocation.1 zeroinitializer

define void @kernel(%struct.rs_allocation.1* %scratch) {
  %temporary = alloca %struct.rs_allocation.1
  %bytes = bitcast %struct.rs_allocation.1* %temporary to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* bitcast (%struct.rs_allocation.1* @a to i8*), i64 32, i32 8, i1 false)
  %x = call i32 @_Z19rsAllocationGetDimX13rs_allocation(%struct.rs_allocation.1* nonnull align 8 %temporary) ; becomes %x = call i32 @__rsov_rsAllocationGetDimX(i32 0)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* bitcast (%struct.rs_allocation.1* @b to i8*), i64 32, i32 8, i1 false)
  %y = call i32 @_Z19rsAllocationGetDimX13rs_allocation(%struct.rs_allocation.1* nonnull %temporary) ; becomes %y = call i32 @__rsov_rsAllocationGetDimX(i32 1)
  %given = call i32 @_Z19rsAllocationGetDimX13rs_allocation(%struct.rs_allocation.1* %scratch)
  %there = bitcast %struct.rs_allocation.1* %scratch to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %there, i8* %bytes, i64 32, i32 8, i1 false)
  %z = call i32 @_Z19rsAllocationGetDimX13rs_allocation(%struct.rs_allocation.1* %scratch) ; becomes %z = call i32 @__rsov_rsAllocationGetDimX(i32 1)
  %direct = call i32 @_Z19rsAllocationGetDimX13rs_allocation(%struct.rs_allocation.1* @a) ; becomes %direct = call i32 @__rsov_rsAllocationGetDimX(i32 0)
  ret void
}

declare i32 @_Z19rsAllocationGetDimX13rs_allocation(%struct.rs_allocation.1* nocapture readonly dereferenceable(32)) nounwind
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
; adds declare i32 @__rsov_rsAllocationGetDimX(i32) nounwind
