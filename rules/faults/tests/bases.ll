; Each way to make one pointer from another leads back to its object.

@fixed = constant [4 x i8] zeroinitializer
@named = alias [4 x i8], ptr @fixed
@tail = alias i8, getelementptr (i8, ptr @open, i64 3)
@default = weak alias [4 x i8], ptr @fixed
@open = global [4 x i8] zeroinitializer

define void @aliases() {
  store i8 0, ptr @named    ; finding: store-to-constant: 'fixed'
  store i8 0, ptr @tail
  store i16 0, ptr @tail    ; finding: out-of-bounds: 2-byte write at offset 3 is outside 'open'
  store i8 0, ptr @default
  ret void
}

define void @copies(ptr %from) {
  %slot = alloca i16
  %frozen = freeze ptr %slot
  store i32 0, ptr %frozen     ; finding: out-of-bounds
  %laundered = call ptr @llvm.launder.invariant.group.p0(ptr %slot)
  store i32 0, ptr %laundered  ; finding: out-of-bounds
  %stripped = call ptr @llvm.strip.invariant.group.p0(ptr %slot)
  store i32 0, ptr %stripped   ; finding: out-of-bounds
  %this = call ptr @construct(ptr %slot)
  store i32 0, ptr %this       ; finding: out-of-bounds
  %filled = call ptr @memcpy(ptr %slot, ptr %from, i64 2)
  store i32 0, ptr %filled     ; finding: out-of-bounds
  %found = call ptr @strchr(ptr @fixed, i32 1)
  store i8 0, ptr %found
  ret void
}

define ptr @aligned() {
  %slot = alloca [32 x i8]
  %masked = call ptr @llvm.ptrmask.p0.i64(ptr %slot, i64 -16)
  ret ptr %masked  ; finding: returned-stack-address
}

define void @without_attributes(ptr %from, ptr byval(i16) %copy) {
  %bytes = call ptr @malloc(i64 2)
  store i32 0, ptr %bytes      ; finding: out-of-bounds: the allocation, whose size is 2
  %items = call ptr @_Znam(i64 2)
  call void @bzero(ptr %items, i64 3)                       ; finding: out-of-bounds: 3-byte write
  call void @bcopy(ptr %items, ptr %from, i64 3)            ; finding: out-of-bounds: 3-byte read
  %end = call ptr @mempcpy(ptr %items, ptr %from, i64 3)    ; finding: out-of-bounds: 3-byte write
  store i32 0, ptr %copy       ; finding: out-of-bounds: whose size is 2
  ret void
}

declare ptr @llvm.launder.invariant.group.p0(ptr)
declare ptr @llvm.strip.invariant.group.p0(ptr)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
declare ptr @construct(ptr returned)
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @mempcpy(ptr, ptr, i64)
declare ptr @strchr(ptr, i32)
declare void @bzero(ptr, i64)
declare void @bcopy(ptr, ptr, i64)
declare ptr @malloc(i64)
declare ptr @_Znam(i64)
