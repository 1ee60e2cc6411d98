@first = alias void (), ptr @leaf
@second = alias void (), ptr @first
@chosen = ifunc void (), ptr @resolver

declare void @outside()
declare i32 @personality(...)

; rule: calls.indirect_target(Inst, "@even") :- call_target(Inst, "@main:%known").
; rule: calls.root("@handler").

; query: calls.edge(Caller, Callee)
define void @main(ptr %known, ptr %unknown) personality ptr @personality {
entry:
  call void @second()        ; row: @main | @leaf
  call void %known()         ; row: @main | @even
  call void %unknown()
  call void @chosen()
  call void asm "nop", ""()
  %far = addrspacecast ptr @outside to ptr addrspace(1)
  call addrspace(1) void %far()  ; row: @main | @outside
  invoke void dso_local_equivalent @self() to label %done unwind label %pad  ; row: @main | @self
pad:
  %caught = landingpad i32 cleanup
  br label %done
done:
  ret void
}

define void @leaf() {
  ret void
}

define void @self() {
  call void @self()          ; row: @self | @self
  ret void
}

define void @even() {
  call void @odd()           ; row: @even | @odd
  ret void
}

define void @odd() {
  call void no_cfi @even()   ; row: @odd | @even
  call void @leaf()          ; row: @odd | @leaf
  ret void
}

define void @handler() {
  ret void
}

define ptr @resolver() {
  ret ptr @leaf
}

; query: calls.unresolved(Inst, Caller)
; row: @main:%entry:2 | @main
; row: @main:%entry:3 | @main

; query: calls.recursive(Function)
; row: @self
; row: @even
; row: @odd

; query: calls.component(Function, Leader), Function != Leader
; row: @odd | @even

; query: calls.component("@handler", Leader)
; row: @handler

; query: calls.reaches(Caller, "@leaf")
; row: @main
; row: @even
; row: @odd

; query: function(Function, _), !calls.reachable(Function)
; row: @resolver
