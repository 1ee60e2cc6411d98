; rule: alloc.allocator("@pool_get").
; rule: alloc.size_argument("@pool_get", 1).
; rule: described(Object, Kind, Bytes) :- alloc.allocation(Object, Kind), alloc.size(Object, Bytes).
; rule: described(Object, Kind, "?") :- alloc.allocation(Object, Kind), !alloc.size(Object, _).
; query: described(Object, Kind, Bytes)

@defined = global [3 x i16] zeroinitializer  ; row: @defined | global | 6
@declared = external global [0 x i8]         ; row: @declared | global | ?
@weak = weak global i32 0                    ; row: @weak | global | ?
@hook = internal constant ptr @malloc        ; row: @hook | global | 8

define void @f(ptr byval([5 x i8]) %copy, i64 %n) {  ; row: @f:%copy | stack | 5
  %one = alloca ptr                                  ; row: @f:%one | stack | 8
  %three = alloca i32, i32 3                         ; row: @f:%three | stack | 12
  %many = alloca i32, i64 %n                         ; row: @f:%many | stack | ?
  %c = call ptr @malloc(i64 10)                      ; row: @f:%c | heap | 10
  %zeroed = call ptr @calloc(i64 3, i64 7)           ; row: @f:%zeroed | heap | 21
  %huge = call ptr @calloc(i64 4611686018427387904, i64 8)  ; row: @f:%huge | heap | ?
  %grown = call ptr @realloc(ptr %c, i64 %n)         ; row: @f:%grown | heap | ?
  %status = call i32 @posix_memalign(ptr %one, i64 64, i64 128)  ; row: @f:%status | heap | 128
  %aligned = load ptr, ptr %one
  %new = call ptr @_Znam(i64 16)                     ; row: @f:%new | heap | 16
  %placed = call ptr @_ZnwmPv(i64 16, ptr %new)
  %rust = call ptr @__rust_alloc(i64 24, i64 8)      ; row: @f:%rust | heap | 24
  %kind = call ptr @by_kind(i64 8, i64 32)           ; row: @f:%kind | heap | 32
  %sized = call ptr @by_size(i64 2, i64 20)          ; row: @f:%sized | heap | 40
  %pooled = call ptr @pool_get(ptr null, i64 48)     ; row: @f:%pooled | heap | 48
  %get = load ptr, ptr @hook
  %indirect = call ptr %get(i64 1)                   ; row: @f:%indirect | heap | ?
  store ptr %three, ptr %kind
  %moved = call ptr @regrow(i64 64, ptr %kind)       ; row: @f:%moved | heap | 64
  %kept = load ptr, ptr %moved
  call void @free(ptr %grown)
  ret void
}

define internal ptr @pool_get(ptr %pool, i64 %size) {
  ret ptr @defined
}

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare i32 @posix_memalign(ptr, i64, i64)
declare ptr @_Znam(i64)
declare ptr @_ZnwmPv(i64, ptr)
declare ptr @__rust_alloc(i64, i64)
declare ptr @by_kind(i64, i64) allockind("alloc,uninitialized") allocsize(1)
declare ptr @regrow(i64, ptr allocptr) allockind("realloc") allocsize(0)
declare ptr @by_size(i64, i64) allocsize(0, 1)

; query: :list:member(Name, ["aligned", "pooled", "indirect", "kept", "sized"]), entity_name(Pointer, Name), alloc.points_to(Pointer, Object, 0)
; row: aligned | @f:%aligned | @f:%status
; row: pooled | @f:%pooled | @f:%pooled
; row: indirect | @f:%indirect | @f:%indirect
; row: kept | @f:%kept | @f:%three
; row: sized | @f:%sized | @f:%sized

; A function with allocsize alone may keep its result.
; query: alloc.allocation(Object, "heap"), alloc.escaped(Object)
; row: @f:%new
; row: @f:%sized
