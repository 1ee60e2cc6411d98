; query: target.os(_, System), target.environment(_, Environment), target.pointer_bits(_, Bits), target.endian(_, Order)
; row: linux | gnu | 32 | big

target triple = "mips-linux-gnu"
