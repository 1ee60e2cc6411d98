; The module's own settings, types, globals and constants.

; => property("globals.ll", "source_filename", "café.c")
; => property("globals.ll", "datalayout", "E-m:e-P1-p:32:32-p3:64:64:128:32-i64:64-a:8-n8:32-S64-Fn8-ni:3")
source_filename = "caf\C3\A9.c"
; => data_layout_pointer("globals.ll", 0, 32, 32, 32, 32)
; => data_layout_pointer("globals.ll", 3, 64, 64, 128, 32)
target datalayout = "E-m:e-P1-p:32:32-p3:64:64:128:32-i64:64-a:8-n8:32-S64-Fn8-ni:3"
; => target_triple("globals.ll", "unknown-unknown-none")
target triple = "unknown-unknown-none"

; => module_asm("globals.ll", 0, ".globl \"start\"")
module asm ".globl \22start\22"

; => type_kind("%node", "struct")
; => type_field("%node", 0, "ptr")
; => type_field("%node", 1, "%\"class.std::pair<a, b>\"")
%node = type { ptr, %"class.std::pair<a, b>" }
; => flag("%\"class.std::pair<a, b>\"", "packed")
; => entity_name("%\"class.std::pair<a, b>\"", "class.std::pair<a, b>")
%"class.std::pair<a, b>" = type <{ i8, i64 }>
; => type_kind("%hidden", "opaque")
; => type_length("%hidden", nothing
%hidden = type opaque
; => type_length("%0", 0)
%0 = type {}

; => comdat("globals.ll", "shared", "any")
; => comdat("globals.ll", "group", "largest")
$shared = comdat any
$group = comdat largest

; => global("@0", "variable", "0")
; => string_value("[4 x i8] c\"a;\\\\\\00\"", "a;\\\x00")
@0 = private unnamed_addr constant [4 x i8] c"a;\5C\00"
; => initializer("@outside", nothing
; => property("@outside", "linkage", "external")
; => property("@outside", "dll_storage", "dllimport")
@outside = external dllimport global %hidden
@maybe = extern_weak global %0
; => property("@shared", "linkage", "linkonce_odr")
; => property("@shared", "visibility", "hidden")
; => property("@shared", "thread_local", "initialexec")
; => property("@shared", "section", "8")
; => property("@shared", "comdat", "shared")
; => property("@shared", "align", 8)
@shared = linkonce_odr hidden thread_local(initialexec) global i64 0, section "8", comdat, align 8
; => value_type("@group", "ptr addrspace(3)")
; => flag("@group", "externally_initialized")
; => flag("@group", "no_sanitize_address")
; => attachment("@group", "type", "!0")
; => string_attribute("@group", "function", "bss-section", "zero")
@group = addrspace(3) externally_initialized global i8 undef, partition "p", code_model "large", no_sanitize_address, comdat($group), !type !0 #1
; => initializer("@list", "%node { ptr @list, %\"class.std::pair<a, b>\" <{ i8 -1, i64 2 }> }")
@list = global %node {ptr @list, %"class.std::pair<a, b>" <{i8 255, i64 u0x2}>}
; => int_value("i128 -2", -2)
; => int_value("i128 18446744073709551616", nothing
; => int_value("i1 true", 1)
@integers = global { i128, i128, i1 } { i128 340282366920938463463374607431768211454, i128 18446744073709551616, i1 1 }
; => float_value("half 0xHC100", -2.5)
; => float_value("bfloat 0xR3FC0", 1.5)
; => float_value("double 1.000000e-01", 0.1)
; => float_value("double 0x3FF3C0CA2A5B1D5D", 1.2345678)
; => constant("x86_fp80 0xK3FFF8000000000000000", "float")
@floats = global { half, bfloat, double, double, x86_fp80, fp128, ppc_fp128 } { half 0xHC100, bfloat 0xR3FC0, double 0.1, double 1.2345678, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
; => opcode("ptr getelementptr inbounds inrange(-4, 4) (i8, ptr @list, i32 4)", "getelementptr")
; => flag("ptr getelementptr inbounds inrange(-4, 4) (i8, ptr @list, i32 4)", "inbounds")
; => property("ptr getelementptr inbounds inrange(-4, 4) (i8, ptr @list, i32 4)", "inrange", "-4, 4")
; => type_operand("ptr getelementptr inbounds inrange(-4, 4) (i8, ptr @list, i32 4)", "i8")
@inside = global ptr getelementptr inbounds inrange(-4, 4) (i8, ptr @list, i32 4)
; => operand("i32 ptrtoint (ptr @list to i32)", 0, "@list")
@distance = global i32 sub (i32 ptrtoint (ptr @inside to i32), i32 ptrtoint (ptr @list to i32))
; => constant("ptr ptrauth (ptr @list, i32 2, i64 77)", "ptrauth")
@signed = global ptr ptrauth (ptr @list, i32 2, i64 77)

; => global("@other_name", "alias", "other_name")
; => initializer("@other_name", "@list")
@other_name = weak alias %node, ptr @list
; => initializer("@part", "ptr getelementptr (i8, ptr @list, i32 5)")
@part = alias i64, getelementptr (i8, ptr @list, i32 5)
; => global("@chosen", "ifunc", "chosen")
; => global_type("@chosen", "void (i32)")
@chosen = ifunc void (i32), ptr addrspace(1) @resolver

; => value_type("@resolver", "ptr addrspace(1)")
; => function_data("@resolver", "prefix", "i32 1")
; => function_data("@resolver", "prologue", "i8 2")
; => property("@resolver", "linkage", "internal")
; => property("@resolver", "cc", "coldcc")
; => property("@resolver", "addrspace", 1)
; => property("@resolver", "section", "text")
; => property("@resolver", "align", 16)
; => property("@resolver", "gc", "shadow-stack")
define internal coldcc ptr addrspace(1) @resolver() unnamed_addr addrspace("P") section "text" align 16 gc "shadow-stack" prefix i32 1 prologue i8 2 {
  ret ptr addrspace(1) null
}

; => operand("ptr addrspace(1) no_cfi @resolver", 0, "@resolver")
@wrapped = global [2 x ptr addrspace(1)] [ptr addrspace(1) dso_local_equivalent @resolver, ptr addrspace(1) no_cfi @resolver]

; => declaration("@\"\\01make$\"", "\x01make$")
; => param("@\"\\01make$\":%1", "@\"\\01make$\"", 1)
; => attribute_arg("@\"\\01make$\"", "function", "allocsize", 0, 0)
; => attribute_arg("@\"\\01make$\"", "function", "allocsize", 1, 1)
; => attribute_arg("@\"\\01make$\"", "function", "alignstack", 0, 8)
; => attribute_arg("@\"\\01make$\"", "function", "allockind", 0, "alloc")
; => attribute_arg("@\"\\01make$\"", "function", "allockind", 1, "zeroed")
; => attribute_arg("@\"\\01make$\"", "function", "memory", 0, "read")
; => attribute_arg("@\"\\01make$\"", "function", "memory", 1, "argmem: readwrite")
; => attribute_arg("@\"\\01make$\"", "return", "align", 0, 4)
; => attribute_arg("@\"\\01make$\"", 0, "range", 0, "i32 1")
; => attribute_arg("@\"\\01make$\"", 0, "range", 1, 9)
; => attribute_arg("@\"\\01make$\"", 2, "initializes", 0, "(0, 4)")
; => attribute_arg("@\"\\01make$\"", 2, "initializes", 1, "(8, 12)")
declare !type !0 noalias align 4 ptr @"\01make$"(i32 range(i32 1, 9), i32, ptr initializes((0, 4), (8, 12))) #0

; => type_field("target(\"spirv.Image\", float, 1, 0)", 0, "float")
; => property("target(\"spirv.Image\", float, 1, 0)", "name", "spirv.Image")
; => property("target(\"spirv.Image\", float, 1, 0)", "parameters", "1, 0")
; => flag("target(\"spirv.Image\", float, 1, 0) (...)", "vararg")
declare target("spirv.Image", float, 1, 0) @image(...)

attributes #0 = { alignstack=8 allockind("alloc,zeroed") allocsize(0,1) memory(read, argmem: readwrite) }
attributes #1 = { "bss-section"="zero" }

!0 = !{i32 0, !"name"}

uselistorder ptr addrspace(1) @resolver, { 2, 1, 0 }
