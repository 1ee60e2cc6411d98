; query: layout.selected_offset(Inst, Bytes)
; row: @f:%nested | 12
; row: @f:%lane | 6
; query: :list:member(Offset, [0, 3, 8, 15, 16]), layout.index_at("%pair", Offset, Index)
; row: 0 | 0
; row: 3 | 0
; row: 8 | 2
; row: 15 | 2
%pair = type { i8, [0 x i64], [2 x i32] }

target datalayout = "e-i64:64"

define void @f(%pair %whole, <4 x i16> %vector, <8 x i1> %mask) {
  %nested = extractvalue %pair %whole, 2, 1
  %lane = insertelement <4 x i16> %vector, i16 0, i32 3
  %beyond = extractelement <4 x i16> %vector, i32 4
  %bit = extractelement <8 x i1> %mask, i32 1
  ret void
}
