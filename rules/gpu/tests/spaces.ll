target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x float] undef
@counter = internal addrspace(3) global i32 1  ; finding: gpu-shared-initializer: 'counter'
@weights = addrspace(4) externally_initialized global [4 x float] zeroinitializer

define ptx_kernel void @kernel(ptr addrspace(1) %out, i64 %i) {
  %local = alloca float
  %weight = getelementptr float, ptr addrspacecast (ptr addrspace(4) @weights to ptr), i64 %i
  %value = load float, ptr %weight
  store float %value, ptr addrspace(1) %out
  store float %value, ptr %weight  ; finding: gpu-constant-write

  %generic = addrspacecast ptr addrspace(3) @tile to ptr
  %back = addrspacecast ptr %generic to ptr addrspace(3)
  %wrong = addrspacecast ptr %generic to ptr addrspace(1)  ; finding: gpu-space-cast: shared memory is cast to global

  store ptr %generic, ptr %local
  store ptr %local, ptr addrspace(1) %out  ; finding: gpu-pointer-escapes: private
  ret void
}
