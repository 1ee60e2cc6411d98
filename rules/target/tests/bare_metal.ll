; query: target.arch(_, Arch), target.family(_, Family), target.os(_, System), target.environment(_, Environment)
; row: thumbv6m | arm | none | eabi
; query: target.pointer_bits(_, Bits), target.endian(_, Order), target.cpu(_, Cpu)
; row: 32 | little | cortex-m0

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv6m-none-eabi"

define void @f() "target-cpu"="cortex-m0" {
  ret void
}
