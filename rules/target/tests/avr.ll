; query: target.family(_, Family), target.pointer_bits(_, Bits)
; row: avr | 16

target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8-a:8"
target triple = "avr"
