target datalayout = "e-m:e-i64:64-i128:128-n32:64-S128"

%pair = type { <vscale x 4 x i32>, <vscale x 4 x i32> }
%mixed = type { i32, <vscale x 4 x i32> }
%nested = type { %pair }
%point = type { i8, double }

; query: layout.scalable_size(Type, Bytes), layout.align(Type, Align)
; row: <vscale x 4 x i32> | 16 | 16
; row: <vscale x 2 x i8>  | 2  | 2
; row: %pair              | 32 | 16
; row: target("aarch64.svcount") | 2 | 2
; row: target("riscv.vector.tuple", <vscale x 2 x i8>, 4) | 32 | 32
declare void @takes(%pair, target("aarch64.svcount"), target("riscv.vector.tuple", <vscale x 2 x i8>, 4))

; query: layout.size("x86_amx", Bytes), layout.align("x86_amx", Align)
; row: 1024 | 64
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)

; query: layout.scalable(Type), layout.size(Type, Bytes)

; query: layout.scalable_field_offset(Struct, Index, Bytes)
; row: %pair | 0 | 0
; row: %pair | 1 | 16

; query: layout.gep_offset(Gep, Bytes)
define void @f(ptr %p, <2 x ptr> %ps) {
  %over = getelementptr <vscale x 4 x i32>, ptr %p, i64 1
  %lane = getelementptr <vscale x 4 x i32>, ptr %p, i64 0, i64 3                        ; row: @f:%lane | 12
  %splat = getelementptr %point, <2 x ptr> %ps, <2 x i64> splat (i64 2), i32 1          ; row: @f:%splat | 40
  %even = getelementptr %point, ptr %p, <2 x i64> zeroinitializer, <2 x i32> <i32 1, i32 1>  ; row: @f:%even | 8
  %uneven = getelementptr %point, ptr %p, <2 x i64> <i64 1, i64 2>, i32 1
  %none = getelementptr %point, ptr %p                                                  ; row: @f:%none | 0
  ret void
}

; query: layout.gep_stride(Gep, Position, _, Stride), layout.gep_constant_part(Gep, Bytes)
; row: @f:%uneven | 1 | 16 | 8

; query: layout.gep_result_type(Gep, Type)
; row: @f:%over   | <vscale x 4 x i32>
; row: @f:%lane   | i32
; row: @f:%splat  | double
; row: @f:%even   | double
; row: @f:%uneven | double
; row: @f:%none   | %point
