; Text that LLVM reads but would never print. A comment may hold ) } " or !99.
/* So may this one: { */

target datalayout = "p3(shared):32:32-pu5:64:64"

; => data_layout_pointer("handwritten.ll", 0, 64, 64, 64, 64)
; => data_layout_pointer("handwritten.ll", 3, 32, 32, 32, 32)
; => data_layout_pointer("handwritten.ll", 5, 64, 64, 64, 64)
; => value_type("@0", "ptr addrspace(3)")
; => global_type("@0", "[16 x i8]")
; => property("@0", "addrspace", 3)
; => property("@0", "align", 32)
; => property("@0", "linkage", "external")
@"" = addrspace("shared") global [u0x10 x i8] zeroinitializer, align u0x20

; => operand("@1:%1:1", 0, "@1:%2")
; => call_arg("@1:%2", 0, "@1:%0")
define i8 @""(i8 %"") {
"":
  %"" = call i8 @llvm.bitreverse.i8(i8 %0)
  ret i8 %2
}

%alias = type i32
%later = type {%alias,%last}    %last = type {i8}

; => global_type("@plain", "%later")
; => type_field("%later", 0, "i32")
; => type_field("%later", 1, "%last")
@"plain" = global %later zeroinitializer @"\62" = global i8 zeroinitializer

; => initializer("@tight", "<2 x i16> <i16 -1, i16 10>")
@tight = global <2x i16><i16-1,i16 10>
declare void @spaces(i8addrspace(1)*, [10x i8])

; => inst("@one_line:%2", "@one_line:%1", "add")
; => inst("@one_line:%3", "@one_line:%1", "call")
; => inst("@one_line:%1:2", "@one_line:%1", "call")
; => block("@one_line:%4", "@one_line")
; => operand("@one_line:%4:0", 0, "@one_line:%3")
; => declaration("@llvm.ctpop.i32", "llvm.ctpop.i32")
define i32 @one_line(i32) { add i32 %0, 1 call i32 @"llvm.ctpop.i32"(i32 %2) call void @spread(ptr @b) nounwind br label %4 ret i32 %3 }

define
  void
@spread(
  ptr ; the address
    nonnull %"p"
)
  nounwind
{
  ; => operand("@spread:%v", 0, "@spread:%p")
  ; => attachment("@spread:%v", "range", "!{i8 0, i8 2}")
  %v
    =
    load i8,
      ptr %p,
      align 1,
      !range !{i8 0, i8 2}
  ; => attribute("@spread:%0:1", "function", "noinline", "")
  call void
@spread(ptr @plain)
    noinline
  br label %-1.$
-1.$: ret void
}

; => attachment("@gaps:%far", "note", "!4000000000")
; => md_operand("!4000000000", 0, "!4000000000")
define i32 @gaps(i32 %5) {
10:
  %1000000 = add i32 %5, 1
  %far = add i32 %1000000, 1, !note !4000000000
  ret i32 %far
}

; => md_number("!1", "size", 32)
; => md_keyword("!1", nothing
!1 = !DIBasicType(size: u0x20)
!4000000000 = distinct ! { !4000000000 }
