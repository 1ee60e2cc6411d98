; Number 0 is taken, and nothing says by which allocation.
; query: handles.problem(Call, Message)

%struct.rs_allocation = type { ptr }
@a = global %struct.rs_allocation zeroinitializer
@b = global %struct.rs_allocation zeroinitializer

define void @kernel() {
  %old = call i32 @__rsov_rsAllocationGetDimX(i32 0)
  %b = load [1 x i32], ptr @b
  %new = call i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32] %b)
  ; row: @kernel:%new | the number of @b may clash with the one that is already used at line 9 of the IR
  ret void
}

declare i32 @__rsov_rsAllocationGetDimX(i32)
declare i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32])
