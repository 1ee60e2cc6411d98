; A model needs a function of a library, with the right type for the target.
; rule: library.frees("@pool_put", 1, "pool").
; query: library.described(Function)
; row: @strncmp
; row: @malloc
; row: @strlen
; row: @_ZdaPv
; query: library.frees(Function, Index, Family)
; row: @_ZdaPv | 0 | new[]
; row: @pool_put | 1 | pool
; row: @arena_free | 1 | arena
; query: library.allocates(Function, "return", Family), library.allocation_size(Function, Factors)
; row: @malloc | malloc | [0]
; row: @arena_get | arena | [1, 2]
; query: library.zeroes(Function)
; row: @arena_get
target triple = "avr"

declare i16 @strncmp(ptr, ptr, i16)
declare ptr @malloc(i16)
declare i16 @strlen(...)
declare void @_ZdaPv(ptr)

declare ptr @calloc(i32, i32)
declare i16 @write(i16, ptr)
declare void @free(ptr, ptr)
declare i16 @puts(ptr, ...)

define i16 @read(i16 %port, ptr %buffer, i16 %size) {
  %length = call i16 (...) @strlen(ptr %buffer)
  ret i16 %length
}

declare void @pool_put(ptr, ptr)
declare ptr @arena_get(ptr, i16, i16) allockind("alloc,zeroed") allocsize(1, 2) "alloc-family"="arena"
declare void @arena_free(ptr, ptr allocptr) allockind("free") "alloc-family"="arena"
