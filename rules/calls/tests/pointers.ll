; rule: calls.indirect_target(Call, "@kept") :- call_target(Call, "@main:%known").

%pair = type { i64, i64 }

@table = constant [3 x ptr] [ptr @count, ptr @renamed, ptr @print]
@hook = global ptr @tick
@renamed = alias i32 (ptr), ptr @measure
@chosen = ifunc %pair (double), ptr @resolver
@llvm.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

declare i32 @count(ptr)
declare i32 @only_called(ptr)
declare i32 @only_compared(ptr)
declare i32 @print(ptr, ...)
declare void @tick()
declare void @kept()
declare void @start()
declare %pair @split(double)

define i32 @measure(ptr %text) {
  ret i32 0
}

define ptr @resolver() {
  ret ptr @split
}

; query: calls.may_call(Call, Function)
define void @main(ptr %pointer, ptr %known) {
entry:
  %direct = call i32 @only_called(ptr null)  ; row: @main:%direct | @only_called
  %same = icmp eq ptr %pointer, @only_compared
  ; row: @main:%one | @count
  ; row: @main:%one | @measure
  ; row: @main:%one | @print
  %one = call i32 %pointer(ptr null)
  %two = call i32 (ptr, ...) %pointer(ptr null, i64 1)  ; row: @main:%two | @print
  %none = call i64 %pointer(ptr null)
  call void %pointer()  ; row: @main:%entry:5 | @tick
  call void %known()    ; row: @main:%entry:6 | @kept
  %parts = call %pair @chosen(double 1.0)  ; row: @main:%parts | @split
  ret void
}
