define void @f() {
  %slot = alloca i8
  ret void
}

; query: inst(Slot, _, "alloca"), names.local(Slot, Name)
; row: @f:%slot | %slot

; query: :list:member(Symbol, ["?lock@os@@YAXH@Z", "??_V@YAXPEAX@Z", "lock"]), names.microsoft(Symbol, Name)
; row: ?lock@os@@YAXH@Z | os::lock
; row: ??_V@YAXPEAX@Z   | operator delete[]

; query: names.stem("apply(void (*)(int)) const", Stem)
; row: apply
