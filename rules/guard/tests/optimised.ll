; A frozen condition, as unswitching leaves it, and the tag of an Option, as rustc computes it.
; query: param(Value, _, _), guard.nonzero(Block, Value)
; row: @frozen:%p | @frozen:%then
; row: @option:%p | @option:%some
define void @frozen(ptr %p) {
  %null = icmp eq ptr %p, null
  %settled = freeze i1 %null
  br i1 %settled, label %else, label %then
then:
  ret void
else:
  ret void
}

define void @option(ptr %p) {
  %bits = ptrtoint ptr %p to i64
  %null = icmp eq i64 %bits, 0
  %tag = select i1 %null, i64 0, i64 1
  %present = trunc nuw i64 %tag to i1
  br i1 %present, label %some, label %none
some:
  ret void
none:
  ret void
}
