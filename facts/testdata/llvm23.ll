; What came after LLVM 22.

; => data_layout_setting("llvm23.ll", "endian", "little")
; => data_layout_setting("llvm23.ll", "program_addrspace", 0)
; => data_layout_setting("llvm23.ll", "global_addrspace", 0)
; => data_layout_setting("llvm23.ll", "alloca_addrspace", 0)
; => data_layout_setting("llvm23.ll", "vector_align", "element")
; => data_layout_setting("llvm23.ll", "null_all_ones", 3)
; => data_layout_setting("llvm23.ll", "non_integral", 200)
target datalayout = "ve-po3:32:32-pez200:128:128:128:64"

; => module_asm("llvm23.ll", 0, ".text")
; => module_asm("llvm23.ll", 1, "nop")
; => module_asm("llvm23.ll", 2, ".data")
; => property("llvm23.ll", "datalayout", "ve-po3:32:32-pez200:128:128:128:64")
; => property("llvm23.ll", "asm_target_features", "+c,+m")
; => property("llvm23.ll", "asm_target_cpu", "rocket")
module asm(target_features: "+c,+m", target_cpu: "rocket")
    ".text"
    "nop"
module asm
    ".data"

; => initializer("@tenth", "float 0x3FB99999A0000000")
; => float_value("float 0x3FB99999A0000000", 0.10000000149011612)
@tenth = global float 1.000000e-01
; => initializer("@special", "[3 x float] [float 0x7FF4000000000000, float 0xFFF0000000000000, float 1.000000e+00]")
@special = global [3 x float] [float +snan(0x200000), float -inf, float f0x3F800000]
@wide = global { x86_fp80, fp128 } { x86_fp80 f0x3FFF8000000000000001, fp128 -nan(0x1000000000000000000) }
@nulls = global <2 x ptr> splat (ptr null)

; => attribute("@bytes", "function", "noipa", "")
; => attribute("@bytes", "function", "denormal_fpenv", "ieee|preservesign, float: dynamic")
define i8 @bytes(b64 %word, ptr %p, <2 x i32> %lanes)
    noipa denormal_fpenv(ieee|preservesign, float: dynamic) prefalign(32) {
  ; => value_type("@bytes:%more", "b64")
  ; => operand("@bytes:%more", 0, "@bytes:%word")
  ; => operand("@bytes:%more", 1, "b8 -1")
  ; => operand("@bytes:%more", 2, "i32 8")
  %more = bitinsert b64 %word, b8 255, i32 8
  ; => value_type("@bytes:%part", "i8")
  ; => operand("@bytes:%part", 0, "@bytes:%more")
  ; => operand("@bytes:%part", 1, "i32 4")
  %part = bitextract i8, b64 %more, i32 4
  ; => flag("@bytes:%old", "elementwise")
  %old = atomicrmw elementwise add ptr %p, <2 x i32> %lanes monotonic
  ; => flag("@bytes:%real", "nsz")
  %real = sitofp nsz i8 %part to half
  ; => call_arg("@bytes:%sign", 0, "half 0xH7E01")
  %sign = call half @llvm.copysign.f16(half noundef +nan(0x1), half %real)
  ; => call_arg("@bytes:%sign", 1, "@bytes:%real")
  ret i8 %part
}
