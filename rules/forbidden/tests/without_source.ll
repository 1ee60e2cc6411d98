; Without the source, what the optimiser made is told by its marks.
; rule: forbidden.callee(Name) :- :list:member(Name, ["printf", "malloc", "memmove", "lock"]).
; finding: unseen: may have inlined 'lock'

declare i32 @puts(ptr)
declare ptr @calloc(i64, i64)

define void @lock() local_unnamed_addr {
  ret void
}

define void @optimised(ptr %text) local_unnamed_addr {
  call i32 @puts(ptr nonnull %text)  ; finding: forbidden-possible: may be a call of 'printf'
  call ptr @calloc(i64 1, i64 64)    ; finding: forbidden-possible: 'malloc'
  call i32 @puts(ptr noundef %text)
  call ptr @calloc(i64 noundef 1, i64 noundef 64)
  call void @llvm.memmove.p0.p0.i64(ptr %text, ptr null, i64 64, i1 false), !tbaa.struct !{}
  ret void
}
