; Past the limit, a pointer keeps its objects, but what it loads and stores is no longer kept apart.
; rule: alloc.limit(2).
; query: alloc.escaped(Object)

@a = internal global ptr @x
@b = internal global ptr @y
@c = internal global ptr @z
@d = internal global ptr @w
@w = internal global i8 0
@x = internal global i8 0
@y = internal global i8 0
@z = internal global i8 0
@many = internal global [3 x ptr] [ptr @a, ptr @b, ptr @c]
@few = internal global [2 x ptr] [ptr @a, ptr @d]

; query: inst(Load, _, "load"), alloc.points_to(Load, Object, _)
define internal void @pick(i64 %i) {
  %1 = getelementptr ptr, ptr @many, i64 %i
  %any = load ptr, ptr %1       ; row: @pick:%any | @a
                                ; row: @pick:%any | @b
                                ; row: @pick:%any | @c
  %inner = load ptr, ptr %any   ; row: @pick:%inner | @x
                                ; row: @pick:%inner | @y
                                ; row: @pick:%inner | @z
  %2 = getelementptr ptr, ptr @few, i64 %i
  %either = load ptr, ptr %2    ; row: @pick:%either | @a
                                ; row: @pick:%either | @d
  %own = load ptr, ptr %either  ; row: @pick:%own | @w
                                ; row: @pick:%own | @x
  ret void
}
