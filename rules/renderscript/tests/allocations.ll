; Only a defined global of the very type is an allocation.
; query: renderscript.allocation(Global)

%struct.rs_allocation = type { ptr }
%struct.rs_allocation.12 = type { ptr }
%struct.rs_allocation_cubemap = type { ptr }
%struct.holder = type { %struct.rs_allocation }

@z = global %struct.rs_allocation zeroinitializer           ; row: @z
@idle = global %struct.rs_allocation zeroinitializer        ; row: @idle
@"a\22" = internal global %struct.rs_allocation.12 zeroinitializer  ; row: @"a\22"
@declared = external global %struct.rs_allocation
@array = global [2 x %struct.rs_allocation] zeroinitializer
@similar = global %struct.rs_allocation_cubemap zeroinitializer
@holder = global %struct.holder zeroinitializer
@llvm.used = appending global [1 x ptr] [ptr @z], section "llvm.metadata"

; A script that lists its entry points has no others, whatever their linkage.
; query: renderscript.access(Call, _, Kind, Detail)
define i32 @helper([1 x i32] %of) {
  %w = call i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32] %of)  ; row: @helper:%w | dimension | X
  ret i32 %w
}

define void @invokable([1 x i32] %given) {
  %a = load [1 x i32], ptr @"a\22"
  %r = call i32 @_Z18rsGetElementAt_int13rs_allocationj([1 x i32] %a, i32 0)  ; row: @invokable:%r | read | int
  %z = load [1 x i32], ptr @z
  call i32 @helper([1 x i32] %z)
  %d = load [1 x i32], ptr @declared
  call i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32] %d)
  call ptr @_Z14rsGetElementAt13rs_allocationj([1 x i32] %given, i32 0)
  ret void
}

declare i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32])
declare i32 @_Z18rsGetElementAt_int13rs_allocationj([1 x i32], i32)
declare ptr @_Z14rsGetElementAt13rs_allocationj([1 x i32], i32)

!\23rs_export_func = !{!0}
!0 = !{!"invokable"}

; query: renderscript.manifest(Json)
; row: {"__RSoV_GA": {"a\\"":1, "z":0}}

; query: handles.problem(Call, Message)
