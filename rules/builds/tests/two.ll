; against: old/two.ll
; rule: defines(/new, Name) :- builds.new(Module), module_of(Function, Module), function(Function, Name).
; rule: defines(/old, Name) :- builds.old(Module), module_of(Function, Module), function(Function, Name).
; query: defines(Build, Name)
; row: /new | after
; row: /old | before
define void @after() {
  ret void
}
