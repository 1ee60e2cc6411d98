; A generic pointer keeps its space through a local, a freeze and an intrinsic that returns it.
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(4) global [4 x i32] zeroinitializer

define void @kernel(<2 x i1> %mask, ptr %format) {
  %local = alloca ptr
  store ptr addrspacecast (ptr addrspace(4) @table to ptr), ptr %local
  %loaded = load ptr, ptr %local
  %frozen = freeze ptr %loaded
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %frozen, i64 -8)
  %value = load i32, ptr %aligned
  store i32 %value, ptr %aligned  ; finding: gpu-constant-write
  call void @llvm.masked.store.v2i32.p0(<2 x i32> zeroinitializer, ptr %frozen, <2 x i1> %mask)  ; finding: gpu-constant-write
  %printed = call i32 (ptr, ...) @printf(ptr %format, ptr %frozen)
  ret void
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, <2 x i1>)
declare i32 @printf(ptr, ...)
