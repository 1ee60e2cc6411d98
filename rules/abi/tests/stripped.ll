; against: old/stripped.ll
; finding: unseen: has no debug info
; finding: unseen: has no debug info

; related: field 0 was i8 at offset 0, and is i16 at offset 0
%pair = type { i16, i32 }  ; finding: abi-layout: '%pair'
%same = type { ptr }
@table = global [3 x i32] zeroinitializer  ; finding: abi-signature: 'table' was 8 bytes, and is 12 bytes

define fastcc void @f(%pair %p, %same %s) {  ; finding: abi-signature: was ccc, and is fastcc
  ret void
}
