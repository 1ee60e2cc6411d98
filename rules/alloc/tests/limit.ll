; Past the limit, the objects in one place escape and /unknown stands for them. A constant table has no limit.
; rule: alloc.limit(2).
; query: alloc.escaped(Object), alloc.allocation(Object, _)

@a = internal global i8 0  ; row: @a
@b = internal global i8 0  ; row: @b
@c = internal global i8 0  ; row: @c
@d = internal global i8 0
@e = internal global i8 0
@f = internal global i8 0
@crowded = internal global [3 x ptr] [ptr @a, ptr @b, ptr @c]
@roomy = internal global [2 x ptr] [ptr @d, ptr @e]
@constant = internal constant [3 x ptr] [ptr @d, ptr @e, ptr @f]

; query: inst(Load, _, "load"), alloc.points_to(Load, Object, _)
define void @pick(i64 %n) {
  %1 = getelementptr ptr, ptr @crowded, i64 %n
  %x = load ptr, ptr %1    ; row: @pick:%x | /unknown
  %2 = getelementptr ptr, ptr @roomy, i64 %n
  %y = load ptr, ptr %2    ; row: @pick:%y | @d
                           ; row: @pick:%y | @e
  %3 = getelementptr ptr, ptr @constant, i64 %n
  %z = load ptr, ptr %3    ; row: @pick:%z | @d
                           ; row: @pick:%z | @e
                           ; row: @pick:%z | @f
  ret void
}
