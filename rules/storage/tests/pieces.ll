; The records with a product, two operands or a fragment that is not last have no row.
; query: storage.piece(Record, Value, Form, Shift, Fragment)
; row: @f:%entry:1#0 | @f:%n    | /value    | 0 | /whole
; row: @f:%entry:1#1 | @f:%n    | /value    | 0 | [64, 64]
; row: @f:%entry:1#2 | @f:%slot | /address  | 0 | /whole
; row: @f:%entry:1#3 | @f:%slot | /address  | 8 | [0, 32]
; row: @f:%entry:1#4 | @f:%slot | /address  | 0 | /whole
; row: @f:%entry:1#5 | @f:%slot | /indirect | 0 | /whole
; row: @f:%entry:1#6 | @f:%n    | /part     | 4 | [32, 32]
; row: @f:%entry:1#7 | @f:%n    | /value    | 0 | [0, 64]
; row: @f:%entry:1#7 | @f:%slot | /address  | 0 | [0, 64]
define void @f(i64 %n) {
entry:
  %slot = alloca [2 x i64]
    #dbg_value(i64 %n, !1, !DIExpression(), !2)
    #dbg_value(i64 %n, !1, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !2)
    #dbg_value(ptr %slot, !1, !DIExpression(DW_OP_deref), !2)
    #dbg_value(ptr %slot, !1, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_deref, DW_OP_LLVM_fragment, 0, 32), !2)
    #dbg_declare(ptr %slot, !1, !DIExpression(), !2)
    #dbg_declare(ptr %slot, !1, !DIExpression(DW_OP_deref), !2)
    #dbg_value(i64 %n, !1, !DIExpression(DW_OP_constu, 32, DW_OP_shr, DW_OP_LLVM_convert, 64, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32), !2)
    #dbg_assign(i64 %n, !1, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !3, ptr %slot, !DIExpression(), !2)
    #dbg_value(i64 %n, !1, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !2)
    #dbg_value(!DIArgList(i64 %n, i64 %n), !1, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !2)
    #dbg_value(i64 %n, !1, !DIExpression(DW_OP_LLVM_fragment, 0, 64, DW_OP_deref), !2)
  ret void
}

!0 = distinct !DISubprogram(name: "f")
!1 = !DILocalVariable(name: "v", scope: !0)
!2 = !DILocation(scope: !0)
!3 = distinct !DIAssignID()
