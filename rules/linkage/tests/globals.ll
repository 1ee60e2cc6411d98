; query: global(Global, _, _), !linkage.defined(Global)
; row: @declared
; query: linkage.defined(Global), !linkage.emitted(Global)
; row: @borrowed
; query: linkage.internal(Global)
; row: @static
; row: @literal
; query: linkage.replaceable(Global)
; row: @tentative
; row: @default
; query: global(Global, _, _), linkage.section(Global, Name)
; row: @static | .noinit
; row: @inline | .fast
@declared = external global i32
@static = internal global i32 0, section ".noinit"
@literal = private constant i8 0
@tentative = common global i32 0
@inline = linkonce_odr global i32 1 #0
@default = weak alias i32, ptr @static

define available_externally void @borrowed() {
  ret void
}

attributes #0 = { "data-section"=".fast" }
