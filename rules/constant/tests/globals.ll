; query: inst(Inst, _, _), constant.integer(Inst, Number)
; row: @f:%fixed | 7
; row: @f:%present | 1
; row: @f:%likely | 1
; query: constant.equals(Inst, Constant)
; row: @f:%chosen | @limit
; query: block(Block, _), !constant.executable(Block)
; row: @f:%never
@limit = constant i32 7
@setting = global i32 7
@default = weak constant i32 7
@optional = extern_weak global i32

define ptr @f(ptr %other) {
entry:
  %fixed = load i32, ptr @limit
  %mutable = load i32, ptr @setting
  %replaceable = load i32, ptr @default
  %linked = icmp ne ptr @optional, null
  %present = icmp ne ptr @setting, null
  %likely = call i1 @llvm.expect.i1(i1 %present, i1 false)
  br i1 %likely, label %join, label %never
never:
  br label %join
join:
  %chosen = phi ptr [ @limit, %entry ], [ %other, %never ]
  ret ptr %chosen
}
