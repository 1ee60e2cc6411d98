; The 32-bit form, with typed pointers. The first call is on the second allocation, and one
; replacement is declared already.
target datalayout = "e-p:32:32"

%struct.rs_allocation = type { i32* }
@source = common global %struct.rs_allocation zeroinitializer
@target = common global %struct.rs_allocation zeroinitializer

define void @kernel(i32 %x) {
  %t = load i32, i32* bitcast (%struct.rs_allocation* @target to i32*)
  %target = insertvalue [1 x i32] undef, i32 %t, 0
  %s = load i32*, i32** getelementptr (%struct.rs_allocation, %struct.rs_allocation* @source, i32 0, i32 0)
  %number = ptrtoint i32* %s to i32
  %source = insertvalue [1 x i32] undef, i32 %number, 0
  %width = tail call i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32] %target) #1 ; becomes %width = tail call i32 @__rsov_rsAllocationGetDimX(i32 1) #1
  %a = call signext i8 @_Z19rsGetElementAt_char13rs_allocationj([1 x i32] %source, i32 %width) ; becomes %a = call signext i8 @__rsov__Z19rsGetElementAt_char13rs_allocationj(i32 0, i32 %width)
  %b = call signext i8 @_Z19rsGetElementAt_char13rs_allocationj([1 x i32] %target, i32 %number) ; becomes %b = call signext i8 @__rsov__Z19rsGetElementAt_char13rs_allocationj(i32 1, i32 %number)
  call void @_Z19rsSetElementAt_char13rs_allocationcj([1 x i32] %target, i8 signext %a, i32 %x) ; becomes call void @__rsov__Z19rsSetElementAt_char13rs_allocationcj(i32 1, i8 signext %a, i32 %x)
  call void @plain_c([1 x i32] %source)
  ret void
}

define void @.rs.dtor() {
  call void @_Z13rsClearObjectP13rs_allocation(%struct.rs_allocation* @source)
  ret void
}

declare i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32])
declare i32 @__rsov_rsAllocationGetDimX(i32)
declare signext i8 @_Z19rsGetElementAt_char13rs_allocationj([1 x i32], i32) #0
declare void @_Z19rsSetElementAt_char13rs_allocationcj([1 x i32], i8 signext, i32)
declare void @_Z13rsClearObjectP13rs_allocation(%struct.rs_allocation*)
declare void @plain_c([1 x i32])
; adds declare signext i8 @__rsov__Z19rsGetElementAt_char13rs_allocationj(i32, i32) #0
; adds declare void @__rsov__Z19rsSetElementAt_char13rs_allocationcj(i32, i8 signext, i32)

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }
