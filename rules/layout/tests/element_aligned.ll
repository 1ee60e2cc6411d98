; With "ve", a vector that has no specification of its own is aligned as its element.
target datalayout = "ve-i16:16:32-v256:128"

; query: type_kind(Type, "vector"), layout.size(Type, Bytes), layout.align(Type, Align), layout.preferred_align(Type, Preferred)
; row: <3 x float> | 12 | 4  | 4
; row: <4 x float> | 16 | 4  | 4
; row: <4 x i16>   | 8  | 2  | 4
; row: <8 x float> | 32 | 16 | 16
declare void @takes(<3 x float>, <4 x float>, <4 x i16>, <8 x float>)
