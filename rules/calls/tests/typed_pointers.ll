@renamed = alias void (i8*), bitcast (void (i32*)* @callee to void (i8*)*)

define void @callee(i32* %p) {
  ret void
}

; query: calls.site(Inst, "@caller", Callee)
define void @caller() {
entry:
  call void bitcast (void (i32*)* @callee to void ()*)()  ; row: @caller:%entry:0 | @callee
  call void bitcast (void (i8*)* @renamed to void ()*)()  ; row: @caller:%entry:1 | @callee
  ret void
}

; query: calls.indirect(Inst)
