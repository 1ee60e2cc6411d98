; Each finding needs a comment on its line, and each such comment needs a finding.

define void @once() {
  %buffer = alloca [64 x i8]
  ret void
}

define void @for_ever() {
entry:
  br label %loop

loop:
  %buffer = alloca [64 x i8]  ; finding: alloca-in-loop: the stack grows
  br label %loop
}
