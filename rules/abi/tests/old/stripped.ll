%pair = type { i8, i32 }
%same = type { ptr }
@table = global [2 x i32] zeroinitializer

define void @f(%pair %p, %same %s) {
  ret void
}
