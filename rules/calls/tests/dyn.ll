; A call through dyn reaches the methods at its offset, in any vtable.

@square = constant <{ [24 x i8], ptr, ptr }> <{ [24 x i8] zeroinitializer, ptr @square_width, ptr @square_height }>
@path = constant <{ ptr, [16 x i8], ptr, ptr }> <{ ptr @drop_path, [16 x i8] zeroinitializer, ptr @path_width, ptr @identity }>

declare i64 @square_width(ptr)
declare i64 @square_height(ptr)
declare i64 @path_width(ptr)
declare void @drop_path(ptr)
; rustc has put this function in the place of one that takes a pointer.
declare i64 @identity(i64)

; rule: library.calls_nothing(Function) :- declaration(Function, _).
; query: calls.virtual(Call), calls.may_call(Call, Function)
define void @measure(ptr %shape, ptr %vtable) {
entry:
  %slot = getelementptr inbounds i8, ptr %vtable, i64 32
  %method = load ptr, ptr %slot, !invariant.load !1
  ; row: @measure:%height | @square_height
  ; row: @measure:%height | @identity
  %height = call i64 %method(ptr %shape)
  %drop = load ptr, ptr %vtable, !invariant.load !1
  call void %drop(ptr %shape)  ; row: @measure:%entry:4 | @drop_path
  %field = load ptr, ptr %shape
  %plain = call i64 %field(ptr %shape)
  ret void
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
!1 = !{}
