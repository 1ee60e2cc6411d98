%opaque = type opaque
%holder = type { i32, %opaque }
%unknown = type { target("no.such.type") }
%huge = type { [4611686018427387904 x i64] }
%twice = type { [2305843009213693952 x i8], [2305843009213693952 x i8], i8 }
%list = type { i8, ptr }

; query: entity_name(Type, _), layout.size(Type, Bytes)
; row: %list | 16

; query: layout.field_offset(Type, Index, Bytes)
; row: %list | 0 | 0
; row: %list | 1 | 8
