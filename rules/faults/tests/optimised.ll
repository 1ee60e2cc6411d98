@text = private constant [2 x i8] c"a\00"
@entry = global i32 0, section "table"

define ptr @merged(i1 %c, ptr %other) {
entry:
  %slot = alloca i32
  br i1 %c, label %exit, label %else
else:
  br label %exit
exit:
  %result = phi ptr [ %slot, %entry ], [ %other, %else ]
  ret ptr %result  ; finding: returned-stack-address: '%slot'
}

define { ptr, i64 } @slice(i1 %c) {
  %slot = alloca [4 x i8]
  %chosen = select i1 %c, ptr %slot, ptr null
  %first = insertvalue { ptr, i64 } poison, ptr %chosen, 0
  %both = insertvalue { ptr, i64 } %first, i64 4, 1
  ret { ptr, i64 } %both  ; finding: returned-stack-address
}

define ptr @coroutine() presplitcoroutine {
  %promise = alloca i32
  ret ptr %promise
}

define void @ruled_out() {
entry:
  %slot = alloca i8, i32 2
  br i1 false, label %dead, label %choose
choose:
  switch i32 1, label %dead [ i32 1, label %live ]
dead:
  store i32 0, ptr %slot
  ret void
live:
  store i16 0, ptr %slot
  store i32 0, ptr %slot  ; finding: out-of-bounds: whose size is 2
  %far = getelementptr i8, ptr %slot, i64 9223372036854775807
  store i32 0, ptr %far   ; finding: out-of-bounds
  store i8 0, ptr getelementptr (i8, ptr @text, i64 1)  ; finding: store-to-constant
  store i32 0, ptr getelementptr (i32, ptr @entry, i64 1)
  ret void
}

define void @counted() {
entry:
  %slot = alloca i8
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %third = icmp eq i32 %i, 2
  br i1 %third, label %write, label %latch
write:
  store i32 0, ptr %slot  ; finding: out-of-bounds
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
