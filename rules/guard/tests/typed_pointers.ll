; query: inst(Store, Block, "store"), operand(Store, 1, Pointer), guard.nonzero(Block, Pointer)
; row: @f:%tested:0 | @f:%tested | @f:%bytes
; row: @f:%tested:2 | @f:%tested | @f:%short

define void @f(i8* %bytes) {
  %word = bitcast i8* %bytes to i32*
  store i32 0, i32* %word
  %missing = icmp eq i32* %word, null
  br i1 %missing, label %done, label %tested
tested:
  store i8 1, i8* %bytes
  %short = bitcast i8* %bytes to i16*
  store i16 2, i16* %short
  br label %done
done:
  ret void
}
