# Models of the languages' runtimes and of LLVM's intrinsics, in the notation of notation.mg.

Package library!

# Operators new and delete. In the Itanium ABI, size_t is spelled j, m or y; Microsoft's names start with "??".
table(`
_Znwj _Znwm _Znwy ??2@YAPAXI@Z ??2@YAPEAX_K@Z: ptr(size) allocates(return,new) size(0)
_Znaj _Znam _Znay ??_U@YAPAXI@Z ??_U@YAPEAX_K@Z: ptr(size) allocates(return,new[]) size(0)
_ZnwjRKSt9nothrow_t _ZnwmRKSt9nothrow_t _ZnwyRKSt9nothrow_t: ptr(size ptr) allocates(return,new) size(0)
_ZnajRKSt9nothrow_t _ZnamRKSt9nothrow_t _ZnayRKSt9nothrow_t: ptr(size ptr) allocates(return,new[]) size(0)
_ZnwjSt11align_val_t _ZnwmSt11align_val_t _ZnwySt11align_val_t: ptr(size size) allocates(return,new) size(0)
_ZnajSt11align_val_t _ZnamSt11align_val_t _ZnaySt11align_val_t: ptr(size size) allocates(return,new[]) size(0)
_ZnwjSt11align_val_tRKSt9nothrow_t _ZnwmSt11align_val_tRKSt9nothrow_t _ZnwySt11align_val_tRKSt9nothrow_t: ptr(size size ptr) allocates(return,new) size(0)
_ZnajSt11align_val_tRKSt9nothrow_t _ZnamSt11align_val_tRKSt9nothrow_t _ZnaySt11align_val_tRKSt9nothrow_t: ptr(size size ptr) allocates(return,new[]) size(0)
_ZdlPv ??3@YAXPAX@Z ??3@YAXPEAX@Z: void(ptr) frees(0,new)
_ZdaPv ??_V@YAXPAX@Z ??_V@YAXPEAX@Z: void(ptr) frees(0,new[])
_ZdlPvj _ZdlPvm _ZdlPvy _ZdlPvSt11align_val_t ??3@YAXPAXI@Z ??3@YAXPEAX_K@Z: void(ptr size) frees(0,new)
_ZdaPvj _ZdaPvm _ZdaPvy _ZdaPvSt11align_val_t ??_V@YAXPAXI@Z ??_V@YAXPEAX_K@Z: void(ptr size) frees(0,new[])
_ZdlPvjSt11align_val_t _ZdlPvmSt11align_val_t _ZdlPvySt11align_val_t: void(ptr size size) frees(0,new)
_ZdaPvjSt11align_val_t _ZdaPvmSt11align_val_t _ZdaPvySt11align_val_t: void(ptr size size) frees(0,new[])
_ZdlPvRKSt9nothrow_t: void(ptr ptr) frees(0,new)
_ZdaPvRKSt9nothrow_t: void(ptr ptr) frees(0,new[])
_ZdlPvSt11align_val_tRKSt9nothrow_t: void(ptr size ptr) frees(0,new)
_ZdaPvSt11align_val_tRKSt9nothrow_t: void(ptr size ptr) frees(0,new[])
`).

# The rest of the C++ ABI
table(`
__cxa_allocate_exception: ptr(size) allocates(return,exception) size(0)
__cxa_free_exception: void(ptr) frees(0,exception)
__cxa_throw: void(ptr in code1) keeps(0) keeps(1) keeps(2) passes(2,0,0) never_returns
__cxa_begin_catch: ptr(inout) keeps(0)
__cxa_get_exception_ptr: ptr(in) keeps(0)
__cxa_end_catch: void()
_ZNKSt9exception4whatEv _ZNKSt11logic_error4whatEv _ZNKSt13runtime_error4whatEv _ZNKSt9bad_alloc4whatEv: ptr(in)
__cxa_rethrow __cxa_pure_virtual __cxa_deleted_virtual __cxa_bad_cast __cxa_bad_typeid: void() never_returns
__cxa_throw_bad_array_new_length _ZSt9terminatev _ZSt17__throw_bad_allocv _ZSt28__throw_bad_array_new_lengthv: void() never_returns
_ZSt20__throw_length_errorPKc _ZSt19__throw_logic_errorPKc _ZSt20__throw_out_of_rangePKc: void(in) never_returns
_Unwind_Resume: void(inout) keeps(0) never_returns
__cxa_guard_acquire: int(inout)
__cxa_guard_release __cxa_guard_abort: void(inout)
__cxa_atexit __cxa_thread_atexit: int(code1 ptr ptr) keeps(0) keeps(1) passes(0,0,1)
__dynamic_cast: ptr(in in in size) returns_into(0)
`).

# Rust's allocator, and the copies of ARM's run-time ABI
table(`
__rust_alloc: ptr(size size) allocates(return,__rust_alloc) size(0)
__rust_alloc_zeroed: ptr(size size) allocates(return,__rust_alloc) size(0) zeroes
__rust_realloc: ptr(in size size size) allocates(return,__rust_alloc) size(3) resizes(0) bytes(0,1)
__rust_dealloc: void(ptr size size) frees(0,__rust_alloc)
__aeabi_memcpy __aeabi_memcpy4 __aeabi_memcpy8: void(out in size) copies(0,1) bytes(0,2) bytes(1,2) whole
__aeabi_memmove __aeabi_memmove4 __aeabi_memmove8: void(out in size) copies(0,1) bytes(0,2) bytes(1,2) whole
__aeabi_memclr __aeabi_memclr4 __aeabi_memclr8: void(out size) fills(0) bytes(0,1) whole
__aeabi_memset __aeabi_memset4 __aeabi_memset8: void(out size int) bytes(0,1) whole
`).

# Intrinsics that take pointers or hand a value on. The attributes of the others say all there is.
table(`
llvm.memcpy llvm.memmove: void(out in num) copies(0,1) bytes(0,2) bytes(1,2) whole
llvm.memset: void(out num num) fills(0) bytes(0,2) whole
llvm.masked.load llvm.masked.expandload llvm.masked.gather llvm.vp.load llvm.vp.gather: any(in) loads(0)
llvm.masked.store llvm.masked.compressstore llvm.masked.scatter llvm.vp.store llvm.vp.scatter: void(any out) stores(0,1)
llvm.va_start: void(out) follows(0)
llvm.va_copy: void(out in) copies(0,1)
llvm.load.relative: ptr(in num) follows(0)
llvm.ptrmask: ptr(ptr num) returns_into(0)
llvm.threadlocal.address llvm.launder.invariant.group llvm.strip.invariant.group llvm.ptr.annotation: ptr(ptr) returns(0)
llvm.expect llvm.annotation llvm.ssa.copy: any(any) returns(0)
llvm.lifetime llvm.invariant llvm.assume llvm.prefetch llvm.objectsize llvm.is.constant llvm.va_end: any()
llvm.stacksave llvm.stackrestore llvm.var.annotation llvm.experimental.noalias llvm.fake.use llvm.type.test llvm.public.type.test: any()
llvm.trap llvm.ubsantrap: void() never_returns
`).
