declare i32 @may_throw()
declare i32 @personality(...)

; query: cfg.inst_dominates(Earlier, "@f:%late")
; row: @f:%first
; row: @f:%result
; row: @f:%early

; query: cfg.inst_dominates("@f:%result", Later), entity_name(Later, _)
; row: @f:%early
; row: @f:%late
; row: @f:%pad

; The result of an invoke is not there when it unwinds.
; query: cfg.available("@f:%result", At), entity_name(At, _)
; row: @f:%early
; row: @f:%late

; query: cfg.available("@f:%first", "@f:%pad")
; row: true

; query: cfg.inst_dominates(Earlier, "@f:%never")
define i32 @f() personality ptr @personality {
entry:
  %first = add i32 0, 0
  %result = invoke i32 @may_throw() to label %normal unwind label %unwind
normal:
  %early = add i32 %result, 1
  %late = add i32 %early, 1
  ret i32 %late
unwind:
  %pad = landingpad i32 cleanup
  ret i32 %first
dead:
  %unused = add i32 0, 0
  %never = add i32 0, 0
  br label %normal
}

; Nor is it there if the handler rejoins the normal path.
; query: cfg.available("@rejoins:%result", At)
define void @rejoins() personality ptr @personality {
entry:
  %result = invoke i32 @may_throw() to label %normal unwind label %unwind
unwind:
  %pad = landingpad i32 cleanup
  br label %normal
normal:
  ret void
}
